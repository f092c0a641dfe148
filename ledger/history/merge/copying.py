"""A fork's commands with the campaign's numbers, each in the place that it would have had at home."""

from bisect import bisect_right
from collections.abc import Hashable
from typing import Any

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain.adoption import renames, translated
from ledger.domain.campaign import Campaign
from ledger.domain.entry import FORMAT, Entry, Order
from ledger.errors import Refusal
from ledger.history.merge.draft import Draft
from ledger.history.merge.matching import Matching
from ledger.history.placing import NOW, Placing, RowPlacer, end_of_session
from ledger.text import slug

_CHARACTER_FIELDS = ("teacher", "pupil", "other", "to", "succeeds")


class Copier:
    """`fork` is the fork's campaign as it ended."""

    def __init__(self, draft: Draft, matching: Matching, fork: Campaign) -> None:
        self.draft, self.matching, self.fork = draft, matching, fork
        self.numbers = matching.numbers.copy()
        self.sources: dict[int, Entry] = {}  # by each copy's number
        self._keys = {(entry.author, entry.key) for entry in matching.ours if entry.key}
        self._rows: dict[Hashable, list[int]] = {}  # those that were imported at home since the two parted
        matched = set(matching.numbers.values())
        for entry in matching.ours:
            if isinstance(entry.event, e.RowImported) and entry.number not in matched and draft.stands(entry):
                self._rows.setdefault(_row(entry, entry.character, draft.campaign, draft.campaign), []).append(
                    entry.number
                )
        self._ends: dict[Hashable, Order] = {}
        self._placer: tuple[str, RowPlacer] | None = None

    def number(self, theirs: int) -> int | None:
        return theirs if theirs <= self.matching.shared else self.numbers.get(theirs)

    def _needed(self, theirs: int) -> int:
        if (ours := self.number(theirs)) is None:
            raise Refusal("rests-on-skipped", f"it rests on the fork's #{theirs}, which is not merged.")
        return ours

    def copy(self, command: list[Entry]) -> None:
        """Adds all of it to the draft, or nothing where the campaign has it in another way; or else refuses."""
        corrections = [(x, self._correction(x.event)) for x in command if isinstance(x.event, e.Corrected)]
        corrections = [(x, event) for x, event in corrections if event.removes or event.restores or event.keeps]
        ordinary = [x for x in command if not isinstance(x.event, e.Corrected) and not self._is_here(x)]
        first = self.draft.head + 1 + len(corrections)
        own = {entry.number: first + n for n, entry in enumerate(ordinary)}
        self.numbers |= own
        try:
            now = Placing.before(NOW, self.draft.campaign)
            copies = [self._copy(x, event, now) for x, event in corrections]
            copies += [self._copy(x, *self._placed(x)) for x in ordinary]
        except Refusal:
            self.numbers = {theirs: ours for theirs, ours in self.numbers.items() if theirs not in own}
            raise
        for source, copy in zip([*(x for x, _ in corrections), *ordinary], copies, strict=True):
            copy.number = self.draft.head + 1
            self.sources[copy.number] = source
            self.draft.add(copy)

    def take_back(self, command: list[Entry], head: int) -> None:
        for entry in command:
            if self.numbers.get(entry.number, 0) > head:
                del self.numbers[entry.number]
        self.draft.truncate(head)

    def _correction(self, event: e.Corrected) -> e.Corrected:
        """What both sides have undone or redone already is left out."""
        draft = self.draft

        def ours(numbers: tuple[int, ...]) -> list[Entry]:
            return [draft.entry(number) for number in map(self.number, numbers) if number]

        for theirs in event.replaces:
            if not draft.stands(draft.entry(number := self._needed(theirs))):
                raise Refusal("already-undone", f"it amends #{number}, which has been undone or amended here.")
        changes = {
            "removes": tuple(x.number for x in ours(event.removes) if draft.stands(x)),
            "restores": tuple(x.number for x in ours(event.restores) if not draft.stands(x)),
            "replaces": tuple(x.number for x in ours(event.replaces)),
            "keeps": tuple(x.number for x in ours(event.keeps or ())) or None,
        }
        for entry in ours(event.restores):
            written = draft.entries_of(entry.character) if entry.character else draft.own
            for other in (x for x in written if x.replaces and entry.number in x.forerunners):
                if other.number not in (changes["removes"] or ()) and draft.stands(other):
                    raise Refusal(
                        "replaced", f"it puts back #{entry.number}, which #{other.number} has replaced here."
                    )
        return event.model_copy(update=changes)

    def _is_here(self, entry: Entry) -> bool:
        """The same session, imported row or imported character, entered on both sides."""
        event, campaign, same = entry.event, self.draft.campaign, None
        if isinstance(event, e.SessionBegun) and event.title and not entry.replaces:
            mine = (slug(event.title), event.date)
            same = next(
                (x.entry for x in campaign.sessions if (slug(x.event.title or ""), x.event.date) == mine), None
            )
        elif isinstance(event, e.RowImported) and not entry.replaces:
            alike = self._rows.get(_row(entry, self.number(entry.character or 0), self.fork, campaign))
            same = alike.pop(0) if alike else None
        elif isinstance(event, e.CharacterCreated) and entry.in_an_import and not event.imported:
            same = campaign.by_name.get(slug(event.name))
        if same:
            self.numbers[entry.number] = same
        return same is not None

    def _placed(self, entry: Entry) -> tuple[Any, Placing]:
        campaign, then = self.draft.campaign, self.fork.rules_at(entry.order)
        event: Any = entry.event
        if entry.replaces and entry.place and entry.place[-1] == entry.replaces:
            order = self.draft.entry(self._needed(entry.replaces)).order
            placing = Placing(order, campaign.session_at(order), campaign.rules_at(order))
        elif isinstance(event, e.SessionBegun):
            placing = self._end_of(
                bisect_right(campaign.sessions, event.date, key=lambda one: one.day), event.date
            )
            placing = placing._replace(session=placing.session + 1)
        elif isinstance(event, e.RowImported):
            pool = renames(then, campaign.rules).get(event.pool, event.pool)
            placing, _ = self._row_placer(entry).row(self._needed(entry.character or 0), entry.day, pool)
        elif isinstance(event, e.CharacterCreated) and entry.in_an_import:
            placing = self._row_placer(entry).character(self._needed(entry.number), entry.day)
        elif isinstance(event, e.Redacted | e.ImportBegun):
            placing = Placing.before(NOW, campaign)
        else:
            placing = self._end_of(self._session_of(entry))
        if isinstance(event, e.RulesAdopted) and event.layer is not None:
            from ledger.rulebook.loading import on_top_of

            return e.RulesAdopted(pack=on_top_of(placing.rules.pack, event.layer), layer=event.layer), placing
        if not isinstance(event, e.Adoption):
            event = translated(event, renames(then, placing.rules))
        return self._with_our_numbers(event, placing), placing

    def _end_of(self, session: int, day: str | None = None) -> Placing:
        campaign = self.draft.campaign
        if session == len(campaign.sessions):
            return Placing.before(NOW, campaign)
        key = campaign.sessions[session].order, day, len(self.draft.own)  # only an import can move it
        if key not in self._ends:
            self._ends[key] = end_of_session(session, self.draft, campaign, day)
        return Placing.before(self._ends[key], campaign)

    def _row_placer(self, entry: Entry) -> RowPlacer:
        act = entry.act
        if not self._placer or self._placer[0] != act:
            self._placer = act, RowPlacer(self.draft, self.draft.campaign)
        return self._placer[1]

    def _session_of(self, entry: Entry) -> int:
        """Where its own is not merged, or has been removed, the one before."""
        for number in range(self.fork.counts_toward(entry), 0, -1):
            if ours := self.number(self.fork.sessions[number - 1].begins):
                return self.draft.campaign.session_at(self.draft.entry(ours).order)
        return 0

    def _with_our_numbers(self, event: Any, placing: Placing) -> Any:
        fields = event.__dict__
        changes: dict[str, Any] = {
            name: self._needed(fields[name]) for name in _CHARACTER_FIELDS if fields.get(name)
        }
        if isinstance(event, e.SessionBegun):
            present = tuple(filter(None, map(self.number, event.present or ())))
            changes |= {"session": placing.session, "present": present or None}
        elif isinstance(event, e.Redacted):
            changes["entries"] = tuple(filter(None, map(self.number, event.entries)))
        return event.model_copy(update=changes) if changes else event

    def _copy(self, entry: Entry, event: Any, placing: Placing) -> Entry:
        sessions, own_day = self.draft.campaign.sessions, isinstance(event, e.RowImported | e.SessionBegun)
        keyed = (entry.author, entry.key) not in self._keys  # here, that key means another request
        return replace(
            entry,
            format=FORMAT,
            character=entry.character and self._needed(entry.character),
            event=event,
            place=placing.place,
            formerly=tuple(filter(None, map(self.number, entry.formerly or ()))) or None,
            partner=entry.partner and self._needed(entry.partner),
            session=placing.session,
            day=entry.day if own_day or not placing.session else sessions[placing.session - 1].event.date,
            key=entry.key if keyed else None,
            digest=entry.digest if keyed else None,
            hash=None,
            follows=None,
            follows_character=None,
            follows_campaign=None,
        )


def _row(entry: Entry, who: int | None, its: Campaign, home: Campaign) -> Hashable:
    row = entry.event
    assert isinstance(row, e.RowImported)
    pool = renames(its.rules_at(entry.order), home.rules).get(row.pool, row.pool)
    return who, pool, row.amount, row.written, entry.note
