"""One server and many people."""

import asyncio
import re
import subprocess
import time
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack
from datetime import date, timedelta
from random import Random
from statistics import median

import httpx

from scripts.benchmark.bench import Bench
from scripts.benchmark.server import API, API_SHEET, PAGES, SHEET_PAGE, Server, served
from scripts.benchmark.timing import against, duration, ratio, table

UNCHANGED = [SHEET_PAGE, f"{SHEET_PAGE}/options", PAGES]
UNCHANGED += [f"{PAGES}/{page}" for page in ("log", "story", "timeline", "rules", "desk")]
CROWD, ROWS = 100, 200_000


def _rate(server: Server, route: str) -> float:
    headers = (f"-H{name}: {server.client.headers[name]}" for name in ("Authorization", "Accept-Encoding"))
    url = str(server.client.base_url.join(server.path(route)))
    report = subprocess.check_output(["wrk", "-t1", "-c32", "-d1s", *headers, url], text=True)
    if "Non-2xx" in report:
        raise SystemExit(report)
    return float(re.findall(r"Requests/sec:\s*(\S+)", report)[0])


def unchanged(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        with served(*bench.demo(game)) as server:
            for route in UNCHANGED:
                server.get(route)
            rounds = [[_rate(server, x) for x in ("/api/health", *UNCHANGED)] for _ in range(bench.rounds)]
        empty, *others = zip(*rounds, strict=True)
        return [game, f"{median(empty):,.0f} a second", *(ratio(rates, empty) for rates in others)]

    headings = ["Game", "Empty route", "sheet", "options", "party", *(x.split("/")[-1] for x in UNCHANGED[3:])]
    table("Unchanged pages for 32 clients (at least 0.2 ×)", headings, map(row, bench.games))


async def _reaching(server: Server, tokens: list[str], awards: int) -> list[float]:
    """The server's CPU for each award, with a sheet page and a stream open for each token."""

    async def hears(lines: AsyncIterator[str]) -> None:
        while not (await anext(lines)).startswith("data:"):
            pass

    async def redraws(headers: dict[str, str], drawn: dict[str, str]) -> None:
        """As the page's script does."""
        asked = {"since": drawn.get("revision"), "shows": drawn.get("shows")}
        (await client.get(server.path(f"{PAGES}/revision"), params=asked, headers=headers)).raise_for_status()
        page = (await client.get(server.path(SHEET_PAGE), headers=headers)).raise_for_status()
        drawn.update(re.findall(r'data-(revision|shows)="([^"]*)"', page.text))

    pages = [dict[str, str]() for _ in tokens]
    people, costs = [{"Authorization": f"Bearer {token}"} for token in tokens], []
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    client = httpx.AsyncClient(base_url=server.client.base_url, limits=limits, timeout=60, trust_env=False)
    async with client, AsyncExitStack() as open_streams:
        route = server.path(f"{API}/stream?since={server.award().json()['entries'][-1]['number']}")
        opening = (open_streams.enter_async_context(client.stream("GET", route, headers=x)) for x in people)
        streams = [(await stream).raise_for_status().aiter_lines() for stream in opening]
        for _ in range(awards + 1):
            before = server.cpu()
            server.award()
            await asyncio.gather(*map(hears, streams), *map(redraws, people, pages))
            costs.append(server.cpu() - before)
    return costs[1:]


def crowd(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        with served(*bench.demo(game)) as server:
            tokens = [server.post(f"{API}/members", name=f"Guest {n}").json()["token"] for n in range(CROWD)]
            crowds = tokens[:1], tokens[:1] * CROWD, tokens
            one, *many = (asyncio.run(_reaching(server, some, bench.rounds)) for some in crowds)
        return [game, duration(median(one)), *(against(costs, one) for costs in many)]

    headings = ["Game", "One of each", "All one player's", "Each another player's"]
    title = f"The server's CPU for an award to reach {CROWD} pages and {CROWD} streams (at most 10 ×)"
    table(title, headings, map(row, bench.games))


def _log(seed: int) -> bytes:
    rng, first = Random(seed), date(2010, 1, 1)
    rows = (
        f"{first + timedelta(3650 * row // ROWS)},Guest {rng.randrange(200)},{rng.randint(1, 40)},Deed {row}"
        for row in range(ROWS)
    )
    return "\n".join(["Date,Character,XP,Note", *rows]).encode()


def importing(bench: Bench) -> None:
    def read(server: Server) -> float:
        time.sleep(0.05)
        return server.get(API_SHEET)

    with served(*bench.demo("freeform")) as server, ThreadPoolExecutor(1) as other:
        idle, busy = sorted(read(server) for _ in range(100)), []
        sent = other.submit(
            server.client.post, server.path(f"{API}/import?filename=log.csv"), content=_log(bench.seed)
        )
        while not sent.done():
            busy.append(read(server))
    busy.sort()
    cells = (against([busy[int(share * len(busy))]], [idle[int(share * len(idle))]]) for share in (0.5, 0.95))
    took = duration(sent.result().raise_for_status().elapsed.total_seconds())
    headings = ["The import", "Median read", "95th percentile", "Slowest"]
    title = f"A read during an import of {ROWS:,} rows, against an idle server (at most 3 ×)"
    table(title, headings, [[took, *cells, duration(busy[-1])]])
