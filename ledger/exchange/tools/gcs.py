"""A GURPS Character Sheet file. Its record has the points earned; what they bought is not logged."""

from typing import Any

from ledger.exchange.logs.tabs import Tab
from ledger.exchange.tools.history import list_in, number_in, part_of, tab_of, text_in


def is_sheet(node: dict[str, Any]) -> bool:
    return "points_record" in node or {"total_points", "profile"} <= node.keys()


def read(node: dict[str, Any]) -> Tab:
    rows = [
        (
            number,
            [
                text_in(part_of(one, "when")),
                text_in(part_of(one, "reason")),
                str(number_in(part_of(one, "points"))),
            ],
        )
        for number, one in enumerate(list_in(node.get("points_record")), 1)
    ]
    name, balances = part_of(node, "profile", "name"), {"XP": node.get("total_points")}
    return tab_of("GCS", name, ["Date", "Reason", "XP"], reversed(rows), balances)
