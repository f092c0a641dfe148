"""The connection to Discord's Gateway: signing in, staying connected, and stopping."""

import asyncio
import logging
import re
from collections.abc import Coroutine
from contextlib import suppress
from time import monotonic
from typing import Any

import hikari
from hikari.impl import CacheSettings

from ledger.discord import wire
from ledger.discord.channels import Channels
from ledger.discord.interactions import Interactions
from ledger.discord.poster import Poster
from ledger.errors import Refusal

FIRST_WAIT, LONGEST_WAIT, STEADY = 2.0, 300.0, 600.0  # seconds; a connection that lasts so long resets the wait
SLOW_START, RETRIES = 15.0, 3
# hikari signs in again at once when Discord ends its session, and 1,000 sign-ins in a day cost the token.
MOST_SESSIONS, SPARE_SESSIONS = 3, 20
BAD_TOKEN = 4004
_NEW_TOKEN = "In Discord's Developer Portal, choose your application, Bot, then Reset Token, and copy it whole."


class Bot:
    """`api` is where Discord's API is, if not at Discord."""

    def __init__(self, channels: Channels, token: str, api: str | None = None) -> None:
        self.channels, self.report, self._token, self._api = channels, channels.report, token, api
        self.interactions, self.poster = Interactions(channels), Poster(channels)
        self.stopping = asyncio.Event()
        self.answering: set[asyncio.Task[None]] = set()
        self._sessions, self._application, self._unsteady = 0, 0, asyncio.Event()
        self._signed_in, self._lost = asyncio.Event(), False

    async def run(self) -> None:
        """Until `stopping` is set, or Discord says no for good."""
        logging.getLogger("hikari").addHandler(logging.NullHandler())  # or it prints its tracebacks
        wait = FIRST_WAIT
        try:
            while not self.stopping.is_set():
                began, trouble = monotonic(), await self._connection()
                if not self.stopping.is_set():
                    wait = FIRST_WAIT if monotonic() - began > STEADY else wait
                    self.report(f"{trouble} Trying again in {wait:g} seconds.")
                    await self._unless_stopped(asyncio.sleep(wait))
                    wait = min(2 * wait, LONGEST_WAIT)
        finally:
            self.interactions.close()
            self.poster.close()

    async def _unless_stopped(self, *work: Coroutine[Any, Any, object]) -> None:
        """Until the first of them ends."""
        tasks = [asyncio.create_task(one) for one in (*work, self.stopping.wait())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
        for task in done:
            task.result()

    def _client(self) -> hikari.GatewayBot:
        malformed = Refusal("bad-token", "DISCORD_TOKEN does not hold a bot's token.", _NEW_TOKEN)
        if not re.fullmatch(r"[!-~]+", self._token):
            raise malformed
        try:
            client = hikari.GatewayBot(
                self._token,
                intents=hikari.Intents.NONE,
                cache_settings=CacheSettings(components=hikari.api.CacheComponents.NONE),
                rest_url=self._api,
                max_retries=RETRIES,
                banner=None,
                logs=None,
                suppress_optimization_warning=True,
            )
        except ValueError:
            raise malformed from None
        client.subscribe(hikari.InteractionCreateEvent, self._on_interaction)
        client.subscribe(hikari.ShardReadyEvent, self._on_ready)
        client.subscribe(hikari.ShardStateEvent, self._on_state)
        return client

    async def _connection(self) -> str:
        """Why it ended."""
        self.client, self._sessions, self._lost = self._client(), 0, False
        self._unsteady.clear()
        try:
            await self._unless_stopped(self._serve(), self._unsteady.wait())
        except (hikari.HikariError, RuntimeError, OSError) as problem:
            return _passing(problem)
        finally:
            self._signed_in.clear()
            await asyncio.gather(*self.answering, self.poster.pause(), return_exceptions=True)
            with suppress(hikari.ComponentStateConflictError):  # it never began
                await self.client.close()
        return "Discord keeps ending the session."

    async def _serve(self) -> None:
        client, slow = self.client, "Discord's Gateway does not answer. Still trying."
        notice = asyncio.get_running_loop().call_later(SLOW_START, self.report, slow)
        try:
            await client.start(check_for_updates=False, shard_count=1)
            await self._signed_in.wait()
        finally:
            notice.cancel()
        if (await client.rest.fetch_gateway_bot_info()).session_start_limit.remaining < SPARE_SESSIONS:
            message = "This bot has signed in so often today that Discord would soon reset its token."
            raise Refusal("too-many-sign-ins", message, "Start it again tomorrow, and run only one copy.")
        await client.rest.set_application_commands(self._application, wire.slash_commands())
        self.report(
            "Connected to Discord. Leave this window open while you play; Ctrl+C stops it.\n"
            "If the bot is not in your server yet, add it here:\n  https://discord.com/oauth2/authorize"
            f"?client_id={self._application}&scope=bot&permissions={int(wire.PERMISSIONS)}"
        )
        await self._unless_stopped(client.join(), self.poster.follow(client.rest))

    async def _on_ready(self, event: hikari.ShardReadyEvent) -> None:
        self._application, self._sessions = event.application_id, self._sessions + 1
        self._signed_in.set()
        if self._sessions > MOST_SESSIONS:
            self._unsteady.set()

    async def _on_state(self, event: hikari.ShardStateEvent) -> None:
        if isinstance(event, hikari.ShardDisconnectedEvent) and self._signed_in.is_set():
            self._lost = True
            self.report("The connection to Discord dropped. Reconnecting.")
        elif isinstance(event, hikari.ShardConnectedEvent) and self._lost:
            self._lost = False
            self.report("Connected again.")

    async def _on_interaction(self, event: hikari.InteractionCreateEvent) -> None:
        """One that comes as the bot closes is left unanswered, so that its user knows that it failed."""
        if self._signed_in.is_set() and isinstance(interaction := event.interaction, wire.Interaction):
            self.answering.add(task := asyncio.create_task(self._answer(interaction)))
            task.add_done_callback(self.answering.discard)

    async def _answer(self, interaction: wire.Interaction) -> None:
        await self.interactions.answer(interaction)
        if not isinstance(interaction, hikari.AutocompleteInteraction) and wire.origin_of(interaction).may_post:
            self.poster.wake(str(interaction.channel_id))


def _passing(problem: Exception) -> str:
    """What to say of a problem that may pass. One that will not is raised."""
    closed = problem.code if isinstance(problem, hikari.GatewayServerClosedConnectionError) else None
    if closed == BAD_TOKEN or isinstance(problem, hikari.UnauthorizedError):
        raise Refusal("bad-token", "Discord refused the token in DISCORD_TOKEN.", _NEW_TOKEN) from None
    if isinstance(problem, hikari.GatewayServerClosedConnectionError) and not problem.can_reconnect:
        message = f"Discord closed the connection for good: {problem.reason} ({closed})."
        raise Refusal("discord-refused", message, "Check the bot's settings in the Developer Portal.") from None
    if isinstance(problem, hikari.BadRequestError | hikari.ForbiddenError | hikari.NotFoundError):
        message = f"Discord refused the bot: {wire.reason(problem)}"
        raise Refusal("discord-refused", message, "Check the bot's settings in the Developer Portal.") from None
    if isinstance(problem, hikari.HTTPResponseError) or type(problem) is RuntimeError:  # no sign-ins are left
        return "Discord is not letting the bot in just now."
    return "Discord cannot be reached; check this computer's network."
