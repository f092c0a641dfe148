"""The queue of proposals: adding to it, reading it, and settling what is in it."""

from collections.abc import Callable
from functools import partial

from ledger.access.meaning import as_of_today, meaning_of, meant_by
from ledger.access.proposals import ProposalPresenter
from ledger.access.shared_campaign import SharedCampaign
from ledger.access.trial import Trial
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.membership import Handed, Membership, Proposed, Settled
from ledger.domain.wording import numbers
from ledger.errors import Conflict, Unknown
from ledger.hints import hint_of, suggest
from ledger.service.handlers import Guard
from ledger.service.idempotency import key_of, request_digest
from ledger.service.ledger import Ledger

MAX_WAITING = 50  # for each player
_LIST = suggest("proposals", label="Look at the queue")


def claim_secrets(member: str, outcome: Outcome) -> None:
    """A secret note that a player wrote is theirs to read. One that an amend carries over is not."""
    carried = {entry.note for entry in outcome.removed if entry.note}
    for entry in outcome.entries:
        if entry.secret and entry.note not in carried:
            entry.member = member


def _credit(player: str, outcome: Outcome) -> None:
    """The GM is the author of what they approve, so its note says who asked."""
    claim_secrets(player, outcome)
    for entry in outcome.entries:
        if entry.note and not isinstance(entry.event, e.Noted):
            entry.note += f" (asked by {player})"
        else:
            entry.note = f"{entry.note or ''}\nAsked by {player}".lstrip()


class ProposalQueue:
    """As the author of `ledger` uses it, with the repository held."""

    def __init__(self, shared: SharedCampaign, ledger: Ledger) -> None:
        self.shared, self.ledger, self.author = shared, ledger, ledger.author

    @property
    def membership(self) -> Membership:
        return self.shared.memberships.read()

    def presenter(self) -> ProposalPresenter:
        handler, membership = self.ledger.handler, self.membership
        played_by = partial(self.shared.played_by, membership=membership)
        return ProposalPresenter(membership, handler.state(), handler.presenter(), self.author.sees, played_by)

    def under_key(self, command: Command) -> Proposed | None:
        """The proposal that this player's key made the first time, if it made one."""
        if key := key_of(command):
            for asked in self.membership.proposed.values():
                if (asked.by, asked.key) == (self.author.name, key.name):
                    key.check(asked.digest, f"is proposal {asked.id}")
                    return asked
        return None

    def add(self, command: Command, trial: Trial, summary: list[str], own: frozenset[int]) -> Proposed:
        membership, player, state = self.membership, self.author.name, self.ledger.handler.state()
        if sum(one.by == player for one in membership.waiting.values()) >= MAX_WAITING:
            message = f"{player} has {MAX_WAITING} proposals waiting already."
            raise Conflict("queue-full", message, "Withdraw one, or wait for the GM.")
        asked = Proposed(
            id=max(membership.proposed, default=0) + 1,
            by=player,
            verb=command.verb,
            command=command.model_dump(mode="json", exclude={"key", "dry_run"}, exclude_defaults=True),
            session=state.session,
            reasons=trial.reasons,
            summary=summary,
            when=self.shared.now(),
            key=command.key,
            digest=request_digest(command),
            meant=meant_by(trial.resolved, trial.outcome, own, state),
        )
        self.shared.memberships.write(asked)
        return asked

    def waiting(self, number: int) -> Proposed:
        membership = self.membership
        asked = membership.proposed.get(number)
        if asked is None or not (self.author.gm or asked.by == self.author.name):
            raise Unknown("unknown-proposal", f"There is no proposal {number}.", _LIST)
        if settled := membership.settled.get(number):
            message = f"Proposal {number} was {settled.verdict} already, by {settled.by}."
            raise Conflict("already-settled", message, _LIST, settled.entries)
        return asked

    def approve(
        self, number: int, carry_out: Callable[[Resolved, Guard], object], anyway: bool, dry_run: bool = False
    ) -> list[str]:
        """It is judged again, as the sheets are now. Gives its cautions, which refuse it unless `anyway`."""
        asked, state = self.waiting(number), self.ledger.handler.state()
        meant, cautions, written = meaning_of(asked, state), self.presenter().cautions(asked), list[Entry]()
        resolved = as_of_today(meant, state)
        resolved.command.dry_run = dry_run

        def guard(_: Command, outcome: Outcome) -> None:
            if newer := [entry.number for entry in outcome.removed if entry.number > meant.head]:
                cautions.append(f"It would now take back {numbers(newer)} too, made since it was asked.")
            if cautions and not (anyway or dry_run):
                approve = suggest("approve", number, "--anyway", label="Approve it all the same")
                hint = hint_of(approve, suggest("decline", number, label="Decline it"))
                raise Conflict("changed-since-asked", " ".join(cautions), hint, cautions=cautions)
            _credit(asked.by, outcome)
            written.extend(outcome.entries)

        carry_out(resolved, guard)
        if not dry_run:
            self._record_approval(asked, written)
        return cautions

    def _record_approval(self, asked: Proposed, written: list[Entry]) -> None:
        """A character is their maker's, and here the GM has only made them for whoever asked."""
        write, entries = self.shared.memberships.write, [entry.number for entry in written]
        write(Settled(id=asked.id, verdict="approved", by=self.author.name, entries=entries))
        for entry in written if asked.id not in self.membership.orphaned else ():
            if isinstance(entry.event, e.CharacterCreated) and not entry.event.sheet:
                write(Handed(character=entry.number, to=asked.by))

    def decline(self, number: int, remark: str) -> Proposed:
        """The GM declines a proposal; its own player withdraws it."""
        asked, author = self.waiting(number), self.author
        self.shared.memberships.write(
            Settled(id=number, verdict="declined" if author.gm else "withdrawn", by=author.name, remark=remark)
        )
        return asked
