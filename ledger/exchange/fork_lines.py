"""`merge FILE` and `fork FILE` as lines of a script."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path, PurePath
from typing import Annotated

from pydantic import Field

from ledger.commands import fields as f
from ledger.commands import grammar
from ledger.commands.command import Command, Request, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.merge import HasConflicts, Merge, decide_merge
from ledger.commands.state import State
from ledger.errors import Conflict, Misuse
from ledger.exchange import forks
from ledger.history.replay import Archive
from ledger.service import Ledger
from ledger.service.scripts import CarryOut, OtherLines
from ledger.store.copying import check_is_free
from ledger.views.context import ViewContext
from ledger.views.writes.forks import explained

_File = Annotated[f.Word, f.Is("text", "File")]


class ForkLine(Request):
    verb, usage, arguments, example = "fork", "FILE", ("file",), "laptop.ledger"
    file: _File
    at: Annotated[f.Word | None, f.Is("point", "At")] = None


class MergeLine(Request):
    verb, usage, arguments, example = "merge", "FILE [--skip N...]", ("file", "more"), "laptop.ledger"
    file: _File
    more: Annotated[f.MaybeWords, f.Is("text", "Leave out")] = Field(default_factory=list)
    skip: Annotated[f.MaybeWords, f.Is("text", "Leave out")] = Field(default_factory=list)
    keep: Annotated[bool, f.Is("switch", "Keep")] = False
    note: Annotated[f.Text, f.Is("text", "Note")] = ""
    dry_run: Annotated[bool, f.Is("switch", "Dry run")] = False

    def options(self) -> Merge:
        if self.more and not self.skip:
            raise Misuse("usage", "Merge one file at a time.", grammar.HELP)
        given = {"source": PurePath(self.file).name[:200], "skip": [*self.skip, *self.more]}
        return grammar.validated(Merge, self.model_dump(include={"keep", "note", "dry_run"}) | given)


class _Merging(Merge):
    _fork: Archive

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        return decide_merge(self, self._fork, state)


def file_in(kind: str, name: str, folder: Path) -> object:
    """Any file that a line can name. A fork is for the caller to open, and a new file need only be free."""
    if kind == "fork":
        return forks.opened(folder / name)
    if kind == "new":
        check_is_free(folder / name)
        return None
    return grammar.file_in(kind, name, folder)


def fork_lines(
    ledger: Ledger, options: Command, files: Callable[[str, str], object], wanted: list[tuple[str, int]]
) -> OtherLines:
    """For a GM's script. `files` is `file_in`, wherever the folder is.

    A fork is only added to `wanted`, with its last entry. It is made once the script is stored, so that it
    never holds entries that were rolled back.
    """

    def fork(words: list[str], carry_out: CarryOut) -> None:
        asked = grammar.read(ForkLine, words)
        files("new", asked.file)
        if any(PurePath(file) == PurePath(asked.file) for file, _ in wanted):
            raise Conflict("file-exists", f"An earlier line makes {asked.file}.", "Name another file.")
        wanted.append((asked.file, ledger.view(forks.reach, asked.at)[0]))

    def merge(words: list[str], carry_out: CarryOut) -> None:
        asked = grammar.read(MergeLine, words)
        if options.key:
            message = "A script that merges cannot have a key, since the fork's commands keep their own."
            raise Misuse("usage", message, "Leave out the key: merging twice adds nothing.")
        merging, opening = _Merging(**dict(asked.options())), files("fork", asked.file)
        merging.note, merging.keep = merging.note or options.note, merging.keep or options.keep
        merging.secret = options.secret

        def bring(theirs: ViewContext) -> None:
            forks.check_packs(theirs, merging.source)
            merging._fork = theirs.archive
            try:
                carry_out(Resolved(merging), lambda *_: None)
            except HasConflicts as refused:
                raise explained(theirs, refused, merging.source) from None

        assert isinstance(opening, AbstractContextManager)
        with opening as other:
            other.view(bring)

    return {"fork": fork, "merge": merge}
