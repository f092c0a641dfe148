"""What is legal, and yet what a suspicious GM wants to see."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.entry import Entry
from ledger.domain.judgment import on_credit
from ledger.errors import Refusal
from ledger.hints import suggest
from ledger.history.replay import standing
from ledger.rulebook.amounts import size
from ledger.text import listed
from ledger.views.checks.findings import Finding, finding
from ledger.views.entry import MOST_TOLD, EntryPresenter, is_imported

GM = "GM"
_ALWAYS: dict[type, str] = {
    **dict.fromkeys((e.TraitGranted, e.HoldingGranted), "grant"),
    **dict.fromkeys((e.TraitRefunded, e.HoldingRefunded, e.ItemRefunded), "refund"),
    **dict.fromkeys((e.ImportBegun, e.ForkMerged), "import"),
    e.BalanceOpened: "opening-balance",
    e.Redacted: "redaction",
}
_SOMETIMES = {*_ALWAYS, e.Rolled, e.Trained, e.ProcedureDone, e.RowImported, e.ItemBought, e.ItemSold}


def due(character: Character, entry: Entry) -> e.Amounts | None:
    """What the rules would charge for it, even where the character could not pay."""
    try:
        decided, _ = on_credit(character, entry.event, entry.session, entry.waived or ())
    except Refusal:
        return None
    return getattr(decided, "amounts", {})


def of_an_entry(entry: Entry, character: Character) -> Iterator[tuple[str, str]]:
    """Each sort of exception, with a remark. `character` is as the entry finds them."""
    event = entry.event
    if entry.waived:
        yield "waiver", f"sets aside {listed(entry.waived)}"
    if type(event) not in _SOMETIMES:
        return
    if type(event) in _ALWAYS:
        yield _ALWAYS[type(event)], ""
    elif isinstance(event, e.Rolled | e.Trained | e.ProcedureDone):
        if event.dice and event.dice.by == "table":
            yield "table-dice", ""
        if event.dice and event.dice.reroll:
            yield "reroll", ""
        if isinstance(event, e.Trained) and event.teacher is None and event.teacher_rank is not None:
            yield "teacher-on-trust", ""
    elif isinstance(event, e.RowImported):
        if (left := character.pools.get(event.pool, 0) + event.amount) < 0 and event.amount < 0:
            yield "below-zero", f"leaves {character.rules.quantity(left, event.pool)}"
    elif isinstance(event, e.ItemBought | e.ItemSold) and event.price is not None:
        usual = due(character, replace(entry, event=event.model_copy(update={"price": None})))
        if usual is None and character.rules.items:  # without a catalogue, every price is named
            yield "off-list-price", "it has no list price"
        elif usual is not None and usual != event.amounts:
            price = listed(character.rules.quantity(size(n), pool) for pool, n in usual.items())
            yield "off-list-price", f"by the list it would be {price or 'nothing'}"


def of_a_history(presenter: EntryPresenter, written: list[Entry], who: int | None) -> Iterator[Finding]:
    """What was corrected, and what was recorded out of its order."""
    calendar, replacements = presenter.calendar, dict[str, list[int]]()
    for entry in written:
        if entry.place and entry.replaces:
            replacements.setdefault(entry.command, []).append(entry.number)
    for entry in written:
        if type(entry.event) is e.Corrected:
            found = finding(presenter, "correction", entry)
            if told := presenter.undoings(entry, replacements.get(entry.command, ())):
                found.summary += f" ({told})"
            yield found
    for entry, day in calendar.story(written, who):
        if who is None and type(entry.event) in _ALWAYS:
            yield finding(presenter, _ALWAYS[type(entry.event)], entry)
        elif entry.late and not is_imported(entry):
            if (session := calendar.session(entry)) != presenter.campaign.session_at((entry.origin[-1],)):
                yield finding(presenter, "late", entry, f"for session {session}")
        elif entry.format == 1 and (found_out := _out_of_place(entry, day, presenter)):
            yield found_out


def _out_of_place(entry: Entry, day: str, presenter: EntryPresenter) -> Finding | None:
    calendar, sessions = presenter.calendar, presenter.campaign.sessions
    if (meant := calendar.booked_for(entry)) is not None:
        message = f"booked for session {meant}, but it counts where it was typed"
        mend = suggest("amend", entry.number, "--for", f"s{meant}")
    elif type(entry.event) is e.SessionBegun and entry.event.date < day:
        message = f"dated before the session that it follows, so it counts from {day}"
        mend = suggest("amend", entry.number, "session", "--date", "DAY")
    elif (own := calendar.own_day(entry)) < day:
        message = f"dated {own}, before the entry that it follows, so it counts from {day}"
        mend = suggest("amend", entry.number, "--for", f"s{sum(one.day <= own for one in sessions)}")
    else:
        return None
    return finding(presenter, "out-of-place", entry, message, mend)


class Makers:
    """Who made which characters. A player who makes several can keep the one whose dice fell best."""

    def __init__(self) -> None:
        self._made: dict[str, list[tuple[Entry, int | None]]] = {}  # each creation, and its end after play

    def add(self, written: list[Entry]) -> None:
        made = written[0]
        if type(made.event) is e.CharacterCreated and not (made.event.sheet or made.event.imported):
            turns = [x for x in standing(written) if type(x.event) in (e.Retired, e.Returned)]
            ended = turns[-1].number if turns and type(turns[-1].event) is e.Retired else None
            self._made.setdefault(made.author, []).append((made, ended))

    def spares(self, presenter: EntryPresenter) -> Iterator[Finding]:
        """One who follows a retired or dead character is no spare."""
        for author, made in self._made.items():
            others: list[tuple[Entry, int | None]] = []
            for entry, ended in sorted(made, key=lambda pair: pair[0].number) if author != GM else ():
                others = [(other, end) for other, end in others if end is None or end > entry.number]
                if others:
                    names = [presenter.name(other.number) for other, _ in others[:MOST_TOLD]]
                    names += [f"{len(others) - MOST_TOLD:,} more"] * (len(others) > MOST_TOLD)
                    yield finding(
                        presenter, "spare-character", entry, f"{author} had already made {listed(names)}"
                    )
                others.append((entry, ended))
