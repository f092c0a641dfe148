"""Making a character by question and answer."""

import io

import pytest

from ledger.cli.create import _Interview


@pytest.fixture
def create(cli, monkeypatch):
    """Each answer is given to the first prompt that begins with its words; other prompts are passed over."""

    def create(name, *answers):
        waiting, asked = list(answers), []

        def ask(interview, prompt):
            asked.append(prompt)
            fits = waiting and prompt.lower().startswith(waiting[0][0].lower())
            monkeypatch.setattr("sys.stdin", io.StringIO(f"{waiting.pop(0)[1] if fits else ''}\n"))
            return typed(interview, prompt)

        with monkeypatch.context() as patch:
            patch.setattr(_Interview, "ask", ask)
            said = cli(f"create {name}").out
        assert not waiting, (asked, said)
        return said

    typed = _Interview.ask
    return create


def test_milestone_shows_what_is_left_and_survives_a_refusal(cli, create):
    cli("init Ours --rules milestone")
    said = create("Mira", ("Raise", "vigor 4"), ("Raise", "vigor 3, endurance 2"), ("Raise", "lore craft"))
    assert "the cap is 3" in said
    assert "Skill Points 2" in said
    assert cli("sheet Mira --json").json["phase"] == "play"
    cli("expect Mira vigor=3 endurance=2 lore=1 craft=1")


def test_talent_can_be_left_and_taken_up_again(cli, create):
    cli("init Ours --rules talent")
    assert "ledger create Bo" in create(
        "Bo", ("Heritage", "human"), ("Assign", "8 10 12 13 14 15"), ("Mark", "quit")
    )
    marks = "athletics stealth riding awareness survival persuasion swords bows"
    assert "Going on with Bo" in create("Bo", ("Mark", marks), ("Take", "tough"))
    cli("expect Bo str=8 poi=15 swords=5 has:tough")
    assert "finished already" in cli("create Bo", 1).err


def test_chronicle_takes_answers_as_people_type_them(cli, create):
    cli("init Ours --rules chronicle")
    said = create(
        "Wyl",
        ("Age", "25"),
        ("Status", "3"),
        ("Raise ability", "fighting 4, animal handling 3"),
        ("Raise ability", "will 3"),
        ("Raise ability", "undo"),
        ("Raise specialty", "long blades 2"),
        ("Take drawback", "flaw agility"),
    )
    cli("expect Wyl status=3 fighting=4 animal-handling=3 will=2 fighting-long-blades=2 has:flaw:agility")
    assert "Saved" in said


def test_a_roll_that_is_still_open_is_asked_for(cli, create):
    cli("init Ours --rules chronicle")
    create("Wyl", ("Age", "25"), ("Roll", "3 4"))
    cli("expect Wyl background-event=7")


def test_a_crew_is_asked_its_own_questions(cli, create):
    cli("init Test --rules blades")
    cli("new Crows --kind crew")
    said = create("Crows", ("Take crew-ability", "patron"), ("Take upgrade", "mastery"))
    assert "Step 2 of 5: Hunting grounds" in said
    assert cli("sheet Crows --json").json["phase"] == "play"


def test_a_stunt_is_typed_in_the_players_own_words_and_a_rank_by_its_name(cli, create):
    cli("init Test --rules fate")
    create(
        "Ruth", ("Raise skill", "fight great, lore fair"), ("Stunt", "Quick Draw: +2 to Shoot, if I'm first")
    )
    sheet = cli("sheet Ruth --json").json
    assert (sheet["values"]["fight"], sheet["values"]["lore"]) == (4, 2)
    assert [one["label"] for one in sheet["holdings"]] == ["Stunt (Quick Draw: +2 to Shoot, if I'm first)"]
