"""One evening at a table that plays through the bot, with a restart in the middle."""

from ledger.service.demo import demo_of
from tests.discord.conftest import ANN, BEN, GM


def test_an_evening_with_a_restart(chat, start, address):
    ledger = start("chronicle", demo_of("chronicle").script)
    before = ledger.about().entries
    chat.start(address)
    chat.slash(GM, "table tie", code=chat.code())
    chat.slash(GM, "table link", user=ANN, member="Ann", plays="Brynna")
    chat.slash(GM, "table link", user=BEN, member="Ben", plays="Wenna")
    assert not chat.news()

    chat.slash(GM, "session", title="The thaw", date="2026-07-03")
    assert chat.told() == "### Session 13 begins: The thaw (2026-07-03)\n-# by GM"
    assert "Health **10/13**" in chat.slash(ANN, "sheet").text
    assert "**Osric Vane**" in chat.slash(BEN, "party").text
    assert "6 (Large Shield)" in chat.slash(ANN, "why", who="Brynna", what="combat-defense").text
    chat.slash(ANN, "lose", who="Brynna Rivers", amount="3", pool="health")
    assert chat.told() == f"`#{before + 2}` **Brynna Rivers** loses 3 health · *Health 7/13*\n-# by Ann"
    chat.slash(ANN, "regain", who="Brynna", amount="1", pool="health")
    chat.slash(GM, "note", text="The steward has fled north", secret=True)
    chat.slash(GM, "award", who="all", amount="30", note="For holding the bridge")
    award = ledger.about().entries - 3

    assert "Wenna Tarrow** buys Large Shield" in chat.slash(BEN, "buy", who="Wenna", items="Large Shield").text
    assert "Will 4" in chat.slash(BEN, "options").text
    assert chat.suggest(ANN, "raise", who="Brynna", traits="will athletics-j") == ["will athletics-jump"]
    assert "Will 3 → 4" in chat.slash(ANN, "raise", who="Brynna", traits="will athletics-jump").text
    chat.slash(BEN, "take", who="Wenna", holdings="lucky")
    assert "Sent to the GM" in chat.slash(BEN, "award", who="Wenna", amount="10", note="The toll books").text
    proposal = chat.news()[-1]
    [question] = chat.slash(GM, "undo", entries=str(award)).answers
    assert "would no longer stand" in question.text and not chat.news()

    chat.stop()
    ledger.do('note "Written at the terminal while the bot was away"')
    chat.start(address)
    assert chat.told().count("while the bot was away") == 1

    assert "has changed since" in chat.press(GM, question, "Take it back too").text
    chat.press(GM, question, "Take it back too")
    assert "Taken back" in question.text and not question.buttons
    chat.press(GM, proposal, "Approve")
    assert proposal.text.startswith("✅ **GM** approved **Ben**'s proposal") and not proposal.buttons
    chat.line(ANN, "note Brynna Owes the ferryman")
    assert "Owes the ferryman" in chat.slash(ANN, "log", who="Brynna").text

    chat.news()
    chat.slash(GM, "recap")
    recap = chat.told()
    assert recap.startswith("## Session 13: The thaw") and "Owes the ferryman" in recap

    brynna, wenna = ledger.sheet("Brynna").values, ledger.sheet("Wenna").values
    assert (brynna["health"], brynna["will"], brynna["athletics-jump"], brynna["experience"]) == (8, 4, 0, 0)
    assert wenna["experience"] == 100 and ledger.audit().problems == []
    posts = [one.text for one in chat.discord.posts]
    assert "steward has fled" not in "".join(posts) and len(set(posts)) == len(posts)
