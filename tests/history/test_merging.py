"""Merging a fork equals having played its commands at home, for the same characters and in the same places."""

from collections import Counter
from contextlib import ExitStack
from random import Random

import pytest

from ledger.commands.merge import Merge
from ledger.errors import Refusal
from ledger.exchange import forks
from ledger.exchange.backup.format import backup_lines
from ledger.exchange.imports import import_file
from scripts.simulation import HOUSE_RULES, creation, deed, house_rules
from tests.history.test_any_history import sheets

NAMES = ["Ada", "Bran", "Cleo"]


def play(ledger, rng, count):
    """The lines that were allowed, each with its dice, and its entries."""
    for _ in range(count):
        who, other = rng.sample(ledger.about().characters, 2)
        try:
            receipt = ledger.do(line := deed(rng, ledger.character(who), other))
        except Refusal:
            continue
        faces = [face for entry in receipt.entries for face in entry.details.get("dice", {}).get("faces", ())]
        yield line + f" --dice {','.join(map(str, faces))}" * bool(faces), receipt.entries


def outcome_of(line, ledger):
    try:
        return [(entry.summary, entry.amounts) for entry in ledger.do(f"{line} --dry-run").entries]
    except Refusal:
        return None


@pytest.fixture
def copy_of(tmp_path):
    with ExitStack() as stack:

        def copy_of(ledger, name):
            forks.fork(ledger, path := tmp_path / f"{name}.ledger")
            return stack.enter_context(forks.opened(path))

        yield copy_of


@pytest.mark.parametrize("game", HOUSE_RULES)
def test_merging_equals_playing_at_home_and_merging_twice_adds_nothing(game, start, copy_of, tmp_path, request):
    seen = Counter()
    for seed in range(40 if request.config.getoption("--long") else 3):
        rng, home = Random(f"{game}/{seed}"), start(game, at=tmp_path / f"home-{seed}.ledger")
        home.run("\n".join(line for name in NAMES for line in creation(rng, home.rules(), name)))
        home.do("session One --date 2026-01-01")
        list(play(home, rng, 60))
        fork = copy_of(home, f"fork-{seed}")

        away = [(f"{line} --for s1", entries) for line, entries in play(fork, rng, 20)]
        fork.do("session Two --date 2026-01-08")
        fork.run(making := "\n".join(creation(rng, fork.rules(), "Dara")))
        away += [
            ("session Two --date 2026-01-08 --after s1", []),
            *((f"{x} --for s2", []) for x in making.split("\n")),
        ]
        away += [(f"{line} --for s2", entries) for line, entries in play(fork, rng, 40)]
        home.run("\n".join(creation(rng, home.rules(), "Eli")))
        list(play(home, rng, 15))
        if seed % 2:
            home.do("session Three --date 2026-01-15")
            list(play(home, rng, 15))
        by_hand = copy_of(home, f"by-hand-{seed}")

        try:
            conflicts = []
            forks.merge(home, fork, Merge(dry_run=True))
        except Refusal as refusal:
            conflicts = refusal.entries
        forks.merge(home, fork, Merge(skip=list(map(str, conflicts))))
        for line, entries in away:
            if entries and not set(conflicts).isdisjoint(entry.number for entry in entries):
                assert outcome_of(line, by_hand) != [(x.summary, x.amounts) for x in entries], line
            else:
                by_hand.do(
                    f"{line} --keep"
                )  # a later entry may be broken by one of these and mended by the next
        seen.update(merged=len(away) - len(conflicts), conflicts=len(conflicts))

        for point in ({}, {"at": "s1", "corrected": True}, {"at": "s2", "corrected": True}):
            assert sheets(home, **point) == sheets(by_hand, **point), (seed, point)
        assert home.audit().problems == []
        head = home.verify()
        assert forks.merge(home, fork, Merge()).entries == []
        assert home.verify() == head
    assert seen["merged"] > seen["conflicts"] > 0, seen


def test_two_copies_that_merge_each_other_agree(start, copy_of):
    home = start("freeform", "new Kit\nsession One --date 2026-01-01")
    fork = copy_of(home, "laptop")
    for evening, name in enumerate(["Rue", "Sol"], 1):
        fork.run(f"new {name}\naward everyone {evening}\nundo\naward everyone 10")
        home.run(f"new {name}ful\naward Kit 100")
        forks.merge(home, fork, Merge())
        forks.merge(fork, home, Merge())
        assert sheets(home) == sheets(fork)
    assert home.sheet("Kit").values["experience"] == 220


def test_rows_imported_on_both_sides_count_once(start, copy_of):
    home = start("freeform", "session One --date 2026-05-01")
    fork, log = copy_of(home, "laptop"), b"Date,Character,XP\n2026-01-05,Kit,4\n2026-01-05,Kit,4\n"
    import_file(home, log, "xp.csv")
    import_file(fork, log + b"2026-02-01,Kit,1\n", "xp.csv")
    forks.merge(home, fork, Merge())
    assert home.about().characters == ["Kit"]
    assert [home.sheet("Kit", at).values["experience"] for at in ("2026-01-31", None)] == [8, 9]


def test_a_forks_entries_are_told_in_the_words_of_rules_adopted_at_home(start, copy_of):
    home = start("freeform", "new Kit")
    fork = copy_of(home, "laptop")
    fork.do("award Kit 5 money")
    home.adopt(house_rules("freeform"))
    forks.merge(home, fork, Merge())
    assert home.sheet("Kit").values["gold"] == 5


def test_house_rules_made_on_both_sides_add_up(start, copy_of):
    home = start("milestone")
    fork = copy_of(home, "laptop")
    fork.do("rules set settings.skill-cap=5")
    home.do("rules set settings.starting-points=9")
    forks.merge(home, fork, Merge())
    assert [home.rules().pack.settings[key] for key in ("skill-cap", "starting-points")] == [5, 9]


def test_a_diverged_backup_merges_and_another_campaign_does_not(start, copy_of, tmp_path):
    home = start("freeform", "new Kit")
    fork = copy_of(home, "laptop")
    fork.do("award Kit 5")
    home.do("award Kit 1")
    (backup := tmp_path / "laptop.jsonl").write_bytes(b"".join(backup_lines(fork)))
    with forks.opened(backup) as restored:
        forks.merge(home, restored, Merge())
    assert home.sheet("Kit").values["experience"] == 6
    with pytest.raises(Refusal, match="another campaign"):
        forks.merge(home, start("freeform", "new Kit", at=tmp_path / "other.ledger"), Merge())
