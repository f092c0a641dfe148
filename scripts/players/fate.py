"""A player of Fate Condensed."""

from collections.abc import Iterator
from random import Random

from ledger.domain.character import Character
from ledger.rulebook.rules import Rules

HOUSE_RULES = 'settings.starting-refresh = 4\nrename.lore = "occult"\nrename.changes = "edits"'
PYRAMID = (4, 3, 3, 2, 2, 2, 1, 1, 1, 1)


def creation(rng: Random, rules: Rules, name: str) -> Iterator[str]:
    yield f"new {name}"
    yield f"set {name} high-concept=Courier trouble=Debts"
    yield f"raise {name} " + " ".join(map("{}={}".format, rng.sample(rules.members("skill"), 10), PYRAMID))
    yield f"take {name} " + " ".join(f"stunt:trick-{n}" for n in range(rng.randint(2, 4)))
    yield f"finish {name}"


def deed(rng: Random, character: Character, other: str) -> str:
    rules, who = character.rules, character.name
    first, second = rng.sample(rules.members("skill"), 2)
    lowest = min(rules.members("skill"), key=character.ranks.get)
    consequence, stunt = rng.choice(rules.members("consequence")), f"stunt:trick-{rng.randint(0, 6)}"
    return rng.choice(
        [
            *[f"major-milestone {who}", f"raise {who} {first}", f"award {who} {rng.randint(1, 3)}"] * 3,
            *[f"swap {who} {first} {second}", f"take {who} {stunt}", f"raise {who} {lowest}"] * 2,
            f"minor-milestone {who}",
            f"power-up {who} {rng.choice(['skill', 'refresh'])}",
            f"raise-both {who} {first} {second}",
            f"rewrite {who} trouble=Trouble{rng.randint(1, 99)}",
            f"{rng.choice(['drop', 'refund'])} {who} {stunt}",
            f"{rng.choice(['refresh', 'invoke', 'compel', 'concede', 'end-scene'])} {who}",
            f"spend {who} {rng.randint(1, 4)} fate-points",
            f"spend {who} {rng.randint(1, 3)} {rng.choice(rules.gauges)}",
            f"take {who} {consequence}:hurt",
            f"drop {who} {consequence}",
        ]
    )
