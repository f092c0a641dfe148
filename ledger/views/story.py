"""The campaign told session by session, as it stands after every correction."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from msgspec.structs import replace
from pydantic import Field

from ledger.domain import events as e
from ledger.domain.campaign import Campaign
from ledger.domain.entry import Entry
from ledger.history.points import Point
from ledger.history.replay import Replay, by_order, standing, written_about
from ledger.text import listed
from ledger.views.context import ViewContext
from ledger.views.diff import Difference, difference, reach
from ledger.views.entry import EntryPresenter, EntryView
from ledger.views.sessions import SessionView, session_view

_UNTOLD = {"session-begun", "lesson-given", "transfer-received", "character-described"}


class Chapter(SessionView):
    story: list[str] = Field(default_factory=list, description="Its entries in few words.")
    entries: list[EntryView] = Field(default_factory=list)
    characters: list[Difference] = Field(default_factory=list)


def story(
    context: ViewContext,
    who: str | None = None,
    start: str | None = None,
    end: str | None = None,
    secrets: bool = True,
) -> Iterator[Chapter]:
    """Without `secrets`, it is fit to post to the group even when the GM asks."""
    presenter, campaign, party = context.presenter, context.campaign, context.several(who)
    presenter.secrets &= secrets
    first, last = context.point(start) if start else None, context.point(end)

    def bound(point: Point, written: list[Entry]) -> int:
        return (
            presenter.calendar.last(written, point.day) if point.day else point.number or context.archive.head
        )

    own_through = bound(last, written_about(context.archive, None))
    told: dict[int, list[Entry]] = {}
    changed: dict[int, list[Difference]] = {}
    for one in (None, *(campaign.roster if party is None else party)):
        written = written_about(context.archive, one)
        after, through = bound(first, written) if first else 0, bound(last, written)
        entries = [x for x in standing(written) if x.order[0] <= through]
        for entry in entries:
            if entry.order[0] > after:
                told.setdefault(entry.session, []).append(entry)
        then = campaign.copy()
        then.eras[1:] = [era for era in campaign.eras[1:] if era.order[0] <= max(own_through, through)]
        for session, found in _changes(Replay(one, entries, then), after, campaign) if one else ():
            changed.setdefault(session, []).append(found)
    for number in sorted(told.keys() | changed.keys()):
        entries = sorted(told.pop(number, []), key=by_order)
        entries = [x for x in entries if presenter.secrets or not (x.secret and type(x.event) is e.Noted)]
        views = [presenter.present(entry) for entry in entries]
        chapter = Chapter(
            **session_view(context, number).__dict__, entries=views, characters=changed.pop(number, [])
        )
        for _, command in groupby(zip(entries, views, strict=True), lambda pair: pair[0].command):
            chapter.story += _story(_climbs_joined(command, presenter))
        yield chapter


def _changes(replay: Replay, after: int, campaign: Campaign) -> Iterator[tuple[int, Difference]]:
    for session, group in groupby(
        replay, lambda x: campaign.session_at(x.order[0]) if x.order[0] > after else None
    ):
        before, taken = (
            replay.character.copy(),
            list(group),
        )  # which replays up to the next session's first step
        if session is not None:
            ordinary = [step for step in taken if isinstance(step, Entry)]
            keys = reach(ordinary, replay.character.rules) if len(ordinary) == len(taken) else None
            if found := difference(before, replay.character, keys):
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
        if view.minor or view.kind in _UNTOLD:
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
