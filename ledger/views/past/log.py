"""The entries, with running balances, and what they come to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from pydantic import Field

from ledger.domain.adoption import renames
from ledger.domain.entry import Entry
from ledger.history.points import end_of
from ledger.rulebook.amounts import Amount, plain
from ledger.views.clocks import other_clock
from ledger.views.context import ViewContext
from ledger.views.entry import Balance, EntryView, Number, View
from ledger.views.past.selection import Filter, Selection
from ledger.views.statement import spendable


class Total(View):
    character: str
    pool: str
    label: str
    earned: Number
    spent: Number = Field(description="Less what was refunded.")
    shown_earned: str
    shown_spent: str

    @property
    def words(self) -> str:
        sides = [f"{self.shown_earned} earned"] * bool(self.earned) + [f"{self.shown_spent} spent"] * bool(
            self.spent
        )
        return f"{self.label} {', '.join(sides)}"


class Totals(View):
    totals: list[Total] = Field(default_factory=list)
    other_clock: str | None = Field(None, description="Where the other clock gives other numbers, a sentence.")


def log(context: ViewContext, /, who: str | None = None, **filters: Any) -> Iterator[EntryView]:
    """Oldest first. `Filter` lists the filters."""
    selection = Selection(context, Filter(who, **filters))
    return (_line(entry, selection) for entry in _chosen(selection))


def page_of_log(context: ViewContext, /, **filters: Any) -> list[EntryView]:
    """`log`, for a few lines that are asked for again after each write. They are shared, so change none."""
    selection, reader = Selection(context, Filter(**filters)), context.reader

    def line(entry: Entry) -> EntryView:
        asked = "line", entry.hash, selection.listing, reader.gm, entry.secret and reader.name
        return context.remembered(entry.character, asked, partial(_line, entry, selection))

    return list(map(line, _chosen(selection)))


def news(context: ViewContext, since: int, most: int, public: bool = False) -> list[EntryView]:
    """For those who follow a campaign. A `public` reading suits every player who sees the same sheets."""
    return list(log(context.for_everyone() if public else context, everything=True, since=since, first=most))


def _chosen(selection: Selection) -> Iterable[Entry]:
    wanted = selection.wanted
    if wanted.last is None and wanted.first is None:
        return selection.entries()
    if wanted.last is None:
        found = list(islice(selection.entries(), wanted.first))
    else:
        found = list(islice(selection.entries(backwards=True), wanted.last))[::-1]
    numbers = [entry.number for entry in found]
    selection.balances.wanted = range(min(numbers, default=0), max(numbers, default=0) + 1)
    return found


def _line(entry: Entry, selection: Selection) -> EntryView:
    view = selection.context.presenter.present(entry)
    if selection.listing == "all" and (undone := selection.balances.undone(entry)):
        view.undone, (view.undone_by, view.undone_how) = True, undone
    if undoings := selection.context.presenter.undoings(entry):
        view.marks.append(undoings)
    # What the table saw was under the rules of the day on which it was written.
    rules = selection.campaign.rules_at((entry.number,) if selection.listing == "all" else entry.order)
    for one in selection.balances.of(entry):
        shown = rules.figure(one.balance, one.pool) + ("" if one.maximum is None else f"/{one.maximum}")
        label, value, change = rules.label(one.pool), plain(one.balance), plain(one.change)
        view.balances.append(Balance(key=one.pool, label=label, value=value, shown=shown, change=change))
    return view


def totals(context: ViewContext, /, who: str | None = None, **filters: Any) -> Totals:
    """What each character earned and spent in the lines that `log` gives for the same filters."""
    selection, rules = Selection(context, Filter(who, **filters)), context.campaign.rules
    sums = defaultdict[int, dict[str, tuple[Amount, Amount]]](dict)
    for entry in _chosen(selection):
        order = (entry.number,) if selection.listing == "all" else entry.order
        names = renames(context.campaign.rules_at(order), rules)
        for one in selection.balances.of(entry):
            theirs, pool = sums[entry.character or 0], names.get(one.pool, one.pool)
            earned, spent = theirs.get(pool, (0, 0))
            theirs[pool] = earned + one.earned, spent + one.spent
    found = Totals(other_clock=_other_clock(selection))
    for one_of in sorted(sums):
        for pool in spendable(rules):
            earned, spent = sums[one_of].get(pool, (0, 0))
            if (earned or spent) and (selection.key == pool or selection.key not in rules.pack.pools):
                total = Total(
                    character=context.presenter.name(one_of),
                    pool=pool,
                    label=rules.label(pool),
                    earned=plain(earned),
                    spent=plain(spent),
                    shown_earned=rules.figure(earned, pool),
                    shown_spent=rules.figure(spent, pool),
                )
                found.totals.append(total)
    return found


def _other_clock(selection: Selection) -> str | None:
    context, moment = selection.context, selection.through
    if selection.session is not None:
        moment = context.at(end_of(selection.session, context.archive, context.campaign), moment.corrected)
    return other_clock(context, context.archive.roster if selection.party is None else selection.party, moment)
