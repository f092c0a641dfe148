"""The service, and its members."""

from collections.abc import Iterator
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb
from ledger.cli.terminal import bold, dim, say_lines, table
from ledger.errors import StoreError
from ledger.hints import hint_of, suggest
from ledger.text import slug

if TYPE_CHECKING:
    from ledger.access import CampaignDirectory
    from ledger.access.shared_campaign import MemberView

MOST_LINKS = 12


def _site(context: click.Context, option: click.Parameter, url: str | None) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/") or parts.query:
        raise click.BadParameter("give a site's address with no path, as in https://ledger.example.org")
    return f"{parts.scheme}://{parts.netloc.lower()}"


_url_option = click.option(
    "--url", envvar="LEDGER_URL", callback=_site, help="The address that members use, as behind a TLS proxy."
)


@verb("--port 8420")
@click.option("--port", type=click.IntRange(0, 65535), help="8420 otherwise; 0 takes any that is free.")
@click.option("--host", default="127.0.0.1", help="The address to listen on; only this machine otherwise.")
@_url_option
@click.option(
    "--rate",
    type=click.IntRange(0),
    default=100,
    help="Requests a second for each member, 100 otherwise; 0 lifts the limit.",
)
@pass_invocation
def serve_command(invocation: Invocation, port: int | None, host: str, url: str | None, rate: int) -> None:
    """Share the ledger with the table, as pages and an API.

    The store may also be a folder of .ledger files.
    """
    from ledger.access import CampaignDirectory
    from ledger.web.server import listen, serve, site_of

    invocation.close()  # looking for a pack's own commands may have opened it
    try:
        directory = CampaignDirectory(invocation.address)
    except StoreError as error:
        if error.rule == "no-store" and "://" not in invocation.address:
            error.help = hint_of(
                suggest("demo", "--serve"),
                suggest("serve", "--store", ".", label="To start a campaign in the browser"),
            )
        raise
    with directory, listen(host, port) as listener:
        site = site_of(listener, url)
        links = _gm_links(invocation, directory, site.url)
        lines = [f"Serving at {site.url}. Stop with Ctrl+C."]
        lines += [f"{name}: {bold(link)}" for name, link in links] or [
            "For a GM's link: ledger invite NAME --gm"
        ]
        lines += [dim("Open it within a day. For the players: ledger invite NAME, or the desk's Members page.")]
        lines += ["Anyone on this network can read the traffic: see --url for a TLS proxy."] * site.exposed
        said = {"url": site.url, "link": links[0][1] if links else None, "links": dict(links)}
        serve(directory, listener, site, rate, ready=lambda: invocation.show(said, lambda _: lines))


def _gm_links(invocation: Invocation, directory: "CampaignDirectory", url: str) -> list[tuple[str, str]]:
    campaigns = directory.campaigns()
    if not campaigns and directory.can_add:
        return [("To start a campaign", f"{url}/join/{directory.opening_key}")]
    for shared in campaigns:
        shared.served_at(url)
    names = {shared: shared.ledger.name for shared in campaigns}
    wanted = invocation.campaign
    chosen = [
        shared
        for shared in campaigns
        if wanted in (None, shared.id) or slug(wanted or "") == slug(names[shared])
    ]
    if not chosen:
        message = f"There is no campaign {f'called {wanted} ' if wanted else ''}to serve."
        raise StoreError("no-campaign", message, suggest("init", "NAME", "--rules", "PACK"))
    return [
        (
            f"The GM's link to {names[shared]}",
            shared.invite(invocation.author, gm=True, url=url, brief=True).link,
        )
        for shared in (chosen if len(chosen) <= MOST_LINKS else ())
    ]


@verb("Ann --character Mira")
@click.argument("name", nargs=-1, required=True)
@click.option("--gm", is_flag=True, help="They may do everything.")
@click.option(
    "--character",
    "characters",
    multiple=True,
    metavar="WHO",
    shell_complete=complete("who"),
    help="Whom they play.",
)
@_url_option
@pass_invocation
def invite_command(
    invocation: Invocation, name: tuple[str, ...], gm: bool, characters: tuple[str, ...], url: str | None
) -> None:
    """Make a member's link and token. For a member, it makes another."""
    from ledger.access import SharedCampaign

    invitation = SharedCampaign(invocation.ledger).invite(" ".join(name), gm, characters, url)
    lines = [
        f"Send this link to {invitation.name} alone. It signs them in as {'a GM' if gm else 'a player'}:",
        f"  {bold(invitation.link)}",
        "For a program, the token is:",
        f"  {invitation.token}",
        dim("Neither can be shown again."),
    ]
    invocation.show(invitation, lambda _: lines)


@verb("--revoke Ann")
@click.option("--revoke", metavar="NAME", help="End all of a member's links and tokens.")
@click.option("--hand", nargs=2, metavar="WHO NAME", help="Make a member the only player of a character.")
@pass_invocation
def members_command(invocation: Invocation, revoke: str | None, hand: tuple[str, str] | None) -> None:
    """List the members, revoke one, or hand one a character."""
    from ledger.access import SharedCampaign

    shared = SharedCampaign(invocation.ledger)
    if hand:
        shared.hand(*hand)
    if revoke is not None:
        revoke = shared.revoke(revoke)
        if not invocation.json:
            say_lines([f"{revoke}'s links and tokens no longer work. Their entries stay."])
    members = shared.members()
    invocation.show({"members": members}, lambda _: _member_lines(members))


def _member_lines(members: "list[MemberView]") -> Iterator[str]:
    rows = [
        [bold(x.name), "GM" if x.gm else "player", dim(x.since[:10]), ", ".join(x.characters)] for x in members
    ]
    yield from table(rows, indent="") or ["There are no members yet. Try: ledger invite NAME"]
