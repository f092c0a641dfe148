"""Judging every entry again: under the pack of its time."""

from typing import Any

from ledger.domain import events as e
from ledger.domain.adoption import lost_under, renames
from ledger.domain.campaign import Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judgment import reason
from ledger.domain.limits import breaches
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal, StoreError
from ledger.hints import suggest
from ledger.history.kept import was_kept
from ledger.history.replay import Replay, standing, written_about
from ledger.rulebook.amounts import Amount, plain
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.text import listed
from ledger.views.checks.audit_under import compare
from ledger.views.checks.exceptions import Makers, due, of_a_history, of_an_entry
from ledger.views.checks.findings import Audit, finding, most_telling_first
from ledger.views.context import Progress, ViewContext
from ledger.views.entry import EntryPresenter


def audit(
    context: ViewContext, who: str | None = None, under: Pack | None = None, progress: Progress | None = None
) -> Audit:
    archive, party, rules = context.archive, context.several(who), Rules(under) if under else None
    auditor = Auditor(context.presenter, Audit(under=under.name if under else None))
    report, own = auditor.report, written_about(archive, None)
    read = len(own)
    for one in archive.roster if party is None else party:
        written = archive.entries_of(one)
        entries = standing(written)
        if rules:
            compare(report, context.presenter, one, entries, rules)
        else:
            auditor.judge(one, written, entries)
        report.entries += len(entries)
        report.characters += one in context.campaign.roster
        read += len(written)
        if progress:
            progress(len(written))
    if party is None and read != archive.head:
        for _ in archive.scan():  # a character's newest entries are missing or misfiled; this names them
            pass
        raise StoreError("damaged", "Some entries cannot be found under their character.", suggest("verify"))
    if not rules:
        auditor.finish([] if who else own, whole=party is None)
    return report


# Release 0.1.0 let a bonus pass a cap or lower a price below 0, and gave away what was priced for one phase.
_MENDED = ("at-cap", "negative-price", "not-for-sale", "other-rank", "out-of-range")


class Auditor:
    def __init__(self, presenter: EntryPresenter, report: Audit) -> None:
        self.presenter, self.campaign, self.report = presenter, presenter.campaign, report
        self._makers = Makers()
        self._halves: dict[int, Entry] = {}  # lessons and transfers whose other half has not been met yet

    def _problem(self, rule: str, about: Entry | int, message: str) -> None:
        self.report.problems.append(finding(self.presenter, rule, about, message))

    def _exception(self, kind: str, about: Entry | int, message: str) -> None:
        self.report.exceptions.append(finding(self.presenter, kind, about, message))

    def judge(self, who: int, written: list[Entry], entries: list[Entry]) -> None:
        replay, sums = Replay(who, entries, self.campaign), dict[str, Amount]()
        character = replay.character
        for step in replay:
            if isinstance(step, Era):
                if lost := list(lost_under(character, step.rules)):
                    self._problem("in-use", who, f"The rules of #{step.order[-1]} remove {listed(lost)}.")
                names = renames(character.rules, step.rules)
                sums = {names.get(pool, pool): total for pool, total in sums.items()}
                continue
            if refusal := replay.objection(step):
                self._failing(step, character, refusal)
            for kind, message in of_an_entry(step, character):
                self._exception(kind, step, message)
            _add_up(sums, step.event, character.rules)
            if step.partner and not self._halves.pop(step.partner, None):
                self._halves[step.number] = step
        if character.name:
            self._reconcile(character, sums)
        self.report.exceptions += of_a_history(self.presenter, written, who)
        self._makers.add(written)

    def _failing(self, entry: Entry, character: Character, refusal: Refusal) -> None:
        if was_kept(entry, self.campaign):
            self._exception("kept", entry, reason(refusal))
        elif entry.format == 1 and (
            refusal.rule in _MENDED or due(character, entry) not in (None, getattr(entry.event, "amounts", {}))
        ):
            self._exception("old-price", entry, reason(refusal))
        else:
            self._problem(refusal.rule, entry, reason(refusal))

    def _reconcile(self, character: Character, sums: dict[str, Amount]) -> None:
        sheet, rules = Sheet(character), character.rules
        for pool in rules.pack.pools:
            self.report.pools += 1
            value = sheet.value(pool)
            sound = 0 <= value <= sheet.maximum(pool) if pool in rules.gauges else value == sums.get(pool, 0)
            if not sound:
                message = (
                    f"{rules.label(pool)} is {plain(value)} on the sheet, which its entries do not come to."
                )
                self._problem("unbalanced", character.id, message)
        for breach in breaches(sheet):
            self._exception("past-a-limit", character.id, breach.words)

    def finish(self, own: list[Entry], whole: bool) -> None:
        """What can be said only when every character has been seen."""
        for entry in self._halves.values() if whole else ():
            self._problem("other-half", entry, f"its other half, #{entry.partner}, does not stand.")
        self.report.exceptions += of_a_history(self.presenter, own, None)
        self.report.exceptions += self._makers.spares(self.presenter)
        self.report.exceptions.sort(key=most_telling_first)


def _add_up(sums: dict[str, Amount], event: Any, rules: Rules) -> None:
    """Apart from replay, so that the two can be compared."""
    if amounts := event.__dict__.get("amounts"):
        for pool, amount in amounts.items():
            sums[pool] = sums.get(pool, 0) + amount
    elif type(event) is e.Finished and rules.pack.finish:
        for source, target in rules.pack.finish.moves.items():
            sums[target] = sums.get(target, 0) + sums.pop(source, 0)
