"""A store and the campaigns in it."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from eventsourcing.persistence import StoredEvent

from ledger.errors import Conflict, Misuse, StoreError
from ledger.store.chain import SALVAGE
from ledger.store.journal import Journal
from ledger.store.sqlite import SQLiteStreams
from ledger.store.streams import Streams
from ledger.text import listed, slug

_CATALOGUE = "campaigns"


class Listing(NamedTuple):
    id: str
    name: str


def is_postgres(address: str | Path) -> bool:
    return str(address).startswith(("postgresql://", "postgres://"))


class Store:
    def __init__(self, address: str | Path, create: bool = False) -> None:
        self.streams: Streams
        if not is_postgres(address):
            self.streams = SQLiteStreams(Path(address).expanduser(), create)
            return
        try:
            from ledger.store.postgres import PostgresStreams
        except ImportError:
            hint = 'Install Campaign Ledger again with its "postgres" extra.'
            raise StoreError("no-driver", "PostgreSQL needs a driver that is not installed.", hint) from None
        self.streams = PostgresStreams(str(address), create)

    def campaigns(self) -> list[Listing]:
        used = self.streams.in_use()  # asked first, since another process may be founding one
        with suppress(ValueError, TypeError):
            known = [Listing(**json.loads(state)) for _, _, state in self.streams.select(_CATALOGUE)]
            if known or not used:
                return known
        raise StoreError("damaged", f"{self.streams.name} has lost its list of campaigns.", SALVAGE)

    def journal(self, campaign: str | None = None) -> Journal:
        """The campaign with that name or id; with none, the only one."""
        known, where = self.campaigns(), self.streams.name
        fitting = [
            one for one in known if campaign is None or campaign == one.id or slug(campaign) == slug(one.name)
        ]
        if len(fitting) == 1:
            return Journal(self.streams, fitting[0].id)
        if not known:
            raise StoreError("no-store", f"{where} holds no campaign.", "ledger init NAME --rules PACK")
        hint = f"Choose one with --campaign: {listed([one.name for one in known], 'or')}."
        if fitting:
            raise Misuse("which-campaign", f"{where} holds {len(known)} campaigns.", hint)
        raise StoreError("no-campaign", f'{where} holds no campaign called "{campaign}".', hint)

    def check_can_add(self, listing: Listing) -> None:
        for other in self.campaigns():
            if self.streams.one_campaign or other.id == listing.id or slug(other.name) == slug(listing.name):
                hint = (
                    "Name another file with --store." if self.streams.one_campaign else "Choose another name."
                )
                raise Conflict("campaign-exists", f"{self.streams.name} already holds {other.name}.", hint)

    @contextmanager
    def founding(self, listing: Listing) -> Iterator[Journal]:
        """A new campaign's journal. It is listed if the block succeeds, and never over another."""
        with self.streams.writing(_CATALOGUE):
            self.check_can_add(listing)
            state = json.dumps(listing._asdict()).encode()
            self.streams.insert([StoredEvent(_CATALOGUE, len(self.campaigns()) + 1, "", state)])
            journal = Journal(self.streams, listing.id)
            with journal.writing():
                yield journal

    def close(self) -> None:
        self.streams.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *raised: object) -> None:
        self.close()
