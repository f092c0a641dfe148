"""What differs between two states of one character."""

from collections import Counter
from collections.abc import Collection, Iterable

from pydantic import Field

from ledger.domain.adoption import renames
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet, holding_label, item_label
from ledger.rulebook.rules import Rules
from ledger.text import title
from ledger.views.entry import View
from ledger.views.sheet import Shown, hidden, shown, value_of

NOBODY = "—"


class Change(View):
    key: str
    label: str
    before: Shown
    after: Shown
    shown_before: str
    shown_after: str

    @property
    def words(self) -> str:
        if self.key == "character" and self.before == NOBODY:
            return f"new, {self.shown_after}"
        return f"{self.label} {self.shown_before or '—'} → {self.shown_after or '—'}"


class Difference(View):
    character: str
    changes: list[Change] = Field(default_factory=list)
    gained: list[str] = Field(default_factory=list)
    lost: list[str] = Field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.changes or self.gained or self.lost)


def reach(entries: Iterable[Entry], rules: Rules) -> dict[str, None]:
    """The keys that these entries can have changed, so that the rest need not be worked out."""
    touched = dict.fromkeys(key for entry in entries for key in touches(entry.event, rules))
    resting = rules.keys_resting_on
    return touched | dict.fromkeys(other for key in touched for other in resting.get(key, ()))


def _standing(character: Character) -> str:
    if character.retired:
        return "dead" if character.died else "retired"
    return f"in {character.phase}" if character.name else NOBODY


def difference(before: Character, after: Character, keys: Collection[str] | None = None) -> Difference:
    found = Difference(character=after.name or before.name)
    compare(found, Sheet(before), Sheet(after), keys)
    return found


def compare(found: Difference, old: Sheet, new: Sheet, keys: Collection[str] | None) -> None:
    """Fill in what differs, among `keys` or else everything."""
    before, after, rules = old.character, new.character, new.rules
    if before.name and after.name and before.name != after.name:
        found.changes.append(_in_words("Name", before.name, after.name))
    was, now = _standing(before), _standing(after)
    if was != now:
        found.changes.append(_in_words("Character", was, now))
    if not after.name:
        return
    newcomer = not before.name
    if newcomer:  # compare with a blank sheet, so that only what sets them apart is listed
        before = Character(after.id, rules, ranks=rules.starting_ranks)
        old = Sheet(before)
    names = {} if before.rules is rules else renames(before.rules, rules)
    olds = _former_keys(names, rules) if names else names
    for key in rules.readable | after.ranks if keys is None else keys:
        if change := _change(old, olds.get(key, key), new, key):
            if newcomer and (key in rules.values or key.removesuffix("-max") in rules.gauges):
                change.before, change.shown_before = None, ""  # they never had the blank sheet's
            found.changes.append(change)
    automatic = (
        len(old.held(key)) != len(new.held(key))
        for key, when in rules.automatic.items()
        if keys is None or not rules.inputs(when).isdisjoint(keys)
    )
    if (
        before.rules is not rules
        or before.holdings != after.holdings
        or before.items != after.items
        or any(automatic)
    ):
        had, has = _kept(old, names, rules), _kept(new, {}, rules)
        found.gained, found.lost = _listed(has - had), _listed(had - has)


def _in_words(label: str, was: str, now: str) -> Change:
    return Change(key=label.lower(), label=label, before=was, after=now, shown_before=was, shown_after=now)


def _former_keys(names: dict[str, str], rules: Rules) -> dict[str, str]:
    """What each renamed key was called, with the values that are named after it."""
    olds = {now: was for was, now in names.items()}
    owners = {key: rule.owner for key, rule in rules.values.items()} | {f"{g}-max": g for g in rules.gauges}
    return olds | {key: olds[of] + key.removeprefix(of) for key, of in owners.items() if of and of in olds}


def _change(old: Sheet, was_key: str, new: Sheet, key: str) -> Change | None:
    rules, before, after = new.rules, old.character, new.character
    if key in rules.notes:
        then, today = before.notes.get(was_key), after.notes.get(key)
    elif (key in rules.readable or key in after.ranks) and not hidden(key, rules):
        then, today = value_of(old, was_key), value_of(new, key)
    else:
        return None
    gauge = key in rules.gauges
    if then == today or (gauge and before.phase == after.phase == "creation"):
        return None
    return Change(
        key=key,
        label=rules.label(key),
        before=then,
        after=today,
        shown_before=str(then) if gauge and then is not None else shown(old, was_key),
        shown_after=str(today) if gauge else shown(new, key),
    )


def _kept(sheet: Sheet, names: dict[str, str], rules: Rules) -> Counter[str]:
    labels = [
        held.label
        or holding_label(names.get(held.key, held.key), names.get(held.choice or "", held.choice), rules)
        for held in sheet.holdings()
    ]
    items = (owned.item for owned in sheet.items())
    return Counter(labels + [title(names[i.key]) if i.key in names else item_label(i, rules) for i in items])


def _listed(counted: Counter[str]) -> list[str]:
    return [label + (f" ×{count}" if count > 1 else "") for label, count in counted.items()]
