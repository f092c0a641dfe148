from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from ledger.commands import fields as f
from ledger.commands.command import Correction, Resolved
from ledger.commands.correction import conclude
from ledger.commands.decision import Outcome
from ledger.commands.past import in_place_of
from ledger.commands.replacement import copy_entries, decide_again
from ledger.commands.state import State
from ledger.commands.verbs.new import New
from ledger.commands.verbs.session import BeginSession
from ledger.domain import events as e
from ledger.domain.entry import Entry
from ledger.domain.names import free_name
from ledger.errors import Misuse, Refusal
from ledger.hints import suggest
from ledger.history.corrections import targets
from ledger.history.corrections.revision import Revision


class Amend(Correction):
    """Put another choice in the place of those entries; with no command, change only their note or session."""

    verb, usage, arguments = "amend", "N[,N...] [COMMAND...]", ("entries", "words")
    example = "7 raise Mira lore"

    entries: Annotated[f.Word, f.Is("entries", "Entries")]
    words: Annotated[list[f.Text], f.Is("command", "In their place")] = Field(
        default_factory=list, max_length=f.MAX_WORDS
    )
    cascade: f.Cascade = False
    no_note: Annotated[bool, f.Is("switch", "Remove the note")] = Field(False, description="Remove the note.")
    public: Annotated[bool, f.Is("switch", "Make it public")] = Field(
        False, description="Let everyone read a note that was secret."
    )

    @property
    def notes_correction(self) -> bool:
        return bool(self.words)

    def decide(self, resolved: Resolved, state: State) -> Outcome:
        revision, inner, ranges = Revision(state.archive, state.campaign, "amend"), resolved.inner, None
        named = list(map(state.archive.entry, resolved.entries + resolved.sessions))
        target = min(named, key=lambda entry: entry.order)
        if inner is None:
            self._restate(resolved, named, revision, state)
            return replace(conclude(resolved, revision, state), remark=self._what_changed(revision.added[0]))
        match inner.command, target.event:
            case BeginSession() as session, e.SessionBegun() if len(named) == 1:
                targets.make_room(revision, named)
                decision = inner.begin(in_place_of(target, revision, state))
                event = session.amending(decision.session, inner, state.campaign)
                decision.day = event.date
                revision.added = [decision.append(None, event)]
            case New(name=name), e.CharacterCreated() if len(named) == 1:
                # Their entries go by this one's number, so it stays, and the right name follows at once.
                targets.check_stands(revision, target, "amend")
                renamed = e.CharacterRenamed(name=free_name(name, state.campaign, target.character))
                revision.added = [
                    inner.begin(in_place_of(target, revision, state)).append(target.character, renamed)
                ]
            case _:
                ranges = decide_again(inner, named, revision, state)
        for entry in revision.added:
            self._inherit(entry, target, isinstance(entry.event, e.Noted) == isinstance(target.event, e.Noted))
        return conclude(resolved, revision, state, ranges)

    def _restate(self, resolved: Resolved, named: list[Entry], revision: Revision, state: State) -> None:
        if not (self.note or self.secret or self.public or self.no_note or self.for_session):
            hint = suggest("amend", self.entries, "COMMAND")
            raise Misuse("usage", "amend needs a command, or another note or session.", hint)
        pairs = copy_entries(resolved, named, revision, state)
        for original, copy in pairs:
            self._inherit(copy, original, True)
            if isinstance(copy.event, e.Noted) and not copy.note:
                raise Refusal(
                    "bad-input", "A note needs its text.", suggest("undo", original.number, label="Undo it")
                )
        if all((new.place, new.note, new.secret) == (old.order, old.note, old.secret) for old, new in pairs):
            raise Refusal("no-change", "That is how it stands already.", suggest("log"))

    def _what_changed(self, copy: Entry) -> str:
        said = {
            f"It is now in s{copy.session}.": self.for_session,
            f"Its note is now “{self.note}”.": self.note,
            "It now has no note.": self.no_note,
            "Its note is now secret.": self.secret,
            "Its note is now public.": self.public,
        }
        return " ".join(sentence for sentence, asked in said.items() if asked)

    def _inherit(self, entry: Entry, original: Entry, note: bool) -> None:
        """What the amend does not state stays as it was, and a secret stays one."""
        if note and not (entry.note or self.no_note):
            entry.note, entry.member = original.note, original.member
        if original.secret and not self.public:
            entry.secret = True
