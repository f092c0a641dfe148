"""The pages without a browser: every link of every game, and forms filled in badly."""

import html
import re
from random import Random

import pytest

from ledger.access import SharedCampaign
from ledger.commands.table import COMMANDS
from ledger.service import Ledger
from ledger.service.demo import demo_of, demos, play
from ledger.web.pages.history import ENTRIES
from ledger.web.pages.sheets import CARDS
from tests.web.routes import ROUTES


def links_in(page):
    return [html.unescape(link) for link in re.findall(r'href="(/c/[^"#]*|\?[^"]*)"', page.text)]


def sort_of(link):
    """Links that differ only in a number, a name or a trait lead to the same sort of page."""
    return re.sub(r"\d+|(?<=/why/)[^?]*|\b(who|traits|holdings|items|picks|trait|pool)=[^&]*", "", link)


@pytest.mark.parametrize("pack", demos())
def test_every_sort_of_link_leads_somewhere(served, tmp_path, pack):
    with play(demo_of(pack), tmp_path / "demo.ledger") as ledger:
        ledger.do("new Draft")
        served.tokens["host"] = (shared := SharedCampaign(ledger)).invite("GM", gm=True).token
        ledger.do("set Draft name=Latecomer")
        first = [f"/c/{shared.id}", f"/c/{shared.id}/characters/Latecomer/create"]
        by_kind = {entry.kind: entry.number for entry in ledger.log(everything=True)}
        amends = [f"/c/{shared.id}/amend/{number}" for number in by_kind.values()]
    gm, waiting, seen = served.client("host"), [*first, *amends], set()
    while waiting:
        page = gm.get(link := waiting.pop(0), follow_redirects=True)
        assert page.status_code == 200 or ("preview" in link and page.status_code == 422), link
        # The demo has a motto and a house that begin with the word.
        assert not re.search(r"\bNone\b(?! Pass| that will)|Undefined|object at 0x", page.text), link
        for found in links_in(page):
            found = link.partition("?")[0] * found.startswith("?") + found
            waiting += [found] * (sort_of(found) not in seen)
            seen.add(sort_of(found))
    assert len(seen) > 25


def test_a_form_sent_twice_from_one_page_is_one_request(served):
    form = {"verb": "raise", "who": "mira", "traits": "lore", "nonce": "one drawing"}
    assert [served.browser("Ann").post(f"{served.home}/do", data=form).status_code for _ in range(2)] == [
        200
    ] * 2
    assert served.ledger.sheet("Mira").values["lore"] == 1


def test_the_evening_is_recorded_whole_or_not_at_all(served):
    form = {"begin": "yes", "who": ["mira"], "amount.points": "3", "gifts": "bless", "unit": "w"}
    gm, head = served.browser("GM"), served.ledger.about().entries
    assert gm.post(f"{served.home}/desk/evening", data=form | {"time": "soon"}).status_code == 422
    assert served.ledger.about().entries == head

    gm.post(f"{served.home}/desk/evening", data=form | {"time": "1"})
    mira, tam = (served.ledger.sheet(who).values for who in ("Mira", "Tam"))
    assert [(one["points"], one["luck"], one["downtime"]) for one in (mira, tam)] == [(8, 3, 21), (5, 2, 14)]
    assert served.ledger.sessions()[-1].present == ["Mira"]


def test_long_lists_come_a_page_at_a_time(served):
    served.ledger.run("\n".join(f"new Extra{n}" for n in range(60)))
    gm, cards, entries = served.browser("GM"), [], []
    for path, pattern, found, most in (("", "member", cards, CARDS), ("/log", "entry", entries, ENTRIES)):
        following = [""]
        while following:
            page = gm.get(served.home + path + html.unescape(following[0])).text
            some = re.findall(rf'id="{pattern}-(\d+)"', page)
            assert len(some) <= most
            found += map(int, some)
            following = re.findall(r'href="([^"]*)" rel="next"', page)
    assert len(set(cards)) == len(cards) == 62
    assert entries == list(range(served.ledger.about().entries, 0, -1))
    assert "Extra59" in gm.get(served.home, params={"who": "ra59"}).text


def test_the_charts_follow_what_was_earned_spent_and_raised(served):
    served.ledger.run("raise Mira lore=2\nsession\naward Mira 4\nraise Mira lore")
    charts = [served.browser("Ann").get(f"{served.home}/timeline?who=Mira&at={at}").text for at in ("s1", "s2")]
    told = [re.findall(r"<circle[^>]*><title>Mira ?(\w*): (\d+)", page) for page in charts]
    assert told == [
        [("earned", "5"), ("spent", "2"), ("", "2")],
        [("earned", "9"), ("spent", "3"), ("", "3")],
    ]


def test_the_timeline_stops_at_imported_days_and_then_at_sessions(served, tmp_path):
    with Ledger.start(tmp_path / "log.ledger", "From a log", "freeform") as ledger:
        served.tokens["host"] = (shared := SharedCampaign(ledger)).invite("GM", gm=True).token
    gm = served.client("host")
    log = "Date,Character,Amount\n2020-03-01,Anke,5\n2020-03-08,Anke,-2\n2020-03-08,Jo,1\n2020-04-02,Anke,4\n"
    imported = gm.post(f"/api/campaigns/{shared.id}/import?filename=xp.csv", content=log)
    assert imported.is_success, imported.text

    page = gm.get(f"/c/{shared.id}/timeline", params={"who": "Anke", "at": "2020-03-20"}).text
    assert 'value="2" data-points="#1 2020-03-01 2020-03-08 2020-04-02 "' in page
    told = re.findall(r"<circle[^>]*><title>Anke ?(\w*): (\d+)", page)
    assert told == [("earned", "5"), ("spent", "2"), ("", "3")]
    assert "<del>5</del>" in page

    for line in ("session --date 2020-05-01", "award Anke 10"):
        gm.post(f"/api/campaigns/{shared.id}/commands", json={"line": line}).raise_for_status()
    for at, stop, earned, left in (("2020-03-20", 2, "5", "3"), ("s0", 4, "9", "7"), ("", 5, "19", "17")):
        page = gm.get(f"/c/{shared.id}/timeline", params={"who": "Anke", "at": at}).text
        assert f'value="{stop}" data-points="#1 2020-03-01 2020-03-08 2020-04-02 s0 s1 "' in page
        assert re.findall(r"<circle[^>]*><title>Anke ?\w*: (\d+)", page) == [earned, "2", left]


def test_the_desk_hands_a_character_over(served):
    served.browser("GM").post(f"{served.home}/desk/hand", data={"character": "Mira", "to": "Bo"})
    played = [served.client(name).get(f"{served.api}/me").json()["characters"] for name in ("Ann", "Bo")]
    assert played == [[], ["Mira", "Tam"]]


ODD = ["", " ", "0", "-1", "8", "9" * 30, "1e9", "²", "\0", "'", "--", "..", "s99", "2026-13-01", "é" * 3000]
PLAUSIBLE = ["mira", "tam", "all", "lore", "rope", "points", "lucky", "yes", "1", "s1", "2d", "undo"]
FIELDS = [
    "who", "at", "from", "to", "before", "page", "all", "pool", "trait", "family", "step", "corrected",
    "amends", "line", "entries", "traits", "rank", "holdings", "choice", "items", "count", "price", "amount",
    "time", "point", "text", "note", "seen", "cascade", "only", "picks", "roll", "dice", "name", "title",
    "date", "begin", "amount.points", "gifts", "rules", "taker", "what", "like", "grants", "refunds",
    "fields.name", "fields.concept", "link", "remark", "form",
]  # fmt: skip


@pytest.mark.parametrize("role", ["GM", "Ann"])
def test_no_form_or_address_is_answered_with_a_server_error(served, role, request):
    rng, client = Random(role), served.client(role)
    pages = [route for route in ROUTES if not route.path.startswith("/api/")]
    pages += [route for route in pages if route.path.endswith("/do")] * 10
    for _ in range(6000 if request.config.getoption("--long") else 250):
        route = rng.choice(pages)
        sent = {name: rng.choice(rng.choice([ODD, PLAUSIBLE])) for name in rng.sample(FIELDS, rng.randrange(8))}
        sent = {"who": "mira", "verb": rng.choice([*COMMANDS, "bless", "line", "other"])} | sent
        sent |= rng.choice([{}, {"preview": "1"}])
        path = re.sub(
            r"{(?!id)\w+}", lambda _: rng.choice(["3", "8", "mira", "lore", "9" * 30, "-1"]), route.path
        )
        how = {"params" if route.method == "GET" else "data": sent}
        assert client.request(route.method, path.format(id=served.id), **how).status_code < 500, (route, sent)
