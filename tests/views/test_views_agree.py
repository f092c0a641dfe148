"""At every point, on each clock, the log, the story, a diff and the charts all say what the sheet says."""

import csv
from collections import defaultdict
from contextlib import suppress
from random import Random

import pytest

from ledger.errors import Refusal
from ledger.exchange.spreadsheet import log_csv
from ledger.views.past.log import totals
from ledger.views.past.timeline import timeline
from ledger.views.statement import spendable
from scripts.simulation import HOUSE_RULES, creation
from tests.history.test_two_clocks import NAMES, MessyTable


def messy_campaign(ledger, rng):
    ledger.run("\n".join(line for name in NAMES for line in creation(rng, ledger.rules(), name)))
    table = MessyTable(ledger, rng)
    table.begin_session()

    def correct():
        number, who = rng.randint(4, ledger.about().entries), rng.choice(NAMES)
        pool = ledger.rules().pack.gear.pool or ledger.rules().pack.award.pool
        lines = [
            f"undo {number} --cascade",
            f"undo {number} --keep",
            f"amend {number} award {who} 3 {pool} --keep",
        ]
        [entry] = ledger.log(everything=True, since=number - 1, first=1)
        if not entry.character:
            return
        with suppress(Refusal):
            ledger.do(rng.choice([*lines, "redo"]))

    acts = [table.begin_session, table.insert_session, table.remove_session, table.move_award]
    acts += [table.import_old_row, table.book_late, table.play, correct]
    for act in rng.choices(acts, [2, 1, 1, 2, 2, 8, 14, 5], k=70):
        act()


@pytest.fixture
def campaigns(game, start, tmp_path, request):
    def campaigns():
        for seed in range(25 if request.config.getoption("--long") else 1):
            messy_campaign(ledger := start(game, at=tmp_path / f"{seed}.ledger"), Random(f"{game}/{seed}"))
            yield ledger

    return campaigns()


def pools_of(ledger, who, at=None, corrected=False):
    values = ledger.sheet(who, at, corrected).values
    return {pool: values[pool] for pool in spendable(ledger.rules()) if values.get(pool)}


def summed(entries, pools):
    """Checks on the way that each balance is the sum of the lines above it."""
    sums = defaultdict(int)
    for balance in (one for entry in entries for one in entry.balances if one.key in pools):
        sums[balance.key] = round(sums[balance.key] + balance.change, 2)
        assert sums[balance.key] == balance.value
    return {pool: total for pool, total in sums.items() if total}


def check_the_logs(ledger, who, pools):
    today = pools_of(ledger, who)
    for listing in ({}, {"order": "number"}, {"everything": True}):
        assert summed(ledger.log(who, **listing), pools) == today
        rows = list(
            csv.DictReader(b"".join(log_csv(ledger.log(who, **listing))).decode("utf-8-sig").splitlines())
        )
        for pool, value in today.items():
            assert round(sum(float(row[ledger.rules().label(pool)] or 0) for row in rows), 2) == value
    for entry in list(ledger.log(who, everything=True))[::7]:
        at = str(entry.number)
        assert summed(ledger.log(who, through=at, everything=True), pools) == pools_of(ledger, who, at)


def check_a_session(ledger, who, pools, number, corrected):
    at, sheet = f"s{number}", ledger.sheet(who, f"s{number}", corrected)
    then = pools_of(ledger, who, at, corrected)
    assert summed(ledger.log(who, through=at, everything=not corrected), pools) == then
    [member] = [one for one in ledger.party(at, corrected, retired=True).characters if one.name == who]
    assert member.values == sheet.values
    for pool in then:
        plots = ledger.view(timeline, [sheet.id], at, "", corrected, pool, pool).plots
        (earned, spent), [value] = plots["pool"].series, plots["trait"].series
        assert round(earned.here - spent.here, 2) == value.here == then[pool]
    other = ledger.sheet(who, at, not corrected)
    assert sheet.other_clock or other.values == sheet.values


def changes_in(differences, pools):
    return {x.key: round(x.after - x.before, 2) for one in differences for x in one.changes if x.key in pools}


def check_the_story(ledger, who, pools):
    chapters = {chapter.number: chapter for chapter in ledger.replay(who)}
    for number in range(1, ledger.about().sessions + 1):
        changed = changes_in(ledger.diff(f"s{number - 1}", f"s{number}", who, corrected=True).characters, pools)
        lines = ledger.view(totals, who, session=f"s{number}").totals
        assert {x.pool: round(x.earned - x.spent, 2) for x in lines if x.earned != x.spent} == changed
        assert changes_in(chapters[number].characters, pools) == changed
    sums = defaultdict(int)
    for chapter in ledger.replay(who, seen=True):
        for pool, change in changes_in(chapter.characters, pools).items():
            sums[pool] = round(sums[pool] + change, 2)
        assert {pool: n for pool, n in sums.items() if n} == pools_of(ledger, who, f"s{chapter.number}")


def check_the_pages_of_the_log(ledger):
    for listing in ({}, {"order": "number"}, {"everything": True}):
        whole, forwards, backwards = list(ledger.log(**listing)), [], []
        while page := list(ledger.log(**listing, first=40, cursor=forwards and forwards[-1].number)):
            forwards += page
        while page := list(ledger.log(**listing, last=40, cursor=backwards and backwards[0].number)):
            backwards[:0] = page
        assert forwards == backwards == whole


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_every_view_agrees_with_the_sheet(campaigns):
    for ledger in campaigns:
        pools = spendable(ledger.rules())
        for who in NAMES:
            check_the_logs(ledger, who, pools)
            check_the_story(ledger, who, pools)
            for session in ledger.sessions():
                for corrected in (True,) if session.late else (True, False):
                    check_a_session(ledger, who, pools, session.number, corrected)
                if day := session.date:
                    assert summed(ledger.log(who, through=day), pools) == pools_of(ledger, who, day)
        check_the_pages_of_the_log(ledger)
        assert ledger.audit().problems == []
