"""One use of the command line: which store, who is asking, and in what form they want the answer."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

import click

from ledger.cli.terminal import dim, say, say_json, say_lines
from ledger.errors import LedgerError, StoreError
from ledger.hints import Action, hint_of, suggest

if TYPE_CHECKING:
    from ledger.access import MemberAccess
    from ledger.remote.client import RemoteLedger
    from ledger.service import Ledger

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
DEFAULT_STORE = "campaign.ledger"
_SHIELD = "\0"  # no real argument can hold it


@dataclass
class Invocation:
    store: str | None = None
    campaign: str | None = None
    author: str = "GM"
    json: bool = False
    _ledger: "Ledger | None" = None
    _choice: tuple[str, ...] = ()  # the options that chose the campaign, where they were typed

    @property
    def address(self) -> str:
        """Where a campaign is started, restored or served."""
        return self.store or DEFAULT_STORE

    @property
    def in_use(self) -> str:
        """Where the campaign is. With no store named and none in this folder, it is the newest login's."""
        if self.store or Path(DEFAULT_STORE).exists() or os.environ.get("LEDGER_TOKEN"):
            return self.address
        from ledger.remote.logins import kept

        return next((one.server for one in kept() if one.fits(self.campaign, None)), self.address)

    @property
    def server(self) -> "RemoteLedger | None":
        from ledger.service.ledger import is_server

        return cast("RemoteLedger", self.ledger) if is_server(self.in_use) else None

    def check_is_a_store(self) -> None:
        from ledger.service.ledger import is_server

        if is_server(self.address):
            from ledger.remote.listed import needs_the_store

            raise needs_the_store("This command", "Name a file or a database as the store.")

    @property
    def ledger(self) -> "Ledger":
        if self._ledger is None:
            from ledger.service import Ledger

            try:
                self._ledger = Ledger.open(self.in_use, self.campaign, self.author)
            except StoreError as error:
                if error.rule in ("no-store", "not-a-ledger") and (files := self._ledgers_nearby()):
                    error.help = hint_of(*(suggest("--store", file) for file in files))
                raise
            # `where` has no password.
            typed = {"store": self.store and self._ledger.where, "campaign": self.campaign}
            self._choice = tuple(
                word
                for name, value in typed.items()
                if value and getattr(self, name) != os.environ.get(f"LEDGER_{name.upper()}")
                for word in (f"--{name}", value)
            )
        return self._ledger

    def aimed(self, action: Action) -> Action:
        """A suggestion that is pasted must reach this campaign, and not whichever is in the folder."""
        if action.retries or action.words[0] in ("init", "login") or {"--store", "--help"} & {*action.words}:
            return action
        at = action.words.index("--") if "--" in action.words else len(action.words)
        return action._replace(words=(*action.words[:at], *self._choice, *action.words[at:]))

    def _ledgers_nearby(self) -> list[Path]:
        """In the folder that was named as the store, or else in this one."""
        files = sorted(Path(self.store or "").glob("*.ledger"))
        return [file for file in files if file != Path(self.address)][:5]

    def call(
        self, operation: "Callable[Concatenate[MemberAccess, P], T]", /, *args: P.args, **more: P.kwargs
    ) -> T:
        """One of `ledger.access.operations`, as the member who has logged in or as whoever holds the store."""
        from ledger.access import MemberAccess

        if server := self.server:
            return cast(T, server.connection.write(operation, True, *args, **more))
        return operation(MemberAccess.holding(self.ledger), *args, **more)

    def tell_of_a_fork(self) -> None:
        """So that nobody at a terminal takes a fork for the campaign."""
        if not self._ledger or self.json or not sys.stderr.isatty():
            return
        with suppress(LedgerError):  # a damaged store has said so already
            if origin := self._ledger.origin:
                made = f"made at #{origin.entries} on {origin.day}"
                say(dim(f"This is a fork of {origin.where}, {made}."), aside=True)

    def show(self, result: T, lines: Callable[[T], Iterable[str]]) -> None:
        if self.json:
            say_json(result)
        else:
            say_lines(lines(result))

    def close(self) -> None:
        if self._ledger:
            self._ledger.close()
        self._ledger = None


pass_invocation = click.make_pass_decorator(Invocation, ensure=True)


def suggested(*words: object, label: str = "") -> str:
    """A command for the user to type next, on the same campaign."""
    invocation = click.get_current_context().ensure_object(Invocation)
    return str(invocation.aimed(suggest(*words, label=label)))


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value not in (None, False):
        setattr(context.ensure_object(Invocation), str(option.name), value)


def shared_options(top: bool) -> list[click.Option]:
    """These may come before the command or after it."""

    def option(*names: str, envvar: str | None = None, hidden: bool = not top, **more: Any) -> click.Option:
        variable = envvar if top else None
        return click.Option(
            names, envvar=variable, hidden=hidden, callback=_remember, expose_value=False, is_eager=True, **more
        )

    where = (
        "A ledger file, a server's http(s):// address or a postgresql:// one. "
        f"Otherwise LEDGER_STORE, ./{DEFAULT_STORE}, or the newest login."
    )
    return [
        option("--store", envvar="LEDGER_STORE", metavar="PATH", help=where),
        option(
            "--campaign",
            envvar="LEDGER_CAMPAIGN",
            metavar="NAME",
            help="Which one, where a store holds several.",
        ),
        option(
            "--as", "author", envvar="LEDGER_AUTHOR", metavar="AUTHOR", help="Who is writing; GM otherwise."
        ),
        option("--json", is_flag=True, hidden=False, help="Answer in JSON."),
    ]


class Verb(click.Command):
    """A command with the shared options and an example in its help."""

    def __init__(self, *arguments: Any, example: str = "", **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.params += shared_options(top=False)
        self.example = example

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Example"):
            formatter.write_text(f"\b\nledger {' '.join(ctx.command_path.split()[1:])} {self.example}")

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A negative number is an amount to be refused with its reason, not an unknown option.
        counts = {place + 1 for place, word in enumerate(args) if word in ("-n", "--port")}
        shielded = [
            _SHIELD + word if place not in counts and re.match(r"-[\d. ]", word) else word
            for place, word in enumerate(args)
        ]
        rest = super().parse_args(ctx, shielded)
        ctx.params = {name: _unshielded(value) for name, value in ctx.params.items()}
        return rest


def _unshielded(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_unshielded, value))
    return value.removeprefix(_SHIELD) if isinstance(value, str) else value


def verb(example: str = "", name: str | None = None, **more: Any) -> Callable[[Callable[..., Any]], Verb]:
    return click.command(name, cls=Verb, example=example, **more)


def complete(*kinds: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    """`kinds` says what the command's arguments are; the last one repeats."""

    def suggest(context: click.Context, parameter: click.Parameter, typed: str) -> list[str]:
        from ledger.views.forms.candidates import candidates

        invocation, words = context.ensure_object(Invocation), context.params.get("words") or ()
        kind, who = kinds[min(len(words), len(kinds) - 1)], words[0] if words else context.params.get("who")
        with suppress(LedgerError), closing(invocation):
            found = invocation.ledger.view(candidates, kind, who, str(context.info_name))
            return [x for x in found if x.isprintable() and x.casefold().startswith(typed.casefold())]
        return []

    return suggest


def who_argument(required: bool = True) -> Callable[[F], F]:
    return click.argument("who", required=required, shell_complete=complete("who"))


def point_options(command: F) -> F:
    at = click.option(
        "--at",
        metavar="POINT",
        help="As it was at an entry (42), a session's end (s3), a day's, or \"before TITLE\".",
    )
    corrected = click.option("--corrected", is_flag=True, help="With today's corrections applied to the past.")
    return at(corrected(command))


def write_options(command: F) -> F:
    """For the writes that are not drawn from a command model."""
    for option in (
        click.option("--key", metavar="ID", help="A repeat with the same key writes nothing."),
        click.option("--secret", is_flag=True, help="Keep the note from everyone but the GM."),
        click.option("--note", default="", help="Why, for the log."),
        click.option("--dry-run", is_flag=True, help="Show what would happen, and write nothing."),
    ):
        command = option(command)
    return command
