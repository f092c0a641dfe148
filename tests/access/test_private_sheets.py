import pytest

from ledger.access import operations
from ledger.errors import Forbidden, Refusal


@pytest.fixture
def table(table):
    table.access("GM").configure({"private_sheets": True})
    return table


def refusal_of(table, line):
    with pytest.raises(Refusal) as refused:
        table.do("Ann", line)
    return refused.value


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("spend Mira 99", "cannot-afford"),
        ("transfer Mira Mi 99 money", "cannot-afford"),
        ("transfer Mira Mi 1 mony", "unknown-item"),
    ],
)
def test_a_players_own_refusal_stays_useful_whatever_others_are_called(table, line, rule):
    table.do("GM", "new Mi")
    table.do("GM", "finish Mi")
    assert refusal_of(table, line).rule == rule


def test_every_refusal_about_a_private_sheet_is_the_same(table):
    seen = []
    for change in ("grant Tam swords=0 --note Rusty", "grant Tam swords=5 --note Back; GM: retire Tam"):
        table.play(f"GM: {change}")
        seen.append(refusal_of(table, "raise Mira swords --teacher Tam").as_json())
    assert seen[0] == seen[1]
    assert seen[0]["error"]["rule"] == "private-sheet"


@pytest.mark.parametrize("cascade", ["", "--cascade"])
def test_an_undo_that_reaches_a_private_sheet_goes_to_the_gm_and_tells_nothing_of_it(table, cascade):
    answer, written = table.play(
        f"Ann: transfer Mira Tam 5 money; Bo: spend Tam 15 money --note bribe; Ann: undo FIRST {cascade}"
    )
    assert not written
    assert answer.proposal.reasons == ["it changes someone else's character"]
    assert "15" not in "".join(answer.proposal.summary)
    table.access("GM").approve(answer.proposal.id)
    assert (table.value("money"), table.value("money", "Tam")) == (10, 10)
    assert "15 money" not in "".join(next(table.access("Ann").proposals()).summary)


def test_only_their_own_dependents_are_listed(table):
    table.play("Ann: transfer Mira Tam 10 money")
    sale = table.do("GM", "award Mira 5 money").entries[0].number
    table.play("Ann: transfer Mira Tam 5 money; Bo: spend Tam 25 money")
    refusal = refusal_of(table, f"undo {sale}")
    assert {one["character"] for one in refusal.details["dependents"]} == {"Mira"}
    assert "25" not in refusal.message


def test_a_stash_is_read_by_all_and_an_npc_by_none(table):
    table.play("GM: new Purse --kind stash; GM: new Oswin --kind npc")
    assert table.access("Ann").ledger.sheet("Purse").name == "Purse"
    with pytest.raises(Forbidden):
        table.access("Ann").ledger.sheet("Oswin")


def test_the_half_of_a_proposal_that_its_player_could_not_see_is_no_change(table):
    table.access("GM").configure({"approve_spends": True})
    number = table.do("Ann", "transfer Mira Tam 5 money").proposal.id
    changes = operations.proposals(table.access("GM"), settled=False).changes
    assert changes == {number: ["With it goes: Tam receives 5 money from Mira"]}
