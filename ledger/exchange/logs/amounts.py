"""The amounts in a row: each with its pool, and with what decides its sign."""

import re
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.exchange.logs.figures import Figures, is_blank
from ledger.exchange.logs.kinds import NO, OFTEN_SPENT, YES, Kinds, Meaning
from ledger.exchange.logs.signs import AS_WRITTEN, MARKED_EARNED, MARKED_SPENT, Signs
from ledger.exchange.reading import COUNTING, Column, TabReading
from ledger.exchange.remarks import Remarks, one_of, unsettled
from ledger.hints import Hint, hint_of, suggest
from ledger.rulebook.amounts import DOWNTIME, Amount
from ledger.text import slug

_UNSAID = Meaning()
_BUYING = re.compile(r"(?i)(bought|buys?|purchased?|paid(?! by)|spent(?= on| \d))\b")
_MOST_WORDS = 100  # that are remembered for asking about


class Found(NamedTuple):
    column: Column
    pool: str
    amount: Amount  # as it is written
    group: int = AS_WRITTEN


class Amounts:
    """A word that means nothing known matters only if others in its column do, so `settle` asks at the end."""

    def __init__(
        self,
        reading: TabReading,
        figures: Figures,
        kinds: Kinds,
        signs: Signs,
        default: str | None,
        chosen: bool,
    ) -> None:
        """`default` takes the amounts whose pool nothing names, and `chosen` says that an option named it."""
        self.figures, self.kinds, self.signs = figures, kinds, signs
        self.default, self.chosen, self.unit = default, chosen, reading.unit
        self.columns = sorted(reading.having(*COUNTING), key=lambda one: one.role == "spent" and not one.owner)
        self._kinds, self._statuses = reading.having("kind", "pool"), reading.having("status")
        # Whether a yes books the row, under a heading that is itself a verdict, such as `Approved` or `Void`.
        self._yes_books = {one.index: kinds.meaning(one.heading).booked for one in self._statuses}
        self._one_pool = len({one.pool for one in self.columns}) == 1
        shares = [(one.owner, one.pool, one.coin) for one in self.columns]
        self._alone = {
            one.index for one, share in zip(self.columns, shares, strict=True) if shares.count(share) == 1
        }
        self._named_pools: set[str] = set()
        self._directions: set[str] = set()
        self._has_verdicts = False
        # By word, the first row that has it and says nothing of its pool, its direction or its approval.
        self._no_pool: dict[str, int] = {}
        self._no_direction: dict[str, tuple[int, Column]] = {}
        self._no_verdict: dict[str, int] = {}
        self._buying: dict[str, int] = {}
        self._quantities = reading.having("quantity")

    def withheld(self, cells: list[str], number: int) -> str | None:
        """The word that says that the row is not to be booked."""
        for column in self._kinds:
            if self.kinds.meaning(cells[column.index]).booked is False:
                return cells[column.index] or "blank"
        for column in self._statuses:
            word, yes = cells[column.index], self._yes_books[column.index]
            booked, asks = self.kinds.meaning(word).booked, yes is not None
            if booked is None and asks and (YES.fullmatch(word.lower()) or NO.fullmatch(word.lower())):
                booked = yes == bool(YES.fullmatch(word.lower()))
            if booked is None and (word or yes) and len(self._no_verdict) < _MOST_WORDS:
                self._no_verdict.setdefault(word, number)
            self._has_verdicts |= booked is not None
            if booked is False:
                return f"{column.heading}: {word or 'blank'}" if asks else word or "blank"
        return None

    def doubt(self, word: str, number: int) -> bool:
        """For a word that stands where none is expected. Gives whether the row is to be left out."""
        meaning = self.kinds.meaning(word)
        if not meaning.told:
            self._has_verdicts = True
            self._no_verdict.setdefault(word, number)
        return meaning.told and not meaning.booked

    def stated(self, cells: list[str]) -> list[Found]:
        """For a row that may be a total, and so may hold a formula or the word itself."""
        try:
            return self._as_written(cells, self._said(cells)[1])
        except Refusal:
            return []

    def read(self, cells: list[str], number: int, note: str, around: Meaning) -> list[Found]:
        """`around` is what its sub-heading has been said to mean."""
        word, said = self._said(cells) if self._kinds else ("", _UNSAID)
        if around.told and not (said.direction or said.pool):
            said, self.chosen = around, self.chosen or bool(around.pool)
        found = self._as_written(cells, said)
        if len(found) == 1 and not said.direction and (verb := _BUYING.match(note)):
            said = self._bought(verb[0], found[0], number) or said
        if len(found) > 1:  # a 0 only fills the cell beside another
            paid = {one.column.owner for one in found if one.amount}
            first = {one.column.owner: one for one in reversed(found)}
            found = [
                one
                for one in found
                if one.amount or (one.column.owner not in paid and one is first[one.column.owner])
            ]
        for at, (column, pool, amount, group) in enumerate(found):
            if self._kinds or said.direction:
                group = self._group(column, amount, word, said, number)
                found[at] = Found(column, pool, amount, group)
            self.signs.notice(group, pool, amount, number)
            if column.pool is None and amount:
                if said.pool or self.figures.unit(cells[column.index]):
                    self._named_pools.add(pool)
                elif len(self._no_pool) < _MOST_WORDS:
                    self._no_pool.setdefault(word, number)
        return found

    def _bought(self, verb: str, found: Found, number: int) -> Meaning | None:
        """Some logs write every amount as positive, and leave it to the note to say `Bought a sword`."""
        if found.column.role != "amount" or found.column.index not in self._alone or found.amount <= 0:
            return None
        if (meaning := self.kinds.meaning(verb)).told:
            return meaning
        self._buying.setdefault(verb.capitalize(), number)
        return None

    def _said(self, cells: list[str]) -> tuple[str, Meaning]:
        words, said = [cells[one.index] for one in self._kinds], _UNSAID
        for column, word in zip(self._kinds, words, strict=True):
            one = self.kinds.meaning(word)
            if column.role == "pool" and word:
                if one.pool is None:
                    raise unsettled(
                        "unknown-pool",
                        f'There is no pool called "{word[:40]}".',
                        self._which_pool(word),
                        "means",
                    )
                one = one._replace(told=True)
            pool, coin = (said.pool, said.coin) if said.pool else (one.pool, one.coin)
            said = Meaning(said.direction or one.direction, pool, coin, told=said.told or one.told)
        kinds = [word for column, word in zip(self._kinds, words, strict=True) if column.role == "kind"]
        return next(filter(None, kinds), ""), said

    def _as_written(self, cells: list[str], said: Meaning) -> list[Found]:
        found = []
        for column in self.columns:
            if not (cell := cells[column.index]):
                continue
            pool, coin = column.pool, column.coin
            if said.pool and (pool is None or (said.pool != pool and self._overrules(said, column))):
                pool, coin = said.pool, said.coin
            elif said.coin and said.pool == pool:
                coin = said.coin
            elif pool is None and (unit := self.figures.unit(cell)):
                pool = unit.pool
            elif pool is None:
                pool = self.default
            if pool is None and not is_blank(cell):
                raise self._lacks_a_pool(cell)
            if pool and (amount := self.figures.amount(cell, pool, coin)) is not None:
                for count in filter(None, (cells[one.index] for one in self._quantities)):
                    amount *= _how_many(count)
                found.append(
                    Found(column, pool, amount, column.index if column.role == "spent" else AS_WRITTEN)
                )
        return found

    def _overrules(self, said: Meaning, column: Column) -> bool:
        """A row may be of the kind `Downtime` and still be paid in gold."""
        if not self._one_pool or (said.pool == DOWNTIME and not said.told):
            return False
        if not said.told:
            label = self.figures.pools.rules.label(str(said.pool))
            message = f"It is marked as {label}, and its amount stands under {column.shown}."
            kind = self._kinds[0].letter
            hint = hint_of(
                suggest("--column", f"{kind}=pool", label="Go by what each row is marked as"),
                suggest("--column", f"{kind}=ignored", label="Go by the heading"),
            )
            raise unsettled("ambiguous-pool", message, hint, "column")
        return True

    def _group(self, column: Column, amount: Amount, word: str, said: Meaning, number: int) -> int:
        group = column.index if column.role == "spent" else AS_WRITTEN
        if column.index not in self._alone:
            if said.direction == "spent" and column.role == "amount" and amount > 0:
                message = f'It is marked "{word[:40]}", and has an amount outside the column of what was spent.'
                raise unsettled("ambiguous-column", message, one_of("--amount-column COLUMN"), "amount_column")
            return group
        if said.direction is None:
            own = self.kinds.meaning(word)
            if (
                slug(word)
                and amount > 0
                and not (own.told or own.pool)
                and len(self._no_direction) < _MOST_WORDS
            ):
                self._no_direction.setdefault(word, (number, column))
            return group
        self._directions.add(said.direction)
        if said.direction == "spent":
            return group if column.role == "spent" else MARKED_SPENT
        if said.direction == "refund" and amount < 0:
            if column.role == "spent":
                return group
            raise _which_way(word, f'A negative "{word[:40]}" could give points back, or take them away.')
        return MARKED_EARNED if column.role == "spent" else AS_WRITTEN

    def settle(self, remarks: Remarks) -> None:
        for word, number in self._no_verdict.items() if self._has_verdicts else ():
            message = f'{self.unit.capitalize()} {number} is marked "{word[:40]}", and so may not count.'
            hint = hint_of(_means(word, "book", "Book such rows"), _means(word, "skip", "Leave them out"))
            raise unsettled("ambiguous-status", message, hint, "means")
        for word, number in self._no_pool.items() if self._named_pools and not self.chosen else ():
            if self._named_pools != {self.default} or (word and not self.kinds.meaning(word).direction):
                message = f"Some rows name their pool, and {self.unit} {number} does not."
                if not word:
                    raise unsettled("ambiguous-pool", message, self._choose_a_pool(), "pool")
                raise unsettled(
                    "ambiguous-pool", f'{message} It says "{word[:40]}".', self._which_pool(word), "means"
                )
        used = self._named_pools | ({self.default} if self._no_pool or not self._named_pools else set())
        for column in self.columns if len(used) == 1 else ():
            column.pool = column.pool or next(iter(used))
        negative = self.signs.has(AS_WRITTEN, positive=False) or self.signs.has(MARKED_SPENT, positive=False)
        if negative and not self.signs.has(MARKED_SPENT, positive=True):
            return  # the amounts have their own signs
        for verb, number in self._buying.items():
            raise _which_way(
                verb, f'The note in {self.unit} {number} begins "{verb}", and its amount is positive.'
            )
        for word, (number, column) in self._no_direction.items():
            message = f'"{word[:40]}" in {self.unit} {number} does not say earned or spent'
            if self._directions - {column.role} or (
                column.role == "amount" and OFTEN_SPENT.fullmatch(slug(word))
            ):
                raise _which_way(word, f"{message}.")
            if column.role == "amount":
                hint = hint_of(_means(word, "spent", "Take it as spending"))
                remarks.add("no-direction", f"{message}, so the amount keeps its own sign.", hint=hint)

    def _which_pool(self, word: str) -> Hint:
        pools = self.figures.pools
        offers = [_means(word, pool, f"Book such rows to {pools.rules.label(pool)}") for pool in pools.open[:6]]
        return hint_of(*offers, _means(word, "skip", "Leave them out"))

    def _choose_a_pool(self) -> Hint:
        pools = self.figures.pools
        return hint_of(
            *(suggest("--pool", one, label=f"Book it to {pools.rules.label(one)}") for one in pools.open[:6])
        )

    def _lacks_a_pool(self, cell: str) -> Refusal:
        if self.figures.unit(cell):
            return Refusal(
                "bad-amount", f'These rules have no pool for "{cell[:40]}".', "Add one in a house rule."
            )
        message = f"Nothing says which pool its amount belongs to. {self.figures.pools.rules.pack.award.say}"
        return unsettled("no-pool", message.strip(), self._choose_a_pool(), "pool")


def _how_many(cell: str) -> int:
    if not re.fullmatch(r"[x×]?[0-9]{1,4}[x×]?", cell):
        raise Refusal("bad-amount", f'"{cell[:40]}" is not a quantity.', "Write a whole number.")
    return int(cell.strip("x×"))


def _means(word: str, meaning: str, label: str) -> Hint:
    return hint_of(suggest("--means", f"{word[:80] or 'blank'}={meaning}", label=label))


def _which_way(word: str, message: str) -> Refusal:
    hint = hint_of(
        _means(word, "earned", "Take it as earning"),
        _means(word, "spent", "Take it as spending"),
        _means(word, "skip", "Leave such rows out"),
    )
    return unsettled("ambiguous-sign", message, hint, "means")
