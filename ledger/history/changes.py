"""What differs between two states of one character."""

from collections import Counter
from collections.abc import Iterable

from pydantic import Field

from ledger.domain.adoption import renames
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.domain.sheet import Sheet, item_label
from ledger.history.sheets import Shown, held_view, hidden, shown, value_of
from ledger.history.telling import View
from ledger.rulebook.keys import title
from ledger.rulebook.rules import Rules


class Change(View):
    key: str
    label: str
    before: Shown
    after: Shown
    shown_before: str
    shown_after: str

    @property
    def words(self) -> str:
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
    return "—" if not character.name else "retired" if character.retired else f"in {character.phase}"


def difference(before: Character, after: Character, keys: Iterable[str] | None = None) -> Difference:
    found = Difference(character=after.name or before.name)
    plain = [("name", before.name, after.name)] if before.name and after.name else []
    plain.append(("status", _standing(before), _standing(after)))
    for key, was, now in plain:
        if was != now:
            label = "Name" if key == "name" else "Character"
            found.changes.append(
                Change(key=label.lower(), label=label, before=was, after=now, shown_before=was, shown_after=now)
            )
    if not after.name:
        return found
    if not before.name:  # compare with a blank sheet, so that only what sets them apart is listed
        before = Character(after.id, after.rules, ranks=after.rules.starting_ranks)
    old, new, rules = Sheet(before), Sheet(after), after.rules
    names = {} if before.rules is rules else renames(before.rules, rules)
    olds = {now: was for was, now in names.items()}
    olds |= (
        {
            key: f"{olds[r.owner]}{key.removeprefix(r.owner)}"
            for key, r in rules.values.items()
            if r.owner in olds and r.owner
        }
        if names
        else {}
    )
    olds |= {f"{gauge}-max": f"{olds[gauge]}-max" for gauge in rules.gauges if gauge in olds} if names else {}
    for key in rules.readable | after.ranks if keys is None else keys:
        was_key = olds.get(key, key)
        if key in rules.notes:
            then, today = before.notes.get(was_key), after.notes.get(key)
        elif (key in rules.readable or key in after.ranks) and not hidden(key, rules):
            then, today = value_of(old, was_key), value_of(new, key)
        else:
            continue
        if then != today and not (key in rules.gauges and before.phase == after.phase == "creation"):
            words = [
                str(v) if key in rules.gauges and v is not None else shown(s, k)
                for s, k, v in ((old, was_key, then), (new, key, today))
            ]
            found.changes.append(
                Change(
                    key=key,
                    label=rules.label(key),
                    before=then,
                    after=today,
                    shown_before=words[0],
                    shown_after=words[1],
                )
            )
    if names or before.holdings != after.holdings or before.items != after.items or rules.automatic:
        had, has = _kept(old, names, rules), _kept(new, {}, rules)
        found.gained, found.lost = _listed(has - had), _listed(had - has)
    return found


def _kept(sheet: Sheet, names: dict[str, str], rules: Rules) -> Counter[str]:
    held = (
        h._replace(key=names.get(h.key, h.key), choice=names.get(h.choice or "", h.choice))
        for h in sheet.holdings()
    )
    labels = [held_view(one, rules).label for one in held]
    items = (owned.item for owned in sheet.items())
    return Counter(labels + [title(names[i.key]) if i.key in names else item_label(i, rules) for i in items])


def _listed(counted: Counter[str]) -> list[str]:
    return [label + (f" ×{count}" if count > 1 else "") for label, count in counted.items()]
