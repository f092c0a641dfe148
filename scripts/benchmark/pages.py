"""What one person waits for in a browser."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from statistics import median

from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO
from scripts.benchmark.server import API, API_SHEET, PAGES, SHEET_PAGE, Server, served
from scripts.benchmark.timing import against, duration, table

TIMELINE, STEPS = f"{PAGES}/timeline", 8
_TRANSFERRED = "performance.getEntries().reduce((sum, one) => sum + (one.transferSize ?? 0), 0)"


def _in_turns(rounds: int, *asked: tuple[Server, str]) -> list[tuple[float, ...]]:
    """Each route's seconds after a write, leaving out the round that warms the code."""
    times = [[server.after_a_write(route) for server, route in asked] for _ in range(5 * rounds + 1)]
    return list(zip(*times[1:], strict=True))


def _steps(server: Server) -> list[str]:
    """The Timeline, opened and stepped once, and then some stops that nobody has visited."""
    sessions = len(server.client.get(server.path(f"{API}/sessions")).raise_for_status().json())
    server.get(TIMELINE)
    server.get(f"{TIMELINE}?at=s0")
    return [f"{TIMELINE}?at=s{n}" for n in range(1, sessions, -(-sessions // STEPS))]


def pages(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        with served(*bench.demo(game)) as server:
            routes = API_SHEET, SHEET_PAGE, f"{SHEET_PAGE}/options"
            api, sheet, options = _in_turns(bench.rounds, *((server, route) for route in routes))
            cells, steps = [duration(median(api)), against(sheet, api), against(options, api)], _steps(server)
            for visits in (steps, steps * bench.rounds):
                times = [(server.after_a_write(step), server.after_a_write(API_SHEET)) for step in visits]
                cells.append(against(*zip(*times, strict=True)))
            return [game, *cells]

    headings = ["Game", "The API's sheet", "Sheet page (2.5 ×)", "Options page (2.5 ×)"]
    headings += ["A new stop of the Timeline (4 ×)", "A stop seen before (4 ×)"]
    table("On the demo, just after a write, against the API's sheet", headings, map(row, bench.games))


def timeline(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        with ExitStack() as running:
            stores = (bench.copy(bench.campaign(game, size), f"{size}.ledger") for size in bench.ends)
            small, large = (running.enter_context(served(store, HERO)) for store in stores)
            few, many = _steps(small), _steps(large)
            first = [
                median(map(server.after_a_write, steps)) for server, steps in ((large, many), (small, few))
            ]
            again = _in_turns(bench.rounds, (large, many[len(many) // 2]), (small, few[len(few) // 2]))
        return [game, against(first[:1], first[1:]), against(*again)]

    title = "A step of the Timeline after a write, at {1:,} against {0:,} (at most 2 ×)".format(*bench.ends)
    table(title, ["Game", "A new stop", "A stop seen before"], map(row, bench.games))


def games(bench: Bench) -> None:
    def row(game: str) -> list[str]:
        with served(*bench.demo(game)) as server:
            routes = API_SHEET, f"{API}/characters/{{who}}/options"
            return [game, *(against(*_in_turns(bench.rounds, (server, x), (chronicle, x))) for x in routes)]

    with served(*bench.demo("chronicle")) as chronicle:
        rows = (row(game) for game in bench.games if game != "chronicle")
        table("After a write, against chronicle (srd5e at most 1.5 ×)", ["Game", "Sheet", "`options`"], rows)


def weight(bench: Bench) -> None:
    from playwright.sync_api import sync_playwright

    def visits(server: Server) -> Iterator[str]:
        link = server.post(f"{API}/members", name="Visitor", gm=True).json()
        with browser.new_context(base_url=str(server.client.base_url)) as context:
            context.request.post("/join", form={"link": link["token"]}, max_redirects=0)
            page = context.new_page()
            for _ in range(2):
                assert page.goto(server.path(SHEET_PAGE), wait_until="networkidle").ok
                yield f"{page.evaluate(_TRANSFERRED) / 1000:.1f} kB"
                page.goto("about:blank")
                server.award()

    def row(game: str) -> list[str]:
        with served(*bench.demo(game)) as server:
            return [game, *visits(server)]

    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        headings = ["Game", "A first visit (120 kB)", "A later one (12 kB)"]
        table("What Chromium fetches for a sheet", headings, map(row, bench.games))
