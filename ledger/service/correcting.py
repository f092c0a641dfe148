"""Carrying out an undo, a redo, an amend or a rewind."""

from functools import cache

from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.deciding import decide
from ledger.domain.deciding.story import session_event
from ledger.domain.deciding.words import people
from ledger.domain.entry import Entry
from ledger.domain.table import Table
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.history import corrections
from ledger.history.dependents import Dependent, drop_dependents
from ledger.history.points import parse_point
from ledger.history.revision import Revision
from ledger.history.timeline import by_order, replay
from ledger.rulebook.keys import counted, quoted
from ledger.service.grammar import parse
from ledger.service.outcome import Outcome, dependent_views
from ledger.service.writing import Desk

MAX_LISTED = 20
_INHERITED = {"note", "secret", "dry_run", "for_session", "waive", "dice", "reroll"}


def correct(command: c.Command, desk: Desk) -> Outcome | None:
    """None for a reroll that has no roll to replace."""
    journal, campaign = desk.book.journal, desk.book.campaign
    table = desk.table(command.model_copy(update={"for_session": None, "waive": []}))
    how = command.verb if isinstance(command, c.Correction) else "amend"
    revision, ranges = Revision(journal, campaign, how), dict[int, str]()  # type: ignore[arg-type]
    match command:
        case c.Undo(entries=[]):
            corrections.undo_newest(revision, desk.author.name)
        case c.Redo(entries=[]):
            corrections.redo_newest(revision, desk.author.name)
        case c.Undo() | c.Redo():
            named = corrections.entries_named(command.entries, journal)
            (corrections.undo if isinstance(command, c.Undo) else corrections.redo)(revision, named)
        case c.Rewind():
            corrections.rewind(
                revision, people(command.who, table), parse_point(command.point, journal, campaign)
            )
        case c.Amend():
            target = corrections.make_room(revision, corrections.entries_named([command.entries], journal))
            procedures = campaign.rules_at(target.order).pack.procedures
            inner = parse(command.words, procedures, command.model_dump(include=_INHERITED))
            ranges = _replace(inner, target, revision, desk)
        case c.Roll():
            key = table.rules.find(command.roll, table.rules.pack.rolls, "roll")
            theirs = (revision.present(who) for who in people(command.who, table))
            rolls = [
                x
                for entries in theirs
                for x in [x for x in entries if getattr(x.event, "roll", None) == key][-1:]
            ]
            if not rolls:
                return None
            ranges = _replace(command, corrections.make_room(revision, rolls), revision, desk)
    if how != "amend":
        table.cup.check_empty()
    return _settle(command, revision, table, desk, ranges)


def _replace(inner: c.Command, target: Entry, revision: Revision, desk: Desk) -> dict[int, str]:
    """Decide the new choice against the sheets as they stood at the target's place."""
    campaign, place = desk.book.campaign, target.order
    table = desk.table(inner, campaign.rules_at(place))
    table.stamp |= {"place": place} | ({} if inner.for_session else {"session": target.session})
    sessions = [entry for entry in revision.removes.values() if isinstance(entry.event, e.SessionBegun)]
    if (
        isinstance(inner, c.BeginSession)
        and isinstance(target.event, e.SessionBegun)
        and len(revision.removes) == 1
    ):
        table.stamp |= {"session": target.session} | (
            {} if inner.note else {"note": target.note, "secret": target.secret}
        )
        table.record(None, session_event(inner, table, target.event))
    elif sessions or isinstance(inner, c.BeginSession | c.New | c.Correction | c.CatchUp):
        what = (
            "A session is amended alone, by another session command"
            if sessions
            else f"{inner.verb} cannot take an entry's place"
        )
        raise Refusal("not-amendable", f"{what}.", f"ledger undo {target.number}", [target.number])
    else:
        table.load = cache(lambda who: revision.character(who, campaign, place))
        decide(inner, table)
    revision.added = table.entries
    return table.ranges


def _settle(
    command: c.Command, revision: Revision, table: Table, desk: Desk, ranges: dict[int, str]
) -> Outcome:
    named = sorted(revision.replaces or revision.removes or revision.restores)
    corrections.check_whole(revision, campaign := revision.campaign())
    dependents = drop_dependents(revision, campaign)
    if dependents and not getattr(command, "cascade", False):
        raise _has_dependents(command, revision, named, dependents, desk)
    if dependents:
        corrections.check_whole(revision, campaign := revision.campaign())
    events, first = revision.events(), table.next_number
    if not events:
        raise Refusal(
            "no-change", "Those entries cancel each other out, so nothing would change.", "ledger log --all"
        )
    entries: list[Entry] = [
        Entry(number=first + n, character=who, event=event, **table.stamp)
        for n, (who, event) in enumerate(events.items())
    ]
    for entry in revision.added:  # they were numbered before it was known how many corrections go first
        entry.command = table.stamp["command"]
        entry.number += len(events)
        entry.partner = entry.partner and entry.partner + len(events)
    campaign = revision.campaign()
    party = dict.fromkeys(entry.character for entry in entries + revision.added if entry.character)
    after = {who: revision.character(who, campaign) for who in party}
    before = {who: replay(who, revision.present(who), revision.today.eras) for who in party}
    for who in campaign.roster.keys() - party.keys() if campaign.eras != revision.today.eras else ():
        before[who], after[who] = desk.book.character(who), revision.character(who, campaign)
        revision.forget(who)
    removed, restored = (sorted(some.values(), key=by_order) for some in (revision.removes, revision.restores))
    ranges = {number + len(events): words for number, words in ranges.items()}
    return Outcome(entries + revision.added, before, after, campaign, ranges, removed, restored, dependents)


def _has_dependents(
    command: c.Command, revision: Revision, named: list[int], dependents: list[Dependent], desk: Desk
) -> Refusal:
    views = dependent_views(dependents, desk.teller())
    lines = [f"\n  #{view.number} {view.summary}: {view.reason}" for view in views[:MAX_LISTED]]
    lines += [f"\n  and {len(views) - MAX_LISTED} more"] * (len(views) > MAX_LISTED)
    one = len(views) == 1
    stands = f"{counted(len(views), 'later entry', 'later entries')} would no longer stand"
    message = f"If you {revision.how} {numbers(named)}, {stands}:{''.join(lines)}"
    hint = f"Add --cascade to take {'it' if one else 'them'} back too, and --dry-run to see the sheets first."
    first = revision.removes.get(named[-1])
    if first and first.character and revision.how == "undo":
        who = quoted(desk.teller().name(first.character))
        if isinstance(first.event, e.CharacterCreated):
            hint = f"To keep their history: ledger retire {who}. Or add --cascade to take back all of it."
        elif any(isinstance(dependent.entry.event, e.Finished) for dependent in dependents):
            hint = (
                f"Creation needs that choice, so put another in its place: ledger amend {named[-1]} COMMAND..."
            )
        elif isinstance(first.event, e.Awarded | e.DowntimeGiven):
            hint += f" If only the amount was wrong: ledger amend {named[-1]} COMMAND..."
    details = [view.model_dump(mode="json") for view in views]
    return Refusal("has-dependents", message, hint, [view.number for view in views], dependents=details)
