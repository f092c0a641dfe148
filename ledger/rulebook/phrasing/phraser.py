"""A formula's tree as English: as an amount, or as a claim that is true or false."""

import ast
import re
from typing import Any, NamedTuple

from ledger.rulebook.formulas import key_of
from ledger.rulebook.phrasing.functions import GIVEN_WORDS, wording
from ledger.rulebook.rules import Rules
from ledger.rulebook.vocabulary import GROUPS
from ledger.text import listed, slug, title

CLAUSE, SUM, PRODUCT, WORD = range(4)  # how tightly a phrase holds together
_SHARES = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}
_SIGNS: dict[type, tuple[str, int]] = {ast.Add: ("+", SUM), ast.Sub: ("−", SUM), ast.Mult: ("×", PRODUCT)}
_RELATIONS: dict[type, tuple[str, str]] = {  # when true, and when false
    ast.Eq: ("is", "is not"),
    ast.NotEq: ("is not", "is"),
    ast.Lt: ("is less than", "is at least"),
    ast.LtE: ("is at most", "is more than"),
    ast.Gt: ("is more than", "is at most"),
    ast.GtE: ("is at least", "is less than"),
    ast.In: ("is", "is not"),
    ast.NotIn: ("is not", "is"),
}


class Phrase(NamedTuple):
    text: str
    holds: int = WORD

    def within(self, needed: int) -> str:
        return self.text if self.holds >= needed else f"({self.text})"


def figure(value: Any) -> str:
    """Any value that a formula can have."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed(map(figure, value), "or") or "none"
    if isinstance(value, str):
        is_key = slug(value) == value and not re.search(r"\d|^none$|^$", value)
        return title(value) if is_key else value or "blank"
    if value is None:
        return "—"
    return (str(int(value)) if value == int(value) else str(round(float(value), 2))).replace("-", "−")


def function_of(node: ast.expr) -> str:
    return key_of(node.func) if isinstance(node, ast.Call) else ""


def is_question(node: ast.expr) -> bool:
    if isinstance(node, ast.Call):
        return not wording(function_of(node), len(node.args)).amount
    return isinstance(node, ast.Compare | ast.BoolOp) or isinstance(getattr(node, "op", None), ast.Not)


class Phraser:
    """`owner` is the trait, family of traits or family of items that the formula is written for."""

    def __init__(self, rules: Rules, owner: str | None = None) -> None:
        self.rules, self.owner = rules, owner

    def operand(self, node: ast.expr) -> Phrase:
        """A part of a larger phrase. `why` puts its numbers in here."""
        return self.amount(node)

    def amount(self, node: ast.expr) -> Phrase:
        match node:
            case _ if is_question(node):
                return Phrase(f"1 if {self.claim(node).text}", CLAUSE)
            case ast.Constant(value=value):
                return Phrase(figure(value))
            case ast.Attribute(value=ast.Call(args=[row]), attr=column):
                return Phrase(f"the {title(key_of(ast.Name(column)))} for {self._row(row)}")
            case ast.Call(args=[ast.Name() as what]) if function_of(node) == "count" and self._once_only(what):
                return Phrase(f"1 if {self.claim(node).text}", CLAUSE)
            case ast.Name() | ast.Attribute():
                return Phrase(self.name(node))
            case ast.Call():
                return self._call(node, wording(function_of(node), len(node.args)).amount)
            case ast.List(elts=elements):
                return Phrase(listed((self.operand(one).text for one in elements), "or") or "none")
            case ast.IfExp():
                return self._choice(node)
            case ast.UnaryOp(op=op, operand=operand):
                return Phrase("−" * isinstance(op, ast.USub) + self.operand(operand).within(WORD))
            case ast.BinOp():
                return self._arithmetic(node)
        return Phrase("what the rules work out")

    def claim(self, node: ast.expr, true: bool = True) -> Phrase:
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=denied):
                return self.claim(denied, not true)
            case ast.BoolOp(op=ast.Or(), values=[ast.UnaryOp(op=ast.Not(), operand=given), then]) if true:
                return Phrase(f"if {self.claim(given).text}, then {self.claim(then).text}", CLAUSE)
            case ast.BoolOp(op=op, values=parts):
                joint = " and " if isinstance(op, ast.And) == true else " or "
                return Phrase(joint.join(self.claim(part, true).within(SUM) for part in parts), CLAUSE)
            case ast.Compare(left=left, ops=ops, comparators=others):
                sides = [self.operand(side).within(SUM) for side in (left, *others)]
                pairs = [
                    f"{sides[n]} {_RELATIONS[type(op)][not true]} {sides[n + 1]}" for n, op in enumerate(ops)
                ]
                return Phrase((" and " if true else " or ").join(pairs), CLAUSE if pairs[1:] else WORD)
            case ast.Call() if (words := wording(function_of(node), len(node.args))).true:
                return Phrase(self._call(node, words.true if true else words.false).text)
            case ast.Constant() | ast.Name() if (said := Phraser.amount(self, node).text) in ("yes", "no"):
                label = "this" if isinstance(node, ast.Constant) else title(key_of(node))
                return Phrase(
                    f"{label} is {'on' if true else 'off'} (it is {'on' if said == 'yes' else 'off'})"
                )
            case ast.Attribute(value=ast.Name(id="this"), attr=flag) if self._is_flag(key_of(ast.Name(flag))):
                return Phrase(f"it is {'' if true else 'not '}{flag.replace('_', '-')}")
        return Phrase(f"{self.operand(node).within(SUM)} is {'not ' * true}0")

    def key(self, node: ast.expr) -> str:
        """The key of the sheet that a name stands for, if it stands for one."""
        own = self.rules.traits.get(self.owner or "")
        relatives = {"rank": own.key, "this": own.key, "parent": own.parent or ""} if own else {}
        match node:
            case ast.Name() if (word := key_of(node)) != "this":
                key = relatives.get(word, word)
            case ast.Attribute(value=ast.Name() as whose, attr=member):
                key = f"{relatives.get(key_of(whose), key_of(whose))}-{key_of(ast.Name(member))}"
            case _:
                return ""
        return key if key in self.rules.readable or key in self.rules.pack.settings else ""

    def name(self, node: ast.Name | ast.Attribute) -> str:
        rules, key = self.rules, self.key(node)
        if key in rules.pack.settings:
            return figure(rules.pack.settings[key])
        if key:
            return rules.label(key)
        if isinstance(node, ast.Attribute):
            return self._member(key_of(node.value), key_of(ast.Name(node.attr)))
        word = key_of(node)
        this = rules.label(self.owner) if self.owner in rules.traits else "for it"
        words = {
            "true": "yes",
            "false": "no",
            "rank": "its rank",
            "this": this,
            "parent": f"its {self._parent()}",
        }
        return (GIVEN_WORDS | words).get(word) or rules.label(word)

    def _row(self, node: ast.expr) -> str:
        words = self.operand(node).within(WORD)
        return f"their {words}" if (key := self.key(node)) and words == self.rules.label(key) else words

    def _once_only(self, what: ast.Name) -> bool:
        holding = self.rules.holdings.get(key_of(what))
        return holding is not None and holding.spec.repeat == "never"

    def _parent(self) -> str:
        traits = self.rules.traits
        parents = (traits[key].parent for key in self.rules.members(self.owner or "") if key in traits)
        return next((self.rules.label(traits[key].family) for key in parents if key), "parent")

    def _is_flag(self, key: str) -> bool:
        family = self.rules.pack.items.get(self.owner or "")
        return family is not None and isinstance(family.properties.get(key), bool)

    def _member(self, whose: str, member: str) -> str:
        what = {"key": "kind", "paid": "price paid"}.get(member, member.replace("-", " "))
        if whose == "this":
            return f"its {what}"
        if whose in GIVEN_WORDS:
            return f"the {what} of {GIVEN_WORDS[whose]}"
        if whose == "parent":
            return f"its {self._parent()}'s {what}"
        if whose in GROUPS:
            return f"{what} of {whose} gear"
        pack = self.rules.pack
        if whose in pack.traits or whose in pack.holdings or whose in pack.items or whose in self.rules.tags:
            return f"{what} of {self._plural(whose)}"
        if whose in pack.kinds:
            what = self.rules.whole.label(member)
        return f"the {self.rules.label(whose)}'s {what}"

    def _plural(self, key: str) -> str:
        label = self.rules.label(key)
        if key in self.rules.holdings or key in GIVEN_WORDS or key == "this":
            return f"times they have {label if key in self.rules.holdings else 'it'}"
        return re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ss|x|ch|sh)$", r"\1e", label)).removesuffix("s") + "s"

    def _call(self, node: ast.Call, template: str) -> Phrase:
        first, fields = node.args[0] if node.args else None, {"one": "", "many": ""}
        if wording(function_of(node), len(node.args)).named and isinstance(first, ast.Name | ast.Constant):
            key = key_of(first)
            label = "it" if key == "this" else GIVEN_WORDS.get(key) or self.rules.label(key)
            article = (
                ""
                if key in self.rules.holdings or label[0].islower()
                else "an "
                if label[0] in "AEIOU"
                else "a "
            )
            fields = {"one": article + label, "many": self._plural(key)}
            parts = [Phrase(label), *map(self.operand, node.args[1:])]
        elif wording(function_of(node), len(node.args)).named and isinstance(first, ast.Attribute):
            parts = [Phrase(self._member(key_of(first.value), key_of(ast.Name(first.attr))))]
            parts += map(self.operand, node.args[1:])
        else:
            parts = [self.operand(argument) for argument in node.args]
        words = [part.within(SUM) for part in parts]
        if words[1:] == ["Equipped"] and "{one}" in template:
            template, fields["one"] = template.replace("({1})", "equipped"), words[0]
        text = template.format(*words, all=listed(words), **fields)
        return Phrase(text, CLAUSE if "," in template or "{all}" in template else WORD)

    def _choice(self, node: ast.IfExp) -> Phrase:
        then, otherwise = self.operand(node.body).within(SUM), self.operand(node.orelse).text
        match node.test:
            case ast.Compare(left=ast.Name(id="next"), ops=[ast.Eq()], comparators=[ast.Constant(value=rank)]):
                when = f"for rank {figure(rank)}"
            case test:
                when = f"if {self.claim(test).text}"
        rest = f", {otherwise}" if isinstance(node.orelse, ast.IfExp) else f", otherwise {otherwise}"
        return Phrase(f"{then} {when}{rest * (otherwise != '0')}", CLAUSE)

    def _arithmetic(self, node: ast.BinOp) -> Phrase:
        if each := self._for_each_rank(node):
            return each
        left, right = self.operand(node.left), self.operand(node.right)
        if type(node.op) in _SIGNS:
            sign, holds = _SIGNS[type(node.op)]
            after = PRODUCT if sign == "−" else holds
            return Phrase(f"{left.within(holds)} {sign} {right.within(after)}", holds)
        if isinstance(node.op, ast.Mod):
            return Phrase(f"what is left over from {left.within(WORD)} ÷ {right.within(WORD)}", CLAUSE)
        share = _SHARES.get(int(right.text)) if right.text.isdecimal() and len(right.text) < 3 else None
        text = f"{share} of {left.within(WORD)}" if share else f"{left.within(PRODUCT)} ÷ {right.within(WORD)}"
        return (
            Phrase(f"{text}, rounded down", CLAUSE) if isinstance(node.op, ast.FloorDiv) else Phrase(text, SUM)
        )

    def _for_each_rank(self, node: ast.BinOp) -> Phrase | None:
        for price, ranks in ((node.left, node.right), (node.right, node.left)):
            match node.op, ranks:
                case ast.Mult(), ast.BinOp(ast.Name(id="next" | "rank"), ast.Sub(), ast.Constant(value=free)):
                    each = self.operand(price).within(WORD)
                    return Phrase(f"{each} for each rank above {figure(free)}", CLAUSE)
        return None
