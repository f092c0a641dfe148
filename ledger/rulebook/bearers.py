"""What adds to a number, and what brings a holding, for as long as it is held or chosen.

A bearer is a holding's key, or an option written as `race=dwarf`.
"""

from collections.abc import Iterator

from ledger.rulebook.index import Index
from ledger.rulebook.schema import Amounts, Formula, HoldingChoice

CHOSEN = "?"  # in place of a choice: the bearer brings this holding only if that is what it chose


def choices_for(choice: HoldingChoice, rules: Index) -> list[str] | None:
    """None where any text will do."""
    if choice.of:
        members = rules.members(choice.of)
        return [key for key in members if not choice.parent or key in rules.children.get(choice.parent, ())]
    return None if choice.options is None else list(choice.options)


def _bearers(rules: Index) -> Iterator[tuple[str, Amounts | None, tuple[str, ...] | None]]:
    for key, holding in rules.holdings.items():
        spec = holding.spec
        brings = rules.pack.holdings[holding.family].brings if spec.brings is None else spec.brings
        if spec.adds or brings:
            yield key, spec.adds, brings
    for key, choice in rules.pack.choices.items():
        for name, option in (choice.each or {}).items():
            yield f"{key}={name}", option.adds, option.brings


def modifiers(rules: Index) -> dict[str, list[tuple[str, Formula]]]:
    """For each trait or value, the bearers that add to it, and how much."""
    found: dict[str, list[tuple[str, Formula]]] = {}
    for bearer, adds, _ in _bearers(rules):
        for key, formula in (adds or {}).items():
            if key != "choice":
                found.setdefault(key, []).append((bearer, formula))
            elif bearer in rules.holdings and (choice := rules.holdings[bearer].spec.choice):
                for chosen in choices_for(choice, rules) or ():
                    found.setdefault(chosen, []).append((bearer, f"({formula}) if choice == '{chosen}' else 0"))
    return found


def bringers(rules: Index) -> dict[str, list[tuple[str, str | None]]]:
    """For each holding, the bearers that bring it, and with which choice. An item of that name wins."""
    found: dict[str, list[tuple[str, str | None]]] = {}
    for bearer, _, brings in _bearers(rules):
        for word in brings or ():
            key, choice = word.partition(":")[::2]
            spec = rules.holdings[bearer].spec.choice if word == "choice" and bearer in rules.holdings else None
            if spec and spec.of in rules.pack.holdings:
                for chosen in rules.members(spec.of):
                    found.setdefault(chosen, []).append((bearer, CHOSEN))
            elif word not in rules.items and key in rules.holdings:
                found.setdefault(key, []).append((bearer, choice or None))
    return found
