from typing import Annotated

from ledger.commands import fields as f
from ledger.commands.command import Command, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.state import State
from ledger.domain import events as e
from ledger.domain.wording import numbers
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.history.redaction import covered, is_redacted, keys_from_text, without_text
from ledger.text import listed


class Redact(Command):
    """Withhold those entries' notes, descriptions and portraits from everyone but the GM."""

    verb, usage, arguments, example = "redact", "N...", ("entries",), "14"
    group, amends, gm_only, goes_late = "Correcting", False, True, False

    entries: Annotated[f.Words, f.Is("entries", "Entries")]

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        named = list(resolved.entries + resolved.sessions)
        found = covered(list(map(state.archive.entry, named)), state.archive)
        worded = [x for x in found if x.note or without_text(x).event != x.event]
        if not worded:
            message = f"There is no note or description in {numbers(named)} to withhold."
            raise Refusal("no-change", message, suggest("log", "--all"), named)
        if all(is_redacted(entry, state.campaign.redacted) for entry in worded):
            raise Refusal("no-change", f"The text of {numbers(named)} is withheld already.", "", named)
        decision = resolved.begin(state)
        decision.record(None, e.Redacted(entries=tuple(entry.number for entry in found)))
        if keys := listed(dict.fromkeys(key for entry in found for key in keys_from_text(entry))):
            decision.remarks.append(f"Other entries go by the key made from those words, so it stays: {keys}.")
        return decision.outcome()
