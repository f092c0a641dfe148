import asyncio
import re
import threading
from contextlib import ExitStack

import pytest

from ledger.access import CampaignDirectory
from ledger.discord import bot, poster
from ledger.discord.bot import Bot
from ledger.discord.channels import Channels
from tests.discord.stand_in import TOKEN, StandIn, until

GM, ANN, BEN, STRANGER, CHANNEL = "1", "2", "3", "4", "500"
PARTY = """
new Mira
new Tam
session "The ford" --date 2026-01-10
award all 30
"""


class Chat:
    """The real bot and the stand-in, on a loop of their own, and what people do in a channel."""

    def __init__(self):
        self.loop, self.discord, self.output, self.running = asyncio.new_event_loop(), StandIn(), [], None
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()
        self.do(self.discord.start())
        self._opened, self._read = ExitStack(), 0

    def do(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(90)

    def wait(self, condition):
        self.do(until(condition))

    def said(self, words):
        return [line for line in self.output if words in line]

    def launch(self, address, token=TOKEN, **options):
        self.output.clear()
        channels = Channels(
            self._opened.enter_context(CampaignDirectory(address)), self.output.append, **options
        )
        channels.campaigns()
        self.address, self.bot = address, Bot(channels, token, self.discord.api)
        self.running = asyncio.run_coroutine_threadsafe(self.bot.run(), self.loop)

    def start(self, address, **options):
        self.launch(address, **options)
        self.wait(lambda: self.said("Connected to Discord") or self.running.done())
        assert not self.running.done(), self.running.result()
        self.settle()

    def stop(self):
        running, self.running = self.running, None
        try:
            self.loop.call_soon_threadsafe(self.bot.stopping.set)
            running.result(90)
        finally:
            self._opened.close()

    def restart(self):
        self.stop()
        self.start(self.address)

    def close(self):
        if self.running:
            self.stop()
        self.do(self.discord.runner.cleanup())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()

    def settle(self):
        """Until every answer is given, and every feed has caught up or failed."""

        async def settled():
            await until(lambda: not self.bot.answering)
            await self.bot.poster.finished()
            self.bot.poster.begin(self.bot.client.rest)
            await self.bot.poster.finished()

        self.do(settled())

    def send(self, interaction):
        self.do(self.discord.dispatch("INTERACTION_CREATE", interaction.payload))
        return interaction

    def finish(self, interaction):
        self.wait(lambda: interaction.first_answer)
        self.settle()
        assert not self.discord.faults and not self.said("went wrong") and not self.said("did not reach")
        return interaction

    def asking(self, who, name, /, channel=CHANNEL, **values):
        values = {key.rstrip("_").replace("_", "-"): value for key, value in values.items()}
        return self.discord.slash(who, channel, name, values)

    def slash(self, user, name, /, **values):
        asked = self.finish(self.send(self.asking(user, name, **values)))
        assert asked.answers and all(one.private for one in asked.answers)
        return asked

    def line(self, user, line, **more):
        return self.slash(user, "ledger", line=line, **more)

    def press(self, user, message, label):
        return self.finish(self.send(self.discord.click(user, message, label)))

    def suggest(self, user, name, /, channel=CHANNEL, **values):
        """The last option is the one that is being typed."""
        asked = self.discord.slash(user, channel, name, values, focused=list(values)[-1])
        return [one["value"] for one in self.finish(self.send(asked)).choices]

    def code(self, campaign="Test"):
        self.wait(lambda: self.said(f"GM of {campaign},"))
        return re.search(r"code:(\S+)", self.said(f"GM of {campaign},")[0])[1]

    def news(self):
        """What has been posted since this was last asked."""
        self.settle()
        posts, self._read = self.discord.posts[self._read :], len(self.discord.posts)
        return posts

    def told(self):
        return "\n".join(one.text for one in self.news())


@pytest.fixture
def chat(monkeypatch):
    """The feeds move only when a test lets them, and nothing waits before it tries again."""
    monkeypatch.setattr(poster, "POLL", 3600)
    monkeypatch.setattr(poster, "LONGEST_REST", 0)
    monkeypatch.setattr(bot, "RETRIES", 0)
    monkeypatch.setattr(bot, "SLOW_START", 3600)
    monkeypatch.setattr("hikari.impl.shard._BACKOFF_WINDOW", 0)
    monkeypatch.setattr("ledger.discord.interactions.SUGGEST_WITHIN", 60)
    monkeypatch.setattr("hikari.internal.ux.check_for_updates", None)  # it would call PyPI
    chat = Chat()
    yield chat
    chat.close()
    assert not chat.discord.faults


@pytest.fixture
def ledger(start, address, chat):
    """A campaign whose channel is tied, with Ann playing Mira and Ben playing Tam."""
    ledger = start("freeform", PARTY)
    chat.start(address)
    chat.slash(GM, "table tie", code=chat.code())
    chat.slash(GM, "table link", user=ANN, member="Ann", plays="Mira")
    chat.slash(GM, "table link", user=BEN, member="Ben", plays="Tam")
    return ledger
