import pytest

from ledger.access import SharedCampaign
from ledger.exchange.backup.format import backup_lines, restore
from ledger.service import Ledger
from tests.stores import BOTH_STORES


def test_a_token_lists_its_own_campaign(served):
    [found] = served.client("Ann").get("/api/campaigns").json()
    assert (found["id"], found["name"]) == (served.id, "The Ford")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("characters/mira/sheet", "sheet mira"),
        ("characters/Mira/sheet?at=5", "sheet Mira --at 5"),
        ("characters/Mira/why/health-max", "why Mira health-max"),
        ("characters/Mira/options", "options Mira --all"),
        ("characters/Mira/plan?goal=lore=2", "plan Mira lore=2"),
        ("characters/Nobody/sheet", "sheet Nobody"),
        ("party", "party"),
        ("log", "log"),
        ("diff?from=5", "diff --from 5"),
        ("replay", "replay"),
        ("audit", "audit"),
        ("verify", "verify"),
    ],
)
def test_a_query_gives_the_command_lines_json(served, cli, path, words):
    answer = served.client("GM").get(f"{served.api}/{path}").json()
    answer.pop("next", None)
    assert answer == cli(f"{words} --json", code=None).json


def test_a_refusal_is_the_command_lines_error(served, cli):
    response = served.client("Ann").post(f"{served.api}/commands/spend", json={"who": "Mira", "amount": 9})
    assert (response.status_code, response.json()) == (422, cli("spend Mira 9 --json", code=1).json)


@BOTH_STORES
def test_a_repeated_key_gives_the_first_answer_and_belongs_to_its_author(served):
    key = {"Idempotency-Key": "tonight"}
    first, again = (served.do("Ann", "raise Mira lore", headers=key).json() for _ in range(2))
    assert first["entries"] == again["entries"]
    assert served.do("Ann", "raise Mira stealth", headers=key).status_code == 409
    assert served.do("Bo", "raise Tam lore", headers=key).json()["entries"][0]["author"] == "Bo"
    assert served.ledger.sheet("Mira").values["lore"] == 1


def test_what_needs_the_gm_is_accepted_and_then_approved(served):
    asked = served.do("Ann", "award Mira 2")
    assert (asked.status_code, asked.json()["entries"]) == (202, [])
    served.client("GM").post(f"{served.api}/proposals/{asked.json()['proposal']['id']}/approve")
    assert served.ledger.sheet("Mira").values["points"] == 7


@BOTH_STORES
def test_a_kept_sheet_gives_way_at_once_to_another_process(served):
    ann, path = served.client("Ann"), f"{served.api}/characters/Tam/sheet"
    assert [ann.get(path).json()["values"]["points"] for _ in range(2)] == [5, 5]
    served.ledger.do("award Tam 1")
    assert ann.get(path).json()["values"]["points"] == 6
    served.ledger.do("undo")
    assert ann.get(path).json()["values"]["points"] == 5
    served.client("GM").patch(f"{served.api}/settings", json={"private_sheets": True})
    assert ann.get(path).status_code == 403
    SharedCampaign(served.ledger).revoke("Ann")
    assert ann.get(path).status_code == 401


@pytest.mark.parametrize(
    ("path", "cursor", "field"),
    [
        ("log", "since", "entries"),
        ("party", "offset", "characters"),
        ("members", "offset", "members"),
        ("proposals", "offset", "proposals"),
    ],
)
def test_pages_join_up_to_the_whole(served, path, cursor, field):
    served.ledger.run("new Pip\nnew Odo\nnew Una")
    for amount in (1, 2, 3):
        served.do("Ann", f"award Mira {amount}")
    gm, found, at = served.client("GM"), [], 0
    while at is not None:
        page = gm.get(f"{served.api}/{path}", params={"limit": 2, cursor: at}).json()
        assert len(page[field]) <= 2
        found, at = found + page[field], page["next"]
    assert len(found) > 2
    assert found == gm.get(f"{served.api}/{path}").json()[field]


def test_a_log_comes_in_once_and_goes_out_as_a_spreadsheet(served):
    gm, log = served.client("GM"), "Character,Points,Note\nMira,4,=1+1\n"
    added = [
        gm.post(f"{served.api}/import", params={"filename": "xp.csv", **more}, content=log).json()["added"]
        for more in ({"dry_run": True}, {}, {})
    ]
    assert added == [1, 1, 0]
    assert served.ledger.sheet("Mira").values["points"] == 9
    assert "'=1+1" in gm.get(f"{served.api}/log.csv").text


@BOTH_STORES
def test_a_backup_is_restored_as_a_campaign_of_its_own_and_never_into_one(served, tmp_path_factory):
    gm, outsider, elsewhere = served.client("GM"), served.client("outsider"), tmp_path_factory.mktemp("apart")
    restore(elsewhere / "copy.ledger", gm.get(f"{served.api}/export").content, "ford.jsonl")
    with Ledger.open(elsewhere / "copy.ledger") as copy:
        copy.do("award Mira 100")
        longer = b"".join(backup_lines(copy))
    assert outsider.post("/api/campaigns/restore", content=longer).status_code == 409
    assert gm.post(f"{served.api}/import", content=longer).status_code == 422
    assert served.ledger.sheet("Mira").values["points"] == 5

    with Ledger.start(elsewhere / "new.ledger", "Far Away", "freeform") as new:
        backup, head = b"".join(backup_lines(new)), new.verify().head
    made = gm.post("/api/campaigns/restore", content=backup).json()
    served.tokens["founder"] = made["invitation"]["token"]
    assert (
        served.client("founder").get(f"/api/campaigns/{made['campaign']['id']}/verify").json()["head"] == head
    )


def test_the_command_line_invites_lists_and_revokes(served, cli):
    served.tokens["Di"] = cli("invite Di --character Tam --json").json["token"]
    assert served.client("Di").get(f"{served.api}/me").json()["characters"] == ["Tam"]
    assert "Di" in cli("members").out
    cli("members --revoke di")
    assert served.client("Di").get(f"{served.api}/me").status_code == 401
