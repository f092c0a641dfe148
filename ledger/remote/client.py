"""A `Ledger` whose campaign is on a server. It decides nothing: each question and command is sent there."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, NoReturn, Self, cast

from ledger.commands import grammar
from ledger.commands.command import Command, Resolved
from ledger.errors import Forbidden, StoreError
from ledger.remote import greeting, logins
from ledger.remote.connection import Connection
from ledger.remote.listed import needs_the_store
from ledger.rulebook.rules import Rules
from ledger.service.author import GM, Author
from ledger.service.handlers import Guard, local_time
from ledger.service.ledger import Ledger
from ledger.service.queries import P, V
from ledger.views.about import pack_in_force
from ledger.views.checks.verify import Verified
from ledger.views.context import Progress, ViewContext
from ledger.views.writes.receipt import Receipt

if TYPE_CHECKING:
    from ledger.access.operations import Played
    from ledger.exchange.forks import Forked
    from ledger.service.scripts import OtherLines
    from ledger.service.start import Init


def _keyed(command: Command) -> Command:
    """So that it can be sent again if its answer is lost."""
    needless = command.key is not None or command.dry_run
    return command if needless else command.model_copy(update={"key": os.urandom(16).hex()})


class RemoteLedger(Ledger):
    def __init__(self, connection: Connection) -> None:
        self.connection, self.clock = connection, local_time
        self.login: logins.Login = connection.greet(greeting.hello)
        self.author = Author(self.login.member, self.login.gm)

    @classmethod
    def reach(cls, address: str, campaign: str | None = None, author: str = GM) -> Self:
        """A campaign or an author chooses among the logins. Otherwise it is the newest."""
        server, member = logins.server_of(address), None if author == GM else author
        ledger = cls(Connection(server, logins.token_for(server, campaign, member)))
        if not ledger.login.fits(campaign, None):
            message = f'Your token for {server} is for {ledger.name}, and not for "{campaign}".'
            raise StoreError("no-campaign", message, logins.LOG_IN)
        return ledger.by(member) if member else ledger

    @classmethod
    def invited(cls, server: str, token: str) -> Self:
        """Logs in. The link that a server prints runs out, so it is exchanged for a token that lasts."""
        connection = Connection(server, logins.checked_token(token))
        ledger = cls(connection)
        connection.token = logins.checked_token(connection.ask(greeting.lasting, token))
        logins.keep(ledger.login, connection.token)
        return ledger

    def joined(self, token: str) -> Self:
        """Another campaign on this server, which is logged in to, since its token is shown only once."""
        return self.invited(self.where, token)

    def found(self, command: "Init") -> Self:
        from ledger.remote import writes

        name, pack = command.event.name, command.event.pack
        noted = command.model_dump(include={"note", "secret"})
        invitation = self.connection.write(writes.start, True, name=name, pack=pack, **noted)
        return self.joined(invitation.token)

    def __getattr__(self, name: str) -> NoReturn:
        if name in ("store", "repository", "handler"):
            raise needs_the_store("That")
        raise AttributeError(name)

    @property
    def where(self) -> str:
        return self.connection.server

    @property
    def name(self) -> str:
        return self.login.campaign

    @property
    def origin(self) -> None:
        return None

    def by(self, author: Author | str) -> Self:
        name = author.name if isinstance(author, Author) else author
        if not self.login.fits(None, name):
            message = f"At {self.where} you are {self.author.name}, and cannot write as {name}."
            raise Forbidden("not-you", message, "Leave out the author, or log in with that member's link.")
        return self

    def view(self, view: Callable[Concatenate[ViewContext, P], V], /, *args: P.args, **options: P.kwargs) -> V:
        return cast(V, self.connection.ask(view, *args, **options))

    def stream(
        self, view: Callable[Concatenate[ViewContext, P], Iterable[V]], /, *args: P.args, **options: P.kwargs
    ) -> Iterator[V]:
        yield from self.connection.ask(view, *args, **options)

    def rules(self, at: str | None = None) -> Rules:
        return Rules(self.view(pack_in_force, at))

    def count(self) -> int:
        return int(self.connection.ask(greeting.count))

    def verify(self, head: str | None = None, progress: Progress | None = None) -> Verified:
        return cast(Verified, self.connection.ask(greeting.verify, head))

    def do(self, command: Command | Resolved | str, guard: Guard | None = None) -> Receipt:
        """Where a player's command needs the GM, the receipt also has `needs_gm` and `proposal`."""
        from ledger.remote import writes

        if guard or isinstance(command, Resolved):
            raise needs_the_store("A guarded or resolved command")
        command = _keyed(self.parse(command) if isinstance(command, str) else command)
        fields = command.model_dump(mode="json", exclude_defaults=True)
        answer = self.connection.write(writes.do, True, command.verb, fields)
        if answer.needs_gm:
            return cast(Receipt, answer)
        return Receipt(**{field: getattr(answer, field) for field in Receipt.model_fields})

    def together(self, dry_run: bool = False) -> AbstractContextManager[None]:  # type: ignore[override]
        raise needs_the_store("A block of commands", "Give them to run, as one script.")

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
        from ledger.remote import writes
        from ledger.remote.attachments import attachments

        if guard or others or callable(folder):
            raise needs_the_store("A guarded or extended script")
        options, attached = options or Command(), attachments(script, folder) if folder else []
        # A script's key would take the place of its lines' own, and of those in a fork that it merges.
        if "--key" not in script.lower() and all(one.kind != "fork" for one in attached):
            options = _keyed(options)
        again = options.key is not None or options.dry_run
        played: Played = self.connection.write(writes.run, again, script, options, attached, most)
        return played.with_forks(lambda file, at: self.fork(Path(folder or "", file), at))

    def fork(self, path: Path, at: str | None = None) -> "Forked":
        from ledger.exchange.backup.save import replacing
        from ledger.remote import transfers
        from ledger.store.copying import check_is_free

        check_is_free(path)
        with replacing(path) as out:
            made: Forked = self.connection.ask(transfers.fork, out, at, self.where)
            check_is_free(path)  # the download may have been long
        return made.model_copy(update={"file": str(path)})

    def close(self) -> None:
        pass
