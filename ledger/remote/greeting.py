"""The calls that need little code, so that reading through a server starts as quickly as reading a file."""

from typing import Protocol

from ledger.commands.fields import Word
from ledger.remote.logins import Login
from ledger.service import Ledger
from ledger.views.checks.verify import Verified


class Member(Protocol):
    @property
    def ledger(self) -> Ledger: ...
    def lasting(self, token: str) -> str: ...


def hello(access: Member, server: Word) -> Login:
    """It reads no entry, so a damaged campaign can still be reached, verified and salvaged."""
    ledger, author = access.ledger, access.ledger.author
    campaign = ledger.repository.journal.id
    return Login(server=server, id=campaign, campaign=ledger.name, member=author.name, gm=author.gm)


def lasting(access: Member, token: Word) -> str:
    return access.lasting(token)


def count(access: Member) -> int:
    return access.ledger.count()


def verify(access: Member, head: Word | None) -> Verified:
    return access.ledger.verify(head)
