"""Proposals and questions, whose buttons outlast a restart and obey only those who may press them."""

import pytest

from ledger.access import SharedCampaign
from tests.discord.conftest import ANN, BEN, GM, PARTY, STRANGER


def experience(ledger):
    return ledger.sheet("Mira").values["experience"]


@pytest.fixture
def proposal(chat, ledger):
    chat.slash(ANN, "award", who="Mira", amount="5")
    [card] = chat.news()
    return card


def test_only_a_gm_approves_and_only_once(chat, ledger, proposal):
    chat.restart()
    for user, label in ((ANN, "Approve"), (BEN, "Approve"), (BEN, "Decline"), (STRANGER, "Decline")):
        [answer] = chat.press(user, proposal, label).answers
        assert answer.private and answer.text.startswith("🚫") and proposal.buttons
    again = chat.discord.click(GM, proposal, "Approve")
    chat.press(GM, proposal, "Approve")
    assert "answered already" in chat.finish(chat.send(again)).text
    assert experience(ledger) == 35 and not proposal.buttons


@pytest.mark.parametrize(("user", "words"), [(GM, "**GM** declined"), (ANN, "**Ann** withdrew")])
def test_a_proposal_is_declined_or_withdrawn(chat, ledger, proposal, user, words):
    chat.press(user, proposal, "Decline")
    assert words in proposal.text and experience(ledger) == 30


def test_a_remark_is_for_its_player_alone(chat, ledger, proposal):
    assert chat.suggest(GM, "decline", number="") == ["1"] and chat.suggest(BEN, "decline", number="") == []
    chat.slash(GM, "decline", number="1", remark="You know why")
    chat.press(GM, proposal, "Approve")
    assert "declined" in proposal.text and "You know why" not in proposal.text
    assert "You know why" in chat.slash(ANN, "proposals").text
    assert chat.slash(BEN, "proposals").text == "Nothing is waiting."


def test_approving_for_someone_who_has_gone_asks_first(chat, ledger, proposal):
    SharedCampaign(ledger).revoke("Ann")
    [question] = chat.press(GM, proposal, "Approve").answers
    assert question.private and "revoked" in question.text and experience(ledger) == 30
    chat.press(GM, question, "Approve it all the same")
    assert experience(ledger) == 35


def test_a_button_never_acts_on_another_campaign(chat, start, tmp_path):
    both = [start("freeform", PARTY, name, at=tmp_path / f"{name}.ledger") for name in ("First", "Second")]
    chat.start(tmp_path)
    for one in both:
        chat.slash(GM, "table tie", code=chat.code(one.name))
        chat.slash(GM, "table link", user=ANN, member="Ann", plays="Mira")
        chat.slash(ANN, "award", who="Mira", amount="5")
        if one is both[0]:
            chat.slash(GM, "table untie")
    assert "does nothing" in chat.press(GM, chat.news()[0], "Approve").text
    assert list(map(experience, both)) == [30, 30]


@pytest.fixture
def question(chat, ledger):
    chat.slash(ANN, "spend", who="Mira", amount="20")
    [asked] = chat.slash(GM, "undo", entries="5", note='It\'s "wrong", `really` --keep ' + "x" * 300).answers
    assert list(asked.buttons) == ["Take it back too", "Let it stand, marked", "Cancel"]
    return asked


@pytest.mark.parametrize(
    ("label", "left"), [("Take it back too", 0), ("Let it stand, marked", -20), ("Cancel", 10)]
)
def test_an_undo_with_dependents_asks_first(chat, ledger, question, label, left):
    chat.restart()
    assert "someone else" in chat.press(ANN, question, label).text and experience(ledger) == 10
    chat.press(GM, question, label)
    assert experience(ledger) == left and not question.buttons
    assert label == "Cancel" or [*ledger.log(everything=True)][-1].note.startswith(
        'It\'s "wrong", `really` --keep x'
    )


def test_a_question_is_answered_once(chat, ledger, question):
    presses = [chat.discord.click(GM, question, label) for label in [*question.buttons][:2] * 2]
    head = ledger.about().entries
    for press in presses:
        chat.finish(chat.send(press))
    assert ledger.about().entries == head + 1 and experience(ledger) == 0


def test_nothing_is_taken_back_that_was_not_shown(chat, ledger, question):
    ledger.do("spend Mira 7")
    chat.press(GM, question, "Take it back too")
    assert "has changed" in question.text and "spends 7" in question.text and experience(ledger) == 3


def test_a_gm_who_is_one_no_longer_cannot_answer(chat, ledger, question):
    SharedCampaign(ledger).revoke("GM")
    assert "not at this table" in chat.press(GM, question, "Take it back too").text


def test_a_player_is_not_offered_keep(chat, ledger):
    chat.slash(ANN, "spend", who="Mira", amount="20")
    [asked] = chat.slash(ANN, "undo", entries="5").answers
    assert list(asked.buttons) == ["Take it back too", "Cancel"] and "keep" not in asked.text
    assert "Sent to the GM" in chat.press(ANN, asked, "Take it back too").text


def test_a_dry_run_can_be_carried_out(chat, ledger):
    [preview] = chat.slash(ANN, "spend", who="Mira", amount="4", dry_run=True).answers
    assert experience(ledger) == 30
    chat.press(ANN, preview, "Do it")
    assert experience(ledger) == 26


def test_a_command_too_long_for_a_question_says_which_option_to_add(chat, ledger):
    ledger.do("spend Mira 20")
    [answer] = chat.slash(GM, "undo", entries="5", note="x" * 3000).answers
    assert not answer.buttons and "add the option `cascade`" in answer.text
