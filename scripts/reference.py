"""Writes docs/commands.md from the commands' own help: `.venv/bin/python -m scripts.reference`."""

from collections.abc import Iterator
from pathlib import Path

import click

from ledger.cli.main import cli, groups
from ledger.commands.command import Command
from ledger.commands.grammar import options_of

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands

<!-- Written by scripts/reference.py. -->

`ledger COMMAND --help` gives the same, with an example. A pack's own commands, such as `milestone`, are in
[games.md](games.md).
"""


def _described(name: str, command: click.Command, parent: click.Context, shared: list[str]) -> Iterator[str]:
    context = click.Context(command, parent, name.split()[-1])
    if isinstance(command, click.Group):
        for inner in command.commands.values():
            yield from _described(f"{name} {inner.name}", inner, context, shared)
        return
    usage = " ".join([name, *command.collect_usage_pieces(context)[1:]]).strip()
    yield f"- **`{usage}`** {' '.join((command.help or '').split())}"
    yield from (f"  - {line}" for line in _listed(command, context) if line not in shared)


def _listed(command: click.Command, context: click.Context) -> list[str]:
    records = (one.get_help_record(context) for one in command.params if isinstance(one, click.Option))
    return [f"`{flag}` {about}".strip() for flag, about in filter(None, records)]


def page() -> str:
    top = click.Context(cli, info_name="ledger")
    finish = cli.get_command(top, "finish")
    everywhere = [line for line in _listed(cli, top) if "--version" not in line]
    common = {*options_of(Command), "--cascade"}
    writing = [line for line in _listed(finish, top) if line.split()[0].strip("`") in common]
    lines = [OPENING, "Every command takes:\n", *(f"- {line}" for line in everywhere)]
    lines += [
        "\nA command that records something takes these too, where they apply:\n",
        *(f"- {line}" for line in writing),
    ]
    for title, names in groups().items():
        lines.append(f"\n## {title}\n")
        for name in names:
            lines += _described(name, cli.get_command(top, name), top, everywhere + writing)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
