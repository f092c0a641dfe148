"""`ledger rules`, as a GM uses it."""

import re
from pathlib import Path

import pytest

from ledger.rulebook.changes.template import starting_file
from ledger.rulebook.loading import bundled, load_pack, load_text
from scripts.simulation import HOUSE_RULES
from tests.rules.houses import house
from tests.stores import pack_named

PLAYED = """
    new Mira
    raise Mira endurance=3 vigor=3 lore
    finish Mira
    milestone Mira
    raise Mira lore=2
"""


@pytest.fixture
def vale(cli):
    Path("played.txt").write_text(PLAYED)
    cli("init Vale --rules milestone")
    cli("run played.txt")
    return cli


def write(rules):
    Path("house.toml").write_text(f'extends = "milestone"\n{rules}', encoding="utf-8")


def rules_of(pack):
    return pack.model_dump(exclude={"name", "about", "assumed", "based_on"})


@pytest.mark.parametrize("game", bundled())
def test_a_new_file_changes_nothing_and_every_line_of_it_can_be_used(cli, game):
    cli(f"rules new house --extends {game}")
    assert cli("rules check house.toml --json").json["changes"] == []
    text = Path("house.toml").read_text(encoding="utf-8")
    assert ("ASSUMED" in text.partition("SETTINGS")[0]) == bool(pack_named(game).assumed)
    Path("house.toml").write_text(re.sub(r"(?m)^# ", "", text), encoding="utf-8")
    [added] = cli("rules check house.toml --json").json["changes"]
    assert re.fullmatch(r"Adds pools.renown( and traits\S+sailing)?\.", added)


HOUSES = [
    *HOUSE_RULES.items(),
    ("milestone", 'remove = ["lore", "rest", "pools.skill-points.closed"]\nrename.melee = "Lore"'),
    ("milestone", 'rename = { vigor = "Melee", melee = "Vigor", lore = "Érudition", craft = "工芸" }'),
    ("milestone", 'traits.skill.each.boats = {}\nrename.sailing = "boats"\nholdings.feature.each.a = {}'),
    ("talent", 'remove = ["traits.skill.play.training", "one-knack"]\nsettings.x = 2\nvalues.load = "x"'),
    ("chronicle", 'remove = ["thievery", "fast", "heir", "age-first"]\nrename.will = "Grit"'),
    ("sifrp", 'remove = ["procedures.trade", "traded-away"]\nholdings.benefit.each.massive.requires = {}'),
    (None, (Path(__file__).parents[2] / "docs/examples/lanterns.toml").read_text(encoding="utf-8")),
]


@pytest.mark.parametrize(("game", "rules"), HOUSES, ids=range(len(HOUSES)))
def test_a_new_file_holds_the_house_rules_in_force(game, rules):
    pack = house(game, rules)
    assert rules_of(load_text(starting_file(pack), "again.toml")) == rules_of(pack)


def test_a_lost_house_file_comes_back_out_of_the_campaign(vale):
    write('settings.skill-cap = 4\nrename.lore = "Arcana"')
    vale("rules adopt house.toml")
    Path("house.toml").unlink()
    vale("rules new house.toml")
    assert vale("rules adopt house.toml --json").json["entries"] == []


def test_a_new_file_may_extend_another_beside_it_and_overwrites_nothing(cli):
    Path("rules").mkdir()
    cli("rules new rules/first.toml --extends talent")
    cli("rules new rules/second.toml --extends rules/first.toml")
    assert load_pack("rules/second.toml").based_on == "talent"
    assert "[file-exists]" in cli("rules new rules/first.toml --extends talent", 1).err
    assert "[no-file]" in cli("rules new nowhere/first.toml --extends talent", 1).err
    assert "name the pack" in cli("rules new", 2).err


def test_check_shows_a_misspelt_member_as_an_addition(cli):
    write('traits.skill.each.lroe.max = 5\nsettings.skill-cap = 4\nremove = ["craft"]\nrename.melee = "Arms"')
    assert cli("rules check house.toml --json").json["changes"] == [
        "Removes traits.skill.each.craft.",
        "Renames melee to arms.",
        "Adds traits.skill.each.lroe.",
        "Changes settings.skill-cap.",
    ]


@pytest.mark.parametrize("game", bundled())
def test_show_names_everything_in_80_columns(cli, game):
    shown, pack = cli(f"rules show {game}").out, pack_named(game)
    families = (*pack.traits.values(), *pack.holdings.values(), *pack.items.values())
    keys = [*pack.settings, *pack.pools, *pack.procedures, *(key for one in families for key in one.each or ())]
    assert [key for key in keys if key not in shown] == []
    assert ("(assumed)" in shown) == bool(pack.assumed)
    assert max(map(len, shown.splitlines())) <= 80


def test_show_marks_only_the_skills_that_the_rulebook_does_not_name(cli):
    topics = cli("rules show milestone --json").json["topics"]
    [named, assumed] = next(topic for topic in topics if topic["title"] == "Traits: skill")["text"][-2:]
    assert named == "endurance, intellect, vigor"
    assert (assumed.count(","), assumed.endswith("(assumed)")) == (9, True)


def test_show_begins_with_the_campaigns_house_rules(vale):
    write("settings.skill-cap = 4")
    vale("rules adopt house.toml")
    assert vale("rules show --json").json["topics"][0]["text"] == ["Skill Cap: 3 → 4."]


def test_a_preview_shows_each_change_and_each_new_breach_and_writes_nothing(vale):
    write('settings.skill-cap = 2\npools.health.max = "endurance + level"')
    before, preview = vale("verify --json").json, vale("rules adopt house.toml --dry-run").out
    for words in ("Maximum Health 8 → 5", "Endurance 3 is above its cap of 2", "Vigor 3 is above its cap of 2"):
        assert words in preview
    assert vale("verify --json").json == before


def test_the_campaign_keeps_its_rules_when_the_file_changes(vale):
    write("settings.points-per-level = 5")
    vale("rules adopt house.toml")
    write("settings.points-per-level = 1")
    vale("milestone Mira")
    vale("expect Mira skill-points=6")


def test_the_past_is_read_in_the_words_of_its_time(vale):
    write('rename.lore = "Arcana"')
    vale("rules adopt house.toml")
    assert vale("sheet Mira --at 12 --json").json["values"]["lore"] == 2
    assert vale("sheet Mira --json").json["values"]["arcana"] == 2
    assert len(vale("why Mira arcana --json").json["entries"]) == 2


def test_an_audit_under_other_rules_exits_1_only_if_something_differs(vale):
    write('rename.lore = "Arcana"\nsettings.skill-cap = 5')
    vale("audit --under house.toml")
    write('traits.skill.play.price.skill-points = "next"')
    assert "underpaid 1 skill point" in vale("audit --under house.toml", 1).out


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("expect Mira lore=3", "sheet-differs"),
        ("raise Mira vigor", "at-cap"),
        ("! raise Mira craft", "not-refused"),
        ("! [cannot-afford] raise Mira vigor", "other-refusal"),
    ],
)
def test_a_script_stops_at_the_line_that_does_not_hold(cli, line, rule):
    write("")
    Path("trial.txt").write_text(f"{PLAYED}! [at-cap] raise Mira vigor\nexpect Mira lore=2\n")
    assert cli("rules test house.toml trial.txt --json").json["passed"]
    Path("trial.txt").write_text(PLAYED + line)
    error = cli("rules test house.toml trial.txt --json", 1).json["error"]
    assert (error["rule"], error["line"]) == (rule, 7)
    assert sorted(path.name for path in Path().iterdir()) == ["house.toml", "trial.txt"]


def test_list_names_the_bundled_packs(cli):
    assert [pack["name"] for pack in cli("rules list --json").json["packs"]] == bundled()
