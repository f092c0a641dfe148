"""Events to stored rows and back. The library's own mapper imports whatever class a row names, and people
swap these files; here a stream's id says what its rows are."""

import json
from typing import Any, NamedTuple

from eventsourcing.persistence import Mapper, StoredEvent

from ledger.domain.entry import Entry
from ledger.store.chain import seal, topic_of, unseal

CATALOGUE = "campaigns"  # the stream of listings. A campaign's entries are in the stream that has its id
MEMBERSHIP, KEY = "/access", "/key/"  # these follow a campaign's id


class Listing(NamedTuple):
    id: str
    name: str


class Envelope(NamedTuple):
    """A domain event, as the library takes it. A key's body is the last entry that was written under it."""

    originator_id: str
    originator_version: int
    body: Any  # an Entry, a Listing, a membership's event, or a number


class LedgerMapper(Mapper[str]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        stream, version, body = domain_event
        if type(body) is Entry:
            return StoredEvent(stream, version, topic_of(body), seal(body))
        if stream.endswith(MEMBERSHIP):
            return StoredEvent(stream, version, "", body.model_dump_json().encode())
        state = json.dumps(body._asdict() if stream == CATALOGUE else body)
        return StoredEvent(stream, version, "", state.encode())

    def to_domain_event(self, stored_event: StoredEvent) -> Envelope:
        stream, version = str(stored_event.originator_id), stored_event.originator_version
        if stream == CATALOGUE:
            return Envelope(stream, version, Listing(**json.loads(stored_event.state)))
        if "/" not in stream:
            return Envelope(stream, version, unseal(version, stored_event.state))
        if KEY in stream:
            return Envelope(stream, version, int(stored_event.state))
        from ledger.domain.membership import read_event  # most commands never need it

        return Envelope(stream, version, read_event(stored_event.state))
