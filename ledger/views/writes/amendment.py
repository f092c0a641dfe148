"""What an amend's form starts from."""

from typing import Any

from ledger.commands.inverse import command_for
from ledger.domain import events as e
from ledger.history.corrections.revision import Revision
from ledger.history.corrections.targets import check_amendable
from ledger.views.context import ViewContext
from ledger.views.entry import EntryView, View


class Amendment(View):
    entry: EntryView
    replaces: list[int]  # a rank goes with its training, and a transfer with its other half
    verb: str | None  # None where only its note and its session can be changed
    fields: dict[str, Any]


def amendment(context: ViewContext, number: int) -> Amendment:
    entry, campaign = context.archive.entry(number), context.campaign
    if entry.character:
        context.one(entry.character)
    revision, view = Revision(context.archive, campaign, "amend"), context.presenter.present(entry)
    if not isinstance(entry.event, e.CharacterCreated):
        check_amendable(revision, entry)
    group = revision.as_one(entry)
    found = command_for(entry, group, campaign.rules_at(entry.order), context.presenter.name)
    verb, fields = found or (None, {})
    if view.note:
        fields["text" if verb == "note" else "note"] = view.note
    if entry.secret:
        fields["secret"] = True
    return Amendment(entry=view, replaces=sorted(x.number for x in group), verb=verb, fields=fields)
