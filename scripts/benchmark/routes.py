"""Every route that the server has, as a campaign grows."""

import re
from collections.abc import Iterator

from ledger.web import api, pages
from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO, legal_lines
from scripts.benchmark.commands import prepare
from scripts.benchmark.server import API, PAGES, served
from scripts.benchmark.timing import duration, table

# By a route's ending, each way in which it is asked. Any other is asked once, with no query.
QUERIES = {
    "/sheet": ["", "?at=s1"],
    "/plan": ["?goal={trait}"],
    "/expect": ["?claim=has:lamp"],
    "/log": ["", "?who={who}"],
    "/do": ["?verb=award&who={who}"],
    "/diff": ["?from=s1&who={who}"],
    # With no name, these read the whole campaign, as the commands do.
    **{ending: ["?who={who}"] for ending in ("/log/totals", "/log.csv", "/replay", "/audit")},
}
LEFT_OUT = "/verify", "/export", "/desk/audit", "/stream", "/join/{token}"
ROUTES = [
    (method, re.sub(r":\w+}", "}", route.path).replace("{name}", "{who}"))
    for router in (*api.ROUTERS, *pages.ROUTERS)
    for route in router.routes
    for method in route.methods
]


def _each_route(bench: Bench, game: str, size: int) -> Iterator[tuple[str, float]]:
    words = prepare(store := bench.copy(bench.campaign(game, size)), bench.seed)
    evening = legal_lines(store, 100, bench.seed)  # so that the newest entries are many people's
    with served(store, HERO) as server:
        server.post(f"{API}/run", script="\n".join(evening))
        server.words |= words | {"item": "lamp", "format": "html", "number": words["newest"]}
        server.client.put(
            server.path(f"{API}/characters/{{who}}/portrait"), content=words["picture"].read_bytes()
        )
        award = server.path("award {who} 1 {pool}")
        for route, body in {
            f"{API}/commands": {"json": {"line": award}},
            f"{API}/run": {"json": {"script": award}},
            f"{PAGES}/do": {"data": {"verb": "line", "line": award}},
        }.items():
            answers = [server.client.post(server.path(route), **body) for _ in range(bench.rounds + 1)]
            assert not any(answer.is_error for answer in answers), answers[-1].text
            yield f"POST {route}", min(answer.elapsed.total_seconds() for answer in answers)
        for route in (route for method, route in ROUTES if method == "GET" and not route.endswith(LEFT_OUT)):
            for query in next((asked for end, asked in QUERIES.items() if route.endswith(end)), [""]):
                if server.client.get(server.path(route + query)).is_success:
                    yield (
                        f"GET {route}{query}",
                        min(server.after_a_write(route + query) for _ in range(bench.rounds)),
                    )


def every_route(bench: Bench) -> None:
    found = bench.slowest(_each_route)
    rows = ([f"`{name}`", *map(duration, times)] for name, times in found.items())
    title = "Every route, just after a write to the hero, in its slowest game"
    table(title, ["Route", *(f"{size:,}" for size in bench.sizes)], rows)
    timed = {name.partition("?")[0] for name in found}
    print("\nNot timed:", ", ".join(name for name in map(" ".join, ROUTES) if name not in timed))
