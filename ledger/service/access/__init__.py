"""Who may do what at a shared table. A Hall holds Rooms, one a campaign, and a token gives a Seat in one."""

from ledger.service.access.hall import Hall
from ledger.service.access.room import Room
from ledger.service.access.seat import Answer, Seat

__all__ = ["Answer", "Hall", "Room", "Seat"]
