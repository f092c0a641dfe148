"""Packs and house rules."""

import json
import tomllib
from collections.abc import Iterator
from pathlib import Path

import click

from ledger.cli.context import Invocation, pass_invocation, shared_options, verb
from ledger.cli.main import groups
from ledger.cli.terminal import bold, dim, green, heading, say, table, wrap
from ledger.errors import Misuse, StoreError
from ledger.hints import suggest
from ledger.service import packs
from ledger.service.packs import Pack, bundled, load_pack
from ledger.text import counted, listed
from ledger.views.packs.rules import bundled_packs, checked, reference


@click.group(params=shared_options(top=False))
def rules_command() -> None:
    """List, read, write, check, test and adopt packs."""


def _named_or_in_force(invocation: Invocation, name: str | None) -> Pack:
    try:
        return load_pack(name) if name else invocation.ledger.rules().pack
    except StoreError as error:
        if error.rule != "no-store":
            raise
        hint = f"Choose {listed(bundled(), 'or')}."
        raise Misuse("usage", "There is no campaign here, so name the pack.", hint) from None


@verb(name="list")
@pass_invocation
def list_packs(invocation: Invocation) -> None:
    """List the packs that come with the ledger."""
    found = bundled_packs()
    invocation.show({"packs": found}, lambda _: table([[bold(p.name), p.about] for p in found], indent=""))


@verb("house.toml")
@click.argument("name", required=False, metavar="[PACK|FILE]")
@pass_invocation
def show(invocation: Invocation, name: str | None) -> None:
    """Print a pack, or the campaign's, as a rules reference."""
    pack = _named_or_in_force(invocation, name)
    book = reference(pack)

    def lines(_: object) -> Iterator[str]:
        yield f"{bold(pack.title or pack.name)} {dim(f'({pack.name})')}"
        if book.about:
            yield from wrap(book.about)
        for topic in book.topics:
            yield from ("", heading(topic.title))
            yield from (line for text in topic.text for line in wrap(text, "  • "))
            yield from table(
                [list(map(dim, row)) if topic.headed and not n else row for n, row in enumerate(topic.rows)]
            )

    facts = pack.model_dump(include={"name", "title", "assumed", "settings"})
    invocation.show(facts | {"topics": book.topics}, lines)


@verb("house.toml --extends PACK")
@click.argument("words", nargs=-1, metavar="[FILE|-]")
@click.option(
    "--extends", "--rules", "base", metavar="PACK", help="The pack to build on; the campaign's otherwise."
)
@pass_invocation
def new(invocation: Invocation, words: tuple[str, ...], base: str | None) -> None:
    """Write a commented house-rule file to start from."""
    files = list(words)
    if base is None and (base := next((word for word in words if word in bundled()), None)):
        files.remove(base)
    if len(files) > 1:
        hint = suggest("rules", "new", "house.toml", "--extends", "PACK")
        raise Misuse("usage", "Name one file to write.", hint)
    file = Path(next(iter(files), "house-rules.toml"))
    text = packs.starting_file(_named_or_in_force(invocation, base), base and packs.as_extended(base, file))
    if str(file) == "-":
        return invocation.show({"text": text}, lambda _: text.splitlines())
    file = file if file.suffix or not file.name else file.with_suffix(".toml")
    packs.write_new(file, text)
    said = f"Wrote {file}. {suggest('rules', 'adopt', file, '--dry-run', label='Edit it, then')}"
    return invocation.show({"file": str(file), "extends": tomllib.loads(text).get("extends")}, lambda _: [said])


@verb("house.toml")
@click.argument("name", metavar="PACK|FILE")
@pass_invocation
def check(invocation: Invocation, name: str) -> None:
    """Report every problem of a pack at once, or else what it changes."""
    found = checked(pack := load_pack(name))
    built_in = {command for commands in groups().values() for command in commands}
    found.remarks = [
        f"{key} is also a built-in command, so type this procedure as: {suggest('perform', key, 'WHO')}"
        for key in pack.procedures
        if key in built_in
    ]
    changes = [line for change in (*found.changes, *found.remarks) for line in wrap(change, "  ")]
    invocation.show(found, lambda _: [f"{green(f'{name} is sound')}: {found.holds}.", *changes])


@verb("house.toml trial.txt")
@click.argument("words", nargs=-1, required=True, metavar="[PACK|FILE] SCRIPT")
@click.option("--rules", "name", metavar="PACK|FILE", help="The pack; the campaign's otherwise.")
@pass_invocation
def test(invocation: Invocation, words: tuple[str, ...], name: str | None) -> None:
    """Play a script of commands and expectations in a scratch campaign.

    A line `expect WHO KEY=VALUE...` must hold, and a line `! [RULE] COMMAND` must be refused.
    """
    named = [
        word for word in words if word in bundled() or word.lower().endswith(".toml") or Path(word).is_dir()
    ]
    scripts = [Path(word) for word in words if word not in named[:1]]
    if not scripts:
        raise Misuse("usage", "Name the script to play.", suggest("rules", "test", "house.toml", "trial.txt"))
    pack = _named_or_in_force(invocation, name or next(iter(named), None))
    entries = sum(packs.entries_played(pack, script) for script in scripts)
    said = f"{listed(scripts)} holds under {pack.name}: {counted(entries, 'entry', 'entries')}."
    invocation.show({"name": pack.name, "passed": True, "played": entries}, lambda _: [green(said)])


@verb("> pack.schema.json")
def schema() -> None:
    """Print the JSON Schema of pack files, for editors."""
    say(json.dumps(packs.file_schema(), indent=1))


for _command in (list_packs, show, new, check, test, schema):
    rules_command.add_command(_command)
