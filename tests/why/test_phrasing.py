"""Formulas, prices and checks are said in words."""

import pytest

from ledger.rulebook import schema
from ledger.rulebook.loading import bundled, load_pack
from ledger.rulebook.phrasing import check_in_words, condition_in_words, in_words, price_in_words
from ledger.rulebook.phrasing.facts import ROWS, facts
from ledger.rulebook.phrasing.functions import GIVEN_WORDS, WORDINGS
from ledger.rulebook.reference import topics
from ledger.rulebook.rules import Rules
from ledger.rulebook.vocabulary import FUNCTIONS, GIVEN
from ledger.views.packs.reference import reference
from tests.rules.houses import house
from tests.why.test_workings import CODE


@pytest.fixture(scope="module")
def rules():
    return Rules(load_pack("chronicle"))


def test_every_function_and_given_name_has_its_words():
    assert set(FUNCTIONS) - {function for function, _ in WORDINGS} == set()
    assert set(GIVEN) - set(GIVEN_WORDS) == set()


def test_every_key_of_a_catalogue_has_its_words():
    parts = (schema.TraitFamily, schema.Trait, schema.Holding, schema.Pool, schema.Procedure, schema.Roll)
    keys = [(name, f"{part.__name__}.{name}") for part in parts for name in part.model_fields]
    assert [full for name, full in keys if name not in ROWS and full not in ROWS] == []


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("10 * (next - 2)", "10 for each rank above 2"),
        ("athletics // 2", "half of Athletics, rounded down"),
        ("ceil(will / 3)", "a third of Will, rounded up"),
        ("(will + 1) / 7", "(Will + 1) ÷ 7, rounded down"),
        ("will - (agility - 1)", "Will − (Agility − 1)"),
        ("3 * (will + trade_xp)", "3 × (Will + 50)"),
        ("10 if next == 3 else 30", "10 for rank 3, otherwise 30"),
        ("5 if has(fast) else 4", "5 if they have Fast, otherwise 4"),
        ("groups(age_group).cap", "the Cap for their Age Group"),
        ("total(carried.bulk)", "the total bulk of carried gear"),
        ("count(drawback)", "the number of Drawbacks"),
        ("square_root(will)", "the square root of Will"),
    ],
)
def test_a_formula(rules, formula, words):
    assert in_words(formula, rules) == words


def test_a_condition_and_its_opposite(rules):
    test = "will >= 3 and not has(maimed, 'leg')"
    assert condition_in_words(test, rules) == "Will is at least 3 and they lack Maimed (Leg)"
    assert condition_in_words(test, rules, true=False) == "Will is less than 3 or they have Maimed (Leg)"


def test_a_price(rules):
    assert price_in_words({"experience": "10 * (next - 2)"}, rules) == "10 experience for each rank above 2"
    assert price_in_words({"coin": 7, "destiny": "will"}, rules) == "1 stag and Destiny equal to Will"


@pytest.mark.parametrize(
    ("test", "say", "words"),
    [
        ("will > 2", "Be brave ({will} so far), up to {mortal_cap}.", "Only if Will is more than 2."),
        ("will <= mortal_cap", "Will stops at {mortal_cap}: yours is {will}.", "Will stops at 7."),
        ("not has(fast)", "You are too quick.", "Only if they lack Fast."),
    ],
)
def test_a_check(rules, test, say, words):
    assert check_in_words(schema.Check(test=test, say=say), rules) == words


def test_a_key_with_no_words_of_its_own_is_said_by_its_name(rules):
    class Spell(schema.Part):
        reach: schema.Formula = 0
        at_will: bool = False

    spell = Spell.model_validate({"reach": "will * 2", "at-will": True})
    assert list(facts(spell, rules)) == ["reach: Will × 2", "at will"]


@pytest.mark.parametrize("game", bundled())
def test_a_reference_shows_no_code(game):
    found = [topic for topic in topics(Rules(load_pack(game)), keys=False) if "Licence" not in topic.title]
    said = [words for topic in found for row in (topic.text, *topic.rows) for words in row]
    assert [words for words in said if CODE.search(words) or "{" in words] == []


def test_the_rules_end_with_the_attribution_that_the_licence_asks_for(cli, start):
    start(house("milestone", 'attribution = "Based on a work by the Guild."'))
    assert cli("rules show").out.endswith("Based on a work by the Guild.\n")


def test_the_rules_page_begins_with_the_house_rules(start):
    first = start(house("milestone", "settings.skill-cap = 4")).view(reference).topics[0]
    assert first.title == "House rules"
    assert "4" in first.text[0]
