"""Every test of the command line runs twice: on the file, and through a server that holds it."""

import pytest


@pytest.fixture(params=["file", "server"])
def through(request, tmp_path, monkeypatch):
    """Call it once the campaign exists, and later commands go the test's way."""
    store = tmp_path / "campaign.ledger"

    def through():
        if request.param == "server" and store.exists():
            server = request.getfixturevalue("loopback")
            if not server.directory:
                monkeypatch.setenv("LEDGER_TOKEN", server.invite(store).token)
                monkeypatch.setenv("LEDGER_STORE", server.url)
                server.hold(store)

    return through


@pytest.fixture
def start(start, through):
    def started(*arguments, **options):
        ledger = start(*arguments, **options)
        through()
        return ledger

    return started


@pytest.fixture
def cli(cli, through):
    def typed(line, code=0):
        answer = cli(line, code)
        through()
        return answer

    return typed
