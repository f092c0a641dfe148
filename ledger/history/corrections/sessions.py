"""The entries to judge again when a session is removed, put in, or has its attendance changed."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from operator import attrgetter

from ledger.domain import events as e
from ledger.domain.campaign import Campaign, Session
from ledger.domain.entry import Entry
from ledger.history.corrections.revision import Revision
from ledger.history.replay import between


def _only_in(
    revision: Revision, one: Campaign, other: Campaign, by: Callable[[Session], object]
) -> Iterator[Entry]:
    """The standing entries of each session that `one` has and `other` lacks, told apart `by` that."""
    shared = set(map(by, other.sessions))
    for session, following in zip(one.sessions, [*one.sessions[1:], None], strict=False):
        if by(session) not in shared:
            inside = between(revision.archive, session.order, following.order if following else None)
            yield from (
                x for x in inside if x.number not in revision.removes and type(x.event) is not e.Redacted
            )


def orphans(revision: Revision, campaign: Campaign) -> list[Entry]:
    """Those whose session is removed."""
    if campaign is revision.today:
        return []
    return list(_only_in(revision, revision.today, campaign, attrgetter("order")))


def moved(revision: Revision, campaign: Campaign) -> list[Entry]:
    if campaign is revision.today:
        return []
    found = [
        *orphans(revision, campaign),
        *_only_in(revision, campaign, revision.today, attrgetter("order", "event.present")),
    ]
    changed = {x.order for x in revision.today.sessions} ^ {x.order for x in campaign.sessions}
    if changed:  # format 1 could book an entry for a session from anywhere after it
        old = takewhile(lambda entry: entry.format == 1, revision.archive.scan(min(changed)[0] + 1))
        found += (
            x for x in old if campaign.counts_toward(x) != campaign.session_at(x.order) and revision.stands(x)
        )
    return found
