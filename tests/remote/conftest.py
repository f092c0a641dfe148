from dataclasses import dataclass

import pytest

from ledger.service import Ledger
from tests.access.tables import SCRIPT, game
from tests.stores import fixed_clock

SEED = "5eed" * 8


@dataclass
class Table:
    """A served folder with one campaign, in which Ann plays Mira and Bo plays Tam."""

    server: object
    ledger: Ledger  # opened apart from the server
    invitations: dict
    monkeypatch: object

    def be(self, name):
        self.monkeypatch.setenv("LEDGER_STORE", self.server.url)
        self.monkeypatch.setenv("LEDGER_TOKEN", self.invitations[name].token)

    def open(self, name):
        self.be(name)
        return Ledger.open(self.server.url)


@pytest.fixture
def table(loopback, tmp_path, monkeypatch):
    (folder := tmp_path / "served").mkdir()
    with Ledger.start(
        file := folder / "the-ford.ledger", "The Ford", game(), clock=fixed_clock, seed=SEED
    ) as one:
        one.run(SCRIPT)
        members = {"GM": (), "Ann": ("Mira",), "Bo": ("Tam",)}
        invitations = {name: loopback.invite(file, name, *plays) for name, plays in members.items()}
        loopback.hold(folder)
        monkeypatch.setattr("ledger.remote.connection.PAUSES", (0, 0, 0))
        yield Table(loopback, one, invitations, monkeypatch)
