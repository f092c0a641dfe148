"""The tokens that `ledger login` keeps: a private file for each, in the user's config folder."""

import os
import re
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import mkstemp
from urllib.parse import urlsplit

import click

from ledger.errors import Misuse, Refusal
from ledger.hints import suggest
from ledger.text import slug
from ledger.views.entry import View

LOG_IN = suggest("login", "LINK", label="Log in with the link that the GM sent")
_APP = "campaign-ledger"
_PORTS = {"http": 80, "https": 443}
_TOKEN = re.compile(r"[\w-]{1,200}", re.ASCII)


class Login(View):
    server: str
    id: str
    campaign: str
    member: str
    gm: bool

    def fits(self, campaign: str | None, member: str | None) -> bool:
        called = campaign is None or campaign == self.id or slug(campaign) == slug(self.campaign)
        return called and (member is None or slug(member) == slug(self.member))


class Kept(Login):
    token: str
    order: int = 0  # the highest is the newest

    @property
    def file(self) -> Path:
        name = sha256(f"{self.server} {self.id} {slug(self.member)}".encode()).hexdigest()[:24]
        return _folder() / f"{name}.json"

    def shown(self) -> Login:
        return Login(**self.model_dump(exclude={"token", "order"}))


def server_and_path(address: str) -> tuple[str, str]:
    """The scheme, host and port in one spelling, since a token goes only where all three are its own."""
    with suppress(ValueError):
        parts = urlsplit(address.strip())
        if parts.scheme in _PORTS and parts.hostname and "@" not in parts.netloc and " " not in parts.netloc:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
            port = "" if parts.port in (None, _PORTS[parts.scheme]) else f":{parts.port}"
            return f"{parts.scheme}://{host}{port}", parts.path.rstrip("/")
    message = "A server's address is http://HOST or https://HOST, perhaps with :PORT."
    raise Misuse("bad-address", message, "Copy it from the link that the GM sent.")


def server_of(address: str) -> str:
    server, path = server_and_path(address)
    if path:  # it may be a member's link, so it is not repeated
        raise Misuse("bad-address", f"A server's address has no path: give only {server}.", LOG_IN)
    return server


def checked_token(token: str) -> str:
    if not _TOKEN.fullmatch(token := token.strip()):
        raise Refusal(
            "bad-token", "That is not a member's token, which has only letters, digits and _.", LOG_IN
        )
    return token


def _folder() -> Path:
    stated = os.environ.get("XDG_CONFIG_HOME")  # which click honours on only some systems
    return Path(Path(stated, _APP) if stated else click.get_app_dir(_APP), "logins")


def kept() -> list[Kept]:
    """Newest first. One that cannot be read is as good as none: logging in again replaces it."""
    found = []
    for file in _folder().glob("*.json"):
        with suppress(OSError, ValueError):
            found.append(Kept.model_validate_json(file.read_bytes()))
    return sorted(found, key=lambda one: -one.order)


def keep(login: Login, token: str) -> None:
    one = Kept(**dict(login), token=token, order=max((other.order for other in kept()), default=0) + 1)
    _folder().mkdir(0o700, parents=True, exist_ok=True)
    handle, draft = mkstemp(dir=_folder())  # which only its owner may read
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(one.model_dump_json())
    Path(draft).replace(one.file)


def forget(login: Kept) -> None:
    login.file.unlink(missing_ok=True)


def token_for(server: str, campaign: str | None, member: str | None) -> str:
    if token := os.environ.get("LEDGER_TOKEN", "").strip():
        return checked_token(token)
    ours = [one for one in kept() if one.server == server]
    if not ours:
        raise Refusal(
            "not-signed-in", f"You have not logged in to {server}, and LEDGER_TOKEN is not set.", LOG_IN
        )
    fitting = [one for one in ours if one.fits(campaign, member)] or [x for x in ours if x.fits(campaign, None)]
    return checked_token((fitting or ours)[0].token)
