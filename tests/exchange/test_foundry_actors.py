"""Actors as Foundry's systems for these games export them."""

import json

import pytest

from ledger.errors import Refusal
from tests.exchange.files import bring, held, remarks


def item(kind, name, **system):
    return {"_id": "0", "name": name, "type": kind, "img": "icon.svg", "system": system, "effects": []}


def actor(system, *items):
    return json.dumps({"name": "Hob", "type": "character", "system": system, "items": items, "flags": {}})


PURSE = {"coppers": 16, "silvers": "3", "golds": 2}
SYSTEM = {
    "age": 28,
    "eyeColor": "<p>Grey &amp; green</p>",
    "height": 0,
    "destinyPoints": {"current": 1, "max": 2},
    "experience": {"total": 60, "spent": 40},
    "coins": PURSE,
    "derivedStats": {
        "combatDefense": {"value": 0, "modifier": 0},
        "health": {"value": 0, "modifier": 0, "current": 4},
        "composure": {"value": 0, "modifier": 0, "current": 0},
    },
    "movement": {"base": 4, "total": 0},
    "wounds": [],
}
ROWS = [{"name": "Long Blades", "rating": 2, "modifier": 0}, {"name": "Axes", "rating": 0, "modifier": 0}]
REST = [
    item("ability", "Language (Braavosi)", rating=1, specialties=[]),
    item("benefit", "Weapon Mastery (Longsword)", description="<p>More</p>"),
    item("drawback", "Flaw (Will –1D)", isAFlaw=True, flawAttribute=""),
    item("armor", "Leather, Hard", rating=3, penalty=-2, bulk=0, equipped=1),
    item("equipment", "Torch", quantity=2),
]
BY_TABLE = {
    "abilities": {
        "fighting": {"value": 4, "specialities": {"longBlades": {"value": 2}, "polearms": {"value": 0}}},
        "language": {"value": 2, "specialities": {"x7Kq": {"label": "Braavosi", "value": 1}}},
    },
    "details": {"age": "28", "eyeColor": "Grey & green"},
    "qualities": {
        "benefits": [{"name": "Weapon Mastery (Longsword)", "effect": "More"}],
        "drawbacks": [{"name": "Flaw (Will)", "effect": ""}],
        "destiny": {"base": 4, "bonus": 0, "invested": 1, "spent": 1, "burnt": 1, "available": 4},
        "experience": {"total": 60, "spent": 40, "available": 0},
    },
    "coinage": {"copper": 16, "silver": 3, "gold": 2},
    "armor": {"type": "Hard Leather", "rating": 3, "penalty": 2, "bulk": 0},
    "health": {"value": 4, "max": 6},
    "injuries": {"value": 0, "max": 2},
}
EXPORTS = {
    "rows in a list": actor(SYSTEM, item("ability", "Fighting", rating=4, specialties=ROWS), *REST),
    "rows by number": actor(
        SYSTEM, item("ability", "fighting", rating="4", specialties=dict(enumerate(ROWS))), *REST
    ),
    "items of their own": actor(
        SYSTEM,
        item("ability", "Luta", slug="fighting", rating=4, specialties=[{"name": "Axes", "rating": 3}]),
        item("specialty", "Lâminas Longas", abilitySlug="fighting", slug="fighting_long_blades", rating=2),
        *REST,
    ),
    "tables": actor(BY_TABLE, item("gear", "Torch", quantity=2)),
}
EXPORTS["the old root"] = EXPORTS["rows in a list"].replace('"system"', '"data"')


@pytest.mark.parametrize("layout", EXPORTS)
def test_each_layout_gives_the_same_character(start, layout):
    ledger = start("sifrp")
    report = bring(ledger, EXPORTS[layout], "fvtt-Actor-hob.json")
    sheet = ledger.sheet("Hob")
    wanted = {
        "fighting": 4,
        "fighting-long-blades": 2,
        "fighting-axes": 0,
        "agility": 2,
        "language-braavosi": 1,
    }
    wanted |= {"age-group": "adult", "destiny": 1, "experience": 20, "coin": 2 * 1470 + 3 * 7 + 2}
    wanted |= {"health": 4, "composure": 3, "combat-defense": 4, "armor-rating": 3}
    assert {key: sheet.values[key] for key in wanted} == wanted
    assert held(sheet) == ["flaw:will", "hard-leather", "torch", "torch", "weapon-mastery:longsword"]
    assert (sheet.notes, report.remarks) == ({"eye-color": "Grey & green"}, [])


def test_gear_that_the_pack_lacks_keeps_its_numbers(start):
    ledger = start("sifrp")
    guard = [{"name": "Defensive", "parameter": "+1"}]
    report = bring(
        ledger,
        actor(
            SYSTEM,
            item("armor", "Lobstered Steel", rating=9, penalty=-4, bulk=3, equipped=1),
            item("weapon", "Widow", qualities=guard, damage="@Athletics+1", equipped=2),
        ),
        "hob.json",
    )
    values = ledger.sheet("Hob").values
    assert (values["armor-rating"], values["combat-defense"], values["bulk"]) == (9, 3, 3)
    assert len(remarks(report, "kept-by-name")) == 2


def test_a_stored_modifier_is_not_counted_on_top_of_the_benefit(start):
    ledger, system = start("sifrp"), {"derivedStats": {"health": {"value": 0, "modifier": "2", "current": 0}}}
    report = bring(ledger, actor(system, item("benefit", "Blood of the First Men")), "hob.json")
    assert ledger.sheet("Hob").values["health"] == 8
    assert remarks(report, "modifier-left-out")


def test_an_item_is_not_an_actor(start):
    with pytest.raises(Refusal, match="holds no character"):
        bring(start("sifrp"), json.dumps(item("weapon", "Longsword", training=0)), "sword.json")
