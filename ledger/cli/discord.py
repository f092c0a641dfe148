"""The `discord` command."""

import os
from importlib.util import find_spec
from urllib.parse import urlsplit

import click

from ledger import signals
from ledger.cli.context import Invocation, pass_invocation, verb
from ledger.cli.terminal import say_lines
from ledger.errors import Refusal, StoreError
from ledger.hints import suggest
from ledger.web.loopback import is_this_computer


def _api(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    """The token is sent there, so it must not travel in the clear."""
    parts = urlsplit(url or "")
    local = parts.scheme == "http" and is_this_computer(url or "")
    if url is not None and not (local or (parts.scheme == "https" and parts.hostname)):
        raise click.BadParameter("give an https address, or an http one on this computer")
    return url and url.rstrip("/")


@verb()
@click.option("--new-code", is_flag=True, help="Print a code for the GM, even if one is linked already.")
@click.option("--api-url", callback=_api, metavar="URL", help="A stand-in for Discord's API, for tests.")
@pass_invocation
def discord_command(invocation: Invocation, new_code: bool, api_url: str | None) -> None:
    """Run the Discord bot, with its token in DISCORD_TOKEN.

    The store may also be a folder of .ledger files.
    """
    if not find_spec("hikari"):
        advice = 'In the folder that you downloaded, run: uv tool install --reinstall ".[discord]"'
        raise Refusal("no-discord", "The Discord bot is an extra, and it is not installed.", advice)
    if not (token := os.environ.get("DISCORD_TOKEN", "").strip().strip("\"'").removeprefix("Bot ")):
        advice = (
            "Make a bot in Discord's Developer Portal, and put its token there. docs/discord.md has the steps."
        )
        raise Refusal("no-token", "The environment variable DISCORD_TOKEN is not set.", advice)
    import asyncio

    from ledger.access import CampaignDirectory
    from ledger.discord.bot import Bot
    from ledger.discord.channels import Channels

    def report(text: str) -> None:
        say_lines(text.split("\n"))

    async def run(bot: Bot) -> None:
        loop = asyncio.get_running_loop()

        def stop(*_: object) -> None:
            signals.on_stop(signals.interrupt)  # a second Ctrl+C does not wait
            loop.call_soon_threadsafe(bot.stopping.set)

        signals.on_stop(stop)
        await bot.run()

    invocation.check_is_a_store()
    invocation.close()  # looking for a pack's own commands may have opened it
    with CampaignDirectory(invocation.address) as directory:
        channels = Channels(directory, report, invocation.author, invocation.campaign, new_code)
        if not channels.campaigns():
            called = f"called {channels.only} " if channels.only else ""
            message = f"There is no campaign {called}for the bot."
            raise StoreError("no-campaign", message, suggest("init", "NAME", "--rules", "PACK"))
        asyncio.run(run(Bot(channels, token, api_url)))
    report("The bot has stopped.")
