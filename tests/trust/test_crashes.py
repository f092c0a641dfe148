"""kill -9 at random moments in writes, cascades, imports and restores."""

import time
from collections import Counter
from functools import partial
from itertools import count
from random import Random

import pytest

from ledger.errors import StoreError
from ledger.exchange.backup.format import backup_lines, restore
from ledger.exchange.imports import import_file
from ledger.service import Ledger
from ledger.store.recorder import PAGE
from tests.trust.processes import workers

PARTY = ["Ann", "Bo", "Cy"]
TRIALS_IN_A_STORE = 20
ROWS = PAGE + 200  # so that part of an import has gone to the database before it commits


def deeds(ledger, rng, trial):
    """Each kind of write without end, with the number of entries that it makes."""
    for turn in count():
        who = rng.choice(PARTY)
        if (dice := rng.random()) < 0.03:
            rows = "".join(f"{who},1,Row {trial}.{turn}.{n}\n" for n in range(ROWS))
            yield "import", ROWS, partial(import_file, ledger, f"Character,XP,Note\n{rows}".encode(), "log.csv")
        elif dice < 0.9:
            yield "write", 3, partial(ledger.do, "award everyone 2")
        else:
            others = [name for name in PARTY if name != who]
            purse = ledger.about().entries + 1
            script = [f"award {who} 2 money", *(f"transfer {who} {other} 1 money" for other in others)]
            yield "script", 5, partial(ledger.run, "\n".join(script))
            undo = f"undo {purse} --cascade"
            yield "cascade", len(ledger.do(f"{undo} --dry-run").entries), partial(ledger.do, undo)


def write_until_killed(address, trial, pipe):
    ledger = Ledger.open(address)
    for kind, entries, deed in deeds(ledger, Random(trial), trial):
        pipe.send(("begun", kind, ledger.about().entries, entries))
        deed()
        pipe.send(("acknowledged", ledger.repository.journal.entry(ledger.repository.journal.head).hash))


def killed(target, *arguments, after):
    """What a worker had said by the time it was killed, counting from its first word."""
    ours, theirs = workers.Pipe(duplex=False)
    worker = workers.Process(target=target, args=(*arguments, theirs))
    worker.start()
    theirs.close()
    said = [ours.recv()]
    time.sleep(after)
    worker.kill()
    worker.join()
    with pytest.raises(EOFError):
        while True:
            said.append(ours.recv())
    return worker.exitcode, said


def test_what_was_acknowledged_is_there_and_no_command_is_half_there(start, tmp_path, long):
    rng, caught = Random(9), Counter()
    for trial in range(1000 if long else TRIALS_IN_A_STORE):
        address = tmp_path / f"{trial // TRIALS_IN_A_STORE}.ledger"
        if not address.exists():
            start("freeform", "\n".join(f"new {name}" for name in PARTY), at=address).close()
        code, said = killed(write_until_killed, address, trial, after=rng.uniform(0, 0.06))
        assert code == -9
        _, kind, before, entries = [word for word in said if word[0] == "begun"][-1]
        heads = [word[1] for word in said if word[0] == "acknowledged"]
        with Ledger.open(address) as ledger:
            # A head proves every entry before it.
            assert ledger.verify(heads[-1] if heads else None).entries in (before, before + entries)
            assert ledger.audit().problems == []
        caught[kind] += said[-1][0] == "begun"
    assert caught.total() > 0
    if long:
        assert all(caught[kind] for kind in ("write", "script", "cascade", "import")), caught


def restore_until_killed(address, backup, pipe):
    pipe.send("begun")
    restore(address, backup, "backup.jsonl")
    time.sleep(60)


def test_a_restore_that_is_killed_leaves_all_or_nothing_and_can_be_repeated(start, tmp_path, long):
    source = start("freeform", "new Ann\n" + "award Ann 1\n" * 2 * PAGE)
    backup, whole, rng = b"".join(backup_lines(source)), source.verify(), Random(9)
    for trial in range(100 if long else 5):
        address = tmp_path / f"{trial}.ledger"
        killed(restore_until_killed, address, backup, after=rng.uniform(0, 0.06))
        try:
            with Ledger.open(address) as ledger:
                assert ledger.verify() == whole
        except StoreError as nothing:
            assert nothing.rule == "no-store"
        restore(address, backup, "backup.jsonl")
        with Ledger.open(address) as ledger:
            assert ledger.verify() == whole
