"""Bringing in a character who is already in play."""

import re
from collections.abc import Iterator
from functools import reduce

from ledger.domain import events as e
from ledger.domain.belonging import with_shared
from ledger.domain.character import Character
from ledger.domain.sheet import Sheet
from ledger.errors import Conflict
from ledger.exchange.characters.legality import Appraiser
from ledger.exchange.characters.underlying import opened, uncover
from ledger.exchange.report import Arrival, ImportReport, Outside, Printed
from ledger.exchange.transaction import ImportTransaction, fit_name
from ledger.hints import hint_of, suggest
from ledger.history.replay import standing
from ledger.rulebook.rules import Rules
from ledger.text import listed, slug
from ledger.views.sheet import balance, shown

_STATED = re.compile(r"(?:^|[/(\[]) ?\+?(-?[0-9]{1,9})\b(?! ?[x×*+])")  # not the sum that explains it


def open_balance(transaction: ImportTransaction, outside: Outside) -> ImportReport:
    name, ledger = fit_name(outside.name), transaction.ledger
    with transaction.writing() as report:
        rules = ledger.repository.campaign.rules.for_kind(outside.kind)
        rules = reduce(Rules.naming, outside.opening.ranks, rules)
        if group := _group_of(outside, transaction):
            member = Character(0, rules, belongs_to=group)
            outside.opening.shared = with_shared(member, ledger.repository.character).shared or None
        uncover(outside, rules)
        appraiser = None if outside.kind else Appraiser(outside, rules)  # only player characters are built
        opening = appraiser.completed() if appraiser else outside.opening
        amounts = {key: amount for key, amount in opening.amounts.items() if amount}
        opening = opening.model_copy(update={"amounts": amounts, "source": transaction.source})
        if (who := next(iter(transaction.ever_called(name)), None)) is None:
            who = _enter(transaction, name, outside, opening, group)
            report.summary = f"{name} enters play, with an opening balance from {transaction.source}."
        else:
            _refuse_if_other(transaction, who, outside.opening)
            report.already, report.summary = (
                1,
                f"{name} was imported from this sheet before, so nothing changes.",
            )
        now = Sheet(ledger.repository.character(who))
        balances = [balance(now, key) for key in opening.amounts if not rules.pack.pools[key].closed]
        report.characters = [Arrival(name=now.character.name, created=not report.already, balances=balances)]
        report.printed = list(_compared(outside, opening, rules))
        report.appraisal = appraiser.appraisal() if appraiser and (rules.traits or rules.holdings) else None
    return report


def _group_of(outside: Outside, transaction: ImportTransaction) -> int | None:
    """The house or crew that they belong to, if it has a sheet here."""
    campaign = transaction.ledger.repository.campaign
    group = campaign.by_name.get(slug(outside.belongs_to), 0)
    if campaign.kinds.get(group) in campaign.rules.pack.kinds:
        return group
    if outside.belongs_to:
        transaction.remarks.add(
            "belongs-to", f"They belong to {outside.belongs_to[:80]}, which has no sheet here."
        )
    return None


def _enter(
    transaction: ImportTransaction, name: str, outside: Outside, opening: e.BalanceOpened, group: int | None
) -> int:
    decision = transaction.ledger.handler.decision(transaction.command)
    who = decision.next_number
    decision.enter(who, e.CharacterCreated(name=name, imported=True, sheet=outside.kind))
    if group:
        decision.enter(who, e.Joined(to=group, sheet=decision.campaign.kinds[group]))
    decision.enter(who, opening)
    if outside.retired:
        decision.enter(who, e.Retired(died=outside.died or None))
    transaction.write(decision)
    return who


def _refuse_if_other(transaction: ImportTransaction, who: int, stated: e.BalanceOpened) -> None:
    name, entries = (
        transaction.ledger.repository.campaign.roster[who],
        standing(transaction.ledger.repository.journal.entries_of(who)),
    )
    first = next((entry.event for entry in entries if isinstance(entry.event, e.BalanceOpened)), None)
    message = f"There is a character called {name} already"
    if first:
        # The first entry also holds what followed from the sheet, under the rules of that day.
        again = first.model_copy(
            update={
                "amounts": {key: n for key, n in (first.amounts | stated.amounts).items() if n},
                "choices": first.choices | stated.choices,
                "picks": first.picks | stated.picks,
            }
            | {part: getattr(stated, part) for part in ("ranks", "notes", "gauges", "holdings", "items")}
        )
        again, first = (_without_wording(one) for one in (again, first))
        if not (differing := [part for part, value in again if value != getattr(first, part)]):
            return
        message += f", imported from a sheet with other {listed(differing)}"
    hint = hint_of(suggest("--name", "NAME"), suggest("undo", who, "--cascade", label="Or undo the first"))
    raise Conflict("name-taken", f"{message}.", hint, [who], option="character")


def _without_wording(opening: e.BalanceOpened) -> e.BalanceOpened:
    """A choice is the same however it is written."""
    holdings = tuple(one.model_copy(update={"text": None}) for one in opening.holdings)
    return opening.model_copy(update={"holdings": holdings})


def _compared(outside: Outside, opening: e.BalanceOpened, rules: Rules) -> Iterator[Printed]:
    """A sheet may print a value bare, in what is worn, or with everything in hand, as in 10/7."""

    def wearing(kinds: set[str]) -> Sheet:
        items = tuple(
            (item, where if where == "stowed" else "equipped" if item.kind in kinds else "carried")
            for item, where in opening.items
        )
        return opened(opening.model_copy(update={"items": items}), rules)

    worn = {kind for kind, family in rules.pack.items.items() if family.equip_limit}
    sheets = [opened(opening, rules), wearing(set()), wearing(worn), wearing(set(rules.pack.items))]
    over = {f"{key}-max": str(now) for key, now in opening.gauges.items() if now > sheets[0].maximum(key)}
    for key, text in (over | outside.printed).items():
        ours = dict.fromkeys(shown(sheet, key) for sheet in sheets[:3])
        if isinstance(sheets[0].value(key), int):
            theirs = [int(number) for number in _STATED.findall(text)]
            agrees = bool(theirs) and set(theirs) <= {sheet.value(key) for sheet in sheets}
        else:
            agrees = slug(text) in map(slug, ours)
        yield Printed(key=key, label=rules.label(key), printed=text, ours="/".join(ours), agrees=agrees)
