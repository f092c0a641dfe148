"""Going through a tab's rows. Each is kept for booking, or is left out with its reason."""

import re
from contextlib import suppress

from ledger.commands.fields import MAX_TEXT
from ledger.errors import Refusal
from ledger.exchange.logs.amounts import Amounts, Found
from ledger.exchange.logs.columns import NOBODYS
from ledger.exchange.logs.dates import Dates, day_and_time, is_date
from ledger.exchange.logs.figures import is_blank, is_figure, unguarded
from ledger.exchange.logs.header import Header
from ledger.exchange.logs.headings import is_tally, owner_in, role_of, roles_in, total_label
from ledger.exchange.logs.sections import SUMMARY, Section, opening, title_in
from ledger.exchange.logs.sideways import is_occasion
from ledger.exchange.logs.signs import AS_WRITTEN
from ledger.exchange.logs.tabs import STRUCK, Marked, Tab
from ledger.exchange.logs.totals import Totals
from ledger.exchange.reading import COUNTING, LeftOut, Role, TabReading
from ledger.exchange.remarks import Remarks, unsettled
from ledger.exchange.spool import Spool
from ledger.hints import hint_of, suggest
from ledger.rulebook.amounts import Amount
from ledger.text import slug

Sum = tuple[str, str, Amount, int]  # whose, the pool, how much as it is written, and its group of signs
Line = tuple[int, str, int, str | None, list[Sum]]  # number, day as written, place within the day, note

_CARRIED = re.compile(r"(?i)(balance )?((carried|brought) (forward|over)|[bc]/f)")
_DITTO = re.compile(r'(?i)ditto|same|["”〃^]+|\'\'')
_SUBTOTAL = re.compile(r"(?i)\d (sub)?total$")  # as a spreadsheet's own Subtotal command labels them
_DESCRIBING = re.compile(
    r"player|class|race|(current-)?(level|lvl)|(xp-)?((to|for)-)?next(-level)?|(xp-)?needed"
)
_MOST_REASONS = 50
_MOST_RUNS = 1000  # of rows left out for one reason, past which they are only counted


class Lines:
    def __init__(
        self, tab: Tab, header: Header, reading: TabReading, amounts: Amounts, remarks: Remarks, known: set[str]
    ) -> None:
        """`known` are the characters' names, as keys."""
        self.tab, self.header, self.reading, self.amounts, self.remarks = tab, header, reading, amounts, remarks
        self.kept = Spool[Line]()
        self.totals = Totals()
        self.names: dict[str, int] = {}  # with how many amounts each has
        self.first_lines: dict[str, int] = {}  # by name
        self.bare_balance = False  # whether a first row has a balance and no amount, as one brought forward may
        self._name = reading.owner or ""  # of the row above, where a row leaves it out
        self._left_out: dict[str, LeftOut] = {}
        self._width = max(len(header.headings), reading.columns[-1].index + 1)
        self._has_dates = self._has_sessions = False
        self._known, title = known, "" if slug(tab.name or "") in known else tab.name or ""
        self._section = opening(title, amounts.kinds) or Section("", amounts.kinds)
        self._last = self._titled = 0  # the row before this one, and the last sub-heading's
        self._grid = bool(amounts.columns[0].owner)
        self._shared = [one for one in reading.having("ignored") if one.reason == NOBODYS and one.numbers]
        telling = reading.having("note", "kind", "status")  # a column of notes may also give the kind
        self._notes = [one.index for one in telling if one.role == "note" or role_of(one.heading) == "note"]
        self._balances = reading.having("balance")
        roles: tuple[Role, ...] = ("character", "date", "session", "kind")
        self._at = {one.role: one.index for one in reversed(reading.having(*roles))}
        # How many columns the log has. A side table may have titles and totals of its own.
        self._near = max([*(one.index for one in amounts.columns), *self._notes, *self._at.values()]) + 1
        self._kind_is_note = any("kind" in roles_in([one.heading]) for one in reading.having("kind")[:1])

    def read(self, dates: Dates, skipped: dict[int, str], header_is_told: bool) -> None:
        """`skipped` are rows to leave out, with the reason."""
        own, again = dict(self.header.rows), [cells for _, cells in self.header.rows]
        for number, cells in self.tab.rows():
            try:
                if number in own:
                    continue
                if number in skipped:
                    self._leave_out(number, skipped[number])
                elif number < self.header.line:
                    self._above_the_header(number, cells, header_is_told)
                elif cells in again:
                    self._leave_out(number, "the header again")
                    if self._titled == self._last and self.reading.needs_an_owner:
                        self._section = Section(self._section.title, self.amounts.kinds, may_be_a_name=True)
                else:
                    self._read(number, cells if len(cells) == self._width else self._fitted(cells), dates)
                self._last = number
            except Refusal as refusal:
                refusal.message = f"{self.tab.place(number)}: {refusal.message}"
                refusal.details["line"] = number
                if not refusal.help.actions:
                    skip = suggest(
                        "--skip-row", self.tab.qualified(number), label=f"Leave that {self.tab.unit} out"
                    )
                    refusal.help = hint_of(refusal.help, skip)
                raise

    def _leave_out(self, number: int, reason: str) -> None:
        if reason not in self._left_out and len(self._left_out) >= _MOST_REASONS:
            reason = "for other reasons"
        if reason not in self._left_out:
            self._left_out[reason] = LeftOut(reason=reason)
            self.reading.left_out.append(self._left_out[reason])
        group = self._left_out[reason]
        group.count += 1
        if group.rows and group.rows[-1][1] == number - 1:
            group.rows[-1] = group.rows[-1][0], number
        elif len(group.rows) < _MOST_RUNS:
            group.rows.append((number, number))

    def _above_the_header(self, number: int, cells: list[str], header_is_told: bool) -> None:
        cells = cells + [""] * self._width
        dated = is_date(cells[self._at["date"]]) if "date" in self._at else sum(map(bool, cells)) > 2
        if dated and not header_is_told and any(is_figure(cells[one.index]) for one in self.amounts.columns):
            message = (
                f"It looks like a row of the log, but the header is in {self.tab.unit} {self.header.line}."
            )
            told = suggest(
                "--header-row", self.tab.qualified(self.header.line), label="Leave out all above that"
            )
            raise unsettled("ambiguous-header", message, told, "header_row")
        self._section = opening(title_in(cells), self.amounts.kinds) or self._section
        self._leave_out(number, "above the header")

    def _fitted(self, cells: list[str]) -> list[str]:
        return (cells + [""] * self._width)[: self._width]

    def _unsplit(self, cells: list[str]) -> None:
        """A stray mark in a closing note is harmless, unless it may have split a number: 1,250,note."""
        width, mark = len(self.header.headings), self.tab.delimiter
        if self._notes[-1:] != [width - 1] or cells[width - 1][:1].isdigit():
            message = f"It has more cells than the header's {width}, so they cannot be told apart."
            raise Refusal("bad-row", message, f'Put quotes around the cell that has a "{mark}" in it.')
        cells[width - 1] = f"{mark} ".join(filter(None, cells[width - 1 :]))

    def _read(self, number: int, cells: list[str], dates: Dates) -> None:
        at, width = self._at, len(self.header.headings)
        if 0 < width < self._width and self.tab.delimiter and cells[width]:
            self._unsplit(cells)
        if mark := self._take_out_marked(cells, number):
            return self._leave_out(number, mark)
        name = unguarded(cells[at["character"]]) if "character" in at else ""
        name = "" if _DITTO.fullmatch(name) else name
        when = cells[at["date"]] if "date" in at else ""
        note = " ".join("; ".join([unguarded(cells[n]) for n in self._notes if cells[n]]).split())
        session = cells[at["session"]] if "session" in at else ""
        title = title_in(cells[: self._near])
        if title and not (is_figure(title) or owner_in(cells)) and self._begin_section(title, name, number):
            return self._leave_out(number, "it says whose rows follow")
        if self._grid and any(_DESCRIBING.fullmatch(slug(label)) for label in (when, session, note) if label):
            return self._leave_out(number, "it describes the characters")
        if self._is_total(cells, name, when, session, bool(note or session)):
            return self._keep_total(number, cells, name if name in self.names else None)
        if not (name or when[:1].isdigit()) and (owner := owner_in(cells)) and not self.amounts.stated(cells):
            self._name, self._section = owner, Section("", self.amounts.kinds)
            return self._leave_out(number, "it says whose rows follow")
        if not (when or note or session) and self._begins_a_summary(cells, name, number):
            self._section = Section(SUMMARY, self.amounts.kinds)
        if self._section.meaning.booked is False:
            return self._leave_out(number, f'under "{self._section.title}"')
        self._name = "" if title and name and is_occasion(name) else name or self._name
        if word := self.amounts.withheld(cells, number):
            return self._leave_out(number, f'marked "{word[:40]}"')
        if (
            (word := self._odd_word(cells, when, session, name, note))
            and self.amounts.stated(cells)
            and self.amounts.doubt(word, number)
        ):
            return self._leave_out(number, f'marked "{word[:40]}"')
        found = self.amounts.read(cells, number, note, self._section.meaning)
        self._refuse_what_is_shared(cells, found)
        if not found:
            return self._keep_idle(number, cells)
        for one in found if self._section.title else ():
            unsigned = one.group == AS_WRITTEN and not self.amounts.signs.has(AS_WRITTEN, positive=False)
            self._section.refuse_if_in_doubt(one.column, one.pool, unsigned)
        self._has_sessions = self._has_sessions or session[-1:].isdigit()
        self._has_dates = self._has_dates or is_date(when)
        if "character" in at and not name:
            if not (when or note or any(one.amount for one in found)):
                return self._leave_out(number, "no amount")  # a formula, filled down past the last row
            self._keep_name(number)
        if self._kind_is_note:
            note = note or cells[at["kind"]]
        if session and not self._notes:
            note = f"{self.header.headings[at['session']]} {session}" if session.isdigit() else session
        if len(note) > MAX_TEXT:
            raise Refusal("too-large", f"A note has at most {MAX_TEXT:,} characters.", "Shorten it.")
        if self._balances:
            self._keep_balances(cells, found)
        day, time = day_and_time(when)
        if day not in dates.seen:
            dates.notice(day, self.tab.place(number))
        time = time or (int(session) if session.isdecimal() and len(session) < 10 else 0)
        self.reading.booked += 1
        return self.kept.append((number, day, time, note or None, [self._sum(one, number) for one in found]))

    def _take_out_marked(self, cells: list[str], number: int) -> str:
        """Empties the amounts that are struck through or merged, if it is told to. Gives why none is left."""
        if Marked not in map(type, cells):
            return ""
        marks = {at: cell.mark for at, cell in enumerate(cells) if isinstance(cell, Marked)}
        struck = any(marks.get(at) == STRUCK for at in (*self._at.values(), *self._notes))
        mark, filled = "", [one.index for one in self.amounts.columns if cells[one.index]]
        for at in filled:
            if (mark := STRUCK if struck else marks.get(at, "")) and self.amounts.doubt(mark, number):
                cells[at] = ""
        return "" if any(cells[at] for at in filled) else mark

    def _begin_section(self, title: str, name: str, number: int) -> bool:
        """Gives whether its sub-heading is a character's name."""
        whose = slug(title) in self._known and (title == name or self.reading.needs_an_owner)
        self._section = Section("" if whose else title, self.amounts.kinds)
        self._name, self._titled = (title, 0) if whose else (self._name, number)
        return whose

    def _begins_a_summary(self, cells: list[str], name: str, number: int) -> bool:
        """After a gap, a name with nothing but what its rows come to."""
        apart = number > self._last + 1 and not self._section.title and name in self.names
        return apart and (self._has_dates or self.names[name] > 1) and self._adds_up(cells, name)

    def _refuse_what_is_shared(self, cells: list[str], found: list[Found]) -> None:
        """In a grid, an amount that is no character's is harmless only as their sum, or as what one got."""
        for column in self._shared:
            pool = column.pool or (found[0].pool if found else self.amounts.default)
            if pool is None or not is_figure(cells[column.index]):
                continue
            amount = self.amounts.figures.amount(cells[column.index], pool, column.coin)
            shares = [one.amount for one in found if one.pool == pool]
            if amount and amount not in (sum(shares), *shares):
                message = f"It has an amount under {column.shown}, which is no one character's."
                out = suggest("--column", f"{self.tab.qualified(column.letter)}=ignored", label="Leave it out")
                hint = hint_of("Write each character's share in their own column.", out)
                raise unsettled("ambiguous-column", message, hint, "column")

    def _odd_word(self, cells: list[str], when: str, session: str, name: str, note: str) -> str:
        """A label where dates have been, a session where names have, or a note that is only `Denied`."""
        if self._grid and not (self._at or note) and self.reading.booked > 1 and self._adds_up(cells, ""):
            return "sum of the rows above"
        if slug(name) in ("average", "avg", "mean"):
            return name
        if _CARRIED.fullmatch(note) and self._adds_up(cells, name):
            return "carried forward"
        if name[-1:].isdigit() and is_occasion(name) and slug(name) not in self._known:
            return "session heading"
        if (
            self._grid
            and self._has_sessions
            and self.totals.stated
            and session
            and not re.search(r"\d", session)
        ):
            return session
        if self._has_dates and when and not (name or note or is_blank(when) or any(map(str.isdigit, when))):
            return when
        return note if note.isalpha() and self.amounts.kinds.meaning(note).booked is False else ""

    def _sum(self, found: Found, number: int) -> Sum:
        name = found.column.owner or self._name
        self.names[name] = self.names.get(name, 0) + 1
        self.first_lines.setdefault(name, number)
        self.totals.add(name, found)
        return name, found.pool, found.amount, found.group

    def _keep_idle(self, number: int, cells: list[str]) -> None:
        roles = roles_in(cells[:50]) if not any(map(is_figure, cells[:50])) else set()
        if roles & set(COUNTING) and roles & {"date", "character"} and not any(map(is_date, cells[:50])):
            raise Refusal(
                "second-header", "It looks like another table's header.", "Give each table a file or a tab."
            )
        if not self.names and any(
            is_figure(cell := cells[one.index]) and cell.strip("0.,") for one in self._balances
        ):
            self.bare_balance = True
        self._leave_out(number, "no amount")
        if not all(map(is_blank, cells)):
            message = f"Left out, having no amount: {' · '.join(filter(None, cells))[:80]}"
            self.remarks.add("no-amount", message, self.tab.place(number))

    def _keep_name(self, number: int) -> None:
        if not self._name:
            raise Refusal("no-name", "It names no character.", "Fill it in.")
        message = f"It names no character, and is taken as {self._name}'s."
        self.remarks.add("no-name", message, self.tab.place(number))

    def _keep_balances(self, cells: list[str], found: list[Found]) -> None:
        for column in self._balances:
            with suppress(Refusal):  # it is only a check, and may be a formula
                pool = column.pool or found[0].pool
                if (stated := self.amounts.figures.amount(cells[column.index], pool, column.coin)) is not None:
                    self.totals.balance((self._name, pool), stated)
                elif any(one.pool == pool for one in found):
                    self.totals.overtaken.add((self._name, pool))

    # Totals

    def _is_total(self, cells: list[str], name: str, when: str, session: str, annotated: bool) -> bool:
        """A sure word decides it. A loose one, or none, needs figures that agree with the rows above."""
        if _SUBTOTAL.search(when) or _SUBTOTAL.search(session):
            return True
        if when[:1].isdigit() or is_date(when):
            noted = any(total_label(cells[n]) == "total" for n in self._notes if len(cells[n]) < 16)
            return total_label(name) == "total" or (noted and self._adds_up(cells, name))
        kind = self._at.get("kind")
        words = [
            cell for at, cell in enumerate(cells[: self._near]) if cell and at != kind and not cell[0].isdigit()
        ]
        labels = set(map(total_label, words))
        if "total" in labels or "loose" in (total_label(name), total_label(when)):
            return True
        if any(map(is_tally, words if self._grid else (name, when))):
            return True
        if "left-over" in labels and self._is_purchase(cells, name, when):
            return self._adds_up(cells, name)
        if "left-over" in labels:  # at the head of someone's rows, it is a balance brought forward
            return name in self.names or bool(total_label(name)) or (not name and bool(self.names))
        bare = not (when or annotated) and bool(self._at)
        return (
            not name and ("loose" in labels or bare) and self.reading.booked > 1 and self._adds_up(cells, name)
        )

    def _is_purchase(self, cells: list[str], name: str, when: str) -> bool:
        """Points going out, with the word in the note: `Balance` may be a skill."""
        noted = any(total_label(cells[n]) for n in self._notes) and not (when or total_label(name))
        paid = [
            one.column.role == "spent" or one.amount < 0 for one in self.amounts.stated(cells) if one.amount
        ]
        return noted and paid == [True]

    def _adds_up(self, cells: list[str], name: str) -> bool:
        stated = self.amounts.stated(cells) if self.names else []
        return any(one.amount for one in stated) and all(
            self.totals.agrees(name or None, one) for one in stated
        )

    def _keep_total(self, number: int, cells: list[str], name: str | None) -> None:
        self._leave_out(number, "a total")
        self.remarks.add("total-row", "Left out as a total.", self.tab.place(number))
        for found in self.amounts.stated(cells):
            self.totals.state(number, found.column.owner or name, found)
