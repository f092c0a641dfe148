"""The party at one point, marked against another, with its charts. All of it is on one clock."""

from functools import partial

from ledger.history.moment import Moment
from ledger.views.changes import Difference, difference
from ledger.views.clocks import other_clock
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.past.diff import one_clock
from ledger.views.past.series import Plot, plots
from ledger.views.past.track import START, Track, stop_at, track_of
from ledger.views.sessions import SessionView, session_view
from ledger.views.sheet import Row, sheet_view


class BriefRow(View):
    key: str
    label: str
    shown: str | None  # None for something that is held, and has no figure
    was: str | None = None
    changed: bool = False
    nested: bool = False


class Brief(View):
    """A sheet with only what sets the character apart, and what has changed."""

    id: int
    name: str
    phase: str
    retired: bool
    died: bool
    kind: str | None
    difference: Difference
    sections: list[tuple[str, list[BriefRow]]]
    other_clock: str | None


class Timeline(View):
    track: Track
    stop: int
    session: SessionView
    at: str
    start: str
    corrected: bool
    briefs: list[Brief]
    plots: dict[str, Plot]
    other_clock: str | None


def timeline(
    context: ViewContext,
    party: list[int],
    at: str = "",
    start: str = "",
    corrected: bool = True,
    pool: str = "",
    trait: str = "",
) -> Timeline:
    """With no `start`, the marks show what the session or day had changed by then."""
    party, point = context.seen(party), context.point(_as_on_the_track(at, context) or None)
    given = [context.point(_as_on_the_track(start, context))] if start else []
    corrected = one_clock([point, *given], corrected)
    track = track_of(context, party, corrected)
    stop = stop_at(context, track, point, corrected)
    since = given[0] if given else context.point(track.point(stop - 1) if stop else START)
    then, now = context.at(since, one_clock([since], corrected)), context.at(point, corrected)
    found = (
        context.remembered_of_the_past(
            who, [since, point], ("brief", corrected), partial(_brief, context, who, then, now)
        )
        for who in party
    )
    briefs = sorted((one for one in found if one), key=lambda brief: brief.kind or "")
    return Timeline(
        track=track,
        stop=stop,
        session=session_view(context, max(0, stop - track.s0)),
        at=point.label if at else "",
        start=since.label,
        corrected=corrected,
        briefs=briefs,
        plots=plots(context, party, track, point, corrected, pool, trait),
        other_clock=next((one.other_clock for one in briefs if one.other_clock), None),
    )


def _as_on_the_track(point: str, context: ViewContext) -> str:
    """There a bare number is a session. An entry is `#3`."""
    bare = point.strip()
    session = (
        bare.isascii() and bare.isdecimal() and len(bare) < 10 and int(bare) <= len(context.campaign.sessions)
    )
    return f"s{bare}" if session else bare


def _brief(context: ViewContext, who: int, then: Moment, now: Moment) -> Brief | None:
    if not (character := context.state(who, now)).name:
        return None
    sheet, changed = sheet_view(character), difference(context.state(who, then), character)
    changes, usual = {change.key: change for change in changed.changes}, character.rules.starting_ranks

    def brief(row: Row, nested: bool = False) -> BriefRow:
        held, change = row.style in ("holding", "item"), changes.get(row.key)
        return BriefRow(
            key=row.key,
            label=row.label,
            shown=None if held else row.shown,
            was=change and change.shown_before,
            changed=bool(change) or (held and row.label in changed.gained),
            nested=nested,
        )

    def telling(row: Row) -> bool:
        unusual = row.style != "text" and sheet.values.get(row.key, 0) != usual.get(row.key)
        return unusual or row.key in changes or bool(row.under)

    sections = []
    for section in sheet.sections:
        rows = [
            one
            for row in filter(telling, section.rows)
            for one in (brief(row), *(brief(x, True) for x in row.under))
        ]
        sections += [(section.title, rows)] if rows else []
    return Brief(
        id=who,
        name=character.name,
        phase=character.phase,
        retired=character.retired,
        died=bool(character.died),
        kind=character.kind,
        difference=changed,
        sections=sections,
        other_clock=other_clock(context, [who], now),
    )
