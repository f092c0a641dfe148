"""The limits that keep a stranger's pack quick: its size, and how its formulas rest on each other."""

import re
from collections.abc import Iterator, Mapping, Sized
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ledger.rulebook.check.problems import Problem
from ledger.rulebook.formulas import FormulaError
from ledger.rulebook.rules import Rules, area_of
from ledger.rulebook.schema import Pack
from ledger.rulebook.vocabulary import ANY_TRAIT

MAX_KEYS, MAX_TEXT, MAX_LIST = 3000, 2000, 1000
MAX_ALLOWANCES, MAX_KINDS = 200, 8
MAX_CHAIN, MAX_BENEATH, MAX_BENEATH_ALL = 16, 5000, 500_000

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def size_of(pack: Pack) -> int:
    families: list[Any] = [*pack.holdings.values(), *pack.items.values()]
    size = sum(len(family.each or [0]) * (1 + len(family.values)) for family in pack.traits.values())
    size += sum(1 + len(family.each) + len(getattr(family, "values", ())) for family in families)
    areas: list[Sized] = [pack.values, pack.pools, pack.choices, pack.notes, pack.settings, pack.tables]
    areas += [pack.rolls, pack.procedures, pack.limits, pack.reminders, pack.steps, pack.sheet]
    areas += [pack.allowances, pack.kinds, *(choice.each or () for choice in pack.choices.values())]
    return size + sum(map(len, areas))


def oversized(part: Any, path: str = "") -> Iterator[Problem]:
    if isinstance(part, dict):
        for key, inner in part.items():
            yield from oversized(key, path or "name")
            yield from oversized(inner, f"{path}.{key[:60]}".lstrip("."))
    elif isinstance(part, tuple) and len(part) > MAX_LIST:
        yield Problem(path, f"a list has at most {MAX_LIST:,} items")
    elif isinstance(part, tuple):
        for inner in part:
            yield from oversized(inner, path)
    elif isinstance(part, str) and len(part) > MAX_TEXT:
        yield Problem(path, f"a text has at most {MAX_TEXT:,} characters")
    elif isinstance(part, str) and _CONTROL.search(part):
        yield Problem(path, "it holds a control character")


def circles_in(graph: Mapping[str, Any]) -> Iterator[list[str]]:
    """Each circle, as its keys in order and the first again."""
    graph = dict(graph)
    while True:
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield (circle := error.args[1][::-1])
            del graph[circle[0]]
        else:
            return


def tangles(rules: Rules, formulas: list[set[str]]) -> Iterator[Problem]:
    """`formulas` has what each formula of the pack reads."""
    graph: dict[str, set[str]] = {}
    waiting = [
        *rules.readable,
        *(f"held.{key}" for key in rules.bringers),
        *(read for reads in formulas for read in reads),
    ]
    while waiting:
        if (node := waiting.pop()) not in graph:
            graph[node] = _reads(rules, node)
            waiting += graph[node]
    graph = {node: graph[node] for node in sorted(graph)}
    ordered = {node: sorted(reads) for node, reads in graph.items() if reads}
    for circle in circles_in(ordered):
        names = " → ".join(area_of(node)[1] for node in circle[:12])
        yield Problem(_place(rules, circle), f"formulas go round in a circle: {names}")
        graph[circle[0]] = set()

    depth, beneath = dict[str, int](), dict[str, int]()
    for node in TopologicalSorter(graph).static_order():
        depth[node] = 1 + max((depth[read] for read in graph[node]), default=0)
        beneath[node] = (
            len(rules.traits) if node == ANY_TRAIT else 1 + sum(beneath[read] for read in graph[node])
        )
        if depth[node] > MAX_CHAIN or beneath[node] > MAX_BENEATH:
            limits = f"at most {MAX_CHAIN} deep, and on at most {MAX_BENEATH:,} others in all"
            yield Problem(_place(rules, [node]), f"a formula may rest on others {limits}")
            return
    if sum(beneath[read] for reads in formulas for read in reads) > MAX_BENEATH_ALL:
        yield Problem("name", f"the pack's formulas rest on more than {MAX_BENEATH_ALL:,} others in all")


def _reads(rules: Rules, node: str) -> set[str]:
    try:
        return rules.reads(node)
    except FormulaError:  # reported where it is written
        return set()


def _place(rules: Rules, nodes: list[str]) -> str:
    for node in nodes:
        area, key = area_of(node)
        if node in rules.values:
            return rules.values[node].path
        if area == "held" and key in rules.holdings:
            rule = rules.holdings[key]
            return f"holdings.{rule.family}.each.{key}.{'brings' if rule.spec.when is None else 'when'}"
        if area == "items":
            return "items.{}.values.{}".format(*key.split(".", 1))
    return "holdings"
