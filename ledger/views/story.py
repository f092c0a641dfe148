"""The campaign told session by session, as it stands after every correction."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace
from pydantic import Field

from ledger.domain import events as e
from ledger.domain.campaign import Campaign, Era
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.history.replay import advance, by_order, standing, with_eras, written_about
from ledger.text import listed
from ledger.views.diff import Difference, difference, reach
from ledger.views.entry import EntryPresenter, EntryView, View

Bound = Callable[[int | None], int]  # by character; None stands for the campaign


class SessionView(View):
    number: int
    title: str | None = None
    date: str | None = None
    game_date: str | None = None
    present: list[str] = Field(default_factory=list)
    begins: int = Field(1, description="Its first entry's number.")

    @property
    def heading(self) -> str:
        name = f"Session {self.number}" if self.number else "Before the first session"
        days = ", ".join(day for day in (self.date, self.game_date) if day)
        return name + (f": {self.title}" if self.title else "") + (f" ({days})" if days else "")


class Chapter(SessionView):
    story: list[str] = Field(default_factory=list, description="Its entries in few words.")
    entries: list[EntryView] = Field(default_factory=list)
    characters: list[Difference] = Field(default_factory=list)


def session_view(number: int, presenter: EntryPresenter) -> SessionView:
    if not 0 < number <= len(presenter.campaign.sessions):
        return SessionView(number=number)
    session = presenter.campaign.sessions[number - 1]
    begins, event = session.begins, session.event
    present = [presenter.name(who) for who in event.present or ()]
    return SessionView(
        number=number,
        title=event.title,
        date=event.date,
        game_date=event.game_date,
        present=present,
        begins=begins,
    )


def recap(presenter: EntryPresenter, party: list[int] | None, starts: Bound, ends: Bound) -> Iterator[Chapter]:
    """`starts` and `ends` bound each character's entries by place."""
    campaign, own_through = presenter.campaign, ends(None)
    told: dict[int, list[Entry]] = {}
    changed: dict[int, list[Difference]] = {}
    for who in (None, *(campaign.roster if party is None else party)):
        after, through = starts(who), ends(who)
        entries = [x for x in standing(written_about(presenter.archive, who)) if x.order[0] <= through]
        for entry in entries:
            if entry.order[0] > after:
                told.setdefault(entry.session, []).append(entry)
        eras = campaign.eras[:1] + [
            era for era in campaign.eras[1:] if era.order[0] <= max(own_through, through)
        ]
        for session, found in _changes(who, entries, eras, after, campaign) if who else ():
            changed.setdefault(session, []).append(found)
    for number in sorted(told.keys() | changed.keys()):
        entries = sorted(told.pop(number, []), key=by_order)
        entries = [x for x in entries if presenter.secrets or not (x.secret and type(x.event) is e.Noted)]
        views = [presenter.present(entry) for entry in entries]
        chapter = Chapter(
            **session_view(number, presenter).__dict__, entries=views, characters=changed.pop(number, [])
        )
        for _, command in groupby(zip(entries, views, strict=True), lambda pair: pair[0].command):
            chapter.story += _story(_climbs_joined(command, presenter))
        yield chapter


def _changes(
    who: int, entries: list[Entry], eras: list[Era], after: int, campaign: Campaign
) -> Iterator[tuple[int, Difference]]:
    character = Character(who, eras[0].rules)
    steps = with_eras(entries, eras)
    for session, group in groupby(
        steps, lambda step: campaign.session_at(step.order[0]) if step.order[0] > after else None
    ):
        before, taken = character.copy(), list(group)
        for step in taken:
            advance(character, step)
        if session is not None:
            ordinary = [step for step in taken if isinstance(step, Entry)]
            keys = reach(ordinary, character.rules) if len(ordinary) == len(taken) else None
            if found := difference(before, character, keys):
                yield session, found


def _climbs_joined(command: Iterable[tuple[Entry, EntryView]], presenter: EntryPresenter) -> list[EntryView]:
    """Several ranks of one trait are told as one climb."""
    views: list[EntryView] = []
    climbs: dict[tuple[int | None, str], tuple[int, e.TraitRaised]] = {}
    for entry, view in command:
        if type(rank := entry.event) is not e.TraitRaised:
            views.append(view)
        elif (key := (entry.character, rank.trait)) not in climbs:
            climbs[key] = len(views), rank
            views.append(view)
        else:
            place, so_far = climbs[key]
            paid = so_far.amounts | {pool: so_far.amounts.get(pool, 0) + n for pool, n in rank.amounts.items()}
            climbs[key] = place, e.TraitRaised(trait=rank.trait, was=so_far.was, rank=rank.rank, amounts=paid)
            views[place] = presenter.present(replace(entry, event=climbs[key][1]))
    return views


def _story(command: list[EntryView]) -> Iterator[str]:
    """One command in few words: what several did alike is said once, and the small things not at all."""
    finished = {
        (v.character, v.details.get("trait") or v.details.get("holding"))
        for v in command
        if v.kind != "lesson-given"
    }
    deeds: dict[str, list[str]] = {}
    for view in command:
        trained = view.kind == "training-done" and not view.details["begins"]
        if view.minor or view.kind in (
            "session-begun",
            "lesson-given",
            "transfer-received",
            "character-described",
        ):
            continue
        if not (trained and (view.character, view.details["goal"]) in finished):
            named = view.character and view.summary.startswith(f"{view.character} ")
            deed = view.summary.removeprefix(f"{view.character} ") if named else view.summary
            deeds.setdefault(deed, []).extend([view.character] if named and view.character else [])
    first = command[0]
    note = f" — {first.note}" if first.note and first.kind != "note-made" else ""
    if first.kind == "session-begun" and first.note:
        yield first.note
    for place, (deed, names) in enumerate(deeds.items(), 1):
        people = list(dict.fromkeys(names))
        subject = f"Each of {listed(people)} " if len(people) > 1 else "".join(f"{name} " for name in people)
        times = f" (×{len(names) // len(people)})" if len(names) >= 2 * len(people) > 0 else ""
        yield subject + deed + times + (note if place == len(deeds) else "")
