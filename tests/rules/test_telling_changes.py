"""Changes of rules in words, the Desk's forms, and campaigns that began with an earlier edition."""

import re

import pytest

from ledger.commands.verbs.rules_set import SetRule
from ledger.rulebook.changes.announcement import announced
from ledger.rulebook.loading import bundled, earlier_editions, load_pack, load_text
from ledger.rulebook.rules import Rules
from ledger.views.packs.rule_forms import rule_forms
from ledger.views.packs.rule_lists import list_form
from ledger.views.packs.rules import house_file, house_rules
from tests.rules.houses import house
from tests.rules.test_rules_commands import HOUSES
from tests.stores import pack_named

CODE = re.compile(r"[a-z]_[a-z]|==|//|\*|[{}\[\]]|\w\(|[a-z]\.[a-z]")


def told(before, after):
    return announced(Rules(before), Rules(after))


@pytest.mark.parametrize(("game", "rules"), [pair for pair in HOUSES if pair[0]])
def test_no_change_is_told_in_code_going_or_coming_back(game, rules):
    there, back = told(pack_named(game), house(game, rules)), told(house(game, rules), pack_named(game))
    assert there and any(sentence.startswith("House rule dropped") for sentence in back)
    assert [sentence for sentence in there + back if CODE.search(sentence)] == []


@pytest.mark.parametrize("game", bundled())
def test_not_even_a_whole_game_is_told_in_code(game):
    sentences = told(pack_named("freeform"), pack_named(game))
    assert [sentence for sentence in sentences if CODE.search(sentence)] == []


@pytest.mark.parametrize("game", ["chronicle", "sifrp", "talent"])
def test_everything_that_can_be_held_says_what_it_does(game):
    held = Rules(pack_named(game)).holdings
    assert held and [key for key, one in held.items() if not one.spec.about] == []


def test_the_game_keeps_its_name_and_its_description():
    book, housed = pack_named("talent"), house("talent", "settings.knack-cost = 6")
    assert (housed.title, housed.about) == (book.title, book.about)


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u3000"])
def test_an_odd_space_is_a_space(space):
    rules = 'settings.skill-cap = 4\npools.health.max = "endurance + level"'
    assert house("milestone", rules.replace(" ", space)) == house("milestone", rules)


@pytest.mark.parametrize("game", bundled())
def test_every_field_of_the_forms_can_be_sent_back_as_it_is(start, game):
    ledger = start(game)
    forms, rules = ledger.view(rule_forms), ledger.rules().pack.model_dump(exclude={"assumed"})
    fields = [*forms.settings, *forms.prices, *(field for group in forms.assumed for field in group.fields)]
    ledger.do(SetRule(rules=[f"{field.name}={field.value}" for field in fields][:200]))
    assert ledger.rules().pack.model_dump(exclude={"assumed"}) == rules
    for one in forms.lists:
        for member, _ in ledger.view(list_form, one.key).members[:1]:
            assert ledger.view(list_form, one.key, member).fields


@pytest.mark.parametrize("edition", earlier_editions())
def test_an_earlier_edition_has_no_house_rules_and_its_file_changes_nothing(start, edition):
    ledger = start(load_pack(edition))
    file = ledger.view(house_file)
    assert (ledger.view(house_rules), file.outdated, "IN FORCE" in file.text) == ([], True, False)
    assert ledger.adopt(load_text(file.text, "house.toml")).entries == []


def test_house_rules_move_to_the_newest_edition(start):
    ledger = start(
        load_pack("chronicle-0.1.0"), "rules set trade-xp=40\nnew Ash\ngrant Ash athletics=4 --note Why"
    )
    assert (ledger.view(house_rules), ledger.sheet("Ash").values["movement"]) == (["Trade XP: 50 → 40."], 4)
    [entry] = ledger.adopt(load_text(ledger.view(house_file, newest=True).text, "house.toml")).entries
    assert "Base Movement" in " ".join(entry.further) and "dropping" not in entry.summary
    assert (ledger.view(house_rules), ledger.sheet("Ash").values["movement"]) == (["Trade XP: 50 → 40."], 5)
    assert not ledger.view(house_file).outdated


def test_a_list_that_was_added_to_is_still_offered_as_a_list(start):
    ledger = start("chronicle", 'rules add benefit "Iron Jaw"\nrules add weapon Sabre price=5')
    groups = {group.about.split()[1]: group for group in ledger.view(rule_forms).assumed}
    assert (groups["benefits"].fields, [one.size for one in groups["benefits"].lists]) == ([], [119])
    assert (groups["armor,"].fields, len(groups["armor,"].lists)) == ([], 5)
