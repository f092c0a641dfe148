"""Which entries an undo, a redo, an amend or a rewind names."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.hints import Action, suggest
from ledger.history.corrections.revision import Revision
from ledger.history.moment import Moment
from ledger.history.points import Point, session_number
from ledger.history.replay import Archive

MAX_NAMED = 100_000


def entries_named(words: list[str], archive: Archive, campaign: Campaign) -> tuple[list[Entry], list[Entry]]:
    """`7`, `#7`, `7,9` or `7-12`; and apart from those, the entries of sessions named as `s3` or by title."""
    found: dict[int, Entry] = {}
    sessions: list[Entry] = []
    for phrase in words:
        if not re.search(r"[^\W\d_]", phrase):
            for word in phrase.replace(",", " ").split() or [""]:
                found |= {entry.number: entry for entry in _span(word, archive, len(found))}
            continue
        for word in phrase.split(",") if re.fullmatch(r"(?i)s[0-9]+(,s[0-9]+)*", phrase) else [phrase]:
            if not (number := session_number(word, campaign)):
                raise Refusal("bad-input", "s0 is the time before the first session.", suggest("sessions"))
            sessions.append(archive.entry(campaign.sessions[number - 1].entry))
    return list(found.values()), sessions


def _span(word: str, archive: Archive, already: int) -> Iterator[Entry]:
    span = re.fullmatch(r"#?([0-9]{1,12})(?:-#?([0-9]{1,12}))?", word)
    if not span or int(span[2] or span[1]) < int(span[1]):
        raise Refusal("bad-input", f'"{word[:40]}" is not an entry\'s number.', suggest("log"))
    first, last = (archive.entry(int(end)).number for end in (span[1], span[2] or span[1]))
    if already + last - first >= MAX_NAMED:
        raise Refusal("too-large", f"A correction names at most {MAX_NAMED:,} entries.", "Split it up.")
    return archive.scan(first, last)


def _whole_import(heading: Entry, archive: Archive) -> dict[int, int | None]:
    """Whose each of its entries is, by number."""
    entries = takewhile(lambda entry: entry.act == heading.command, archive.scan(heading.number))
    return {entry.number: entry.character for entry in entries}


def _acts_of(author: str, archive: Archive) -> Iterator[list[Entry]]:
    """Their commands and imports, newest first."""
    for _, act in groupby(archive.scan(2, backwards=True), lambda entry: entry.act):
        if (entries := list(act)[::-1])[0].author != author:
            continue
        if isinstance(entries[0].event, e.ImportBegun):
            yield entries
        else:  # format 1 gave an import no heading, so it goes a row at a time
            yield from reversed([list(command) for _, command in groupby(entries, lambda x: x.command)])


def _how(command: list[Entry]) -> str | None:
    first = command[0].event
    return first.how if isinstance(first, e.Corrected) else None


def _effects(revision: Revision, command: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """What a command brought in and what it took out, where no later correction has had the last word."""
    brought: list[Entry] = []
    taken: list[Entry] = []
    for entry in command:
        if isinstance(entry.event, e.Corrected):
            written, last_word = revision.written(entry.character), revision.last_words(entry.character)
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


class Successors:
    """What stands in an undone entry's place, if an amend took it out."""

    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._found: dict[int, tuple[set[int], list[int]]] = {}  # by correction: what it replaced, and by what

    def of(self, entry: Entry) -> list[int]:
        revision = self._revision
        if (number := revision.removed(entry.character)[entry.number]) not in self._found:
            correction = revision.written(entry.character)[number]
            replaced = set(correction.event.replaces) if isinstance(correction.event, e.Corrected) else set()
            self._found[number] = replaced, self._standing_for(correction) if replaced else []
        replaced, successors = self._found[number]
        return successors if entry.number in replaced else []

    def _standing_for(self, correction: Entry) -> list[int]:
        command = self._revision.command_of(correction)
        written = {entry.number for entry in command}
        party = dict.fromkeys(entry.character for entry in command)
        standing = (entry for who in party for entry in self._revision.revised(who))
        return [
            entry.number for entry in standing if not written.isdisjoint((entry.number, *entry.forerunners))
        ]


def was_amended(entry: Entry, others: list[int]) -> str:
    stand = "stands" if len(others) == 1 else "stand"
    return f"#{entry.number} was amended, and {numbers(others)} {stand} in its place."


def check_stands(revision: Revision, entry: Entry, verb: str) -> None:
    if revision.stands(entry):
        return
    if others := Successors(revision).of(entry):
        again = (verb, ",".join(map(str, others)), "COMMAND") if verb == "amend" else (verb, others[-1])
        raise Refusal("already-undone", was_amended(entry, others), suggest(*again), [entry.number])
    raise _already(entry, "undone", suggest("redo", entry.number, label="Put it back"))


def undo_newest(revision: Revision, author: str) -> None:
    for command in _acts_of(author, revision.archive):
        brought, taken = _effects(revision, command) if _how(command) not in ("undo", "rewind") else ([], [])
        if any(isinstance(entry.event, e.Redacted) for entry in brought):  # only an undo that names it lifts it
            continue
        if brought and isinstance(brought[-1].event, e.ForkMerged):
            return undo(revision, brought[-1:])
        if brought and _how(command) is None:
            return revision.remove(one for entry in brought for one in revision.as_one(entry))
        replaced_by_nothing = all(isinstance(entry.event, e.Corrected) for entry in command)
        if brought or (taken and replaced_by_nothing):
            _reverse(revision, command)
            return None
    hint = suggest("undo", "N", label="Name an entry")
    raise Refusal("nothing-to-undo", f"{author} has no command left to undo.", hint)


def redo_newest(revision: Revision, author: str) -> None:
    for command in _acts_of(author, revision.archive):
        if _how(command) in ("undo", "rewind") and _reverse(revision, command):
            return
    raise Refusal("nothing-to-redo", f"{author} has no undo left to reverse.", suggest("log", "--all"))


def _each_correction_once(targets: list[Entry]) -> Iterator[tuple[Entry, bool]]:
    """Each entry, and whether it stands for its whole command, as a correction and its replacements do."""
    met: set[str] = set()
    for entry in targets:
        whole = isinstance(entry.event, e.Corrected) or entry.replaces is not None
        if not (whole and entry.command in met):
            yield entry, whole
        met.update([entry.command] if whole else [])


def _unmerge(revision: Revision, merge: Entry, count: int) -> None:
    first = merge.number - count
    brought, taken = _effects(revision, list(revision.archive.scan(first, merge.number)))
    revision.remove(entry for entry in brought if not isinstance(entry.event, e.Redacted))
    revision.restore(entry for entry in taken if entry.number < first)


def undo(revision: Revision, targets: list[Entry]) -> None:
    for entry, whole in _each_correction_once(targets):
        if not isinstance(entry.event, e.Corrected):
            check_stands(revision, entry, "undo")
        if whole:  # taking back an amend restores the original
            if not _reverse(revision, revision.command_of(entry)):
                raise _already(entry, "reversed", suggest("log", "--all"))
        elif isinstance(entry.event, e.ForkMerged):
            _unmerge(revision, entry, entry.event.entries)
        elif isinstance(entry.event, e.ImportBegun):
            rows = _whole_import(entry, revision.archive)
            gone = rows.keys()
            for who in dict.fromkeys(rows.values()):  # a row that was amended goes too
                revision.remove(
                    x for x in revision.present(who) if not gone.isdisjoint((x.number, *x.forerunners))
                )
        else:
            revision.remove(revision.as_one(entry))


def redo(revision: Revision, targets: list[Entry]) -> None:
    for entry, whole in _each_correction_once(targets):
        if isinstance(entry.event, e.Corrected) and entry.event.how in ("undo", "rewind"):
            undo(revision, [entry])
        elif whole:
            _amend_again(revision, entry)
        elif revision.stands(entry):
            raise _already(entry, "standing", suggest("undo", entry.number))
        elif isinstance(entry.event, e.ImportBegun | e.ForkMerged):
            _reverse(
                revision, revision.command_of(revision.written(None)[revision.removed(None)[entry.number]])
            )
        else:
            written = revision.written(entry.character)
            revision.restore(revision.with_partners(written[n] for n in revision.course_when_undone(entry)))


def _amend_again(revision: Revision, named: Entry) -> None:
    before, command = len(revision.restores), revision.command_of(named)
    successors, own = Successors(revision), {entry.number for entry in command}
    for entry in command:
        written = revision.written(entry.character)
        if not isinstance(entry.event, e.Corrected):
            revision.restore([entry])
            continue
        for original in (written[number] for number in entry.event.replaces):
            others = [] if revision.stands(original) else successors.of(original)
            if others and own.isdisjoint(others):
                raise Refusal("replaced", was_amended(original, others), suggest("undo", others[0]), others)
            revision.remove([original])
        revision.restore(written[number] for number in entry.event.restores)
    if len(revision.restores) == before:
        raise _already(named, "standing", suggest("undo", named.number))


def check_amendable(revision: Revision, entry: Entry) -> None:
    number, undo_it = entry.number, suggest("undo", entry.number, label="Undo it")
    if isinstance(entry.event, e.Corrected):
        raise Refusal("not-amendable", f"#{number} is a correction.", undo_it, [number])
    check_stands(revision, entry, "amend")
    if isinstance(entry.event, e.CharacterCreated):
        hint = suggest("amend", number, "new", "NAME", label="Mend the name")
        raise Refusal("not-amendable", f"#{number} is where a character begins.", hint, [number])
    if isinstance(entry.event, e.Adoption):
        hint = suggest("rules", "adopt", "FILE", label="Adopt other rules from today")
        raise Refusal("not-amendable", f"#{number} sets the rules.", hint, [number])
    if isinstance(entry.event, e.Redacted | e.ImportBegun | e.ForkMerged):
        raise Refusal("not-amendable", f"#{number} can only be undone.", undo_it, [number])


def make_room(revision: Revision, targets: list[Entry]) -> Entry:
    """Take out what an amend replaces, and give the entry whose place the replacement takes."""
    for entry in targets:
        check_amendable(revision, entry)
        revision.remove(x for x in revision.as_one(entry) if not isinstance(x.event, e.CharacterCreated))
    revision.replaces = set(revision.removes)
    return min(targets, key=lambda entry: entry.order)


def rewind(revision: Revision, party: list[int], point: Point) -> None:
    moment = Moment(revision.archive, revision.today, point, corrected=True)
    for who in party:
        end = moment.end(who, list(revision.written(who).values()))
        revision.remove(revision.with_partners(entry for entry in revision.present(who) if entry.order >= end))
    if not revision.removes:
        raise Refusal("nothing-to-undo", f"Nothing of theirs stands after {point.label}.", suggest("log"))
