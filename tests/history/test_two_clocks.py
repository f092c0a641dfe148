"""However late and out of order the books are kept, story time is the campaign that was kept in order.

The test keeps its own list of sessions and of what happened in each, and never asks the ledger for the order.
"""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random

import pytest

from ledger.errors import Refusal
from ledger.exchange.imports import import_file
from scripts.simulation import HOUSE_RULES, creation, deed
from tests.history.test_any_history import sheets

NAMES = ["Ada", "Bran"]
FIRST_DAY = date(2025, 1, 1)


@dataclass
class Session:
    day: date
    deeds: list = field(default_factory=list)  # each a line, with the numbers of its entries
    rows: list = field(default_factory=list)  # imported from between this session and the next


def import_rows(ledger, rows):
    pool = ledger.rules().pack.gear.pool or ledger.rules().pack.award.pool
    text = "".join(f"{day},{name},{amount},{note}\n" for day, name, amount, note in rows)
    import_file(ledger, f"Date,Character,{pool},Note\n{text}".encode(), "old.csv")


class MessyTable:
    def __init__(self, ledger, rng):
        self.ledger, self.rng, self.sessions, self.done = ledger, rng, [], Counter()

    def attempt(self, what, line):
        try:
            if self.ledger.do(f"{line} --dry-run").kept:  # no campaign that is kept in order has those
                return None
        except Refusal:
            return None
        self.done[what] += 1
        return self.ledger.do(line)

    def begin_session(self):
        day = self.sessions[-1].day + timedelta(64) if self.sessions else FIRST_DAY
        self.ledger.do(f"session --date {day}")
        self.sessions.append(Session(day))

    def play(self, late=False):
        number = self.rng.randint(1, len(self.sessions)) if late else len(self.sessions)
        who, other = self.rng.sample(NAMES, 2)
        line = deed(self.rng, self.ledger.character(who), other)
        if line.split()[-1] in self.ledger.rules().gauges:
            line = line.replace("spend", "lose")  # a gauge's spend is judged only when it is made
        if receipt := self.attempt(
            "late" if number < len(self.sessions) else "play", f"{line} --for s{number}"
        ):
            self.sessions[number - 1].deeds.append((line, [entry.number for entry in receipt.entries]))

    def book_late(self):
        self.play(late=True)

    def insert_session(self):
        if len(self.sessions) < 2:
            return
        after = self.rng.randint(1, len(self.sessions) - 1)
        before, following = self.sessions[after - 1], self.sessions[after]
        day = before.day + (following.day - before.day) // 2
        if day > before.day and self.attempt("insert", f"session --date {day} --after s{after}"):
            self.sessions.insert(after, Session(day, rows=[row for row in before.rows if row[0] > day]))
            before.rows = [row for row in before.rows if row[0] <= day]

    def remove_session(self):
        number = self.rng.randint(1, len(self.sessions))
        plain = number > 1 and not any(one.rows for one in self.sessions[number - 2 : number])
        if plain and self.attempt("remove", f"undo s{number} --keep"):
            self.sessions[number - 2].deeds += self.sessions.pop(number - 1).deeds

    def move_award(self):
        source, target = self.rng.choice(self.sessions), self.rng.choice(self.sessions)
        awards = [one for one in source.deeds if one[0].startswith(("award", "milestone", "downtime"))]
        if awards and source is not target:
            line, [number] = award = self.rng.choice(awards)
            if receipt := self.attempt("move", f"amend {number} --for s{self.sessions.index(target) + 1}"):
                source.deeds.remove(award)
                target.deeds.append((line, [receipt.entries[-1].number]))

    def import_old_row(self):
        session = self.rng.choice(self.sessions[:-1] or [None])
        following = session and self.sessions[self.sessions.index(session) + 1]
        if session and not session.rows and (following.day - session.day).days > 2:
            row = (
                following.day - timedelta(1),
                self.rng.choice(NAMES),
                self.rng.randint(1, 9),
                self.rng.random(),
            )
            if self.ledger.character(row[1]).phase != "play":  # a correction took back their finish
                return
            import_rows(self.ledger, [row])
            session.rows.append(row)
            self.done["import"] += 1


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_story_time_is_the_campaign_that_was_kept_in_order(game, start, tmp_path, request):
    done = Counter()
    for seed in range(40 if request.config.getoption("--long") else 2):
        rng = Random(f"{game}/{seed}")
        messy, orderly = (start(game, at=tmp_path / f"{name}-{seed}.ledger") for name in ("messy", "orderly"))
        making = "\n".join(line for name in NAMES for line in creation(rng, messy.rules(), name))
        messy.run(making)
        table = MessyTable(messy, rng)
        table.begin_session()
        acts = [table.begin_session, table.insert_session, table.remove_session, table.move_award]
        acts += [table.import_old_row, table.book_late, table.play]
        seen = {}
        for act in rng.choices(acts, [2, 2, 1, 3, 2, 10, 14], k=110):
            act()
            seen[messy.about().entries] = seen.get(messy.about().entries) or (
                rng.random() < 0.1 and sheets(messy)
            )

        orderly.run(making)
        for number, session in enumerate(table.sessions, 1):
            orderly.run("\n".join([f"session --date {session.day}", *(line for line, _ in session.deeds)]))
            assert sheets(messy, at=str(session.day)) == sheets(orderly), (seed, number)
            if session.rows:
                import_rows(orderly, session.rows)
            assert sheets(messy, at=f"s{number}", corrected=True) == sheets(orderly), (seed, number)
        assert all(sheets(messy, at=str(head)) == was for head, was in seen.items() if was)
        assert messy.audit().problems == []
        done += table.done
    assert done.keys() == {"play", "late", "insert", "remove", "move", "import"}, done
