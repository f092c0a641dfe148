"""A history without its redacted text, sealed afresh from the first entry that had any."""

import re
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from ledger.domain.entry import Entry
from ledger.domain.membership import Meant, MembershipEvent, Proposed, Settled
from ledger.history.redaction import WITHHELD, is_redacted, without_text
from ledger.store.chain import seal, stored_event

_QUOTES = re.compile(r"(?:Undo|Redo) #(\d+):")  # how a proposal's summary tells of another entry


def _without_words(asked: Proposed) -> Proposed:
    """It has been settled, so it need only say whom it was about."""
    meant = Meant(resolved={}, head=0, session=0, characters=asked.meant.characters if asked.meant else ())
    return asked.model_copy(update={"command": {}, "summary": [WITHHELD], "meant": meant, "digest": ""})


class Scrubber:
    """Takes every entry, in order, and then the membership's events."""

    def __init__(self, redacted: Collection[int]) -> None:
        self._redacted = redacted
        self.scrubbed: set[int] = set()
        self._head: str | None = None
        self._tips: dict[int | None, str | None] = {}  # by character; None for the campaign's own

    def entry(self, entry: Entry, stored: bytes) -> bytes:
        who, own, clean = entry.character, entry.is_campaigns, entry
        if is_redacted(entry, self._redacted):
            self.scrubbed.add(entry.number)
            if (bare := without_text(entry)) != entry:
                clean = replace(bare, digest=None)  # with which a guess at the text could be confirmed
        if clean is not entry or entry.follows != self._head:
            clean = replace(
                clean,
                hash=None,
                event=stored_event(stored) if clean.event is entry.event else clean.event,
                follows=self._head,
                follows_character=self._tips.get(who) if who else None,
                follows_campaign=self._tips.get(None) if own else None,
            )
            stored = seal(clean)
        self._head = clean.hash
        if who:
            self._tips[who] = clean.hash
        if own:
            self._tips[None] = clean.hash
        return stored

    def membership(self, events: list[MembershipEvent]) -> Iterator[MembershipEvent]:
        """A proposal holds the text of the entries that it wrote, and quotes those that it would undo."""
        wrote = {one.id for one in events if isinstance(one, Settled) and self._any_of(one.entries)}
        for event in events:
            if isinstance(event, Proposed) and event.id in wrote:
                event = _without_words(event)
            elif isinstance(event, Proposed):
                event = event.model_copy(update={"summary": list(map(self._line, event.summary))})
            elif isinstance(event, Settled) and event.id in wrote:
                event = event.model_copy(update={"remark": ""})
            yield event

    def _any_of(self, numbers: Iterable[int]) -> bool:
        return not self.scrubbed.isdisjoint(numbers)

    def _line(self, line: str) -> str:
        quoted = _QUOTES.match(line)
        return f"{quoted[0]} {WITHHELD}" if quoted and int(quoted[1]) in self.scrubbed else line
