from pathlib import Path

import pytest

from ledger.service import Ledger
from tests.stores import fixed_clock, pack_named

EVENING = """
new Ann
new Bo
session One --date 2026-05-01
award everyone 100
spend Ann 10 --note Rope
award Bo 5
spend Ann 20
award Bo 7
"""


@pytest.fixture
def long(request):
    return request.config.getoption("--long")


@pytest.fixture
def played(tmp_path):
    """A closed store of ten entries, alone in its folder. Ann has 70 experience, and Bo 112."""
    (folder := Path(tmp_path, "table")).mkdir()
    with Ledger.start(folder / "played.ledger", "Played", pack_named("freeform"), clock=fixed_clock) as ledger:
        ledger.run(EVENING)
    return folder / "played.ledger"
