"""The campaigns that one server holds: a file, a folder of files, or a PostgreSQL database."""

import logging
import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, Self, TypeVar

from ledger.access.member_access import MemberAccess
from ledger.access.policy import gm_only
from ledger.access.shared_campaign import Invitation, SharedCampaign, campaign_of
from ledger.domain.entry import Entry
from ledger.errors import Conflict, Refusal, StoreError, unknown
from ledger.hints import suggest
from ledger.rulebook.loading import bundled, load_pack, load_text
from ledger.rulebook.schema import Pack
from ledger.service.author import Author
from ledger.service.ledger import Ledger
from ledger.service.repository import Repository
from ledger.store.copying import origin_of
from ledger.store.journal import Journal
from ledger.store.store import Store, is_postgres
from ledger.text import slug

log = logging.getLogger(__name__)
T = TypeVar("T")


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


def _is_there(shared: SharedCampaign) -> bool:
    try:
        return any(listing.id == shared.id for listing in shared.ledger.store.campaigns())
    except StoreError:
        return False


class CampaignDirectory:
    def __init__(self, address: str | Path) -> None:
        path = Path(address).expanduser()
        self.folder = path if not is_postgres(address) and path.is_dir() else None
        self._shared = None if self.folder else Store(address, create=is_postgres(address))
        self._files: dict[Path, SharedCampaign] = {}
        self.served: dict[str, SharedCampaign] = {}
        self._reported: set[str] = set()
        self._being_made: Path | None = None
        self._lock, self._founding = threading.Lock(), threading.Lock()
        self._closing = threading.Event()
        self.opening_key = secrets.token_hex(24)  # starts the first campaign of an empty server
        self.first: Invitation | None = None  # its founder's, once that key has been used
        self.url: str | None = None  # where it is served

    @property
    def can_add(self) -> bool:
        """Whether another campaign can be started here."""
        return self._shared is None or not self._shared.recorder.one_campaign

    def campaigns(self) -> list[SharedCampaign]:
        """Looks again, since a campaign may have been started, or its file moved, removed or replaced."""
        with self._lock:
            if self._shared:
                known = [listing.id for listing in self._shared.campaigns()]
                return [self.served.get(one) or self._serve(self._shared, one) for one in known]
            self._files = {file: shared for file, shared in self._files.items() if _is_there(shared)}
            # Of a file and its copy, the one whose name is shorter is taken to be the original.
            files = sorted(self.folder.glob("*.ledger"), key=lambda f: len(f.name)) if self.folder else []
            for file in files:
                if file not in self._files and file != self._being_made:
                    with self._passing_over(file):
                        self._open_file(file)
            return list(self._files.values())

    def _serve(self, store: Store, campaign: str) -> SharedCampaign:
        self.served[campaign] = SharedCampaign(Ledger(store, Repository(Journal(store, campaign))))
        return self.served[campaign]

    def _open_file(self, file: Path) -> None:
        with ExitStack() as unless_served:
            journal = (store := unless_served.enter_context(Store(file))).journal()
            if origin := origin_of(journal):  # it has no members, so it must never take the campaign's place
                raise StoreError("copy", f"It is a fork of {origin.where}, and is served only by itself.")
            if (twin := self.served.get(journal.id)) and twin in self._files.values():
                raise StoreError("copy", f"It is a copy of {twin.ledger.store.where}.")
            self._files[file] = self._serve(store, journal.id)
            unless_served.pop_all()

    @contextmanager
    def _passing_over(self, what: object) -> Iterator[None]:
        """Whatever is wrong with one campaign, it is named once, and the others go on."""
        try:
            yield
        except Exception as problem:
            if (message := f"{what} cannot be served. {problem}") not in self._reported:
                self._reported.add(message)
                log.warning(message)

    def each(self, start: Callable[[SharedCampaign], T]) -> list[T]:
        """What `start` gives for every campaign that can be read and does not fail it. A lone file's error
        is raised, since there is then nothing to serve."""
        results = []
        for shared in self.campaigns():
            where = shared.ledger.store.where if self.folder else f"Campaign {shared.id}"
            with self._passing_over(where) if self.can_add else nullcontext():
                shared.ledger.about()
                results.append(start(shared))
        return results

    def shared(self, campaign: str) -> SharedCampaign | None:
        known = self.served.get(campaign)
        if not known or (self.folder and not Path(known.ledger.store.where).exists()):
            self.campaigns()
        return self.served.get(campaign)

    def accesses(self, tokens: list[str]) -> list[MemberAccess]:
        """A browser may hold tokens of several campaigns, and one that is damaged must not hide the others."""
        found, problems = [], []
        for token in tokens:
            try:
                if access := self.access(token):
                    if len(tokens) > 1:
                        access.ledger.about()
                    found.append(access)
            except StoreError as problem:
                problems.append(problem)
        if problems and not found:
            raise problems[0]
        return found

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
        if any(map(self.opens, tokens)):
            return Author.name
        for access in self.accesses(tokens):
            if access.gm:
                return access.name
        raise gm_only("Only a GM can start a campaign.")

    @contextmanager
    def _space_for(self, name: str, hint: str) -> Iterator[Store | Path]:
        if not self.can_add:
            message = "This server holds one file, and a file holds one campaign."
            folder = suggest("serve", "--store", "FOLDER", label="To start more, serve a folder")
            raise Conflict("one-campaign", message, folder)
        with self._founding:
            try:
                if self.folder:
                    stem = "".join(x for x in slug(name) if x.isalnum() or x == "-")[:40] or "campaign"
                    files = (self.folder / f"{stem}{f'-{n}' if n > 1 else ''}.ledger" for n in count(1))
                    self._being_made = next(file for file in files if not file.exists())
                    yield self._being_made
                elif self._shared:
                    yield self._shared
            except Conflict:  # its own words would name another's campaign
                message = "That campaign, or another of its name, is here already. It stays as it is."
                raise Conflict("campaign-exists", message, hint) from None
            finally:
                self._being_made = None

    def _found(self, name: str, begin: Callable[[Store | Path], str], hint: str) -> SharedCampaign:
        """`begin` starts or restores a campaign where it is told to, and names it."""
        with self._space_for(name, hint) as space:
            name = begin(space)
            with Store(space) if isinstance(space, Path) else nullcontext(space) as store:
                campaign = store.journal(name).id
            if isinstance(space, Path) and any(other.id == campaign for other in self.campaigns()):
                space.unlink()
                raise Conflict("campaign-exists", "It is a backup of a campaign that is served.")
        self.campaigns()
        if self.url:
            self.served[campaign].served_at(self.url)
        return self.served[campaign]

    def _welcome(self, shared: SharedCampaign, founder: str, url: str) -> Invitation:
        namesake = shared.memberships.read().members.get(slug(founder))  # a backup may have a player so named
        invitation = shared.invite(Author.name if namesake and not namesake.gm else founder, gm=True, url=url)
        if self.campaigns() == [shared]:
            self.first = invitation
        return invitation

    def _begun_under(self, key: str, founder: str) -> SharedCampaign | None:
        """The campaign that this request started before, when its answer was lost."""

        def first_of(shared: SharedCampaign) -> tuple[SharedCampaign, Entry]:
            with shared.ledger.repository.reading():
                return shared, shared.ledger.repository.journal.own[0]

        for shared, first in self.each(first_of):
            if (first.author, first.key) == (founder, key):
                members = shared.memberships.read().members
                if members and not getattr(members.get(slug(founder)), "gm", False):
                    raise Conflict("campaign-exists", "You have started it already, and are no longer its GM.")
                return shared
        return None

    def start(
        self, founder: str, name: str, pack: Pack, url: str, key: str | None = None, **options: Any
    ) -> Invitation:
        """A repeat with the same key gets a link to the same campaign, so nobody may be able to guess it."""
        if key and (shared := self._begun_under(key, founder)):
            return self._welcome(shared, founder, url)

        def begin(space: Store | Path) -> str:
            ledger = Ledger.start(space, name, pack, founder, key=key, **options)
            with ledger if isinstance(space, Path) else nullcontext():
                return ledger.about().name

        return self._welcome(self._found(name, begin, "Choose another name."), founder, url)

    def restore(self, founder: str, source: BinaryIO, name: str, url: str) -> Invitation:
        """The founder is a GM of it, beside the members that the backup holds."""
        from ledger.access.worker import is_short, run_apart
        from ledger.exchange.backup.format import restore_as_new

        remarks: list[str] = []

        def begin(space: Store | Path) -> str:
            if is_short(source):
                report = restore_as_new(space, source, name)
            else:
                address = space if isinstance(space, Path) else space.address
                report = run_apart(self._closing, restore_as_new, address, source, name)
            remarks.extend(remark.message for remark in report.remarks)
            return str(report.campaign)

        hint = "To go back to the backup, ask whoever runs the server to take that campaign away first."
        invitation = self._welcome(self._found(Path(name).stem, begin, hint), founder, url)
        invitation.remarks = remarks
        return invitation

    def _stores(self) -> set[Store]:
        return {shared.ledger.store for shared in list(self.served.values())} | {*filter(None, [self._shared])}

    def stop_writing(self) -> None:
        """Writes that wait, or are far from done, are refused, so that each is answered before the end."""
        self._closing.set()
        for store in self._stores():
            store.closing.set()

    def close(self) -> None:
        for store in self._stores():
            store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
