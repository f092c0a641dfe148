"""Which columns of numbers are booked, and to which pool. Where that is in doubt, it asks."""

import re
from collections import defaultdict

from ledger.errors import Refusal
from ledger.exchange.logs.columns import NOBODYS, UNKNOWN, Columns
from ledger.exchange.logs.headings import words_of
from ledger.exchange.logs.pools import FILLERS, OTHER_METALS
from ledger.exchange.reading import COUNTING, Column
from ledger.exchange.remarks import one_of, unsettled
from ledger.hints import Action, hint_of, suggest
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import listed, slug

# Words that say where an amount came from, as in "Session XP".
SOURCES = {
    "session",
    "bonus",
    "quest",
    "combat",
    "rp",
    "roleplay",
    "base",
    "adventure",
    "extra",
    "story",
    "loot",
    "encounter",
    "each",
}
_PARTIAL = {"start", "starting", "before", "earned", "spent", "gained", "lifetime", "awarded"}
_LEFT = {"balance", "remaining", "left", "unspent", "available", "current"}


def settle_amounts(columns: Columns, default: str | None) -> str | None:
    """Gives the pool for the amounts that name none: `default`, unless a column of balances names another."""
    named = {one.pool for one in columns.having("balance") if one.pool}
    if len(named) == 1 and not (columns.overrides.pool or any(one.pool for one in columns.having(*COUNTING))):
        default = named.pop()
    _keep_to_what_is_named(columns)
    _refuse_a_side_table(columns)
    _add_loosely_named(columns)
    _keep_to_the_chosen_pool(columns)
    _give_pools(columns, default)
    groups: dict[tuple[str | None, str | None], list[Column]] = defaultdict(list)
    for column in columns.having(*COUNTING):
        held = columns.contents[column.index]
        by_unit = columns.pools.named_in(held.cells[0]) if held.has_units else None
        groups[column.owner, column.pool or (by_unit.pool if by_unit else default)].append(column)
    for group in groups.values():
        _refuse_rivals(columns, group)
    _refuse_a_price_each(columns)
    _keep_one_balance(columns)
    return default


def _offer(columns: Columns, column: Column, said: str, label: str) -> Action:
    return suggest("--column", f"{columns.tab.qualified(column.letter)}={said}", label=label)


def _doubt(columns: Columns, column: Column, message: str) -> Refusal:
    role = column.role if column.role in COUNTING else "amount"
    hint = hint_of(
        _offer(columns, column, role, f"Book {column.shown}"),
        _offer(columns, column, "ignored", f"Leave {column.shown} out"),
    )
    return unsettled("ambiguous-column", message, hint, "column")


def _keep_to_what_is_named(columns: Columns) -> None:
    """Naming what was earned still leaves what was spent to be found, and the other way about."""
    named = columns.overrides.named.keys() & COUNTING
    pools = {one.pool for one in columns.having(*COUNTING) if one.index in columns.told}
    for column in columns.guessed(*COUNTING) if named else ():
        if "amount" in named or column.role in (*named, "amount") or column.pool not in (*pools, None):
            column.ignore("other columns are named as the amounts")


def _refuse_a_side_table(columns: Columns) -> None:
    """After an empty column or a second `Date`, words and amounts may be a price list, or another log."""
    booked, opening, previous = False, None, -1
    for column in columns.all:
        again = not column.sign and any(
            one.heading == column.heading for one in columns.having("date", "character") if one is not column
        )
        if booked and (column.index > previous + 1 or again):
            opening = column
        previous = column.index
        if column.role not in COUNTING or not column.numbers:
            continue
        if opening and opening.role not in COUNTING and column.index not in columns.told:
            raise _doubt(
                columns, column, f"{column.shown} in column {column.letter} may belong to a side table."
            )
        booked = True


def _add_loosely_named(columns: Columns) -> None:
    """`Bonus XP` may be more experience, or a part of what another column holds. `XP needed` is neither."""
    if columns.overrides.named.keys() & COUNTING:
        return
    for column in columns.guessed("ignored", "note"):
        named = columns.said[column.index].named
        if not named and column.reason == UNKNOWN and columns.contents[column.index].has_units:
            raise _doubt(
                columns, column, f"{column.shown} may hold amounts, or only tell what things are worth."
            )
        if not (named and named.pool in columns.pools.open and columns.contents[column.index].numeric):
            continue
        if (column.role == "ignored" and column.reason != UNKNOWN) or columns.overrides.pool not in (
            None,
            named.pool,
        ):
            continue
        words = set(words_of(column.heading)) - {*named.words, *FILLERS}
        if words & {"next", "needed", "required", "per", "average", "avg"}:
            column.ignore("it looks like a rate or a target")
        elif any(one.owner for one in columns.all):
            column.ignore(NOBODYS)
        elif words <= SOURCES:
            column.role, column.reason = "amount", ""
        else:
            label = columns.pools.rules.label(str(named.pool))
            raise _doubt(columns, column, f"{column.shown} may hold amounts of {label}, or only tell of them.")


def _keep_to_the_chosen_pool(columns: Columns) -> None:
    pool, pools, found = columns.overrides.pool, columns.pools, columns.guessed(*COUNTING)
    if pool is None:
        return
    own = [one for one in found if one.pool == pool]
    unnamed = [one for one in found if one.pool is None and (not own or one.role == "spent")]
    if own and any(one.role == "spent" for one in own):
        unnamed = []
    if not (own or unnamed) and pool not in (pools.money, DOWNTIME):  # "XP" is said of many kinds of points
        own = [one for one in found if one.pool == pools.experience]
        for column in own:
            column.pool = pool
    for column in found:
        if column not in own and column not in unnamed:
            column.ignore(f"only {pools.rules.label(pool)} is asked for")


def _give_pools(columns: Columns, default: str | None) -> None:
    """A bare `Spent` may belong to the pool that the other headings name."""
    found = columns.having(*COUNTING)
    unnamed = [one for one in found if one.pool is None]
    if not unnamed or columns.overrides.pool or columns.having("pool"):
        return
    rivals: set[str | None] = {one.pool for one in found if one.pool}
    if rivals and not any(one.role != "spent" for one in unnamed):
        candidates = rivals
    elif rivals and all(one.role == "spent" for one in found if one.pool):
        candidates = rivals | {default}
    else:
        return
    if len(candidates) > 1:
        column, label = unnamed[0], columns.pools.rules.label
        offers = [
            _offer(columns, column, f"{column.role}:{pool}", f"Book it to {label(pool)}")
            for pool in sorted(filter(None, candidates))
        ]
        hint = hint_of(*offers, _offer(columns, column, "ignored", "Leave it out"))
        raise unsettled(
            "ambiguous-column", f"{column.shown} does not say which pool it counts.", hint, "column"
        )
    for column in unnamed:
        column.pool = next(iter(candidates), None)


def _refuse_rivals(columns: Columns, group: list[Column]) -> None:
    """Two columns for one pool may add up, or one may repeat the other."""
    pool = columns.pools.rules.pack.pools.get(group[0].pool or "")
    coins = bool(pool and pool.coins)
    for column in [one for one in group if one.index not in columns.told]:
        roles = {one.role for one in group if one.role in COUNTING}
        if column.role == "amount" and {"earned", "spent"} <= roles:
            column.ignore("what was earned and what was spent have columns of their own")
        elif not columns.contents[column.index].cells and len(group) > 2:
            column.ignore("it is empty")
    group = [one for one in group if one.role in COUNTING and columns.contents[one.index].cells]
    for column in [one for one in reversed(group) if one.index not in columns.told]:
        rivals = [one for one in group if one.sign == column.sign and (not coins or one.coin == column.coin)]
        if not coins and column.coin in OTHER_METALS and any(one.coin != column.coin for one in group):
            message = f"{column.shown} counts {column.coin}, and these rules do not say what that is worth."
            advice = "Give the money coins in a house rule, or write it all in one coin."
            hint = hint_of(advice, _offer(columns, column, "ignored", f"Leave {column.shown} out"))
            raise unsettled("ambiguous-column", message, hint, "column")
        if len(rivals) > 1 and column is not rivals[0]:
            message = f"Several columns could hold the amounts: {listed(one.shown for one in rivals)}."
            refusal = _doubt(columns, column, message)
            refusal.help = hint_of(refusal.help, one_of("--amount-column COLUMN"))
            raise refusal
    among_coins = any(one.coin in OTHER_METALS or "gp" in _words(one) for one in columns.all)
    for column in columns.guessed(*COUNTING):
        if slug(column.heading) == "ep" and among_coins and column.numbers:
            raise _doubt(columns, column, f"{column.shown} may be experience points, or electrum pieces.")
        if re.search(r"(?i)\((in )?(k|thousands|['x×]?1?,?000s?)\)", column.heading) and column.numbers:
            message = f"{column.shown} counts in thousands. Write its amounts in full, or as in 2k."
            raise _doubt(columns, column, message)


def _refuse_a_price_each(columns: Columns) -> None:
    for column in columns.guessed("ignored") if columns.having(*COUNTING) else ():
        if _words(column) & {"qty", "quantity"} and set(columns.contents[column.index].cells) - {"1"}:
            hint = hint_of(
                _offer(columns, column, "quantity", f"Multiply them by {column.shown}"),
                _offer(columns, column, "ignored", "Book them as they stand"),
            )
            message = f"Beside {column.shown}, the amounts may be for one or for all."
            raise unsettled("ambiguous-column", message, hint, "column")


def _keep_one_balance(columns: Columns) -> None:
    kept: set[str | None] = set()
    counted = {one.pool for one in columns.having(*COUNTING)}
    balances = columns.having("balance")
    for column in sorted(balances, key=lambda one: (one.index not in columns.told, not _LEFT & _words(one))):
        known = column.index in columns.told or not _words(column) & _PARTIAL
        fits = column.pool in counted or None in counted or (column.pool is None and len(counted) == 1)
        if not (known and fits) or column.pool in kept or any(one.owner for one in columns.all):
            column.ignore("it is a total, not an amount")
        else:
            kept.add(column.pool)


def _words(column: Column) -> set[str]:
    return set(slug(column.heading).split("-"))
