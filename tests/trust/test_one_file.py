"""One file is the whole campaign, whatever the environment or the bundled packs say."""

import shutil

from ledger.rulebook import loading
from tests.trust.processes import ledger

STRAY = {
    "PERSISTENCE_MODULE": "eventsourcing.popo",
    "LEDGER_PERSISTENCE_MODULE": "eventsourcing.popo",
    "COMPRESSOR_TOPIC": "zlib",
    "CIPHER_TOPIC": "eventsourcing.cipher:AESCipher",
    "CIPHER_KEY": "c2l4dGVlbi1ieXRlLWtleQ==",
    "SQLITE_DBNAME": ":memory:",
    "SQLITE_LOCK_TIMEOUT": "never",
    "CREATE_TABLE": "no",
    "MAPPER_TOPIC": "nowhere:Nothing",
    "IS_SNAPSHOTTING_ENABLED": "y",
}


def test_a_copy_of_the_file_is_a_complete_campaign(played, tmp_path):
    assert ledger(played, "award Ann 5").code == 0
    assert ledger(played, "spend Ann 5000").code == 1
    assert list(played.parent.iterdir()) == [played]
    copy = shutil.copy(played, tmp_path / "copy.ledger")
    assert ledger(copy, "sheet Ann --json").json["values"]["experience"] == 75


def test_stray_settings_of_the_storage_library_change_nothing(tmp_path):
    store = tmp_path / "campaign.ledger"
    for line in ("init Stray --rules freeform", "new Ann"):
        assert ledger(store, line, env=STRAY).code == 0
    assert ledger(store, "verify --json").json["entries"] == 2


def test_a_change_to_a_bundled_pack_leaves_campaigns_alone(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "BUNDLED", packs := shutil.copytree(loading.BUNDLED, tmp_path / "packs"))
    cli("init Before --rules milestone")
    pack = packs / "milestone" / "pack.toml"
    pack.write_text(pack.read_text().replace("starting-points = 7", "starting-points = 3"))
    cli("--store after.ledger init After --rules milestone")
    for store, points in (("campaign.ledger", 7), ("after.ledger", 3)):
        cli(f"--store {store} new Mira")
        cli(f"--store {store} expect Mira skill-points={points}")
