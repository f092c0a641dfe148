"""Any formula, price or check in words, with no sheet at hand."""

import ast
import re
from collections.abc import Mapping

from ledger.rulebook.formulas import tree
from ledger.rulebook.phrasing.functions import GIVEN_WORDS
from ledger.rulebook.phrasing.phraser import SUM, Phraser, figure, function_of, is_question
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Check, Formula, Limit
from ledger.rulebook.sentences import BRACES
from ledger.text import listed, slug

FEWEST_WORDS = 4  # less than this of a pack's sentence does not state its rule
_LAST_CLAUSE = re.compile(r"(.*)(?::|;| \(|, (?:and|but|not|which) )")
_LEADING_NUMBER = re.compile(r"(\d+)($| for .*| if .*)")


def in_words(source: Formula, rules: Rules, owner: str | None = None) -> str:
    """`3 × Might + Level`. `owner` is the trait or the family that it is written for."""
    if not isinstance(source, str):
        return figure(source)
    phrase = Phraser(rules, owner).amount(node := tree(source))
    return f"{phrase.within(SUM)}, rounded down" if _may_be_fractional(node) else phrase.text


def condition_in_words(source: Formula, rules: Rules, owner: str | None = None, true: bool = True) -> str:
    """`Heritage is Dwarf`, or its opposite."""
    if not isinstance(source, str):
        return "always" if bool(source) == true else "never"
    return Phraser(rules, owner).claim(tree(source), true).text


def price_in_words(amounts: Mapping[str, Formula], rules: Rules, owner: str | None = None) -> str:
    """`10 experience for rank 3, otherwise 30`. It serves for what is given or added too."""
    return (
        listed(_amount_of(key, in_words(source, rules, owner), rules) for key, source in amounts.items())
        or "nothing"
    )


def check_in_words(check: Check | Limit, rules: Rules, owner: str | None = None) -> str:
    """The pack's own sentence, as far as it states the rule without a character; otherwise the formula's."""
    said, brace, _ = _with_settings(check.say, rules).partition("{")
    if brace:
        clause = _LAST_CLAUSE.match(said)
        said = clause[1] if clause and len(clause[1].split()) >= FEWEST_WORDS else ""
    if isinstance(check, Limit):
        said = (
            said
            or f"{in_words(check.count, rules, owner)} may be at most {in_words(check.at_most, rules, owner)}"
        )
    elif not said or _is_denial(check.test):
        condition = condition_in_words(check.test, rules, owner)
        said = condition if condition.startswith("if ") else f"only if {condition}"
    return sentence(said)


def advice_in_words(text: str, rules: Rules) -> str:
    """A pack's text, less the sentences that need a character."""
    return " ".join(one for one in re.split(r"(?<=[.!?]) ", _with_settings(text, rules)) if "{" not in one)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words[-1:] in ".!?" else ".")


def _amount_of(key: str, words: str, rules: Rules) -> str:
    label, pool = GIVEN_WORDS.get(key) or rules.label(key), rules.pack.pools.get(key)
    if not pool:
        return f"({words}) to {label}" if "," in words or " if " in words else f"{words} to {label}"
    if number := _LEADING_NUMBER.fullmatch(words):
        return rules.quantity(int(number[1]), key) + number[2]
    if words == label or words.startswith(f"the {label} for "):
        return f"all their {words}" if words == label else words
    unit = next(
        (coin.plural or f"{name}s" for name, coin in pool.coins.items() if str(coin.worth) == "1"), label
    )
    return f"{unit} equal to {words}"


def _with_settings(text: str, rules: Rules) -> str:
    def setting(braces: re.Match[str]) -> str:
        key = slug(braces[1]) if braces[1].strip().isidentifier() else ""
        return figure(rules.pack.settings[key]) if key in rules.pack.settings else braces[0]

    return BRACES.sub(setting, text)


def _is_denial(test: Formula) -> bool:
    """The sentence of `not done(assign)` says what is so when it fails, which is the opposite of the rule."""
    node = tree(test) if isinstance(test, str) else None
    return isinstance(node, ast.UnaryOp) and isinstance(node.operand, ast.Name | ast.Call)


def _may_be_fractional(node: ast.AST) -> bool:
    if isinstance(node, ast.expr) and (function_of(node) in ("ceil", "floor") or is_question(node)):
        return False
    if isinstance(getattr(node, "op", None), ast.FloorDiv):
        return False
    fraction = isinstance(node, ast.Div) or isinstance(getattr(node, "value", None), float)
    return fraction or any(map(_may_be_fractional, ast.iter_child_nodes(node)))
