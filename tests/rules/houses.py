"""House files, from a few lines."""

import pytest

from ledger.errors import Refusal
from ledger.rulebook.loading import load_text


def house(game, rules):
    return load_text(f'extends = "{game}"\n{rules}' if game else rules, "house.toml")


def refusal_of(game, rules):
    with pytest.raises(Refusal) as raised:
        house(game, rules)
    return raised.value


def problems(game, rules):
    """Each as `key: message`."""
    return [f"{one['key']}: {one['message']}" for one in refusal_of(game, rules).details["problems"]]
