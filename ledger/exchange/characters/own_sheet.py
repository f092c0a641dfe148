"""A sheet as `sheet --json` gives it. Its keys are exact, so nothing is guessed."""

from ledger.commands.fields import MAX_WORD
from ledger.exchange.characters.documents import Document, Node, keyed, rows, text_of


def is_ours(node: Node) -> bool:
    return isinstance(node.get("values"), dict) and {"sections", "holdings"} <= node.keys()


class OwnSheet(Document):
    """What these rules lack, as after a change of house rules, is read as in any document."""

    def read(self, node: Node) -> None:
        sheet, laid_out = self.sheet, self._rows(node["sections"])
        sheet.outside.name, sheet.outside.belongs_to = (
            text_of(node.get("name")),
            text_of(node.get("belongs_to")),
        )
        sheet.outside.retired, sheet.outside.died = node.get("retired") is True, node.get("died") is True
        for key, value in node["values"].items():
            sheet.where = f"values.{key}"[:100]
            if value is not None:
                self._value(key, value)
        sheet.where = "notes"
        for key, text in node["notes"].items() if isinstance(node.get("notes"), dict) else ():
            sheet.note(key[:80], text_of(text))
        sheet.where = "holdings"
        items = {text_of(row.get("key")) for row in laid_out if row.get("style") == "item"}
        for held in map(keyed, rows(node["holdings"])):
            self._held(held, text_of(held.get("key")) in items)
        for row in laid_out:  # a trait's picks show only where the sheet is laid out
            for word in (
                text_of(row.get("detail")).split(", ") if text_of(row.get("key")) in self.rules.traits else ()
            ):
                if (procedure := self.words.procedure(word)) and not self.words.holding(word):
                    sheet.pick(procedure, row["key"])

    def _rows(self, sections: object) -> list[Node]:
        return [keyed(row) for section in rows(sections) for row in rows(keyed(section).get("rows"))]

    def _value(self, key: str, value: object) -> None:
        sheet, rules = self.sheet, self.rules
        if key in rules.pack.choices and str(value) in (rules.pack.choices[key].options or ()):
            sheet.opening.choices[key] = value if isinstance(value, int) else str(value)
        elif key in rules.readable:
            sheet.state(key, str(value))
        elif rules.stem_of(key) and isinstance(value, int) and not self._is_a_named_traits_value(key):
            sheet.rank(key, str(value))
        elif not rules.stem_of(key):
            self.member(key, value, next(iter(rules.pack.traits), None) if isinstance(value, int) else None)

    def _is_a_named_traits_value(self, key: str) -> bool:
        family = self.rules.pack.traits[self.rules.traits[str(self.rules.stem_of(key))].family]
        return any(
            key.endswith(f"-{name}") and key.removesuffix(f"-{name}") in self.sheet.opening.ranks
            for name in family.values
        )

    def _held(self, held: Node, is_item: bool) -> None:
        key, kind = text_of(held.get("key")), text_of(held.get("kind"))
        if is_item:
            name = key if key in self.rules.items else text_of(held.get("label"))
            self.item(name, kind, held)
        elif key in self.rules.holdings:
            written = text_of(held.get("text"))
            self.sheet.hold_exactly(key, text_of(held.get("choice"))[:MAX_WORD] or None, written)
        else:
            self.sheet.hold(text_of(held.get("label")) or key, kind=kind or "holding", several=False)
