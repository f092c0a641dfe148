"""The entries behind each key of a sheet, and each pool's statement."""

from collections.abc import Sequence
from typing import Any

from ledger.domain import events as e
from ledger.domain.adoption import renames
from ledger.domain.campaign import Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.evolve import touches
from ledger.history.replay import Replay
from ledger.rulebook.amounts import Amount, plain
from ledger.text import listed
from ledger.views.entry import EntryPresenter
from ledger.views.why.model import Line


class Sources:
    """One replay, noting the entries behind each key, and each pool's statement."""

    def __init__(self, replay: Replay, presenter: EntryPresenter) -> None:
        self.presenter = presenter
        self.behind: dict[str, list[Entry]] = {}
        self.statements: dict[str, list[tuple[Entry | Era, Amount, Amount, bool]]] = {}
        self.character = character = replay.character
        for step in replay:
            was, old = _balances(character), character.rules
            replay.advance()
            touched: Sequence[str] = ()
            if isinstance(step, Era):
                names = renames(old, step.rules)
                self.behind, self.statements, was = (
                    _renamed(t, names) for t in (self.behind, self.statements, was)
                )
            else:
                touched = list(dict.fromkeys(touches(step.event, character.rules)))
                if isinstance(step.event, e.Trained):
                    touched.append(step.event.goal if step.event.rank else f"held.{step.event.goal}")
                for key in touched:
                    self.behind.setdefault(key, []).append(step)
            finishes = isinstance(step, Entry) and isinstance(step.event, e.Finished)
            for pool, now in (dict.fromkeys(was, 0) | _balances(character)).items():
                if now != was.get(pool, 0) or (pool in touched and not finishes):
                    unasked = pool in was and pool in character.gauges and pool not in touched
                    self._add_line(pool, step, was.get(pool, 0), now, unasked)

    def _add_line(self, pool: str, step: Entry | Era, was: Amount, now: Amount, unasked: bool) -> None:
        lines = self.statements.setdefault(pool, [])
        event = getattr(step, "event", None)
        if isinstance(event, e.GaugeChanged) and event.pool == pool:
            asked = was + (event.amount if event.how == "regain" else -event.amount)
            lines.append((step, asked - was, asked, False))
            if asked != now:
                lines.append((step, now - asked, now, True))
        else:
            lines.append((step, now - was, now, unasked))

    def entries(self, key: str) -> list[Line]:
        return [Line(**self.presenter.present(entry).__dict__) for entry in self.behind.get(key, ())]

    def statement(self, pool: str) -> list[Line]:
        rules, lines = self.character.rules, []
        for step, change, balance, clamped in self.statements.get(pool, ()):
            entry = self.presenter.archive.entry(step.order[-1]) if isinstance(step, Era) else step
            line = Line(**self.presenter.present(entry).__dict__, change=plain(change), balance=plain(balance))
            line.shown_change = ("+" if change >= 0 else "") + rules.figure(change, pool)
            line.shown_balance = rules.figure(balance, pool)
            if isinstance(entry.event, e.Finished) and not clamped:
                moves = self.presenter.rules_at(entry.order).pack.finish
                sources = [rules.label(key) for key, to in (moves.moves if moves else {}).items() if to == pool]
                line.summary += f", keeping what is left of {listed(sources)}" if sources else ""
            if clamped:
                rise = "rises with its maximum" if balance else "stops at 0"
                line.summary = f"{rules.label(pool)} {rise if change > 0 else 'stops at its maximum'}"
                line.kind, line.note = "gauge-clamped", None
            lines.append(line)
        return lines


def _balances(character: Character) -> dict[str, Amount]:
    """Whatever has a statement: pools, gauges, and what procedures have added to values."""
    return character.pools | character.gauges | {f"gains.{key}": n for key, n in character.gains.items()}


def _renamed(table: dict[str, Any], names: dict[str, str]) -> dict[str, Any]:
    def to(key: str) -> str:
        area, dot, name = key.rpartition(".")
        return area + dot + names.get(name, name)

    return {to(key): value for key, value in table.items()}
