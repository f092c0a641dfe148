"""A pack's mistakes are all reported at once, each with its file, its key and the nearest name."""

from pathlib import Path

import pytest

from ledger.rulebook.loading import load_pack
from ledger.rulebook.rules import Rules
from tests.rules.houses import house, problems, refusal_of

MISTAKES = {
    "milestone": {
        "settings.starting-point = 9": 'there is no setting "starting-point" (did you mean starting-points?)',
        'settings.skill-cap = "4"': "settings.skill-cap: must be a whole number",
        "settings.skill-cap = 2.5": "settings.skill-cap: must be a whole number",
        "setings.skill-cap = 4": 'setings: there is no key "setings" (did you mean settings?)',
        "pools.mana.maximum = 4": 'pools.mana.maximum: there is no key "maximum" (did you mean max?)',
        '[traits.skill]\nremove = ["lore"]': "move it above the first [table] line",
        '[settings]\nremove = ["lore"]': "move it above the first [table] line",
        'traits.skill.each = ["a", "b"]': "traits.skill.each: must be a table",
        "values.half = 0.5": 'text in quotes, as in "0.5"',
        'pools.mana.max = "intelect * 2"': 'max: there is no name "intelect" (did you mean intellect?)',
        'values.x = "skill-points + 1"': 'a hyphen subtracts, so write "skill-points" as skill_points',
        'values.x = "level +"': 'values.x: "level +" cannot be read as a formula',
        'values.x = "level ** 2"': "is not something that a formula may hold",
        'values.x = "maxx(1, 2)"': 'there is no function "maxx" (did you mean max?)',
        'values.x = "next"': 'values.x: "next" means nothing here',
        'values.a = "b"\nvalues.b = "a"': "values.a: formulas go round in a circle: a → b → a",
        'pools.health.max = "health + 1"': "formulas go round in a circle: health → health-max → health",
        'holdings.feature.each.a = { when = "lore > 1", adds.lore = 1 }': "in a circle: a → lore → a",
        "holdings.feature.each = { a.requires.b = 1, b.requires.a = 1 }": "prerequisites go round in a circle",
        "holdings.feature.each.a.when = \"class == 'Warden'\"": "write 'Warden' as a key: 'warden'",
        "pools.lore = {}": "this key is already in pools",
        "pools.gear = {}": "items.gear: this key is already in pools",
        "values.health-max = 3": "values.health-max: this key is already built by pools.health.max",
        "pools.health.boxes = 3": "pools.health.boxes: has no effect on a pool with a maximum",
        "traits.skill.price.mana = 1": 'there is no pool without a maximum "mana"',
        "traits.skill.training.days = 7": 'traits.skill.training: there is no pool "downtime"',
        "traits.skill.brings = []": "traits.skill.brings: has no effect on traits",
        'limits.x = { count = "level", at-most = 3 }': "limits.x.say: is missing",
        'award.hint = "{whom}"': 'award.hint: there is no name "whom"',
        'finish.moves.money = "money"': "finish.moves.money: must name another pool",
        'remove = ["lroe"]': 'remove: there is no key "lroe" (did you mean lore?)',
        'remove = ["vigor"]': 'pools.stamina.max: there is no name "vigor", since house.toml removes it',
        'assumed."pools.manna" = "A guess."': 'assumed: there is nothing at "pools.manna"',
    },
    "talent": {
        'tables.talents.rows = [["3-8", 1, "d4"], ["11-18", 2, "d6"]]': "a gap: no row covers 9 to 10",
        'tables.talents.rows = [["3-9", 1, "d4"], ["9-18", 2, "d6"]]': "two rows cover 9",
        'tables.talents.rows = [["3-17", 1, "d4"]]': "tables.talents.rows: there is a gap: no row covers 18",
        'tables.talents.rows = [["5+", 1, "d4"]]': "there is a gap: no row covers 3 to 4",
        "traits.attribute.max = 20": "there is a gap: no row covers 19 to 20",
        'tables.talents.rows = [["3+", 1]]': "row 1 has 2 cells for 3 columns",
        'values.x = "talents(str).dice"': 'there is no column "dice" (did you mean die?)',
        "settings.array = [15, 14, 13]": "settings.array: must be a list of 6 whole numbers",
        "settings.array = [19, 14, 13, 12, 10, 8]": "settings.array: each score must be from 3 to 18",
        "traits.skill.each.sailing = {}": "sailing.parent: is missing, and traits.skill.values.rating reads it",
        "traits.skill.training.days = 3": "the pack sets this by phase, so change traits.skill.play.training",
        "holdings.gift.each.x.when = \"heritage == 'elv'\"": 'there is no heritage "elv" (did you mean elf?)',
        "values.x = \"done(mark, 'generl')\"": 'there is no key, tag or option "generl" (did you mean general',
        'traits.skill.play.training.days = "roll"': '"roll" means nothing here',
        "holdings.knack.each.x.adds.hit-points = 1": "(did you mean hit-points-max",
    },
    "chronicle": {
        'remove = ["trade"]': '"trade" could be holdings.benefit.each.trade or procedures.trade',
        "traits.ability.max = 6": "so change traits.ability.creation.max or traits.ability.play.max",
        'traits.specialty.each.will-a.parent = "will-a"': "parents go round in a circle: will-a → will-a",
        'items.weapon.each.x.price = "3 stagz"': 'There is no coin called "stagz". Did you mean stag',
        "items.weapon.each.x.bulky = 1": 'there is no property "bulky" (did you mean bulk?)',
        "items.weapon.each.x.label = 1": "items.weapon.each.x.label: must be text in quotes",
        "items.goods.each.mace = {}": "items.goods.each.mace: this key is already in items.weapon.each",
    },
}


@pytest.mark.parametrize(
    ("game", "rules", "problem"), [(game, *pair) for game, pairs in MISTAKES.items() for pair in pairs.items()]
)
def test_one_mistake_is_one_problem(game, rules, problem):
    [found] = problems(game, rules)
    assert problem in found


def test_an_option_needs_its_row_in_each_table_that_it_looks_up():
    assert problems("chronicle", 'choices.age-group.options.ancient = "Older yet"') == [
        f"tables.{table}.rows: there is a gap: no row begins with ancient" for table in ("groups", "demands")
    ]


@pytest.mark.parametrize("rules", ["", "[settings]\nskill-cap = 4\nextends = 'milestone'", "remove = ['lore']"])
def test_a_house_file_needs_its_extends(rules):
    [found] = problems(None, rules)
    assert found.startswith("extends: is missing")


def test_mistakes_of_every_sort_are_reported_together():
    rules = """
        remove = ["lroe"]
        rename.crafts = "Smithing"
        settings.skil-cap = 4
        pools.mana.mx = 3
        pools.health.max = "endurence + levle"
        values = { a = "b", b = "a", c = "c" }
        tables.t = { columns = ["n", "x"], rows = [[1, 1], [3, 1]] }
    """
    keys = [problem.partition(":")[0] for problem in problems("milestone", rules)]
    assert keys == [
        *("remove", "settings.skil-cap", "rename.crafts", "pools.mana.mx", "tables.t.rows"),
        *("pools.health.max", "pools.health.max", "values.a", "values.c"),
    ]


def test_each_problem_names_its_own_file(cli):
    Path("game").mkdir()
    Path("game/pack.toml").write_text('extends = "milestone"\nvalues.a = "one"')
    Path("game/more.toml").write_text('values.b = "two"')
    Path("top.toml").write_text('extends = "game"\nvalues.c = "three"\nremove = ["vigor"]')
    found = cli("rules check top.toml --json", 1).json["error"]["problems"]
    assert {one["key"]: Path(one["file"]).parts[-2:] for one in found} == {
        "pools.stamina.max": ("milestone", "pack.toml"),
        "values.a": ("game", "pack.toml"),
        "values.b": ("game", "more.toml"),
        "values.c": ("top.toml",),
    }


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("settings.skill-cap = “4”", "line 2"),
        ("settings.skill-cap = 4\nsettings.Skill_Cap = 5", '"skill-cap" is given twice'),
        ('remove = "lore"', "remove a list of names"),
        ("rename.lore = 3", 'old = "new"'),
    ],
)
def test_a_file_that_cannot_be_read_says_why(rules, words):
    assert words in refusal_of("milestone", rules).message


def test_keys_may_be_spelt_as_the_sheet_prints_them():
    tidy = """
        party = ["hit-points"]
        choices.heritage.options.sea-folk = ""
        tables.luck = { columns = ["heritage", "lucky-days"], rows = [["human", 1], ["sea-folk", 2]] }
        traits.skill.each.deep-diving = { parent = "con", tags = ["general"] }
        steps.skills.do = ["mark", "raise deep-diving"]
    """
    typed = tidy
    for key in ("hit-points", "sea-folk", "lucky-days", "deep-diving", "con", "general", "human"):
        spelt = key.replace("-", " ").title()
        typed = typed.replace(f".{key} ", f'."{spelt}" ').replace(f'{key}"', f'{spelt}"')
    assert typed.count("Sea Folk") == 2
    assert house("talent", typed) == house("talent", tidy)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_may_be_saved_as_windows_saves_it(tmp_path, encoding):
    text = 'extends = "milestone"\r\n# Règles de la maison\r\nrename.lore = "Érudition"\r\n'
    (tmp_path / "house.toml").write_bytes(text.encode(encoding))
    assert Rules(load_pack(str(tmp_path / "house.toml"))).label("erudition") == "Érudition"


def test_a_value_keeps_its_formula_when_only_its_label_changes():
    pack = house("talent", 'values.load.label = "Burden"\nvalues.movement = 12')
    assert pack.values["load"].formula == "total(carried.load)"
    assert (pack.values["movement"].formula, pack.values["movement"].unit) == (12, "m")


def test_only_what_a_house_restates_stops_being_assumed():
    rules = 'settings.array = [9, 9, 9, 9, 9, 9]\nholdings.knack.each.lucky = {}\nrename.fleet = "Swift"'
    assumed = set(house("talent", rules).assumed)
    assert {"tables.talents", "holdings.knack.each.tough"} <= assumed
    assert not {"settings.array", "holdings.knack.each", "holdings.knack.each.lucky"} & assumed
    assert "traits.skill.each.arcana" not in house("milestone", 'rename.lore = "Arcana"').assumed


@pytest.mark.parametrize("key", ["items", "held", "fills", "done", "rolls", "tables"])
def test_a_key_may_share_its_name_with_a_part_of_the_pack(start, key):
    ledger = start(
        house("freeform", f'pools.{key} = {{}}\nvalues.twice = "2 * {key}"'), f"new Ann\naward Ann 3 {key}"
    )
    assert ledger.why("Ann", "twice").value == 6
