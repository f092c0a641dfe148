"""A point in history, from the words for it: an entry, the end of a session, or the end of a day."""

import re
from datetime import date

from msgspec import Struct

from ledger.domain.campaign import Campaign
from ledger.domain.days import parse_day
from ledger.domain.entry import AFTER_THE_START, END, Entry, Order
from ledger.domain.events import Corrected, SessionBegun
from ledger.errors import Refusal, Unknown
from ledger.hints import suggest
from ledger.history.replay import Archive, command_around, written_about
from ledger.text import listed, slug

MAX_POINT = 250
_ENTRY, _SESSION, _DAY = r"#?[0-9]{1,12}", r"s(ession)?\s*[0-9]+", r"[0-9]{1,4}[-/.]"


class Point(Struct, frozen=True):
    """With nothing but its label, it is now, where the two clocks agree."""

    label: str = "now"
    number: int | None = None  # in record time, its last entry; None where it has only story time
    before: Order | None = None  # in story time, the place that it stops short of
    day: str | None = None


def session_number(text: str, campaign: Campaign) -> int:
    """By its number or its title."""
    found, newest = re.fullmatch(r"(?:s|session)?\s*([0-9]{1,9})", text.strip().lower()), len(campaign.sessions)
    if found and int(found[1]) <= newest:
        return int(found[1])
    if not found and (titled := _titled(text, campaign)):
        return titled
    message = f"There is no session {text[:40]}: they run from s0 to s{newest}."
    raise Unknown("unknown-session", message, suggest("sessions"))


def parse_point(text: str | None, archive: Archive, campaign: Campaign) -> Point:
    word = "now" if text is None else text.strip().lower()
    if word == "now":
        return Point()
    side = re.fullmatch(r"(before|after)\s+(.+)", word) if len(word) <= MAX_POINT else None
    if side and all(slug(word) != slug(one.event.title or "") for one in campaign.sessions):
        return (_before if side[1] == "before" else parse_point)(side[2], archive, campaign)
    if re.fullmatch(_ENTRY, word):
        number = int(word.lstrip("#"))
        command = _command_at(number, archive)
        return Point(f"#{number}", command[-1].number, (*max(_places(number, command)), END))
    if in_story := _on_story_date(word, campaign):
        return end_of(in_story[-1], archive, campaign)
    if re.match(_DAY, word):
        return Point(day := parse_day(word), day=day)
    return end_of(_session_called(word, campaign), archive, campaign)


def _before(word: str, archive: Archive, campaign: Campaign) -> Point:
    if re.fullmatch(_ENTRY, word):
        number = int(word.lstrip("#"))
        command = _command_at(number, archive)
        last = max(command[0].number - 1, 1)
        return Point(f"#{last}", last, max(min(_places(number, command)), AFTER_THE_START))
    if in_story := _on_story_date(word, campaign):
        return end_of(in_story[0] - 1, archive, campaign)
    if re.match(_DAY, word):
        day = date.fromordinal(max(date.fromisoformat(parse_day(word)).toordinal() - 1, 1)).isoformat()
        return Point(day, day=day)
    return end_of(max(_session_called(word, campaign) - 1, 0), archive, campaign)


def _command_at(number: int, archive: Archive) -> list[Entry]:
    return command_around(archive, archive.entry(number))


def _places(number: int, command: list[Entry]) -> list[Order]:
    """An amend is in two places: its correction where it was written, and its replacements in the past."""
    placed = bool(command[number - command[0].number].place)
    return [entry.origin for entry in command if bool(entry.place) == placed]


def end_of(number: int, archive: Archive, campaign: Campaign) -> Point:
    sessions = campaign.sessions
    if number == len(sessions):
        late = bool(sessions) and sessions[-1].late
        return Point(f"s{number}", None if late else archive.head)
    before = sessions[number].order
    if number and sessions[number - 1].late:
        return Point(f"s{number}", before=before)
    if campaign.old_numbering is None:
        return Point(f"s{number}", sessions[number].begins - 1, before)
    closed = _closings(written_about(archive, None))
    return Point(f"s{number}", closed[sessions[number - 1].order if number else ()], before)


def _closings(own: list[Entry]) -> dict[Order, int]:
    """For each session, the last entry written while it was the newest. `()` is the time before the first."""
    origins = {entry.number: entry.origin for entry in own if type(entry.event) is SessionBegun}
    standing: dict[int, Order] = {}
    closings: dict[Order, int] = {}
    newest: Order = ()
    for entry in own:
        was = newest
        if entry.number in origins:
            standing[entry.number] = origins[entry.number]
            newest = max(newest, origins[entry.number])
        elif type(entry.event) is Corrected:
            for number in entry.event.removes:
                standing.pop(number, None)
            standing |= {number: origins[number] for number in entry.event.restores if number in origins}
            newest = max(standing.values(), default=())
        # An amend takes a session out and puts it back, which closes nothing.
        if newest != was and not (entry.replaces and was in closings):
            closings[was] = entry.number - 1
    return closings


def _on_story_date(word: str, campaign: Campaign) -> list[int]:
    """The sessions with that date in the story, unless it is also a session's real date or title."""
    if re.fullmatch(_SESSION, word):
        return []
    key, events = slug(word), [session.event for session in campaign.sessions]
    if not key or any(key in (event.date, slug(event.title or "")) for event in events):
        return []
    return [event.session for event in events if key == slug(event.game_date or "")]


def _titled(word: str, campaign: Campaign) -> int | None:
    """By its whole title, or words that only its title has."""
    titles, key = {s.event.session: s.event.title or "" for s in campaign.sessions}, slug(word)
    fitting = [n for n, title in titles.items() if key and key == slug(title)] or [
        n for n, title in titles.items() if key and f"-{key.removeprefix('the-')}-" in f"-{slug(title)}-"
    ]
    if len(fitting) > 1:
        sessions = listed([f"s{n} ({titles[n]})" for n in fitting[:6]] + ["others"] * (len(fitting) > 6), "or")
        raise Refusal("bad-point", f'"{word[:40]}" could be {sessions}.', f"Give its number, as s{fitting[0]}.")
    return next(iter(fitting), None)


def _session_called(word: str, campaign: Campaign) -> int:
    if re.fullmatch(_SESSION, word):
        return session_number(word, campaign)
    if titled := _titled(word, campaign):
        return titled
    hint = 'Give an entry (42), a session (s3, or its title) or a day (2026-05-01), perhaps after "before".'
    raise Refusal("bad-point", f'"{word[:40]}" is not a point in the campaign.', hint)
