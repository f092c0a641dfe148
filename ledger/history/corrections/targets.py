"""Which entries an undo, a redo, an amend or a rewind names."""

import re
from collections.abc import Iterator
from itertools import groupby

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.hints import Action, suggest
from ledger.history.corrections.revision import Revision, courses_in
from ledger.history.points import Calendar, Point
from ledger.history.replay import Archive, campaign_from, command_around, standing
from ledger.text import slug

MAX_NAMED = 100_000


def entries_named(words: list[str], archive: Archive) -> list[Entry]:
    """`7`, `#7`, `7,9` or `7-12`."""
    found: dict[int, Entry] = {}
    for word in " ".join(words).replace(",", " ").split() or [""]:
        span = re.fullmatch(r"#?([0-9]{1,12})(?:-#?([0-9]{1,12}))?", word)
        if not span or int(span[2] or span[1]) < int(span[1]):
            raise Refusal("bad-input", f'"{word[:40]}" is not an entry\'s number.', suggest("log"))
        first, last = (archive.entry(int(end)).number for end in (span[1], span[2] or span[1]))
        if len(found) + last - first >= MAX_NAMED:
            raise Refusal("too-large", f"A correction names at most {MAX_NAMED:,} entries.", "Split it up.")
        found |= {entry.number: entry for entry in archive.scan(first, last)}
    return list(found.values())


def _commands_of(author: str, archive: Archive) -> Iterator[list[Entry]]:
    """Newest first."""
    for _, command in groupby(archive.scan(2, backwards=True), lambda entry: entry.command):
        entries = list(command)
        if entries[0].author == author:
            yield entries[::-1]


def _how(command: list[Entry]) -> str | None:
    first = command[0].event
    return first.how if isinstance(first, e.Corrected) else None


def _effects(revision: Revision, command: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What a command brought in and what it took out, where no later correction has had the last word."""
    brought: list[Entry] = []
    taken: list[Entry] = []
    for entry in command:
        written, last_word = revision.written(entry.character), revision.last_words(entry.character)
        if isinstance(entry.event, e.Corrected):
            brought += [written[number] for number in entry.event.restores if last_word[number] == entry.number]
            taken += [written[number] for number in entry.event.removes if last_word[number] == entry.number]
        elif revision.stands(entry):
            brought.append(entry)
    return brought, taken


def _reverse(revision: Revision, command: list[Entry]) -> bool:
    brought, taken = _effects(revision, command)
    if _how(command) == "amend" and brought:  # it may have been taken back and redone since
        corrections = [(x.character, x.event) for x in command if isinstance(x.event, e.Corrected)]
        taken += [revision.written(who)[number] for who, event in corrections for number in event.replaces]
    revision.remove(brought)
    revision.restore(taken)
    return bool(brought or taken)


def _already(entry: Entry, state: str, hint: Action) -> Refusal:
    return Refusal(f"already-{state}", f"#{entry.number} is {state} already.", hint, [entry.number])


def _in_its_place(revision: Revision, entry: Entry) -> list[int]:
    """What stands in an undone entry's place, if an amend took it out."""
    correction = revision.written(entry.character)[revision.removed(entry.character)[entry.number]]
    if not isinstance(correction.event, e.Corrected) or entry.number not in correction.event.replaces:
        return []
    command = command_around(revision.archive, correction)
    places = {x.place for x in command if x.place}
    return [
        x.number
        for who in dict.fromkeys(x.character for x in command)
        for x in revision.revised(who)
        if x.number > correction.number and any(x.order[: len(place)] == place for place in places)
    ]


def _was_amended(entry: Entry, others: list[int]) -> str:
    stand = "stands" if len(others) == 1 else "stand"
    return f"#{entry.number} was amended, and {numbers(others)} {stand} in its place."


def _check_stands(revision: Revision, entry: Entry, verb: str) -> None:
    if revision.stands(entry):
        return
    if others := _in_its_place(revision, entry):
        again = (verb, ",".join(map(str, others)), "COMMAND") if verb == "amend" else (verb, others[-1])
        raise Refusal("already-undone", _was_amended(entry, others), suggest(*again), [entry.number])
    raise _already(entry, "undone", suggest("redo", entry.number))


def undo_newest(revision: Revision, author: str) -> None:
    for command in _commands_of(author, revision.archive):
        if _how(command) in ("undo", "rewind"):
            continue
        brought, taken = _effects(revision, command)
        if brought and _how(command) is None:
            return revision.remove(one for entry in brought for one in revision.as_one(entry))
        replaced_by_nothing = all(isinstance(entry.event, e.Corrected) for entry in command)
        if brought or (taken and replaced_by_nothing):
            _reverse(revision, command)
            return None
    raise Refusal(
        "nothing-to-undo", f"{author} has no command left to undo.", suggest("undo", "N", label="Name an entry")
    )


def redo_newest(revision: Revision, author: str) -> None:
    for command in _commands_of(author, revision.archive):
        if _how(command) in ("undo", "rewind") and any(_effects(revision, command)):
            _reverse(revision, command)
            return
    raise Refusal("nothing-to-redo", f"{author} has no undo left to reverse.", suggest("log", "--all"))


def undo(revision: Revision, targets: list[Entry]) -> None:
    for entry in targets:
        if not isinstance(entry.event, e.Corrected):
            _check_stands(revision, entry, "undo")
        if isinstance(entry.event, e.Corrected) or entry.place:  # taking back an amend restores the original
            if not _reverse(revision, command_around(revision.archive, entry)):
                raise _already(entry, "reversed", suggest("log", "--all"))
        else:
            revision.remove(revision.as_one(entry))


def redo(revision: Revision, targets: list[Entry]) -> None:
    for entry in targets:
        if isinstance(entry.event, e.Corrected) and entry.event.how in ("undo", "rewind"):
            undo(revision, [entry])
        elif isinstance(entry.event, e.Corrected) or entry.place:
            _amend_again(revision, entry)
        elif revision.stands(entry):
            raise _already(entry, "standing", suggest("undo", entry.number))
        else:
            revision.restore(_as_it_stood(revision, entry))


def _amend_again(revision: Revision, named: Entry) -> None:
    before = len(revision.restores)
    for entry in command_around(revision.archive, named):
        written = revision.written(entry.character)
        if isinstance(entry.event, e.Corrected):
            revision.remove(written[number] for number in entry.event.replaces)
            revision.restore(written[number] for number in entry.event.restores)
        else:
            revision.restore([entry])
    if len(revision.restores) == before:
        raise _already(named, "standing", suggest("undo", named.number))


def _as_it_stood(revision: Revision, entry: Entry) -> list[Entry]:
    """An undone entry, with the training that it had when it was undone."""
    who, written = entry.character, revision.written(entry.character)
    if who is None or not isinstance(entry.event, e.TraitRaised | e.HoldingTaken):
        return revision.with_partners([entry])
    undone_at = revision.removed(who)[entry.number]
    then, own = ([x for x in some if x.number < undone_at] for some in (written.values(), revision.archive.own))
    course = courses_in(who, standing(then), campaign_from(standing(own))).get(entry.number, (entry.number,))
    return revision.with_partners(written[number] for number in course)


def make_room(revision: Revision, targets: list[Entry]) -> Entry:
    """Take out what an amend replaces, and give the entry whose place the replacement takes."""
    for entry in targets:
        if isinstance(entry.event, e.Corrected):
            raise Refusal(
                "not-amendable",
                f"#{entry.number} is a correction.",
                suggest("undo", entry.number),
                [entry.number],
            )
        _check_stands(revision, entry, "amend")
        if isinstance(entry.event, e.CharacterCreated):
            hint = suggest("set", "WHO", "name=NAME", label="Change the name")
            raise Refusal(
                "not-amendable", f"#{entry.number} is where a character begins.", hint, [entry.number]
            )
        if isinstance(entry.event, e.Adoption):
            hint = suggest("rules", "adopt", "FILE", label="Adopt other rules from today")
            raise Refusal("not-amendable", f"#{entry.number} sets the rules.", hint, [entry.number])
        revision.remove(revision.as_one(entry))
    revision.replaces = list(revision.removes)
    return min(targets, key=lambda entry: entry.order)


def rewind(revision: Revision, party: list[int], point: Point) -> None:
    calendar = Calendar(revision.archive, revision.today)
    for who in party:
        written = list(revision.written(who).values())
        last = calendar.last(written, point.day) if point.day else point.number or revision.archive.head
        revision.remove(
            revision.with_partners(entry for entry in revision.present(who) if entry.order[0] > last)
        )
    if not revision.removes:
        raise Refusal("nothing-to-undo", f"Nothing of theirs stands after {point.label}.", suggest("log"))


def check_whole(revision: Revision, campaign: Campaign) -> None:
    """What no one character's entries can show: sessions, names, and an entry beside its own replacement."""
    for entry in revision.removes.values():
        if isinstance(entry.event, e.CampaignStarted):
            raise Refusal(
                "not-undoable", "The campaign's first entry cannot be undone.", "Start another with init.", [1]
            )
    _check_sessions(revision, campaign)
    if campaign is not revision.today:
        names = sorted(campaign.roster.values(), key=slug)
        if twice := next((b for a, b in zip(names, names[1:], strict=False) if slug(a) == slug(b)), None):  # noqa: RUF007
            raise Refusal(
                "name-taken",
                f"Two characters would be called {twice}.",
                suggest("set", "WHO", "name=NAME", label="Rename one"),
            )
    for entry in revision.restores.values():
        if others := _in_its_place(revision, entry):
            raise Refusal("replaced", _was_amended(entry, others), suggest("undo", others[0]), others)


def _check_sessions(revision: Revision, campaign: Campaign) -> None:
    was, now = revision.today.sessions, campaign.sessions
    if [session.event.session for session in now] != list(range(1, len(now) + 1)):
        message = "Sessions run in order, so only the newest can be undone, and only the next be redone."
        raise Refusal(
            "not-newest-session",
            message,
            suggest("amend", "N", "session", "TITLE", label="Change its title, date or attendance"),
        )
    if late := [entry.number for entry in revision.restores.values() if entry.session > len(now)]:
        raise Refusal(
            "no-session", f"The session of {numbers(late)} was undone.", "Redo the session as well.", late
        )
    if len(now) == len(was):
        return
    first = (was[len(now)] if len(now) < len(was) else now[len(was)]).begins
    inside = [
        entry.number
        for entry in revision.archive.scan(first + 1)
        if (entry.session > len(now) if len(now) < len(was) else not entry.place)
        and revision.stands(entry)
        and entry.number not in revision.removes
    ]
    if inside:
        verb = "undone" if len(now) < len(was) else "redone"
        message = f"A session can be {verb} only while it is empty, and {numbers(inside)} came after it."
        raise Refusal(
            "session-not-empty",
            message,
            suggest("amend", first, "session", "TITLE", label="Change its title, date or attendance"),
            inside,
        )
