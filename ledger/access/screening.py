"""A player's receipts and refusals, less whatever they would tell of a private sheet or of withheld text."""

from msgspec.structs import replace

from ledger.access.player import Player
from ledger.commands.command import Correction, Resolved
from ledger.commands.decision import HasDependents, Outcome
from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.refusals import Objection
from ledger.errors import Forbidden, Refusal, Unknown
from ledger.history.corrections.dependents import Dependent
from ledger.history.redaction import WITHHELD, is_redacted


def _entries(player: Player, entries: list[Entry]) -> list[Entry]:
    return [entry for entry in entries if player.sees(entry.character)]


def _dependents(player: Player, dependents: list[Dependent]) -> list[Dependent]:
    return [one for one in dependents if player.sees(one.entry.character)]


def _sheets(player: Player, sheets: dict[int, Character]) -> dict[int, Character]:
    return {who: _without_withheld(player, sheet) for who, sheet in sheets.items() if player.sees(who)}


def _without_withheld(player: Player, sheet: Character) -> Character:
    if not (sheet.notes and (redacted := player.repository.campaign.redacted)):
        return sheet
    withheld: set[str] = set()
    for entry in player.repository.journal.entries_of(sheet.id):
        if isinstance(event := entry.event, e.Described | e.BalanceOpened) and is_redacted(entry, redacted):
            withheld.update([event.text] if isinstance(event, e.Described) else event.notes.values())
    return replace(sheet, notes={key: WITHHELD if x in withheld else x for key, x in sheet.notes.items()})


def screened_outcome(player: Player, outcome: Outcome) -> Outcome:
    return replace(
        outcome,
        entries=_entries(player, outcome.entries),
        removed=_entries(player, outcome.removed),
        restored=_entries(player, outcome.restored),
        dependents=_dependents(player, outcome.dependents),
        kept=_dependents(player, outcome.kept),
        before=_sheets(player, outcome.before),
        after=_sheets(player, outcome.after),
    )


def screened_dependents(player: Player, refused: HasDependents) -> HasDependents | None:
    """None where they all lie on private sheets."""
    seen, causes = _dependents(player, refused.dependents), _dependents(player, refused.causes)
    return HasDependents(refused.how, refused.named, refused.removed, seen, causes) if seen else None


def screened_refusal(player: Player, resolved: Resolved, refusal: Refusal) -> Refusal:
    hidden = [who for who in _about(player, resolved, refusal) if who and not player.sees(who)]
    if not hidden:
        return refusal
    name = player.repository.campaign.roster.get(hidden[0], "another character")
    message = f"Something on {name}'s sheet, which is private, stands in the way."
    return Refusal("private-sheet", message, "Ask the GM.")


def _about(player: Player, resolved: Resolved, refusal: Refusal) -> list[int | None]:
    """The sheets that a refusal may tell of."""
    journal = player.repository.journal
    if isinstance(refusal, Objection) and refusal.character is not None:
        return [refusal.character]
    if refusal.entries:
        return [journal.entry(number).character for number in refusal.entries if number <= journal.head]
    in_the_past = isinstance(resolved.command, Correction) or resolved.session is not None
    if isinstance(refusal, Forbidden | Unknown) or not (in_the_past or isinstance(refusal, Objection)):
        return []  # it is about the words of the command
    return [*resolved.party, *(resolved.inner.party if resolved.inner else ())]
