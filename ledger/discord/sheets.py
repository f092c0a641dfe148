"""Sheets, the party, options and `why`, laid out for chat. Nothing is in columns, since phones wrap them."""

from collections.abc import Iterator
from itertools import groupby

from ledger.discord.markdown import bold, code, joined, plain, small
from ledger.text import title
from ledger.views.sheet import Row, stage_of
from ledger.views.sheets.marked_sheet import MarkedSheet
from ledger.views.sheets.party import Column, Member, Party
from ledger.views.spending.options import Option, Options, Plan
from ledger.views.why import Why

NEWEST, NEWEST_BENEATH = 15, 3  # entries shown for the number that was asked about, and for each behind it
_FIGURES = "number", "gauge", "track", "word"


def _other_clock(sentence: str | None) -> list[str]:
    return [small(plain(sentence), "`corrected` chooses which")] if sentence else []


def sheet_lines(sheet: MarkedSheet) -> Iterator[str]:
    yield f"## {plain(sheet.name)}"
    remarks = sheet.game, sheet.kind, sheet.belongs_to and f"of {sheet.belongs_to}", stage_of(sheet)
    yield small(*(plain(one) for one in remarks if one), sheet.at != "now" and f"at {plain(sheet.at)}")
    for section in sheet.sections:
        yield f"### {plain(section.title)}"
        yield from joined(_figure(row) for row in section.rows if row.style in _FIGURES)
        yield from (_listed(row) for row in section.rows if row.style not in _FIGURES)
    for heading, lines in (("Training", sheet.training), ("To do", sheet.todo)):
        if lines:
            yield f"### {heading}"
            yield from (f"- {plain(line)}" for line in lines)
    yield from _other_clock(sheet.other_clock)


def _figure(row: Row) -> str:
    more = [f"{one.label} {one.shown}" for one in (*row.beside, *row.under)]
    if row.detail:
        more.append(row.detail)
    return f"{plain(row.label)} {bold(row.shown)}" + (f" ({plain(', '.join(more))})" if more else "")


def _listed(row: Row) -> str:
    if row.style == "text":
        return f"*{plain(row.label)}:* {plain(row.shown, 600)}"
    shown, detail = row.shown and f" ({plain(row.shown)})", row.detail and f": {plain(row.detail, 160)}"
    return f"- {bold(row.label)}{shown}{detail}"


def party_lines(party: Party) -> Iterator[str]:
    yield f"## {plain(party.campaign)}"
    if party.at != "now":
        yield small(f"at {plain(party.at)}")
    yield from _members(party.columns, party.characters) if party.characters else ["Nobody is in the party."]
    for group in party.others:
        yield f"### {plain(group.label)}"
        yield from _members(group.columns, group.characters)
    yield from _other_clock(party.other_clock)


def _members(columns: list[Column], members: list[Member]) -> Iterator[str]:
    for one in members:
        figures = " · ".join(f"{plain(x.label)} {bold(one.shown[x.key])}" for x in columns)
        yield bold(one.name) + (stage_of(one) and f" ({stage_of(one)})") + (figures and f"\n> {figures}")


def why_lines(root: Why) -> Iterator[str]:
    yield f"### {plain(root.character)}: {plain(root.named())}"
    if root.working:
        yield f"= {plain(root.working, 700)}"
    yield from _grounds(root, "- ", NEWEST)
    for node in _beneath(root):
        yield f"- {bold(node.named())}" + (node.working and f" = {plain(node.working)}")
        yield from _grounds(node, "  - ", NEWEST_BENEATH)
    assumptions = dict.fromkeys(node.assumed for node in (root, *_beneath(root)) if node.assumed)
    yield from (small(f"Assumed: {plain(text)}") for text in assumptions)
    yield from _other_clock(root.other_clock)


def _beneath(node: Why) -> Iterator[Why]:
    for one in node.inputs:
        yield one
        yield from _beneath(one)


def _grounds(node: Why, start: str, most: int) -> Iterator[str]:
    yield from (f"{start}*{plain(step)}*" for step in node.steps if step.strip())
    rows = node.folded()
    if len(rows) > most:
        yield f"{start}*{len(rows) - most:,} earlier*"
    for line, first in rows[-most:]:
        numbers = f"#{line.number}" if line is first else f"#{first.number}–{line.number}"
        words = line.summary.removeprefix(f"{line.character} ") + "".join(f" ({x})" for x in line.marks)
        note = f" “{plain(line.note, 100)}”" if line.note else ""
        balance = f" → {bold(line.shown_balance)}" if line.shown_balance else ""
        yield f"{start}{code(numbers)} {plain(words)}{note}{balance}"


def options_lines(options: Options, everything: bool) -> Iterator[str]:
    name = plain(options.character)
    for one in options.allowances:
        yield f"### {plain(one.label)}: {name} can take {one.left} more"
        yield from joined((plain(candidate.label) for candidate in one.candidates), ", ")
    chosen = {candidate.word.partition(":")[0] for one in options.allowances for candidate in one.candidates}
    others = [one for one in options.options if one.verb != "take" or one.key not in chosen or one.price]
    yield f"### {name} can buy now"
    yield from _lots(others) if others else ["Nothing."]
    if options.waiting:
        yield from ("### With more downtime, or a teacher", *_lots(options.waiting))
    if everything and options.unavailable:
        yield "### Not now"
        yield from (f"- {_offer(one)}: {plain(one.reason)}" for one in options.unavailable)
    elif options.unavailable:
        yield small(f"{len(options.unavailable)} more are out of reach; `all` says why")


def _offer(option: Option) -> str:
    return plain(f"{option.label} {option.shown_rank}")


def _lots(options: list[Option]) -> Iterator[str]:
    """Those on the same terms are listed together, since a whole catalogue may be."""
    lots: dict[tuple[str, str, str], list[Option]] = {}
    for one in options:
        terms = "; ".join(filter(None, [one.shown_price, one.shown_time])) or "free"
        lots.setdefault((one.family, one.verb, terms), []).append(one)
    for (family, verb), keys in groupby(lots, lambda key: key[:2]):
        yield f"{bold(title(family))} ({plain(verb)})"
        for key in keys:
            yield from joined(map(_offer, lots[key]), ", ", f"- *{plain(key[2])}:* ")


def plan_lines(plan: Plan) -> Iterator[str]:
    yield f"### A plan for {plain(plan.character)}"
    for number, step in enumerate(plan.steps, 1):
        terms = "; ".join(filter(None, [step.shown_price, step.shown_time]))
        yield f"{number}. " + bold(f"{step.label} {step.rank or ''}") + (terms and f": {plain(terms)}")
    yield plain(plan.summary)
