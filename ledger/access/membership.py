"""A campaign's membership, through the application's repository."""

from ledger.domain.membership import Membership, MembershipEvent, Settings, project
from ledger.errors import StoreError
from ledger.store.mapper import MEMBERSHIP, Envelope
from ledger.store.store import Store

__all__ = ["MembershipRepository", "Settings"]


class MembershipRepository:
    """The library's cache would keep what a transaction rolls back, or a restored store no longer holds."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._store, self._id = store, campaign + MEMBERSHIP
        self._cached: tuple[object, Membership] = [], Membership()  # with the newest row that it was made from

    @property
    def last_read(self) -> Membership:
        return self._cached[1]

    def read(self) -> Membership:
        recorder, (known, membership) = self._store.recorder, self._cached
        if (newest := recorder.select_rows(self._id, desc=True, limit=1)) == known:
            return membership
        version = membership.version
        try:
            if known and recorder.select_rows(self._id, gt=version - 1, lte=version) == known:
                membership = project(membership, self._store.events.get(self._id, gt=version))
            else:
                membership = self._store.repository.get(self._id, projector_func=project)
        except (ValueError, KeyError):
            message = "The list of members is damaged, or was written by a newer release."
            raise StoreError("damaged", message, "Upgrade, or restore a backup and invite again.") from None
        if not recorder.is_writing:
            self._cached = newest, membership
        return membership

    def write(self, event: MembershipEvent) -> None:
        """Inside the campaign's transaction."""
        self._store.save(Envelope(self._id, self.read().version + 1, event))
