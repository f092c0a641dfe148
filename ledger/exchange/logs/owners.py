"""Which character each of a log's names means. A doubtful name is refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import cached_property

from ledger.domain import names
from ledger.errors import Refusal, Unknown, unknown
from ledger.exchange.logs.earlier import EarlierRows, content_of
from ledger.exchange.logs.headings import is_the_party
from ledger.exchange.logs.log import Log
from ledger.exchange.logs.overrides import pairs
from ledger.exchange.remarks import Remarks, unsettled
from ledger.exchange.transaction import ImportTransaction, fit_name
from ledger.hints import Action, hint_of, suggest
from ledger.text import listed, slug

Owner = int | str  # a character, or the name of one to make

_A_TABLEFUL = 200  # names, past which alike spellings are no news
_SAMPLE = 50  # rows of a name, by which an earlier import of them is known


class Owners:
    def __init__(self, log: Log, transaction: ImportTransaction, earlier: Callable[[int], EarlierRows]) -> None:
        self.log, self.transaction, self.earlier, self.remarks = log, transaction, earlier, transaction.remarks
        self.campaign = transaction.ledger.repository.campaign
        self.makes = self.campaign.rules.pack.finish is None  # with no steps of creation, a name is enough
        self.given = {slug(name): whose for name, whose in pairs(log.options.owner, "owner").items()}
        self.new = set(map(slug, log.options.new))
        self.counts: dict[str, int] = defaultdict(int)  # of amounts, by each name's key
        self.spelling: dict[str, str] = {}
        self.typed: set[str] = set()  # row by row, where a slip is likely, and not once over a tab or a column
        for reader in log.readers:
            for name, count in reader.lines.names.items():
                self.counts[slug(name)] += count
                self.spelling.setdefault(slug(name), name)
                if reader.reading.having("character"):
                    self.typed.add(slug(name))
        for name, _ in log.missing:
            self.spelling.setdefault(slug(name), name)

    def of(self, cell: str) -> list[Owner]:
        """A cell may name several, and then each gets the amount, as with an award."""
        key, whose = slug(cell), self.given.get(slug(cell), "")
        if len(_parts(whose)) > 1 and slug(whose) not in {*self.campaign.by_name, *self.new}:
            return list(dict.fromkeys(self._as_given(fit_name(part)) for part in _parts(whose)))
        if whose or key in self.new or len(parts := _parts(cell)) < 2 or self.transaction.ever_called(cell):
            return [self._one(fit_name(cell))]
        if sum(self._mentions[slug(part)] > 1 or slug(part) in self.campaign.by_name for part in parts) < 2:
            titled = any(part.lower().startswith(("the ", "of ", "son ", "daughter ")) for part in parts)
            if titled or not self.makes or key not in self.typed:
                return [self._one(fit_name(cell))]
            each = suggest("--owner", f"{cell}={', '.join(parts)}", label="Give each of them the amount")
            hint = hint_of(each, suggest("--new", cell, label="Make it one new character"))
            raise unsettled("doubtful-name", f'"{cell[:80]}" may be one character or several.', hint, "owner")
        self.remarks.add("several", f"{listed(parts)} each get the amount.")
        return list(dict.fromkeys(self._one(fit_name(part)) for part in parts))

    @cached_property
    def _mentions(self) -> Counter[str]:
        return Counter(slug(part) for name in self.spelling.values() for part in _parts(name))

    def refuse_unused(self) -> None:
        for key in (
            self.given.keys() - self.spelling.keys() - {slug(one.name or "") for one in self.log.reading.tabs}
        ):
            raise unknown("name in the log", key, self.spelling)

    def _one(self, name: str) -> Owner:
        key = slug(name)
        if whose := self.given.get(key):
            return self._as_given(fit_name(whose))
        if holders := self.transaction.ever_called(name):
            return max(holders, key=lambda who: self._overlap(key, who)) if len(holders) > 1 else holders[0]
        if is_the_party(name) and key not in self.new:
            message = f'"{name}" is not one character, and the log does not say who was there.'
            party = [one for one in self.spelling.values() if not is_the_party(one) and len(_parts(one)) == 1]
            each = suggest(
                "--owner", f"{name}={', '.join(party[:12]) or 'NAMES'}", label="Give each the amount"
            )
            hint = hint_of("Say whom it means, or give each character a row of their own.", each)
            raise unsettled("whole-party", message, hint, "owner")
        if not self.makes:
            return self._existing(name)
        if key not in self.new:
            for who in (alike := self._alike_here(key)):
                if self._overlap(key, who, same_source=True):
                    return self._taken_to_be(name, who)
            if rivals := [*(self.campaign.roster[who] for who in alike), *self._alike_in_the_log(name)]:
                raise self._doubtful(name, rivals)
        return self.spelling.get(key, name)

    def _as_given(self, name: str) -> Owner:
        if self.makes and (slug(name) in self.spelling or slug(name) in self.new):
            return self.campaign.by_name.get(slug(name)) or self.spelling.get(slug(name), name)
        try:
            return names.one(name, self.campaign, self.transaction.ledger.repository.character)
        except Unknown:
            if not self.makes:
                raise
            return name

    def _existing(self, name: str) -> int:
        try:
            who = names.one(name, self.campaign, self.transaction.ledger.repository.character)
        except Unknown as nobody:
            offers = [self._offer(name, self.campaign.roster[who]) for who in self._alike_here(slug(name))]
            make = suggest("new", name, label="Or make them")
            nobody.help = hint_of(
                nobody.help.advice, "If they are new, import their sheet first.", *offers, make
            )
            raise
        if slug(self.campaign.roster[who]) in self.spelling:  # the log itself may be telling two apart
            raise self._doubtful(name, [self.campaign.roster[who]])
        return self._taken_to_be(name, who)

    def _taken_to_be(self, name: str, who: int) -> int:
        self.remarks.add("short-name", f'"{name}" is taken to be {self.campaign.roster[who]}.')
        return who

    def _alike_here(self, key: str) -> list[int]:
        """One who has a tab or a column of their own in this log is somebody else."""
        if min(len(self.spelling), len(self.campaign.by_name)) > _A_TABLEFUL:
            return []
        others = [one for one in self.campaign.by_name if one not in self.spelling or {one, key} <= self.typed]
        return [self.campaign.by_name[one] for one in _alike(key, others)]

    def _alike_in_the_log(self, name: str) -> list[str]:
        """A part of another's name, or a rare spelling of it."""
        key, rivals = slug(name), []
        others = self.typed - {key} - self.given.keys() if len(self.typed) < _A_TABLEFUL else set()
        for other in _alike(key, sorted(others)) if key in self.typed else ():
            if other in self.campaign.by_name or len(_parts(self.spelling[other])) > 1 or is_the_party(other):
                continue
            if f"-{key}-" in f"-{other}-" or 3 * self.counts[key] <= self.counts[other]:
                rivals.append(self.spelling[other])
            elif key < other:
                message = f"{name} and {self.spelling[other]} are made as two characters."
                self.remarks.add("similar-name", message, hint=self._offer(name, self.spelling[other]))
        return rivals

    def _offer(self, name: str, whose: str) -> Action:
        return suggest("--owner", f"{name}={whose}", label=f"Book it to {whose}")

    def _doubtful(self, name: str, rivals: list[str]) -> Refusal:
        message = f'"{name}" may be {listed([*rivals[:5], "someone new"], "or")}.'
        new = (
            suggest("--new", name, label=f"Make {name} a new character") if self.makes else suggest("new", name)
        )
        return unsettled(
            "doubtful-name", message, hint_of(*(self._offer(name, one) for one in rivals[:5]), new), "owner"
        )

    def _overlap(self, key: str, who: int, same_source: bool = False) -> int:
        """How many of the name's first rows that character has had already."""
        earlier = self.earlier(who)
        had = earlier.from_source if same_source else earlier.unmatched
        return sum(content in had for content in self._samples[key])

    @cached_property
    def _samples(self) -> dict[str, list[int]]:
        found: dict[str, list[int]] = defaultdict(list)
        for row in self.log.rows(Remarks()):
            if len(sample := found[slug(row.name)]) < _SAMPLE:
                sample.append(content_of(row))
        return found


def _parts(cell: str) -> list[str]:
    return [name for name in re.split(r"\s*(?:[,;&+/]|\band\b)\s*", cell) if slug(name)]


def _alike(key: str, others: Iterable[str]) -> list[str]:
    """One holds the other, or they are spelt nearly alike. `Guard 1` and `Guard 2` are told apart."""
    others = [one for one in others if re.findall(r"\d+", one) == re.findall(r"\d+", key)]
    parts = [one for one in others if f"-{key}-" in f"-{one}-" or f"-{one}-" in f"-{key}-"]
    close = get_close_matches(key, others, 3, 0.8) if len(others) < _A_TABLEFUL else []
    return list(dict.fromkeys(parts + close))
