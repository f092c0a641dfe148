"""Games of four kinds, each played through from its script."""

import io
from pathlib import Path

import pytest

HERE = Path(__file__).parent
PACKS = [*HERE.glob("packs/*.toml"), HERE.parents[1] / "docs/examples/vigil.toml"]


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.stem)
def test_the_game_plays_as_its_script_says_and_audits_clean(cli, pack):
    cli(f"init Trial --rules {pack}")
    cli(f"run {pack.with_suffix('.txt')}")
    assert cli("audit --json").json["problems"] == []


def test_checking_a_pack_says_how_to_reach_a_procedure_that_a_command_hides(cli):
    Path("drill.toml").write_text("[pools.points]\n[procedures.plan]\ngives = { points = 1 }")
    assert "ledger perform plan WHO" in " ".join(cli("rules check drill.toml").out.split())


def test_guided_creation_asks_only_for_what_the_class_leaves_to_choose(cli, monkeypatch):
    cli(f"init Trial --rules {HERE / 'packs/classes.toml'}")
    monkeypatch.setattr("sys.stdin", io.StringIO("stout\nsoldier\nclimb, notice\n\n"))
    asked = cli("create Ash").out
    assert "Take 2 for Soldier Skills" in asked and "Spells" not in asked
    cli("expect Ash has:trained:climb has:trained:notice hit-points=11")


def test_house_rules_reach_options_and_gains(cli):
    Path("classes.toml").write_text((HERE / "packs/classes.toml").read_text())
    Path("house.toml").write_text(
        'extends = "classes.toml"\nrename = { hit-points = "Health", stout = "Dwarf" }'
    )
    cli("init Trial --rules classes.toml")
    cli(f"run {HERE / 'packs/classes.txt'}")
    cli("rules adopt house.toml")
    cli("rules set choices.folk.options.dwarf.adds.wit=2")
    cli("expect Ash health-max=52 grit=14 wit=15 has:night-eyes")
    assert "Dwarf" in cli("sheet Ash").out


def test_a_correction_to_the_band_finds_its_members_dependents(cli):
    cli(f"init Trial --rules {HERE / 'packs/ladder.toml'}")
    cli(f"run {HERE / 'packs/ladder.txt'}")
    [taken] = [one for one in cli("log Crows --json").json["entries"] if "Mastery" in one["summary"]]
    assert cli(f"undo {taken['number']} --json", 1).json["error"]["rule"] == "has-dependents"
    cli(f"undo {taken['number']} --keep")
    assert "Sneak Great is above its cap of Good." in cli("sheet Ash --json").json["todo"]
    assert cli("audit --json").json["problems"] == []


def test_a_free_text_choice_keeps_the_players_own_words(cli):
    cli(f"init Trial --rules {HERE / 'packs/ladder.toml'}")
    cli("new Ash")
    cli("""take Ash "grave:Bite that won't stop: +2, always" """)
    cli("heal Ash")
    [held] = cli("sheet Ash --json").json["holdings"]
    assert held["label"] == "Slight (Bite that won't stop: +2, always)"
    assert cli("audit --json").json["problems"] == []
