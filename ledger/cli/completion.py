"""Shell completion, for names and keys as well as commands."""

import click
from click.shell_completion import get_completion_class

from ledger.cli.context import Invocation, verb
from ledger.errors import LedgerError
from ledger.views.candidates import candidates


@verb("bash >> ~/.bashrc")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion_command(context: click.Context, shell: str) -> None:
    """Print the script that makes Tab complete names and keys."""
    root = context.find_root()
    name = str(root.info_name)
    script = get_completion_class(shell)
    if script:
        click.echo(script(root.command, {}, name, f"_{name.replace('-', '_').upper()}_COMPLETE").source())


def suggestions(context: click.Context, kinds: tuple[str, ...], typed: str) -> list[str]:
    """`kinds` says what the command's arguments are; the last one repeats."""
    words = context.params.get("words") or ()
    kind = kinds[min(len(words), len(kinds) - 1)] if kinds else ""
    invocation, who = context.ensure_object(Invocation), words[0] if words else context.params.get("who")
    try:
        found = invocation.ledger.view(candidates, kind, who, str(context.info_name))
    except LedgerError:
        return []
    finally:
        invocation.close()
    return [word for word in found if word.isprintable() and word.casefold().startswith(typed.casefold())]
