"""The three ends of a correction that later entries rest on: it is refused, they go too, or they are kept."""

from typing import Literal, NamedTuple

from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.hints import hint_of, suggest
from ledger.history.corrections import sessions
from ledger.history.corrections.dependents import Dependent, Dependents
from ledger.history.corrections.members import members_dependents
from ledger.history.corrections.revision import Revision
from ledger.history.corrections.whole import check_whole
from ledger.history.replay import by_order
from ledger.text import counted

Choice = Literal["refuse", "cascade", "keep"]


class Settled(NamedTuple):
    causes: list[Dependent]  # they fail by themselves
    dropped: list[Dependent]  # all that a cascade takes; with "refuse", all that it would


def settle(revision: Revision, choice: Choice) -> Settled:
    """Changes the revision. Unless the choice is "refuse" and some are dropped, it can then be written."""
    emptied = _empty_sessions(revision, choice)
    layered = _built_on_changed_rules(revision)
    if choice != "keep":
        revision.remove(one.entry for one in layered)
    check_whole(revision)
    revision.moved = sessions.moved(revision, revision.campaign())
    dependents = Dependents(revision)
    if choice == "keep":
        return Settled(_keep(revision, dependents.causes() + members_dependents(revision)), [])
    causes = layered + dependents.causes() + members_dependents(revision) if choice == "refuse" else []
    if choice == "refuse" and not causes:
        return Settled([], [])
    dropped = dependents.drop()
    while members := members_dependents(revision):
        revision.remove(one for member in members for one in revision.as_one(member.entry))
        dropped += members + Dependents(revision).drop()
    if choice == "cascade" and dropped:
        check_whole(revision)
    return Settled(causes, emptied + layered + dropped)


def _keep(revision: Revision, causes: list[Dependent]) -> list[Dependent]:
    if lost := next((one for one in causes if not one.keepable), None):
        message = f"#{lost.entry.number} cannot be kept: {lost.reason}"
        raise Refusal("not-keepable", message, "Take it back too, or undo it first.", [lost.entry.number])
    revision.keeps = {one.entry.number: one.entry for one in causes}
    return causes


def _empty_sessions(revision: Revision, choice: Choice) -> list[Dependent]:
    inside = sessions.orphans(revision, revision.campaign())
    if inside and choice == "refuse":
        message = f"That session is not empty: it has {counted(len(inside), 'entry', 'entries')}."
        options = (
            suggest("--keep", label="Move them to the session before"),
            suggest("--cascade", label="Take them back too"),
        )
        raise Refusal("session-not-empty", message, hint_of(*options), [entry.number for entry in inside])
    # A cascade never takes a change of rules, or an import's rows in other sessions.
    taken = [x for x in inside if choice == "cascade" and not isinstance(x.event, e.Adoption | e.ImportBegun)]
    revision.remove(one for entry in taken for one in revision.as_one(entry))
    return [Dependent(entry, "in-session", "it belongs to that session.") for entry in taken]


def _built_on_changed_rules(revision: Revision) -> list[Dependent]:
    """A house rule put on top of others stores them all, so it would undo the undoing of one of them."""
    changed = [x.number for x in revision.changed() if isinstance(x.event, e.Adoption)]
    found, base = [], None
    for entry in (
        sorted([*revision.present(None), *revision.restores.values()], key=by_order) if changed else ()
    ):
        if entry.number in changed:
            base = entry.number
        elif isinstance(entry.event, e.RulesAdopted) and entry.event.layer is None:
            base = None
        elif base and isinstance(entry.event, e.RulesAdopted):
            found.append(Dependent(entry, "built-on", f"it was made on top of the rules as #{base} left them."))
    return found
