"""Varied, legal campaigns of any size, from a seed."""

from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from random import Random

from ledger.errors import Misuse, Refusal
from ledger.service import Ledger
from scripts.simulation import creation, deed, house_rules

HERO, HERO_ENTRIES = "Hero", 500
SESSION_EVERY, CORRECTION_EVERY = 400, 300


def attempt(ledger: Ledger, line: str) -> int:
    """How many entries the line made."""
    with suppress(Refusal, Misuse):
        return len(ledger.execute(ledger.parse(line)).entries)
    return 0


def generate(path: Path, game: str, size: int, seed: int, table: bool) -> None:
    """With undos and amends, and a change of rules half way. A world has a character for every 500 entries
    and a session for every 400. A `table` has four of each, so all that a correction touches grows with it."""
    rng, scratch = Random(f"{game}/{size}/{seed}"), path.with_suffix(".unfinished")
    others = [f"Player{n}" for n in range(1, 4 if table else max(2, size // HERO_ENTRIES))]
    hero_share, session_every = (size // 4,) * 2 if table else (HERO_ENTRIES, SESSION_EVERY)
    for leftover in path.parent.glob(f"{scratch.name}*"):
        leftover.unlink()
    with Ledger.start(scratch, f"A {game} world", game, seed=str(seed)) as ledger, ledger.together():
        journal, heros, sessions, adopted, recent = ledger.repository.journal, 0, 0, False, []
        for name in (HERO, *others):
            ledger.run("\n".join(creation(rng, ledger.rules(), name)))
            heros = heros or journal.head
        while (head := journal.head) < size:
            if head >= sessions * session_every:
                sessions += 1
                attempt(ledger, f"session Evening --date {date(2016, 1, 1) + timedelta(3650 * head // size)}")
            if head > size // 2 and not adopted:
                adopted = bool(ledger.adopt(house_rules(game)).entries)
            who = HERO if heros < hero_share * head / size else rng.choice(others)
            line = deed(rng, ledger.character(who), rng.choice(others))
            if recent and rng.random() < 1 / CORRECTION_EVERY:
                who, number = rng.choice(recent)
                instead = deed(rng, ledger.character(who), who)
                line = rng.choice([f"undo {number}", f"undo {number} --cascade", f"amend {number} {instead}"])
            if made := attempt(ledger, line):
                recent = [*recent[-50:], (who, journal.head)]
                heros += made * (who == HERO)
    scratch.rename(path)


def legal_lines(path: Path, count: int, seed: int) -> list[str]:
    """Lines that will all be accepted, in this order, by that campaign."""
    rng, lines = Random(seed), list[str]()
    with Ledger.open(path) as ledger, ledger.together(dry_run=True):
        names = [name for name in ledger.about().characters[:200] if not ledger.character(name).kind]
        while len(lines) < count:
            line = deed(rng, ledger.character(rng.choice(names)), rng.choice(names))
            lines += [line] * bool(attempt(ledger, line))
    return lines


def accepts(ledger: Ledger, line: str) -> bool:
    with ledger.together(dry_run=True):
        made = attempt(ledger, line)
    return bool(made)


def words_for(store: Path, who: str) -> dict[str, str]:
    """For the blanks in a line or a route: a `pool` that can be awarded, and a `key` to explain."""
    with Ledger.open(store) as ledger:
        rules, first_name = ledger.rules(), who.split()[0]
        pools = (pool for pool in (rules.pack.award.pool, *rules.pack.pools) if pool)
        pool = next(pool for pool in pools if accepts(ledger, f"award {first_name} 1 {pool}"))
        key = f"{rules.gauges[0]}-max" if rules.gauges else pool
        return {"who": first_name, "pool": pool, "key": key}
