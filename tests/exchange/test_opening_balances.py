"""Our own sheets, what an opening balance is, and whether a sheet is legal."""

from contextlib import suppress
from random import Random

import pytest

from ledger.errors import Conflict, Refusal
from scripts.simulation import creation, deed
from tests.exchange.files import bring, held
from tests.stores import BOTH_STORES

MIRA = """name = "Mira"
level = 3
health = 4
concept = "A ferry guard"
gear = ["Rope"]

[skills]
endurance = 3
lore = 3
stealth = 2

[[armor]]
name = "Quilted coat"
damage-reduction = 1
equipped = true
"""
BO = """name = "Bo"
heritage = "dwarf"
knacks = ["tough", "fleet"]
ap = 3
attributes = { str = 15, agi = 14, con = 13, int = 12, res = 10, poi = 8 }
general = { athletics = 6, smithing = 5, riding = 5, stealth = 5, healing = 5, nature = 5, history = 2 }
combat = { swords = 7, bows = 5 }
"""


@BOTH_STORES
def test_a_sheet_enters_play_and_why_ends_at_its_opening_balance(start):
    ledger = start("milestone")
    report = bring(ledger, MIRA, "mira.toml")
    sheet = ledger.sheet("Mira")
    wanted = {"level": 3, "health": 4, "health-max": 9, "damage-reduction": 1, "skill-points": 3}
    assert ({key: sheet.values[key] for key in wanted}, sheet.phase) == (wanted, "play")
    assert (held(sheet), sheet.notes, report.remarks) == (
        ["quilted-coat", "rope"],
        {"concept": "A ferry guard"},
        [],
    )
    assert [entry.kind for entry in ledger.why("Mira", "lore").entries] == ["balance-opened"]
    ledger.do("raise Mira stealth")
    assert ledger.sheet("Mira").values["skill-points"] == 2


def test_a_repeat_changes_nothing_and_another_sheet_never_replaces_the_first(start):
    ledger = start("milestone")
    bring(ledger, MIRA, "mira.toml")
    ledger.run('raise Mira stealth\nset Mira name="Mira Reed"')
    head = ledger.verify().head
    assert bring(ledger.by("Sam"), MIRA, "copy.toml").already == 1
    with pytest.raises(Conflict, match="other ranks"):
        bring(ledger, MIRA.replace("lore = 3", "lore = 1"), "mira.toml")
    assert ledger.verify().head == head


def test_one_undo_takes_it_back_and_it_can_come_in_again(start):
    ledger = start("milestone")
    bring(ledger, MIRA, "mira.toml")
    ledger.do("undo")
    assert ledger.about().characters == []
    assert bring(ledger, MIRA.replace("lore = 3", "lore = 1"), "mira.toml").added == 2


@pytest.mark.parametrize(
    ("text", "name", "said"),
    [
        (MIRA.replace("endurance", "endurence"), "a.toml", "skills.endurence: There is no trait"),
        (MIRA.replace("lore = 3", "lore = -1"), "a.toml", "not a rank"),
        (MIRA.replace("lore = 3", "lore 3"), "a.toml", "not valid TOML.*line 9"),
        ('{"name": "Mira", "lore": 1, "lore": 2}', "a.json", '"lore" is given twice'),
        ('[{"name": "Mira"}, {"name": "Tam"}]', "a.json", "not one character"),
        ('{"a":' * 5000, "a.json", "nested too deeply"),
        ('extends = "milestone"', "a.toml", "holds rules"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_bad_sheet_is_refused(start, text, name, said):
    with pytest.raises(Refusal, match=said):
        bring(start("milestone"), text, name)


def appraised(start, rules, text, name="sheet.txt"):
    ledger = start(rules)
    appraisal = bring(ledger, text, name, dry_run=True).appraisal
    assert ledger.about().entries == 1
    return appraisal


@pytest.mark.parametrize("rules", ["chronicle", "sifrp"])
def test_what_creation_cannot_pay_for_was_earned_in_play(start, rules):
    # 100 + 70 + 40 + 40 = 250 for abilities, of 210; 80 for specialties, of 80.
    block = "Hob\nAge 25\nFighting 6 (Axes 4B, Spears 4B), Status 5, Will 4, Agility 4\nLucky, Haunted"
    appraisal = appraised(start, rules, block)
    assert (appraisal.legal, appraisal.play_xp) == (True, 40)


def test_the_cheap_ranks_are_bought_at_creation(start):
    # 120 buys all four first ranks and two more; two ranks at 30 are left, less the 20 and the 40 unspent.
    appraisal = appraised(start, "sifrp", "Hob\nAge 9\nStatus 4, Fighting 4, Will 4, Agility 4\nXP 5")
    assert [(cost.key, cost.creation, cost.play, cost.earned) for cost in appraisal.costs] == [
        ("ability-xp", 100, 0, 0),
        ("experience", 0, 60, 5),
    ]


def test_trained_skills_are_told_from_the_ranks_and_set_the_prices(start):
    ledger = start("talent")
    appraisal = bring(ledger, BO, "bo.toml").appraisal
    # A second knack 10, Athletics 6, Swords 6 + 7, untrained History 2 + 4, and 3 in hand.
    assert (appraisal.legal, appraisal.play_xp) == (True, 38)
    assert ledger.plan("Bo", ["bows"]).price == {"advancement-points": 6}


@pytest.mark.parametrize(
    ("rules", "text", "broken"),
    [
        ("chronicle", "Hob\nAge 15\nFighting 8", ["at-cap"]),
        ("chronicle", "Hob\nAge 15\nFighting 3 (Axes 4B)", ["at-cap"]),
        ("chronicle", "Hob\nAge 15\nFighting 3\nBenefits: Axe Fighter I", ["prerequisite"]),
        ("chronicle", "Hob\nAge 15\nFighting 3\nDrawbacks: Haunted", ["paired", "too-many-drawbacks"]),
        ("sifrp", "Hob\nAge 15\nFighting 3\nDrawbacks: Haunted", []),
        ("sifrp", "Hob\nAge 40\nFighting 3\nDrawbacks: Haunted", ["age-demands"]),
        ("sifrp", "Hob\nAge 15\nFighting 1, Will 1", ["too-low"]),
        ("milestone", "Mira\nLevel 1, Lore 4, Craft 3, Melee 1", ["at-cap", "cannot-afford"]),
        ("milestone", "Mira\nLore 3", ["spend-every-point"]),
        ("talent", BO + "alchemy = 1", ["locked-skill"]),
    ],
)
def test_each_broken_rule_is_named_and_does_not_block(start, rules, text, broken):
    ledger = start(rules)
    report = bring(ledger, text, "sheet.txt")
    assert [breach.rule for breach in report.appraisal.breaches] == broken
    assert (report.appraisal.legal, report.added) == (not broken, 2)


@pytest.mark.parametrize("game", ["milestone", "talent", "chronicle", "sifrp", "freeform"])
def test_a_character_played_by_the_rules_moves_whole_and_is_legal(start, tmp_path, request, game):
    played, moved = start(game), start(game, at=tmp_path / "moved.ledger")
    for seed in range(60 if request.config.getoption("--long") else 4):
        rng, name = Random(seed), f"Hero{seed}"
        played.run("\n".join([*creation(rng, played.rules(), name), "session"]))
        for _ in range(80):
            if (line := deed(rng, played.character(name), name)).split()[0] not in ("grant", "drop", "refund"):
                with suppress(Refusal):
                    played.do(line)
        sheet = played.sheet(name)
        report = bring(moved, sheet.model_dump_json(), "sheet.json")
        copy = moved.sheet(name)
        assert (copy.values, copy.holdings) == (sheet.values, sheet.holdings)
        assert copy.notes.items() >= sheet.notes.items()
        assert all(one.agrees for one in report.printed)
        if report.appraisal:
            pool = played.rules().pack.award.pool
            earned = (entry for entry in played.log(name) if entry.kind in ("points-awarded", "procedure-done"))
            assert report.appraisal.breaches == []
            assert report.appraisal.play_xp <= sum(max(0, entry.amounts.get(pool, 0)) for entry in earned)


def test_from_the_command_line(cli, tmp_path):
    (tmp_path / "hob.txt").write_text("Fighting 8\nHealth 9")
    cli("init Test --rules chronicle")
    said = cli("import hob.txt --name Hob --dry-run").out
    assert all(words in said for words in ("nothing was written", "ours is 6", "above its cap of 7"))
    cli("sheet Hob", 1)
