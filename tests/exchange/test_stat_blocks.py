"""Stat blocks in the spellings of wikis, forums and books."""

import pytest

from ledger.errors import Refusal
from tests.exchange.files import bring, held, remarks

RANKS = {"animal-handling": 3, "fighting": 4, "fighting-long-blades": 2, "fighting-spears": 1, "will": 3}
HELD = ["flaw:agility", "long-blade-fighter-i", "lucky"]
QUALITIES = "\nBenefits: Lucky, Long Blade Fighter I\nDrawbacks: Flaw (Agility)"
ABILITIES = "Animal Handling 3, Fighting 4 (Long Blades 2B, Spears 1B), Will 3"


def changed(ledger, who="Hob"):
    character = ledger.character(who)
    return {
        key: rank for key, rank in character.ranks.items() if rank != character.rules.starting_ranks.get(key)
    }


@pytest.mark.parametrize(
    "abilities",
    [
        f"Abilities: {ABILITIES}",
        ABILITIES.upper(),
        "Animal Handling 3; Fighting 4, Long Blades 2B, Spears 1B; Will 3",
        "Abilities Animal Handling 3 Fighting 4 Long Blades 2 Spears 1 Will 3",
        "Animal Handling: 3\nFighting: 4\n- Long Blades: 2\n- Spears: 1\nWill: 3",
        "* **Animal Handling** 3D\n* **Fighting** 4D [Longblades +2B, Spear +1B]\n* **Will** 3D",
        "Animal Handling (3), Fighting - 4 (2B Long Blades, 1B Spears), Will (3)",
        "Abilities: 3 Animal Handling, 4 Fighting, 3 Will\nSpecialties: Long Blades 2B, Spears 1B",
        "Animal Handling 3, Fighting 4, Will 3, Fighting (Long Blades) 2B, Spears (Fighting) 1B",
        "| Ability | Rank | Specialties |\n|---|---|---|\n| Animal Handling | 3 | |\n"
        "| Fighting | 4 | Long Blades 2B, Spears 1B |\n| Will | 3 | |",
        "<p><b>Abilities</b>: Animal&nbsp;Handling 3<br>Fighting 4 (Long Blades 2B, Spears 1B)<br>Will 3</p>",
        "Abilities: Animal\nHandling 3, Fighting 4 (Long\nBlades 2B,\nSpears 1B), Will\n3",
        "Animal Handling.....3\nFighting.....4\tLong Blades 2B\tSpears 1B\n[[Rules:Will|Will]] 3",
    ],
)
def test_each_spelling_of_the_abilities(start, abilities):
    ledger = start("sifrp")
    report = bring(ledger, f"Hob\n{abilities}{QUALITIES}", "hob.txt")
    assert (changed(ledger), held(ledger.sheet("Hob")), report.remarks) == (RANKS, HELD, [])


@pytest.mark.parametrize(
    "qualities",
    [
        "BENEFITS: LUCKY; LONG BLADE FIGHTER 1. DRAWBACKS: FLAW (AGILITY –1D)",
        "Benefits — Lucky, Long Blade Fighter I; Drawbacks — Flaw (Agility)",
        "Qualities: Lucky, Long Blade Fighter, Flaw: Agility",
        "h3. Benefits\n* Lucky - once a day, roll twice\n* Long Blade Fighter I\n\n"
        "h3. Drawbacks\n* Flaw Agility",
        "[b]Qualities[/b]\nLucky: roll twice, keep one\nLong Blade\nFighter I\nFlaws: Agility",
    ],
)
def test_each_spelling_of_the_qualities(start, qualities):
    ledger = start("sifrp")
    report = bring(ledger, f"Hob\n{ABILITIES}\n{qualities}", "hob.txt")
    assert (held(ledger.sheet("Hob")), report.remarks) == (HELD, [])


@pytest.mark.parametrize(
    ("top", "age", "group"),
    [
        ("Hob\nAge: 28", 28, "adult"),
        ("{{Infobox character\n| name = Hob\n| age = 19\n}}", 19, "adult"),
        ("# Hob\nYoung Adult", None, "young-adult"),
        ("Name: Hob | Age: 32 (Middle Aged)", 32, "middle-age"),
        ("Hob (Adult)\nAge 19 years old", 19, "adult"),
    ],
)
def test_a_name_and_an_age(start, top, age, group):
    ledger = start("sifrp")
    bring(ledger, f"{top}\n{ABILITIES}", "hob.txt")
    sheet = ledger.sheet("Hob")
    assert (sheet.name, sheet.phase, sheet.values["age"], sheet.values["age-group"]) == (
        "Hob",
        "play",
        age,
        group,
    )


WHOLE = """Ser Hob Waters
House Morrow
Gender: Male  Vice: Pride
Agility 3, Athletics 4 (Run 1B), Endurance 4, Fighting 5 (Long Blades 3B, Nets 1B)
Language: Common Tongue 3, High Valyrian 1
Benefits: Long Blade Fighter I & II, Knowledge Focus (Herbs, Heraldry), Iron Stomach
Drawbacks: None

Combat Defence 9 (6 in armor)  Health 10/12
Intrigue Defense 8  Composure 6 (Will 2 x 3)  Movement 3 yards  Sprint 9
Destiny Points: 2
XP: 120 (15 unspent)

Arms & Armor
Mail: AR 5, AP -3, Bulk 2
Longsword 5D+3B 5 damage
Shield, Large

Personal Gear: 2 daggers, his father's ring, 3 gold dragons, 20 silver stags

History
Will you remember him? He had Status 4 for a while.
"""


def test_a_whole_page(start):
    ledger = start("sifrp")
    report = bring(ledger, WHOLE, "hob.txt")
    sheet = ledger.sheet("Hob")
    stated = {"health": 10, "destiny": 2, "experience": 15, "coin": 3 * 1470 + 20 * 7, "status": 2}
    stated |= {"language": 3, "language-high-valyrian": 1, "fighting-nets": 1}
    assert {key: sheet.values[key] for key in stated} == stated
    assert held(sheet) == [
        *("dagger", "dagger", "his-fathers-ring", "iron-stomach", "knowledge-focus:heraldry"),
        *("knowledge-focus:herbs", "large-shield", "long-blade-fighter-i", "long-blade-fighter-ii"),
        *("longsword", "mail"),
    ]
    assert sheet.notes == {
        "house": "Morrow",
        "gender": "Male",
        "vice": "Pride",
        "history": WHOLE.splitlines()[-1],
    }
    assert len(remarks(report, "kept-by-name")) == 3
    assert [(one.key, one.ours) for one in report.printed if not one.agrees] == [("intrigue-defense", "6")]
    assert len(report.printed) == 6


def test_a_printed_rank_already_counts_what_a_drawback_takes(start):
    ledger = start("sifrp")
    bring(ledger, "Hob\nStatus 2\nDrawbacks: Outcast", "hob.txt")
    assert ledger.sheet("Hob").values["status"] == 2


def test_what_is_not_understood_is_reported(start):
    report = bring(start("sifrp"), "Hob\nFighting 4, Sorcery 2\nHe once had Status 5, they say.", "hob.txt")
    assert [remark[:6] for remark in remarks(report, "not-understood")] == ["line 2", "line 3"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Hob\nAgility 3, Fihgting 4", 'line 2: There is no trait or pool called "Fihgting"'),
        ("Hob\nAgility 3, Fighting four", '"Fighting four" has no rank'),
        ("Hob\nAgi 4, Fighting 3", 'called "Agi"'),
        ("Hob\nFighting 3.5", "not a rank"),
        ("Hob\nFighting 4\n\nWat\nFighting 3", "Fighting is given twice"),
        ("Hob\nFighting 4\nName: Wat\nWill 3", "both Hob and Wat"),
        ("Hob\nSpecialties: Charm 1B", r"could be Animal Handling \(Charm\) or Persuasion \(Charm\)"),
        ("Fighting 4", "does not name its character"),
        ("Dear diary, it rained.", "no trait or balance"),
    ],
)
def test_what_would_make_a_wrong_sheet_is_refused(start, text, said):
    ledger = start("sifrp")
    with pytest.raises(Refusal, match=said):
        bring(ledger, text, "hob.txt")
    assert ledger.about().entries == 1


@pytest.mark.parametrize("first", ["Language 3", "Language 3 (Common)"])
def test_a_second_language_may_be_named_after_its_rank(start, first):
    ledger = start("sifrp")
    bring(ledger, f"Hob\n{first}, Language 2 (High Valyrian), Will 4\n", "hob.txt")
    values = ledger.sheet("Hob").values
    assert [values[key] for key in ("language", "language-high-valyrian", "will")] == [3, 2, 4]


def test_a_terminals_colours_are_not_part_of_the_text(start):
    ledger = start("sifrp")
    report = bring(ledger, f"Hob\n\x1b[32m{ABILITIES}\x1b[0m{QUALITIES}", "hob.txt", encoding="utf-8")
    assert (changed(ledger), report.remarks) == (RANKS, [])
