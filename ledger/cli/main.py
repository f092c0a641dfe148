"""The `ledger` command. Each command's code is imported only when it is called."""

import gc
import os
import sys
from importlib import import_module
from typing import Any

import click

from ledger import signals
from ledger.cli.context import Invocation, shared_options
from ledger.cli.terminal import bold, dim, red, say, say_json, wrap
from ledger.commands.table import COMMANDS, VERBS
from ledger.errors import LedgerError, Misuse, Refusal, StoreError
from ledger.hints import suggest

GC_THRESHOLD = 100_000  # importing and replaying make many objects and almost no garbage
_START, _READ, _FILES = "Starting", "Reading", "Rules, files and the service"
# The commands that are not in ledger.commands.table: the file that has `NAME_command`, and its help group.
_OTHERS = {
    "demo": ("start", _START),
    "init": ("start", _START),
    "create": ("create", _START),
    "login": ("login", _START),
    "logout": ("login", _START),
    "run": ("start", "Playing"),
    "sheet": ("sheets", _READ),
    "party": ("sheets", _READ),
    "why": ("why", _READ),
    "log": ("log", _READ),
    "sessions": ("log", _READ),
    "diff": ("history", _READ),
    "replay": ("history", _READ),
    "options": ("options", _READ),
    "plan": ("options", _READ),
    "expect": ("checks", _READ),
    "audit": ("checks", "Correcting"),
    "verify": ("checks", "Correcting"),
    "rules": ("rules", _FILES),
    "import": ("exchange", _FILES),
    "export": ("export", _FILES),
    "fork": ("forks", _FILES),
    "merge": ("forks", _FILES),
    "serve": ("serve", _FILES),
    "discord": ("discord", _FILES),
    "invite": ("serve", _FILES),
    "members": ("serve", _FILES),
    "proposals": ("proposals", _FILES),
    "approve": ("proposals", _FILES),
    "decline": ("proposals", _FILES),
    "completion": ("completion", _FILES),
}
_NAMES = list(dict.fromkeys(["demo", "init", "create", *VERBS, *_OTHERS]))  # a newcomer's come first


def groups() -> dict[str, list[str]]:
    from ledger.commands.command import GROUPS

    group_of = {name: COMMANDS[name].group if name in VERBS else _OTHERS[name][1] for name in _NAMES}
    return {title: [name for name in _NAMES if group_of[name] == title] for title in GROUPS}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*_NAMES, *self._procedures(ctx)]

    def _procedures(self, ctx: click.Context) -> list[str]:
        try:
            return [
                key for key in ctx.ensure_object(Invocation).ledger.rules().pack.procedures if key not in _NAMES
            ]
        except LedgerError:
            return []

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.lower().replace("_", "-")
        if name not in _OTHERS:
            from ledger.cli.write_commands import Write, procedure_command

            if name in VERBS:
                return Write(COMMANDS[name])
            return procedure_command(name, ctx.ensure_object(Invocation), _NAMES, ctx.resilient_parsing)
        found: click.Command = getattr(import_module(f"ledger.cli.{_OTHERS[name][0]}"), f"{name}_command")
        if isinstance(found, click.Group):
            from ledger.cli.write_commands import Write

            for verb in (verb for verb in COMMANDS if verb.startswith(f"{name} ")):
                found.add_command(Write(COMMANDS[verb]))
        return found

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in (groups() | {"This campaign's own": self._procedures(ctx)}).items():
            commands = ((name, self.get_command(ctx, name)) for name in names)
            if rows := [(name.ljust(10), one.get_short_help_str(64)) for name, one in commands if one]:
                with formatter.section(title):
                    formatter.write_dl(rows)


@click.group(
    "ledger",
    cls=_Commands,
    params=[*shared_options(top=True)],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="campaign-ledger")
def cli() -> None:
    """A ledger for tabletop campaigns: audit any number, undo any spend, replay any moment.

    New here? Try: ledger demo
    """


def _report(error: LedgerError, as_json: bool) -> int:
    if as_json:
        say_json(error.as_json())
        return error.exit_code
    first, *rest = error.message.split("\n")
    indents = (" " * (len(line) - len(line.lstrip())) for line in rest)
    lines = [part for line, gap in zip(rest, indents, strict=True) for part in wrap(line, gap, gap + "    ")]
    say("\n".join([f"{red(first)} {dim(f'[{error.rule}]')}", *lines]), aside=True)
    if error.hint:
        say(f"Try: {bold(error.hint)}" if error.hint.startswith("ledger ") else error.hint, aside=True)
    return error.exit_code


def run(words: list[str], **context: Any) -> int:
    """The exit code. No traceback reaches a user."""
    invocation, as_json = Invocation(), "--json" in words
    try:
        try:
            for word in words:
                word.encode()
            code = int(cli.main(words, standalone_mode=False, obj=invocation, **context) or 0)
            invocation.tell_of_a_fork()
            return code
        finally:
            invocation.close()
    except LedgerError as error:
        if not as_json:
            error.help = error.help._replace(actions=tuple(map(invocation.aimed, error.help.actions)))
        return _report(error, as_json)
    except click.exceptions.NoArgsIsHelpError as bare:
        say(bare.format_message(), aside=True)
        return Misuse.exit_code
    except click.ClickException as wrong:
        path = getattr(wrong, "ctx", None)
        hint = suggest(*path.command_path.split()[1:], "--help") if path else ""
        return _report(Misuse("usage", wrong.format_message(), hint), as_json)
    except (click.Abort, KeyboardInterrupt):
        say(f"\nStopped. {signals.what_was_written()}", aside=True)
        return 130
    except UnicodeEncodeError:
        return _report(
            Refusal("bad-input", "An argument is not valid text.", "Set the terminal to UTF-8."), as_json
        )
    except OSError as problem:
        message = f"{problem.strerror or problem}" + (f": {problem.filename}" if problem.filename else "")
        message += f". {signals.what_was_written()}"
        return _report(StoreError("disk-error", message, "Check the disk and who may write to it."), as_json)
    except Exception as bug:
        if os.environ.get("LEDGER_DEBUG"):
            raise
        message = f"Something went wrong inside the ledger ({type(bug).__name__}: {bug})."
        return _report(
            StoreError("internal", message, "Run verify. With LEDGER_DEBUG=1 it says where."), as_json
        )


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "true"  # looking for them reads every installed package
    gc.set_threshold(GC_THRESHOLD)
    signals.on_stop(signals.interrupt)
    code = run(sys.argv[1:])
    gc.freeze()  # spare the last collection
    sys.exit(code)
