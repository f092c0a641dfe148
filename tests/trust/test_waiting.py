"""Readers never wait for a writer, and a writer waits no longer than is promised."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import contextmanager

import pytest

from ledger.access import SharedCampaign
from ledger.service import Ledger
from ledger.store import recorder
from tests.stores import BOTH_STORES
from tests.trust.conftest import EVENING

PATIENCE = 30  # seconds, after which a call that should not wait at all is taken to be stuck


@contextmanager
def half_written(campaign):
    """Another thread has made an award, and holds the lock."""
    begun, finish = threading.Event(), threading.Event()

    def write():
        with campaign.together():
            campaign.do("award Ann 5")
            campaign.do("new Cy")
            begun.set()
            finish.wait(2 * PATIENCE)

    with ThreadPoolExecutor(1) as thread:
        writing = thread.submit(write)
        assert begun.wait(PATIENCE)
        try:
            yield
        finally:
            finish.set()
        writing.result()


@BOTH_STORES
@pytest.mark.parametrize("holder", ["the same ledger", "another"])
def test_reads_see_the_last_commit_however_many_writers_wait(start, address, store_kind, holder):
    campaign = start("freeform", EVENING, name="First")
    neighbour = store_kind == "postgres" and start("freeform", name="Second", at=campaign.store)
    with Ledger.open(address, "First") as another, ThreadPoolExecutor(30) as threads:
        with half_written(another if holder == "another" else campaign):
            writes = [threads.submit(campaign.do, "award Ann 1") for _ in range(20)]
            assert threads.submit(campaign.sheet, "Ann").result(PATIENCE).values["experience"] == 70
            assert threads.submit(campaign.about).result(PATIENCE).characters == ["Ann", "Bo"]
            assert threads.submit(SharedCampaign(campaign).members).result(PATIENCE) == []
            if neighbour:
                threads.submit(neighbour.do, "new Di").result(PATIENCE)
            assert not any(write.done() for write in writes)
        for write in writes:
            write.result()
    assert campaign.sheet("Ann").values["experience"] == 95


def test_a_log_that_is_half_read_keeps_its_moment_and_holds_no_thread_to_it(start):
    campaign = start("freeform", EVENING)
    log = campaign.log()
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(next, log).result().number == 1
        campaign.do("award Ann 1")
        assert thread.submit(campaign.about).result().entries == 11
    assert [entry.number for entry in log] == list(range(2, 11))


@BOTH_STORES
def test_writers_in_a_queue_share_one_limit_on_their_wait(start, address, monkeypatch):
    """Were each to wait its own time in turn, these would take twice our patience."""
    campaign = start("freeform", EVENING)
    with Ledger.open(address) as another, ThreadPoolExecutor(60) as threads, half_written(another):
        monkeypatch.setattr(recorder, "WAIT", 1)
        writes = [threads.submit(campaign.do, "award Ann 1") for _ in range(60)]
        assert {write.exception().rule for write in as_completed(writes, PATIENCE)} == {"busy"}
    assert campaign.sheet("Ann").values["experience"] == 75
