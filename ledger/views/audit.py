"""Judging every entry again: under the pack of its time, or under another."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from msgspec.structs import replace
from pydantic import Field

from ledger.domain import events as e
from ledger.domain.adoption import lost_under, renames, translated
from ledger.domain.campaign import Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judgment import objection, on_credit, reason
from ledger.domain.limits import breaches
from ledger.domain.sheet import Sheet
from ledger.errors import Refusal, StoreError
from ledger.hints import suggest
from ledger.history.replay import Replay, standing
from ledger.rulebook.amounts import Amount, plain, size
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Pack
from ledger.text import listed
from ledger.views.context import Progress, ViewContext
from ledger.views.entry import EntryPresenter, Number, View


@dataclass(slots=True, kw_only=True)  # a tenth of a long campaign may be listed, and a model is far larger
class Finding:
    kind: Annotated[str, Field(description="The rule broken, or the sort of exception.")]
    number: int | None = None
    character: str
    summary: str = ""
    message: str = ""
    author: str | None = None
    note: str | None = None


class Overpaid(View):
    character: str
    pool: str
    amount: Number = Field(description="What other rules would have left them with more; below 0, less.")
    shown: str


class Audit(View):
    entries: int = 0
    characters: int = 0
    pools: int = 0
    under: str | None = None
    problems: list[Finding] = Field(default_factory=list)
    exceptions: list[Finding] = Field(default_factory=list, description="Legal, but worth a look.")
    totals: list[Overpaid] = Field(default_factory=list)


_ALWAYS_EXCEPTIONS: dict[type, str] = {
    **dict.fromkeys((e.TraitGranted, e.HoldingGranted), "grant"),
    **dict.fromkeys((e.TraitRefunded, e.HoldingRefunded, e.ItemRefunded), "refund"),
    e.BalanceOpened: "opening-balance",
}


def _exceptions(entry: Entry, character: Character) -> Iterator[tuple[str, str]]:
    event = entry.event
    if type(event) in _ALWAYS_EXCEPTIONS:
        yield _ALWAYS_EXCEPTIONS[type(event)], ""
    if entry.waived:
        yield "waiver", f"sets aside {listed(entry.waived)}"
    if isinstance(event, e.Rolled | e.Trained):
        if event.dice and event.dice.by == "table":
            yield "table-dice", ""
        if event.dice and event.dice.reroll:
            yield "reroll", ""
        if isinstance(event, e.Trained) and event.teacher is None and event.teacher_rank is not None:
            yield "teacher-on-trust", ""
    elif isinstance(event, e.RowImported) and character.pools[event.pool] < 0 and event.amount < 0:
        yield "below-zero", f"leaves {character.rules.quantity(character.pools[event.pool], event.pool)}"


_MAY_BE_EXCEPTIONS = {*_ALWAYS_EXCEPTIONS, e.Rolled, e.Trained, e.RowImported}


def audit(
    context: ViewContext, who: str | None = None, under: Pack | None = None, progress: Progress | None = None
) -> Audit:
    auditor = Auditor(context.presenter, Rules(under) if under else None)
    return auditor.audit(context.several(who), progress or (lambda done: None))


class Auditor:
    def __init__(self, presenter: EntryPresenter, under: Rules | None = None) -> None:
        self.presenter, self.campaign, self.under = presenter, presenter.campaign, under
        self.report = Audit(under=under.pack.name if under else None)
        self._halves: dict[int, Entry] = {}  # lessons and transfers whose other half has not been met yet

    def audit(self, party: list[int] | None, progress: Progress) -> Audit:
        archive, report = self.presenter.archive, self.report
        read = sum(entry.character is None for entry in archive.own)
        for who in archive.roster if party is None else party:
            written = archive.entries_of(who)
            entries = standing(written)
            (self._compare if self.under else self._judge)(who, entries)
            report.entries += len(entries)
            report.characters += who in self.campaign.roster
            read += len(written)
            progress(len(written))
        if party is None and read != archive.head:
            for _ in archive.scan():  # a character's newest entries are missing or misfiled; this names them
                pass
            raise StoreError(
                "damaged", "Some entries cannot be found under their character.", suggest("verify")
            )
        for entry in self._halves.values() if party is None else ():
            self._add(
                report.problems, "other-half", entry, f"its other half, #{entry.partner}, does not stand."
            )
        return report

    def _add(self, findings: list[Finding], kind: str, about: Entry | int, message: str) -> None:
        if isinstance(about, int):
            findings.append(Finding(kind=kind, character=self.presenter.name(about), message=message))
            return
        view = self.presenter.present(about)
        findings.append(
            Finding(
                kind=kind,
                number=view.number,
                character=view.character or "",
                summary=view.summary,
                message=message,
                author=view.author,
                note=view.note,
            )
        )

    def _judge(self, who: int, entries: list[Entry]) -> None:
        report = self.report
        replay, sums = Replay(who, entries, self.campaign), dict[str, Amount]()
        character = replay.character
        for step in replay:
            if isinstance(step, Era):
                if lost := list(lost_under(character, step.rules)):
                    self._add(
                        report.problems, "in-use", who, f"The rules of #{step.order[-1]} remove {listed(lost)}."
                    )
                names = renames(character.rules, step.rules)
                sums = {names.get(pool, pool): total for pool, total in sums.items()}
                continue
            if refusal := objection(character, step):
                self._add(report.problems, refusal.rule, step, reason(refusal))
            replay.advance()
            _add_up(sums, step.event, character.rules)
            if step.partner and not self._halves.pop(step.partner, None):
                self._halves[step.number] = step
            for kind, message in (
                _exceptions(step, character) if step.waived or type(step.event) in _MAY_BE_EXCEPTIONS else ()
            ):
                self._add(report.exceptions, kind, step, message)
        if character.name:
            self._reconcile(character, sums)

    def _reconcile(self, character: Character, sums: dict[str, Amount]) -> None:
        sheet, rules = Sheet(character), character.rules
        for pool in rules.pack.pools:
            self.report.pools += 1
            value = sheet.value(pool)
            if not 0 <= value <= sheet.maximum(pool) if pool in rules.gauges else value != sums.get(pool, 0):
                message = (
                    f"{rules.label(pool)} is {plain(value)} on the sheet, which its entries do not come to."
                )
                self._add(self.report.problems, "unbalanced", character.id, message)
        for breach in breaches(sheet):
            self._add(self.report.exceptions, "past-a-limit", character.id, breach.words)

    def _compare(self, who: int, entries: list[Entry]) -> None:
        """The character keeps what really happened, so that one difference does not set off a row of them."""
        rules: Rules = self.under or self.campaign.rules
        names = {id(era.rules): renames(era.rules, rules) for era in self.campaign.eras}
        written = {entry.number: entry for entry in entries}
        entries = [
            replace(x, event=translated(x.event, names[id(self.campaign.rules_at(x.order))])) for x in entries
        ]
        (other := self.campaign.copy()).eras = [Era((1,), rules)]
        replay, totals = Replay(who, entries, other), dict[str, Amount]()
        for entry in replay:
            if isinstance(entry, Entry) and (refusal := objection(replay.character, entry)):
                self._add(self.report.problems, refusal.rule, written[entry.number], reason(refusal))
                paid, due = getattr(entry.event, "amounts", {}), _due(replay.character, entry)
                for pool in paid | due if due is not None else ():
                    totals[pool] = totals.get(pool, 0) + (due or {}).get(pool, 0) - paid.get(pool, 0)
        for pool, total in totals.items():
            if total:
                words = f"{'over' if total > 0 else 'under'}paid {rules.quantity(size(total), pool)}"
                self.report.totals.append(
                    Overpaid(character=self.presenter.name(who), pool=pool, amount=plain(total), shown=words)
                )


def _due(character: Character, entry: Entry) -> e.Amounts | None:
    """What the rules would have charged, even where the character could not have paid it."""
    try:
        decided, _ = on_credit(character, entry.event, entry.session, entry.waived or ())
    except Refusal:
        return None
    return getattr(decided, "amounts", {})


def _add_up(sums: dict[str, Amount], event: Any, rules: Rules) -> None:
    """Apart from replay, so that the two can be compared."""
    if amounts := event.__dict__.get("amounts"):
        for pool, amount in amounts.items():
            sums[pool] = sums.get(pool, 0) + amount
    elif type(event) is e.Finished and rules.pack.finish:
        for source, target in rules.pack.finish.moves.items():
            sums[target] = sums.get(target, 0) + sums.pop(source, 0)
