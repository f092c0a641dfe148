"""Booking the rows of an outside log, each of them once."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from ledger.commands.command import Command
from ledger.commands.decision import Decision
from ledger.domain import events as e
from ledger.domain import names
from ledger.domain.sheet import Sheet
from ledger.domain.wording import numbers
from ledger.errors import Refusal, Unknown
from ledger.exchange.report import Arrival, ImportReport
from ledger.exchange.transaction import ImportTransaction, fit_name
from ledger.hints import hint_of, suggest
from ledger.history.replay import removed_by
from ledger.rulebook.amounts import Amount, tidy
from ledger.text import counted, listed, slug
from ledger.views.sheet import balance

BATCH = 1000
_A_TABLEFUL = 100  # characters, past which alike names are no news
_WHOLE_PARTY = ("all", "everyone", "everybody", "party", "the-party", "whole-party", "group", "all-players")


class LogRow(NamedTuple):
    where: str
    name: str
    pool: str
    amount: Amount
    day: str | None  # the day to book it on, if the log gives any
    written: str | None  # the row's own date
    note: str | None


def _content(pool: str, amount: Amount, written: str | None, note: str | None) -> int:
    """A row is known by its content and its count among identical rows. The entry holds all of that, so
    a row is known again whoever imports it, under whatever file name, and after a restore."""
    return hash(f"{pool}\0{tidy(amount)}\0{written}\0{note}")


class _Account:
    """One character's imported rows."""

    def __init__(self, who: int, name: str, created: bool) -> None:
        self.who = who
        self.arrival = Arrival(name=name, created=created)
        self.rows = self.matched = 0
        self.day = ""
        self.pools: set[str] = set()
        self.unmatched = Counter[int]()  # rows booked before that this file has not shown yet
        self.undone: set[int] = set()
        self.opened: e.Amounts = {}


class Booking:
    def __init__(self, transaction: ImportTransaction, named: Collection[str]) -> None:
        """`named` is every name that the log holds."""
        self.transaction, self.remarks, self.repository = (
            transaction,
            transaction.remarks,
            transaction.ledger.repository,
        )
        self.named = {slug(name) for name in named}
        self.by_name: dict[str, list[_Account]] = {}
        self.accounts: dict[int, _Account] = {}
        self.decision: Decision

    def enter(self, rows: Iterable[LogRow]) -> ImportReport:
        with self.transaction.writing() as report:
            self.before = self.repository.campaign.copy()
            self._new_decision()
            for row in rows:
                try:
                    for account in self.by_name.get(row.name) or self._open(row):
                        self._enter(row, account)
                except Refusal as refusal:
                    refusal.message = f"{self.transaction.source}, {row.where}: {refusal.message}"
                    raise
                if len(self.decision.entries) >= BATCH:
                    self.transaction.write(self.decision)
                    self._new_decision()
            self.transaction.write(self.decision)
            self._sum_up(report)
        return report

    def _new_decision(self) -> None:
        self.decision = self.transaction.ledger.handler.decision(
            Command(secret=self.transaction.command.secret)
        )
        self.commands, self.today = self.decision.command_id, self.decision.day

    def _stamp(self, day: str, note: str | None) -> None:
        """Each entry is a command of its own, so that `--at` and `undo` go by row."""
        decision = self.decision
        if self.transaction.command.note and not (decision.entries or self.transaction.report.added):
            decision.note = self.transaction.command.note
            decision.record(None, e.Noted())
        decision.command_id, decision.day, decision.note = f"{self.commands}-{len(decision.entries)}", day, note

    def _enter(self, row: LogRow, account: _Account) -> None:
        where, _, pool, amount, day, written, note = row
        account.pools.add(pool)
        if account.unmatched and (content := _content(pool, amount, written, note)) in account.unmatched:
            account.matched += 1
            account.unmatched[content] -= 1
            if not account.unmatched[content]:
                del account.unmatched[content]
            if content in account.undone:
                self.remarks.add("undone", "This row was imported and then undone; it stays undone.", where)
            return
        if day and day < account.day and day == written:
            message = (
                f"{account.arrival.name}'s row of {day} follows one of {account.day}, and counts from then."
            )
            self.remarks.add("date-out-of-order", message, where)
        account.day = max(account.day, day or account.day or self.today)
        account.rows += 1
        self._stamp(account.day, note)
        source = self.transaction.source
        self.decision.enter(
            account.who,
            e.RowImported(pool=pool, amount=amount, amounts={pool: amount}, written=written, source=source),
        )
        if amount < 0 and (left := self.decision.after[account.who].pools[pool]) < 0:
            message = f"{account.arrival.name} dips below zero, to {self.decision.rules.quantity(left, pool)}."
            self.remarks.add("below-zero", message, where)

    def _open(self, row: LogRow) -> list[_Account]:
        """A cell may name several, and then each gets the amount, as with an award."""
        names = [name for name in re.split(r"\s*(?:[,;&+/]|\band\b)\s*", row.name) if slug(name)]
        known = self.named | self.before.by_name.keys()
        if slug(row.name) in self.before.by_name or len(names) < 2 or sum(slug(n) in known for n in names) < 2:
            names = [row.name]
        else:
            self.remarks.add("several", f"{listed(names)} each get the amount.", row.where)
        self.by_name[row.name] = list(dict.fromkeys(self._account(fit_name(name), row) for name in names))
        return self.by_name[row.name]

    def _account(self, name: str, row: LogRow) -> _Account:
        who = (
            self.transaction.called(name)
            or self.decision.campaign.by_name.get(slug(name))
            or self._short_for(name)
        )
        if who is None:
            self._look_for_a_twin(name, row.where)
            self._stamp(row.day or self.today, None)
            who = self.decision.next_number
            self.decision.enter(who, e.CharacterCreated(name=name))
            self.accounts[who] = _Account(who, name, created=True)
        elif who not in self.accounts:
            self.accounts[who] = self._booked_before(who)
        return self.accounts[who]

    def _look_for_a_twin(self, name: str, where: str) -> None:
        from difflib import get_close_matches

        others = self.decision.campaign.by_name
        for close in get_close_matches(slug(name), others, 1, 0.8) if len(others) < _A_TABLEFUL else ():
            twin = self.decision.campaign.roster[others[close]]
            self.remarks.add("similar-name", f"{name} is made as a new character, apart from {twin}.", where)

    def _short_for(self, name: str) -> int | None:
        """None for someone new, where the pack has no steps of creation and so can make them."""
        if slug(name) in _WHOLE_PARTY:
            message = f'"{name}" is not one character, and the log does not say who was there.'
            raise Refusal("whole-party", message, "Give each character a row, or a column, of their own.")
        makes = self.decision.rules.pack.finish is None
        try:
            who = names.one(name, self.before, self.repository.character)
        except Unknown as nobody:
            if not makes:
                make = suggest("create", name, label="Or make them")
                nobody.help = hint_of(nobody.help.advice, "If they are new, import their sheet first.", make)
                raise
            return None
        if makes and slug(self.before.roster[who]) in self.named:  # the log itself tells the two apart
            return None
        self.remarks.add("short-name", f'"{name}" is taken to be {self.before.roster[who]}.')
        return who

    def _booked_before(self, who: int) -> _Account:
        account = _Account(who, self.before.roster[who], created=False)
        entries = self.repository.journal.entries_of(who)
        removed = removed_by(entries)
        for entry in entries:
            if isinstance(event := entry.event, e.RowImported):
                content = _content(event.pool, event.amount, event.written, entry.note)
                account.unmatched[content] += 1
                if entry.number in removed:
                    account.undone.add(content)
                else:
                    account.day = max(account.day, entry.day)
            elif isinstance(event, e.BalanceOpened) and entry.number not in removed:
                account.opened = event.amounts
        return account

    def _sum_up(self, report: ImportReport) -> None:
        for account in self.accounts.values():
            sheet, name = Sheet(self.repository.character(account.who)), account.arrival.name
            account.arrival.rows = account.rows
            account.arrival.balances = [balance(sheet, pool) for pool in sorted(account.pools)]
            report.characters.append(account.arrival)
            report.already += account.matched
            for pool in account.pools & account.opened.keys() if account.rows else ():
                opened = sheet.rules.quantity(account.opened[pool], pool)
                self.remarks.add("opened-too", f"The log comes on top of {name}'s opening balance of {opened}.")
            if account.unmatched and (gone := self._gone(account)):
                message = (
                    f"{name}'s {numbers(gone)} came from a file of this name, and this one lacks "
                    f"{'it' if len(gone) == 1 else 'them'}. If a row was edited or deleted, undo its old entry."
                )
                self.remarks.add("row-gone", message)
        rows = sum(account.rows for account in self.accounts.values())
        report.summary = f"{counted(rows, 'new row')} from {report.source}"
        report.summary += f"; {report.already:,} imported before." if report.already else "."

    def _gone(self, account: _Account) -> list[int]:
        entries = self.repository.journal.entries_of(account.who)
        removed = removed_by(entries)
        return [
            entry.number
            for entry in entries
            if isinstance(row := entry.event, e.RowImported)
            and (
                row.source == self.transaction.source
                and row.pool in account.pools
                and entry.number not in removed
            )
            and _content(row.pool, row.amount, row.written, entry.note) in account.unmatched
        ]
