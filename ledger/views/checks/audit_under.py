"""Judging a character's entries under other rules than those they were made under."""

from msgspec.structs import replace

from ledger.domain.adoption import renames, translated
from ledger.domain.campaign import Era
from ledger.domain.entry import Entry
from ledger.domain.judgment import reason
from ledger.history.replay import Replay
from ledger.rulebook.amounts import Amount, plain, size
from ledger.rulebook.rules import Rules
from ledger.views.checks.exceptions import due
from ledger.views.checks.findings import Audit, Overpaid, finding
from ledger.views.entry import EntryPresenter


def compare(report: Audit, presenter: EntryPresenter, who: int, entries: list[Entry], rules: Rules) -> None:
    """The character keeps what really happened, so that one difference does not set off a row of them."""
    campaign, written = presenter.campaign, {entry.number: entry for entry in entries}
    names = {id(era.rules): renames(era.rules, rules) for era in campaign.eras}
    entries = [replace(x, event=translated(x.event, names[id(campaign.rules_at(x.order))])) for x in entries]
    other = campaign.copy()
    other.eras = [Era((1,), rules)]
    replay, totals = Replay(who, entries, other), dict[str, Amount]()
    for entry in replay:
        if isinstance(entry, Entry) and (refusal := replay.objection(entry)):
            report.problems.append(finding(presenter, refusal.rule, written[entry.number], reason(refusal)))
            paid, owed = getattr(entry.event, "amounts", {}), due(replay.character, entry)
            if owed is not None:
                for pool in paid | owed:
                    totals[pool] = totals.get(pool, 0) + owed.get(pool, 0) - paid.get(pool, 0)
    for pool, total in totals.items():
        if total:
            words = f"{'over' if total > 0 else 'under'}paid {rules.quantity(size(total), pool)}"
            report.totals.append(
                Overpaid(character=presenter.name(who), pool=pool, amount=plain(total), shown=words)
            )
