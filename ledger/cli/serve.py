"""The service, and its members."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb
from ledger.cli.terminal import bold, dim, say_lines, table, wrap, yellow
from ledger.errors import Refusal, StoreError
from ledger.hints import hint_of, suggest
from ledger.text import listed
from ledger.web.loopback import is_this_computer

if TYPE_CHECKING:
    from ledger.access import CampaignDirectory, SharedCampaign
    from ledger.access.shared_campaign import MemberView
    from ledger.web.guards import Site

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


@verb("--wifi")
@click.option("--wifi", is_flag=True, help="Let in the phones and computers on your own network.")
@click.option("--port", type=click.IntRange(0, 65535), help="8420 otherwise; 0 takes any that is free.")
@click.option("--host", help="The address to listen on; only this machine otherwise.")
@_url_option
@click.option(
    "--rate",
    type=click.IntRange(0),
    default=100,
    help="Requests a second for each member, 100 otherwise; 0 lifts the limit.",
)
@pass_invocation
def serve_command(
    invocation: Invocation, wifi: bool, port: int | None, host: str | None, url: str | None, rate: int
) -> None:
    """Share the ledger with the table, as pages and an API.

    The store may also be a folder of .ledger files.
    """
    from ledger.cli.network import local_addresses
    from ledger.web.server import listen, serve, site_of

    invocation.check_is_a_store()
    addresses = local_addresses() if wifi and not (host or url) else []
    if wifi and not (host or url or addresses):
        raise Refusal("no-network", "This computer is not on a network.", "Join the Wi-Fi, and try again.")
    invocation.close()  # looking for a pack's own commands may have opened it
    everywhere = "0.0.0.0"
    with (
        _directory(invocation) as directory,
        listen(host or (everywhere if wifi else "127.0.0.1"), port) as listener,
    ):
        site = site_of(listener, url)
        if addresses:
            site = replace(site, url=f"http://{addresses[0]}:{listener.getsockname()[1]}")
        directory.url = site.url
        links = _gm_links(invocation, directory, site.url)
        lines = list(_serving_lines(site, links, addresses[1:]))
        said = {"url": site.url, "link": links[0][1] if links else None, "links": dict(links)}
        serve(directory, listener, site, rate, ready=lambda: invocation.show(said, lambda _: lines))


def _directory(invocation: Invocation) -> "CampaignDirectory":
    from ledger.access import CampaignDirectory

    try:
        return CampaignDirectory(invocation.address)
    except StoreError as error:
        if error.rule == "no-store" and "://" not in invocation.address:
            error.help = hint_of(
                suggest("serve", "--store", ".", "--wifi", label="To start a campaign in the browser"),
                suggest("demo", "--serve", label="To look around a played one"),
            )
        raise


def _serving_lines(site: "Site", links: list[tuple[str, str]], others: list[str]) -> Iterator[str]:
    yield f"Serving at {site.url}. Leave this window open while you play; Ctrl+C stops it."
    yield ""
    for name, link in links:
        yield f"{name}: {bold(link)}"
    if links:
        yield from wrap(
            "Open it in your browser within a day, and keep it from the players. Each start prints a new one."
        )
    else:
        yield "For a GM's link: ledger invite NAME --gm --campaign CAMPAIGN"
    yield ""
    if not (site.open or site.stated):
        yield from wrap(
            "Only this computer can reach it. To let in the players' phones, stop it and start it again "
            "with --wifi."
        )
        return
    yield "To bring in the players:"
    steps = ["Have them join the same Wi-Fi as this computer."] if site.exposed else []
    steps += ["In your browser, choose Desk, then Members, and invite each by name."]
    steps += ["They point their phone's camera at the code that appears, or you send them the link."]
    for number, step in enumerate(steps, 1):
        yield from wrap(step, f"  {number}. ")
    if site.exposed:
        yield ""
        yield from wrap(
            "If this computer asks whether to allow connections, say yes. Anyone on this network can read the "
            "traffic, so use one that you trust."
        )
    if others:
        yield from wrap(
            f"If phones cannot connect, try --host with another of its addresses: {', '.join(others)}."
        )


def _gm_links(invocation: Invocation, directory: "CampaignDirectory", url: str) -> list[tuple[str, str]]:
    """A campaign that cannot be read or written is named, and keeps none of the others from being served."""

    def served(shared: "SharedCampaign") -> "SharedCampaign":
        shared.served_at(url)
        return shared

    def link(shared: "SharedCampaign") -> list[tuple[str, str]]:
        if shared not in chosen:
            return []
        invitation = shared.invite(invocation.author, gm=True, url=url, brief=True)
        return [(f"The GM's link to {shared.ledger.name}", invitation.link)]

    if not directory.campaigns() and directory.can_add:
        return [("To start a campaign", f"{url}/join/{directory.opening_key}")]
    wanted = invocation.campaign
    if not (chosen := [shared for shared in directory.each(served) if shared.is_called(wanted)]):
        message = f"There is no campaign {f'called {wanted} ' if wanted else ''}to serve."
        raise StoreError("no-campaign", message, suggest("init", "NAME", "--rules", "PACK"))
    return [one for some in directory.each(link) for one in some] if len(chosen) <= MOST_LINKS else []


def in_folder(invocation: Invocation) -> Invocation:
    """These commands take the folder that `serve` was given, as well as one of its files."""
    if "://" in invocation.address or not Path(invocation.address).expanduser().is_dir():
        return invocation
    invocation.close()
    with _directory(invocation) as directory:
        found = [one.ledger for one in directory.campaigns() if one.is_called(invocation.campaign)]
        if len(found) != 1:
            names = listed((one.ledger.name for one in directory.campaigns()), "and") or "no campaign"
            hint = suggest("--campaign", "NAME", label="Say which")
            raise StoreError("which-campaign", f"That folder holds {names}.", hint)
        invocation.store, invocation.campaign = found[0].where, None
    return invocation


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
    from ledger.access import operations

    invitation = in_folder(invocation).call(operations.invite, " ".join(name), gm, list(characters), url)
    lines = [
        f"Send this link to {invitation.name} alone. It signs them in as {'a GM' if gm else 'a player'}:",
        f"  {bold(invitation.link)}",
        "For a program, the token is:",
        f"  {invitation.token}",
        dim("Neither can be shown again."),
        *map(yellow, invitation.remarks),
    ]
    if invitation.remarks:
        lines.append("To make them its only player: ledger members --hand CHARACTER NAME")
    if is_this_computer(invitation.link) and not gm:
        lines.append("This link works only on this computer. For a phone, serve with --wifi first.")
    invocation.show(invitation, lambda _: lines)


@verb("--revoke Ann")
@click.option("--revoke", metavar="NAME", help="End all of a member's links and tokens.")
@click.option("--hand", nargs=2, metavar="WHO NAME", help="Make a member the only player of a character.")
@pass_invocation
def members_command(invocation: Invocation, revoke: str | None, hand: tuple[str, str] | None) -> None:
    """List the members, revoke one, or hand one a character."""
    from ledger.access import operations

    call = in_folder(invocation).call
    if hand:
        call(operations.hand, *hand)
    if revoke is not None:
        revoke = call(operations.revoke, revoke)
        if not invocation.json:
            say_lines([f"{revoke}'s links and tokens no longer work. Their entries stay."])
    members = call(operations.members)
    invocation.show({"members": members}, lambda _: _member_lines(members))


def _member_lines(members: "list[MemberView]") -> Iterator[str]:
    rows = [
        [bold(x.name), "GM" if x.gm else "player", dim(x.since[:10]), ", ".join(x.characters)] for x in members
    ]
    yield from table(rows, indent="") or ["There are no members yet. Try: ledger invite NAME"]
