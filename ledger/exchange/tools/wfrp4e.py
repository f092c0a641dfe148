"""The XP log of an actor from Foundry's `wfrp4e` system. It has no dates."""

from typing import Any

from ledger.errors import Refusal
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.tools.history import list_in, number_in, part_of, tab_of, text_in

_SIGNS = {"total": 1, "earned": 1, "spent": -1}


def read(actor: dict[str, Any]) -> Tab:
    experience, rows = part_of(actor.get("system", actor.get("data")), "details", "experience"), []
    for number, entry in enumerate(list_in(part_of(experience, "log")), 1):
        if (kind := text_in(part_of(entry, "type")).lower()) not in _SIGNS:
            message = f'Entry {number} of the XP log, of the type "{kind[:40]}", does not say earned or spent.'
            raise Refusal("bad-row", message, "Copy the log into a spreadsheet, and import that.")
        rows.append(
            (number, [text_in(entry.get("reason")), str(_SIGNS[kind] * number_in(entry.get("amount")))])
        )
    total = part_of(experience, "total")
    left = None if total is None else str(number_in(total) - number_in(part_of(experience, "spent")))
    return tab_of("Foundry (wfrp4e)", actor.get("name"), ["Reason", "XP"], rows, {"XP": left})
