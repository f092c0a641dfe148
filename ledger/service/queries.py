"""Every question that can be put to a campaign. The rarer ones load their code only when asked."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from ledger.domain.character import Character
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.handlers import Clock, CommandHandler
from ledger.service.repository import Repository
from ledger.views.about import About, about
from ledger.views.context import Progress, ViewContext, Who
from ledger.views.entry import EntryView
from ledger.views.sheets.marked_sheet import MarkedSheet, marked_sheet

if TYPE_CHECKING:
    from ledger.views.checks.expect import Comparison
    from ledger.views.checks.findings import Audit
    from ledger.views.checks.verify import Verified
    from ledger.views.past.diff import Diff
    from ledger.views.past.story import Chapter
    from ledger.views.sessions import SessionView
    from ledger.views.sheets.party import Party
    from ledger.views.spending.options import Options, Plan
    from ledger.views.why import Why

P = ParamSpec("P")
V = TypeVar("V")


class Queries:
    def __init__(self, repository: Repository, author: Author, clock: Clock) -> None:
        self.repository, self.author, self.clock = repository, author, clock
        self.handler = CommandHandler(repository, author, clock)

    def view(self, view: Callable[Concatenate[ViewContext, P], V], /, *args: P.args, **options: P.kwargs) -> V:
        """Put a question from `ledger.views`. The campaign holds still until it is answered."""
        with self.repository.reading():
            return view(ViewContext(self.repository, self.author), *args, **options)

    def stream(
        self, view: Callable[Concatenate[ViewContext, P], Iterable[V]], /, *args: P.args, **options: P.kwargs
    ) -> Iterator[V]:
        """The same for a view that yields. All that it yields is of one moment."""
        repository = self.repository
        return repository.streaming(lambda: view(ViewContext(repository, self.author), *args, **options))

    def about(self) -> About:
        return self.view(about)

    def rules(self, at: str | None = None) -> Rules:
        return self.view(lambda context: context.moment(at).campaign.rules)

    def character(self, who: Who, at: str | None = None, corrected: bool = False) -> Character:
        return self.view(lambda context: context.character(who, context.moment(at, corrected)))

    def sheet(self, who: Who, at: str | None = None, corrected: bool = False) -> MarkedSheet:
        return self.view(marked_sheet, who, at, corrected)

    def diff(
        self, start: str, end: str | None = None, who: str | None = None, corrected: bool = False
    ) -> "Diff":
        from ledger.views.past.diff import diff

        return self.view(diff, start, end, who, corrected)

    def sessions(self) -> "list[SessionView]":
        from ledger.views.sessions import sessions

        return self.view(sessions)

    def party(self, at: str | None = None, corrected: bool = False, retired: bool = False) -> "Party":
        from ledger.views.sheets.party import party

        return self.view(party, at, corrected, retired)

    def why(self, who: str, key: str, at: str | None = None, corrected: bool = False) -> "Why":
        from ledger.views.why import explain

        return self.view(explain, who, key, at, corrected)

    def expect(
        self, who: str, claims: list[str], at: str | None = None, corrected: bool = False
    ) -> "Comparison":
        from ledger.views.checks.expect import expect

        return self.view(expect, who, claims, at, corrected)

    def options(self, who: str, gear: bool = False) -> "Options":
        from ledger.views.spending.options import options_view

        return self.view(options_view, who, gear)

    def plan(self, who: str, goals: list[str]) -> "Plan":
        from ledger.views.spending.options import plan_view

        return self.view(plan_view, who, goals)

    def log(self, who: str | None = None, **filters: Any) -> Iterator[EntryView]:
        """Oldest first. `ledger.views.past.selection.Filter` lists the filters."""
        from ledger.views.past.log import log

        return self.stream(log, who, **filters)

    def replay(
        self, who: str | None = None, after: str | None = None, through: str | None = None, **options: Any
    ) -> "Iterator[Chapter]":
        from ledger.views.past.story import story

        return self.stream(story, who, after, through, **options)

    def audit(
        self, who: str | None = None, under: str | Pack | None = None, progress: Progress | None = None
    ) -> "Audit":
        from ledger.rulebook.loading import load_pack
        from ledger.views.checks.audit import audit

        return self.view(audit, who, load_pack(under) if isinstance(under, str) else under, progress)

    def count(self) -> int:
        """How many entries there are, without reading or trusting any."""
        return self.repository.journal.count()

    def verify(self, head: str | None = None, progress: Progress | None = None) -> "Verified":
        from ledger.views.checks.verify import verify

        result = verify((entry for entry, _ in self.repository.journal.stored()), head, progress)
        self.repository.journal.recorder.check()
        return result
