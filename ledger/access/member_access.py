"""One member's access to a campaign. The pages and the API do everything through it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property
from typing import Self

from msgspec.structs import replace
from pydantic import Field

from ledger.access import proposals
from ledger.access.policy import Policy, gm_only
from ledger.access.proposals import Proposal, Status
from ledger.access.shared_campaign import SharedCampaign
from ledger.commands.command import Command, Correction, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.resolve import resolve
from ledger.domain.membership import Configured, Member, Membership, Settings, Settled
from ledger.errors import Conflict, Refusal
from ledger.service.author import Author
from ledger.service.idempotency import key_of
from ledger.service.ledger import Ledger
from ledger.text import slug
from ledger.views.receipt import Receipt


class Answer(Receipt):
    head: int = Field(0, description="The newest entry's number. Send a dry run's back as `seen`.")
    needs_gm: list[str] = Field(default_factory=list, description="Why it waits, or would wait, for the GM.")
    proposal: Proposal | None = Field(None, description="Where it went to the GM's queue, writing nothing.")


class MemberAccess:
    """Made for one request, from the membership as it is then."""

    def __init__(self, shared: SharedCampaign, member: Member, membership: Membership) -> None:
        self.shared, self.member, self.membership = shared, member, membership
        self.name, self.gm, self.settings = member.name, member.gm, membership.settings

    @classmethod
    def taken(cls, shared: SharedCampaign, membership: Membership, token: str) -> Self | None:
        invited = shared.invitation_of(token, membership)
        return cls(shared, membership.members[slug(invited.name)], membership) if invited else None

    @cached_property
    def own(self) -> frozenset[int]:
        return self.shared.played_by(self.name, self.membership)

    @cached_property
    def ledger(self) -> Ledger:
        """For reading: it holds back what this member may not see. Writes go through `do`."""
        private = self.settings.private_sheets and not self.gm
        return self.shared.ledger.by(Author(self.name, self.gm, self.own if private else None))

    def readable(self, party: Iterable[int]) -> list[int]:
        sees = self.ledger.author.sees
        return [who for who in party if sees is None or who in sees]

    def among(self, party: Iterable[int]) -> Ledger:
        """The campaign as if it held only these, so that a page of a large one costs only that page."""
        return self.ledger.by(Author(self.name, self.gm, frozenset(self.readable(party))))

    def plays(self, who: int) -> bool:
        return self.gm or who in self.own

    def lasting(self, token: str) -> str:
        """The link that a server prints runs out, so the browser that opens it gets a token that lasts."""
        invited = self.shared.invitation_of(token, self.membership)
        return self.shared.invite(self.name, self.gm).token if invited and invited.expires else token

    def as_gm(self) -> SharedCampaign:
        if not self.gm:
            raise gm_only()
        return self.shared

    # Commands

    def _holding(self, dry_run: bool) -> AbstractContextManager[object]:
        return self.shared.ledger.repository.reading() if dry_run else self.shared.writing()

    def do(self, command: Command, seen: int | None = None) -> Answer:
        """`seen` is the head when its preview was shown: if that is stale, it must be asked again."""
        with self._holding(command.dry_run):
            return self._do(command, seen) if self.gm else self._ask(command, seen)

    def do_all(self, commands: Sequence[Command]) -> list[Answer]:
        """The GM's: all of them, or none."""
        with self.as_gm().writing():
            return [self._do(command) for command in commands]

    def run(self, script: str, options: Command) -> Answer:
        """The GM's alone, since a script that fails after a roll would show the dice and keep nothing."""
        with self.as_gm().writing():
            return self._answer(self.ledger.run(script, options))

    def _do(self, request: Command | Resolved, seen: int | None = None) -> Answer:
        command = request.command if isinstance(request, Resolved) else request
        with self._unless_stale(command, seen):
            return self._answer(self.ledger.do(request, lambda *_: self._fresh(command, seen)))

    @contextmanager
    def _unless_stale(self, command: Command, seen: int | None) -> Iterator[None]:
        """What was confirmed is refused only because of what has happened since, so that is what is said."""
        try:
            yield
        except Refusal:
            self._fresh(command, seen)
            raise

    def _fresh(self, command: Command, seen: int | None) -> None:
        """Any entry can change what a correction takes with it. Only new rules change a price."""
        repository = self.ledger.repository
        sweeping = isinstance(command, Correction) or command.verb.startswith("rules ") or command.reroll
        if seen is not None and seen < (
            repository.journal.head if sweeping else repository.campaign.eras[-1].order[0]
        ):
            message = "The ledger has changed since you looked, so nothing was written."
            raise Conflict("stale", message, "Look at it again, then confirm.", head=repository.journal.head)

    def _ask(self, command: Command, seen: int | None) -> Answer:
        membership = self.shared.memberships.read()
        if first := proposals.under_key(membership, self.name, command):
            return self._proposed(proposals.view(membership, first, gm=False))
        if self.ledger.handler.answered(key_of(command)):
            return self._do(command, seen)
        policy = Policy(
            self.ledger.repository, self.name, self.shared.played_by(self.name, membership), membership.settings
        )
        resolved = resolve(command, self.ledger.handler.state())
        policy.admit(resolved)
        judged: list[Outcome] = []
        try:
            with self._unless_stale(command, seen):
                trial = replace(resolved, command=command.model_copy(update={"dry_run": True}))
                preview = self._answer(self.ledger.do(trial, lambda _, outcome: judged.append(outcome)))
        except Refusal as refusal:
            raise policy.screened(resolved, refusal) from None
        preview.needs_gm = policy.reasons(resolved, judged[0])
        if command.dry_run:
            return preview
        if not preview.needs_gm:
            return self._do(resolved, seen)
        self._fresh(command, seen)
        asked = proposals.propose(
            membership, self.name, command, judged[0], preview, reasons=preview.needs_gm, when=self.shared.now()
        )
        self.shared.memberships.write(asked)
        return self._proposed(proposals.view(membership, asked, gm=False))

    def _proposed(self, proposal: Proposal) -> Answer:
        head = self.ledger.repository.journal.head
        return Answer(entries=[], head=head, needs_gm=proposal.reasons, proposal=proposal)

    def _answer(self, receipt: Receipt) -> Answer:
        answer = Answer(**receipt.__dict__, head=self.ledger.repository.journal.head)
        if self.ledger.author.sees is not None:
            own = self.shared.played_by(self.name, self.membership)  # which may have grown by this very command
            hidden = {name for who, name in self.ledger.repository.campaign.roster.items() if who not in own}
            for part in ("entries", "characters", "undone", "restored", "dependents"):
                setattr(answer, part, [one for one in getattr(answer, part) if one.character not in hidden])
        return answer

    # The queue

    def proposals(self, status: Status | None = None, newest_first: bool = False) -> Iterator[Proposal]:
        """Everyone's for the GM; for a player, their own."""
        membership = self.shared.memberships.read()
        asked = (membership.waiting if status == "waiting" else membership.proposed).values()
        theirs = (one for one in (reversed(asked) if newest_first else asked) if self.gm or one.by == self.name)
        views = (proposals.view(membership, one, self.gm) for one in theirs)
        return (view for view in views if status in (None, view.status))

    def approve(self, number: int, dry_run: bool = False, seen: int | None = None) -> Answer:
        """It is judged again, against the sheets as they are now. If it is refused, it goes on waiting."""
        self.as_gm()
        with self._holding(dry_run):
            asked = proposals.waiting(self.shared.memberships.read(), number)
            command = proposals.as_approved(asked, len(self.ledger.repository.campaign.sessions))
            command.dry_run = dry_run
            answer = self._do(command, seen)
            if not dry_run:
                written = [entry.number for entry in answer.entries]
                self.shared.memberships.write(
                    Settled(id=number, verdict="approved", by=self.name, entries=written)
                )
        return answer

    def decline(self, number: int, remark: str = "") -> Proposal:
        """The GM declines a proposal; its own player withdraws it."""
        with self.shared.writing() as membership:
            asked = proposals.waiting(membership, number, None if self.gm else self.name)
            line = Settled(
                id=number, verdict="declined" if self.gm else "withdrawn", by=self.name, remark=remark
            )
            self.shared.memberships.write(line)
        return proposals.view(self.shared.memberships.read(), asked, self.gm)

    def configure(self, changes: dict[str, bool]) -> Settings:
        with self.as_gm().writing() as membership:
            settings = membership.settings.model_copy(update=changes)
            self.shared.memberships.write(Configured(settings=settings))
        return settings
