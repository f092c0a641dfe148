"""A player of Blades in the Dark. Each scoundrel founds a crew, and may later join another's."""

from collections.abc import Iterator
from random import Random

from ledger.domain.character import Character
from ledger.rulebook.rules import Rules

HOUSE_RULES = 'settings.attribute-track = 5\nrename.attune = "channel"\nrename.hardened = "scarred"'
TRACKS = ("playbook", "insight", "prowess", "resolve")


def creation(rng: Random, rules: Rules, name: str) -> Iterator[str]:
    crew, actions = f"Crew{name}", rng.sample(rules.members("action"), 5)
    yield f"new {name}"
    yield f"raise {name} " + " ".join(map("{}={}".format, actions, (2, 2, 1, 1, 1)))
    yield f"take {name} {rng.choice(['mule', 'vigorous', 'battleborn'])}"
    yield f"set {name} vice=gambling"
    yield f"finish {name}"
    yield f"new {crew} --kind crew"
    upgrades = rng.choice(["mastery", "hardened vault", "prowess-training insight-training vault quarters"])
    yield f"take {crew} {rng.choice(['deadly', 'patron', 'fiends'])} {upgrades}"
    yield f"finish {crew}"
    yield f"join {name} {crew}"


def deed(rng: Random, character: Character, other: str) -> str:
    return rng.choice((_crew if character.kind else _scoundrel)(rng, character.rules, character.name, other))


def _scoundrel(rng: Random, rules: Rules, who: str, other: str) -> list[str]:
    action, track, die = rng.choice(rules.members("action")), rng.choice(TRACKS), rng.randint(1, 6)
    return [
        *[f"award {who} {rng.randint(3, 9)} {track}-xp", f"raise {who} {action}"] * 4,
        *[f"award {who} {die} coin", f"training {who} {track}", f"stash {who} {rng.randint(1, 3)}"] * 2,
        f"take {who} {rng.choice(rules.members('ability'))}",
        f"desperate {who} {action}",
        f"trigger {who} {rng.choice(['challenge', 'beliefs', 'struggle'])} 2 {track}",
        f"{rng.choice(['resist', 'indulge', 'recover'])} {who} {die}",
        f"{rng.choice(['push', 'heal', 'cash-out', 'profits', 'begin-downtime'])} {who}",
        f"trauma {who} {rng.choice(rules.members('traumas'))}",
        f"take {who} {rng.choice(rules.members('harm'))}:wound-{die}",
        f"score {who} {rng.choice(['light', 'normal', 'heavy'])}",
        f"deadly-dot {who} {rng.choice(['hunt', 'prowl', 'skirmish'])}",
        f"transfer {who} {other} 1 coin",
        f"join {who} {other if other.startswith('Crew') else f'Crew{other}'}",
    ]


def _crew(rng: Random, rules: Rules, who: str, other: str) -> list[str]:
    return [
        *[f"payoff {who} {rng.randint(2, 10)} {rng.randint(0, 4)}", f"award {who} {rng.randint(4, 12)} crew-xp"]
        * 3,
        *[f"develop {who}", f"upgrades {who}", f"take {who} {rng.choice(rules.members('upgrade'))}"] * 2,
        f"take {who} {rng.choice(rules.members('crew-ability'))}",
        f"heat {who} {rng.randint(1, 8)}",
        f"{rng.choice(['incarceration', 'lose-hold'])} {who}",
        f"award {who} 1 turf",
        f"transfer {who} {other} 2 coin",
    ]
