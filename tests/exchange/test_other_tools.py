"""Other tools' own files come in with their history, or are refused by name."""

import json

import pytest

from ledger.errors import Refusal
from tests.exchange.files import balances, bring, remarks, rows

LEAGUE = """name,race,class_and_levels,faction,background,lifestyle,portrait_url,publicly_visible
Odo Marsh,dwarf,Cleric-3,,,,,false
type,adventure_title,session_num,date_played,xp_gained,gp_gained,downtime_gained,renown_gained,notes,date_dmed
MAGIC ITEM,name,rarity,location_found,table,table_result,notes
PurchaseLogEntry,,,2025-04-02 00:00:00 UTC,,-12.25,,,Rope,
CharacterLogEntry,The ford,1,2025-03-14 19:00:00 UTC,,80.5,10.0,1,"Wet,
and cold",
MAGIC ITEM,Dry boots,common,The ford,,,
TradeLogEntry,,,2025-03-20 00:00:00 UTC,,,-5.0,,,
TRADED MAGIC ITEM,Dry boots,common,The ford,,,
DmLogEntry,The mill,1,,300,20.0,,,,2025-03-28 18:00:00 UTC
"""


def chummer(*expenses, karma=4, nuyen="250.500", more=""):
    listed = "".join(
        f"<expense><date>{day}T10:00:00</date><amount>{amount}</amount><reason>Run &amp; gun</reason>"
        f"<type>{kind}</type><undo><type>Other</type></undo></expense>"
        for day, amount, kind in expenses
    )
    own = f"<name>Odo Marsh</name><alias>Wick</alias><karma>{karma}</karma><nuyen>{nuyen}</nuyen>{more}"
    gear = "<gears><gear><name>Rope</name><karma>99</karma></gear></gears>"
    whole = f"<character>{own}{gear}<expenses>{listed}</expenses></character>"
    return f'\ufeff<?xml version="1.0" encoding="utf-8"?>{whole}'


RUNS = [("2079-05-02", -2, "Karma"), ("2079-05-01", 6, "Karma"), ("2079-05-01", "250.5", "Nuyen")]


def actor(game, **parts):
    return json.dumps({"name": "Odo", "type": "character", "items": [], "_stats": {"systemId": game}} | parts)


def star_wars(*log, available=15):
    flags = {"starwarsffg": {"xpLog": log}}
    return actor("starwarsffg", system={"experience": {"total": 40, "available": available}}, flags=flags)


def warhammer(*log, total=90, spent=25):
    entries = [{"amount": amount, "reason": "Why", "type": kind} for amount, kind in log]
    return actor("wfrp4e", system={"details": {"experience": {"total": total, "spent": spent, "log": entries}}})


def entry(action, cost, day):
    return {"action": action, "xp": {"cost": cost}, "date": day, "description": "Why"}


GCS = json.dumps(
    {
        "total_points": 104,
        "points_record": [
            {"when": "2025-03-21T20:00:00-08:00", "points": 4, "reason": "The mill"},
            {"when": "2025-03-14T20:00:00-08:00", "points": 100},
        ],
        "profile": {"name": "Odo", "portrait": "A" * 200_000},
    }
)
STAR_WARS = star_wars(entry("purchased", "25", "2025-03-21"), entry("granted", 40, "2025-03-14"))
FILES = {
    "odo.csv": (LEAGUE, {"Odo Marsh": {"experience": 300, "money": 88.25, "downtime": 5}}),
    "wick.chum5": (chummer(*RUNS), {"Wick": {"experience": 4, "money": 250.5}}),
    "odo.gcs": (GCS, {"Odo": {"experience": 104}}),
    "star-wars.json": (STAR_WARS, {"Odo": {"experience": 15}}),
    "warhammer.json": (warhammer((90, "total"), (35, "spent"), (-10, "spent")), {"Odo": {"experience": 65}}),
}


@pytest.mark.parametrize("name", FILES)
def test_each_gives_the_tools_own_balances_whatever_it_is_called(start, name):
    ledger, (content, expected) = start("freeform"), FILES[name]
    report = bring(ledger, content, name)
    assert balances(ledger) == expected
    assert report.reading.tool
    assert not remarks(report, "brought-forward") + remarks(report, "below-zero")
    assert bring(ledger, content, "upload").added == 0


@pytest.mark.parametrize(("content", "amounts"), [(GCS, [100, 4]), (STAR_WARS, [40, -25])], ids=["gcs", "ffg"])
def test_a_log_that_runs_newest_first_keeps_its_days(start, content, amounts):
    ledger = start("freeform")
    bring(ledger, content, "upload")
    assert rows(ledger) == [("Odo", "2025-03-14", amounts[0]), ("Odo", "2025-03-21", amounts[1])]


def test_a_date_in_the_games_calendar_is_kept_and_counts_from_today(start):
    ledger = start("freeform")
    report = bring(ledger, chummer(*RUNS), "wick.chum5")
    assert {day for _, day, _ in rows(ledger)} == {ledger.clock().date().isoformat()}
    assert report.entries[-1].details["written"] == "2079-05-02"


def test_what_a_tools_log_lacks_is_brought_forward_once(start):
    ledger = start("freeform")
    assert remarks(bring(ledger, warhammer((30, "total"), spent=0), "odo.json"), "brought-forward")
    assert [amount for *_, amount in rows(ledger)] == [60, 30]
    bring(ledger, warhammer((30, "total"), (5, "total"), total=100, spent=0), "odo.json")
    assert balances(ledger) == {"Odo": {"experience": 100}}


def test_an_older_star_wars_log_is_in_sentences(start):
    ledger = start("freeform")
    bring(
        ledger,
        star_wars(
            "<font><b>2025-03-21</b>: spent <b>25</b> XP for <b>Lore</b> (15 available, 40 total)</font>",
            "<font><b>2025-03-14</b>: GM granted <b>40</b> XP, reason: Ford (40 available, 40 total)</font>",
        ),
        "odo.json",
    )
    assert [(one.note, *one.amounts.values()) for one in ledger.log(kind="row-imported")] == [
        ("Ford", 40),
        ("Lore", -25),
    ]


@pytest.mark.parametrize(
    ("content", "name", "said"),
    [
        (actor("dnd5e", system={"details": {"xp": {"value": 900}}}), "odo.json", "Foundry's dnd5e"),
        ('{"success": true, "build": {"name": "Odo", "ancestry": "Dwarf"}}', "odo.json", "Pathbuilder"),
        ('<?xml version="1.0"?><document signature="Hero Lab"/>', "odo.xml", "Hero Lab"),
        (b"PK\x03\x04", "odo.por", "Hero Lab"),
        ('<?xml version="1.0"?><character><xp>5</xp></character>', "odo.xml", "not Chummer's"),
        (chummer(more="<created>False</created>"), "wick.chum5", "still in creation"),
        (star_wars(entry("stolen", 5, "2025-03-14")), "odo.json", "earned or spent"),
    ],
    ids=range(7),
)
def test_a_file_with_no_reader_is_refused_by_name(start, content, name, said):
    with pytest.raises(Refusal, match=said):
        bring(start("freeform"), content, name)
