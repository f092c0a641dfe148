"""Repeats, delays, bad tokens and lost connections."""

import os
import signal
import subprocess
import sys

import pytest

from ledger.discord import bot
from ledger.errors import Refusal
from tests.discord import limits
from tests.discord.conftest import ANN, GM, PARTY
from tests.discord.stand_in import TOKEN
from tests.stores import BOTH_STORES


@BOTH_STORES
def test_an_interaction_delivered_twice_writes_once(chat, ledger):
    asked = [chat.asking(GM, "award", who="Tam", amount="1"), chat.asking(ANN, "award", who="Mira", amount="1")]
    for _ in range(2):
        for one in asked:
            chat.send(chat.send(one))
        chat.slash(GM, "party")  # it comes after them
        chat.restart()
    assert [len(one.answers) for one in asked] == [2, 2]  # once by each run of the bot
    assert ledger.about().entries == 7 and len(chat.news()) == 2


def test_an_interaction_that_came_too_late_writes_nothing(chat, ledger):
    asked = chat.asking(GM, "award", who="Tam", amount="1")
    asked.late = True
    chat.send(asked)
    chat.wait(lambda: chat.said("Unknown interaction"))
    assert ledger.about().entries == 6 and asked.payload["token"] not in "".join(chat.output)


def test_writes_that_wait_for_the_store_hold_up_no_answer(chat, ledger):
    with ledger.together():
        writes = [chat.send(chat.asking(GM, "award", who="Tam", amount="1")) for _ in range(20)]
        suggestion = chat.send(chat.discord.slash(ANN, "500", "sheet", {"who": "m"}, focused="who"))
        chat.wait(lambda: suggestion.choices and all(one.first_answer for one in writes))
        assert not any(one.answers for one in writes)
    chat.settle()
    assert ledger.sheet("Tam").values["experience"] == 50


def test_a_dropped_connection_is_resumed(chat, ledger):
    chat.do(chat.discord.socket.close(code=4000))
    chat.wait(lambda: chat.said("Connected again"))
    assert "Mira" in chat.slash(ANN, "party").text
    assert (chat.discord.identified, chat.discord.resumed) == (1, 1) and chat.said("dropped")


def test_with_no_network_it_waits_longer_each_time_and_then_connects(chat, start, address, monkeypatch):
    monkeypatch.setattr(bot, "FIRST_WAIT", 0.001)
    monkeypatch.setattr(bot, "LONGEST_WAIT", 0.004)
    start("freeform", PARTY)
    chat.do(chat.discord.runner.cleanup())
    chat.launch(address)
    chat.wait(lambda: len(chat.output) >= 4)
    assert [line.split()[-2] for line in chat.output[:4]] == ["0.001", "0.002", "0.004", "0.004"]
    assert chat.output[0].startswith("Discord cannot be reached")
    chat.do(chat.discord.start(chat.discord.port))
    chat.wait(lambda: chat.said("Connected to Discord"))


def test_it_backs_off_when_discord_keeps_ending_the_session(chat, ledger, monkeypatch):
    for sessions in range(1, bot.MOST_SESSIONS + 1):
        chat.do(chat.discord.send({"op": 9, "d": False}))
        chat.wait(lambda: chat.discord.identified > sessions)  # noqa: B023
    chat.wait(lambda: chat.said("keeps ending the session. Trying again in"))


def refusal_of(chat):
    chat.wait(chat.running.done)
    with pytest.raises(Refusal) as raised:
        chat.stop()
    assert "secret" not in raised.value.message + raised.value.hint
    return raised.value.rule


@pytest.mark.parametrize("token", ["secret", TOKEN + "x", TOKEN + "\nx", TOKEN + "é"])
def test_a_bad_token_ends_it(chat, start, address, token):
    start("freeform")
    chat.launch(address, token)
    assert refusal_of(chat) == "bad-token"


@pytest.mark.parametrize(("code", "rule"), [(4004, "bad-token"), (4014, "discord-refused")])
def test_it_does_not_reconnect_when_told_not_to(chat, ledger, code, rule):
    chat.do(chat.discord.socket.close(code=code))
    assert refusal_of(chat) == rule and chat.discord.identified == 1


def test_it_stops_before_its_sign_ins_cost_the_token(chat, start, address):
    start("freeform")
    chat.discord.sessions_left = 5
    chat.launch(address)
    assert refusal_of(chat) == "too-many-sign-ins"


def test_the_command_says_what_is_missing(chat, cli, monkeypatch):
    command = f"discord --api-url {chat.discord.api}"
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    assert "DISCORD_TOKEN is not set" in cli(command, 1).err
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    assert "[no-store]" in cli(command, 3).err
    assert "[no-campaign]" in cli(f"{command} --store .", 3).err
    assert "https" in cli("discord --api-url ftp://127.0.0.1", 2).err
    monkeypatch.setitem(sys.modules, "hikari", None)
    assert ".[discord]" in cli(command, 1).err


def test_the_command_runs_until_it_is_stopped(chat, start, address):
    start("freeform", PARTY)
    words = [sys.executable, "-m", "ledger", "discord", "--store", address, "--api-url", chat.discord.api]
    settings = {"env": os.environ | {"DISCORD_TOKEN": f" {TOKEN}\n"}, "text": True}
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **settings) as process:
        try:
            code = next(line for line in process.stdout if "code:" in line).partition("code:")[2].strip()
            tie = chat.send(chat.asking(GM, "table tie", code=code))
            chat.wait(lambda: tie.answers)
            chat.send(chat.asking(GM, "award", who="Mira", amount="1"))
            chat.wait(lambda: chat.discord.posts)
        finally:
            process.send_signal(signal.SIGTERM)
        assert process.stdout.read().endswith("The bot has stopped.\n") and not process.stderr.read()
    assert process.returncode == 0


@pytest.mark.parametrize(
    "body",
    [
        {"content": ""},
        {"content": "🎲" * 1001},
        {"allowed_mentions": {"parse": ["users"]}},
        {"colour": 1},
        {"nonce": "x" * 26},
        {"embeds": [{"footer": {"text": "x" * 2048}}] * 3},
        {"components": [{"components": [{"label": "a", "custom_id": "x" * 101}]}]},
        {"components": [{"components": [{"label": "a", "custom_id": "x"}] * 2}]},
        {"components": [{"components": [{"label": "a", "custom_id": str(n)}]} for n in range(6)]},
    ],
)
def test_the_stand_in_refuses_what_discord_would(body):
    sound = {"content": "a", "allowed_mentions": {"parse": []}}
    assert not limits.message_faults(sound) and limits.message_faults(sound | body)
