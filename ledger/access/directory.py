"""The campaigns that one server holds: a file, a folder of files, or a PostgreSQL database."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import BinaryIO, Self

from ledger.access.member_access import MemberAccess
from ledger.access.policy import gm_only
from ledger.access.shared_campaign import Invitation, SharedCampaign, campaign_of
from ledger.errors import Conflict, LedgerError, Refusal, StoreError, unknown
from ledger.hints import suggest
from ledger.rulebook.loading import bundled, load_pack, load_text
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.ledger import Ledger
from ledger.service.repository import Repository
from ledger.store.journal import Journal
from ledger.store.store import Store, is_postgres
from ledger.text import slug

log = logging.getLogger(__name__)


class NotSignedIn(Refusal):
    http_status = 401

    def __init__(self) -> None:
        message = "This needs a member's link or token, and one that has not been revoked."
        super().__init__("not-signed-in", message, "Ask the GM for an invitation.")


def pack_from(text: str, name: str = "house.toml") -> Pack:
    """A bundled pack's name, or a pack's text. Never a file: no request may name a path on the server."""
    if text.strip() in bundled():
        return load_pack(text.strip())
    if "=" not in text:
        raise unknown("pack", text, bundled())
    return load_text(text, name)


class CampaignDirectory:
    def __init__(self, address: str | Path) -> None:
        path = Path(address).expanduser()
        self.folder = path if not is_postgres(address) and path.is_dir() else None
        self._shared = None if self.folder else Store(address, create=is_postgres(address))
        self._files: dict[Path, Store] = {}
        self.served: dict[str, SharedCampaign] = {}
        self._passed_over: set[Path] = set()
        self._lock = threading.RLock()
        self.opening_key = secrets.token_hex(24)  # starts the first campaign of an empty server

    @property
    def can_add(self) -> bool:
        """Whether another campaign can be started here."""
        return self._shared is None or not self._shared.recorder.one_campaign

    def campaigns(self) -> list[SharedCampaign]:
        """Looks again, since the command line or another server may have started one."""
        with self._lock:
            if self._shared:
                self._open(self._shared)
            # Of a file and its copy, the one whose name is shorter is taken to be the original.
            files = sorted(self.folder.glob("*.ledger"), key=lambda f: len(f.name)) if self.folder else []
            for file in (file for file in files if file not in self._files):
                self._open_file(file)
            return list(self.served.values())

    def _open(self, store: Store) -> None:
        for listing in store.campaigns():
            if listing.id not in self.served:
                self.served[listing.id] = SharedCampaign(Ledger(store, Repository(Journal(store, listing.id))))

    def _open_file(self, file: Path) -> None:
        store = None
        try:
            store = Store(file)
            if (twin := self.served.get(store.journal().id)) is not None:
                raise StoreError("copy", f"It is a copy of {twin.ledger.store.where}.")
            self._open(store)
            self._files[file] = store
        except LedgerError as error:
            if store:
                store.close()
            if file not in self._passed_over:
                log.warning("%s is not served. %s", file, error.message)
            self._passed_over.add(file)

    def shared(self, campaign: str) -> SharedCampaign | None:
        if campaign not in self.served:
            self.campaigns()
        return self.served.get(campaign)

    def access(self, token: str) -> MemberAccess | None:
        shared = self.shared(campaign_of(token))
        return MemberAccess.taken(shared, shared.memberships.read(), token) if shared else None

    def opens(self, token: str) -> bool:
        return (
            secrets.compare_digest(token.encode(errors="replace"), self.opening_key.encode())
            and not self.campaigns()
        )

    def founder(self, tokens: list[str]) -> str:
        """The name of someone who may start a campaign: any GM here, or whoever started an empty server."""
        for token in tokens:
            if self.opens(token):
                return Author.name
            if (access := self.access(token)) and access.gm:
                return access.name
        raise gm_only("Only a GM can start a campaign.")

    @contextmanager
    def _space_for(self, name: str) -> Iterator[Store | Path]:
        if not self.can_add:
            message = "This server holds one file, and a file holds one campaign."
            hint = suggest("serve", "--store", "FOLDER", label="To start more, serve a folder")
            raise Conflict("one-campaign", message, hint)
        with self._lock:
            try:
                if self.folder:
                    stem = "".join(x for x in slug(name) if x.isalnum() or x == "-")[:40] or "campaign"
                    files = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.ledger" for n in count(1))
                    yield next(file for file in files if not file.exists())
                elif self._shared:
                    yield self._shared
            except Conflict:  # its own words would name another's campaign
                message = "That campaign, or another of its name, is here already. It stays as it is."
                raise Conflict("campaign-exists", message, "Choose another name or store.") from None

    def found(self, founder: str, name: str, begin: Callable[[Store | Path], str], url: str) -> Invitation:
        """`begin` starts or restores a campaign where it is told to, and names it. The founder is its GM."""
        with self._space_for(name) as space:
            name = begin(space)
            with Store(space) if isinstance(space, Path) else nullcontext(space) as store:
                campaign = store.journal(name).id
            if campaign in self.served and isinstance(space, Path):
                space.unlink()
                raise Conflict("campaign-exists", "It is a backup of a campaign that is served.")
            self.campaigns()
        return self.served[campaign].invite(founder, gm=True, url=url)

    def start(self, founder: str, name: str, pack: Pack, url: str) -> Invitation:
        def begin(space: Store | Path) -> str:
            ledger = Ledger.start(space, name, pack, founder)
            with ledger if isinstance(space, Path) else nullcontext():
                return ledger.about().name

        return self.found(founder, name, begin, url)

    def restore(self, founder: str, source: BinaryIO, name: str, url: str) -> Invitation:
        from ledger.exchange.backup.format import restore

        def begin(space: Store | Path) -> str:
            # A longer backup would add to a campaign that is here, and this founder may be no member of it.
            if isinstance(space, Store) and restore(space, source, name, dry_run=True).already:
                raise Conflict("campaign-exists", "It is a backup of a campaign that is served.")
            return str(restore(space, source, name).campaign)

        return self.found(founder, Path(name).stem, begin, url)

    def close(self) -> None:
        for store in (self._shared, *self._files.values()):
            if store:
                store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
