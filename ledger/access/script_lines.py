"""`approve N` and `decline N` as lines of a script, which settle proposals in its transaction."""

from typing import Annotated

from ledger.access.queue import ProposalQueue
from ledger.access.shared_campaign import SharedCampaign
from ledger.commands import fields as f
from ledger.commands import grammar
from ledger.commands.command import Request
from ledger.service.ledger import Ledger
from ledger.service.scripts import CarryOut, OtherLines

_Number = Annotated[int, f.Is("number", "Proposal")]


class _Approve(Request):
    verb, usage, arguments, example = "approve", "N", ("number",), "3"
    number: _Number
    anyway: Annotated[bool, f.Is("switch", "Anyway")] = False


class _Decline(Request):
    verb, usage, arguments, example = "decline", "N [REMARK]", ("number", "remark"), '3 "Not yet"'
    number: _Number
    remark: Annotated[f.Word, f.Is("text", "Remark", rest=True)] = ""
    note: Annotated[f.Word, f.Is("text", "Remark")] = ""


def queue_lines(ledger: Ledger) -> OtherLines:
    """For a GM's script."""
    queue = ProposalQueue(SharedCampaign(ledger), ledger)

    def approve(words: list[str], carry_out: CarryOut) -> None:
        asked = grammar.read(_Approve, words)
        queue.approve(asked.number, carry_out, asked.anyway)

    def decline(words: list[str], _: CarryOut) -> None:
        asked = grammar.read(_Decline, words)
        queue.decline(asked.number, asked.remark or asked.note)

    return {"approve": approve, "decline": decline}
