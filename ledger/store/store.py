"""A store and the campaigns in it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from eventsourcing.application import Application
from eventsourcing.utils import Environment, EnvType

from ledger.errors import Conflict, Misuse, StoreError
from ledger.hints import suggest
from ledger.store.chain import SALVAGE, START
from ledger.store.journal import Journal
from ledger.store.mapper import CATALOGUE, Envelope, LedgerMapper, Listing
from ledger.store.recorder import LedgerRecorder
from ledger.store.sqlite import FileRecorder
from ledger.text import listed, slug

__all__ = ["Listing", "Store", "is_postgres"]


def is_postgres(address: str | Path) -> bool:
    return str(address).startswith(("postgresql://", "postgres://"))


def _recorder_class(address: str) -> Any:
    if not is_postgres(address):
        return FileRecorder
    try:
        from ledger.store.postgres import DatabaseRecorder
    except ImportError:
        hint = 'Install Campaign Ledger again with its "postgres" extra.'
        raise StoreError("no-driver", "PostgreSQL needs a driver that is not installed.", hint) from None
    return DatabaseRecorder


class Store(Application[str]):
    """A campaign's stream is a gapless log, so its followers read on from an entry's number. The notification
    log is not used: on PostgreSQL it would make every campaign wait for every other's writes."""

    recorder: LedgerRecorder  # type: ignore[assignment]

    def __init__(self, address: str | Path, create: bool = False) -> None:
        self.address, self._create = str(address), create  # the address may hold a password
        super().__init__(_recorder_class(self.address).environment(self.address))
        self.where = self.recorder.where

    def construct_env(self, name: str, env: EnvType | None = None) -> Environment:
        """Without the process's own, in which a stray variable could redirect or encrypt a campaign."""
        return Environment(name, {**(env or {}), "ORIGINATOR_ID_TYPE": "text"})

    def construct_mapper(self) -> LedgerMapper:
        return LedgerMapper(self.construct_transcoder())

    def construct_recorder(self) -> Any:
        try:
            return _recorder_class(self.address)(self.factory, self.closing, self.address, self._create)
        except BaseException:
            self.close()
            raise

    def stream(self, stream: str, after: int | None = None) -> list[Envelope]:
        return cast(list[Envelope], list(self.events.get(stream, gt=after)))

    def campaigns(self) -> list[Listing]:
        used = self.recorder.in_use()  # asked first, since another process may be founding one
        with suppress(ValueError, TypeError):
            known = [event.body for event in self.stream(CATALOGUE)]
            if known or not used:
                return known
        raise StoreError("damaged", f"{self.where} has lost its list of campaigns.", SALVAGE)

    def journal(self, campaign: str | None = None) -> Journal:
        """The campaign with that name or id; with none, the only one."""
        known = self.campaigns()
        fitting = [
            one for one in known if campaign is None or campaign == one.id or slug(campaign) == slug(one.name)
        ]
        if len(fitting) == 1:
            return Journal(self, fitting[0].id)
        if not known:
            raise StoreError("no-store", f"{self.where} holds no campaign.", START)
        hint = suggest("--campaign", "NAME", label=f"Choose {listed([one.name for one in known], 'or')}")
        if fitting:
            raise Misuse("which-campaign", f"{self.where} holds {len(known)} campaigns.", hint)
        raise StoreError("no-campaign", f'{self.where} holds no campaign called "{campaign}".', hint)

    def check_can_add(self, listing: Listing) -> None:
        one_file, elsewhere = self.recorder.one_campaign, suggest("--store", "FILE", label="Name another file")
        for other in self.campaigns():
            if one_file or other.id == listing.id or slug(other.name) == slug(listing.name):
                message = f"{self.where} already holds {other.name}."
                raise Conflict("campaign-exists", message, elsewhere if one_file else "Choose another name.")

    @contextmanager
    def founding(self, listing: Listing) -> Iterator[Journal]:
        """A new campaign's journal. It is listed if the block succeeds, and never over another."""
        with self.recorder.writing(CATALOGUE):
            self.check_can_add(listing)
            self.save(Envelope(CATALOGUE, len(self.campaigns()) + 1, listing))
            journal = Journal(self, listing.id)
            with journal.writing():
                yield journal
