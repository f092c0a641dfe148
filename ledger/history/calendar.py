"""Each entry's session and day in today's story."""

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.history.replay import Archive, standing, written_about


def end_of_creation(entries: list[Entry]) -> int:
    """The index of the last of a character's standing entries that made them."""
    return next((n for n, x in enumerate(entries) if isinstance(x.event, e.Finished | e.BalanceOpened)), 0)


class Calendar:
    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        self.archive, self.campaign = archive, campaign
        self._moved: dict[int | None, dict[int, str]] = {}

    def session(self, entry: Entry) -> int:
        return self.campaign.session_at(entry.order)

    def booked_for(self, entry: Entry) -> int | None:
        """The session that format 1 booked it for, where it lies in another."""
        if entry.format > 1 or isinstance(entry.event, e.Corrected | e.SessionBegun):
            return None
        meant = self.campaign.counts_toward(entry)
        return None if meant == self.session(entry) else meant

    def own_day(self, entry: Entry) -> str:
        """Its day, leaving aside the entries around it. This reads nothing."""
        sessions = self.campaign.sessions
        if type(entry.event) is e.RowImported or not sessions:
            return entry.day
        if number := self.session(entry):
            return sessions[number - 1].day
        return min(entry.day, sessions[0].day)  # whoever was there for the first session was made by then

    def day(self, entry: Entry) -> str:
        """The day from which it counts. This reads its character's entries, once."""
        if entry.character not in self._moved:
            self.story(written_about(self.archive, entry.character), entry.character)
        return self._moved[entry.character].get(entry.number) or self.own_day(entry)

    def story(self, written: list[Entry], who: int | None) -> list[tuple[Entry, str]]:
        """One character's standing entries, each with its day. Days never run backwards along it."""
        entries, numbered = standing(written), {entry.number: entry for entry in written}
        own = list(map(self.own_day, entries))
        days = [
            self.own_day(numbered.get(x.origin[-1], x)) if x.place else day
            for x, day in zip(entries, own, strict=True)
        ]
        for n in reversed(range(min(end_of_creation(entries) + 1, len(days) - 1))) if who else ():
            days[n] = min(days[n], days[n + 1])  # creation counts from no later than whatever follows it
        for n in range(1, len(days)):
            days[n] = max(days[n], days[n - 1])
        self._moved[who] = {x.number: day for x, day, was in zip(entries, days, own, strict=True) if day != was}
        return list(zip(entries, days, strict=True))
