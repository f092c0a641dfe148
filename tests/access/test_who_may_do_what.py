import pytest

from ledger.access import MemberAccess, SharedCampaign
from ledger.errors import Conflict, Forbidden, Refusal, Unknown
from tests.stores import BOTH_STORES


@pytest.mark.parametrize(
    "lines",
    [
        "Ann: raise Mira lore",
        "Ann: raise Mira swords --teacher Tam",
        "Ann: take Mira lucky; Ann: drop Mira lucky",
        "Ann: buy Mira rope; Ann: sell Mira rope",
        "Ann: transfer Mira Tam 2 money",
        "Ann: lose Mira 2 health; Ann: regain Mira 1 health",
        "Ann: burn Mira",
        "Ann: note 'We camp'",
        "Ann: new Pip; Ann: roll Pip purse --dice 1,2,3; Ann: finish Pip",
        "Ann: raise Mira lore; Ann: undo",
        "Ann: raise Mira lore; Ann: undo; Ann: redo",
        "Ann: raise Mira lore; Ann: amend LAST raise Mira stealth",
        "Ann: raise Mira lore; Ann: raise Mira lore; Ann: undo FIRST --cascade",
    ],
)
def test_a_player_spends_and_corrects_what_is_theirs(table, lines):
    answer, written = table.play(lines)
    assert answer.proposal is None
    assert written
    assert {entry.author for entry in answer.entries} == {"Ann"}


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        ("Ann: award Mira 5", "award"),
        ("Ann: downtime Mira 1w", "downtime"),
        ("Ann: bless Mira", "the GM's to give"),
        ("Ann: give Mira Sword", "no cost"),
        ("Ann: buy Mira rope --price 0", "own price"),
        ("Ann: buy Mira rope; Ann: sell Mira rope --price 99", "own price"),
        ("Ann: raise Mira lore; Ann: refund Mira lore=0", "refund"),
        ("Ann: grant Mira lore=5 --note please", "grant"),
        ("Ann: raise Mira swords --waive training-time --note please", "sets a rule aside"),
        ("Ann: raise Mira swords --teacher-rank 4", "teacher from outside"),
        ("Ann: new Pip; Ann: roll Pip purse; Ann: roll Pip purse --reroll", "reroll"),
        ("Ann: new Pip; Ann: roll Pip purse --dice 1,1,1; Ann: undo", "sets aside a roll"),
        ("Ann: raise Mira swords --dice 6; Ann: undo; Ann: raise Mira swords --dice 1", "reroll"),
        ("Ann: drop Mira lame", "drops a flaw"),
        ("Ann: burn Mira; Ann: undo", "takes back a burn"),
        ("Ann: burn Mira; Ann: amend LAST raise Mira lore", "takes back a burn"),
        ("Ann: raise Mira lore; GM: session; Ann: undo FIRST", "earlier session"),
        ("GM: session; Ann: raise Mira lore --for s1", "earlier session"),
        ("Ann: raise Mira lore; Ann: amend LAST award Mira 9", "award"),
        ("GM: lose Mira 3 points; Ann: undo LAST", "of GM's"),
        ("GM: lose Mira 3 points; Ann: rewind Mira 12", "of GM's"),
        ("Ann: raise Mira lore; GM: raise Mira lore; Ann: undo FIRST --cascade", "of GM's"),
        ("Ann: raise Mira lore; GM: undo LAST; Ann: redo FIRST", "what GM took back"),
        ("Ann: transfer Mira Tam 2 money; Ann: undo", "someone else's character"),
        ("Ann: new Pip; Ann: finish Pip; Ann: transfer Pip Mira 10 money", "two characters of one player"),
        ("Ann: new Pip; Ann: finish Pip; Ann: catch-up Pip --like Tam", "award"),
        ("Ann: retire Mira; Ann: return Mira", "retired"),
        ("GM: set Tam name='Tam Vane'; Ann: new Vane", "meant for Tam Vane"),
        ("GM: set Tam name=Osric; Ann: set Mira name=Tam", "meant for Osric"),
    ],
)
def test_a_gain_waits_for_the_gm(table, lines, reason):
    answer, written = table.play(lines)
    assert not written
    assert reason in "; ".join(answer.proposal.reasons)
    assert [one.id for one in table.access("GM").proposals("waiting")] == [answer.proposal.id]

    approved = table.access("GM").approve(answer.proposal.id)
    assert approved.entries[-1].number == table.head
    assert next(table.access("Ann").proposals()).status == "approved"


@pytest.mark.parametrize(
    "lines",
    [
        "Ann: session",
        "GM: session; Ann: undo LAST",
        "Ann: amend 2 session Mine",
        "Ann: raise Tam lore",
        "Ann: lose all 1 health",
        "Ann: transfer Tam Mira 5 money",
        "Ann: set Tam concept=fool",
        "Ann: rewind Tam s0",
        "Bo: raise Tam lore; Ann: undo LAST",
        "Bo: note Hello; Ann: undo LAST",
        "Ann: raise Mira lore; Ann: amend LAST raise Tam lore",
    ],
)
def test_sessions_and_other_peoples_characters_are_out_of_reach(table, lines):
    with pytest.raises(Forbidden):
        table.play(lines)
    assert not list(table.access("GM").proposals())


@BOTH_STORES
def test_a_proposal_is_judged_again_and_settled_once(table):
    asked = table.do("Ann", "buy Mira rope --price 8").proposal.id
    table.do("Ann", "spend Mira 5 money")
    with pytest.raises(Refusal, match="Mira has 5"):
        table.access("GM").approve(asked)

    table.do("GM", "award Mira 3 money")
    [entry] = table.access("GM").approve(asked).entries
    assert (entry.author, entry.note, table.value("money")) == ("GM", "Asked by Ann", 0)
    with pytest.raises(Conflict, match="approved already"):
        table.access("GM").approve(asked)


def test_only_the_gm_approves_and_only_its_player_withdraws(table):
    asked = table.do("Ann", "award Mira 5").proposal.id
    with pytest.raises(Forbidden):
        table.access("Ann").approve(asked)
    with pytest.raises(Unknown):
        table.access("Bo").decline(asked)
    assert not list(table.access("Bo").proposals())
    assert table.access("Ann").decline(asked).status == "withdrawn"
    assert table.value("points") == 5


def test_an_approved_bare_undo_takes_back_the_players_entry_and_not_the_gms(table):
    answer, _ = table.play("Ann: burn Mira; Ann: undo")
    table.do("GM", "award Mira 1")
    table.access("GM").approve(answer.proposal.id)
    assert (table.value("luck"), table.value("points")) == (2, 6)


def test_a_proposal_approved_late_counts_toward_the_session_it_was_asked_in(table):
    asked = table.do("Ann", "bless Mira").proposal.id
    table.play("GM: session; GM: bless Mira")
    assert table.access("GM").approve(asked).entries[0].session == 1


def test_a_repeated_key_makes_one_proposal(table):
    first, again = (table.do("Ann", "award Mira 5 --key k").proposal for _ in range(2))
    assert first == again
    with pytest.raises(Conflict):
        table.do("Ann", "award Mira 50 --key k")


def test_a_dry_run_says_that_it_would_wait_and_queues_nothing(table):
    assert table.do("Ann", "award Mira 5 --dry-run").needs_gm == ["it is an award"]
    assert not list(table.access("GM").proposals())


def test_a_confirmation_is_stale_once_someone_else_has_written(table):
    table.do("Ann", "raise Mira lore")
    seen = table.do("Ann", "undo --dry-run").head
    table.do("Bo", "raise Tam lore")
    with pytest.raises(Conflict, match="changed since you looked"):
        table.do("Ann", "undo", seen)
    assert table.value("lore") == 1


def test_the_table_can_send_every_spend_to_the_queue(table):
    table.access("GM").configure({"approve_spends": True})
    assert table.do("Ann", "raise Mira lore").proposal
    assert table.do("Ann", "lose Mira 1 health").entries


def test_the_table_can_forbid_its_own_dice(table):
    table.access("GM").configure({"table_dice": False})
    table.do("Ann", "raise Mira lore")
    for line in ("raise Mira swords --dice 1", f"amend {table.head} raise Mira swords --dice 1"):
        with pytest.raises(Forbidden, match="the ledger rolls"):
            table.do("Ann", line)


def test_a_private_sheet_shows_in_no_receipt_or_refusal(table):
    table.access("GM").configure({"private_sheets": True})
    answer = table.do("Ann", "transfer Mira Tam 2 money")
    assert {one.character for one in (*answer.entries, *answer.characters)} == {"Mira"}
    table.do("GM", "grant Mira swords=4 --note Prodigy")
    with pytest.raises(Refusal, match="which is private"):
        table.do("Ann", "raise Mira swords --teacher Tam")


@BOTH_STORES
def test_revoking_ends_every_token_of_a_member_and_keeps_their_entries(table):
    table.do("Ann", "raise Mira lore")
    second = table.shared.invite("ann").token
    SharedCampaign(table.ledger).revoke("Ann")
    assert table.access("Ann") is None
    assert MemberAccess.taken(table.shared, table.shared.memberships.read(), second) is None
    assert table.access("Bo").name == "Bo"
    assert table.value("lore") == 1


@BOTH_STORES
@pytest.mark.parametrize("who", ["Mira", "Pip"], ids=["invited to play", "made by them"])
def test_a_character_handed_over_is_only_their_new_players(table, who):
    table.play("Ann: new Pip; Ann: finish Pip")
    table.access("GM").configure({"private_sheets": True})
    earlier = table.access("Ann")
    table.shared.hand(who, "bo")
    assert table.do("Bo", f"buy {who} rope").entries[0].author == "Bo"
    with pytest.raises(Forbidden):
        earlier.do(table.ledger.parse(f"buy {who} rope"))
    with pytest.raises(Forbidden):
        table.access("Ann").ledger.sheet(who)
    assert [one.name for one in table.shared.members() if who in one.characters] == ["Bo"]

    table.shared.hand(who, "Ann")
    assert [one.name for one in table.shared.members() if who in one.characters] == ["Ann"]


def test_no_player_can_be_given_the_gms_name(table):
    with pytest.raises(Refusal):
        table.shared.invite("gm")
