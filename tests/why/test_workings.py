"""`why` shows the sum with its numbers filled in."""

import re

import pytest

from ledger.service.demo import demo_of, demos
from tests.rules.houses import house

CODE = re.compile(r"[a-z]_[a-z]|[a-z]\.[a-z]|[a-z]\(|//|==|[<>]=|\*|\bif .* else\b")
MIRA = "new Mira\nraise Mira vigor=3 lore=3 craft\nfinish Mira\n"
CLASSES = """
tables.dice = { columns = ["class", "fixed"], rows = [["fighter", 6], ["wizard", 4], ["rogue", 5]] }
choices.race.options = { dwarf = "", elf = "" }
traits.calling.each = { fighter = {}, wizard = {}, rogue = {} }
traits.calling.values.points = { formula = "rank * dice(this).fixed", hidden = true }
traits.con = { start = 15 }
values.con-mod = { formula = "(con - 10) // 2", label = "CON Mod" }
values.levels = "total(calling.rank)"
pools.hit-points.max = "max(1, total(calling.points) + con_mod * levels)"
holdings.feature.each.toughness = { when = "race == 'dwarf'", adds = { hit-points-max = "levels" } }
"""


def nodes(why):
    return [why, *(node for one in why.inputs for node in nodes(one))]


@pytest.mark.parametrize(
    ("formula", "working", "steps"),
    [
        ("3 + vigor // 2 - lore // 3", "3 + 1 (Vigor +3) − 1 (Lore +3)", 2),
        ("vigor + stealth", "3 (Vigor) + 0 (Stealth)", 0),
        ("vigor + stealth + melee + lore", "3 (Vigor) + 3 (Lore)", 0),
        ("2 * (vigor - craft)", "2 × (3 (Vigor) − 1 (Craft))", 0),
        ("vigor - (lore - craft)", "3 (Vigor) − 3 (Lore) + 1 (Craft)", 0),
        ("vigor * -2", "−3 (Vigor) × 2", 0),
        ("vigor / 2", "half of Vigor +3, rounded down", 0),
        ("max(1, vigor)", "Vigor +3", 0),
        ("max(1, craft - lore)", "1 (Craft) − 3 (Lore), but at least 1", 0),
        ("min(vigor, craft)", "the lower of Vigor +3 and Craft +1", 0),
        ("lore if level > 4 else vigor", "Vigor +3", 1),
        ("1 + (2 if level < 5 else 3)", "1 + 2 (Level 1)", 0),
        ("total(skill.rank)", "3 (Vigor) + 1 (Craft) + 3 (Lore)", 0),
        ("best(skill.rank)", "Vigor +3", 0),
        ("skill_cap + 1", "3 (Skill Cap) + 1", 0),
    ],
)
def test_a_formula_is_shown_with_its_numbers(start, formula, working, steps):
    why = start(house("milestone", f'values.x = "{formula}"'), MIRA).why("Mira", "x")
    assert (why.working, len(why.steps), why.formula) == (working, steps, formula)


def test_only_the_branch_that_applied_is_shown_and_says_why(start):
    why = start(house("milestone", 'values.x = "lore if level > 4 else vigor"'), MIRA).why("Mira", "x")
    assert [one.key for one in why.inputs] == ["vigor", "level"]
    assert why.steps == ["because Level 1 is at most 4"]


def test_hit_points_of_a_dwarf_with_two_classes(start):
    script = MIRA + "set Mira race=dwarf\ngrant Mira fighter=3 --note a\ngrant Mira wizard=2 --note b"
    [most] = start(house("milestone", CLASSES), script).why("Mira", "hit-points").inputs
    assert most.working == (
        "3 (Fighter) × 6 (Fixed for Fighter) + 2 (Wizard) × 4 (Fixed for Wizard)"
        " + 2 (CON Mod) × 5 (Levels) + 5 (Toughness)"
    )
    assert most.value == 41
    assert [node.key for node in nodes(most)].count("fighter") == 1


def test_a_gauge_explains_its_maximum_and_a_flaw_is_in_the_sum(start):
    ledger = start("chronicle", "new Hob\nset Hob age=16\nraise Hob endurance=4\ntake Hob flaw:endurance")
    [most] = ledger.why("Hob", "health").inputs
    assert (most.value, most.working) == (9, "3 × (4 (Endurance) − 1 (Flaw: Endurance))")


def test_an_item_explains_its_values(start):
    ledger = start("chronicle", "new Hob\nset Hob age=16\nraise Hob athletics=4\ngive Hob longsword")
    [damage] = ledger.why("Hob", "longsword").inputs
    assert (damage.label, damage.value, damage.working) == ("Damage", 5, "1 (listed modifier) + 4 (Athletics)")


def test_a_value_that_is_blank_says_what_it_waits_for(start):
    ledger = start(house("milestone", 'choices.age = {}\nvalues.x = "age + 1"'), MIRA)
    assert ledger.why("Mira", "x").steps == ["has no value: it needs Age"]


def test_a_long_run_of_raises_is_one_line_and_a_noted_one_stands_out(cli, start):
    rules = "traits.skill.max = 99\nsettings.starting-points = 99"
    start(house("milestone", rules), "new Mira\n" + "raise Mira lore\n" * 9 + "raise Mira lore --note Dreamt")
    said = cli("why Mira lore").out
    assert "raises Lore 0 → 9 in 9 steps for 9 skill points" in said
    assert (said.count("raises"), "Dreamt" in said) == (2, True)
    assert cli("why Mira lore --full").out.count("raises") == 10
    assert len(cli("why Mira lore --json").json["entries"]) == 10
    assert re.search(r"-9 = 90 +raises Lore 0 → 9", cli("why Mira skill-points").out)


def test_hidden_values_that_double_at_each_step_are_not_spelt_out(start):
    steps = (
        f'values.v{n} = {{ formula = "{" + ".join([f"v{n - 1}"] * 9)}", hidden = true }}' for n in range(1, 13)
    )
    ledger = start(house("milestone", 'values.v0 = "level"\n' + "\n".join(steps)), MIRA)
    why = ledger.why("Mira", "v12")
    assert why.value == 9**12
    assert len(why.model_dump_json()) < 20_000


@pytest.mark.parametrize("pack", demos())
def test_every_value_of_a_demo_character_is_explained_in_words_with_each_input_once(start, pack):
    demo = demo_of(pack)
    ledger = start(pack, demo.script)
    sheet = ledger.sheet(demo.who)
    for key in (*sheet.values, *(one.key for one in sheet.holdings)):
        why = ledger.why(demo.who, key)
        assert why.value == sheet.values.get(key, why.value)
        named = [(node.key, node.label, node.shown) for node in nodes(why)]
        assert len(named) == len(set(named))
        assert [node for node in nodes(why) if CODE.search(" ".join([node.working, *node.steps]))] == []


LEVELS = """
traits.calling.each = { fighter = {}, wizard = {} }
traits.con = { start = 13 }
values.con-mod = { formula = "(con - 10) // 2", label = "CON Mod" }
values.levels = "total(calling.rank)"
pools.hit-points = { max = "con_mod * levels", grows = true }
choices.race.options.dwarf = { adds = { con = 2 }, brings = ["toughness"] }
holdings.feature.each.toughness = { adds = { hit-points-max = "levels" } }

[procedures.level-up]
pick = "calling"
rolls.hit-die = "1d10"
gives = { pick = 1, hit-points-max = "hit_die" }
"""


def test_hit_dice_are_a_statement_and_a_race_brings_its_bonuses(start):
    levels = "level-up Mira fighter --dice 7\nlevel-up Mira fighter --dice 4\nlevel-up Mira wizard --dice 3"
    [most] = (
        start(house("milestone", LEVELS), f"{MIRA}set Mira race=dwarf\n{levels}")
        .why("Mira", "hit-points")
        .inputs
    )
    assert most.working == "14 (from Level Up) + 2 (CON Mod) × 3 (Levels) + 3 (Toughness)"
    dice, *_, toughness = most.inputs
    assert [(line.change, line.balance) for line in dice.entries] == [(7, 7), (4, 11), (3, 14)]
    assert toughness.steps == ["comes with Race (Dwarf)"]
    assert "13 (before bonuses) + 2 (Race: Dwarf)" in [node.working for node in nodes(most)]
