"""Whole processes: start-up, every command as a campaign grows, and the commands that read it all."""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random

from ledger.cli.main import groups
from ledger.commands.table import COMMANDS
from ledger.service import Ledger
from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO, accepts, attempt, words_for
from scripts.benchmark.timing import against, duration, ledger, process, table
from scripts.simulation import creation, deed

FLOOR = "import click, msgspec, eventsourcing.application, eventsourcing.sqlite; from pydantic import BaseModel"
FOUR = "sheet {who}", "why {who} {key}", "award {who} 1 {pool}", "undo"
READS = """
sheet {who}; sheet {who} --at s1; why {who} {key}; log {who}; log -n 20; sessions; diff {who} --from s1
replay {who}; options {who}; plan {who} {trait}; expect {who} has:lamp; audit {who}; rules show; members
proposals; invite Guest; completion bash
"""
PREPARING = """
award {who} 500; milestone {who}; downtime {who} 20w; award {who} 9000 {money}; give {who} Lamp
give {who} Chest; stow {who} Chest; give {who} Cloak; equip {who} Cloak; new Draft; new Purse --kind stash
new Vault --kind stash; close Vault; new Hall --kind {kind}; join Player1 Hall; retire Retiree
note {who} Snow; undo; award {who} 1 {pool} --note Spoils
"""
# Beside those that the simulated table plays. A game may refuse some, such as downtime.
WRITES = """
session; new Newcomer; set {who} name=Champion; roll Draft {roll}; finish Ready; note {who} Rain
catch-up Retiree --like {who}; catch-up Player1 --like {who}; retire {who}; return Retiree; give {who} Rope
sell {who} Lamp --price 1; equip {who} Lamp; unequip {who} Cloak; stow {who} Lamp; carry {who} Chest
join {who} Hall; leave Player1; close Purse; reopen Vault; portrait {who} {picture}; undo {newest}
redo {undone}
amend {newest} award {who} 2 {pool}; rewind {who} {before}; redact {newest}; take {who} {holding}
rules set pools.{pool}.label=Ours
"""
WHOLE = """
party; party --at s1; diff --from s1; audit; verify; log; log --format csv; replay; fork {fork}; export {backup}
"""


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().replace("\n", ";").split(";")]


def start_up(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        store, who = bench.demo(game)
        rounds = [
            (ledger(store, f'sheet "{who}"').seconds, process(sys.executable, "-c", FLOOR).seconds)
            for _ in range(3 * bench.rounds)
        ]
        return [game, against(*zip(*rounds, strict=True))]

    table("`ledger sheet` on the demo", ["Game", "Against the imports (at most 1.5 ×)"], map(row, bench.games))


def growth(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        stores = [bench.copy(bench.campaign(game, size), f"{size}.ledger") for size in bench.ends]
        words, cells = words_for(stores[0], HERO), [game]
        for line in FOUR:
            rounds = [
                [ledger(x, line.format(**words)).seconds for x in stores] for _ in range(3 * bench.rounds)
            ]
            small, large = zip(*rounds, strict=True)
            cells.append(against(large, small))
        return cells

    title = "A character of 500 entries among {1:,}, against {0:,} (at most 1.2 ×)".format(*bench.ends)
    table(title, ["Game", *(f"`{line.split()[0]}`" for line in FOUR)], map(row, bench.games))


def prepare(store: Path, seed: int) -> dict[str, object]:
    """Give the hero whatever the commands need, and say what to call each thing in this game."""
    words: dict[str, object] = {**words_for(store, HERO)}
    with Ledger.open(store) as campaign:
        rules = campaign.rules()
        words |= {"money": rules.pack.gear.pool, "roll": next(iter(rules.pack.rolls), "none")}
        words["procedure"] = next(iter(rules.pack.procedures), "none")
        words["kind"] = next((kind for kind in rules.kinds if kind not in ("stash", "npc")), "none")
        ready, retiree = ([*creation(Random(seed), rules, name)] for name in ("Ready", "Retiree"))
        with campaign.together():
            for line in (*ready[:-1], *retiree, *_lines(PREPARING.format(**words))):
                attempt(campaign, line)
        newest = campaign.count()
        offers = {one.verb: one.key for one in campaign.options(HERO).options if not one.choice}
        words |= {"trait": offers.get("raise", ""), "holding": offers.get("take", "none")}
    picture = Path(__file__).parents[2] / "ledger/web/static/icon-192.png"
    return words | {"newest": newest, "undone": newest - 2, "before": newest - 3, "picture": picture}


def accepted(store: Path, words: dict[str, object], seed: int) -> dict[str, str]:
    """By verb, a line that this campaign accepts."""
    rng, found = Random(seed), dict[str, str]()
    with Ledger.open(store) as campaign:
        played = (deed(rng, campaign.character(HERO), "Player1") for _ in range(2000))
        for line in (*_lines(WRITES.format(**words)), *played):
            verb = line.split()[0].replace("rules", "rules set")
            verb = verb if verb in COMMANDS else "perform"
            if verb not in found and (verb == "portrait" or accepts(campaign, line)):
                found[verb] = line
    return found


def taking_back(verb: str, newest: int) -> str:
    return "redo" if verb in ("undo", "rewind") else f"undo {newest}"


def _each_command(bench: Bench, game: str, size: int) -> Iterator[tuple[str, float]]:
    words = prepare(store := bench.copy(bench.campaign(game, size)), bench.seed)
    (script := bench.scratch("evening.txt")).write_text("award {who} 1 {pool}\n".format(**words))
    for line in _lines(READS):
        if "{trait}" not in line or words["trait"]:
            seconds = min(ledger(store, line.format(**words)).seconds for _ in range(bench.rounds))
            yield line.replace("{who}", "WHO").split(" {")[0], seconds
    for verb, line in (accepted(store, words, bench.seed) | {"run": f"run {script}"}).items():
        times = []
        for _ in range(bench.rounds):
            times.append(ledger(store, line).seconds)
            with Ledger.open(store) as campaign:
                campaign.do(taking_back(verb, campaign.count()))
        yield verb, min(times)
    for line in (f"init Ours --rules {game}", f"demo --rules {game}"):
        yield line.split()[0], min(ledger(bench.scratch("new"), line).seconds for _ in range(bench.rounds))


def every_command(bench: Bench) -> None:
    found = bench.slowest(_each_command)
    rows = ([f"`{name}`", *map(duration, times)] for name, times in found.items())
    table("Every command, in its slowest game", ["Command", *(f"{size:,}" for size in bench.sizes)], rows)
    timed = {line.split()[0] for line in (*found, *_lines(WHOLE), "import", "merge")}
    print("\nNot timed:", ", ".join(name for names in groups().values() for name in names if name not in timed))


def whole(bench: Bench) -> None:
    def rows(game: str) -> Iterator[list[str]]:
        store = bench.campaign(game, max(bench.sizes))
        files = {name: bench.scratch(name) for name in ("fork", "backup", "restored")}
        lines = [(store, line) for line in _lines(WHOLE)]
        for where, line in (
            *lines,
            (files["restored"], "import {backup}"),
            (files["fork"], "merge {restored}"),
        ):
            run = ledger(where, line.format(**files))
            cells = duration(run.seconds), f"{run.megabytes:.0f} MB", duration(run.silence)
            yield [f"{game}, `{line.partition(' {')[0]}`", *cells]

    headings = ["Command", "Time", "Memory (under 300 MB)", "Longest without progress"]
    table(f"Whole campaigns of {max(bench.sizes):,}", headings, (x for game in bench.games for x in rows(game)))
