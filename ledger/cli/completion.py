"""Shell completion, for names and keys as well as commands."""

from collections.abc import Iterable

import click
from click.shell_completion import get_completion_class

from ledger.cli.context import Invocation, verb
from ledger.domain.judge.procedures import picks_of
from ledger.errors import LedgerError
from ledger.service import Ledger
from ledger.text import slug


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
    """`kinds` names the command's arguments; the last one repeats."""
    words = context.params.get("words") or ()
    kind = kinds[min(len(words), len(kinds) - 1)] if kinds else ""
    invocation = context.ensure_object(Invocation)
    try:
        found = _known(
            invocation.ledger, kind, str(context.info_name), words[0] if words else context.params.get("who")
        )
        return [
            word
            for word in dict.fromkeys(found)
            if word.isprintable() and word.casefold().startswith(typed.casefold())
        ]
    except LedgerError:
        return []
    finally:
        invocation.close()


def _known(ledger: Ledger, kind: str, command: str, who: str | None) -> Iterable[str]:
    rules = ledger.rules()
    pack = rules.pack
    if kind in ("who", "giver", "taker"):
        # One word needs no quoting, in any shell.
        names = ledger.about().characters
        firsts = [slug(name.split()[0]) for name in names]
        short = [
            name.split()[0] if firsts.count(first) == 1 and name.split()[0].isalnum() else slug(name)
            for name, first in zip(names, firsts, strict=True)
        ]
        return [*short, "all", "everyone"]
    if who and kind in ("items", "holdings", "what") and command not in ("buy", "take"):
        character = ledger.character(who)
        return [
            *character.items,
            *(character.holdings if kind == "holdings" else pack.pools if kind == "what" else ()),
        ]
    if kind == "picks" and (procedure := pack.procedures.get(command)):
        return (
            [f"{key}=" for key in rules.members(procedure.assigns.family)]
            if procedure.assigns
            else picks_of(procedure, rules)
        )
    known: dict[str, Iterable[str]] = {
        "traits": rules.traits,
        "holdings": rules.holdings,
        **dict.fromkeys(("goal", "grants", "refunds"), rules.traits | rules.holdings),
        **dict.fromkeys(("item", "items"), rules.items),
        "pool": [*pack.pools, *(coin for pool in pack.pools.values() for coin in pool.coins)],
        "fields": [f"{key}=" for key in ("name", *pack.choices, *rules.notes)],
        "roll": pack.rolls,
        "procedure": pack.procedures,
        "key": rules.readable,
    }
    return known.get(kind, ())
