"""A Shadowrun character saved by Chummer."""

from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from ledger.errors import Refusal
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.tools.history import number_in, tab_of

MAX_DEPTH, MAX_ELEMENTS = 100, 1_000_000
_POOLS = ["Karma", "Nuyen"]


class _Character:
    """A parser's target that keeps only the character's own fields and expenses."""

    def __init__(self) -> None:
        self.fields: dict[str, str] = {}
        self.expenses: list[dict[str, str]] = []
        self._path: list[str] = []
        self._text: list[str] = []
        self._count = 0

    def start(self, tag: str, attributes: object) -> None:
        self._path.append(tag)
        self._text, self._count = [], self._count + 1
        if len(self._path) > MAX_DEPTH or self._count > MAX_ELEMENTS:
            message = f"It passes the limit of {MAX_ELEMENTS:,} elements, nested {MAX_DEPTH} deep."
            raise Refusal("too-large", message, "Check the file.")
        if self._path[1:] == ["expenses", "expense"]:
            self.expenses.append({})

    def data(self, text: str) -> None:
        self._text.append(text)

    def end(self, tag: str) -> None:
        if len(self._path) == 2:
            self.fields[tag] = "".join(self._text).strip()
        elif self._path[1:-1] == ["expenses", "expense"]:
            self.expenses[-1][tag] = "".join(self._text).strip()
        self._path.pop()


def read(text: str) -> Tab:
    character = _Character()
    try:
        parser = DefusedXMLParser(target=character, forbid_dtd=True)
        parser.feed(text.lstrip())
        parser.close()
    except (ParseError, DefusedXmlException) as problem:
        why = problem if isinstance(problem, ParseError) else "it declares entities, which Chummer never does"
        raise Refusal(
            "bad-sheet", f"It is not XML that can be read: {why}.", "Save it again from Chummer."
        ) from None
    fields = character.fields
    if not fields.keys() & {"karma", "nuyen", "expenses"}:
        raise Refusal(
            "not-importable", "It is XML, but not Chummer's.", "Save its log as CSV, and import that."
        )
    if fields.get("created", "").lower() == "false":
        message = "This Chummer character is still in creation, and so has no history of karma or nuyen."
        raise Refusal("not-importable", message, "Save them in career mode first.")
    rows = []
    for number, one in sorted(enumerate(character.expenses, 1), key=lambda row: row[1].get("date", "")):
        pool = one.get("type", "").capitalize() or _POOLS[0]
        if pool not in _POOLS:
            raise Refusal(
                "bad-row", f'Expense {number} is of "{pool[:40]}", not karma or nuyen.', "Mend it in Chummer."
            )
        amounts = [str(number_in(one.get("amount"))) if pool == heading else "" for heading in _POOLS]
        rows.append((number, [one.get("date", ""), one.get("reason", ""), *amounts]))
    balances = {heading: fields.get(heading.lower()) for heading in _POOLS}
    return tab_of(
        "Chummer", fields.get("alias") or fields.get("name"), ["Date", "Reason", *_POOLS], rows, balances
    )
