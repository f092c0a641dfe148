"""One member's access to a campaign. The pages, the API and the bot do everything through it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cached_property
from itertools import islice
from typing import Self

from pydantic import Field

from ledger.access.player import Player, common_sheets, gm_only, playable
from ledger.access.proposals import Proposal, Status, summary_of
from ledger.access.queue import ProposalQueue, claim_secrets
from ledger.access.screening import screened_outcome
from ledger.access.script_lines import queue_lines
from ledger.access.shared_campaign import SharedCampaign
from ledger.access.trial import RESTS_ON_DICE, Trial, try_out
from ledger.commands.command import Command, Correction, Resolved
from ledger.commands.decision import Outcome
from ledger.domain.membership import Configured, Member, Membership, Proposed, Settings
from ledger.errors import Conflict, Forbidden, Refusal
from ledger.service.author import Author
from ledger.service.handlers import Guard
from ledger.service.idempotency import key_of
from ledger.service.ledger import Ledger
from ledger.text import slug
from ledger.views.writes.receipt import Receipt, receipt

SETTLED_SHOWN = 5  # on a sheet, under all that wait


class Answer(Receipt):
    head: int = Field(0, description="The newest entry's number. Send a dry run's back as `seen`.")
    needs_gm: list[str] = Field(default_factory=list, description="Why it waits, or would wait, for the GM.")
    proposal: Proposal | None = Field(None, description="Where it went to the GM's queue, writing nothing.")
    cautions: list[str] = Field(default_factory=list, description="Of an approval: what changed since asking.")


class MemberAccess:
    """Made for one request, from the membership as it is then."""

    def __init__(self, shared: SharedCampaign, member: Member, membership: Membership) -> None:
        self.shared, self.member, self.membership = shared, member, membership
        self.name, self.gm, self.settings = member.name, member.gm, membership.settings

    @classmethod
    def taken(cls, shared: SharedCampaign, membership: Membership, token: str) -> Self | None:
        invited = shared.invitation_of(token, membership)
        return cls(shared, membership.members[slug(invited.name)], membership) if invited else None

    @classmethod
    def named(cls, shared: SharedCampaign, name: str) -> Self | None:
        """For a caller that has the store, and knows by other means who is asking."""
        membership = shared.memberships.read()
        member = membership.members.get(slug(name))
        return cls(shared, member, membership) if member else None

    @classmethod
    def linked(cls, shared: SharedCampaign, user: str) -> Self | None:
        """The member whom this Discord user is linked to."""
        membership = shared.memberships.read()
        name = membership.users.get(user)
        return cls(shared, membership.members[slug(name)], membership) if name else None

    @classmethod
    def holding(cls, ledger: Ledger) -> Self:
        """Whoever can open the store is a GM, member or not."""
        shared = SharedCampaign(ledger)
        return cls(shared, Member(ledger.author.name, True, frozenset(), ""), shared.memberships.read())

    def _played(self, membership: Membership) -> frozenset[int]:
        with (repository := self.shared.ledger.repository).reading():
            return playable(self.shared.played_by(self.name, membership), repository.campaign)

    @cached_property
    def own(self) -> frozenset[int]:
        return self._played(self.membership)

    @cached_property
    def ledger(self) -> Ledger:
        """For reading: it holds back what this member may not see. Writes go through `do`."""
        sees = None
        if self.settings.private_sheets and not self.gm:
            with (repository := self.shared.ledger.repository).reading():
                sees = self.own | common_sheets(repository.campaign)
        return self.shared.ledger.by(Author(self.name, self.gm, sees))

    def readable(self, party: Iterable[int]) -> list[int]:
        sees = self.ledger.author.sees
        return [who for who in party if sees is None or who in sees]

    def among(self, party: Iterable[int]) -> Ledger:
        """The campaign as if it held only these, so that a page of a large one costs only that page."""
        return self.ledger.by(Author(self.name, self.gm, frozenset(self.readable(party))))

    def plays(self, who: int) -> bool:
        return self.gm or who in self.own

    def may_use(self, who: int) -> bool:
        """Whether they can act for this sheet, if only by asking: their own, a stash, or their house."""
        if self.plays(who):
            return True
        with self.ledger.repository.reading():
            return self._player().uses(who)

    def lasting(self, token: str) -> str:
        """The link that a server prints runs out, so the browser that opens it gets a token that lasts."""
        invited = self.shared.invitation_of(token, self.membership)
        return self.shared.invite(self.name, self.gm).token if invited and invited.expires else token

    def as_gm(self) -> SharedCampaign:
        """The way in to whatever is the GM's alone, such as members, backups, forks and merges."""
        if not self.gm:
            raise gm_only()
        return self.shared

    # Commands

    def _holding(self, dry_run: bool) -> AbstractContextManager[object]:
        return self.shared.ledger.repository.reading() if dry_run else self.shared.writing()

    def do(self, command: Command, seen: int | None = None) -> Answer:
        """`seen` is the head when its preview was shown: if that is stale, it must be asked again."""
        if self.gm:
            with self._holding(command.dry_run):
                answer = self._do(command, seen)
        else:
            answer = self._ask(command, seen)
        return self._with_warning(answer)

    def do_all(self, commands: Sequence[Command]) -> list[Answer]:
        """All of them, or none. Those of a player's that need the GM each become a proposal."""
        with self.shared.writing():
            answers = [
                self._do(command) if self.gm else self._ask_without_dice(command) for command in commands
            ]
        return answers[:-1] + [self._with_warning(last) for last in answers[-1:]]

    def run(self, script: str, options: Command) -> Answer:
        """The GM's alone, since a script that fails after a roll would show the dice and keep nothing."""
        with self.as_gm().writing():
            answer = self._answer(self.ledger.run(script, options, others=queue_lines(self.ledger)))
        return self._with_warning(answer)

    def _do(self, request: Command | Resolved, seen: int | None = None, guard: Guard | None = None) -> Answer:
        def check(command: Command, outcome: Outcome) -> None:
            self._fresh(command, seen)
            if guard:
                guard(command, outcome)

        with self._unless_stale(request.command if isinstance(request, Resolved) else request, seen):
            return self._answer(self.ledger.do(request, check))

    def _answer(self, receipt: Receipt) -> Answer:
        return Answer(**receipt.__dict__, head=self.ledger.repository.journal.head)

    def _with_warning(self, answer: Answer) -> Answer:
        """The store knows only once its transaction has ended."""
        if not answer.dry_run and (warning := self.shared.warning) and warning not in (answer.remark or ""):
            answer.remark = f"{answer.remark or ''} {warning}".strip()
        return answer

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
        revises = isinstance(command, Correction) or command.reroll or getattr(command, "cascade", False)
        any_entry = revises or command.keep or command.verb.startswith("rules ")
        newest = repository.journal.head if any_entry else repository.campaign.eras[-1].order[0]
        if seen is not None and seen < newest:
            message = "The ledger has changed since you looked, so nothing was written."
            raise Conflict("stale", message, "Look at it again, then confirm.", head=repository.journal.head)

    # A player's commands

    def _ask(self, command: Command, seen: int | None) -> Answer:
        """It is tried before the write lock is taken, so a preview or a refusal holds nobody up."""
        with self.ledger.repository.reading():
            tried_at, trial = self._moment(), self._try(command, seen)
            if isinstance(trial, Answer):
                return trial
        with self.shared.writing():
            if self._moment() != tried_at:
                trial = self._try(command, seen)
            return trial if isinstance(trial, Answer) else self._commit(command, trial)

    def _ask_without_dice(self, command: Command) -> Answer:
        """A later command's refusal would show the dice, and keep nothing."""
        trial = self._try(command, None)
        if isinstance(trial, Trial) and trial.rolls:
            raise Refusal("roll-alone", "That rolls dice, so it is done by itself.", "Do the rest first.")
        return trial if isinstance(trial, Answer) else self._commit(command, trial)

    def _moment(self) -> tuple[object, int]:
        return self.ledger.repository.journal.tip, self.shared.memberships.read().version

    def _player(self) -> Player:
        membership = self.shared.memberships.read()
        if slug(self.name) not in membership.members:
            raise Forbidden("revoked", f"{self.name} is no longer a member.", "Ask the GM.")
        return Player(self.ledger.repository, self.name, self._played(membership), membership.settings)

    def _try(self, command: Command, seen: int | None) -> Trial | Answer:
        """An answer, where there is nothing to write."""
        if asked := self._queue.under_key(command):
            return self._proposed(asked)
        if first := self.ledger.handler.answered(key_of(command)):
            return self._shown(first, command.dry_run)
        with self._unless_stale(command, seen):
            trial = try_out(self._player(), command, self.ledger.handler)
        self._fresh(command, seen)
        if not command.dry_run:
            return trial
        return self._shown(trial.outcome, dry_run=True).model_copy(update={"needs_gm": trial.reasons})

    def _commit(self, command: Command, trial: Trial) -> Answer:
        handler, outcome = self.ledger.handler, None
        if not trial.reasons:
            with suppress(Refusal):  # the true dice may fall between two throws that pass, and be refused
                outcome = handler.execute(trial.resolved, write=False) if trial.rolls else trial.outcome
        if outcome:
            claim_secrets(self.name, outcome)
            handler.write(outcome, key_of(command))
            return self._shown(outcome, dry_run=False)
        trial = trial._replace(reasons=trial.reasons or [RESTS_ON_DICE])
        summary = summary_of(self._shown(trial.outcome, dry_run=True))
        return self._proposed(self._queue.add(command, trial, summary, self._player().own))

    def _shown(self, outcome: Outcome, dry_run: bool) -> Answer:
        screened = screened_outcome(self._player(), outcome)
        return self._answer(receipt(screened, self.ledger.handler.presenter(outcome), dry_run))

    def _proposed(self, asked: Proposed) -> Answer:
        head, proposal = self.ledger.repository.journal.head, self._queue.presenter().present(asked)
        return Answer(entries=[], head=head, needs_gm=asked.reasons, proposal=proposal)

    # The queue

    @cached_property
    def _queue(self) -> ProposalQueue:
        return ProposalQueue(self.shared, self.ledger)

    def proposals(
        self, status: Status | None = None, newest_first: bool = False, about: int | None = None
    ) -> Iterator[Proposal]:
        """Everyone's for the GM; for a player, their own. With `about`, only those for that character."""
        membership = self.shared.memberships.read()
        asked = (membership.waiting if status == "waiting" else membership.proposed).values()
        theirs = (one for one in (reversed(asked) if newest_first else asked) if self.gm or one.by == self.name)
        while some := list(islice(theirs, 20)):  # the repository is not held while the caller has its turn
            with self.ledger.repository.reading():
                presenter = self._queue.presenter()
                views = [
                    presenter.present(x) for x in some if about is None or about in presenter.characters(x)
                ]
            yield from (view for view in views if status in (None, view.status))

    def requests(self, about: int | None = None) -> list[Proposal]:
        """For a player's sheet: all that wait, and then the newest answers."""
        if self.gm:
            return []
        answered = (one for one in self.proposals(None, True, about) if one.settled_by not in (None, self.name))
        return [*self.proposals("waiting", True, about), *islice(answered, SETTLED_SHOWN)]

    def approve(
        self, number: int, dry_run: bool = False, seen: int | None = None, anyway: bool = False
    ) -> Answer:
        """It is judged again, against the sheets as they are now. If it is refused, it goes on waiting."""
        self.as_gm()
        answers: list[Answer] = []
        with self._holding(dry_run):
            cautions = self._queue.approve(
                number, lambda resolved, guard: answers.append(self._do(resolved, seen, guard)), anyway, dry_run
            )
        return self._with_warning(answers[0].model_copy(update={"cautions": cautions}))

    def decline(self, number: int, remark: str = "") -> Proposal:
        """The GM declines a proposal; its own player withdraws it."""
        with self.shared.writing():
            asked = self._queue.decline(number, remark)
            return self._queue.presenter().present(asked)

    def configure(self, changes: dict[str, bool]) -> Settings:
        with self.as_gm().writing() as membership:
            settings = membership.settings.model_copy(update=changes)
            self.shared.memberships.write(Configured(settings=settings))
        return settings
