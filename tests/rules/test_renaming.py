"""A rename changes words and nothing else, whatever is renamed."""

import random

import pytest

from ledger.domain.adoption import renames
from ledger.rulebook.house.rename import names_in
from ledger.rulebook.loading import MAX_CHANGES, bundled
from ledger.rulebook.rules import Rules
from ledger.service.demo import demo_of
from tests.rules.houses import house, problems
from tests.stores import pack_named


def every_name(game):
    names = names_in(pack_named(game).model_dump(mode="json", exclude_defaults=True))
    return [name for name in names if name != "downtime" and not name.isdigit()]


def renaming(names):
    return "\n".join(f'rename.{name} = "our-{name}"' for name in names)


def numbers(ledger):
    """Each sheet, without its words."""
    sheets = [ledger.sheet(who) for who in ledger.about().characters]
    return [
        (
            [
                value.removeprefix("our-") if isinstance(value, str) else value
                for value in sheet.values.values()
            ],
            [[v for v in held.properties.values() if not isinstance(v, str)] for held in sheet.holdings],
            [len(section.rows) for section in sheet.sections],
            len(sheet.todo),
            sorted(sheet.notes.values()),
        )
        for sheet in sheets
    ]


@pytest.mark.parametrize("game", bundled())
def test_any_renaming_leaves_every_sheet_and_every_judgment_as_it_was(start, game, request):
    ledger, names, rng = start(game, demo_of(game).script), every_name(game), random.Random(game)
    played = numbers(ledger)
    some = [rng.sample(names, len(names) // 2) for _ in range(20 if request.config.getoption("--long") else 2)]
    for chosen in (rng.sample(names, min(len(names), MAX_CHANGES)), *some):
        pack = house(game, renaming(chosen))
        assert ledger.audit(under=pack).problems == []
        ledger.adopt(pack)
        assert numbers(ledger) == played
    ledger.adopt(game)
    assert numbers(ledger) == played
    assert ledger.audit().problems == []


@pytest.mark.parametrize(
    ("typed", "label"), [("ESP", "ESP"), ("old lore", "Old Lore"), ("Ars Magica", "Ars Magica")]
)
def test_the_new_name_keeps_its_capitals(typed, label):
    rules = Rules(house("milestone", f'rename.lore = "{typed}"'))
    assert rules.label(rules.pack.rename["lore"]) == label


def test_a_name_may_change_only_its_capitals():
    rules = Rules(house("talent", 'rename.str = "Str."\nrename.movement = "MOVEMENT"'))
    assert (rules.label("str"), rules.label("movement"), rules.pack.rename) == ("Str.", "MOVEMENT", {})


def test_a_hint_names_the_new_command_and_key():
    pack = house("talent", 'rename.assign = "place"\nrename.alchemist = "brewer"')
    assert pack.finish.needs["needs-attributes"].hint.startswith("ledger place {who}")
    assert pack.traits["skill"].each["alchemy"].needs["locked-skill"].hint == "ledger take {who} brewer"


def test_a_game_of_ones_own_renames_a_trait_and_those_nested_under_it():
    game = "traits.art.each.{0} = {{}}\ntraits.style.each.{0}-fast = {{ parent = '{0}' }}\n"
    old, new = house(None, game.format("brawl")), house(None, game.format("fight") + "rename.brawl = 'fight'")
    assert renames(Rules(old), Rules(new)) == {"brawl": "fight", "brawl-fast": "fight-fast"}
    assert renames(Rules(new), Rules(old)) == {"fight": "brawl", "fight-fast": "brawl-fast"}


def test_a_file_may_rename_what_it_adds():
    pack = house("milestone", 'traits.skill.each.sailing = {}\nvalues.x = "sailing"\nrename.sailing = "boats"')
    assert (pack.values["x"].formula, pack.rename) == ("boats", {"sailing": "boats"})


@pytest.mark.parametrize(
    ("rules", "problem"),
    [
        ('rename.histroy = "x"', 'rename.histroy: there is no key "histroy" (did you mean history'),
        ('rename.history = "Nature"', 'rename.history: "Nature" is already the name of something else'),
        ('rename.history = "combat"', 'rename.history: "combat" is already the name of something else'),
        ('rename.history = "x"\nrename.nature = "X"', 'rename.nature: "X" is already the name of something'),
        ('rename.history = "2nd sight"', "rename.history: a name starts with a letter"),
        ('rename.history = ""', "rename.history: a name starts with a letter"),
        ('rename.downtime = "leave"', "rename.downtime: training looks for downtime by that name"),
        ('rename.history = "rank"', "traits.skill.each.rank: this key is already a word of the pack language"),
        ('rename.str = "might"\nvalues.lift = "str"', 'no name "str", since house.toml renames it might'),
    ],
)
def test_a_bad_rename_is_named(rules, problem):
    [found] = problems("talent", rules)
    assert problem in found
