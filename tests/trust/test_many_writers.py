"""Sixteen processes and a server at once, on both stores."""

import json
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import httpx
import pytest

from ledger.access import SharedCampaign
from ledger.errors import LedgerError, StoreError
from ledger.service import Ledger
from tests.stores import BOTH_STORES, pack_named
from tests.trust.processes import COMMAND, workers

WRITERS = 16


@pytest.fixture(scope="module")
def together():
    """Calls a function in sixteen processes, released at the same moment."""
    with workers.Manager() as manager, ProcessPoolExecutor(WRITERS, workers) as pool:

        def together(function, *arguments):
            gate = manager.Barrier(WRITERS)
            return [pool.submit(function, gate, *arguments) for _ in range(WRITERS)]

        yield together


def outcome(deed):
    try:
        deed()
    except LedgerError as error:
        return error.rule
    return "done"


def spend_and_earn(gate, address, turns):
    """Like the command line, it opens the store for each command."""

    def once(line):
        with Ledger.open(address) as ledger:
            ledger.do(line)

    gate.wait()
    lines = ["spend Ann 1", "award Bo 1"] * turns
    return Counter((line, outcome(lambda line=line: once(line))) for line in lines)


@contextmanager
def server(address, token):
    words = [*COMMAND, "--store", address, "--json", "serve", "--port", "0", "--rate", "0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        try:
            url, headers = json.loads(process.stdout.readline())["url"], {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url, headers=headers, timeout=90, trust_env=False) as client:
                yield client
        finally:
            process.terminate()


@BOTH_STORES
def test_nothing_is_lost_or_overspent_and_nobody_sees_a_lock(start, address, together, long):
    turns = 100 if long else 4
    asked = (WRITERS + 4) * turns
    ledger = start("freeform", f"new Ann\nnew Bo\naward Ann {asked // 2}")
    with (
        server(address, SharedCampaign(ledger).invite("Host", gm=True).token) as client,
        ThreadPoolExecutor(4) as browsers,
    ):

        def post(line):
            answer = client.post(f"/api/campaigns/{ledger.about().id}/commands", json={"line": line})
            return line, "done" if answer.is_success else answer.json()["error"]["rule"]

        processes = together(spend_and_earn, address, turns)
        served = Counter(browsers.map(post, ["spend Ann 1", "award Bo 1"] * 4 * turns))
        outcomes = sum((process.result() for process in processes), served)
    assert outcomes == {
        ("spend Ann 1", "done"): asked // 2,
        ("spend Ann 1", "cannot-afford"): asked // 2,
        ("award Bo 1", "done"): asked,
    }
    assert [one.values["experience"] for one in ledger.party().characters] == [0, asked]
    assert ledger.verify().entries == 4 + asked + asked // 2
    assert ledger.audit().problems == []


def found(gate, address, pack):
    gate.wait()
    return outcome(lambda: Ledger.start(address, "Ours", pack).close())


@BOTH_STORES
def test_of_simultaneous_first_opens_one_starts_the_campaign(store_kind, request, tmp_path, together, long):
    for trial in range(40 if long else 2):
        on_file = store_kind == "sqlite"
        address = tmp_path / f"{trial}.ledger" if on_file else request.getfixturevalue("postgres").database()
        outcomes = Counter(process.result() for process in together(found, address, pack_named("freeform")))
        assert outcomes == {"done": 1, "campaign-exists": WRITERS - 1}
        with Ledger.open(address) as ledger:
            assert ledger.verify().entries == 1


@pytest.mark.parametrize("store_kind", ["postgres"])
def test_a_write_cut_off_by_a_restart_and_retried_with_its_key_is_recorded_once(start, postgres, long):
    ledger, rng = start("freeform", "new Ann\nnew Bo"), Random(7)
    stop, failures = threading.Event(), []

    def keep_writing():
        written = 0
        while not stop.is_set() or failures[-1:] == [written]:
            try:
                ledger.do(f"award everyone 1 --key award-{written}")
                written += 1
            except StoreError:
                failures.append(written)
                time.sleep(0.02)
        return written

    with ThreadPoolExecutor(1) as pool:
        writer, restarts = pool.submit(keep_writing), 0
        # A restart may fall between two commands, so go on until some have been cut off.
        while len(set(failures)) < (20 if long else 1) and restarts < 200 and not writer.done():
            head = ledger.repository.journal.head
            while ledger.repository.journal.head < head + 10 and not writer.done():
                time.sleep(rng.uniform(0, 0.02))
            postgres.control("restart", "--mode=immediate")
            restarts += 1
        stop.set()
        written = writer.result()
    assert failures
    assert [one.values["experience"] for one in ledger.party().characters] == [written, written]
    assert ledger.verify().entries == 3 + 2 * written
