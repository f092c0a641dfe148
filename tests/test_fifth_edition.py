"""Fifth edition's tables and procedures, and its sheets going out and coming back in."""

import re
from pathlib import Path

import pytest
from pytest_bdd import parsers, scenarios, then, when

from ledger.domain.allowances import allowances_of
from ledger.domain.sheet import Sheet
from ledger.rulebook.loading import load_pack
from ledger.service.demo import demo_of
from ledger.text import slug
from ledger.views.forms.guided import has_choices
from tests.steps import *  # noqa: F403

scenarios("srd5e")

SLOTS = [*(f"slots-{level}" for level in range(1, 10)), "pact-slots"]


@when(
    parsers.re(r"a (?P<name>\w+) rises to level 20, taking (?P<subclass>.+) at level (?P<at>\d)"),
    target_fixture="sheets",
)
def a_class_rises(table, name, subclass, at):
    ledger, sheets = table.ledger, []
    ledger.do("rules set starting-level=20")
    ledger.run("new Ash\nraise Ash str=10 dex=10 con=10 int=10 wis=10 cha=10")
    for level in range(1, 21):
        ledger.do(f"level-up Ash {name} {slug(subclass) if level == int(at) else ''}")
        sheets.append(Sheet(ledger.character("Ash").copy()))
    return sheets


@then(
    parsers.re(r"hit points start at (?P<first>\d+) and rise by (?P<each>\d+)(?:, with (?P<last>\d+) more .+)?")
)
def hit_points_rise(sheets, first, each, last):
    expected = [int(first) + int(each) * level for level in range(20)]
    expected[-1] += int(last or 0)
    assert [sheet.maximum("hit-points") for sheet in sheets] == expected


def figure(sheet, key):
    if key in sheet.rules.gauges:
        return sheet.maximum(key)
    return allowances_of(sheet).counts.get(key, 0) if key in sheet.rules.pack.allowances else sheet.value(key)


@then("the levels give:")
def the_levels_give(sheets, datatable):
    rows = dict.fromkeys(SLOTS, "0 " * 20) | {name.replace(" ", "-"): cells for name, cells in datatable}
    for name, cells in rows.items():
        found = [[figure(sheet, key) for key in name.split("-+-")] for sheet in sheets]
        shown = [str(sum(parts) if parts[1:] else parts[0]) for parts in found]
        assert shown == cells.replace("-", "none").split(), name


@then("the features come at:")
def the_features_come_at(sheets, docstring):
    listed = re.findall(r"(\d+) ([\w-]+)", docstring)
    for level, sheet in enumerate(sheets, 1):
        assert {held.key for held in sheet.holdings("feature")} == {
            key for at, key in listed if int(at) <= level
        }


def test_the_keys_that_programs_rely_on_are_zero_on_a_blank_sheet(start):
    ledger = start("srd5e", "new Ash")
    values, rules = ledger.sheet("Ash").values, ledger.rules()
    zeroes = [*rules.members("class"), *SLOTS, "level", "experience", "proficiency", "pact-level", "hit-points"]
    assert {key: values[key] for key in zeroes} == dict.fromkeys(zeroes, 0)
    assert [values[key] for key in ("str", "cha-mod", "armor-class")] == [8, -1, 9]


def test_every_spell_feature_and_feat_has_its_line():
    families = load_pack("srd5e").holdings
    told = (family for key, family in families.items() if not family.hidden and key != "training")
    assert [key for family in told for key, one in family.each.items() if not one.about] == []
    assert len(families["cantrip"].each) + len(families["spell"].each) == 319


def test_a_sheet_comes_back_whole_and_levels_up_alike(start, cli):
    played, other = start("srd5e", demo_of("srd5e").script), "--store other.ledger"
    cli(f"{other} init Other --rules srd5e")
    for who, name in (("Brunna", "cleric"), ("Ilvane", "wizard"), ("Korrag", "fighter"), ("Sable", "bard")):
        Path("sheet.json").write_text(played.sheet(who).model_dump_json())
        cli(f"{other} import sheet.json")
        for line in ("", f"milestone {who}", f"level-up {who} {name}"):
            if line:
                played.do(line)
                cli(f"{other} {line}")
            ours, theirs = played.sheet(who).model_dump(mode="json"), cli(f"{other} sheet {who} --json").json
            for part in ("values", "todo", "notes"):
                assert theirs[part] == ours[part], (who, line)
            assert sorted(map(str, theirs["holdings"])) == sorted(map(str, ours["holdings"]))


@pytest.mark.parametrize(("stated", "most"), [("", 44), (', "hit-points-max": 37', 37)])
def test_an_import_that_gives_no_hit_points_has_the_fixed_ones(cli, stated, most):
    Path("sheet.json").write_text(f'{{"name": "Ash", "values": {{"con": 14, "paladin": 5{stated}}}}}')
    cli("init Other --rules srd5e")
    cli("import sheet.json")
    values = cli("sheet Ash --json").json["values"]
    assert (values["hit-points"], values["hit-points-max"]) == (most, most)


def test_starting_equipment_that_was_passed_over_is_not_offered_in_play(start):
    making = "new Ash\nset Ash race=half-orc background=acolyte\nraise Ash str=15 dex=15 con=15"
    ledger = start(
        "srd5e", f"{making}\nlevel-up Ash barbarian proficient:athletics proficient:nature giant goblin"
    )
    assert ledger.options("Ash").allowances and has_choices(ledger.character("Ash"))
    ledger.do("finish Ash")
    assert not ledger.options("Ash").allowances and not has_choices(ledger.character("Ash"))
