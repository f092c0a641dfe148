"""Logging in to a server, and out again."""

import sys
from urllib.parse import urlsplit

import click

from ledger.cli.context import DEFAULT_STORE, Invocation, pass_invocation, verb
from ledger.cli.terminal import bold, dim, green, table, wrap, yellow
from ledger.errors import Misuse
from ledger.remote import logins
from ledger.remote.logins import Login
from ledger.service.author import GM
from ledger.service.ledger import is_server

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def _role(login: Login) -> str:
    return "a GM" if login.gm else "a player"


@verb("https://ledger.example.org/join/TOKEN")
@click.argument("link", required=False, metavar="[LINK|-]")
@pass_invocation
def login_command(invocation: Invocation, link: str | None) -> None:
    """Use a campaign on a server, with a member's link.

    With - the link is read from standard input, which keeps it out of the shell's history. With no link, it
    lists your logins.
    """
    from ledger.remote.client import RemoteLedger

    if link is None:
        found = [one.shown() for one in logins.kept()]
        rows = [[bold(one.campaign), one.server, f"as {one.member}, {_role(one)}"] for one in found]
        lines = table(rows, indent="") or ["You are not logged in anywhere. Try: ledger login LINK"]
        return invocation.show({"logins": found}, lambda _: lines)
    server, path = logins.server_and_path(sys.stdin.readline(2000) if link == "-" else link)
    if not path.startswith("/join/"):
        raise Misuse(
            "bad-link", f"A member's link begins with {server}/join/.", "Ask the GM for an invitation."
        )
    ledger = RemoteLedger.invited(server, path.removeprefix("/join/"))
    login = ledger.login
    lines = [green(f"You are logged in to {login.campaign} as {login.member}, {_role(login)}.")]
    lines += wrap(f"Commands now go to {server}, in any folder that has no {DEFAULT_STORE} of its own.")
    lines += [f"To be sure of it, add {bold(f'--store {server}')}"]
    if server.startswith("http:") and urlsplit(server).hostname not in _THIS_MACHINE:
        lines += map(yellow, wrap("The address is not https, so anyone on the network can read the traffic."))
    return invocation.show(login, lambda _: lines)


@verb("--all")
@click.argument("server", required=False, metavar="[ADDRESS]")
@click.option("--all", "everywhere", is_flag=True, help="Every login that fits, and not only the newest.")
@pass_invocation
def logout_command(invocation: Invocation, server: str | None, everywhere: bool) -> None:
    """Forget the newest login, or those of one server."""
    server = server or (invocation.store if is_server(invocation.store) else None)
    server = server and logins.server_and_path(server)[0]
    member = None if invocation.author == GM else invocation.author
    found = [x for x in logins.kept() if server in (None, x.server) and x.fits(invocation.campaign, member)]
    found = found if everywhere or server else found[:1]
    for one in found:
        logins.forget(one)
    lines = [f"You are logged out of {one.campaign} at {one.server}, as {one.member}." for one in found]
    lines += [dim("The link itself works until the GM revokes it.") if found else "There is no such login."]
    invocation.show({"logged_out": [one.shown() for one in found]}, lambda _: lines)
