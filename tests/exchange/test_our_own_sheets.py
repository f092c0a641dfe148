"""Every sheet of every pack can be moved to another campaign as its JSON."""

from pathlib import Path

import pytest

from ledger.service import Ledger
from ledger.service.demo import demo_of, demos
from tests.exchange.files import bring

ROOT = Path(__file__).parents[2]
EXAMPLES = [*sorted(ROOT.glob("docs/examples/*.txt")), *sorted(ROOT.glob("tests/language/packs/*.txt"))]


def played(game, folder):
    if game in demos():
        ledger = Ledger.start(folder / "played.ledger", "Played", game)
        ledger.run(demo_of(game).script)
        return ledger
    ledger = Ledger.start(folder / "played.ledger", "Played", str(game.with_suffix(".toml")))
    ledger.run(
        "\n".join(line for line in game.read_text().splitlines() if not line.startswith(("!", "expect")))
    )
    return ledger


def held(sheet):
    return sorted(one.model_dump_json() for one in sheet.holdings)


@pytest.mark.parametrize("game", [*demos(), *EXAMPLES], ids=lambda game: Path(game).stem)
def test_each_sheet_in_play_moves_whole(tmp_path, game):
    with played(game, tmp_path) as old, Ledger.start(tmp_path / "new.ledger", "New", old.rules().pack) as new:
        sheets = [old.sheet(name) for name in old.about().characters]
        sheets = sorted((one for one in sheets if one.phase == "play"), key=lambda one: one.kind is None)
        assert sheets
        for sheet in sheets:
            report = bring(new, sheet.model_dump_json(), "sheet.json")
            copy = new.sheet(sheet.name)
            assert (copy.values, copy.notes, held(copy)) == (sheet.values, sheet.notes, held(sheet)), sheet.name
            assert (copy.kind, copy.belongs_to, copy.retired) == (sheet.kind, sheet.belongs_to, sheet.retired)
            assert [one for one in report.printed if not one.agrees] == []
            assert [one.message for one in report.remarks if one.rule == "not-understood"] == []
            assert bring(new, sheet.model_dump_json(), "sheet.json").added == 0


def test_a_budget_that_follows_rolled_traits_is_counted_as_legal(tmp_path):
    with played(ROOT / "docs/examples/vigil.txt", tmp_path) as ledger:
        report = bring(ledger, ledger.sheet("Ada").model_dump_json(), "ada.json", character="Bea")
        assert report.appraisal.breaches == []
        assert {cost.key: cost.creation for cost in report.appraisal.costs}["trade-points"] == 230
