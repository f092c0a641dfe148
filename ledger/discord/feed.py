"""What a channel is told next, from a stored position.

A post may be made again after a crash or a lost answer. Discord drops it by its nonce, which is safe only if it
holds the same commands as before. So a post holds one command, unless its end was stored beforehand.
"""

from typing import NamedTuple

from ledger.access import SharedCampaign
from ledger.access.discord_ties import DiscordTies
from ledger.discord.entries import bulletin_lines
from ledger.discord.markdown import pages, size
from ledger.discord.messages import Message, digest
from ledger.discord.proposals import public_card
from ledger.views.past.feed import Span, bulletin, spans

BACKLOG = 150  # commands, past which they are only counted, as after a long script
FULL = 1700  # characters, which leaves room for a name to change before the post is made
_REST = "`/log` has the rest."


class Post(NamedTuple):
    message: Message | None  # none, where the channel may see nothing of it
    nonce: str
    entry: int  # the position after it
    proposal: int


class Feed:
    def __init__(self, shared: SharedCampaign, channel: str) -> None:
        self.shared, self.channel, self.ties = shared, channel, DiscordTies(shared)
        self._planned = f"{channel}-planned"

    def next_post(self) -> Post | None:
        if self.channel not in self.ties.channels:
            return None
        if not (position := self.ties.position(self.channel)):  # as in a salvaged store
            return self._post(None, "start", self.shared.ledger.about().entries, 0)
        entry, proposal = position
        planned, _ = self.ties.position(self._planned) or (0, 0)
        waiting = self.ties.public.view(spans, entry, BACKLOG + 1 if planned > entry else 1)
        if told := [span for span in waiting if span.last <= planned] or waiting[:1]:
            if len(told) > BACKLOG:
                text = f"📚 Many commands were written at once, as entries #{entry + 1} to #{planned}. {_REST}"
                return self._post(Message(text), f"after {entry}", planned, proposal)
            fitted = pages((line for span in told for line in self._lines(span)), 1, _REST)
            return self._post(Message(fitted[0]) if fitted else None, f"after {entry}", told[-1].last, proposal)
        if number := self.ties.waiting_after(proposal):
            return self._post(public_card(self.shared, number), f"proposal {number}", entry, number)
        return None

    def _post(self, message: Message | None, which: str, entry: int, proposal: int) -> Post:
        return Post(message, digest(self.shared.id, self.channel, which), entry, proposal)

    def _lines(self, span: Span) -> list[str]:
        return list(bulletin_lines(self.ties.public.view(bulletin, span)))

    def posted(self, post: Post) -> None:
        planned = self._end_of_next(post.entry)
        with self.shared.writing():
            if (self.ties.position(self.channel) or (0, 0))[0] <= post.entry:  # or it was tied afresh meanwhile
                self.ties.advance(self.channel, post.entry, post.proposal)
                if planned:
                    self.ties.advance(self._planned, planned)

    def _end_of_next(self, entry: int) -> int | None:
        """Where several commands wait, as many as fit in a message."""
        waiting, used = self.ties.public.view(spans, entry, BACKLOG + 1), 0
        if len(waiting) > BACKLOG:
            return self.shared.ledger.about().entries
        for place, span in enumerate(waiting):
            if (used := used + size("\n".join(self._lines(span))) + 1) > FULL:
                waiting = waiting[:place]
                break
        return waiting[-1].last if len(waiting) > 1 else None
