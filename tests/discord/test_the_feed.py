"""Each command is posted once and in order, and nothing secret, private or redacted ever is."""

import re

import pytest

from ledger.access import MemberAccess, SharedCampaign
from ledger.commands.merge import Merge
from ledger.discord import feed
from ledger.errors import StoreError
from ledger.exchange import forks
from ledger.service import Ledger
from tests.discord.conftest import ANN, BEN, CHANNEL, GM


def numbers(text):
    return [int(one) for one in re.findall(r"`#(\d+)`", text)]


def awards(ledger, how_many):
    head = ledger.about().entries
    ledger.run("\n".join(f"award Mira {n + 1}" for n in range(how_many)))
    return list(range(head + 1, head + 1 + how_many))


def test_a_backlog_is_posted_in_order_in_few_messages(chat, ledger):
    written = awards(ledger, 100)
    posts = chat.news()
    assert numbers("".join(one.text for one in posts)) == written and len(posts) <= 7
    chat.restart()
    assert not chat.news()


def test_a_long_script_is_only_counted(chat, ledger):
    written = awards(ledger, feed.BACKLOG + 50)
    _, rest = chat.news()
    assert f"#{written[1]} to #{written[-1]}" in rest.text
    assert awards(ledger, 1) == numbers(chat.told())


def test_an_import_is_one_post(chat, ledger, cli, address, tmp_path):
    rows = "".join(f"2026-01-10,Mira,{n % 7 + 1},Row {n}\n" for n in range(400))
    (tmp_path / "log.csv").write_text("Date,Character,XP,Note\n" + rows)
    cli(["--store", address, "import", "log.csv"])
    [post] = chat.news()
    assert "Import of log.csv" in post.text and f"#7 to #{ledger.about().entries}" in post.text
    ledger.do("undo 7")
    assert len(chat.news()) == 1


def test_a_merge_is_one_post(chat, ledger, tmp_path):
    forks.fork(ledger, tmp_path / "laptop.ledger", None)
    with Ledger.open(tmp_path / "laptop.ledger") as laptop:
        awards(laptop, 20)
    ledger.do("award Tam 1")
    with forks.opened(tmp_path / "laptop.ledger") as other:
        forks.merge(ledger, other, Merge(source="laptop.ledger"))
    ledger.do("award Tam 2")
    assert numbers(chat.told()) == [7, 28, 29]


@pytest.mark.parametrize("lost", [0, 1], ids=["one command", "several"])
def test_a_post_whose_answer_is_lost_is_not_repeated(chat, ledger, lost):
    chat.discord.mishaps = [None] * lost + ["lost"]
    written = awards(ledger, 4)
    chat.settle()
    chat.stop()
    written += awards(ledger, 3)
    chat.start(chat.address)
    assert not chat.discord.mishaps and numbers(chat.told()) == written


def test_a_post_is_not_repeated_while_its_position_cannot_be_stored(chat, ledger, monkeypatch):
    def busy(*_):
        raise StoreError("busy", "The store is busy.")

    with monkeypatch.context() as patched:
        patched.setattr(feed.Feed, "posted", busy)
        written = awards(ledger, 1)
        chat.settle()
        chat.discord.nonces.clear()
    assert numbers(chat.told()) == written and chat.said("caught up")


def test_a_rate_limit_is_waited_out(chat, ledger):
    chat.discord.mishaps = ["limited"]
    assert awards(ledger, 3) == numbers(chat.told()) and not chat.said("is waiting")


def test_a_post_that_discord_will_never_take_does_not_stop_the_feed(chat, ledger):
    chat.discord.mishaps = ["blocked"]
    assert awards(ledger, 3)[1:] == numbers(chat.told()) and chat.said("left out")


def test_a_missing_permission_is_explained_and_nothing_is_lost(chat, ledger):
    chat.discord.forbidden |= {CHANNEL, "501"}
    assert "View Channel and Send Messages" in chat.slash(GM, "table tie", channel="501").text
    assert "may not post" in chat.slash(GM, "award", who="Mira", amount="1").text
    assert "may not post" in chat.slash(GM, "recap").text
    assert not chat.news() and len(chat.said("View Channel and Send Messages")) == 1
    chat.discord.forbidden.clear()
    assert numbers(chat.told()) == [7]


def test_secrets_and_redacted_text_never_reach_the_channel(chat, ledger):
    ledger.run(
        'note Mira "HUSH one" --secret\naward Tam 1 --note "HUSH two" --secret\nnote "HUSH three"\nredact 9'
    )
    ledger.run('set Tam concept="HUSH four"\nredact 11')
    chat.slash(ANN, "note", who="Mira", text="HUSH five", secret=True)
    own = ledger.about().entries
    chat.slash(ANN, "award", who="Mira", amount="1", note="HUSH six", secret=True)
    chat.line(ANN, f"undo 5 {own}")
    chat.line(ANN, 'amend 5 award Mira 40 --note "HUSH seven" --secret')
    cards = [one for one in chat.news() if one.buttons]
    assert len(cards) == 3 and "HUSH six" in chat.press(GM, cards[0], "Read it").text
    assert "HUSH" not in chat.press(BEN, cards[0], "Read it").text
    for card in cards[:2]:
        chat.press(GM, card, "Approve")
    for line in ("recap", "log --all --last 50 --share", "sheet Tam --share", "why Tam experience --share"):
        assert "posted" in chat.line(GM, line).text
    assert "HUSH one" in chat.slash(GM, "log").text
    everything = "\n".join(one.text for one in chat.discord.posts)
    assert "HUSH" not in everything and "kept secret\n-# by" not in everything and "is awarded 1 " in everything


def test_private_sheets_never_reach_the_channel(chat, ledger):
    MemberAccess.holding(ledger).configure({"private_sheets": True})
    ledger.run("new Purse --kind stash\naward Purse 9 money\naward all 77")
    chat.slash(ANN, "spend", who="Mira", amount="13")
    MemberAccess.named(SharedCampaign(ledger), "Ann").do(ledger.parse("award Mira 41"))
    chat.press(GM, chat.news()[-1], "Approve")
    assert "none is posted" in chat.slash(ANN, "sheet", share=True).text
    assert "private" in chat.slash(BEN, "sheet", who="Mira").text
    for line in ("recap", "party --share", "log --share", "diff --from 1 --share"):
        assert "posted" in chat.line(GM, line).text
    everything = "\n".join(one.text for one in chat.discord.posts)
    assert "Purse" in everything and not re.search(r"Mira|Tam|77|41", everything)


def test_a_players_recap_is_theirs_alone(chat, ledger):
    assert "Session 1: The ford" in chat.slash(ANN, "recap").text and not chat.news()
    assert "Before the first session" in chat.slash(ANN, "recap", session="s0").text
