"""What another tool's file tells of one character, as a tab."""

from collections.abc import Iterable, Mapping
from decimal import Decimal, InvalidOperation
from typing import Any

from ledger.commands.fields import MAX_TEXT
from ledger.errors import Refusal
from ledger.exchange.logs.tabs import Row, Tab


def tab_of(tool: str, name: Any, headings: list[str], rows: Iterable[Row], balances: Mapping[str, Any]) -> Tab:
    """`rows` run oldest first. `balances` are the tool's own, by heading."""
    table = [(0, headings), *((number, [_fitted(cell) for cell in cells]) for number, cells in rows)]
    stated = {heading: str(number_in(value)) for heading, value in balances.items() if value not in (None, "")}
    return Tab(None, lambda: iter(table), tool=tool, owner=text_in(name) or None, balances=stated)


def _fitted(text: str) -> str:
    """The file is not the user's to shorten."""
    return text if len(text) < MAX_TEXT // 3 else f"{text[: MAX_TEXT // 3]}…"


def text_in(value: Any) -> str:
    return str(value).strip().encode(errors="replace").decode() if isinstance(value, str | int | float) else ""


def number_in(value: Any) -> Decimal:
    """To the two decimals that a pool keeps at most."""
    try:
        number = Decimal(text_in(value).replace(",", ".") or "0" if value is None or text_in(value) else "?")
        if number.is_finite():
            return number.quantize(Decimal(1) if number == number.to_integral_value() else Decimal("0.01"))
    except InvalidOperation:
        pass
    raise Refusal(
        "bad-amount", f'"{str(value)[:40]}" is not an amount.', "Mend it in the tool, and save it again."
    )


def part_of(node: Any, *path: str) -> Any:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def list_in(node: Any) -> list[Any]:
    """A list may be saved as a table keyed 0, 1, 2."""
    return list(node.values()) if isinstance(node, dict) else node if isinstance(node, list) else []
