"""A server runs only listed functions, and none of them tells a player more than their role allows."""

import itertools
import json
from typing import get_args

import httpx
import pytest

from ledger.access import MemberAccess
from ledger.commands.fields import Kind
from ledger.errors import LedgerError
from ledger.remote import listed, wire
from ledger.views.past.log import news
from tests.remote.conftest import SEED
from tests.stores import pack_named

VIEWS = [name for name, module in listed.MODULES.items() if module in listed.VIEWS]
HIDDEN = SEED, "steward", "regretted", "987654", "a spy"


def post(table, member, name, content=b"", /, **arguments):
    token = table.invitations[member].token
    headers = {"Authorization": f"Bearer {token}", "Ledger-Release": wire.release()}
    address = f"{table.server.url}/api/campaigns/{token.rpartition('_')[0]}/calls/{name}"
    body = json.dumps(arguments).encode() + b"\n" + content
    return table.client.post(address, content=body, headers=headers)


@pytest.fixture
def table(table):
    with httpx.Client(trust_env=False) as table.client:
        yield table


def ways_to_ask(name, tam):
    """Each argument in turn takes each of its values, for each character."""
    tried = {
        "at": ["s0", "s1"], "start": ["1", "s0"], "end": ["s1"], "corrected": [True], "seen": [True],
        "word": ["money", "concept"], "words": [["money=1"], ["concept=x"]], "goals": [["lore=3"]],
        "kind": get_args(Kind) if name.startswith("candidates") else ["note"], "number": [0, 1, tam],
        "answer": ["2"], "name": ["Tam", "a"], "retired": [True], "gear": [True], "everything": [True],
        "search": ["ste", "reg", "spy"], "key": ["money"], "find": ["Tam"], "last": [50],
    }  # fmt: skip
    shape = wire.signature_of(listed.function_called(name)).shape.parameters
    filters = ["everything", "search", "key", "find", "last"] if "filters" in shape else []
    needed = {key: tried[key][0] for key, one in shape.items() if one.default is one.empty and key in tried}
    changes = [{}, *({key: value} for key in (*shape, *filters) for value in tried.get(key, ()))]
    party = [{"who": who} for who in ("Mira", "Tam", tam, None)] if "who" in shape else [{}]
    return [needed | change | who for change, who in itertools.product(changes, party)]


def test_no_view_gives_a_player_a_secret_a_private_sheet_redacted_text_or_the_seed(table):
    ledger = table.ledger
    ledger.run("award Mira 1 --note 'the steward' --secret\naward Tam 987654 money\nset Tam concept='a spy'")
    ledger.do(f"redact {ledger.do('set Mira concept=regretted').entries[-1].number}")
    MemberAccess.holding(ledger).configure({"private_sheets": True})
    tam, gms = ledger.sheet("Tam").id, ""
    for name in VIEWS:
        answers = [post(table, "Ann", name, **arguments) for arguments in ways_to_ask(name, tam)]
        assert all(answer.status_code < 500 for answer in answers), name
        assert name.endswith(("portrait", "expect")) or any(one.status_code == 200 for one in answers), name
        assert [word for word in HIDDEN for answer in answers if word in answer.text] == [], name
    gms = post(table, "GM", "log.log", everything=True).text
    assert [word for word in HIDDEN if word not in gms] == [SEED]


def test_what_is_not_listed_is_neither_asked_nor_answered(table):
    ledger = table.open("GM")
    for ask in (lambda: ledger.character("Mira"), lambda: ledger.view(news, 0, 5), ledger.together):
        with pytest.raises(LedgerError, match="needs the store"):
            ask()
    for name in ("log.news", "operations.play_here", "os.getcwd", "about.About", "log.__builtins__"):
        assert post(table, "GM", name).json()["error"]["rule"] == "unknown-call"


@pytest.mark.parametrize("name", VIEWS)
def test_a_views_result_is_plain_data(name):
    schema = wire.signature_of(listed.function_called(name)).result.json_schema(mode="serialization")
    assert not {"Character", "Rules", "Campaign", "Entry", "CampaignStarted"} & schema.get("$defs", {}).keys()
    assert '"seed"' not in json.dumps(schema)


@pytest.mark.parametrize(
    "arguments", [{"last": -1}, {"last": 2**70}, {"who": ["Mira"]}, {"search": "x" * 20_000}, {"context": 1}]
)
def test_arguments_that_do_not_fit_are_refused(table, arguments):
    assert post(table, "Ann", "log.log", **arguments).status_code == 422


def test_every_operation_but_a_players_own_is_the_gms(table):
    pack = pack_named("freeform").model_dump(mode="json", exclude_defaults=True)
    given = {
        "name": "Bo", "gm": True, "characters": [], "url": None, "character": "Tam", "to": "Ann", "number": 1,
        "dry_run": False, "anyway": True, "script": "", "options": {}, "files": [], "pack": pack, "note": "",
        "secret": False, "scrub": False, "former_head": None, "at": None, "server": "x", "who": None,
    }  # fmt: skip
    anyones = {"greeting.hello", "greeting.lasting", "greeting.count", "greeting.verify", "writes.do"}
    anyones |= {"operations.proposals", "operations.decline"}
    for name in listed.MODULES.keys() - VIEWS - anyones:
        takes = wire.signature_of(listed.function_called(name)).takes
        answer = post(table, "Ann", name, **{key: value for key, value in given.items() if takes(key)})
        assert answer.json()["error"]["rule"] == "gm-only", name
    assert post(table, "Ann", "audit.audit", under=pack).status_code == 403
    assert post(table, "Ann", "transfers.merge", b"x" * 1_100_000, options={}).status_code == 413


def test_a_pack_is_checked_by_the_server_and_a_file_is_never_a_path_there(table, tmp_path):
    unsound = {"name": "odd", "pools": {"luck": {"start": "nothing + 1"}}}
    answer = post(table, "GM", "writes.do", verb="rules adopt", fields={"pack": unsound})
    assert answer.json()["error"]["rule"] == "bad-pack", answer.text
    (house := tmp_path / "house.toml").write_text('extends = "freeform"')
    for line in (f"rules adopt {house}", f"fork {tmp_path}/made.ledger", f"merge {table.ledger.where}"):
        answer = post(table, "GM", "writes.run", script=line, options={}, files=[])
        assert answer.json()["error"]["rule"] == "no-file"
    assert not (tmp_path / "made.ledger").exists()


def test_a_players_command_says_that_it_became_a_proposal(table, cli):
    table.be("Ann")
    assert "would go to the GM" in cli("award Mira 3 --dry-run").out
    assert "Sent to the GM as proposal 1" in cli("award Mira 3").out
    assert cli("award Mira 4 --json").json["proposal"]["id"] == 2
    assert "It needs the GM" in cli("proposals").out
    assert "Withdrawn" in cli("decline 2").out
    for line in ("approve 1", "export all.jsonl", "fork mine.ledger", "members", "session Mine"):
        assert "[gm-only]" in cli(line, 1).err
    assert "[not-you]" in cli("note hello --as Bo", 1).err
    table.be("GM")
    assert "Mira" in cli("approve 1").out
