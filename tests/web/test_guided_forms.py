"""Games of classes, ladders and percentiles get their forms from their packs alone."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from ledger.access import SharedCampaign
from ledger.service import Ledger
from ledger.views.spending.procedure import procedure_view
from tests.web.browsing import press
from tests.web.forms import Panel

ROOT = Path(__file__).parents[2]
CLASSES, LADDER = (str(ROOT / f"tests/language/packs/{name}.toml") for name in ("classes", "ladder"))
VIGIL = str(ROOT / "docs/examples/vigil.toml")


def test_a_level_asks_only_what_it_needs(folder, window, server):
    with Ledger.start(folder / "classes.ledger", "Classes", CLASSES) as ledger:
        ledger.run("new Ash\ngrant Ash wit=13 --note Rolled\nlevel-up Ash mage spark\nfinish Ash")
        ann = window(SharedCampaign(ledger).invite("Ann", False, ["Ash"], server.url).link, width=390)
        press(ann, "Ash")
        press(ann, "Level Up")
        expect(ann.get_by_label("Soldier")).to_have_count(0)
        ann.get_by_label("Mage").check()
        expect(ann.locator(".choosing legend")).to_contain_text(["Mage Spells", "Mage School"])
        expect(ann.locator("#choose-boons, #choose-seer-spells, [value=storm]")).to_have_count(0)

        ann.get_by_label("Pyromancer").check()
        ann.locator("[value=sleep]").check()
        expect(ann.locator("#outcome")).to_contain_text("Blaze")
        ann.reload()
        expect(ann.locator("[value=sleep]")).to_be_checked()
        press(ann, "Record")
        expect(ann.get_by_role("status")).to_contain_text("Ash reaches Mage 2")
        held = {one.key for one in ledger.sheet("Ash").holdings}
        assert held == {"spark", "sleep", "pyromancer", "fire-lore", "blaze"}


@pytest.fixture
def game(served, tmp_path):
    def game(pack, script):
        opened.append(ledger := Ledger.start(tmp_path / "game.ledger", "Another game", pack))
        ledger.run(script)
        served.tokens["host"] = (shared := SharedCampaign(ledger)).invite("GM", gm=True).token
        return ledger, lambda address: Panel.at(served.client("host"), f"/c/{shared.id}{address}")

    opened = []
    yield game
    opened[0].close()


def test_choices_left_open_are_made_from_the_sheet(game):
    ledger, page = game(CLASSES, "new Ash\nlevel-up Ash seer mend\nfinish Ash\nlevel-up Ash seer")
    form = page("/characters/Ash").follow("Choices to make")
    form.press("Record", {"holdings:seer-spells": "ward"})
    assert "ward" in [one.key for one in ledger.sheet("Ash").holdings]
    assert "Seer Spells" in form.words and "Seer Spells" not in page("/characters/Ash/guided/take").words


def test_a_spell_is_tapped_to_prepare_it(game):
    ledger, page = game(CLASSES, "new Ash\nlevel-up Ash mage spark\nfinish Ash")
    page("/characters/Ash/holdings/spark").press("Mark as ready")
    assert ("ready", "spark") in [(one.key, one.choice) for one in ledger.sheet("Ash").holdings]
    page("/characters/Ash/holdings/spark").press("No longer ready")
    assert "ready" not in [one.key for one in ledger.sheet("Ash").holdings]


def test_a_pyramid_is_placed_by_the_names_of_its_ranks_and_stress_is_marked(game):
    ledger, page = game(LADDER, "new Ash")
    form = page("/do?verb=place&who=ash")
    assert "Great Good Fair Poor" in form.words
    form.press("Record", {"picks.fight": "2", "picks.talk": "1", "picks.ride": "1"})
    ledger.do("finish Ash")
    assert 'aria-label="Mark 1 Stress"' in page("/characters/Ash").response.text


def test_a_skill_is_named_and_raised_many_ranks_at_once(game):
    ledger, page = game(VIGIL, "new Ash\nroll-up Ash all")
    assert 'aria-label="Raise Science"' in page("/characters/Ash/create?step=skills").response.text
    page("/do?verb=raise&who=ash&traits=science").press("Record", {"choice": "Botany", "rank": "30"})
    page("/do?verb=raise&who=ash&traits=spot&only=rank").press("Record", {"rank": "40"})
    assert [ledger.sheet("Ash").values[key] for key in ("science-botany", "spot")] == [30, 40]


def test_each_pick_says_what_it_is(start):
    ledger = start("srd5e", "new Ash")
    picks = {one.key: one.about for one in ledger.view(procedure_view, "Ash", "level-up").picks}
    assert picks["barbarian"].startswith("A warrior who fights in a rage")
