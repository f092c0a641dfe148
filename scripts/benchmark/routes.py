"""A real server on loopback: each route alone, and the sheet under load."""

import json
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import httpx

from scripts.benchmark.campaigns import HERO, working_copy
from scripts.benchmark.commands import prepare
from scripts.benchmark.timing import LEDGER, timed

API, PAGES = "/api/campaigns/{id}", "/c/{id}"
ROUTES = [
    f"{API}/characters/{{who}}/{tail}" for tail in ("sheet", "sheet?at=s1", "why/{gauge}-max", "options")
] + [
    *(f"{API}/{tail}" for tail in ("log", "log?who={who}", "diff?from=s1&who={who}", "replay?who={who}")),
    *(f"{API}/{tail}" for tail in ("sessions", "party")),
    *(f"{PAGES}/characters/{{who}}{tail}" for tail in ("", "/why/{gauge}-max", "/options")),
    *(f"{PAGES}{tail}" for tail in ("", "/log", "/story", "/timeline", "/desk", "/rules")),
]


@contextmanager
def served(store: Path) -> Iterator[tuple[httpx.Client, str]]:
    """A signed-in client, and the campaign's id."""
    words = [LEDGER, "--store", store, "--json"]
    token = json.loads(subprocess.check_output([*words, "invite", "Bench", "--gm"]))["token"]
    with subprocess.Popen([*words, "serve", "--port", "0", "--rate", "0"], stdout=subprocess.PIPE) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            headers = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as client:
                yield client, client.get("/api/campaigns").raise_for_status().json()[0]["id"]
        finally:
            server.terminate()


def every_route(path: Path, rounds: int) -> dict[str, float]:
    """Each is asked just after a write by the same character, so that no answer is ready-made."""
    names = prepare(store := working_copy(path), HERO)
    with served(store) as (client, campaign):

        def write() -> None:
            line = {"line": "award {who} 1 {money}".format(**names)}
            client.post(f"{API}/commands".format(id=campaign), json=line).raise_for_status()

        def read(route: str) -> None:
            client.get(route.format(id=campaign, **names)).raise_for_status()

        found = {f"POST {API}/commands": min(timed(write) for _ in range(rounds + 1))}
        for route in ROUTES:
            times = []
            for _ in range(rounds):
                write()
                times.append(timed(partial(read, route)))
            found[route] = min(times)
    return found


def under_load(path: Path, rounds: int) -> tuple[Sequence[float], Sequence[float]]:
    """Requests a second from 32 clients, in each round: the empty route, and a sheet."""
    with served(working_copy(path)) as (client, campaign):

        def rate(route: str) -> float:
            header = f"Authorization: {client.headers['Authorization']}"
            words = ["wrk", "-t1", "-c32", "-d3s", "-H", header, f"{str(client.base_url).rstrip('/')}{route}"]
            report = subprocess.check_output(words, text=True)
            if "Non-2xx" in report:
                raise SystemExit(report)
            return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])

        routes = "/api/health", f"{API}/characters/{HERO}/sheet".format(id=campaign)
        empty, sheet = zip(*([rate(route) for route in routes] for _ in range(rounds)), strict=True)
    return empty, sheet
