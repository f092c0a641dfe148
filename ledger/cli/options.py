"""Help in spending: options and plan."""

from collections.abc import Iterator
from itertools import groupby

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb, who_argument
from ledger.cli.terminal import bold, dim, heading, table, wrap
from ledger.text import slug, title
from ledger.views.spending.options import Option, Options, Plan


@verb("Mira --all")
@who_argument()
@click.option("--all", "--why", "everything", is_flag=True, help="Also say why not the rest.")
@click.option("--gear", is_flag=True, help="Also the gear for sale.")
@pass_invocation
def options_command(invocation: Invocation, who: str, everything: bool, gear: bool) -> None:
    """List what a character can buy now, with price and time."""
    options = invocation.ledger.options(who, gear)
    left_out = 0 if everything else len(options.unavailable)
    options.unavailable = options.unavailable if everything else []
    invocation.show(options, lambda _: _options_lines(options, left_out))


def _name(option: Option) -> str:
    if option.rank is None:
        return option.key + (f":{option.choice.upper()}" if option.choice else "")
    if not option.shown_rank.lstrip("-").isdigit():
        return f"{option.key}={slug(option.shown_rank)}"
    bonus = f" ({option.shown_rank} on the sheet)" if option.shown_rank != str(option.rank) else ""
    return f"{option.key}={option.rank}{bonus}"


def _lots(options: list[Option]) -> Iterator[str]:
    """Those on the same terms are listed together, since a whole catalogue may be."""
    lots: dict[tuple[str, str, str], list[Option]] = {}
    for option in options:
        lots.setdefault(
            (option.family, option.verb, "; ".join(filter(None, [option.shown_price, option.shown_time]))), []
        ).append(option)
    for (family, verb_), keys in groupby(lots, lambda key: key[:2]):
        yield f"  {bold(title(family))} {dim(f'({verb_})')}"
        for key in keys:
            names = ", ".join(map(_name, lots[key]))
            yield from wrap(f"{bold(f'{key[2]}:')} {names}" if names else bold(key[2]), "    ", "      ")


def _options_lines(options: Options, left_out: int) -> Iterator[str]:
    if options.allowances:
        yield heading(f"{options.character} can choose")
        for one in options.allowances:
            words = ", ".join(f"{c.word}:{c.choice.upper()}" if c.choice else c.word for c in one.candidates)
            yield f"  {bold(one.label)} {dim(f'(take {one.left} more)')}"
            yield from wrap(words or "Nothing fits.", "    ", "    ")
        yield ""
    listed = {c.word.partition(":")[0] for one in options.allowances for c in one.candidates}
    others = [one for one in options.options if one.verb != "take" or one.key not in listed or one.price]
    yield heading(f"{options.character} can buy now")
    yield from _lots(others) if others else ["  Nothing."]
    if options.waiting:
        yield from ("", heading("With more downtime, or a teacher"), *_lots(options.waiting))
    if options.unavailable:
        yield from ("", heading("Not now"))
        yield from (
            line
            for one in options.unavailable
            for line in wrap(one.reason or "", f"  {_name(one)}: ", "      ")
        )
    if left_out:
        yield from ("", dim(f"Out of reach: {left_out} more. --all says why."))


@verb("Mira lore=3 stealth=2")
@who_argument()
@click.argument(
    "goals", nargs=-1, required=True, metavar="TRAIT=RANK|HOLDING...", shell_complete=complete("goal")
)
@pass_invocation
def plan_command(invocation: Invocation, who: str, goals: tuple[str, ...]) -> None:
    """Show the steps, points and time to a goal, prerequisites included."""
    invocation.show(invocation.ledger.plan(who, list(goals)), _plan_lines)


def _plan_lines(plan: Plan) -> Iterator[str]:
    rows = [
        [f"{n}.", f"{step.label} {step.rank or ''}", step.shown_price, dim(step.shown_time)]
        for n, step in enumerate(plan.steps, 1)
    ]
    yield from table(rows, right=[0])
    yield from wrap(plan.summary)
