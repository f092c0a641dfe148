"""A short evening on the newest Python, which `scripts/setup-newest-python` installs."""

import json
import os
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.stores import BOTH_STORES

ROOT = Path(__file__).parents[2]
PYTHON = ROOT / ".tools/newest/venv/bin/python"
# Warnings are shown, so that one about our own code fails the test.
SETTINGS = {"PYTHONPATH": str(ROOT), "PYTHONWARNINGS": "default::DeprecationWarning"}


@pytest.mark.skipif(not PYTHON.exists(), reason="scripts/setup-newest-python has not been run")
@BOTH_STORES
def test_a_campaign_is_played_moved_and_served(address, tmp_path):
    command, options = [PYTHON, "-m", "ledger"], {"cwd": tmp_path, "env": os.environ | SETTINGS, "text": True}

    def ledger(store, *words):
        done = subprocess.run([*command, "--store", store, *words, "--json"], capture_output=True, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        assert str(ROOT / "ledger") not in done.stderr
        return json.loads(done.stdout)

    ledger("demo.ledger", "demo")
    name = ledger("demo.ledger", "party")["characters"][0]["name"]
    (tmp_path / "log.csv").write_text(f"Date,Character,XP,Note\n2026-01-05,{name},3,Overlooked\n", "utf-8")
    assert ledger("demo.ledger", "import", "log.csv")["added"] == 1
    ledger("demo.ledger", "sheet", name, "-o", "sheet.pdf")
    head = ledger("demo.ledger", "export", "backup.jsonl")["head"]
    assert ledger(address, "import", "backup.jsonl")["head"] == head
    assert ledger(address, "audit")["problems"] == []

    words = [*command, "--store", address, "serve", "--port", "0", "--json"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, **options) as server:
        try:
            link = json.loads(server.stdout.readline())["link"]
            with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
                assert name in browser.get(link).text
        finally:
            server.terminate()
    assert server.returncode == 0
