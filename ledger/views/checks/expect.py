"""Comparing the ledger with a paper sheet."""

import re
from decimal import Decimal

from ledger.domain.keys import split_choice
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.rulebook.amounts import parse_amount, plain
from ledger.text import counted, slug
from ledger.views.context import ViewContext
from ledger.views.entry import Number, View
from ledger.views.sheet import Shown, shown, value_of

_PLAIN_NUMBER = re.compile(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)")


class Claim(View):
    key: str
    expected: str
    actual: Shown
    shown: str
    gap: Number | None = None
    holds: bool


class Comparison(View):
    character: str
    claims: list[Claim]


def expect(
    context: ViewContext, who: str, words: list[str], at: str | None = None, corrected: bool = False
) -> Comparison:
    """Each word is KEY=VALUE, has:HOLDING or lacks:HOLDING. Refused, with each difference, unless all hold."""
    character = context.character(who, context.moment(at, corrected))
    sheet = Sheet(character)
    claims = [
        _held(sheet, word) if word.lower().startswith(("has:", "lacks:")) else _valued(sheet, word)
        for word in words
    ]
    if wrong := [claim for claim in claims if not claim.holds]:
        lines = "".join(
            f"\n  {claim.key}: expected {claim.expected}, but it is {claim.shown}"
            + (f" ({claim.gap:+})" if claim.gap else "")
            for claim in wrong
        )
        message = f"{character.name}'s sheet has {counted(len(wrong), 'difference')}:{lines}"
        hint = suggest("why", character.name, wrong[0].key)
        raise Refusal("sheet-differs", message, hint, differences=[claim.model_dump() for claim in wrong])
    return Comparison(character=character.name, claims=claims)


def _held(sheet: Sheet, word: str) -> Claim:
    verb, _, what = word.partition(":")
    (name, choice), character, rules = split_choice(what), sheet.character, sheet.rules
    key = rules.find(
        name, {**rules.holdings, **rules.items, **character.holdings, **character.items}, "holding"
    )
    count = sum(slug(choice) in ("", held.choice) for held in sheet.held(key))
    count += len(character.items.get(key, ()))
    wanted = verb.lower() == "has"
    expected, found = ("held" if held else "not held" for held in (wanted, count))
    return Claim(key=key, expected=expected, actual=count, shown=found, holds=wanted == bool(count))


def _valued(sheet: Sheet, word: str) -> Claim:
    name, equals, expected = word.partition("=")
    if not equals:
        raise Refusal("bad-input", f'"{word[:60]}" is not KEY=VALUE.', "Put quotes around a value with spaces.")
    rules = sheet.rules
    key = rules.find(name, rules.readable | sheet.character.ranks, "key")
    actual, words = value_of(sheet, key), shown(sheet, key)
    claim = Claim(key=key, expected=expected, actual=actual, shown=words, holds=False)
    number = _number(expected, key, sheet) if isinstance(actual, int | float) else None
    if number is None:
        claim.holds = slug(expected) in (slug(words), slug(str(actual)))
    else:
        claim.gap = plain(sheet.value(key) - number)
        claim.holds = not claim.gap
    return claim


def _number(text: str, key: str, sheet: Sheet) -> Decimal | None:
    number = _PLAIN_NUMBER.fullmatch(text.strip())
    if number and len(number[1]) < 20:
        return Decimal(text)
    pool = sheet.rules.pack.pools.get(key)
    try:
        return Decimal(parse_amount(text, key, pool)) if pool else None
    except Refusal:
        return None
