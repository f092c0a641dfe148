"""Proposals, with their Approve and Decline buttons."""

from collections.abc import Iterator
from itertools import islice
from typing import Annotated

from ledger.access import MemberAccess, SharedCampaign
from ledger.access.discord_ties import DiscordTies
from ledger.access.proposals import Proposal
from ledger.commands import fields as f
from ledger.discord.entries import receipt_lines
from ledger.discord.markdown import bold, plain, small
from ledger.discord.messages import Button, Message, Origin, Reply, button_id, paged, say, single
from ledger.discord.queries import Chat
from ledger.discord.refusals import refusal_lines
from ledger.errors import Conflict, Forbidden
from ledger.text import listed

MOST_LISTED = 5
PROPOSAL = f.Is("number", "The proposal's number")


def _asked_lines(proposal: Proposal) -> Iterator[str]:
    yield from (f"- {plain(line, 200)}" for line in proposal.summary)
    if proposal.note:
        yield f"> {plain(proposal.note)}"


def sent_lines(proposal: Proposal) -> Iterator[str]:
    yield f"📨 **Sent to the GM**, since {plain(listed(proposal.reasons))}."
    yield from _asked_lines(proposal)
    yield small(f"Proposal {proposal.id}", "nothing is written until it is approved")


def card(proposal: Proposal, campaign: str) -> Message:
    number, by, asked = proposal.id, bold(proposal.by), [*_asked_lines(proposal)]
    if proposal.status == "waiting":
        buttons = [
            Button("Approve", button_id("approve", campaign, number), "success"),
            Button("Decline", button_id("decline", campaign, number), "danger"),
        ]
        if not asked:
            buttons.append(Button("Read it", button_id("read", campaign, number)))
        why = proposal.reasons and f"it needs the GM since {plain(listed(proposal.reasons))}"
        lines = [f"📨 {by} asks the GM{':' if asked else ' for something, in private.'}", *asked]
        lines += [f"⚠️ {plain(caution)}" for caution in proposal.cautions]
        return single([*lines, small(f"Proposal {number}", why)], buttons)
    settler, end = bold(proposal.settled_by), ":" if asked else "."
    verdict = {
        "declined": f"❌ {settler} declined {by}'s proposal{end}",
        "withdrawn": f"↩️ {by} withdrew a proposal{end}",
    }.get(proposal.status, f"✅ {settler} approved {by}'s proposal{end}")
    remark = [f"{settler} says: {plain(proposal.remark)}"] if proposal.remark else []
    since = proposal.status in ("amended", "undone") and f"{proposal.status} since"
    return single([verdict, *asked, *remark, small(f"Proposal {number}", since)])


def public_card(shared: SharedCampaign, number: int) -> Message:
    return card(DiscordTies(shared).announcement(number), shared.id)


def press(action: str, words: list[str], access: MemberAccess) -> Reply:
    """The button may be in the channel, so what takes its place is fit for everyone."""
    number, seen = int(words[0]), int(words[1]) if words[1:] else None
    if action == "approve":
        access.as_gm()
    if not (proposal := next((one for one in access.proposals(None, True) if one.id == number), None)):
        raise Forbidden("not-yours", "That proposal is for the GM, and for whoever made it.")
    if action not in ("approve", "decline"):
        return Reply([card(proposal, access.shared.id)])
    said: list[Message] = []
    if proposal.status != "waiting":
        said = [Message(f"Proposal {number} has been answered already.")]
    elif action == "decline":
        access.decline(number)
    else:
        said = _approve(number, access, seen is not None, seen)
    return Reply(said, update=None if said and said[0].buttons else public_card(access.shared, number))


def _approve(number: int, access: MemberAccess, anyway: bool, seen: int | None = None) -> list[Message]:
    head = access.ledger.about().entries
    try:
        return paged(receipt_lines(access.approve(number, seen=seen, anyway=anyway)))
    except Conflict as conflict:
        if conflict.rule == "stale":
            return _approve(number, access, anyway=False)
        if conflict.rule != "changed-since-asked":
            raise
        buttons = [
            Button("Approve it all the same", button_id("approve", access.shared.id, number, head), "success"),
            Button("Decline", button_id("decline", access.shared.id, number), "danger"),
        ]
        return [single(refusal_lines(conflict, conflict.help.actions), buttons)]


class Proposals(Chat):
    """List what waits for the GM. A player sees their own, and the newest answers."""

    verb = "proposals"

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        found = iter(access.proposals("waiting") if access.gm else access.requests())
        cards = [card(one, access.shared.id) for one in islice(found, MOST_LISTED)]
        if more := sum(one.status == "waiting" for one in found):
            cards.append(Message(f"There are {more} more waiting behind these."))
        return Reply(cards or [Message("Nothing is waiting.")])


class Approve(Chat):
    """The GM carries out a proposal, judged by the sheets as they are now."""

    verb, usage, arguments, example = "approve", "N", ("number",), "3"
    number: Annotated[int, PROPOSAL]
    anyway: Annotated[bool, f.Is("switch", "Even if things have changed since it was asked")] = False

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        return Reply(_approve(self.number, access, self.anyway))


class Decline(Chat):
    """The GM turns a proposal down, or its player withdraws it."""

    verb, usage, arguments, example = "decline", "N [REMARK]", ("number", "remark"), '3 "Not yet"'
    number: Annotated[int, PROPOSAL]
    remark: Annotated[f.Word, f.Is("text", "A remark, for its player alone", rest=True)] = ""

    def reply(self, access: MemberAccess, origin: Origin) -> Reply:
        return say(card(access.decline(self.number, self.remark), access.shared.id).text)
