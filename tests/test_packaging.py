"""A built wheel is the whole product, and the engine in it names no game."""

import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from ledger.rulebook.loading import bundled

ROOT = Path(__file__).parents[1]


def source_files():
    return [file for file in (ROOT / "ledger").rglob("*") if file.is_file() and "__pycache__" not in file.parts]


def test_a_wheel_holds_every_file_and_plays_the_demo_from_any_folder(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(installed := tmp_path / "installed")
    assert [file for file in source_files() if not (installed / file.relative_to(ROOT)).exists()] == []
    program = (
        "from ledger.cli.main import main; from ledger.rulebook.loading import BUNDLED as b; print(b); main()"
    )
    environment = os.environ | {"PYTHONPATH": str(installed)}
    said = subprocess.check_output(
        [sys.executable, "-c", program, "demo"], cwd=tmp_path, env=environment, text=True
    )
    assert said.startswith(str(installed))
    assert "Try next" in said


def test_the_engine_names_no_game():
    words = re.compile(rf"\b({'|'.join(bundled())}|endurance|vigor|destiny|knack|drawback)\b", re.IGNORECASE)
    # The import has to know the words in other people's logs, and other tools' names for their systems.
    outside = {ROOT / "ledger/exchange/logs/kinds.py", ROOT / "ledger/exchange/tools/recognise.py"}
    ours = [
        file for file in set(source_files()) - outside if "vendor" not in file.parts and file.suffix != ".png"
    ]
    assert {file.name: found for file in ours if (found := words.findall(file.read_text("utf-8")))} == {}
