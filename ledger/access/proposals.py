"""What a player has asked for, kept so that it means the same when the GM comes to it."""

from typing import Any, Literal

from pydantic import Field

from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.decision import Outcome
from ledger.commands.table import COMMANDS
from ledger.domain.membership import Membership, Proposed, Verdict
from ledger.errors import Conflict, Unknown
from ledger.service.idempotency import key_of, request_digest
from ledger.views.entry import View
from ledger.views.receipt import Receipt

MAX_WAITING = 50  # for each player
MAX_LINES = 12
Status = Literal["waiting"] | Verdict


class Proposal(View):
    id: int
    by: str
    status: Status
    summary: list[str]
    reasons: list[str] = Field(description="Why it needs the GM.")
    when: str
    note: str | None = None
    settled_by: str | None = None
    remark: str = ""
    entries: list[int] = Field(default_factory=list, description="What its approval wrote.")


def view(membership: Membership, asked: Proposed, gm: bool) -> Proposal:
    note = asked.command.get("note") if gm or not asked.command.get("secret") else None
    found = Proposal(**asked.model_dump(include=set(Proposal.model_fields)), status="waiting", note=note)
    if settled := membership.settled.get(asked.id):
        found.status, found.settled_by = settled.verdict, settled.by
        found.remark, found.entries = settled.remark, settled.entries
    return found


def under_key(membership: Membership, player: str, command: Command) -> Proposed | None:
    """The proposal that this player's key made the first time, if it made one."""
    if key := key_of(command):
        for asked in membership.proposed.values():
            if (asked.by, asked.key) == (player, key.name):
                key.check(asked.digest, f"is proposal {asked.id}")
                return asked
    return None


def propose(
    membership: Membership, player: str, command: Command, outcome: Outcome, preview: Receipt, **more: Any
) -> Proposed:
    if sum(one.by == player for one in membership.waiting.values()) >= MAX_WAITING:
        message = f"{player} has {MAX_WAITING} proposals waiting already."
        raise Conflict("queue-full", message, "Withdraw one, or wait for the GM.")
    kept = _pinned(command, outcome)
    lines = [f"Undo #{entry.number}: {entry.summary}" for entry in preview.undone]
    lines += [f"Redo #{entry.number}: {entry.summary}" for entry in preview.restored]
    lines += [entry.summary for entry in preview.entries if entry.kind != "entries-corrected"]
    return Proposed(
        id=len(membership.proposed) + 1,
        by=player,
        verb=kept.verb,
        command=kept.model_dump(mode="json", exclude={"key", "dry_run"}, exclude_defaults=True),
        session=len(outcome.campaign.sessions),
        summary=lines[:MAX_LINES] + [f"and {len(lines) - MAX_LINES} more"] * (len(lines) > MAX_LINES),
        key=command.key,
        digest=request_digest(command),
        **more,
    )


def _pinned(command: Command, outcome: Outcome) -> Command:
    """A bare undo or redo means its author's newest, and the author will be the GM: so it names its entries."""
    if command.verb not in ("undo", "redo") or getattr(command, "entries", None):
        return command
    cascaded = {dependent.entry.number for dependent in outcome.dependents}
    removed = [entry.number for entry in outcome.removed if entry.number not in cascaded]
    restored = [entry.number for entry in outcome.restored]
    undoing = not restored or (command.verb == "undo" and bool(removed))
    numbers = [str(number) for number in (removed if undoing else restored)]
    words = [",".join(numbers[at : at + 100]) for at in range(0, len(numbers), 100)]
    return grammar.validated(COMMANDS["undo" if undoing else "redo"], command.model_dump() | {"entries": words})


def as_approved(asked: Proposed, session: int) -> Command:
    """The GM is its author, and its note says who asked."""
    command = grammar.validated(COMMANDS[asked.verb], asked.command)
    command.note = f"{command.note} (asked by {asked.by})" if command.note else f"Asked by {asked.by}"
    if command.verb == "perform" and command.for_session is None and asked.session < session:
        command.for_session = f"s{asked.session}"  # it may count once a session, and that is the one meant
    return command


def waiting(membership: Membership, number: int, by: str | None = None) -> Proposed:
    asked = membership.proposed.get(number)
    if asked is None or by not in (None, asked.by):
        raise Unknown("unknown-proposal", f"There is no proposal {number}.", "Look at the queue.")
    if settled := membership.settled.get(number):
        message = f"Proposal {number} was {settled.verdict} already, by {settled.by}."
        raise Conflict("already-settled", message, "Look at the queue.", settled.entries)
    return asked
