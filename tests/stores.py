"""Campaigns to test with: in a file, on a real PostgreSQL on loopback, and through the command line."""

import json
import os
import shlex
import shutil
import socket
import subprocess
import tempfile
import uuid
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import pytest

from ledger.cli.main import run
from ledger.rulebook.loading import load_pack
from ledger.service import Ledger

pack_named = cache(load_pack)


def fixed_clock():
    return datetime(2026, 1, 10, 12, tzinfo=UTC)


class Postgres:
    """A server of our own, in a temporary folder."""

    def __init__(self, programs):
        self.programs, self.folder = programs, Path(tempfile.mkdtemp(prefix="ledger-postgres-"))
        self.user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(self.folder, self.user)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        self._call("initdb", "--auth=trust", "--username=ledger", "--encoding=UTF8", "--no-locale", "--no-sync")
        self.control("start")

    def _call(self, program, *words):
        command = [self.programs / program, "-D", self.folder / "data", *words]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, *words):
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -k {self.folder} -c max_connections=200"
        self._call("pg_ctl", "--wait", "--log", self.folder / "log", "-o", settings, *words)

    def database(self):
        import psycopg

        name, server = f"t{uuid.uuid4().hex}", f"postgresql://ledger@127.0.0.1:{self.port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@pytest.fixture(scope="session")
def postgres():
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True), shutil.which("initdb")]
    if not found[0]:
        pytest.skip("PostgreSQL is not installed")
    server = Postgres(Path(found[0]).resolve().parent)
    yield server
    server.control("stop", "--mode=immediate")
    shutil.rmtree(server.folder)


@pytest.fixture
def store_kind():
    """Parametrize this with BOTH_STORES to run a test on PostgreSQL too."""
    return "sqlite"


BOTH_STORES = pytest.mark.parametrize("store_kind", ["sqlite", "postgres"])


@pytest.fixture
def address(store_kind, request, tmp_path):
    """An empty store."""
    if store_kind == "postgres":
        return request.getfixturevalue("postgres").database()
    return str(tmp_path / "campaign.ledger")


@pytest.fixture
def start(address):
    """Starts a campaign with a fixed clock and seed, and plays a script in it."""
    started = []

    def start(rules, script="", name="Test", at=None):
        pack = pack_named(rules) if isinstance(rules, str) and "." not in rules else rules
        started.append(ledger := Ledger.start(at or address, name, pack, clock=fixed_clock, seed="test"))
        ledger.run(script)
        return ledger

    yield start
    for ledger in started:
        ledger.close()


@dataclass
class Answer:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs a command line in this process, in an empty folder, and checks its exit code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LEDGER_DEBUG", "1")

    def cli(line, code=0):
        capsys.readouterr()
        answer = Answer(run(shlex.split(line) if isinstance(line, str) else line), *capsys.readouterr())
        assert code in (None, answer.code), answer.out + answer.err
        return answer

    return cli
