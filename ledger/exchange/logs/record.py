"""Booking the rows of an outside log, each of them once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from msgspec.structs import replace

from ledger.commands.correction import keep_failing
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.evolve import apply
from ledger.domain.judge.context import RuleContext
from ledger.domain.judgment import judge
from ledger.domain.sheet import Sheet
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.exchange.logs.earlier import BROUGHT_FORWARD, EarlierRows
from ledger.exchange.logs.log import Log
from ledger.exchange.logs.owners import Owner, Owners
from ledger.exchange.logs.rows import LogRow
from ledger.exchange.remarks import unsettled
from ledger.exchange.report import Arrival, ImportReport, Stated
from ledger.exchange.transaction import ImportTransaction
from ledger.hints import hint_of, suggest
from ledger.history.placing import Placing, RowPlacer
from ledger.rulebook.amounts import Amount, plain, show_amount, tidy
from ledger.text import counted, slug
from ledger.views.sheet import balance

BATCH = 1000


class _Account:
    """One character's part in the import."""

    def __init__(self, who: int, character: Character, earlier: EarlierRows | None) -> None:
        self.who, self.earlier = who, earlier
        self.character = character.copy()  # as they are today, with this import's amounts added
        self.names: set[str] = set()  # that the log has for them
        self.pools: set[str] = set()
        self.judged: set[str] = set()
        self.rows = self.matched = 0
        self.day = ""


class Booking:
    def __init__(self, transaction: ImportTransaction, log: Log) -> None:
        self.transaction, self.log, self.remarks = transaction, log, transaction.remarks
        self.repository = transaction.ledger.repository
        self.by_name: dict[str, list[_Account]] = {}
        self.accounts: dict[Owner, _Account] = {}
        self.placed: set[int] = set()  # those who had a story, and get a row before its end
        self.decision: Decision

    def enter(self, rows: Iterable[LogRow]) -> ImportReport:
        with self.transaction.writing() as report:
            if self.transaction.taken_back:
                report.summary = f"{report.source} was imported under this key before, and then undone."
                return report
            journal, self.campaign = self.repository.journal, self.repository.campaign
            source, self.head = self.transaction.source, journal.head
            self.placer = RowPlacer(journal, self.campaign)
            self._earlier = cache(lambda who: EarlierRows(who, source, journal, self.campaign))
            self.owners = self._owners()
            self.decision = self.transaction.ledger.handler.decision(self.transaction.command)
            self.command_id, self.today = self.decision.command_id, self.decision.state.today
            for row in self._with_what_is_missing(rows):
                try:
                    for account in self.by_name.get(row.name) or self._open(row):
                        self._enter(row, account)
                except Refusal as refusal:
                    refusal.message = f"{source}, {row.where}: {refusal.message}"
                    raise
                if len(self.decision.entries) >= BATCH:
                    self._write()
            if any(account.rows for account in self.accounts.values()):
                self.log.refuse_what_differs(set(self._settled()))
            self._write()
            self._keep_what_fails()
            self._sum_up(report)
        return report

    def _settled(self) -> Iterator[tuple[str, str]]:
        for (name, pool), stated in self.log.stated.items():
            for account in self.by_name.get(name, ()):
                forward = account.earlier.brought_forward.get(pool, 0) if account.earlier else 0
                agrees = stated in (account.character.pools.get(pool, 0), forward + self.log.nets[name, pool])
                if agrees or not account.rows:
                    yield name, pool

    def _owners(self) -> dict[str, list[Owner]]:
        """All are settled before anything is written."""
        owners, found = Owners(self.log, self.transaction, self._earlier), {}
        owners.refuse_unused()
        for name, where in self.log.names().items():
            try:
                found[name] = owners.of(name)
            except Refusal as refusal:
                refusal.message = (
                    f"{', '.join(filter(None, [self.transaction.source, where]))}: {refusal.message}"
                )
                raise
        return found

    def _with_what_is_missing(self, rows: Iterable[LogRow]) -> Iterator[LogRow]:
        """What the file's own balance has and its rows lack comes before someone's first row."""
        waiting: dict[str, list[LogRow]] = defaultdict(list)
        for (name, pool), amount in self.log.missing.items():
            waiting[name].append(LogRow("its own balance", name, pool, amount, None, None, BROUGHT_FORWARD))
        for row in rows:
            if waiting and row.name in waiting:
                yield from (first._replace(day=row.day) for first in waiting.pop(row.name))
            yield row
        yield from (row for own in waiting.values() for row in own)

    def _write(self) -> None:
        if self.decision.entries:
            self.transaction.write(self.decision)
            self.decision = self.transaction.ledger.handler.decision(self.transaction.command)

    def _keep_what_fails(self) -> None:
        self.decision.command_id, self.decision.note = f"{self.command_id}-kept", None
        for who in sorted(self.placed):
            keep_failing(self.decision, who, self.head)
        for entry in self.decision.entries:
            kept = numbers(entry.event.keeps or ()) if isinstance(entry.event, e.Corrected) else ""
            self.remarks.add(
                "kept", f"With these rows before it, {kept} would be refused. It is kept, and marked."
            )
        self._write()

    def _append(self, who: int, event: e.Event, placing: Placing, day: str, note: str | None) -> None:
        """Each entry is a command of its own, so that `--at` and `undo` go by row."""
        decision = self.decision
        if decision.state.place != placing.place:
            decision.state = replace(decision.state, place=placing.place)
        decision.command_id = f"{self.command_id}-{decision.next_number - self.head}"
        decision.session, decision.day, decision.note = placing.session, day, note
        decision.append(who, event)

    def _begin(self) -> None:
        """Only an import that adds something has a first entry, by which all of it can be undone."""
        if self.decision.next_number == self.head + 1:
            self.decision.append(None, e.ImportBegun(source=self.transaction.source))

    def _open(self, row: LogRow) -> list[_Account]:
        for owner in self.owners[row.name]:
            key = slug(owner) if isinstance(owner, str) else owner
            if key not in self.accounts:
                self.accounts[key] = self._made(owner, row) if isinstance(owner, str) else self._known(owner)
            self.accounts[key].names.add(row.name)
            self.by_name.setdefault(row.name, []).append(self.accounts[key])
        return self.by_name[row.name]

    def _known(self, who: int) -> _Account:
        return _Account(who, self.repository.character(who), self._earlier(who))

    def _made(self, name: str, row: LogRow) -> _Account:
        self._begin()
        who, day = self.decision.next_number, row.day or self.today
        placing = self.placer.character(who, day)
        self._append(who, self._created(who, name, placing)[0], placing, day, None)
        return _Account(who, self._created(who, name, placing._replace(rules=self.campaign.rules))[1], None)

    def _created(self, who: int, name: str, placing: Placing) -> tuple[e.Event, Character]:
        character, request = Character(who, placing.rules), e.CharacterCreated(name=name)
        event = judge(RuleContext(character, request, placing.session), request)
        apply(character, event, who, placing.session)
        return event, character

    def _enter(self, row: LogRow, account: _Account) -> None:
        where, _, pool, amount, day, written, note = row
        account.pools.add(pool)
        if note is BROUGHT_FORWARD:
            if not (
                amount := tidy(
                    amount - (account.earlier.brought_forward.get(pool, 0) if account.earlier else 0)
                )
            ):
                return
        elif account.earlier and account.earlier.take(content := account.earlier.known_as(row)):
            account.matched += 1
            if content in account.earlier.undone:
                self.remarks.add("undone", "This row was imported and then undone; it stays undone.", where)
            return
        character = account.character
        if day and day < account.day and day == written:
            message = f"{character.name}'s row of {day} follows one of {account.day}, and counts from then."
            self.remarks.add("date-out-of-order", message, where)
        account.day = max(account.day, day or account.day or self.today)
        placing, called = self.placer.row(account.who, account.day, pool)
        event = e.RowImported(
            pool=called,
            amount=amount,
            amounts={called: amount},
            written=written,
            source=self.transaction.source,
        )
        if pool not in account.judged:  # a row is refused only for its pool or its character, never its amount
            request = event.model_copy(update={"pool": pool})
            judge(RuleContext(character, request, placing.session), request)
            account.judged.add(pool)
        self._begin()
        self._append(account.who, event, placing, account.day, note)
        account.rows += 1
        if placing.place and account.earlier and placing.place < account.earlier.last:
            self.placed.add(account.who)
        character.pools[pool] = left = character.pools.get(pool, 0) + amount
        if amount < 0 and left < 0:
            message = f"{character.name} dips below zero, to {character.rules.quantity(left, pool)}."
            self.remarks.add("below-zero", message, where)

    def _sum_up(self, report: ImportReport) -> None:
        for account in dict.fromkeys(one for name in self.owners for one in self.by_name.get(name, ())):
            sheet, name, earlier = Sheet(account.character), account.character.name, account.earlier
            told = {pool: self._stated(account, pool) for pool in self.campaign.rules.pack.pools}
            pools = [pool for pool, stated in told.items() if stated or pool in account.pools]
            report.characters.append(
                Arrival(
                    name=name,
                    created=earlier is None,
                    rows=account.rows,
                    balances=[balance(sheet, pool) for pool in pools],
                    stated=list(filter(None, told.values())),
                )
            )
            report.already += account.matched
            for pool in account.pools & earlier.opened.keys() if earlier and account.rows else ():
                opened = sheet.rules.quantity(earlier.opened[pool] if earlier else 0, pool)
                self.remarks.add("opened-too", f"The log comes on top of {name}'s opening balance of {opened}.")
            if earlier and (gone := earlier.gone(account.pools)):
                message = (
                    f"{name}'s {numbers(gone)} came from a file of this name, and this one lacks "
                    f"{'it' if len(gone) == 1 else 'them'}. If a row was edited or deleted, undo its old entry."
                )
                undo = suggest("undo", *gone[:20])
                if account.matched and account.rows and self.log.options.trust != "rows":  # or it counts twice
                    keep = suggest("--trust", "rows", label="Keep the old and book the new")
                    raise unsettled("row-gone", message, hint_of(undo, keep), "trust")
                self.remarks.add("row-gone", message, hint=undo)
        rows = sum(account.rows for account in self.accounts.values())
        report.summary = f"{counted(rows, 'new row')} from {report.source}"
        report.summary += f"; {report.already:,} imported before." if report.already else "."

    def _stated(self, account: _Account, pool: str) -> Stated | None:
        if not all((name, pool) in self.log.stated for name in account.names):
            return None
        amount: Amount = sum(self.log.stated[name, pool] for name in account.names)
        shown = show_amount(amount, pool, self.campaign.rules.pack.pools[pool])
        return Stated(
            key=pool, value=plain(amount), shown=shown, agrees=amount == account.character.pools.get(pool, 0)
        )
