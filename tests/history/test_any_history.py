"""What must hold of every history that commands can produce. A failure prints the steps that reproduce it."""

import shutil
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from ledger.errors import Refusal
from ledger.exchange.imports import import_file
from ledger.service import Ledger
from scripts.simulation import HOUSE_RULES, creation, deed, house_rules
from tests.history.fresh import fresh_copy
from tests.stores import pack_named

seeds = st.integers(0, 2**32)


def sheets(ledger, **point):
    names = [member.name for member in ledger.party(retired=True, **point).characters]
    fields = {"name", "phase", "retired", "values", "holdings", "notes", "training"}
    return {name: ledger.sheet(name, **point).model_dump(include=fields) for name in names}


class History(RuleBasedStateMachine):
    def __init__(self, game, seen):
        super().__init__()
        self.game, self.seen, self.folder = game, seen, Path(tempfile.mkdtemp())
        self.ledger = Ledger.start(self.folder / "played.ledger", "Played", pack_named(game), seed="seed")
        self.past = {}
        self.steps = 0

    def teardown(self):
        self.ledger.close()
        shutil.rmtree(self.folder)

    def dice(self, seed):
        self.steps += 1
        return Random(f"{seed}/{self.steps}")

    def attempt(self, line):
        """A refusal writes nothing, and a dry run foretells whether there will be one."""
        before, outcomes = self.ledger.repository.journal.count(), []
        for words in (f"{line} --dry-run", line):
            assert self.ledger.repository.journal.count() == before
            try:
                outcomes.append(self.ledger.do(words))
            except Refusal as refusal:
                assert self.ledger.repository.journal.count() == before
                outcomes.append(None)
                note(f"! {words}  # {refusal.rule}")
        assert (outcomes[0] is None) == (outcomes[1] is None)
        if outcomes[1]:
            note(f"{line}  # {[entry.number for entry in outcomes[1].entries]}")
            self.seen[line.split()[0]] += 1
        return outcomes[1]

    def a_deed(self, rng, who=None):
        names = self.ledger.about().characters
        return (
            deed(rng, self.ledger.character(who or rng.choice(names)), rng.choice(names))
            if names
            else "session"
        )

    def an_entry(self, rng, undone=False):
        """Mostly from play, since undoing a creation leaves little to go on with."""
        entries = [x for x in self.ledger.log(everything=True) if x.undone == undone and not x.minor]
        return rng.choice([x for x in entries if x.session or rng.random() < 0.15] or entries or [None])

    @initialize(seed=seeds)
    def begin(self, seed):
        rng = self.dice(seed)
        for name in ("Ada", "Bran", "Cleo"):
            self.ledger.run("\n".join(creation(rng, self.ledger.rules(), name)))
        self.attempt("session")
        self.play(seed, 40)

    @rule(seed=seeds, count=st.integers(5, 25))
    def play(self, seed, count):
        rng = self.dice(seed)
        for _ in range(count):
            self.attempt(self.a_deed(rng))

    @rule(seed=seeds)
    def run_the_table(self, seed):
        rng = self.dice(seed)
        who = rng.choice(self.ledger.about().characters or ["Ada"])
        if rng.random() < 0.4:
            try:
                adopted = self.ledger.adopt(
                    house_rules(self.game) if rng.random() < 0.7 else pack_named(self.game)
                )
                note(f"rules adopt  # {[entry.summary for entry in adopted.entries]}")
            except Refusal:
                return
        else:
            self.attempt(
                rng.choice(
                    ["session", "session", f"retire {who}", f"return {who}", f"set {who} name=N{self.steps}"]
                )
            )

    @rule(seed=seeds)
    def undo(self, seed):
        rng = self.dice(seed)
        target, before = self.an_entry(rng), sheets(self.ledger)
        alone = self.attempt(f"undo {target.number}")
        receipt = alone or self.attempt(f"undo {target.number} --cascade")
        if not receipt:
            return
        assert bool(receipt.dependents) == (alone is None)
        self.matches_a_fresh_campaign()
        self.took_only_dependents(target, receipt)
        if rng.random() < 0.5:
            assert self.attempt("redo")
            assert sheets(self.ledger) == before

    def took_only_dependents(self, target, receipt):
        named = {target.number, *(dependent.number for dependent in receipt.dependents)}
        if not target.place and target.kind not in ("entries-corrected", "import-begun"):
            others = {entry.kind for entry in receipt.undone if entry.number not in named}
            assert others <= {"training-done", "lesson-given", "transfer-sent", "transfer-received"}
        # Redoing a rank brings back its own training, so that would prove nothing.
        # Nor would redoing what went with its session, which moves to the one before.
        proves_nothing = target.kind in ("training-done", "lesson-given", "session-begun")
        for dependent in () if proves_nothing else receipt.dependents:
            if dependent.rule == "in-session":  # undoing a redo can take a session back too
                continue
            self.seen["dependent"] += 1
            with pytest.raises(Refusal):
                self.ledger.do(f"redo {dependent.number} --dry-run")

    @rule(seed=seeds)
    def correct_otherwise(self, seed):
        rng = self.dice(seed)
        target, gone, before = self.an_entry(rng), self.an_entry(rng, undone=True), sheets(self.ledger)
        who = target.character if target.character in self.ledger.about().characters else None
        head = self.ledger.about().entries
        line = rng.choice(
            [
                *[f"amend {target.number} {self.a_deed(rng, who)} --cascade"] * 4,
                *[f"redo {gone.number} --cascade" if gone else "redo"] * 2,
                f"rewind {who or 'everyone'} {rng.randint(head * 3 // 4, head)} --cascade",
                "undo",
                "redo",
            ]
        )
        if receipt := self.attempt(line):
            self.matches_a_fresh_campaign()
            if rng.random() < 0.4 and receipt.entries[0].kind == "entries-corrected":
                assert self.attempt(f"undo {receipt.entries[0].number}")
                assert sheets(self.ledger) == before

    @rule(seed=seeds)
    def keep_the_books_late(self, seed):
        rng = self.dice(seed)
        for _ in range(4):
            session, target = rng.choice(self.ledger.sessions()), self.an_entry(rng)
            line, before = (
                rng.choice(
                    [
                        *[f"{self.a_deed(rng)} --for s{session.number}"] * 4,
                        f"session --date {session.date or '2001-01-01'} --after s{session.number}",
                        f"undo s{session.number} {rng.choice(['--keep', '--cascade'])}",
                        f"amend {target.number} --for s{session.number} --cascade",
                        f"amend {target.number} --note Again",
                    ]
                ),
                sheets(self.ledger),
            )
            if receipt := self.attempt(line):
                self.seen.update(late=any(entry.late for entry in receipt.entries))
                self.matches_a_fresh_campaign()
                if rng.random() < 0.3 and receipt.entries[0].kind == "entries-corrected":
                    assert self.attempt(f"undo {receipt.entries[0].number}")
                    assert sheets(self.ledger) == before

    @rule(seed=seeds)
    def import_an_old_log(self, seed):
        rng, pack = self.dice(seed), self.ledger.rules().pack
        pool = pack.gear.pool or pack.award.pool
        for member in [one for one in self.ledger.party().characters if one.phase == "play"][:1]:
            log = (
                f"Date,Character,{pool},Note\n2001-02-03,{member.name},{rng.randint(1, 99)},Row {self.steps}\n"
            )
            import_file(self.ledger, log.encode(), "old.csv")
            self.matches_a_fresh_campaign()

    @rule(seed=seeds)
    def keep_dependents(self, seed):
        """What is kept is marked, and taking the correction back mends it."""
        rng = self.dice(seed)
        for _ in range(5):
            before, marked = sheets(self.ledger), self.marked()
            if not (receipt := self.attempt(f"undo {self.an_entry(rng).number} --keep")):
                continue
            assert receipt.dependents == []
            assert {entry.number for entry in receipt.kept} <= self.marked()
            assert self.ledger.audit().problems == []
            self.seen.update(kept=len(receipt.kept))
            assert self.attempt("redo")
            assert (sheets(self.ledger), self.marked()) == (before, marked)

    def marked(self):
        return {entry.number for entry in self.ledger.log() if entry.kept}

    def matches_a_fresh_campaign(self):
        if self.marked():  # no command could have made those
            return
        with fresh_copy(
            self.ledger, self.folder / f"fresh-{self.ledger.about().entries}-{self.steps}.ledger"
        ) as fresh:
            assert sheets(self.ledger) == sheets(fresh)

    @invariant()
    def the_past_stays_as_it_was(self):
        head = self.ledger.about().entries
        self.past.setdefault(head, sheets(self.ledger))
        for number in Random(head).sample(sorted(self.past), min(2, len(self.past))):
            assert sheets(self.ledger, at=str(number)) == self.past[number]

    @invariant()
    def the_audit_passes_and_a_cold_read_agrees(self):
        with Ledger.open(self.folder / "played.ledger") as cold:
            assert cold.audit().problems == []
            assert sheets(cold) == sheets(self.ledger)

    @invariant()
    def every_pool_is_the_sum_of_its_entries(self):
        for name in self.ledger.about().characters[:1]:
            sheet = self.ledger.sheet(name)
            pools = list(self.ledger.character(name).rules.pack.pools) if sheet.phase == "play" else []
            for pool in Random(self.steps).sample(pools, min(12, len(pools))):  # one game has dozens
                changes = (line.change for line in self.ledger.why(name, pool).entries)
                assert round(sum(changes), 2) == sheet.values[pool]  # JSON has only floats for small change


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_corrections_leave_a_history_that_commands_could_have_made(game, request):
    seen, long = Counter(), request.config.getoption("--long")
    run_state_machine_as_test(
        lambda: History(game, seen),
        settings=settings(
            max_examples=100 if long else 6,
            stateful_step_count=40 if long else 16,
            derandomize=True,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert all(seen[what] for what in ("undo", "redo", "dependent", "late", "kept")), seen
