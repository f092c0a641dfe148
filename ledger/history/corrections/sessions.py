"""The entries that a revision moves to another session, by removing a session or putting one back."""

from collections.abc import Iterator
from itertools import takewhile

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.history.corrections.revision import Revision
from ledger.history.replay import between


def _only_in(revision: Revision, one: Campaign, other: Campaign) -> Iterator[Entry]:
    """The standing entries of each session that `one` has and `other` lacks."""
    shared = {session.order for session in other.sessions}
    for session, following in zip(one.sessions, [*one.sessions[1:], None], strict=False):
        if session.order not in shared:
            inside = between(revision.archive, session.order, following.order if following else None)
            yield from (
                x for x in inside if x.number not in revision.removes and type(x.event) is not e.Redacted
            )


def orphans(revision: Revision, campaign: Campaign) -> list[Entry]:
    """Those whose session is removed."""
    return list(_only_in(revision, revision.today, campaign))


def moved(revision: Revision, campaign: Campaign) -> list[Entry]:
    found = [*orphans(revision, campaign), *_only_in(revision, campaign, revision.today)]
    changed = {x.order for x in revision.today.sessions} ^ {x.order for x in campaign.sessions}
    if changed:  # format 1 could book an entry for a session from anywhere after it
        old = takewhile(lambda entry: entry.format == 1, revision.archive.scan(min(changed)[0] + 1))
        found += (
            x for x in old if campaign.counts_toward(x) != campaign.session_at(x.order) and revision.stands(x)
        )
    return found
