"""Packs and house rules."""

import json
import tomllib
from collections.abc import Iterator, Sized
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click

from ledger.cli.context import Invocation, pass_invocation, shared_options, verb, write_options
from ledger.cli.receipts import receipt_lines
from ledger.cli.terminal import bold, dim, green, heading, say, table, wrap
from ledger.errors import Conflict, Misuse, Refusal, StoreError
from ledger.files import decode, read_bytes
from ledger.rulebook.house.differences import differences
from ledger.rulebook.house.template import starting_file
from ledger.rulebook.loading import bundled, load_pack
from ledger.rulebook.reference import Topic, topics
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack, file_schema
from ledger.service import Ledger
from ledger.service.scripts import MAX_SCRIPT_BYTES
from ledger.text import counted, listed, quoted, slug


@click.group(params=shared_options(top=False))
def rules_command() -> None:
    """List, read, write, check, test and adopt packs."""


def _named_or_in_force(invocation: Invocation, name: str | None) -> Pack:
    try:
        return load_pack(name) if name else invocation.ledger.rules().pack
    except StoreError as error:
        if error.rule != "no-store":
            raise
        raise Misuse(
            "usage", "There is no campaign here, so name the pack.", f"Choose {listed(bundled(), 'or')}."
        ) from None


@verb(name="list")
@pass_invocation
def list_packs(invocation: Invocation) -> None:
    """List the packs that come with the ledger."""
    packs = [load_pack(name).model_dump(include={"name", "title", "about"}) for name in bundled()]
    invocation.show(
        {"packs": packs}, lambda _: table([[bold(pack["name"]), pack["about"]] for pack in packs], indent="")
    )


@verb("house.toml")
@click.argument("name", required=False, metavar="[PACK|FILE]")
@pass_invocation
def show(invocation: Invocation, name: str | None) -> None:
    """Print a pack, or the campaign's, as a rules reference."""
    pack = _named_or_in_force(invocation, name)
    house = differences(pack)
    changes = Topic(title=f"House rules, beside {house.book}", text=house.in_words())
    found = [changes] * bool(changes.text) + topics(Rules(pack))

    def lines(_: object) -> Iterator[str]:
        yield f"{bold(pack.title or pack.name)} {dim(f'({pack.name})')}"
        yield from wrap(pack.about) if pack.about else ()
        for topic in found:
            yield from ("", heading(topic.title))
            yield from (line for text in topic.text for line in wrap(text, "  • "))
            yield from table(
                [list(map(dim, row)) if topic.headed and not n else row for n, row in enumerate(topic.rows)]
            )

    invocation.show(
        pack.model_dump(include={"name", "title", "assumed", "settings"}) | {"topics": found}, lines
    )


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
        raise Misuse("usage", "Name one file to write.", "ledger rules new house.toml --extends PACK")
    file = Path(next(iter(files), "house-rules.toml"))
    pack = _named_or_in_force(invocation, base)
    if base and (slug(base) not in bundled() or Path(base).suffix):
        base = _beside(Path(base), file)
    text = starting_file(pack, base)
    if str(file) == "-":
        return invocation.show({"text": text}, lambda _: text.splitlines())
    file = file if file.suffix or not file.name else file.with_suffix(".toml")
    try:
        with file.open("x", encoding="utf-8") as written:
            written.write(text)
    except FileExistsError:
        raise Conflict("file-exists", f"{file} exists already.", "Name another file.") from None
    except OSError as problem:
        raise Refusal(
            "no-file", f"{file} cannot be written: {problem.strerror}.", "Name another file."
        ) from None
    advice = f"Wrote {file}. Edit it, then: ledger rules adopt {quoted(str(file))} --dry-run"
    return invocation.show(
        {"file": str(file), "extends": tomllib.loads(text).get("extends")}, lambda _: [advice]
    )


def _beside(pack: Path, file: Path) -> str:
    """A file names what it extends from its own folder, and may not look outside it."""
    folder = file.resolve().parent
    if folder not in pack.resolve().parents:
        raise Refusal(
            "bad-pack", f"{file} can extend only a pack in its own folder.", f"Write it beside {pack}."
        )
    return pack.resolve().relative_to(folder).as_posix()


@verb("house.toml")
@click.argument("name", metavar="PACK|FILE")
@pass_invocation
def check(invocation: Invocation, name: str) -> None:
    """Report every problem of a pack at once, or else what it changes."""
    rules = Rules(load_pack(name))
    sizes: dict[str, Sized] = {
        "trait": rules.traits,
        "pool": rules.pack.pools,
        "holding": rules.holdings,
        "item": rules.items,
    }
    holds = listed(counted(len(some), what) for what, some in sizes.items() if some) or "nothing yet"
    # A misspelt member of a list is a sound addition, so the GM is shown what the file comes to.
    changes = differences(rules.pack).in_words()
    lines = [f"{green(f'{name} is sound')}: {holds}.", *(line for one in changes for line in wrap(one, "  "))]
    invocation.show({"name": rules.pack.name, "problems": [], "changes": changes}, lambda _: lines)


@verb("house.toml trial.txt")
@click.argument("words", nargs=-1, required=True, metavar="[PACK|FILE] SCRIPT")
@click.option("--rules", "name", metavar="PACK|FILE", help="The pack; the campaign's otherwise.")
@pass_invocation
def test(invocation: Invocation, words: tuple[str, ...], name: str | None) -> None:
    """Play a script of commands and expectations in a scratch campaign.

    A line `expect WHO KEY=VALUE...` must hold, and a line `! [RULE] COMMAND` must be refused.
    """
    packs = [
        word for word in words if word in bundled() or word.lower().endswith(".toml") or Path(word).is_dir()
    ]
    scripts = [Path(word) for word in words if word not in packs[:1]]
    if not scripts:
        raise Misuse("usage", "Name the script to play.", "ledger rules test house.toml trial.txt")
    pack, entries = _named_or_in_force(invocation, name or next(iter(packs), None)), 0
    for file in scripts:
        script = decode(read_bytes(file, MAX_SCRIPT_BYTES), str(file))
        with (
            TemporaryDirectory() as scratch,
            Ledger.start(Path(scratch, "trial.ledger"), "Trial", pack, seed="trial") as ledger,
        ):
            entries += len(ledger.run(script, folder=file.parent).entries)
    said = f"{listed(scripts)} holds under {pack.name}: {counted(entries, 'entry', 'entries')}."
    invocation.show({"name": pack.name, "passed": True, "played": entries}, lambda _: [green(said)])


@verb("house.toml --dry-run")
@click.argument("name", metavar="PACK|FILE")
@write_options
@pass_invocation
def adopt(invocation: Invocation, /, name: str, **options: Any) -> None:
    """Play under another pack from here on."""
    invocation.show(invocation.ledger.adopt(name, **options), receipt_lines)


@verb("> pack.schema.json")
def schema() -> None:
    """Print the JSON Schema of pack files, for editors."""
    say(json.dumps(file_schema(), indent=1))


for _command in (list_packs, show, new, check, test, adopt, schema):
    rules_command.add_command(_command)
