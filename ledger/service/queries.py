"""Every question that can be put to a campaign. The rarer ones load their code only when asked."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

from ledger.domain.character import Character
from ledger.errors import Refusal
from ledger.history.points import Point, session_number
from ledger.history.replay import written_about
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.handlers import Clock, CommandHandler
from ledger.service.repository import Repository
from ledger.text import slug
from ledger.views.context import Progress as Progress
from ledger.views.context import ViewContext, label_of
from ledger.views.diff import Difference, difference
from ledger.views.entry import EntryView, View
from ledger.views.sheet import SheetView, sheet_view

if TYPE_CHECKING:
    from ledger.views.audit import Audit
    from ledger.views.expect import Comparison
    from ledger.views.options import Options, Plan
    from ledger.views.story import Chapter, SessionView
    from ledger.views.why import Why

P = ParamSpec("P")
V = TypeVar("V")


class About(View):
    id: str
    name: str
    rules: str
    entries: int
    sessions: int
    characters: list[str]


class Column(View):
    key: str
    label: str


class Member(View):
    id: int
    name: str
    phase: str
    retired: bool
    values: dict[str, int | float | str | None]
    shown: dict[str, str]


class Party(View):
    campaign: str
    at: str
    columns: list[Column]
    characters: list[Member]


class Diff(View):
    start: str
    end: str
    characters: list[Difference]


class Verified(View):
    entries: int
    head: str


class Queries:
    def __init__(self, repository: Repository, author: Author, clock: Clock) -> None:
        self.repository, self.author, self.clock = repository, author, clock
        self.handler = CommandHandler(repository, author, clock)

    @property
    def _context(self) -> ViewContext:
        return ViewContext(self.repository, self.author)

    def view(self, view: Callable[Concatenate[ViewContext, P], V], /, *args: P.args, **options: P.kwargs) -> V:
        """Put a question from `ledger.views`. The campaign holds still until it is answered."""
        with self.repository.reading():
            return view(self._context, *args, **options)

    def stream(
        self, view: Callable[Concatenate[ViewContext, P], Iterable[V]], /, *args: P.args, **options: P.kwargs
    ) -> Iterator[V]:
        """The same for a view that yields. It holds still until the last is read or it is closed."""
        with self.repository.reading():
            yield from view(self._context, *args, **options)

    def about(self) -> About:
        with self.repository.reading():
            campaign = self.repository.campaign
            return About(
                id=campaign.id,
                name=campaign.name,
                rules=campaign.rules.pack.name,
                entries=self.repository.journal.head,
                sessions=len(campaign.sessions),
                characters=list(campaign.roster.values()),
            )

    def rules(self, at: str | None = None) -> Rules:
        with self.repository.reading():
            return self._context.moment(at).campaign.rules if at else self.repository.campaign.rules

    def sessions(self) -> "list[SessionView]":
        from ledger.views.story import session_view

        with self.repository.reading():
            presenter = self.handler.presenter()
            return [
                session_view(number, presenter) for number in range(len(self.repository.campaign.sessions) + 1)
            ]

    def character(self, who: str, at: str | None = None, corrected: bool = False) -> Character:
        return self.view(lambda context: context.character(who, context.moment(at, corrected)))

    # Sheets

    def sheet(self, who: str, at: str | None = None, corrected: bool = False) -> SheetView:
        with self.repository.reading():
            moment = self._context.moment(at, corrected)
            return sheet_view(self._context.character(who, moment), label_of(moment))

    def party(self, at: str | None = None, corrected: bool = False, retired: bool = False) -> Party:
        from ledger.domain.sheet import Sheet
        from ledger.views.sheet import shown, value_keys, value_of

        with self.repository.reading():
            moment = self._context.moment(at, corrected)
            if moment.point == Point():
                self.repository.preload(everyone := self._context.seen(self.repository.campaign.roster))
            else:
                everyone = self._context.seen(self.repository.journal.roster)
            present = (self._context.state(who, moment) for who in everyone)
            sheets = [Sheet(one) for one in present if one.name and (retired or not one.retired)]
            rules = sheets[-1].rules if sheets else moment.campaign.rules
            keys = list(rules.pack.party) or list(rules.pack.pools)
            members = [
                Member(
                    id=sheet.character.id,
                    name=sheet.character.name,
                    phase=sheet.character.phase,
                    retired=sheet.character.retired,
                    values={key: value_of(sheet, key) for key in value_keys(sheet.character)},
                    shown={key: shown(sheet, key) for key in keys},
                )
                for sheet in sheets
            ]
            columns = [Column(key=key, label=rules.label(key)) for key in keys]
            return Party(
                campaign=self.repository.campaign.name, at=label_of(moment), columns=columns, characters=members
            )

    def why(self, who: str, key: str, at: str | None = None, corrected: bool = False) -> "Why":
        from ledger.views.entry import EntryPresenter
        from ledger.views.why import why

        with self.repository.reading():
            moment = self._context.moment(at, corrected)
            found = self._context.one(who, moment)
            entries, campaign = moment.history(found)
            if not entries:
                self._context.character(found, moment)
            presenter = EntryPresenter(
                self.repository.journal, self.repository.campaign, self.author.gm, campaign
            )
            return why(key, found, entries, campaign.eras, presenter)

    def diff(self, start: str, end: str | None = None, who: str | None = None, corrected: bool = False) -> Diff:
        with self.repository.reading():
            then, now = self._context.moment(start, corrected), self._context.moment(end, corrected)
            party = self._context.several(who) or self._context.seen(self.repository.journal.roster)
            found = (difference(self._context.state(one, then), self._context.state(one, now)) for one in party)
            return Diff(start=label_of(then), end=label_of(now), characters=[one for one in found if one])

    def expect(
        self, who: str, claims: list[str], at: str | None = None, corrected: bool = False
    ) -> "Comparison":
        """Refused, with each difference, unless the sheet bears out every claim."""
        from ledger.views.expect import compare

        return compare(self.character(who, at, corrected), claims)

    def options(self, who: str, gear: bool = False) -> "Options":
        from ledger.views.options import options

        with self.repository.reading():
            return options(self.character(who), len(self.repository.campaign.sessions), gear)

    def plan(self, who: str, goals: list[str]) -> "Plan":
        from ledger.views.options import plan

        with self.repository.reading():
            return plan(self.character(who), len(self.repository.campaign.sessions), goals)

    # Entries

    def log(
        self,
        who: str | None = None,
        *,
        after: str | None = None,
        through: str | None = None,
        session: str | None = None,
        author: str | None = None,
        kind: str | None = None,
        key: str | None = None,
        everything: bool = False,
        last: int | None = None,
        first: int | None = None,
        since: int = 0,
        before: int | None = None,
    ) -> Iterator[EntryView]:
        """Oldest first. The campaign holds still until the last is read, so read them all or close it.

        `after` and `through` are points; `since` and `before` are exact numbers, for paging.
        """
        from ledger.views.log import Filter, Log

        with self.repository.reading():
            campaign, rules = self.repository.campaign, self.repository.campaign.rules
            if key is not None:
                known = {
                    **rules.readable,
                    **rules.holdings,
                    **rules.items,
                    **rules.pack.procedures,
                    **rules.pack.rolls,
                }
                owned = {
                    name: None
                    for one in self._context.several(who) or ()
                    for name in self.repository.character(one).items
                }
                key = rules.find(key, known | owned, "key")
            party = self._context.several(who)
            wanted = Filter(
                None if party is None else [*party] if who else [None, *party],
                None if after in (None, "0") else self._context.point(after),
                self._context.point(through),
                None if session is None else session_number(session, campaign),
                author,
                kind,
                key,
                everything,
                last,
                first,
                since,
                before,
            )
            yield from Log(self.handler.presenter(), wanted).entries()

    def replay(
        self, who: str | None = None, after: str | None = None, through: str | None = None, secrets: bool = True
    ) -> "Iterator[Chapter]":
        """Without `secrets`, it is fit to post to the group even when the GM asks."""
        from ledger.views.story import recap

        with self.repository.reading():
            presenter, journal, party = (
                self.handler.presenter(),
                self.repository.journal,
                self._context.several(who),
            )
            presenter.secrets &= secrets

            def bounds(point: Point) -> Callable[[int | None], int]:
                day = point.day
                return lambda one: (
                    presenter.calendar.last(written_about(journal, one), day)
                    if day
                    else point.number or journal.head
                )

            yield from recap(
                presenter,
                party,
                bounds(self._context.point(after)) if after else lambda one: 0,
                bounds(self._context.point(through)),
            )

    # Checks

    def audit(
        self, who: str | None = None, under: str | Pack | None = None, progress: Progress | None = None
    ) -> "Audit":
        from ledger.rulebook.loading import load_pack
        from ledger.views.audit import Auditor

        other = None if under is None else Rules(load_pack(under) if isinstance(under, str) else under)
        with self.repository.reading():
            return Auditor(self.handler.presenter(), other).audit(
                self._context.several(who), progress or (lambda done: None)
            )

    def verify(self, head: str | None = None, progress: Progress | None = None) -> Verified:
        """Check the whole chain, and that it passes through `head`, a hash kept somewhere else."""
        wanted = None if head is None else slug(head)
        if wanted is not None and (not 12 <= len(wanted) <= 64 or wanted.strip("0123456789abcdef")):
            raise Refusal(
                "bad-input",
                "A head is a hash as verify prints it, or at least its first 12 digits.",
                "ledger verify",
            )
        with self.repository.holding():
            result, passed = Verified(entries=0, head=""), wanted is None
            for entry, _ in self.repository.journal.stored():
                passed = passed or str(entry.hash).startswith(wanted or "")
                if progress:
                    progress(1)
            result.entries, result.head = entry.number, str(entry.hash)
            self.repository.journal.streams.check()
        if not passed:
            message = (
                f"The chain of {result.entries} entries does not pass through {wanted}: "
                "it has been cut short or rebuilt."
            )
            raise Refusal("head-not-found", message, "Compare it with a backup.", head=result.head)
        return result
