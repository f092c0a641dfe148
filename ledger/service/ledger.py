"""A campaign, as one author uses it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ledger.commands import grammar
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.fields import MAX_NAME
from ledger.commands.state import State
from ledger.commands.table import COMMANDS, VERBS
from ledger.domain.names import tidy_name
from ledger.errors import Refusal
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.handlers import Clock, Guard, local_time
from ledger.service.queries import Queries
from ledger.service.repository import Repository
from ledger.store.store import Store
from ledger.views.context import Progress
from ledger.views.writes.receipt import Receipt, receipt

if TYPE_CHECKING:
    from ledger.service.scripts import OtherLines
    from ledger.store.copying import Origin

Address = str | Path


def is_server(address: object) -> bool:
    return str(address).lower().startswith(("http://", "https://"))


class _DryRun(Exception):
    """Unwinds a transaction that was only a trial."""


def _author(author: Author | str) -> Author:
    if isinstance(author, Author):
        return author
    if len(author) > MAX_NAME:
        raise Refusal("too-large", f"An author's name has at most {MAX_NAME} characters.", "Shorten it.")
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
    ) -> "Ledger":
        """A file, a PostgreSQL address, or a server's. There the author is the member who has logged in."""
        if is_server(address):
            from ledger.remote.client import RemoteLedger

            return RemoteLedger.reach(str(address), campaign, _author(author).name)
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
    ) -> "Ledger":
        """A new campaign, never in another's place. A repeat with the same key opens the first."""
        from ledger.service.start import begin, init

        author = _author(author)
        command = init(name, rules, seed, note=note, secret=secret, key=key)
        if is_server(address):
            from ledger.remote.client import RemoteLedger

            return RemoteLedger.reach(str(address), None, author.name).found(command)
        store = address if isinstance(address, Store) else Store(address, create=True)
        try:
            return cls(store, begin(store, command, author, clock), author, clock)
        except BaseException:
            if store is not address:
                store.close()
            raise

    @property
    def where(self) -> str:
        """The store, as it may be shown: an address has no password."""
        return self.store.where

    @property
    def name(self) -> str:
        """From the store's list, so it is known even where the entries cannot be read."""
        return next(one.name for one in self.store.campaigns() if one.id == self.repository.journal.id)

    @property
    def origin(self) -> "Origin | None":
        """Where it came from, if it is a fork."""
        from ledger.store.copying import origin_of

        return origin_of(self.repository.journal)

    def by(self, author: Author | str) -> Self:
        """The same campaign and cache, for another author."""
        return type(self)(self.store, self.repository, author, self.clock)

    def parse(self, line: str) -> Command:
        words = grammar.split(line)
        built_in = words and words[0] in VERBS  # then the store need not be asked for the pack's own
        return grammar.parse(words, () if built_in else self.rules().pack.procedures)

    def do(self, command: Command | Resolved | str, guard: Guard | None = None) -> Receipt:
        """Carry out a command, given as a model or as a line such as `raise Mira lore`."""
        if isinstance(command, str):
            command = self.parse(command)
        dry_run = (command.command if isinstance(command, Resolved) else command).dry_run
        with self.repository.reading() if dry_run else self.repository.writing():
            outcome = self.handler.execute(command, guard, write=not dry_run, preview=dry_run)
            return receipt(outcome, self.handler.presenter(outcome), dry_run)

    def record(self, decide: Callable[[State], Outcome], dry_run: bool = False) -> Receipt:
        """`do` for what no one command can say, such as a merge."""
        with self.repository.reading() if dry_run else self.repository.writing():
            outcome = decide(self.handler.state(dry_run))
            if not dry_run:
                self.handler.write(outcome)
            return receipt(outcome, self.handler.presenter(outcome), dry_run)

    def execute(self, command: Command) -> Outcome:
        """`do` without the receipt, for use inside `together`."""
        return self.handler.execute(command)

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
        return self.do(grammar.validated(COMMANDS["rules adopt"], {"pack": pack, **options}))

    def run(
        self,
        script: str,
        options: Command | None = None,
        guard: Guard | None = None,
        folder: grammar.Folder | None = None,
        progress: Progress | None = None,
        most: int | None = None,
        others: "OtherLines | None" = None,
    ) -> Receipt:
        """One command a line, in one transaction. Only with a `folder` may it name pack files.

        The receipt lists the first `most` entries and characters, or all of them.
        """
        from ledger.service.scripts import Script

        played = Script(self, script, options or Command(), guard, folder, others or {})
        with self.together(dry_run := played.options.dry_run):
            # Made here, while a dry run's names can still be looked up.
            result = receipt(played.play(progress), self.handler.presenter(), dry_run, most)
        return result  # noqa: RET504

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
