"""A place in history: an entry, the end of a session, or the end of a day."""

import re
from datetime import date
from functools import cached_property

from msgspec import Struct

from ledger.domain.campaign import Campaign
from ledger.domain.character import Character
from ledger.domain.days import parse_day
from ledger.domain.entry import Entry
from ledger.domain.events import RowImported, SessionBegun
from ledger.errors import Refusal, Unknown
from ledger.hints import suggest
from ledger.history.replay import Archive, campaign_from, command_around, removed_by, replay, standing
from ledger.text import listed, slug

MAX_POINT = 250
_ENTRY, _DAY = r"#?[0-9]{1,12}", r"[0-9]{1,4}[-/.]"


class Point(Struct, frozen=True):
    label: str = "now"
    number: int | None = None
    day: str | None = None


def session_number(text: str, campaign: Campaign) -> int:
    found, newest = re.fullmatch(r"(?:s|session)?\s*([0-9]{1,9})", text.strip().lower()), len(campaign.sessions)
    if not found or int(found[1]) > newest:
        raise Unknown(
            "unknown-session",
            f"There is no session {text[:40]}: they run from s0 to s{newest}.",
            suggest("log"),
        )
    return int(found[1])


def parse_point(text: str | None, archive: Archive, campaign: Campaign) -> Point:
    word = "now" if text is None else text.strip().lower()
    if word == "now":
        return Point()
    side = re.fullmatch(r"(before|after)\s+(.+)", word) if len(word) <= MAX_POINT else None
    if side and all(slug(word) != slug(one.event.title or "") for one in campaign.sessions):
        return (_before if side[1] == "before" else parse_point)(side[2], archive, campaign)
    if re.fullmatch(_ENTRY, word):
        number = int(word.lstrip("#"))
        return Point(f"#{number}", command_around(archive, archive.entry(number))[-1].number)
    if re.match(_DAY, word):
        return Point(day := parse_day(word), day=day)
    return _end_of(_session_called(word, campaign), archive, campaign)


def _before(word: str, archive: Archive, campaign: Campaign) -> Point:
    if re.fullmatch(_ENTRY, word):
        first = command_around(archive, archive.entry(int(word.lstrip("#"))))[0]
        return parse_point(str(max(first.number - 1, 1)), archive, campaign)
    if re.match(_DAY, word):
        day = date.fromordinal(max(date.fromisoformat(parse_day(word)).toordinal() - 1, 1)).isoformat()
        return Point(day, day=day)
    return _end_of(max(_session_called(word, campaign) - 1, 0), archive, campaign)


def _end_of(session: int, archive: Archive, campaign: Campaign) -> Point:
    later = campaign.sessions[session : session + 1]
    return Point(f"s{session}", later[0].begins - 1 if later else archive.head)


def _session_called(word: str, campaign: Campaign) -> int:
    """By its number, its whole title, or words that only its title has."""
    if re.fullmatch(r"s(ession)?\s*[0-9]+", word):
        return session_number(word, campaign)
    titles, key = {s.event.session: s.event.title or "" for s in campaign.sessions}, slug(word)
    fitting = [n for n, title in titles.items() if key and key == slug(title)] or [
        n for n, title in titles.items() if key and f"-{key.removeprefix('the-')}-" in f"-{slug(title)}-"
    ]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        sessions = listed([f"s{n} ({titles[n]})" for n in fitting[:6]] + ["others"] * (len(fitting) > 6), "or")
        raise Refusal("bad-point", f'"{word[:40]}" could be {sessions}.', f"Give its number, as s{fitting[0]}.")
    hint = 'Give an entry (42), a session (s3, or its title) or a day (2026-05-01), perhaps after "before".'
    raise Refusal("bad-point", f'"{word[:40]}" is not a point in the campaign.', hint)


class Calendar:
    """An entry's day, which follows its session's date when that is amended."""

    def __init__(self, archive: Archive, campaign: Campaign) -> None:
        self.archive, self.campaign = archive, campaign

    @cached_property
    def _former(self) -> set[tuple[int, str]]:
        events = (entry.event for entry in self.archive.own)
        return {(event.session, event.date) for event in events if type(event) is SessionBegun}

    def day(self, entry: Entry) -> str:
        campaign = self.campaign
        if campaign.amended and (session := campaign.session_at(entry.number)) in campaign.amended:
            today = campaign.sessions[session - 1].event.date
            if (
                entry.day != today
                and type(entry.event) is not RowImported
                and (session, entry.day) in self._former
            ):
                return today
        return entry.day

    def last(self, entries: list[Entry], day: str) -> int:
        """Whoever was made before the first session was there by its date, however late they were typed in."""
        begun = max((one.begins for one in self.campaign.sessions[:1] if one.event.date <= day), default=0)
        made = (
            entry.number
            for entry in reversed(entries)
            if self.day(entry) <= day or (entry.number < begun and type(entry.event) is not RowImported)
        )
        return next(made, 0)


class Moment:
    """The campaign at a point: as the table saw it then, or `corrected` by all that is known today."""

    def __init__(self, archive: Archive, today: Campaign, point: Point, corrected: bool = False) -> None:
        self.archive, self.today, self.point, self.corrected = archive, today, point, corrected
        self.calendar = Calendar(archive, today)
        self._campaigns: dict[int, Campaign] = {}

    def _through(self, entries: list[Entry]) -> int:
        if self.point.day:
            return self.calendar.last(entries, self.point.day)
        return self.point.number or self.archive.head

    def _standing(self, entries: list[Entry], through: int) -> list[Entry]:
        if self.corrected:
            return standing([entry for entry in entries if entry.order[0] <= through], removed_by(entries))
        return standing(
            entries if through >= self.archive.head else [e for e in entries if e.number <= through]
        )

    @cached_property
    def _own_through(self) -> int:
        return max(1, self._through([entry for entry in self.archive.own if entry.character is None]))

    def _campaign(self, through: int) -> Campaign:
        if through >= self.archive.head:
            return self.today
        if through not in self._campaigns:
            self._campaigns[through] = campaign_from(self._standing(self.archive.own, through))
        return self._campaigns[through]

    @property
    def campaign(self) -> Campaign:
        return self._campaign(self._own_through)

    def history(self, who: int) -> tuple[list[Entry], Campaign]:
        """A character's standing entries, and the campaign whose rules they are replayed under."""
        written = self.archive.entries_of(who)
        through = self._through(written)
        adoptions = (entry.number for entry in self.archive.own if entry.character is None)
        own = (
            max(n for n in adoptions if n <= max(through, self._own_through))
            if self.point.day
            else self._own_through
        )
        return self._standing(written, through), self._campaign(own)

    def character(self, who: int) -> Character:
        entries, campaign = self.history(who)
        return replay(who, entries, campaign)
