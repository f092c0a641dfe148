"""What a release stored, every later one opens with the same results. Never change the files to pass."""

import json
import shutil
from pathlib import Path

import pytest

from ledger.access.shared_campaign import SharedCampaign
from ledger.domain.events import KINDS
from ledger.exchange.backup.format import backup_lines, restore
from ledger.service import Ledger
from scripts.freeze import KEYED, results
from tests.stores import BOTH_STORES

FROZEN = sorted(Path(__file__).parent.glob("frozen/*/*.ledger"))
each_frozen = pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}/{path.stem}")


def entries_in(lines):
    return [line.strip() for line in lines if line.startswith(b'{"hash"')]


def assert_as_frozen(ledger, frozen):
    assert results(ledger) == json.loads(frozen.with_suffix(".json").read_bytes())
    assert ledger.audit().problems == []
    ledger.do(KEYED)  # its key is still known, so it writes nothing
    assert entries_in(backup_lines(ledger)) == entries_in(
        frozen.with_suffix(".jsonl").read_bytes().splitlines()
    )


@each_frozen
def test_a_store_opens_whole_and_play_goes_on(frozen, tmp_path):
    with Ledger.open(shutil.copy(frozen, tmp_path)) as ledger:
        assert_as_frozen(ledger, frozen)
        assert [(one.name, len(one.characters)) for one in SharedCampaign(ledger).members()] == [("Ann", 1)]
        head = ledger.verify().head
        [undone] = ledger.do("undo").entries
        assert ledger.verify(head).entries == undone.number


@BOTH_STORES
@each_frozen
def test_an_export_is_restored_whole(frozen, address):
    restore(address, frozen.with_suffix(".jsonl").read_bytes(), "frozen.jsonl")
    with Ledger.open(address) as ledger:
        assert_as_frozen(ledger, frozen)


def test_every_kind_of_entry_is_frozen():
    lines = (
        line for path in FROZEN for line in entries_in(path.with_suffix(".jsonl").read_bytes().splitlines())
    )
    assert {json.loads(line)["event"]["kind"] for line in lines} == set(KINDS)
