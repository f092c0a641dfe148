"""Every route that the server has, as a campaign grows."""

import re
from collections.abc import Iterator
from pathlib import Path

from ledger.service import Ledger
from ledger.web import api, pages
from scripts.benchmark.bench import Bench
from scripts.benchmark.campaigns import HERO, legal_lines
from scripts.benchmark.commands import accepted, prepare, taking_back
from scripts.benchmark.server import API, PAGES, Server, served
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
LEFT_OUT = "/verify", "/export", "/fork", "/forks/download", "/desk/audit", "/stream", "/join/{token}"
ROUTES = [
    (method, re.sub(r":\w+}", "}", route.path).replace("{name}", "{who}"))
    for router in (*api.ROUTERS, *pages.ROUTERS)
    for route in router.routes
    for method in route.methods
]


def _commands(bench: Bench, store: Path, words: dict[str, object]) -> dict[str, dict[str, object]]:
    """By verb, the body for its own route."""
    with Ledger.open(store) as ledger:
        lines = accepted(store, words, bench.seed).items()
        parsed = ((verb, ledger.parse(line)) for verb, line in lines if verb != "portrait")
        return {verb: one.model_dump(mode="json", exclude_defaults=True, by_alias=True) for verb, one in parsed}


def _writes(server: Server, commands: dict[str, dict[str, object]]) -> Iterator[tuple[str, float]]:
    def sent(method: str, route: str, **body: object) -> tuple[str, float]:
        answer = server.client.request(method, server.path(route), **body)
        assert not answer.is_error, answer.text
        return f"{method} {route}", answer.elapsed.total_seconds()

    for verb, fields in commands.items():
        yield sent("POST", f"{API}/commands/{verb.replace(' ', '/')}", json=fields)
        newest = server.client.get(server.path(API)).json()["entries"]
        server.post(f"{API}/commands", line=taking_back(verb, newest))
    award, portrait = server.path("award {who} 1 {pool}"), f"{API}/characters/{{who}}/portrait"
    yield sent("POST", f"{API}/commands", json={"line": award})
    yield sent("POST", f"{API}/run", json={"script": award})
    yield sent("POST", f"{PAGES}/do", data={"verb": "line", "line": award})
    yield sent("POST", f"{API}/members", json={"name": "Guest"})
    yield sent("DELETE", f"{API}/members/{{member}}")
    yield sent("PATCH", f"{API}/settings", json={})
    yield sent("PUT", portrait, content=server.words["picture"].read_bytes())


def _each_route(bench: Bench, game: str, size: int) -> Iterator[tuple[str, float]]:
    """A write is sent once, so its time includes loading its code."""
    words = prepare(store := bench.copy(bench.campaign(game, size)), bench.seed)
    commands = _commands(bench, store, words)
    with served(store, HERO) as server:
        server.words |= words | {"item": "lamp", "format": "html", "number": words["newest"], "member": "Guest"}
        yield from _writes(server, commands)
        # So that the newest entries are many people's.
        server.post(f"{API}/run", script="\n".join(legal_lines(store, 100, bench.seed)))
        for route in (route for method, route in ROUTES if method == "GET" and not route.endswith(LEFT_OUT)):
            for query in next((asked for end, asked in QUERIES.items() if route.endswith(end)), [""]):
                if server.client.get(server.path(asked := route + query)).is_success:
                    yield f"GET {asked}", min(server.after_a_write(asked) for _ in range(bench.rounds))


def every_route(bench: Bench) -> None:
    found = bench.slowest(_each_route)
    rows = ([f"`{name}`", *map(duration, times)] for name, times in found.items())
    title = "Every route, just after a write to the hero, in its slowest game"
    table(title, ["Route", *(f"{size:,}" for size in bench.sizes)], rows)
    timed = {name.partition("?")[0] for name in found}
    print("\nNot timed:", ", ".join(name for name in map(" ".join, ROUTES) if name not in timed))
