"""What a backup holds beside the entries: the table's settings, members and proposals, without tokens."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

from ledger.domain.membership import (
    FeedMoved,
    Handed,
    Invited,
    Membership,
    MembershipEvent,
    Proposed,
    Served,
    Settings,
    read_event,
)
from ledger.errors import StoreError
from ledger.exchange.report import Remark
from ledger.store.chain import SALVAGE
from ledger.store.journal import Journal
from ledger.store.mapper import MEMBERSHIP, Envelope
from ledger.store.store import Store
from ledger.text import counted, listed

TABLE = b'{"table":'  # begins each of these lines
NONE_HELD = Remark(
    rule="no-table",
    message="This backup holds no members, settings or proposals. The settings are the usual ones, "
    "so sheets are not private.",
)


def moment_of(store: Store, journal: Journal) -> tuple[int, list[MembershipEvent]]:
    """The newest entry's number and the membership's events, as one commit left them both."""
    stream = journal.id + MEMBERSHIP
    try:
        while True:
            stored, head = store.stream(stream), journal.count()
            if [one.originator_version for one in stored] != list(range(1, len(stored) + 1)):
                raise KeyError
            if not store.stream(stream, after=len(stored)):
                folded(events := [one.body for one in stored])
                return head, events
    except (ValueError, KeyError):
        raise StoreError("damaged", "The list of members is damaged.", SALVAGE) from None


def folded(events: Iterable[MembershipEvent]) -> Membership:
    membership = Membership()
    for event in events:
        membership.evolve(event)
    return membership


def portable(events: Iterable[MembershipEvent]) -> Iterator[MembershipEvent]:
    """No token, and no server's address, goes out or comes in. Of a follower, only its last position does."""
    feeds: dict[str, FeedMoved] = {}
    for event in events:
        if isinstance(event, Invited):
            yield event.model_copy(update={"token_hash": "", "expires": None})
        elif isinstance(event, FeedMoved):
            feeds[event.feed] = event
        elif not isinstance(event, Served):
            yield event
    yield from feeds.values()


def salvaged(events: Iterable[MembershipEvent], entries: int) -> Iterator[MembershipEvent]:
    """Those that still make sense, when entries may have been lost whose numbers will be given again."""
    membership = Membership()
    for event in events:
        if isinstance(event, Invited):
            event = event.model_copy(update={"characters": tuple(n for n in event.characters if n <= entries)})
        if isinstance(event, Proposed | FeedMoved) or (isinstance(event, Handed) and event.character > entries):
            continue
        try:
            membership.evolve(event)
        except KeyError:  # it settles a proposal, or revokes a member, that is lost
            continue
        yield event


def lines_of(events: Iterable[MembershipEvent]) -> list[bytes]:
    return [TABLE + event.model_dump_json().encode() + b"}" for event in portable(events)]


def digest_of(lines: list[bytes]) -> str | None:
    return sha256(b"\n".join(lines)).hexdigest() if lines else None


def events_in(lines: list[bytes]) -> list[MembershipEvent]:
    return list(portable(read_event(line[len(TABLE) : -1]) for line in lines))


def save(store: Store, campaign: str, events: list[MembershipEvent]) -> None:
    store.save(*(Envelope(campaign + MEMBERSHIP, version, event) for version, event in enumerate(events, 1)))


def remark_on(events: list[MembershipEvent], restored: bool) -> Remark:
    if not restored:
        message = (
            "The members, settings and proposals here stay as they are: a backup's go only into a new store."
        )
        return Remark(rule="table-kept", message=message)
    table = folded(events)
    changed = [
        f"{name.replace('_', ' ')} {'on' if value else 'off'}"
        for name, value in table.settings
        if value != getattr(Settings(), name)
    ]
    parts = [f"the settings ({listed(changed) if changed else 'the usual ones'})"]
    parts += [f"{counted(len(table.members), 'member')} with their characters"] * bool(table.members)
    parts += [counted(len(table.waiting), "waiting proposal")] * bool(table.waiting)
    again = " Links and tokens are never in a backup, so invite each member again under the same name."
    return Remark(
        rule="table-restored", message=f"It brings back {listed(parts)}.{again * bool(table.members)}"
    )
