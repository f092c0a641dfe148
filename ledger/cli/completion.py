"""Shell completion, for names and keys as well as commands."""

import click
from click.shell_completion import get_completion_class

from ledger.cli.context import verb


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
