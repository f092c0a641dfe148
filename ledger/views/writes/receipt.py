"""What a command comes to, and the receipt that says so."""

from itertools import islice

from pydantic import Field

from ledger.commands.decision import Outcome
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.limits import breaches, to_do
from ledger.domain.sheet import Sheet
from ledger.domain.wording import roll_label
from ledger.history.corrections.dependents import Dependent
from ledger.rulebook.rules import Rules
from ledger.views.changes import Difference, compare, reach
from ledger.views.entry import Balance, EntryPresenter, EntryView, View
from ledger.views.sheet import balance

_REVISING = {e.Corrected, e.CampaignStarted, e.RulesAdopted}  # any value may differ after one of these
_DICED = e.Rolled, e.Trained, e.ProcedureDone


class DependentView(EntryView):
    rule: str
    reason: str


class Standing(Difference):
    left: list[Balance] = Field(default_factory=list)
    todo: list[str] = Field(default_factory=list)


class Receipt(View):
    entries: list[EntryView]
    characters: list[Standing] = Field(
        default_factory=list, description="What changed for each, and what is left."
    )
    undone: list[EntryView] = Field(default_factory=list)
    restored: list[EntryView] = Field(default_factory=list)
    dependents: list[DependentView] = Field(default_factory=list, description="What a cascade took, and why.")
    kept: list[DependentView] = Field(default_factory=list, description="What stands though it fails, and why.")
    unlisted: int = Field(0, description="Entries past those listed, where only the first were asked for.")
    dry_run: bool = False
    remark: str | None = None


def dependent_views(dependents: list[Dependent], presenter: EntryPresenter) -> list[DependentView]:
    return [
        DependentView(**presenter.present(one.entry).__dict__, rule=one.rule, reason=one.reason)
        for one in dependents
    ]


def receipt(outcome: Outcome, presenter: EntryPresenter, dry_run: bool, most: int | None = None) -> Receipt:
    ordinary = not any(entry.place or type(entry.event) in _REVISING for entry in outcome.entries)
    by_character: dict[int | None, list[Entry]] = {}
    for entry in outcome.entries:
        by_character.setdefault(entry.character, []).append(entry)
    listed = outcome.entries if outcome.ranges else outcome.entries[:most]
    unlisted = len(outcome.entries) - len(listed)
    result = Receipt(entries=[presenter.present(entry) for entry in listed], unlisted=unlisted, dry_run=dry_run)
    for who, after in islice(outcome.after.items(), most):
        theirs = by_character.get(who, [])
        standing = _standing(outcome.before[who], after, theirs if ordinary else None)
        if presenter.campaign.redacted and not presenter.gm:  # what a description was may be withheld
            standing.changes = [change for change in standing.changes if change.key not in after.rules.notes]
        if outcome.ranges:
            _hide_what_dice_gave(standing, theirs, after)
        if theirs or standing or standing.todo:
            result.characters.append(standing)
    if not ordinary:
        result.undone = [presenter.present(entry) for entry in _without_rows(outcome.removed)]
        result.restored = [presenter.present(entry) for entry in _without_rows(outcome.restored)]
        result.dependents = dependent_views(outcome.dependents, presenter)
        result.kept = dependent_views(outcome.kept, presenter)
    result.remark = outcome.remark
    if outcome.ranges:
        result.entries = _with_ranges(result.entries, outcome, presenter)
    return result


def _without_rows(entries: list[Entry]) -> list[Entry]:
    """An import that goes or comes back whole stands for its rows, of which there may be any number."""
    imports = {entry.command for entry in entries if type(entry.event) is e.ImportBegun}
    return [x for x in entries if type(x.event) is not e.RowImported or x.act not in imports]


def _standing(before: Character, after: Character, entries: list[Entry] | None) -> Standing:
    keys = None if entries is None else reach(entries, after.rules)
    standing, sheet = Standing(character=after.name or before.name), Sheet(after)
    compare(standing, Sheet(before), sheet, keys)
    if after.name:
        pools, changed = after.rules.pack.pools, {change.key for change in standing.changes}
        if after.phase == "creation":
            budgets = {key for key, pool in pools.items() if pool.phase == "creation" or pool.start}
            changed |= budgets if changed & budgets else set()
        standing.left = [balance(sheet, key) for key in pools if key in changed]
        if keys or not before.name or (keys is None and (entries or before.rules is after.rules)):
            standing.todo = to_do(sheet, None if before.phase == "creation" else keys)
        if entries is None:
            already = breaches(Sheet(before)) if before.name else []
            standing.todo += [breach.words for breach in breaches(sheet) if breach not in already]
    return standing


def _hide_what_dice_gave(standing: Standing, entries: list[Entry], after: Character) -> None:
    unseen = reach([entry for entry in entries if isinstance(entry.event, _DICED)], after.rules)
    standing.changes = [change for change in standing.changes if change.key not in unseen]
    standing.left = [left for left in standing.left if left.key not in unseen]
    standing.todo = []


def _with_ranges(views: list[EntryView], outcome: Outcome, presenter: EntryPresenter) -> list[EntryView]:
    """A preview shows only the range of the ledger's dice; even the count of weeks would give them away."""
    shown: list[EntryView] = []
    for view, entry in zip(views, outcome.entries, strict=True):
        event, rules = entry.event, presenter.campaign.rules_at(entry.order)
        if entry.number in outcome.ranges and isinstance(event, _DICED):
            view.summary = f"{view.character} {_deed(event, rules)}: {outcome.ranges[entry.number]}"
            view.amounts, view.details = {}, {"range": outcome.ranges[entry.number]}
        elif isinstance(event, e.Trained) and not event.begins:
            continue
        view.number = outcome.entries[0].number + len(shown)
        shown.append(view)
    return shown


def _deed(event: e.Rolled | e.Trained | e.ProcedureDone, rules: Rules) -> str:
    if isinstance(event, e.ProcedureDone):
        return f"rolls for {event.procedure} {rules.label(event.pick) if event.pick else ''}".strip()
    if isinstance(event, e.Rolled):
        return f"rolls for {roll_label(event.roll, rules)}"
    return f"trains alone for {rules.label(event.goal)}"
