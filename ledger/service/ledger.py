"""A campaign, as one author uses it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from ledger.commands import grammar
from ledger.domain import commands as c
from ledger.domain.names import tidy_name
from ledger.errors import Refusal
from ledger.rulebook.schema import Pack
from ledger.service import adopt
from ledger.service.author import Author
from ledger.service.handlers import Clock, Guard, local_time, request_digest
from ledger.service.queries import Progress, Queries
from ledger.service.repository import Repository
from ledger.store.store import Store
from ledger.views.receipt import Outcome, Receipt, receipt

Address = str | Path


class _DryRun(Exception):
    """Unwinds a transaction that was only a trial."""


def _author(author: Author | str) -> Author:
    if isinstance(author, Author):
        return author
    if len(author) > c.MAX_NAME:
        raise Refusal("too-large", f"An author's name has at most {c.MAX_NAME} characters.", "Shorten it.")
    return Author(tidy_name(author))


class Ledger(Queries):
    """Safe to share between threads. Any number of these, in any number of processes, may use one store."""

    def __init__(
        self,
        store: Store,
        repository: Repository,
        author: Author | str = Author.name,
        clock: Clock = local_time,
    ) -> None:
        super().__init__(repository, _author(author), clock)
        self.store = store

    @classmethod
    def open(
        cls,
        address: Address,
        campaign: str | None = None,
        author: Author | str = Author.name,
        clock: Clock = local_time,
    ) -> Self:
        store = Store(address)
        try:
            return cls(store, Repository(store.journal(campaign)), author, clock)
        except BaseException:
            store.close()
            raise

    @classmethod
    def start(
        cls,
        address: Address | Store,
        name: str,
        rules: str | Pack,
        author: Author | str = Author.name,
        clock: Clock = local_time,
        seed: str | None = None,
        note: str = "",
        secret: bool = False,
        key: str | None = None,
    ) -> Self:
        """A new campaign, never in another's place. A repeat with the same key opens the first."""
        from ledger.service.start import begin, first_entry

        author = _author(author)
        options = grammar.validated(c.Command, {"note": note, "secret": secret, "key": key})
        first = first_entry(name, rules, author, clock, seed, options)
        store = address if isinstance(address, Store) else Store(address, create=True)
        try:
            return cls(store, Repository(begin(store, first)), author, clock)
        except BaseException:
            if store is not address:
                store.close()
            raise

    def by(self, author: Author | str) -> Self:
        """The same warm campaign, in someone else's hands."""
        return type(self)(self.store, self.repository, author, self.clock)

    def parse(self, line: str) -> c.Command:
        words = grammar.split(line)
        built_in = words and words[0] in c.COMMANDS  # then the store need not be asked for the pack's own
        return grammar.parse(words, () if built_in else self.rules().pack.procedures)

    def do(self, command: c.Command | str, guard: Guard | None = None) -> Receipt:
        """Carry out a command, given as a model or as a line such as `raise Mira lore`."""
        if isinstance(command, str):
            command = self.parse(command)
        with self.repository.reading() if command.dry_run else self.repository.writing():
            outcome = self.execute(command, guard, write=not command.dry_run)
            return receipt(outcome, self.handler.presenter(outcome), command.dry_run)

    def execute(self, command: c.Command, guard: Guard | None = None, write: bool = True) -> Outcome:
        """`do` without the receipt, for use inside `together`."""
        handler, digest = self.handler, "" if command.key is None else request_digest(command)
        if digest and (first := handler.answered(command.key, digest)):
            return first
        outcome = adopt.decide(command, handler) if type(command) is adopt.Adopt else handler.decide(command)
        if guard:
            guard(command, outcome)
        if write:
            handler.write(outcome, command.key, digest)
        return outcome

    @contextmanager
    def together(self, dry_run: bool = False) -> Iterator[None]:
        """Everything in the block is one transaction; a dry run's is thrown away at the end."""
        with suppress(_DryRun), self.repository.writing():
            yield
            if dry_run:
                raise _DryRun

    def adopt(self, rules: str | Pack, **options: object) -> Receipt:
        from ledger.rulebook.loading import load_pack

        pack = load_pack(rules) if isinstance(rules, str) else rules
        return self.do(grammar.validated(adopt.Adopt, {"pack": pack, **options}))

    def run(
        self,
        script: str,
        options: c.Command | None = None,
        guard: Guard | None = None,
        folder: Path | None = None,
        progress: Progress | None = None,
        most: int | None = None,
    ) -> Receipt:
        """One command a line, in one transaction. Only with a `folder` may it name pack files.

        The receipt lists the first `most` entries and characters, or all of them.
        """
        from ledger.service.scripts import run

        return run(self, script, options or c.Command(), guard, folder, progress, most)

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
