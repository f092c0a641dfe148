"""A proposal means the same when it is approved, and its player learns what came of it."""

import json
from datetime import timedelta

import pytest

from ledger.access import MemberAccess
from ledger.access.discord_ties import DiscordTies
from ledger.commands.command import Command
from ledger.domain.membership import Proposed
from ledger.errors import Conflict, Forbidden, Refusal
from ledger.rulebook.loading import load_text
from tests.access.tables import RULES
from tests.stores import BOTH_STORES, fixed_clock

# As release 0.1.0 stored it.
OLD = Proposed(
    id=1, by="Ann", verb="award", command={"who": "Mira", "amount": "5"}, session=1, digest="",
    reasons=["it is an award"], summary=["Mira is awarded 5 points"], when=fixed_clock().isoformat(),
)  # fmt: skip


def ask(table, line, name="Ann"):
    return table.do(name, line).proposal.id


def newest(table, name="Ann"):
    return next(table.access(name).proposals(newest_first=True))


@BOTH_STORES
def test_it_pays_the_same_character_after_their_name_has_gone_to_another(table):
    asked = ask(table, "award Mira 5")
    table.play("GM: set Mira name=Wren; GM: set Tam name=Mira")
    assert newest(table, "GM").characters == ["Wren"]
    table.access("GM").approve(asked)
    assert (table.value("points", "Wren"), table.value("points", "Mira")) == (10, 5)


def test_it_means_the_same_trait_after_a_house_rule_renames_it(table):
    table.access("GM").configure({"approve_spends": True})
    asked = ask(table, "raise Mira Stealth")
    renamed = load_text(RULES.replace("each.stealth", "each.sneak"), "x.toml")
    table.ledger.adopt(renamed.model_copy(update={"rename": {"stealth": "sneak"}}))
    table.access("GM").approve(asked)
    assert table.value("sneak") == 1


def test_it_means_the_same_session_after_they_are_renumbered(table):
    table.play("GM: session Second --date 2026-01-20; GM: session Third --date 2026-01-30")
    asked = ask(table, "award Mira 5 --for s2")
    table.do("GM", "session Missed --date 2026-01-15 --after s1")
    assert table.access("GM").approve(asked).entries[-1].session == 3


def test_a_rank_asked_for_twice_is_bought_once(table):
    table.access("GM").configure({"approve_spends": True})
    first, second = ask(table, "raise Mira lore"), ask(table, "raise Mira lore")
    table.access("GM").approve(first)
    with pytest.raises(Refusal, match="at 1 already"):
        table.access("GM").approve(second)


def test_the_player_learns_the_price_that_was_paid(table):
    table.access("GM").configure({"approve_spends": True})
    asked = ask(table, "raise Mira lore")
    table.ledger.adopt(load_text(RULES.replace("price = { points = 1 }", "price = { points = 3 }"), "x.toml"))
    table.access("GM").approve(asked)
    assert "3 points" in newest(table).summary[0]
    assert "1 point" in newest(table).asked[0]


def test_the_player_learns_that_it_was_amended_undone_and_put_back(table):
    [entry] = table.access("GM").approve(ask(table, "award Mira 5")).entries
    amended = table.do("GM", f"amend {entry.number} award Mira 2").entries[-1]
    assert (newest(table).status, newest(table).summary) == ("amended", [amended.summary])
    table.play(f"GM: undo; GM: undo {entry.number}")
    assert newest(table).status == "undone"
    table.do("GM", f"redo {entry.number}")
    assert newest(table).status == "approved"


def test_an_approved_undo_that_the_gm_reverses_reads_as_undone(table):
    answer, _ = table.play("Ann: burn Mira; Ann: undo")
    table.access("GM").approve(answer.proposal.id)
    assert newest(table).status == "approved"
    table.do("GM", "redo")
    assert newest(table).status == "undone"


def test_a_sheet_shows_its_own_requests_and_their_answers(table):
    pip = table.do("Ann", "new Pip").entries[0].number
    table.access("GM").decline(ask(table, "award Mira 50"), "Not yet")
    ask(table, "give Pip Sword")
    ask(table, "award Tam 1", "Bo")
    [mira] = table.access("Ann").own - {pip}
    assert [(x.status, x.remark) for x in table.access("Ann").requests(mira)] == [("declined", "Not yet")]
    assert [x.characters for x in table.access("Ann").requests(pip)] == [["Pip"]]


@pytest.mark.parametrize(
    ("change", "caution"),
    [
        (lambda shared: shared.revoke("Ann"), "Ann has been revoked"),
        (lambda shared: (shared.revoke("Ann"), shared.invite("Ann", False, ["Mira"])), "Ann has been revoked"),
        (lambda shared: shared.hand("Mira", "Bo"), "Ann no longer plays Mira"),
    ],
)
def test_it_is_not_approved_unawares_once_its_player_has_gone(table, change, caution):
    asked, gm = ask(table, "award Mira 5"), table.access("GM")
    change(table.shared)
    assert caution in newest(table, "GM").cautions[0]
    assert caution in gm.approve(asked, dry_run=True).cautions[0]
    with pytest.raises(Conflict, match=caution):
        gm.approve(asked)
    assert table.value("points") == 5
    gm.approve(asked, anyway=True)
    assert table.value("points") == 10


def test_a_rewind_takes_nothing_newer_unawares(table):
    point = table.head
    table.do("GM", "award Mira 1")
    asked = ask(table, f"rewind Mira {point}")
    later = table.do("GM", "award Mira 2").entries[0].number
    with pytest.raises(Conflict, match=f"#{later} too"):
        table.access("GM").approve(asked)


def test_one_that_kept_only_its_words_is_read_as_things_stood_then(table):
    with table.shared.writing():
        table.shared.memberships.write(OLD)
    table.ledger.clock = lambda: fixed_clock() + timedelta(days=1)
    table.play("GM: set Mira name=Wren; GM: set Tam name=Mira")
    table.access("GM").approve(1)
    assert (table.value("points", "Wren"), table.value("points", "Mira")) == (10, 5)


def test_one_that_kept_only_its_words_is_doubted_if_the_name_moved_in_the_same_second(table):
    with table.shared.writing():
        table.shared.memberships.write(OLD)
    table.do("GM", "set Mira name=Wren")
    assert (newest(table, "GM").characters, newest(table, "GM").cautions) == (["Wren"], [])
    table.do("GM", "set Tam name=Mira")
    with pytest.raises(Conflict, match="check whom it is for"):
        table.access("GM").approve(1)


def test_one_that_cannot_be_read_is_listed_and_can_be_declined(table):
    with table.shared.writing():
        table.shared.memberships.write(OLD.model_copy(update={"command": {}}))
    assert newest(table, "GM").status == "waiting"
    with pytest.raises(Refusal, match="no longer be read"):
        table.access("GM").approve(1)
    assert table.access("GM").decline(1).status == "declined"


def test_a_character_made_by_approval_is_played_by_whoever_asked(table):
    table.do("GM", "set Tam name='Tam Vane'")
    table.access("GM").approve(ask(table, "new Vane"))
    assert table.do("Ann", "finish Vane").entries


def notes_read_by(table, name):
    return " ".join(entry.note or "" for entry in table.access(name).ledger.log(everything=True))


def test_a_secret_note_is_read_by_its_writer_even_through_an_approval_or_an_amend(table):
    table.play("Ann: note Mira alpha --secret; Ann: amend LAST --note beta")
    table.access("GM").approve(ask(table, "award Mira 1 --note gamma --secret"))
    for word in ("alpha", "beta", "gamma"):
        assert word in notes_read_by(table, "Ann")
        assert word not in notes_read_by(table, "Bo")


def test_no_amend_shows_a_player_the_gms_secret(table):
    number = table.do("GM", "award Mira 1 --note poison --secret").entries[0].number
    for words in ("--public", "--note poison", "award Mira 2 --public", "award Mira 2 --public --dry-run"):
        with pytest.raises(Forbidden):
            table.do("Ann", f"amend {number} {words}")
    table.access("GM").approve(ask(table, f"amend {number} award Mira 2 --secret"))
    assert "poison" not in notes_read_by(table, "Ann") + newest(table).model_dump_json()


def test_redaction_covers_the_proposal_and_any_that_quotes_the_entry(table):
    [award] = table.access("GM").approve(ask(table, "award Mira 1 --note slander")).entries
    [note] = table.do("GM", "note Mira slander").entries
    ask(table, f"undo {note.number}")
    [described] = table.do("Ann", "set Mira concept=slander").entries
    table.do("GM", f"redact {award.number} {note.number} {described.number}")
    shown = [*table.access("Ann").proposals(), table.do("Ann", "set Mira concept=kind --dry-run")]
    assert not [one for one in shown if "slander" in one.model_dump_json()]
    assert all("slander" in one.model_dump_json() for one in table.access("GM").proposals())


def test_a_script_settles_proposals_in_its_one_transaction(table):
    first, second, gm = ask(table, "award Mira 5"), ask(table, "award Mira 50"), table.access("GM")
    script = f"approve {first}\ndecline {second} Too much\n! [already-settled] approve {second}\n"
    gm.run(script, Command(dry_run=True))
    with pytest.raises(Refusal, match="Line 4"):
        gm.run(script + "expect Mira points=0", Command())
    assert [one.status for one in gm.proposals()] == ["waiting", "waiting"]
    gm.run(script + "expect Mira points=10", Command())
    assert [(one.status, one.remark) for one in gm.proposals()] == [("approved", ""), ("declined", "Too much")]


def test_the_queue_works_at_the_command_line(table, cli, address, tmp_path):
    ask(table, "award Mira 5"), ask(table, "give Tam Sword", "Bo"), ask(table, "award Tam 1", "Bo")
    table.shared.revoke("Bo")
    at = f"--store {address}"
    assert "Bo has been revoked" in cli(f"{at} proposals").out
    assert "Mira" in cli(f"{at} approve 1").out
    assert "--anyway" in cli(f"{at} approve 2", code=1).err
    cli(f"{at} approve 2 --anyway")
    cli(f"{at} decline 3 Gone now")
    assert "Nothing is waiting" in cli(f"{at} proposals").out
    listed = json.loads(cli(f"--store {tmp_path} proposals --all --json").out)["proposals"]
    assert [(one["status"], one["remark"]) for one in listed][1:] == [
        ("approved", ""),
        ("declined", "Gone now"),
    ]


def test_a_bot_acts_as_a_linked_member_until_they_are_revoked(table):
    DiscordTies(table.shared).link("42", "ann")
    ann = MemberAccess.linked(table.shared, "42")
    assert ann.do(table.ledger.parse("award Mira 1")).proposal.by == "Ann"
    assert MemberAccess.named(table.shared, "bo").name == "Bo"
    table.shared.revoke("Ann")
    with pytest.raises(Forbidden):
        ann.do(table.ledger.parse("note Hello"))
    table.shared.invite("Ann")
    assert MemberAccess.linked(table.shared, "42") is None


def test_a_bots_channels_and_feeds_are_kept_with_the_campaign(table):
    ties, later = DiscordTies(table.shared), DiscordTies(MemberAccess.holding(table.ledger).shared)
    for channel, tied in (("1", True), ("2", True), ("1", False)):
        ties.tie(channel, tied)
    ties.advance("2", 9, 1)
    assert (later.channels, later.position("2"), later.position("1")) == ({"2"}, (9, 1), None)
    with pytest.raises(Refusal, match="no member"):
        ties.link("42", "Zed")
