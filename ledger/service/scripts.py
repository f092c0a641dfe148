"""Playing a script: one command a line, in one transaction."""

from collections.abc import Callable, Mapping
from typing import Annotated

from ledger.commands import grammar
from ledger.commands.command import Command, Request, Resolved
from ledger.commands.decision import Outcome
from ledger.commands.fields import Is
from ledger.errors import LedgerError, Refusal, StoreError
from ledger.service.handlers import Guard
from ledger.service.idempotency import digest_of, key_of
from ledger.service.queries import Queries

MAX_SCRIPT_BYTES = 20_000_000

CarryOut = Callable[[Resolved, Guard], None]
OtherLines = Mapping[str, Callable[[list[str], CarryOut], None]]  # by verb: those that a higher layer adds


class _Expect(Request):
    verb, usage, arguments, example = "expect", "WHO KEY=VALUE...", ("who", "claims"), "Mira level=2"
    who: Annotated[str, Is("who", "Who")]
    claims: Annotated[list[str], Is("key", "Values")]
    at: Annotated[str | None, Is("point", "At")] = None
    corrected: Annotated[bool, Is("switch", "Corrected")] = False


class Script:
    """`options` apply to each line that does not give its own; their key covers the whole script."""

    def __init__(
        self,
        ledger: Queries,
        text: str,
        options: Command,
        guard: Guard | None,
        folder: grammar.Folder | None,
        others: OtherLines,
    ) -> None:
        if len(text) > MAX_SCRIPT_BYTES:
            raise Refusal("too-large", f"A script has at most {MAX_SCRIPT_BYTES:,} characters.", "Split it up.")
        self.ledger, self.text, self.options, self.guard, self.folder = ledger, text, options, guard, folder
        self.others = others
        self.given = options.model_dump(
            include={"note", "secret", "for_session", "keep"}, exclude_defaults=True
        )
        self.key = key_of(options, digest_of("run", text, repr(self.given)))

    def play(self, progress: Callable[[int], None] | None) -> Outcome:
        if first := self.ledger.handler.answered(self.key):
            return first
        whole = Outcome([], {}, {}, self.ledger.repository.campaign)
        for number, line in enumerate(self.text.removeprefix("\ufeff").split("\n"), 1):
            try:
                self._play(grammar.split(line), whole)
            except StoreError:
                raise
            except LedgerError as error:
                message = f"Line {number} ({line.strip()[:60]}): {error.message}"
                raise Refusal(
                    error.rule, message, error.help, error.entries, **error.details, line=number
                ) from None
            if progress:
                progress(1)
        whole.campaign = self.ledger.repository.campaign
        return whole

    def _play(self, words: list[str], whole: Outcome) -> None:
        match words[1:] if words[:1] == ["ledger"] else words:  # it may be pasted from a terminal
            case []:
                pass
            case ["!", *rest]:
                self._refused(rest, whole)
            case [verb, who, *rest] if rest and verb.lower() in ("expect", "="):
                asked = grammar.read(_Expect, [who, *rest])
                self.ledger.expect(asked.who, asked.claims, asked.at, asked.corrected)
            case [verb, *rest] if verb in self.others:
                self.others[verb](rest, lambda resolved, guard: self._do(resolved, whole, guard))
            case typed:
                self._do(self._parse(typed), whole, self.guard)

    def _parse(self, words: list[str]) -> Command:
        return grammar.parse(
            words, self.ledger.repository.campaign.rules.pack.procedures, self.given, self.folder
        )

    def _do(self, request: Command | Resolved, whole: Outcome, guard: Guard | None) -> None:
        command = request.command if isinstance(request, Resolved) else request
        if self.key and command.key is not None:
            message = "The script has a key, so its lines cannot have their own."
            raise Refusal("bad-input", message, "Leave out one of them.")
        skip = command.dry_run
        if self.options.dry_run:
            command.dry_run = True
        outcome = self.ledger.handler.execute(request, guard, write=False)
        # A line whose own key was used before gives its first answer, which is not written again.
        if skip or not outcome.entries or outcome.entries[0].hash:
            return
        self.ledger.handler.write(outcome, self.key or key_of(command))
        whole.entries += outcome.entries
        whole.after.update(outcome.after)
        for who, character in outcome.before.items():
            whole.before.setdefault(who, character)
        whole.ranges.update(outcome.ranges)
        whole.removed += outcome.removed
        whole.restored += outcome.restored
        whole.kept += outcome.kept

    def _refused(self, words: list[str], whole: Outcome) -> None:
        """`! COMMAND` must be refused; `! [rule] COMMAND`, by that rule."""
        rule = words.pop(0)[1:-1] if words and words[0].startswith("[") else None
        try:
            if words and words[0] in self.others:
                self._play(words, whole)
            else:
                self.ledger.handler.execute(self._parse(words), self.guard, write=False)
        except Refusal as refusal:
            if rule not in (None, refusal.rule):
                message = f"It was refused by [{refusal.rule}], not [{rule}]: {refusal.message}"
                raise Refusal("other-refusal", message) from None
        else:
            raise Refusal(
                "not-refused", "It should have been refused, and was allowed.", "Check the pack's limits."
            )
