"""The words with which a row says what it is: `Award`, `Gold spent`, `Nuyen`, `Denied`."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from ledger.exchange.logs.overrides import pairs
from ledger.exchange.logs.pools import FILLERS, Named, Pools
from ledger.rulebook.amounts import DOWNTIME
from ledger.text import slug

Direction = Literal["earned", "spent", "refund"]

_DIRECTIONS: list[tuple[Direction, str]] = [  # the first that fits
    ("refund", "refund(ed|s)?|reimburse(d|ment)"),
    (
        "spent",
        "spen[dt](ing|s)?|debit|expenses?|expenditure|purchase[ds]?|costs?|used?|loss|lost|buy|bought|out",
    ),
    ("spent", "paid|minus|penalty|withdraw(al|n)?|deduct(ed|ion)?"),
    ("earned", "earn(ed|ings?)?|gain(ed|s)?|award(ed|s)?|reward(ed|s)?|grant(ed)?|credit|income|in|bonus"),
    (
        "earned",
        "received|plus|deposit(ed)?|sale|sold|sell|loot|found|session|quest|adventure|mission|start(ing)?",
    ),
]
_SAID: dict[str, Direction] = {"earned": "earned", "+": "earned", "spent": "spent", "-": "spent", "−": "spent"}
_WITHHELD = re.compile(  # the first few in any phrase, and the rest only alone
    r".*\b(denied|rejected|declined|refused|cancell?ed|revoked|pending|unapproved|not-approved|abgelehnt)\b.*|"
    "void(ed)?|deleted|undone|reverted|requested|proposed|planned|draft|awaiting-approval"
)
_APPROVED = re.compile(
    "approved(-.*)?|approval|accepted|confirmed|applied|complete(d)?|done|ok(ay)?|valid|granted|processed"
)
OFTEN_SPENT = re.compile(
    "training|train(ed)?|advance(ment)?|upgrade|raise|improve(ment)?|skill|talent|shop(ping)?"
)
YES, NO = re.compile("y(es)?|true|x|1|[✓✔☑✅]"), re.compile("no?|false|0|[✗✘❌]")


class Meaning(NamedTuple):
    direction: Direction | None = None
    pool: str | None = None
    coin: str = ""
    booked: bool | None = None  # where the word says that it was approved, or that it was not
    told: bool = False  # by an option


class Kinds:
    def __init__(self, pools: Pools, means: list[str]) -> None:
        self.pools = pools
        self._told = {_key(word): self._meant(said) for word, said in pairs(means, "means").items()}
        self.meaning = lru_cache(4096)(self._meaning)

    def _meant(self, said: str) -> Meaning:
        """`skip`, `book`, `earned`, `spent`, a pool, or a direction and a pool as in `spent:money`."""
        word, _, pool = said.lower().partition(":")
        if word in _SAID:
            return Meaning(_SAID[word], self.pools.find(pool) if pool else None, booked=True, told=True)
        if word in ("skip", "book"):
            return Meaning(booked=word == "book", told=True)
        return Meaning(pool=self.pools.find(said), booked=True, told=True)

    def _meaning(self, cell: str) -> Meaning:
        key, named = _key(cell), self.pools.named_in(cell)
        words = key.split("-")
        fitting = (said for said, pattern in _DIRECTIONS if any(re.fullmatch(pattern, word) for word in words))
        direction = _SAID.get(cell) or next(fitting, None)
        rest = [word for word in words if word not in (*(named.words if named else ()), *FILLERS)]
        if len(rest) > bool(direction):  # `Downtime activity` names no pool
            named = None
        if key in ("day", "days"):
            named = Named(self.pools.spelt(DOWNTIME), ())
        booked = False if _WITHHELD.fullmatch(key) else True if _APPROVED.fullmatch(key) else None
        found = Meaning(direction, named.pool if named else None, named.coin if named else "", booked)
        if told := self._told.get(key):
            return told._replace(direction=told.direction or direction, pool=told.pool or found.pool)
        return found

    def role_by_cells(self, cells: list[str], surely: bool = False) -> Literal["kind", "status"] | None:
        """For a column whose heading does not say. `surely`, every cell must."""
        meanings = [self.meaning(cell) for cell in cells]
        if any(one.booked is False for one in meanings) and all(one.booked is not None for one in meanings):
            return "status"
        known = [
            one
            for one, cell in zip(meanings, cells, strict=True)
            if (one.direction or one.pool) and len(cell.split()) <= 2
        ]
        if surely:
            directions, pools = {one.direction for one in known}, {one.pool for one in known}
            varied = {"earned", "spent"} <= directions or len(pools - {None}) > 1
            return "kind" if varied and len(known) == len(cells) else None
        telling = any(one.direction == "spent" or one.pool for one in known)
        return "kind" if telling and 3 * len(known) >= 2 * len(cells) else None


def _key(word: str) -> str:
    return slug(word[:80]) or word[:80] or "blank"
