"""Carrying out an undo, a redo, an amend or a rewind."""

from functools import cache

from ledger.commands.grammar import parse
from ledger.domain import commands as c
from ledger.domain import events as e
from ledger.domain.decide import decide
from ledger.domain.decide.story import session_event
from ledger.domain.decide.words import people
from ledger.domain.decision import Decision
from ledger.domain.entry import Entry
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.history.corrections import targets
from ledger.history.corrections.dependents import Dependent, drop_dependents
from ledger.history.corrections.revision import Revision
from ledger.history.points import parse_point
from ledger.history.replay import by_order, replay
from ledger.service.handlers import CommandHandler
from ledger.text import counted, quoted
from ledger.views.receipt import Outcome, dependent_views

MAX_LISTED = 20
_INHERITED = {"note", "secret", "dry_run", "for_session", "waive", "dice", "reroll"}


def correct(command: c.Command, handler: CommandHandler) -> Outcome | None:
    """None for a reroll that has no roll to replace."""
    journal, campaign = handler.repository.journal, handler.repository.campaign
    decision = handler.decision(command.model_copy(update={"for_session": None, "waive": []}))
    how = command.verb if isinstance(command, c.Correction) else "amend"
    revision, ranges = Revision(journal, campaign, how), dict[int, str]()  # type: ignore[arg-type]
    match command:
        case c.Undo(entries=[]):
            targets.undo_newest(revision, handler.author.name)
        case c.Redo(entries=[]):
            targets.redo_newest(revision, handler.author.name)
        case c.Undo() | c.Redo():
            named = targets.entries_named(command.entries, journal)
            (targets.undo if isinstance(command, c.Undo) else targets.redo)(revision, named)
        case c.Rewind():
            targets.rewind(
                revision, people(command.who, decision), parse_point(command.point, journal, campaign)
            )
        case c.Amend():
            target = targets.make_room(revision, targets.entries_named([command.entries], journal))
            procedures = campaign.rules_at(target.order).pack.procedures
            inner = parse(command.words, procedures, command.model_dump(include=_INHERITED))
            ranges = _replace(inner, target, revision, handler)
        case c.Roll():
            key = decision.rules.find(command.roll, decision.rules.pack.rolls, "roll")
            theirs = (revision.present(who) for who in people(command.who, decision))
            rolls = [
                x
                for entries in theirs
                for x in [x for x in entries if getattr(x.event, "roll", None) == key][-1:]
            ]
            if not rolls:
                return None
            ranges = _replace(command, targets.make_room(revision, rolls), revision, handler)
    if how != "amend":
        decision.dice_source.check_empty()
    return _settle(command, revision, decision, handler, ranges)


def _replace(inner: c.Command, target: Entry, revision: Revision, handler: CommandHandler) -> dict[int, str]:
    """Decide the new choice against the sheets as they stood at the target's place."""
    campaign, place = handler.repository.campaign, target.order
    decision = handler.decision(inner, campaign.rules_at(place))
    decision.stamp |= {"place": place} | ({} if inner.for_session else {"session": target.session})
    sessions = [entry for entry in revision.removes.values() if isinstance(entry.event, e.SessionBegun)]
    if (
        isinstance(inner, c.BeginSession)
        and isinstance(target.event, e.SessionBegun)
        and len(revision.removes) == 1
    ):
        decision.stamp |= {"session": target.session} | (
            {} if inner.note else {"note": target.note, "secret": target.secret}
        )
        decision.record(None, session_event(inner, decision, target.event))
    elif sessions or isinstance(inner, c.BeginSession | c.New | c.Correction | c.CatchUp):
        what = (
            "A session is amended alone, by another session command"
            if sessions
            else f"{inner.verb} cannot take an entry's place"
        )
        raise Refusal("not-amendable", f"{what}.", f"ledger undo {target.number}", [target.number])
    else:
        decision.load = cache(lambda who: revision.character(who, campaign, place))
        decide(inner, decision)
    revision.added = decision.entries
    return decision.ranges


def _settle(
    command: c.Command, revision: Revision, decision: Decision, handler: CommandHandler, ranges: dict[int, str]
) -> Outcome:
    named = sorted(revision.replaces or revision.removes or revision.restores)
    targets.check_whole(revision, campaign := revision.campaign())
    dependents = drop_dependents(revision, campaign)
    if dependents and not getattr(command, "cascade", False):
        raise _has_dependents(command, revision, named, dependents, handler)
    if dependents:
        targets.check_whole(revision, campaign := revision.campaign())
    events, first = revision.events(), decision.next_number
    if not events:
        raise Refusal(
            "no-change", "Those entries cancel each other out, so nothing would change.", "ledger log --all"
        )
    entries: list[Entry] = [
        Entry(number=first + n, character=who, event=event, **decision.stamp)
        for n, (who, event) in enumerate(events.items())
    ]
    for entry in revision.added:  # they were numbered before it was known how many corrections go first
        entry.command = decision.stamp["command"]
        entry.number += len(events)
        entry.partner = entry.partner and entry.partner + len(events)
    campaign = revision.campaign()
    party = dict.fromkeys(entry.character for entry in entries + revision.added if entry.character)
    after = {who: revision.character(who, campaign) for who in party}
    before = {who: replay(who, revision.present(who), revision.today) for who in party}
    for who in campaign.roster.keys() - party.keys() if campaign.eras != revision.today.eras else ():
        before[who], after[who] = handler.repository.character(who), revision.character(who, campaign)
        revision.forget(who)
    removed, restored = (sorted(some.values(), key=by_order) for some in (revision.removes, revision.restores))
    ranges = {number + len(events): words for number, words in ranges.items()}
    return Outcome(entries + revision.added, before, after, campaign, ranges, removed, restored, dependents)


def _has_dependents(
    command: c.Command,
    revision: Revision,
    named: list[int],
    dependents: list[Dependent],
    handler: CommandHandler,
) -> Refusal:
    views = dependent_views(dependents, handler.presenter())
    lines = [f"\n  #{view.number} {view.summary}: {view.reason}" for view in views[:MAX_LISTED]]
    lines += [f"\n  and {len(views) - MAX_LISTED} more"] * (len(views) > MAX_LISTED)
    one = len(views) == 1
    stands = f"{counted(len(views), 'later entry', 'later entries')} would no longer stand"
    message = f"If you {revision.how} {numbers(named)}, {stands}:{''.join(lines)}"
    hint = f"Add --cascade to take {'it' if one else 'them'} back too, and --dry-run to see the sheets first."
    first = revision.removes.get(named[-1])
    if first and first.character and revision.how == "undo":
        who = quoted(handler.presenter().name(first.character))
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
