"""A new command is one file and a line in the table."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from ledger.commands.command import Personal
from ledger.commands.table import COMMANDS

ROOT = Path(__file__).parents[2]
TIP = '''
from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.domain import events as e


class Tip(Personal):
    """Leave a coin."""

    verb, usage, arguments, example, group = "tip", "WHO POOL", ("who", "pool"), "Mira money", "Playing"
    pool: Annotated[f.Word, f.Is("pool", "Pool")]

    def decide_for(self, who, decision):
        decision.enter(who, e.Spent(pool=self.pool, amount=1))
'''
TRIAL = """
import os

from starlette.testclient import TestClient

from ledger.access import CampaignDirectory, SharedCampaign
from ledger.cli.main import run
from ledger.service import Ledger
from ledger.web.app import create_app
from ledger.web.guards import Site

ledger = Ledger.start("campaign.ledger", "Test", "freeform")
ledger.run("new Ann\\nnew Bo\\naward all 9 money\\ntip Ann money")
assert run(["tip", "Ann", "money"]) == run(["amend", "6", "tip", "Bo", "money"]) == run(["--help"]) == 0

token, url = SharedCampaign(ledger).invite("Pat", False, ["Ann"]).token, "http://127.0.0.1:8420"
app = create_app(CampaignDirectory("campaign.ledger"), Site(url))
client = TestClient(app, url, headers={"Authorization": f"Bearer {token}"})
route = f"/api/campaigns/{ledger.about().id}/commands/tip"
answers = [client.post(route, json={"who": who, "pool": "money"}) for who in ("Ann", "Bo")]
assert [answer.status_code for answer in answers] == [200, 403]
assert [ledger.sheet(who).values["money"] for who in ("Ann", "Bo")] == [7, 8]

os.environ.update(_LEDGER_COMPLETE="bash_complete", COMP_WORDS="ledger tip Ann mo", COMP_CWORD="3")
run([], prog_name="ledger")
"""


def python(folder, code):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_it_works_at_the_terminal_and_in_scripts_amends_the_api_and_completion(tmp_path):
    for folder in ("ledger", "rules"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "ledger/commands/verbs/tip.py").write_text(TIP)
    assert "disagree about ['tip']" in python(tmp_path, "import ledger.commands.table").stderr

    table = tmp_path / "ledger/commands/table.py"
    table.write_text(table.read_text().replace("_TABLE = {", '_TABLE = {"tip": "tip.Tip",'))
    done = python(tmp_path, TRIAL)
    assert done.returncode == 0, done.stderr
    assert "Leave a coin." in done.stdout
    assert done.stdout.endswith("plain,money\n")


def test_each_line_of_the_table_leads_to_its_own_command():
    assert [model.verb for model in COMMANDS.values()] == list(COMMANDS)


def test_a_command_that_decides_nothing_cannot_be_defined():
    with pytest.raises(TypeError, match="a decide"):

        class Idle(Personal):
            """Do nothing."""

            verb, usage, arguments, example, group = "idle", "WHO", ("who",), "Mira", "Playing"


def test_a_field_must_say_what_it_is():
    with pytest.raises(TypeError, match="does not say what it is"):

        class Vague(Personal):
            verb = "vague"
            something: str
