"""Whatever a file holds, it is imported whole or refused with a reason."""

import csv
import json
from io import StringIO

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from ledger.errors import LedgerError
from ledger.exchange.backup.format import backup_lines, restore
from ledger.exchange.printable import printed
from tests.exchange.files import bring, rows
from tests.exchange.test_foundry_actors import EXPORTS
from tests.exchange.test_reading_logs import SAME
from tests.exchange.test_stat_blocks import WHOLE


@pytest.fixture
def fuzz(request):
    """Runs a check on seeded examples."""
    many = 3000 if request.config.getoption("--long") else 100
    seeded = settings(
        max_examples=many,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    return lambda examples, check: seeded(given(examples)(lambda example: check(example)))()


def survives(ledger, content, name):
    with ledger.together(dry_run=True):
        try:
            report = bring(ledger, content, name)
        except LedgerError as refusal:
            assert refusal.message
            assert refusal.hint
            return
        assert ledger.about().entries == 1 + report.added + bool(report.begun)
        assert bring(ledger, content, name).added == 0
        for character in ledger.party().characters:
            assert printed(ledger.sheet(character.name), "md")


SCRAPS = st.one_of(
    st.sampled_from(
        [*'\n\t ,;:|"()[]-+/.=0x²٣', "\n\n", "Total", "1e9", "9" * 30, "B", "Name:", " & ", "2/3/24"]
    ),
    st.text(max_size=4),
)


@st.composite
def mangled(draw, texts):
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 6))):
        at, source = (draw(st.integers(0, len(text))) for _ in range(2))
        scrap = draw(SCRAPS | st.just(text[source : source + 25]))
        text = text[:at] + scrap + text[at + draw(st.integers(0, 12)) :]
    return text


def test_a_mangled_log(start, fuzz):
    ledger, logs = start("freeform"), [text for text in SAME.values() if isinstance(text, str)]
    fuzz(mangled(logs) | st.binary(max_size=80), lambda content: survives(ledger, content, "log.csv"))


def test_a_mangled_workbook(start, fuzz):
    ledger, book = start("freeform"), SAME["a tab each"]
    harmed = st.tuples(st.integers(4, len(book)), st.binary(max_size=4))
    fuzz(harmed, lambda at: survives(ledger, book[: at[0]] + at[1] + book[at[0] + 2 :], "log.xlsx"))


def test_a_mangled_stat_block(start, fuzz):
    ledger = start("sifrp")
    fuzz(mangled([WHOLE, WHOLE[:200]]), lambda text: survives(ledger, text, "sheet.txt"))


def documents(words):
    keys = st.sampled_from(
        [*words, "name", "type", "kind", "key", "value", "rating", "count", "total", "0", ""]
    )
    leaves = st.none() | st.booleans() | st.integers(-3, 12) | st.floats() | keys | SCRAPS
    inner = st.recursive(leaves, lambda one: st.lists(one, max_size=3) | st.dictionaries(keys, one, max_size=4))
    return st.dictionaries(keys, inner, max_size=4)


@pytest.mark.parametrize("game", ["milestone", "talent", "sifrp", "freeform"])
def test_any_document_in_the_packs_words(start, fuzz, game):
    ledger = start(game)
    rules, pack = ledger.rules(), ledger.rules().pack
    words = [
        *pack.traits,
        *pack.holdings,
        *pack.items,
        *pack.pools,
        *pack.choices,
        *pack.procedures,
        "holdings",
    ]
    words += [*list(rules.traits)[::9], *list(rules.holdings)[::9], *list(rules.values)[::20], "gold"]
    fuzz(documents(words), lambda node: survives(ledger, json.dumps({"name": "Odo"} | node), "sheet.json"))


def test_an_actor_with_any_part_replaced(start, fuzz):
    ledger, parts = start("sifrp"), documents(["system", "slug", "specialties", "qualities", "current"])

    def check(data):
        actor = node = json.loads(data.draw(st.sampled_from(list(EXPORTS.values()))))
        while True:
            key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
            if not (isinstance(node[key], dict | list) and node[key] and data.draw(st.integers(0, 5))):
                break
            node = node[key]
        node[key] = next(iter(data.draw(parts).values()), None)
        survives(ledger, json.dumps(actor), "actor.json")

    fuzz(st.data(), check)


def test_any_rows_come_in_as_they_were_written(start, fuzz):
    ledger = start("freeform")
    row = st.tuples(st.sampled_from(["Odo", "Inès", "李"]), st.integers(-999, 999), st.text(max_size=20))
    ways = st.tuples(st.sampled_from(",;\t"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))

    def check(example):
        written, (delimiter, encoding) = example
        text, lines = StringIO(), [("2025-03-14", name, n, f"for {note}") for name, n, note in written]
        printable = [(*line[:3], "".join(c for c in line[3] if c.isprintable() or c == "\n")) for line in lines]
        csv.writer(text, delimiter=delimiter).writerows([("Date", "Name", "XP", "Note"), *printable])
        with ledger.together(dry_run=True):
            bring(ledger, text.getvalue().encode(encoding))
            assert rows(ledger) == [(name, day, n) for day, name, n, _ in lines]

    fuzz(st.tuples(st.lists(row, min_size=1, max_size=8), ways), check)


def test_a_mangled_backup_is_refused_or_is_the_same_campaign(start, fuzz, tmp_path):
    ledger = start("freeform", "new Odo\naward Odo 5\nsession\nundo 3")

    def check(text):
        try:
            report = restore(tmp_path / "new.ledger", text.encode(), "backup.jsonl", dry_run=True)
        except LedgerError as refusal:
            assert "line" in refusal.message
        else:
            assert report.head == ledger.verify().head

    fuzz(mangled([b"".join(backup_lines(ledger)).decode()]), check)
