"""Games of four kinds, each played through from its script."""

from pathlib import Path

import pytest

HERE = Path(__file__).parent
PACKS = [*HERE.glob("packs/*.toml"), HERE.parents[1] / "docs/examples/vigil.toml"]


@pytest.mark.parametrize("pack", PACKS, ids=lambda path: path.stem)
def test_the_game_plays_as_its_script_says_and_audits_clean(cli, pack):
    cli(f"init Trial --rules {pack}")
    cli(f"run {pack.with_suffix('.txt')}")
    assert cli("audit --json").json["problems"] == []
