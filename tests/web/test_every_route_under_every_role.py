from io import BytesIO

import pytest
from PIL import Image

from ledger.commands.table import VERBS
from tests.web.conftest import SEED
from tests.web.routes import ROUTES, STREAM

OPEN = {"GET /api/health"}
BY_LINK = {"GET /join/{token}", "POST /join"}  # these ask for a link, whoever is signed in
ANY_GMS = {"POST /api/campaigns", "POST /api/campaigns/restore", "POST /campaigns", "POST /campaigns/restore"}
GMS = {
    *(f"{method} /api/campaigns/{{id}}/{rest}" for method, rest in map(str.split, [
        "POST rules/adopt", "POST audit", "POST run", "GET members", "POST members", "PATCH settings",
        "DELETE members/{member:path}", "POST proposals/{proposal}/approve", "POST import", "GET export",
        "POST handovers", "GET fork", "POST compare", "POST merge",
    ])),
    "POST /c/{id}/proposals/{proposal}/approve",
    *(str(route) for route in ROUTES if "/desk" in route.path),
}  # fmt: skip
READS = [route for route in ROUTES if route.method == "GET" and "{id}" in route.path and route != STREAM]
SECRET = "the steward did it"


def outcome(response):
    return {401: "stranger", 403: "forbidden"}.get(response.status_code) or (
        "no such campaign" if "unknown-campaign" in response.text else "admitted"
    )


def expected(route, role):
    if str(route) in OPEN:
        return "admitted"
    if str(route) in BY_LINK or role in (None, "revoked"):
        return "stranger"
    if role == "outsider" and "{id}" in route.path:
        return "no such campaign"
    return "forbidden" if role == "Ann" and str(route) in GMS | ANY_GMS else "admitted"


@pytest.mark.parametrize("role", [None, "revoked", "outsider", "Ann", "GM"])
def test_each_route_admits_only_its_roles(served, role):
    assert {str(route) for route in ROUTES} >= OPEN | BY_LINK | ANY_GMS | GMS
    served.do("Ann", "award Mira 1")
    served.ledger.do("give Mira rope")
    Image.new("RGB", (8, 8)).save(picture := BytesIO(), "PNG")
    served.client("GM").put(f"{served.api}/characters/Tam/portrait", content=picture.getvalue())
    client, head = served.client(role), served.ledger.about().entries
    for route in ROUTES:
        if route != STREAM or expected(route, role) != "admitted":
            pictured = (
                {"name": "Tam", "who": "Tam"}
                if str(route).startswith("GET") and route.path.endswith("/portrait")
                else {}
            )
            response = route.send(client, served.id, **pictured)
            assert outcome(response) == expected(route, role), str(route)
            if route.method == "GET" and expected(route, role) == "admitted":
                assert response.status_code in (200, 303), f"{route}: {response.text}"
            if role in (None, "revoked", "outsider"):
                assert "The Ford" not in response.text and "Mira" not in response.text, str(route)
    assert role == "GM" or served.ledger.about().entries == head


def test_every_command_has_a_route():
    assert {f"/api/campaigns/{{id}}/commands/{verb}" for verb in VERBS} <= {route.path for route in ROUTES}


def everything_shown(served, role, **filled):
    client = served.client(role)
    return "\n".join(route.send(client, served.id, **filled).text for route in READS)


def test_secret_notes_and_the_seed_reach_no_player(served):
    numbers = [
        served.do("GM", f"{line} --secret").json()["entries"][-1]["number"]
        for line in (
            f"note '{SECRET}'",
            f"note Mira '{SECRET}'",
            f"award Mira 1 --note '{SECRET}'",
            f"grant Mira stealth=2 --note '{SECRET}'",
            f"raise Mira swords --waive training-time --note '{SECRET}'",
            f"lose Mira 1 health --note '{SECRET}'",
            f"undo --note '{SECRET}'",
            f"session --note '{SECRET}'",
        )
    ]
    ann = served.client("Ann")
    shown = [everything_shown(served, "Ann"), ann.get(f"{served.api}/characters/Mira/sheet.html").text]
    for number in (1, *numbers):
        shown.append(ann.get(f"{served.home}/amend/{number}").text)
        for line in (
            f"undo {number} --dry-run",
            f"undo {number}",
            f"redo {number}",
            f"amend {number} burn Mira",
        ):
            shown.append(served.do("Ann", line).text)
    shown += [
        served.do("Ann", line).text for line in ("undo 3", "undo 3 --cascade", "rewind Mira s0 --cascade")
    ]
    shown += [ann.get(f"{served.api}/characters/Mira/why/{key}").text for key in ("stealth", "swords")]
    shown += [ann.get(f"{served.api}/proposals").text, ann.get(served.home).text]

    assert "kept secret" in shown[0]
    assert not [text for text in shown if SECRET in text or SEED in text]
    gms = everything_shown(served, "GM")
    assert SECRET in gms and SEED in gms


def test_a_private_sheet_reaches_no_other_player(served):
    served.do("Bo", "set Tam concept='a spy for the duke'")
    served.do("GM", "award Tam 987654 money")
    assert "987654" in everything_shown(served, "Ann")

    served.client("GM").patch(f"{served.api}/settings", json={"private_sheets": True})
    shown = everything_shown(served, "Ann") + everything_shown(
        served, "Ann", name="Tam", who="Tam", key="money"
    )
    ann = served.client("Ann")
    for path in ("log", "log.csv", "replay", "audit", "diff"):
        for who in ("Tam", "all", "Mira,Tam"):
            shown += ann.get(f"{served.api}/{path}", params={"who": who, "from": "1"}).text
    for path in ("", "/log", "/story", "/timeline", "/do"):
        shown += ann.get(served.home + path, params={"who": "Tam", "verb": "set"}).text
    assert "987654" not in shown and "987,654" not in shown and "a spy" not in shown
    assert ann.get(f"{served.api}/characters/Mira/sheet").status_code == 200


def test_no_token_is_kept_in_the_store_or_a_backup(served, tmp_path):
    kept = served.client("GM").get(f"{served.api}/export").content
    kept += b"".join(file.read_bytes() for file in tmp_path.glob("*.ledger*"))
    assert b'"token_hash"' in kept
    assert not [token for token in served.tokens.values() if token.partition("_")[2].encode() in kept]
