"""Answering interactions. Each is acknowledged before the store is touched, so none misses its 3 seconds."""

import asyncio
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import hikari
from hikari.impl import AutocompleteChoiceBuilder

from ledger.discord import handlers, wire
from ledger.discord.channels import Channels
from ledger.discord.messages import Reply, digest, say
from ledger.discord.refusals import refusal_lines
from ledger.discord.setup import ALLOW_POSTS, CANNOT_POST
from ledger.errors import LedgerError, StoreError

ANSWERED_ALREADY = 40060
SUGGEST_WITHIN = 2.0  # seconds: suggestions cannot be deferred, so late ones are dropped
_PRIVATE = hikari.MessageFlag.EPHEMERAL
_SEE_OUTPUT = "Whoever runs the bot can read why in its window."


class Interactions:
    def __init__(self, channels: Channels) -> None:
        self.channels, self.report = channels, channels.report
        # Apart, so that writes that wait for the lock hold up neither suggestions nor asyncio's own threads.
        self._workers, self._suggesters = ThreadPoolExecutor(16), ThreadPoolExecutor(4)
        self._recent: deque[int] = deque(maxlen=1000)

    def close(self) -> None:
        for pool in (self._workers, self._suggesters):
            pool.shutdown(cancel_futures=True)

    async def answer(self, interaction: wire.Interaction) -> None:
        if interaction.id in self._recent:
            return
        self._recent.append(interaction.id)
        try:
            if isinstance(interaction, hikari.AutocompleteInteraction):
                await self._suggest(interaction)
            else:
                await self._reply(interaction)
        except hikari.HikariError as problem:
            self.report(f"An answer did not reach Discord: {wire.reason(problem)}")

    async def _suggest(self, interaction: hikari.AutocompleteInteraction) -> None:
        work = partial(handlers.complete, self.channels, wire.origin_of(interaction), *wire.asked(interaction))
        try:
            async with asyncio.timeout(SUGGEST_WITHIN):
                choices = await asyncio.wrap_future(self._suggesters.submit(work))
        except (LedgerError, TimeoutError):
            choices = []
        await interaction.create_response([AutocompleteChoiceBuilder(one.name, one.value) for one in choices])

    async def _reply(self, interaction: hikari.CommandInteraction | hikari.ComponentInteraction) -> None:
        rest, origin = interaction.app.rest, wire.origin_of(interaction)
        first_answer = partial(rest.create_interaction_response, interaction.id, interaction.token)
        if isinstance(interaction, hikari.CommandInteraction):
            work = partial(handlers.command, self.channels, origin, *wire.asked(interaction)[:2])
            deferral = first_answer(hikari.ResponseType.DEFERRED_MESSAGE_CREATE, flags=_PRIVATE)
        else:
            footer = wire.footer_of(interaction.message)
            work = partial(handlers.press, self.channels, origin, interaction.custom_id, footer)
            deferral = first_answer(hikari.ResponseType.DEFERRED_MESSAGE_UPDATE)
        try:
            await deferral  # if it is too late, its user is told that it failed, so nothing may be written
        except hikari.BadRequestError as problem:
            if problem.code != ANSWERED_ALREADY:  # as when only the answer to our first try was lost
                raise
        reply = await asyncio.wrap_future(self._workers.submit(self._worked_out, work))
        try:
            for place, post in enumerate(reply.public):
                nonce = digest(origin.interaction, place)
                await rest.create_message(interaction.channel_id, nonce=nonce, **wire.body(post))
        except hikari.ForbiddenError:
            reply = say(f"🚫 {CANNOT_POST}", ALLOW_POSTS)
        private = list(reply.private)
        first = private.pop(0) if isinstance(interaction, hikari.CommandInteraction) else reply.update
        if first:
            await interaction.edit_initial_response(**wire.body(first))
        for message in private:
            await interaction.execute(flags=_PRIVATE, **wire.body(message))

    def _worked_out(self, work: Callable[[], Reply]) -> Reply:
        try:
            return work()
        except StoreError as problem:  # its words may name files, and whoever asked may be a stranger
            self.report(f"{problem.message} {problem.hint}")
            return say("🚫 The ledger is busy or out of reach. Look at `/log`, then try again.", _SEE_OUTPUT)
        except LedgerError as error:
            return say(*refusal_lines(error))
        except Exception as bug:
            self.report(f"Something went wrong inside the ledger ({type(bug).__name__}: {bug}).")
            return say(
                "🚫 Something went wrong inside the ledger. Look at `/log`, then try again.", _SEE_OUTPUT
            )
