"""`ledger serve` in a process of its own, on loopback."""

import json
import socket
import subprocess
from contextlib import contextmanager

import httpx
import pytest

from ledger.access import SharedCampaign
from ledger.service import Ledger
from tests.trust.processes import COMMAND


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(store, *words, port=0, command=COMMAND):
    """The process, with what it printed as `said`."""
    words = [*command, "--store", str(store), "serve", "--port", str(port), "--rate", "0", "--json", *words]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as server:
        try:
            server.said = json.loads(server.stdout.readline() or pytest.fail(server.stderr.read()))
            assert "url" in server.said, server.said
            yield server
        finally:
            server.kill()


def gm_token(store):
    with Ledger.open(store) as campaign:
        return SharedCampaign(campaign).invite("GM", gm=True).token


def api(server, token):
    address = f"{server.said['url']}/api/campaigns/{token.rpartition('_')[0]}"
    headers, limits = {"Authorization": f"Bearer {token}"}, httpx.Limits(max_connections=None)
    return httpx.Client(base_url=address, headers=headers, limits=limits, timeout=60, trust_env=False)


def events(response):
    return (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))
