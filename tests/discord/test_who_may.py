"""Each linked user has their member's role and no more, and anyone else gets nothing."""

import pytest

from ledger.access import MemberAccess, SharedCampaign
from ledger.discord import slash
from tests.discord.conftest import ANN, BEN, CHANNEL, GM, PARTY, STRANGER
from tests.stores import BOTH_STORES


def test_a_stranger_gets_nothing_from_any_command_or_suggestion(chat, ledger):
    revision = SharedCampaign(ledger).revision()
    for name, model in slash.models().items():
        required = {key: "1" for key, one in slash.options(model).items() if one.required}
        assert chat.slash(STRANGER, name, **required).text.startswith(("🚫 You are not at", "🚫 Only a GM")), (
            name
        )
    assert chat.suggest(STRANGER, "sheet", who="") == chat.suggest(STRANGER, "ledger", line="") == []
    assert SharedCampaign(ledger).revision() == revision


def test_a_member_gets_nothing_in_another_channel(chat, ledger):
    assert "no campaign" in chat.slash(GM, "party", channel="501").text
    assert chat.suggest(GM, "sheet", channel="501", who="") == []
    chat.slash(GM, "table tie", channel="501")
    assert "Mira" in chat.slash(ANN, "party", channel="501").text
    chat.slash(GM, "table untie", channel="501")
    ledger.do("award Mira 1")
    assert [one.channel for one in chat.news()] == [CHANNEL]
    chat.slash(GM, "table tie", channel="501")
    assert not chat.news()


@pytest.mark.parametrize("how", ["unlinked", "revoked"])
def test_access_ends_at_once(chat, ledger, how):
    chat.slash(GM, "table unlink", user=ANN) if how == "unlinked" else SharedCampaign(ledger).revoke("Ann")
    assert "not at this table" in chat.slash(ANN, "sheet").text


def test_a_player_has_only_a_players_role(chat, ledger):
    revision = SharedCampaign(ledger).revision()
    assert "not yours" in chat.slash(ANN, "spend", who="Tam", amount="1").text
    for line in (
        "session Mine",
        "table link 2 GM --gm",
        "table unlink 1",
        "table untie",
        "members",
        "approve 1",
    ):
        assert "Only the GM" in chat.line(ANN, line).text, line
    assert "Only a GM" in chat.slash(ANN, "table tie", channel="501").text
    assert "no option --as" in chat.line(ANN, "award Mira 5 --as GM").text
    assert chat.suggest(ANN, "table link", member="") == []
    assert SharedCampaign(ledger).revision() == revision


def test_nobody_becomes_a_gm_by_a_slip(chat, ledger):
    assert "set the option gm" in chat.slash(GM, "table link", user=STRANGER, member="gm").text
    assert "would make you a player" in chat.slash(GM, "table link", user=GM, member="Ann").text
    assert "no character called" in chat.slash(GM, "table link", user=STRANGER, member="Cy", plays="Zed").text
    assert [one.name for one in SharedCampaign(ledger).members()] == ["GM", "Ann", "Ben"]
    chat.slash(GM, "table link", user=STRANGER, member="Cy", gm=True)
    assert f"**Cy**, a GM: <@{STRANGER}>" in chat.slash(STRANGER, "table members").text


def test_a_code_works_once_and_is_printed_only_while_it_is_needed(chat, ledger):
    for code in (chat.code(), "nonsense", SharedCampaign(ledger).invite("Ann").link):
        assert "wrong, or has been used" in chat.slash(STRANGER, "table tie", code=code).text
    chat.restart()
    chat.bot.channels.offer_codes()
    assert not chat.said("code:")
    chat.stop()
    chat.start(chat.address, new_codes=True)
    assert "you are its GM" in chat.slash(STRANGER, "table tie", code=chat.code()).text


@BOTH_STORES
def test_each_channel_has_its_own_campaign(chat, start, address, store_kind, tmp_path):
    files = store_kind == "sqlite"
    first = start("freeform", PARTY, "First", at=files and tmp_path / "first.ledger")
    chat.start(tmp_path if files else address)
    second = start("freeform", "new Zed", "Second", at=files and tmp_path / "second.ledger")
    link = SharedCampaign(second).invite("Bea", gm=True).link
    chat.slash(GM, "table tie", code=chat.code("First"))
    assert "another campaign's" in chat.slash(BEN, "table tie", code=link).text
    chat.slash(BEN, "table tie", code=link, channel="501")
    chat.slash(BEN, "award", who="Zed", amount="2", channel="501")
    assert "not at this table" in chat.slash(GM, "party", channel="501").text
    first.do("award Mira 1")
    assert [(one.channel, "Zed" in one.text) for one in chat.news()] == [("501", True), (CHANNEL, False)]


def test_suggestions_are_what_that_member_could_use(chat, ledger):
    assert chat.suggest(BEN, "spend", who="") == ["Tam"]
    assert chat.suggest(BEN, "sheet", who="") == ["Tam", "Mira"]
    assert chat.suggest(GM, "award", who="Mira,ta") == ["Mira,Tam"]
    assert chat.suggest(ANN, "why", who="Mira", what="exp") == ["experience"]
    assert chat.suggest(ANN, "undo", entries="") == ["5", "2"]
    assert chat.suggest(ANN, "log", session="ford") == ["s1"]
    assert chat.suggest(ANN, "ledger", line="spe") == ["spend"]
    assert chat.suggest(ANN, "ledger", line="spend Mira 2 mon") == ["spend Mira 2 money"]
    assert chat.suggest(ANN, "ledger", line='note "unclosed quote ') == []
    ledger.do("give Mira Locket")
    assert chat.suggest(BEN, "sell", who="Mira", items="") == ["locket"]
    MemberAccess.holding(ledger).configure({"private_sheets": True})
    assert chat.suggest(BEN, "sell", who="Mira", items="") == []
    assert chat.suggest(BEN, "undo", entries="") == ["6", "3"]
    ledger.do("undo 6")
    assert (chat.suggest(BEN, "undo", entries=""), chat.suggest(BEN, "redo", entries="")) == (["3"], ["6"])
