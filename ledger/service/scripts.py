"""Playing a script: one command a line, in one transaction."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ledger.commands import grammar
from ledger.domain import commands as c
from ledger.errors import LedgerError, Refusal, StoreError
from ledger.service.adopt import Adopt
from ledger.service.handlers import Guard, digest_of, request_digest
from ledger.service.queries import Progress
from ledger.text import slug
from ledger.views.receipt import Outcome, Receipt, receipt

if TYPE_CHECKING:
    from ledger.service.ledger import Ledger

MAX_SCRIPT_BYTES = 20_000_000


def run(
    ledger: "Ledger",
    script: str,
    options: c.Command,
    guard: Guard | None,
    folder: Path | None,
    progress: Progress | None,
    most: int | None,
) -> Receipt:
    """`options` apply to each line that does not give its own; its key covers the whole script."""
    if len(script) > MAX_SCRIPT_BYTES:
        raise Refusal("too-large", f"A script has at most {MAX_SCRIPT_BYTES:,} characters.", "Split it up.")
    given = options.model_dump(include={"note", "secret", "for_session"}, exclude_defaults=True)
    digest, handler = digest_of("run", script, repr(given)), ledger.handler
    with ledger.together(options.dry_run):
        whole = handler.answered(options.key, digest)
        if whole is None:
            whole = Outcome([], {}, {}, ledger.repository.campaign)
            for number, line in enumerate(script.removeprefix("\ufeff").split("\n"), 1):
                try:
                    outcome = _play(ledger, line, given, options, guard, folder)
                except StoreError:
                    raise
                except LedgerError as error:
                    message = f"Line {number} ({line.strip()[:60]}): {error.message}"
                    raise Refusal(
                        error.rule, message, error.hint, error.entries, **error.details, line=number
                    ) from None
                if outcome:
                    _keep(ledger, outcome, whole, options.key, digest)
                if progress:
                    progress(1)
            whole.campaign = ledger.repository.campaign
        result = receipt(
            whole, handler.presenter(), options.dry_run, most
        )  # while a dry run's names can be looked up
    return result  # noqa: RET504


def _play(
    ledger: "Ledger",
    line: str,
    given: dict[str, Any],
    options: c.Command,
    guard: Guard | None,
    folder: Path | None,
) -> tuple[c.Command, Outcome] | None:
    words = grammar.split(line)
    if words[:1] == ["ledger"]:  # pasted from a terminal
        del words[0]
    if not words:
        return None
    if words[0] == "!":
        _refused(ledger, words[1:], given, guard, folder)
        return None
    if words[0].lower() in ("expect", "=") and len(words) > 2:
        ledger.expect(words[1], words[2:])
        return None
    command = _command(ledger, words, given, folder)
    if options.key is not None and command.key is not None:
        raise Refusal(
            "bad-input", "The script has a key, so its lines cannot have their own.", "Leave out one of them."
        )
    skip = command.dry_run
    if options.dry_run:
        command.dry_run = True
    outcome = ledger.execute(command, guard, write=False)
    # A line whose own key was used before gives its first answer, which is not written again.
    return None if skip or not outcome.entries or outcome.entries[0].hash else (command, outcome)


def _command(ledger: "Ledger", words: list[str], given: dict[str, Any], folder: Path | None) -> c.Command:
    if folder is not None and len(words) == 3 and [slug(word) for word in words[:2]] == ["rules", "adopt"]:
        from ledger.rulebook.loading import load_pack

        return Adopt(
            pack=load_pack(str(folder / words[2]) if (folder / words[2]).exists() else words[2]), **given
        )
    return grammar.parse(words, ledger.repository.campaign.rules.pack.procedures, given)


def _refused(
    ledger: "Ledger", words: list[str], given: dict[str, Any], guard: Guard | None, folder: Path | None
) -> None:
    """`! COMMAND` must be refused; `! [rule] COMMAND`, by that rule."""
    rule = words.pop(0)[1:-1] if words and words[0].startswith("[") else None
    try:
        ledger.execute(_command(ledger, words, given, folder), guard, write=False)
    except Refusal as refusal:
        if rule not in (None, refusal.rule):
            raise Refusal(
                "other-refusal", f"It was refused by [{refusal.rule}], not [{rule}]: {refusal.message}"
            ) from None
    else:
        raise Refusal(
            "not-refused", "It should have been refused, and was allowed.", "Check the pack's limits."
        )


def _keep(
    ledger: "Ledger", played: tuple[c.Command, Outcome], whole: Outcome, key: str | None, digest: str
) -> None:
    command, outcome = played
    if command.key is not None:
        key, digest = command.key, request_digest(command)
    ledger.handler.write(outcome, key, digest)
    whole.entries += outcome.entries
    whole.after.update(outcome.after)
    for who, character in outcome.before.items():
        whole.before.setdefault(who, character)
    whole.ranges.update(outcome.ranges)
    whole.removed += outcome.removed
    whole.restored += outcome.restored
