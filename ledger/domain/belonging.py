"""What a member's formulas read of the house or crew that they belong to.

One character's replay never loads another. Each entry of a member records these few values, and replay and
judging again use that record. A new entry or a view takes them from the other sheet, as it is at that moment.
"""

from collections.abc import Callable

from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.domain.steps import share


def with_shared(character: Character, load: Callable[[int], Character]) -> Character:
    if character.belongs_to is None or not character.rules.shared_keys:
        return character
    other, shared = Sheet(load(character.belongs_to)), dict[str, int | str]()
    for name in character.rules.shared_keys:
        kind, _, key = name.partition(".")
        if kind == other.character.kind:
            value = other.count(key) if key in other.rules.holdings else other.value(key)
            if value is not None and not isinstance(value, tuple):
                shared[name] = value if isinstance(value, str) else int(value)
    return having(character, shared)


def having(character: Character, shared: dict[str, int | str]) -> Character:
    if character.belongs_to is None or shared == character.shared:
        return character
    character = character.copy()
    share(character, shared)
    return character
