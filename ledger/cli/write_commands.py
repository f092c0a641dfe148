"""The commands that write, each drawn from its model."""

from typing import Any

import click

from ledger.cli.context import Invocation, Verb, complete, pass_invocation
from ledger.cli.receipts import receipt_lines
from ledger.commands import grammar
from ledger.domain.commands import COMMANDS, Amend, Command, Perform
from ledger.errors import Misuse, StoreError
from ledger.text import listed, nearest

_METAVARS = {
    "for_session": "SESSION",
    "waive": "RULE",
    "dice": "FACES",
    "key": "ID",
    "date": "DAY",
    "count": "N",
}
_METAVARS |= {"teacher": "WHO", "present": "WHO", "like": "WHO", "teacher_rank": "N", "price": "AMOUNT"}


def command_for(verb: str) -> Verb:
    model = COMMANDS[verb]
    return _drawn_from(model, verb, model.__doc__ or "", model.usage, model.example, [])


def procedure_command(name: str, invocation: Invocation, others: list[str], quietly: bool) -> Verb | None:
    """A pack's procedures are commands too."""
    try:
        procedures = invocation.ledger.rules().pack.procedures
    except StoreError as missing:
        if missing.rule != "no-store" and not quietly:
            raise
        from ledger.rulebook.loading import bundled, load_pack

        procedures = {key: one for pack in bundled() for key, one in load_pack(pack).procedures.items()}
    if procedure := procedures.get(name):
        picks = " TRAIT=SCORE..." if procedure.assigns else f" {(procedure.pick or 'option').upper()}..."
        picks = picks if procedure.assigns or procedure.pick or procedure.options else ""
        listing = "".join(f"\n{key}: {text}" for key, text in (procedure.options or {}).items())
        about = procedure.about + (f"\n\n\b{listing}" if listing else "")
        return _drawn_from(
            Perform,
            name,
            "".join(c for c in about if c.isprintable() or c in "\n\b"),
            f"WHO{picks}",
            f"Mira{picks}",
            [name],
        )
    if quietly:
        return None
    close = nearest(name, [*others, *procedures])
    hint = f"Did you mean {listed(close, 'or')}?" if close else "ledger --help"
    raise Misuse("unknown-command", f'There is no command "{name[:40]}".', hint)


def _drawn_from(
    model: type[Command], name: str, about: str, usage: str, example: str, first: list[str]
) -> Verb:
    @pass_invocation
    def write(invocation: Invocation, /, words: tuple[str, ...], **options: Any) -> None:
        given = {
            field: list(v) if isinstance(v, tuple) else v
            for field, v in options.items()
            if v not in (None, False, ())
        }
        if first and not words:
            raise Misuse("usage", f"{name} needs more: {usage}", f"ledger {name} {example}")
        command = grammar.build(model, [*first, *words], given)
        invocation.show(invocation.ledger.do(command), receipt_lines)

    options: list[click.Parameter] = [
        click.Option(
            [option.flag, option.field],
            is_flag=option.switch,
            multiple=option.many,
            help=option.help,
            metavar=_METAVARS.get(option.field),
            shell_complete=complete("who") if _METAVARS.get(option.field) == "WHO" else None,
        )
        for option in grammar.options_of(model).values()
    ]
    words = click.Argument(
        ["words"], nargs=-1, metavar=usage, shell_complete=complete(*model.arguments[len(first) :])
    )
    settings = {"ignore_unknown_options": model is Amend}  # they belong to the command inside
    return Verb(
        name, callback=write, params=[words, *options], help=about, example=example, context_settings=settings
    )
