"""Freezes a campaign of each game for tests/trust/test_frozen.py: `.venv/bin/python -m scripts.freeze FOLDER`.

Run it into a new folder when a release stores something new. A folder that has been released is never changed.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from ledger.access.shared_campaign import SharedCampaign
from ledger.commands.merge import Merge
from ledger.exchange import forks
from ledger.exchange.backup.format import backup_lines
from ledger.exchange.imports import import_file
from ledger.service import Ledger
from ledger.service.demo import demo_of, demos, play
from scripts.simulation import house_rules

KEYED = "note Frozen --key frozen"

# What the demos may leave out, so that every kind of entry is in some campaign.
_MORE = """
    award {who} 9 {money} --note "A bribe" --secret
    amend {amended} award {who} 900 {money}
    lose {who} 1 {money}
    rewind {who} {amended}
    redo
    set Veteran name="Old Hand"
    retire "Old Hand"
    return "Old Hand"
"""
_GEAR = """
    buy {who} Lantern --price 2
    refund {who} Lantern
    give {who} Rope --count 2
    sell {who} Rope --price 1
    drop {who} Rope
"""
_QUALITIES = """
    award {who} 10
    award {who} 1 destiny
    grant {who} artist --note "A gift"
    drop {who} artist
    take {who} artist
    refund {who} artist --waive not-refundable --note "A slip"
    raise {who} will-dedication
    refund {who} will-dedication=0
"""


# Books kept late and out of order, and sheets that are not player characters.
_LATE = """
    award {who} 4 {money} --for s2 --keep
    session Missed --date {day} --after s2
    award {who} 50 {money} --for s3 --keep
    spend {who} 50 {money} --for s3 --keep
    session Doubled
    award {who} 2 {money}
    undo Doubled --keep
"""
_STASH = """
    new Cellar --kind stash
    close Cellar
    award Cellar 7 {money}
    spend Cellar 7 {money}
"""
_BELONGING = """
    new Highhold --kind house
    join {who} Highhold
    new Heir --succeeds Hand --share 50
"""


def results(ledger: Ledger) -> dict[str, object]:
    """What must never change. Wording and layout may."""
    points = {"today": (None, False), "s6": ("s6", False), "s6, corrected": ("s6", True)}
    facts = {"phase": True, "retired": True, "values": True, "notes": True}
    facts |= {"holdings": {"__all__": {"key", "kind", "choice", "where", "properties"}}}
    sheets = {
        point: {
            one.name: ledger.sheet(one.name, *when).model_dump(mode="json", include=facts)
            for group in (party, *party.others)
            for one in group.characters
        }
        for point, when in points.items()
        for party in [ledger.party(*when, retired=True)]
    }
    return {"head": ledger.verify().head, "entries": ledger.about().entries, "sheets": sheets}


def _money(ledger: Ledger) -> str:
    """In a game that has none, the pool that awards go to."""
    pack = ledger.rules().pack
    return pack.gear.pool if pack.gear.pool in pack.pools else str(pack.award.pool)


def _keep_late_books(ledger: Ledger, who: str) -> None:
    money, day = _money(ledger), ledger.sessions()[2].date
    ledger.run(_LATE.format(who=who, money=money, day=day))
    if money == ledger.rules().pack.gear.pool:
        *_, gift, _ = ledger.run((_GEAR + _STASH).format(who=who, money=money)).entries
        ledger.do(f"undo {gift.number} --keep")
    [slip] = ledger.do('note "The ferryman is a spy" --for s1').entries
    ledger.run(f"amend {slip.number} --for s2\nredact {slip.number}")
    with TemporaryDirectory() as scratch:
        Image.new("RGB", (8, 8), "teal").save(Path(scratch, "face.png"))
        ledger.run(f"portrait {who} face.png", folder=Path(scratch))
        forks.fork(ledger, laptop := Path(scratch, "laptop.ledger"))
        with forks.opened(laptop) as fork:
            fork.do(f"award {who} 3 {money}")
            forks.merge(ledger, fork, Merge(source=laptop.name))


def freeze(game: str, path: Path) -> None:
    with play(demo := demo_of(game), path) as ledger:
        money = _money(ledger)
        import_file(ledger, f'name = "Veteran"\n{money} = 12'.encode(), "veteran.toml")
        import_file(ledger, b"Date,Character,Amount,Pool\n2026-01-05,Veteran,3,%s" % money.encode(), "log.csv")
        script = _MORE + (_QUALITIES if game == "chronicle" else "")
        ledger.run(script.format(who=demo.who, money=money, amended=ledger.about().entries + 1))
        _keep_late_books(ledger, demo.who)
        ledger.run(_BELONGING.format(who=demo.who) if game == "chronicle" else "")
        ledger.adopt(house_rules(game))
        ledger.do('rules set notes.motto="What do they say?"')
        ledger.do(KEYED)
        SharedCampaign(ledger).invite("Ann", characters=[demo.who])
        path.with_suffix(".jsonl").write_bytes(b"".join(backup_lines(ledger)))
        path.with_suffix(".json").write_text(json.dumps(results(ledger)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True)
    for game in demos():
        freeze(game, folder / f"{game}.ledger")
