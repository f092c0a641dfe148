"""Whatever is typed, the answer is a result or a refusal. Packs and imports have their own fuzzing."""

import shlex
from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from ledger.commands import grammar
from ledger.commands.table import COMMANDS
from ledger.errors import LedgerError, StoreError
from ledger.rulebook.amounts import parse_amount, show_amount
from ledger.rulebook.rules import Rules
from ledger.service.demo import demo_of, play
from scripts.simulation import GAMES
from tests.stores import pack_named

ODD = [
    *shlex.split("0 1 -1 +4 1.5 .5 1e9 1,000 1,2 ٣ ² NaN 3d 2w 1.5w s0 s1 s99 #7 7-9 , = : () é '' ' '"),
    *shlex.split("2026-02-30 0001-01-01 9999-12-31 before all everyone at-cap name kind price"),
    *shlex.split("-- --dry-run --cascade --split --reroll --dice --note --waive --for --price --teacher"),
    *shlex.split("--teacher-rank --count --like --with --date --key"),
    *("9" * 30, "\x00", "\ud800"),
]


def fuzzed(long, examples):
    quiet = settings(max_examples=examples * (60 if long else 1), deadline=None, database=None)
    return lambda test: seed(1)(settings(quiet, suppress_health_check=list(HealthCheck))(test))


def answered(question):
    try:
        question()
    except StoreError:
        raise
    except LedgerError as refusal:
        assert refusal.message and refusal.rule


@pytest.mark.parametrize("game", [*GAMES, "freeform"])
def test_any_words_give_a_result_or_a_refusal(tmp_path, game, long):
    with play(demo_of(game), tmp_path / "demo.ledger") as ledger:
        rules, names = ledger.rules(), st.sampled_from(ledger.about().characters)
        areas = (rules.readable, rules.pack.pools, rules.holdings, rules.items, rules.pack.rolls, rules.notes)
        keys = st.one_of(*(st.sampled_from(sorted(area)) for area in areas if area))
        atoms = st.one_of(keys, names, st.sampled_from(ODD), st.integers(0, 400).map(str), st.text(max_size=4))
        words = atoms | st.tuples(atoms, st.sampled_from("=:,"), atoms).map("".join)

        @fuzzed(long, 150)
        @given(st.sampled_from([*COMMANDS, *rules.pack.procedures]), names, st.lists(words, max_size=4), words)
        def check(verb, who, rest, word):
            with ledger.together(dry_run=True):
                answered(lambda: ledger.run(shlex.join([verb, who, *rest])))
                answered(lambda: ledger.do(shlex.join([verb, *rest])))
                assert ledger.audit(ledger.about().characters[0]).problems == []
                answered(lambda: ledger.sheet(who, word))
                answered(lambda: ledger.why(who, word))
                answered(lambda: ledger.plan(who, rest))
                answered(lambda: ledger.expect(who, rest))
                answered(lambda: list(ledger.log(who, key=word, after=(rest or [None])[0])))

        check()


def test_a_line_splits_as_a_shell_would_have_quoted_it(long):
    @fuzzed(long, 200)
    @given(st.lists(st.text("ab \"'\\#=é", max_size=6), max_size=5), st.text("ab \"'\\#“”\t", max_size=12))
    def check(words, anything):
        assert grammar.split(shlex.join(words)) == words
        with suppress(LedgerError):
            grammar.split(anything)

    check()


@pytest.mark.parametrize(("game", "pool"), [("chronicle", "coin"), ("freeform", "money")])
def test_an_amount_reads_back_as_it_was_shown(game, pool, long):
    counted = Rules(pack_named(game)).pack.pools[pool]

    @fuzzed(long, 200)
    @given(st.integers(0, 10**9))
    def check(units):
        amount = Decimal(units).scaleb(-counted.decimals)
        assert parse_amount(show_amount(amount, pool, counted), pool, counted) == amount

    check()
