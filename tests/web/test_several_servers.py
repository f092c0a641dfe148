"""Two `ledger serve` processes on one store."""

import json
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from ledger.access import SharedCampaign
from ledger.service import Ledger
from tests.access.tables import SCRIPT, game


@pytest.fixture(scope="module", params=["sqlite", "postgres"])
def store(request, tmp_path_factory):
    if request.param == "postgres":
        return request.getfixturevalue("postgres").database()
    return tmp_path_factory.mktemp("campaigns")


@pytest.fixture(scope="module")
def servers(serve, store):
    with ThreadPoolExecutor() as pool:  # at once, so that they race to lay out an empty database
        return list(pool.map(serve, [store] * 2))


@pytest.fixture
def ledger(servers, store, request):
    name = request.node.originalname[:60]
    with Ledger.start(store if isinstance(store, str) else store / f"{name}.ledger", name, game()) as ledger:
        ledger.run(SCRIPT)
        yield ledger


@pytest.fixture
def clients(servers, ledger):
    """For the GM and for Ann, a client of each server."""
    shared = SharedCampaign(ledger)
    invited = shared.invite("GM", gm=True), shared.invite("Ann", characters=["Mira"])
    made = [
        [
            httpx.Client(
                base_url=f"{server.url}/api/campaigns/{shared.id}",
                headers={"Authorization": f"Bearer {one.token}"},
                timeout=60,
                trust_env=False,
            )
            for server in servers
        ]
        for one in invited
    ]
    yield made
    for client in (*made[0], *made[1]):
        client.close()


def at_once(send, times):
    with ThreadPoolExecutor(16) as pool:
        return list(pool.map(send, range(times)))


def test_concurrent_writers_lose_nothing_and_never_overspend(ledger, clients):
    gm, ann = clients
    ledger.do("award Mira 20")

    def send(n):
        client, line = (gm, "award Tam 1") if n % 4 < 2 else (ann, "spend Mira 1 points")
        return line.split()[0], client[n % 2].post("/commands", json={"line": line})

    before, answers = ledger.about().entries, at_once(send, 120)
    counts = Counter((verb, response.status_code) for verb, response in answers)
    assert counts == {("award", 200): 60, ("spend", 200): 25, ("spend", 422): 35}
    numbers = [entry["number"] for _, response in answers for entry in response.json().get("entries", ())]
    assert sorted(numbers) == list(range(before + 1, before + 86))
    for client in ann:
        points = [client.get(f"/characters/{who}/sheet").json()["values"]["points"] for who in ("Mira", "Tam")]
        assert points == [0, 65]
    assert ledger.verify().entries == before + 85


def test_one_rank_one_key_and_one_approval_are_each_taken_once(ledger, clients):
    gm, ann = clients
    asked = ann[0].post("/commands", json={"line": "award Mira 100"}).json()["proposal"]["id"]
    at_once(lambda n: ann[n % 2].post("/commands", json={"line": "raise Mira lore=1"}), 8)
    at_once(lambda n: gm[n % 2].post("/commands", json={"line": "award Mira 10 --key once"}), 8)
    at_once(lambda n: gm[n % 2].post(f"/proposals/{asked}/approve"), 8)
    assert ledger.sheet("Mira").values["points"] == 5 - 1 + 10 + 100


def events(response):
    return (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def test_the_stream_resumes_on_another_server_keeps_secrets_and_ends_on_revocation(ledger, clients):
    gm, ann = clients
    head = ledger.about().entries
    with ann[0].stream("GET", "/stream") as response:
        first = list(islice(events(response), 3))
    assert [entry["number"] for entry in first] == [1, 2, 3]
    assert ledger.repository.campaign.seed not in json.dumps(first)

    with ann[1].stream("GET", "/stream", headers={"Last-Event-ID": "3"}) as response:
        stream = events(response)
        assert [entry["number"] for entry in islice(stream, head - 3)] == list(range(4, head + 1))
        gm[0].post("/commands", json={"line": "note 'the steward did it' --secret"})
        news = next(stream)
        assert news["number"] == head + 1
        assert "steward" not in json.dumps(news)

        gm[0].delete("/members/Ann")
        gm[0].post("/commands", json={"line": "award Mira 1"})
        assert list(stream) == []


def test_a_server_carries_on_when_the_database_has_dropped_its_connections(postgres):
    import psycopg

    with Ledger.start(address := postgres.database(), "The Ford", game()) as ledger:
        with ThreadPoolExecutor(8) as pool:  # so that there are several to drop
            list(pool.map(lambda n: SharedCampaign(ledger).memberships.read(), range(200)))
        with psycopg.connect(address) as other:
            other.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        assert ledger.do("new Mira").entries[0].number == 2
