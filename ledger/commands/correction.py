"""What every command that changes the past has in common: later entries are judged again."""

from collections.abc import Iterable

from msgspec.structs import replace

from ledger.commands.command import Resolved
from ledger.commands.decision import Decision, HasDependents, Outcome
from ledger.commands.past import at_end_of
from ledger.commands.state import State
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry, Order
from ledger.domain.events import Corrected
from ledger.errors import Misuse, Refusal
from ledger.hints import suggest
from ledger.history.corrections.dependents import is_worse, objections
from ledger.history.corrections.revision import Revision
from ledger.history.corrections.settle import Choice, settle
from ledger.history.replay import by_order, replay, standing
from ledger.text import counted, listed


def book_late(resolved: Resolved, session: int, state: State) -> Outcome:
    """`--for` an earlier session: it is judged at the end of that one."""
    revision = Revision(state.archive, state.campaign, "late")
    outcome = resolved.command.decide(resolved, at_end_of(session, revision, state))
    if not outcome.entries:
        return outcome
    revision.added = outcome.entries
    return replace(conclude(resolved, revision, state, outcome.ranges), remark=outcome.remark)


def conclude(
    resolved: Resolved, revision: Revision, state: State, ranges: dict[int, str] | None = None
) -> Outcome:
    """The corrections, one for each character touched, and then the entries that the revision adds."""
    named = sorted(revision.replaces or revision.removes or revision.restores)
    choice, removed = _choice(resolved), revision.removes.get(named[-1]) if named else None
    causes, dropped = settle(revision, choice)
    if choice == "refuse" and causes:
        raise HasDependents(revision.how, named, removed, dropped, causes)
    decision = replace(resolved, session=None).begin(state)
    decision.secret = decision.secret or any(entry.secret for entry in revision.added) or None
    if revision.how == "late" or not resolved.command.notes_correction:
        decision.note = None
    corrections = [decision.append(who, event) for who, event in revision.events().items()]
    if not (corrections or revision.added):
        message = "Those entries cancel each other out, so nothing would change."
        raise Refusal("no-change", message, suggest("log", "--all"))
    replaced = _lineage(revision.removes[number] for number in sorted(revision.replaces))
    for entry in corrections:
        entry.formerly = replaced or None
    for entry in revision.added:  # they were numbered before it was known how many corrections go first
        entry.number += len(corrections)
        entry.partner = entry.partner and entry.partner + len(corrections)
        if not set(replaced) <= set(entry.forerunners):
            entry.formerly = tuple(number for number in replaced if number not in entry.forerunners)
    outcome = _outcome([*corrections, *revision.added], revision, state)
    outcome.ranges = {number + len(corrections): words for number, words in (ranges or {}).items()}
    outcome.dependents, outcome.kept = dropped, causes
    return outcome


def _choice(resolved: Resolved) -> Choice:
    keep, cascade = resolved.command.keep, getattr(resolved.command, "cascade", False)
    if keep and cascade:
        raise Misuse("usage", "Later entries are either kept or taken back, not both.", "Choose one.")
    if keep:
        return "keep"
    return "cascade" if cascade else "refuse"


def _lineage(entries: Iterable[Entry]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(number for entry in entries for number in (*entry.forerunners, entry.number)))


def _outcome(entries: list[Entry], revision: Revision, state: State) -> Outcome:
    campaign, today = revision.campaign(), revision.today
    party = dict.fromkeys(entry.character for entry in (*entries, *revision.moved) if entry.character)
    after = {who: revision.character(who, campaign) for who in party}
    before = {who: replay(who, revision.present(who), today) for who in party}
    for who in campaign.roster.keys() - party.keys() if campaign.eras != today.eras else ():
        before[who], after[who] = state.character(who), revision.character(who, campaign)
        revision.forget(who)
    removed, restored = (sorted(some.values(), key=by_order) for some in (revision.removes, revision.restores))
    remark = " ".join(filter(None, [_moves(revision, campaign), renumbering(today, campaign)])) or None
    return Outcome(entries, before, after, campaign, removed=removed, restored=restored, remark=remark)


def _moves(revision: Revision, campaign: Campaign) -> str | None:
    today = revision.today

    def session_of(entry: Entry, one: Campaign) -> Order:
        return one.sessions[number - 1].order if (number := one.session_at(entry.order)) else ()

    moved = [
        x
        for x in revision.moved
        if x.number not in revision.removes and session_of(x, today) != session_of(x, campaign)
    ]
    sessions = listed(dict.fromkeys(f"s{campaign.session_at(entry.order)}" for entry in moved))
    return f"{counted(len(moved), 'entry is', 'entries are')} now in {sessions}." if moved else None


def renumbering(was: Campaign, now: Campaign) -> str | None:
    if was is now:
        return None
    numbers = {session.order: session.event.session for session in was.sessions}
    pairs = ((numbers.get(session.order), session.event.session) for session in now.sessions)
    changed = [(old, new) for old, new in pairs if old not in (None, new)]
    if len(changed) > 1:
        (old, new), (last_old, last_new) = changed[0], changed[-1]
        return f"The later sessions are renumbered: s{old} to s{last_old} are now s{new} to s{last_new}."
    return "The later session is renumbered: s{} is now s{}.".format(*changed[0]) if changed else None


def keep_failing(decision: Decision, who: int, head: int) -> None:
    """Later entries never refuse an import, which was written past `head`: those that fail are kept."""
    state = decision.state
    entries = standing(state.archive.entries_of(who))
    if since := min((x.order for x in entries if x.number > head and x.place), default=None):
        older = [entry for entry in entries if entry.number <= head]
        if older and older[-1].order > since:
            was, now = (objections(who, some, state.campaign, since) for some in (older, entries))
            if keeps := [n for n, refusal in now.items() if n <= head and is_worse(refusal, was.get(n))]:
                decision.record(who, Corrected(how="late", keeps=tuple(sorted(keeps))))
