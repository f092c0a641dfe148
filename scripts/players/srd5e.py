"""A player of fifth edition."""

from collections.abc import Iterator
from random import Random

from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.rulebook.rules import Rules
from ledger.views.spending.allowances import allowance_views
from ledger.views.spending.options import options

HOUSE_RULES = 'settings.feats = false\nrename.arcana = "occult"\npools.hit-points.max = "con.mod * level + 2"'

# For each first class, its scores and everything that its first level chooses.
BUILDS = {
    "fighter": ("str=15 dex=13 con=14 int=8 wis=12 cha=10", "defense proficient:athletics proficient:survival"),
    "barbarian": ("str=15 dex=12 con=14 int=8 wis=10 cha=13", "proficient:athletics proficient:nature"),
    "cleric": (
        "str=13 dex=12 con=14 int=8 wis=15 cha=10",
        "life-domain proficient:history proficient:medicine guidance light sacred-flame command",
    ),
    "warlock": (
        "str=8 dex=13 con=14 int=12 wis=10 cha=15",
        "the-fiend proficient:deception proficient:history eldritch-blast mage-hand charm-person command",
    ),
}
RACES = {"dwarf": "hill-dwarf tool-training:masons-tools", "human": "goblin", "halfling": "lightfoot"}


def creation(rng: Random, rules: Rules, name: str) -> Iterator[str]:
    race, first = rng.choice(list(RACES)), rng.choice(list(BUILDS))
    scores, chosen = BUILDS[first]
    yield f"new {name}"
    yield f"set {name} race={race} background=acolyte"
    yield f"assign {name} {scores}"
    yield f"take {name} {RACES[race]} giant orc"
    yield f"level-up {name} {first} {chosen}"
    yield f"buy {name} {rng.choice(['leather-armor', 'shield', 'mace'])}"
    yield f"finish {name}"


def deed(rng: Random, character: Character, other: str) -> str:
    rules, who, roll = character.rules, character.name, rng.random()
    if roll < 0.2:
        return _choose(rng, character)
    if roll < 0.4:
        own = [key for key in rules.members("class") if character.ranks[key]]
        pick = rng.choice(own if own and roll < 0.33 else rules.members("class"))
        return f"level-up {who} {pick} {rng.choice(['', 'rolled', f'--dice {rng.randint(1, 6)}'])}"
    # No hit dice are spent. What a rest gave stands when the past changes, so a fresh campaign would differ.
    gauges = [key for key, most in character.maxima.items() if most and not key.startswith("hit-dice")]
    gauge = rng.choice(gauges or ["hit-points"])
    item, held = rng.choice([*character.items, "dagger"]), rng.choice([*character.holdings, "light"])
    return rng.choice(
        [
            *[f"award {who} {rng.randint(1, 30) * 100}", f"milestone {who}"] * 2,
            *[f"lose {who} {rng.randint(1, 9)} hit-points", f"spend {who} 1 {gauge}"] * 2,
            f"short-rest {who}",
            f"long-rest {who}",
            f"award {who} {rng.randint(1, 99)}{rng.choice(['pp', 'gp', 'ep', 'sp', 'cp'])}",
            f"transfer {who} {other} {rng.randint(1, 150)}sp",
            f"buy {who} {rng.choice(rules.members(rng.choice(['weapon', 'armor', 'shield'])))}",
            f"{rng.choice(['equip', 'equip', 'unequip', 'sell'])} {who} {item}",
            f"{rng.choice(['drop', 'refund'])} {who} {held}",
            f"grant {who} con={rng.randint(8, 18)} --note Omen",
        ]
    )


def _choose(rng: Random, character: Character) -> str:
    """One of the things that the character's levels have left open."""
    allowances = allowance_views(Sheet(character), options(character, 0, gear=False).options)
    words = [rng.choice(one.candidates).word for one in allowances if one.candidates]
    return f"take {character.name} {rng.choice(words or ['grappler'])}"
