"""What the command line does with members, proposals and scripts, on a store or through a server.

Each is a plain function of a member's access, as a view is of its context, and checks their role itself.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from pydantic import Field

from ledger.access.member_access import Answer, MemberAccess
from ledger.access.proposals import Proposal, summary_of
from ledger.access.script_lines import queue_lines
from ledger.access.shared_campaign import Handover, Invitation, MemberView
from ledger.commands.command import Command
from ledger.commands.fields import MaybeWords, Word
from ledger.errors import LedgerError, Refusal
from ledger.service import Ledger
from ledger.views.context import Progress
from ledger.views.entry import View
from ledger.views.writes.receipt import Receipt

Number = Annotated[int, Field(gt=-(2**63), lt=2**63)]


def invite(access: MemberAccess, name: Word, gm: bool, characters: MaybeWords, url: Word | None) -> Invitation:
    return access.as_gm().invite(name, gm, characters, url)


def members(access: MemberAccess) -> list[MemberView]:
    return access.as_gm().members()


def revoke(access: MemberAccess, name: Word) -> str:
    return access.as_gm().revoke(name)


def hand(access: MemberAccess, character: Word, to: Word) -> Handover:
    return access.as_gm().hand(character, to)


class Queue(View):
    proposals: list[Proposal]
    answers: bool = Field(description="The reader is a GM, who can answer them.")
    changes: dict[int, list[str]] = Field(
        description="How approving each now would differ from what was asked."
    )


def proposals(access: MemberAccess, settled: bool) -> Queue:
    found = list(access.proposals(None if settled else "waiting"))
    changes = {one.id: _changes(access, one) for one in found if access.gm and one.status == "waiting"}
    return Queue(proposals=found, answers=access.gm, changes=changes)


def _changes(access: MemberAccess, one: Proposal) -> list[str]:
    try:
        tried = access.approve(one.id, dry_run=True)
    except Refusal as refusal:
        return [*one.cautions, f"It would now be refused. {refusal.message}"]
    now = summary_of(tried)
    if [line for line in now if line in one.summary] != one.summary:
        return [*tried.cautions, f"It would now be: {'; '.join(now)}"]
    # What was asked is unchanged. Its player was not shown the lines of a private sheet.
    more = [line for line in now if line not in one.summary]
    return tried.cautions + ([f"With it goes: {'; '.join(more)}"] if more else [])


def approve(access: MemberAccess, number: Number, dry_run: bool, anyway: bool) -> Answer:
    return access.approve(number, dry_run, anyway=anyway)


def decline(access: MemberAccess, number: Number, remark: Word) -> Proposal:
    return access.decline(number, remark)


class Played(View):
    receipt: Receipt
    forks: list[tuple[str, int]] = Field(description="The files to make, each with its last entry.")

    def with_forks(self, fork: Callable[[str, str], object]) -> Receipt:
        """Makes each from its file's name and its point. The script is stored whether or not that works."""
        said = [self.receipt.remark] if self.receipt.remark else []
        for file, entries in self.forks:
            try:
                fork(file, f"#{entries}")
            except LedgerError as error:
                error.message = (
                    f"The script is stored, but its fork at #{entries} was not made. {error.message}"
                )
                raise
            said.append(f"{file} is a fork, up to #{entries}.")
        return self.receipt.model_copy(update={"remark": " ".join(said) or None})


def play(
    access: MemberAccess,
    script: str,
    options: Command,
    files: Callable[[str, str], object],
    most: int | None = None,
    progress: Progress | None = None,
) -> Played:
    """The GM's alone, since a script that fails after a roll would show the dice and keep nothing."""
    access.as_gm()
    ledger, wanted = access.ledger, list[tuple[str, int]]()
    others = dict(queue_lines(ledger))
    if "fork" in script or "merge" in script:  # their code is slow to load
        from ledger.exchange.fork_lines import fork_lines

        others |= fork_lines(ledger, options, files, wanted)
    receipt = ledger.run(script, options, folder=files, progress=progress, most=most, others=others)
    return Played(receipt=receipt, forks=[] if options.dry_run else wanted)


def play_here(
    ledger: Ledger, script: str, options: Command, folder: Path, most: int | None, progress: Progress | None
) -> Receipt:
    """For whoever holds the store, with the script's files in a folder."""

    def files(kind: str, name: str) -> object:
        from ledger.exchange.fork_lines import file_in

        return file_in(kind, name, folder)

    def fork(file: str, at: str) -> None:
        from ledger.exchange import forks

        forks.fork(ledger, folder / file, at)

    return play(MemberAccess.holding(ledger), script, options, files, most, progress).with_forks(fork)
