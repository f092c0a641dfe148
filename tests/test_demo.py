"""Each pack's demo is a real campaign, and everything that it suggests trying works."""

import shlex

import pytest

from ledger.rulebook.loading import bundled
from ledger.service import Ledger
from ledger.service.demo import demo_of, demos

each_demo = pytest.mark.parametrize("pack", demos())


def test_every_pack_has_a_demo():
    assert demos() == bundled()


@each_demo
def test_the_demo_shows_a_sheet_and_a_why_in_80_columns(cli, pack):
    demo, shown = demo_of(pack), cli(f"demo --rules {pack}").out
    assert demo.name in shown
    assert f"why {demo.who} {demo.key}" in shown
    assert max(map(len, shown.partition("Try next")[0].splitlines())) <= 80


@each_demo
def test_every_suggestion_works_and_writes_nothing(cli, pack):
    built = cli(f"demo --rules {pack} --json").json
    assert len(built["try"]) >= 6
    for suggestion in built["try"]:
        words = shlex.split(suggestion)[1:]
        assert cli(words).out.strip(), suggestion
        if "--cascade" in words:
            assert cli([*words, "--json"]).json["dependents"], suggestion
    assert cli(f"demo --rules {pack} --json").json == built


@each_demo
def test_the_demo_is_a_dozen_sessions_with_a_mistake_undone(start, pack):
    ledger = start(pack, demo_of(pack).script)
    assert ledger.about().sessions == 12
    assert [member.phase for member in ledger.party().characters] == ["play"] * 4
    assert len(list(ledger.log(everything=True))) > len(list(ledger.log()))
    assert ledger.verify().entries == ledger.about().entries


@each_demo
def test_the_demo_does_not_rest_on_the_ledgers_dice(tmp_path, pack):
    def played(seed):
        with Ledger.start(tmp_path / f"{seed}.ledger", "Demo", pack, seed=seed) as ledger:
            ledger.run(demo_of(pack).script)
            return [entry.summary for entry in ledger.log()]

    assert played("one") == played("two") == played("three")
