"""Varied, legal campaigns of any size, from a seed."""

import os
import shutil
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path
from random import Random

from ledger.errors import Refusal
from ledger.service import Ledger
from scripts.simulation import creation, deed, house_rules

HERO, HERO_ENTRIES = "Hero", 500
SESSION_EVERY, CORRECTION_EVERY = 400, 300


def attempt(ledger: Ledger, line: str) -> int:
    """How many entries the line made."""
    with suppress(Refusal):
        return len(ledger.execute(ledger.parse(line)).entries)
    return 0


def generate(path: Path, game: str, size: int, seed: int, characters: int | None = None) -> None:
    """One character in 500 entries, a session in 400, undos and amends, and a rule change half way."""
    rng, scratch = Random(f"{game}/{size}/{seed}"), path.with_suffix(".unfinished")
    names = [HERO, *(f"Player{n}" for n in range(1, characters or max(2, size // HERO_ENTRIES)))]
    others = names[1:] or names
    hero_share = size if characters else HERO_ENTRIES
    for leftover in path.parent.glob(f"{scratch.name}*"):
        leftover.unlink()
    with Ledger.start(scratch, f"A {game} world", game, seed=str(seed)) as ledger, ledger.together():
        journal, heros, sessions, adopted, recent = ledger.repository.journal, 0, 0, False, []
        for name in names:
            ledger.run("\n".join(creation(rng, ledger.rules(), name)))
            heros = heros or journal.head
        while (head := journal.head) < size:
            if head >= sessions * SESSION_EVERY:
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


def campaign(folder: Path, game: str, size: int, seed: int, characters: int | None = None) -> Path:
    """Made once, and kept for the next run."""
    path = folder / f"{game}-{size}-{characters or 'world'}-{seed}.ledger"
    if not path.exists():
        generate(path, game, size, seed, characters)
    return path


def working_copy(path: Path) -> Path:
    copy = Path(shutil.copy(path, path.with_name("working.ledger")))
    os.sync()  # or the first write would wait for the whole copy to reach the disk
    return copy


def legal_lines(path: Path, count: int, seed: int) -> list[str]:
    """Lines that will all be accepted, in this order, by that campaign."""
    rng, lines = Random(seed), list[str]()
    with Ledger.open(path) as ledger, ledger.together(dry_run=True):
        names = ledger.about().characters[:200]
        while len(lines) < count:
            line = deed(rng, ledger.character(rng.choice(names)), rng.choice(names))
            lines += [line] * bool(attempt(ledger, line))
    return lines
