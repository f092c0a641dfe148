"""Formulas: bounded expressions, parsed once into closures. Nothing in a pack is ever run as code."""

import ast
import keyword
import math
import operator
import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol

from msgspec import Struct

MAX_LENGTH, MAX_DEPTH, MAX_RESULT = 500, 20, 10**15

Given = Mapping[str, Any]  # what the occasion supplies: the rank being bought, the roll, the item
Run = Callable[[Any, Given], Any]

# A game may well have a "class", which Python's parser would choke on.
_RESERVED = re.compile(
    r"""('[^']*'|"[^"]*")|\b(%s)\b"""  # noqa: UP031
    % "|".join(set(keyword.kwlist) - {"and", "or", "not", "if", "else", "in"})
)


class FormulaError(ValueError):
    """The text is not a formula of this pack."""


class Blank(Exception):
    """The formula reads something that is not filled in yet. Its argument, if any, says what."""


class Vocabulary(Protocol):
    def name(self, key: str) -> Run: ...
    def member(self, owner: str, key: str) -> Run: ...
    def cell(self, table: str, row: Run, column: str) -> Run: ...
    def call(self, function: str, arguments: list[ast.expr], build: Callable[[ast.expr], Run]) -> Run: ...


class Compiled(Struct, frozen=True):
    source: str
    run: Run
    reads: frozenset[str]

    def __call__(self, sheet: Any, given: Given, decimals: int = 0) -> Any:
        """The result, rounded down to so many decimals; None where something that it reads is blank."""
        try:
            result = self.run(sheet, given)
        except (Blank, TypeError, ZeroDivisionError):
            return None
        if type(result) is Fraction or (decimals and type(result) is Decimal):
            whole, part = divmod(units := math.floor(result * 10**decimals), 10**decimals)
            return Decimal(units).scaleb(-decimals).normalize() if part else whole
        return result


def key_of(node: ast.expr) -> str:
    """The key that a bare name, or a quoted one, stands for."""
    if isinstance(node, ast.Name):
        return _key(node.id)
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise FormulaError(f"expected a name, not {ast.unparse(node)}")


def _key(identifier: str) -> str:
    return identifier.rstrip("_").replace("_", "-").lower()


def constant(value: Any) -> Run:
    return lambda sheet, given: value


def parse(source: str | ast.expr, words: Vocabulary) -> Run:
    """A formula, or one part of its `tree`."""
    return _build(tree(source) if isinstance(source, str) else source, words, 0)


def tree(source: str) -> ast.expr:
    if len(source) > MAX_LENGTH:
        raise FormulaError(f"it is longer than {MAX_LENGTH} characters")
    text = _RESERVED.sub(lambda m: m[1] or m[2] + "_", " ".join(source.split()))
    try:
        return ast.parse(text, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise FormulaError(f'"{source}" cannot be read as a formula') from None


def exact(value: Any) -> int | Fraction:
    if isinstance(value, str | tuple):
        raise TypeError("not a number")
    return value if isinstance(value, int) else Fraction(value)


_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: lambda a, b: Fraction(a) / b,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda a, b: a in b,
    ast.NotIn: lambda a, b: a not in b,
}


def _build(node: ast.expr, words: Vocabulary, depth: int) -> Run:
    if depth > MAX_DEPTH:
        raise FormulaError(f"it nests more than {MAX_DEPTH} deep")

    def build(part: ast.expr) -> Run:
        return _build(part, words, depth + 1)

    match node:
        case ast.Constant(value=float() as value) if abs(value) <= MAX_RESULT:
            return constant(Fraction(str(value)))
        case ast.Constant(value=int() as value) if value <= MAX_RESULT:
            return constant(value)
        case ast.Constant(value=str() as text):
            return constant(text)
        case ast.Name(id=name) if _key(name) in ("true", "false"):
            return constant(_key(name) == "true")
        case ast.Name(id=name):
            return words.name(_key(name))
        case ast.Attribute(value=ast.Name(id=owner), attr=key):
            return words.member(_key(owner), _key(key))
        case ast.Attribute(value=ast.Call(func=ast.Name(id=table), args=[row], keywords=[]), attr=column):
            return words.cell(_key(table), build(row), _key(column))
        case ast.Call(func=ast.Name(id=function), args=arguments, keywords=[]):
            return words.call(_key(function), arguments, build)
        case ast.List(elts=elements):
            parts = [build(element) for element in elements]
            return lambda s, g: _flat(tuple(part(s, g) for part in parts))
        case ast.IfExp():
            test, then, otherwise = build(node.test), build(node.body), build(node.orelse)
            return lambda s, g: then(s, g) if test(s, g) else otherwise(s, g)
        case ast.UnaryOp(op=ast.Not()):
            denied = build(node.operand)
            return lambda s, g: not denied(s, g)
        case ast.UnaryOp(op=ast.USub() | ast.UAdd()):
            sign = operator.sub if isinstance(node.op, ast.USub) else operator.add
            return _arithmetic(sign, constant(0), build(node.operand))
        case ast.BoolOp():
            tests, combine = [build(v) for v in node.values], all if isinstance(node.op, ast.And) else any
            return lambda s, g: combine(test(s, g) for test in tests)
        case ast.BinOp() if type(node.op) in _ARITHMETIC:
            return _arithmetic(_ARITHMETIC[type(node.op)], build(node.left), build(node.right))
        case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
            sides = [build(side) for side in (node.left, *node.comparators)]
            pairs = [_compared(_COMPARISONS[type(op)], *sides[i : i + 2]) for i, op in enumerate(node.ops)]
            return pairs[0] if len(pairs) == 1 else lambda s, g: all(pair(s, g) for pair in pairs)
    raise FormulaError(f'"{ast.unparse(node)[:60]}" is not something that a formula may hold')


def _flat(elements: tuple[Any, ...]) -> tuple[Any, ...]:
    """Lists of lists could double in size with each value that a pack defines."""
    if any(isinstance(element, tuple) for element in elements):
        raise Blank
    return elements


def _compared(compare: Callable[[Any, Any], Any], left: Run, right: Run) -> Run:
    return lambda s, g: compare(left(s, g), right(s, g))


def _arithmetic(apply: Callable[[Any, Any], Any], left: Run, right: Run) -> Run:
    def run(sheet: Any, given: Given) -> Any:
        a, b = left(sheet, given), right(sheet, given)
        result = apply(a, b) if type(a) is int and type(b) is int else apply(exact(a), exact(b))
        if not -MAX_RESULT <= result <= MAX_RESULT:
            raise Blank
        return result

    return run
