"""docs/anywhere.md's examples print what it shows, and docs/api.md names every route."""

import re

from tests.test_manual import blocks, read

SHOWN = "https://ledger.example.org"


def test_the_examples_print_what_is_shown(cli, start, loopback, tmp_path):
    (tmp_path / "server").mkdir()
    script, store = "new Kit\nsession One --date 2026-01-01\naward Kit 10", tmp_path / "server" / "salt.ledger"
    start("freeform", script, "The Salt Road", store)
    tokens = {"ANNS-TOKEN": loopback.invite(store, "Ann", "Kit"), "TOKEN": loopback.invite(store)}
    loopback.hold(store)
    for kind, block in blocks("docs/anywhere.md"):
        block = block.replace(SHOWN, loopback.url)
        if kind == "python":
            exec(block)
        for line, shown in re.findall(r"^\$ ledger (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            answer = cli(re.sub("[A-Z-]*TOKEN", lambda found: tokens[found[0]].token, line), None)
            said = answer.out + answer.err
            assert re.fullmatch(re.escape(shown).replace("…\\\n", r"(?:.*\n)*"), said), f"{line}\n{said}"
            assert answer.code == 0 or "…" not in shown, said


def test_the_api_page_names_every_route_and_no_other(loopback):
    routes = {
        f"{method.upper()} {re.sub('^/commands/.*', '/commands/{verb}', short)}"
        for path, methods in loopback.app.openapi()["paths"].items()
        for short in [path.removeprefix("/api/campaigns/{id}") or path]
        for method in methods
    }
    assert set(re.findall(r"`((?:GET|POST|PUT|PATCH|DELETE) /\S+)`", read("docs/api.md"))) == routes
