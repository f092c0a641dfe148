"""Whole processes: start-up, every command as a campaign grows, long characters, and memory."""

import shlex
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from random import Random

from ledger.domain.events import Awarded, ProcedureDone, TraitRaised
from ledger.history.replay import standing
from ledger.service import Ledger
from ledger.service.demo import demo_of, play
from scripts.benchmark.baseline import FLOOR
from scripts.benchmark.campaigns import HERO, working_copy
from scripts.benchmark.timing import LEDGER, Run, duration, fastest, ledger, process
from scripts.simulation import creation

# {who} has 500 entries and all that these need. A game may lack some of them, such as downtime.
WRITES = """
session; new Newcomer; set {who} name=Champion; roll Draft {roll}; finish Ready; award {who} 5 {money}
downtime {who} 1w; raise {who} {trait}; train {who} {trait} 1d; take {who} {holding}; drop {who} Lamp
grant {who} {trait}=3 --note Omen; refund {who} {bought}; catch-up {other} --like {who}; spend {who} 1 {money}
lose {who} 1 {gauge}; regain {who} 1 {gauge}; note {who} Rain; retire {who}; return Retiree
buy {who} {ware}; sell {who} Lamp --price 1; give {who} Rope; transfer {who} {other} 1 {money}
equip {who} Lamp; unequip {who} Cloak; stow {who} Lamp; carry {who} Chest; {procedure}
undo {newest}; amend {newest} award {who} 2 {money}; rewind {who} {before}; run {script}
"""
READS = """
sheet {who}; sheet {who} --at s1; why {who} {gauge}-max; log {who}; log -n 20; diff {who} --from s1
replay {who}; options {who}; plan {who} {trait}; expect {who} has:lamp; audit {who}; rules show
"""
SWEEPS = "party; audit; verify"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().replace("\n", ";").split(";")]


def prepare(store: Path, who: str) -> dict[str, object]:
    """Give a character whatever the commands need, and say what to call each thing in this game."""
    with Ledger.open(store) as campaign:
        rules, name = campaign.rules(), shlex.quote(who)
        pack, money = rules.pack, rules.pack.gear.pool
        ready, retiree = ([*creation(Random(1), rules, one)] for one in ("Ready", "Retiree"))
        priced = [key for key in rules.traits if rules.terms(key, "play").price and not rules.children.get(key)]
        trained = [key for key in rules.traits if rules.terms(key, "play").training]
        bought, trait = (trained or priced)[1:3]
        rewards = [f"award {name} 500" if pack.award.pool else f"milestone {name}"] * 2
        rewards += [f"downtime {name} 20w"] * bool(trained)
        script = [*ready[:-1], *retiree, "retire Retiree", "new Draft", *rewards, f"award {name} 9000 {money}"]
        script += [f"grant {name} {bought}=2 {trait}=2 --note Omen --waive at-cap", f"raise {name} {bought}"]
        script += [f"give {name} {item}" for item in ("Lamp", "Cloak", "Chest")]
        script += [f"equip {name} Cloak", f"stow {name} Chest", f"award {name} 1 {money}"]
        campaign.run("\n".join(script))
        offers = {
            one.verb: one.key for one in reversed(campaign.options(who, gear=True).options) if not one.choice
        }
        gm = next(key for key, one in pack.procedures.items() if one.by == "gm")
        newest, lines = campaign.about().entries, store.with_name("evening.txt")
    lines.write_text(f"award {name} 1 {money}\n")
    return {
        "who": name, "other": "Retiree", "money": money, "gauge": rules.gauges[0], "trait": trait,
        "bought": bought, "holding": offers.get("take", "none"), "ware": offers.get("buy", "Torch --price 1"),
        "roll": next(iter(pack.rolls), "none"), "newest": newest, "before": newest - 3, "script": lines,
        "procedure": f"{gm} {name} {next(iter(pack.procedures[gm].options or ()), '')}",
    }  # fmt: skip


def _best(store: Path, line: str, rounds: int) -> Run | None:
    """A write is taken back after each round. None where this game refuses it."""
    runs, words = [], shlex.split(line)
    for _ in range(rounds):
        before = store.stat().st_mtime_ns
        runs.append(run := process(LEDGER, "--store", store, *words))
        if run.code:
            return None
        if store.stat().st_mtime_ns != before:
            with Ledger.open(store) as campaign:
                campaign.do("redo" if words[0] in ("undo", "rewind") else "undo")
    return min(runs)


def every_command(path: Path, rounds: int) -> dict[str, Run]:
    names = prepare(store := working_copy(path), HERO)
    found = {}
    for line in _lines(READS + WRITES.strip()):
        if run := _best(store, line.format(**names), rounds):
            label = line.replace("{who}", "WHO") if line in _lines(READS) else line.split()[0]
            found[label.split(" {")[0].split(" has:")[0].replace("{procedure}", "a pack's procedure")] = run
    backup, restored = store.with_name("backup.jsonl"), store.with_name("restored.ledger")
    for leftover in (backup, restored):
        leftover.unlink(missing_ok=True)
    found |= {line: ledger(store, line) for line in _lines(SWEEPS)}
    return found | {"export": ledger(store, "export", backup), "import": ledger(restored, "import", backup)}


def four_commands(stores: list[tuple[Path, str]], rounds: int) -> list[list[tuple[float, ...]]]:
    """For the floor and then each store, every round's `sheet`, `why`, `raise` and `undo`, taking turns."""
    lines = ["sheet {who}", "why {who} {gauge}-max", "raise {who} {trait}", "undo"]
    ready = [(store, prepare(store, who)) for store, who in stores]
    times = [
        [[process(sys.executable, "-c", FLOOR).seconds] * len(lines)]
        + [
            [ledger(store, *shlex.split(line.format(**names))).seconds for line in lines]
            for store, names in ready
        ]
        for _ in range(rounds)
    ]
    return [list(zip(*rows, strict=True)) for rows in zip(*times, strict=True)]


def demo_store(folder: Path, game: str) -> tuple[Path, str]:
    (store := folder / "demo.ledger").unlink(missing_ok=True)
    play(demo := demo_of(game), store).close()
    return store, demo.who


def long_character(path: Path, rounds: int) -> Iterator[float]:
    """Seconds to open the store and give the sheet; and to undo the oldest spend or award in play."""
    with Ledger.open(path) as campaign, campaign.repository.reading():
        entries = standing(campaign.repository.journal.entries_of(campaign.character(HERO).id))
    played = [entry for entry in entries if entry.session]
    oldest = [
        next(entry.number for entry in played if type(entry.event) in kinds and entry.event.amounts)
        for kinds in ((TraitRaised,), (Awarded, ProcedureDone))
    ]

    def cold(line: str | None) -> None:
        with Ledger.open(path) as campaign, campaign.together(dry_run=True):
            campaign.do(line) if line else campaign.sheet(HERO)

    for line in (None, *(f"undo {number} --cascade" for number in oldest)):
        yield fastest(partial(cold, line), rounds)


def shown(run: Run | None, memory: bool) -> str:
    return "" if run is None else duration(run.seconds) + f", {run.megabytes:.0f} MB" * memory
