from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Personal
from ledger.commands.decision import Decision
from ledger.domain import events as e


class _OfStash(Personal):
    usage, arguments, example, group, gm_only = "STASH", ("who",), "Purse", "Gear", True
    who: Annotated[f.Word, f.Is("who", "Stash", acts=True)]

    def decide_for(self, who: int, decision: Decision) -> None:
        decision.enter(who, e.StashClosed(closed=self.verb == "close"))


class Close(_OfStash):
    """The GM closes a stash, so that players must ask before they use it."""

    verb = "close"


class Reopen(_OfStash):
    """The GM lets players use a closed stash again."""

    verb = "reopen"
