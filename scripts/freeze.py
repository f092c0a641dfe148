"""Freezes a campaign of each game for tests/trust/test_frozen.py: `.venv/bin/python -m scripts.freeze FOLDER`.

Run it into a new folder when a release stores something new. A folder that has been released is never changed.
"""

import json
import sys
from pathlib import Path

from ledger.access.shared_campaign import SharedCampaign
from ledger.exchange.backup.format import backup_lines
from ledger.exchange.imports import import_file
from ledger.service import Ledger
from ledger.service.demo import demo_of, demos, play
from tests.simulation import house_rules

KEYED = "note Frozen --key frozen"

# What the demos may leave out, so that every kind of entry is in some campaign.
_MORE = """
    award {who} 9 {money} --note "A bribe" --secret
    amend {amended} award {who} 900 {money}
    buy {who} Lantern --price 2
    refund {who} Lantern
    give {who} Rope --count 2
    sell {who} Rope --price 1
    drop {who} Rope
    lose {who} 1 {money}
    rewind {who} {amended}
    redo
    set Veteran name="Old Hand"
    retire "Old Hand"
    return "Old Hand"
"""
_QUALITIES = """
    award {who} 10
    award {who} 1 destiny
    grant {who} artist --note "A gift"
    drop {who} artist
    take {who} artist
    refund {who} artist
    raise {who} will-dedication
    refund {who} will-dedication=0
"""


def results(ledger: Ledger) -> dict[str, object]:
    """What must never change. Wording and layout may."""
    points = {"today": (None, False), "s6": ("s6", False), "s6, corrected": ("s6", True)}
    facts = {"phase": True, "retired": True, "values": True, "notes": True}
    facts |= {"holdings": {"__all__": {"key", "kind", "choice", "where", "properties"}}}
    sheets = {
        point: {
            one.name: ledger.sheet(one.name, *when).model_dump(mode="json", include=facts)
            for one in ledger.party(*when, retired=True).characters
        }
        for point, when in points.items()
    }
    return {"head": ledger.verify().head, "entries": ledger.about().entries, "sheets": sheets}


def freeze(game: str, path: Path) -> None:
    with play(demo := demo_of(game), path) as ledger:
        money = ledger.rules().pack.gear.pool
        import_file(ledger, f'name = "Veteran"\n{money} = 12'.encode(), "veteran.toml")
        import_file(ledger, b"Date,Character,Amount,Pool\n2026-01-05,Veteran,3,%s" % money.encode(), "log.csv")
        script = _MORE + _QUALITIES * (game == "chronicle")
        ledger.run(script.format(who=demo.who, money=money, amended=ledger.about().entries + 1))
        ledger.adopt(house_rules(game))
        ledger.do(KEYED)
        SharedCampaign(ledger).invite("Ann", characters=[demo.who])
        path.with_suffix(".jsonl").write_bytes(b"".join(backup_lines(ledger)))
        path.with_suffix(".json").write_text(json.dumps(results(ledger)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir(parents=True)
    for game in demos():
        freeze(game, folder / f"{game}.ledger")
