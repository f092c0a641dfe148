"""`why` names what a member's number takes from their crew."""

CREW = """
new Crows --kind crew
take Crows patron composed vault
finish Crows
new Nadja
join Nadja Crows
"""


def test_a_crews_value_is_a_term_of_the_members_sum(start):
    why = start("blades", CREW).why("Nadja", "stress-max")
    assert (why.value, why.working) == (10, "9 (Stress Boxes) + 1 (the Crew's Composed)")
    crew = why.inputs[-1]
    assert (crew.label, crew.value, crew.steps) == ("Crew's Composed", 1, ["from the sheet of Crows"])


def test_it_goes_when_they_leave_and_stays_in_the_past(start):
    ledger = start("blades", CREW)
    before = str(ledger.about().entries)
    ledger.do("leave Nadja")
    assert "Crew" not in ledger.why("Nadja", "stress-max").working
    assert ledger.why("Nadja", "stress-max").value == 9
    assert ledger.why("Nadja", "stress-max", at=before).inputs[-1].steps == ["from the sheet of Crows"]
