"""From a file's tabs to a reading, and to rows that can be booked."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from heapq import merge
from itertools import islice

from ledger.errors import Refusal, unknown
from ledger.exchange.logs.dates import Dates
from ledger.exchange.logs.headings import role_of
from ledger.exchange.logs.kinds import Kinds
from ledger.exchange.logs.overrides import Overrides
from ledger.exchange.logs.pools import USUAL, Pools
from ledger.exchange.logs.rows import LogRow, Rows
from ledger.exchange.logs.tab_reader import SAMPLE, Setting, TabReader
from ledger.exchange.logs.tabs import Tab
from ledger.exchange.logs.totals import Account
from ledger.exchange.options import ImportOptions
from ledger.exchange.reading import COUNTING, Reading
from ledger.exchange.remarks import Remark, Remarks, one_of, unsettled
from ledger.hints import hint_of, suggest
from ledger.rulebook.amounts import Amount
from ledger.rulebook.rules import Rules
from ledger.text import listed, slug

_TEMPLATE = re.compile(r"template|example|blank|vorlage")
_OVERVIEW = re.compile(rf"summary|overview|totals?|party|dashboard|index|ubersicht|{_TEMPLATE.pattern}")
_COPY = re.compile(r"^(copy-of|kopie-von|old)-|-(copy|backup|old|\d)$")
_TRUST_TOTALS = suggest("--trust", "totals", label="Book the difference as brought forward")


class Log:
    """Reads all of a file before it gives out a row, since the last date may decide how the first is read."""

    def __init__(
        self, source: str, rules: Rules, names: list[str], today: date, options: ImportOptions, remarks: Remarks
    ) -> None:
        self.source, self.today, self.options, self.remarks = source, today, options, remarks
        self.pools, self.dates = Pools(rules), Dates(options.dates)
        parts = {part for name in names for part in slug(name).split("-")} - {"the", "of"}
        self.known = {
            *map(slug, [*names, *options.new]),
            *(part for part in parts if not (role_of(part, USUAL) or part.isdigit())),
        }
        self.reading = Reading(pools={pool: rules.label(pool) for pool in self.pools.open})
        self.readers: list[TabReader] = []  # of the tabs that are booked
        self.stated: dict[Account, Amount] = {}  # what the file says that each has
        self.nets: dict[Account, Amount] = defaultdict(int)  # what the rows come to
        self.missing: dict[Account, Amount] = {}  # what the rows lack of that, where it is to be booked
        self._differing: dict[bool, list[tuple[Account, Amount, Amount]]] = defaultdict(list)  # by if booked
        self._rows: list[Rows] = []
        self._questions: dict[str | None, Refusal] = {}  # by tab

    def read(self, tabs: list[Tab]) -> None:
        options, overrides = self.options, Overrides(self.options, self.pools, tabs)
        setting = Setting(self.source, overrides, Kinds(self.pools, options.means), self.known, self.remarks)
        every = [TabReader(tab, setting) for tab in tabs if next(tab.rows(), None)]
        if not every:
            raise Refusal("empty-file", f"{self.source} is empty.", "Check the file.")
        self.reading.tool, self.reading.tabs = tabs[0].tool, [one.reading for one in every]
        self._work_out(self._chosen(every))
        self._leave_out_summaries()
        self._give_the_owner()
        for reader in self.readers:
            with self._asking(reader):
                reader.go_through(self.dates)
        self._refuse_if_asked()
        if not self.readers:
            raise Refusal("empty-file", f"Every tab of {self.source} is left out.", "Keep at least one.")
        skipped = [one.tab for one in every if one.reading.skipped]
        overrides.refuse_unused([column for one in self.readers for column in one.reading.columns], skipped)
        self.dates.settle(self.source, self.remarks)
        for reader in self.readers:
            with self._asking(reader):
                self._sum_up(reader)
        self._refuse_if_asked()
        self._remark_on_differences()

    def _chosen(self, readers: list[TabReader]) -> list[TabReader]:
        options, names = self.options, [one.tab.name or "" for one in readers]
        for name in (options.tab, *options.skip_tab, *options.keep_tab) if any(names) else ():
            if name and slug(name) not in map(slug, names):
                raise unknown("tab", name, names)
        for reader, key in zip(readers, map(slug, names), strict=True):
            if key and (key in map(slug, options.skip_tab) or key != slug(options.tab or key)):
                reader.reading.skipped = "as asked"
            elif reader.tab.hidden and not self._is_wanted(reader):
                self._leave_out(reader, "it is hidden")
            reader.reading.sample = list(islice(reader.tab.rows(), SAMPLE))
        return [one for one in readers if not one.reading.skipped]

    def _is_wanted(self, reader: TabReader) -> bool:
        return slug(reader.tab.name or "") in map(slug, [self.options.tab or "-", *self.options.keep_tab])

    def _leave_out(self, reader: TabReader, reason: str) -> None:
        reader.reading.skipped = reason
        keep = suggest("--keep-tab", reader.tab.name, label="Read it too")
        self.remarks.add("tab-left-out", f'The tab "{reader.tab.name}" is left out: {reason}.', hint=keep)

    def _work_out(self, readers: list[TabReader]) -> None:
        """A tab with no amounts is passed over, so long as another has some."""
        refused: dict[TabReader, Refusal] = {}
        for reader in readers:
            try:
                reader.work_out()
                self.readers.append(reader)
            except Refusal as refusal:
                if refusal.rule == "bad-input":
                    raise
                refused[reader] = refusal
        idle = [one for one, why in refused.items() if why.rule in ("no-amounts", "no-column")]
        for reader, why in refused.items():
            if reader in idle and len(idle) < len(readers) and not self._is_wanted(reader):
                self._leave_out(reader, why.message[0].lower() + why.message[1:-1])
            else:
                self._put(reader, why)

    def _leave_out_summaries(self) -> None:
        """Beside a workbook's logs there are often a summary, a template and a list of prices."""
        dated = any(one.reading.having("date") for one in self.readers)
        keys = {slug(one.tab.name or "") for one in self.readers}
        owned = any(one.reading.owner for one in self.readers)
        for reader in self.readers if len(self.readers) > 1 else ():
            reading, key = reader.reading, slug(reader.tab.name or "")
            if self._is_wanted(reader):
                continue
            if (original := _COPY.sub("", key)) != key and original in keys and key not in self.known:
                keep = suggest("--keep-tab", reader.tab.name, label="Book it")
                message = "Going by its name, it may be a copy of another tab."
                self._put(reader, unsettled("ambiguous-tab", message, keep, "keep_tab"))
            elif slug(reading.owner or "") in self.known or reading.having("date"):
                if _TEMPLATE.fullmatch(key):
                    self._leave_out(reader, "it is a template")
            elif _OVERVIEW.fullmatch(key) or all(one.role == "spent" for one in reading.having(*COUNTING)):
                self._leave_out(reader, "it looks like a summary or a price list")
            elif dated or (owned and not reading.owner):
                keep = suggest("--keep-tab", reader.tab.name, label="Book it")
                message = "It is not kept like the other tabs, so it may be a log, or a summary or a list."
                self._put(reader, unsettled("ambiguous-tab", message, keep, "keep_tab"))
        self.readers = [one for one in self.readers if not (one.reading.skipped or one.reading.question)]

    def _give_the_owner(self) -> None:
        if not (name := self.options.character):
            return
        if any(not one.reading.needs_an_owner for one in self.readers):
            message = "The rows name their own characters, so one name for the whole log has no use."
            raise unsettled("bad-input", message, "Leave the name out.", "character")
        if len({one.reading.owner for one in self.readers} - {None}) > 1:
            message = f"{self.source} has tabs for several characters, and one is named."
            raise unsettled("which-tab", message, one_of("--tab NAME"), "tab")
        for reader in self.readers:
            reader.reading.owner = name

    @contextmanager
    def _asking(self, reader: TabReader) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self._put(reader, refusal)

    def _put(self, reader: TabReader, refusal: Refusal) -> None:
        """Each tab keeps its own question, so that all of them can be seen at once."""
        name = reader.tab.name
        reader.reading.question = Remark.asking(refusal)
        if "line" in refusal.details:
            refusal.message = f"{self.source}, {refusal.message}"
        else:
            refusal.message = f"{self.source}{f', {name}' if name else ''}: {refusal.message}"
        if len(self.reading.tabs) > 1:
            refusal.help = hint_of(refusal.help, suggest("--skip-tab", name, label="Leave the tab out"))
        self._questions[name] = refusal

    def _refuse_if_asked(self) -> None:
        if not self._questions:
            return
        first = next(iter(self._questions.values()))
        if others := [f'"{name}"' for name in self._questions][1:]:
            first.message += f" There are also questions about {listed(others[:30])}."
        raise first

    def _sum_up(self, reader: TabReader) -> None:
        self._rows.append(Rows(reader.lines, reader.factors, self.dates, self.options, self.today))
        nets, own = reader.lines.totals.nets(reader.factors), reader.own_balances()
        for account, net in nets.items():
            self.nets[account] += net
        differing = {
            account: stated - nets[account] for account, stated in own.items() if stated != nets[account]
        }
        trust = self.options.trust or ("totals" if reader.tab.tool else None)
        opening = any(slug(one.heading).startswith("start") and one.numbers for one in reader.reading.columns)
        if differing and trust is None and (opening or reader.lines.bare_balance):
            message = "It opens with a balance that none of its amounts shows."
            rows = suggest("--trust", "rows", label="Book only the rows")
            raise unsettled("ambiguous-balance", message, hint_of(_TRUST_TOTALS, rows), "trust")
        self._differing[trust == "totals"] += [(one, nets[one], own[one]) for one in differing]
        for account, stated in (reader.lines.totals.closing() | own).items():
            self.stated[account] = self.stated.get(account, 0) + stated
        for account in own if trust == "totals" else ():
            self.missing[account] = self.missing.get(account, 0) + differing.get(account, 0)
        if ignored := [one.shown for one in reader.reading.having("ignored") if one.numbers or one.heading]:
            where = f" in {reader.tab.name}" if reader.tab.name else ""
            self.remarks.add("column-left-out", f"Not read{where}: {listed(ignored[:30])}.")

    def _remark_on_differences(self) -> None:
        said = self.pools.rules.quantity
        for booked, found in self._differing.items():
            for (name, pool), ours, theirs in found[:1]:
                message = f"{name}'s rows come to {said(ours, pool)}, and the file says {said(theirs, pool)}."
                message += f" In all, {len(found):,} balances differ so." if len(found) > 1 else ""
                if booked:
                    rows = suggest("--trust", "rows", label="Book only the rows")
                    self.remarks.add(
                        "brought-forward", f"{message} The difference is brought forward.", hint=rows
                    )
                else:
                    self.remarks.add("total-differs", message, hint=_TRUST_TOTALS)

    def refuse_what_differs(self, settled: set[Account]) -> None:
        """`settled` are the balances that the ledger explains: by what they held before, or by a repeat."""
        said, rows = self.pools.rules.quantity, suggest("--trust", "rows", label="Book only the rows")
        found = [one for one in self._differing[False] if one[0] not in settled]
        for (name, pool), ours, theirs in found if self.options.trust is None else ():
            message = f"{name}'s rows come to {said(ours, pool)}, and the file says {said(theirs, pool)}."
            message += f" In all, {len(found):,} balances differ so." if len(found) > 1 else ""
            hint = hint_of(_TRUST_TOTALS, rows)
            raise unsettled("ambiguous-balance", f"{self.source}: {message}", hint, "trust")
        for reader in self.readers if self.options.trust is None else ():
            for number, message in reader.lines.totals.differences():
                hint = hint_of("A row may be missing, or be misread.", rows)
                message = f"{self.source}, {reader.tab.place(number)}: {message}"
                raise unsettled("ambiguous-balance", message, hint, "trust")
            for pool in reader.lines.totals.may_be_running() if not reader.tab.tool else ():
                label = self.pools.rules.label(pool)
                message = f"{self.source}: its {label} amounts only ever go one way, as running totals do."
                advice = "If they are totals, import a file that has only the latest row of them."
                amounts = suggest("--trust", "rows", label="Book each as an amount of its own")
                raise unsettled("ambiguous-balance", message, hint_of(advice, amounts), "trust")

    def rows(self, remarks: Remarks) -> Iterator[LogRow]:
        """The tabs are taken together by day, since one character may have several."""
        each = [rows.in_order(remarks) for rows in self._rows]
        return each[0] if len(each) == 1 else merge(*each, key=lambda row: row.day or "9999")

    def names(self) -> dict[str, str]:
        """Each as the log spells it, with where it first stands."""
        found: dict[str, str] = {}
        for reader in self.readers:
            for name, line in reader.lines.first_lines.items():
                found.setdefault(name, reader.tab.place(line))
        return found | {name: "" for name, _ in self.missing if name not in found}

    def __len__(self) -> int:
        return sum(count for reader in self.readers for count in reader.lines.names.values())
