"""The commands that write, each drawn from its model. Click gives help and completion; the grammar parses."""

from itertools import islice
from pathlib import Path

import click

from ledger.cli.context import Invocation, Verb, complete, shared_options
from ledger.cli.receipts import receipt_lines
from ledger.commands import grammar
from ledger.commands.command import Command
from ledger.commands.fields import parameters
from ledger.commands.table import COMMANDS
from ledger.errors import Misuse, StoreError
from ledger.hints import suggest
from ledger.text import listed, nearest

_METAVARS = {"session": "SESSION", "rule": "RULE", "dice": "FACES", "id": "ID", "day": "DAY", "number": "N"}
_METAVARS |= {"who": "WHO", "party": "WHO", "attendance": "WHO", "amount": "AMOUNT", "point": "POINT"}


class Write(Verb):
    def __init__(self, model: type[Command], procedure: str = "", about: str = "", usage: str = "") -> None:
        self.model, self.first = model, [procedure] if procedure else []
        kinds = [parameters(model)[field].mark.kind for field in model.arguments[len(self.first) :]]
        words = click.Argument(
            ["words"], nargs=-1, metavar=usage or model.usage, shell_complete=complete(*kinds or ["text"])
        )
        options = (
            click.Option(
                [one.flag, one.field],
                is_flag=one.switch,
                multiple=one.many,
                help=one.help,
                metavar=_METAVARS.get(one.mark.kind),
                shell_complete=complete(one.mark.kind),
            )
            for one in grammar.options_of(model).values()
        )
        super().__init__(
            procedure or model.verb.split()[-1],
            params=[words, *options],
            help=about if procedure else model.__doc__,
            example=usage.replace("WHO", "Mira", 1) or model.example,
        )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Click is given only the options that every command shares."""
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        shared = {flag: option.is_flag for option in shared_options(top=False) for flag in option.opts}
        shared |= dict.fromkeys(ctx.help_option_names, True)
        switches = shared | {flag: one.switch for flag, one in grammar.options_of(self.model).items()}
        clicks, own, tokens = list[str](), list[str](), iter(args)
        for word in tokens:
            value = tokens if word == "--" else islice(tokens, not switches.get(word, True))
            (clicks if word.partition("=")[0] in shared else own).extend([word, *value])
        rest = super().parse_args(ctx, clicks)
        ctx.params["words"] = own
        return rest

    def invoke(self, ctx: click.Context) -> None:
        invocation, words = ctx.ensure_object(Invocation), ctx.params["words"]
        if self.first and not words:
            hint = suggest(*self.first, *self.example.split())
            raise Misuse("usage", f"{self.name} needs more: {self.params[0].metavar}", hint)
        command = grammar.read(self.model, [*self.first, *words], folder=Path(), verb="".join(self.first))
        invocation.show(invocation.ledger.do(command), receipt_lines)


def procedure_command(name: str, invocation: Invocation, others: list[str], quietly: bool) -> Verb | None:
    """A pack's procedures are commands too."""
    try:
        procedures = invocation.ledger.rules().pack.procedures
    except StoreError as missing:
        if missing.rule != "no-store" and not quietly:
            raise
        from ledger.service.start import bundled_procedures

        procedures = bundled_procedures()
    if procedure := procedures.get(name):
        picks = " TRAIT=SCORE..." if procedure.assigns else f" {(procedure.pick or 'option').upper()}..."
        picks = picks if procedure.assigns or procedure.pick or procedure.options else ""
        listing = "".join(f"\n{key}: {text}" for key, text in (procedure.options or {}).items())
        for key, ask in procedure.asks.items():
            answer = "|".join(ask.options) if ask.options else (ask.of or "number").upper()
            picks += f" {key}={answer}" if ask.default is None else f" [{key}={answer}]"
            listing += f"\n{key}: {ask.about or ask.label}" if ask.about or ask.label else ""
        about = procedure.about + (f"\n\n\b{listing}" if listing else "")
        about = "".join(c for c in about if c.isprintable() or c in "\n\b")
        return Write(COMMANDS["perform"], name, about, f"WHO{picks}")
    if quietly:
        return None
    close = nearest(name, [*others, *procedures])
    hint = f"Did you mean {listed(close, 'or')}?" if close else grammar.HELP
    raise Misuse("unknown-command", f'There is no command "{name[:40]}".', hint)
