"""The XP log of an actor from Foundry's `starwarsffg` system."""

import re
from typing import Any

from ledger.errors import Refusal
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.tools.history import list_in, number_in, part_of, tab_of, text_in

_SIGNS = {"granted": 1, "adjusted": 1, "refunded": 1, "purchased": -1, "spent": -1, "undid": -1}
# Older versions kept each entry as a sentence of HTML.
_SENTENCE = re.compile(
    r"(?P<date>[\d-]{10}): (?:\w+ )?(?P<action>spent|granted) (?P<cost>-?\d+) XP"
    r"(?: for|, reason:)?(?P<description>.*)",
    re.DOTALL,
)


def read(actor: dict[str, Any]) -> Tab:
    log = list_in(part_of(actor, "flags", "starwarsffg", "xpLog"))  # newest first
    rows = [(number, _cells(entry, number)) for number, entry in enumerate(log, 1)]
    available = part_of(actor.get("system", actor.get("data")), "experience", "available")
    if available is not None:  # a purchase may be kept as an effect, which takes its cost from what is stored
        available = number_in(available) + sum(_taken_by(effect) for effect in list_in(actor.get("effects")))
    balances = {"XP": None if available is None else str(available)}
    return tab_of(
        "Foundry (starwarsffg)", actor.get("name"), ["Date", "Reason", "XP"], reversed(rows), balances
    )


def _taken_by(effect: Any) -> Any:
    changes = [] if part_of(effect, "disabled") else list_in(part_of(effect, "changes"))
    return sum(
        number_in(one.get("value")) for one in changes if part_of(one, "key") == "system.experience.available"
    )


def _cells(entry: Any, number: int) -> list[str]:
    if isinstance(entry, str) and (found := _SENTENCE.match(re.sub(r"<[^<>]*>", "", entry[:2000]))):
        description = re.sub(r"\(-?\d+ available, -?\d+ total\)$", "", found["description"])
        entry = found.groupdict() | {"xp": {"cost": found["cost"]}, "description": description}
    if (action := text_in(part_of(entry, "action")).lower()) not in _SIGNS:
        message = (
            f'Entry {number} of the XP log, "{action[:40] or str(entry)[:40]}", does not say earned or spent.'
        )
        raise Refusal("bad-row", message, "Copy the log into a spreadsheet, and import that.")
    amount = _SIGNS[action] * number_in(part_of(entry, "xp", "cost"))
    return [text_in(entry.get("date")), text_in(entry.get("description")), str(amount)]
