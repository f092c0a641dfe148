"""A known ledger, written in any mix of layouts and mess, gives its true balances or a refusal."""

import csv
from collections import defaultdict
from datetime import date, timedelta
from io import StringIO
from random import Random
from typing import NamedTuple

from ledger.errors import Refusal
from tests.exchange.files import balances, bring, workbook

NAMES = ["Odo", "Inès", "Pia Marsh", "Rolf"]
HEADINGS = {
    "experience": ["XP", "Exp", "Karma"],
    "money": ["Gold", "GP", "Nuyen"],
    "downtime": ["DTD", "Downtime"],
}
UNITS = {"experience": [" XP"], "money": [" gp", "¥"], "downtime": [" days"]}
PAIRS = [("{} +", "{} -"), ("{} earned", "{} spent"), ("{} (gained)", "{} (lost)"), ("+{}", "−{}")]
NOTES = ["The ford", "Boots, rope", "Total recall", "Gold mine", "Paid the guild", "Award night", "", "Day 2"]


class Line(NamedTuple):
    day: date
    name: str
    pool: str
    amount: int
    note: str
    denied: bool


class Writer:
    """Each layout gives the headings of its amounts, and each line's cells under them."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.pools = random.sample(list(HEADINGS), random.randint(1, 3))
        self.called = {pool: random.choice(HEADINGS[pool]) for pool in self.pools}
        self.names = random.sample(NAMES, random.randint(1, 3))
        self.vetted, self.mark = self.maybe(0.25), random.choice(",;\t")
        self.dates = random.choice(["%Y-%m-%d", "%d.%m.%Y", "%b %d, %Y", "%m/%d/%Y"])
        day, self.lines = date(2024, 11, 20), []
        for _ in range(random.randint(2, 14)):
            day += timedelta(random.randint(0, 12))
            amount = random.choice([1, 1, -1]) * random.choice(
                [random.randint(1, 12), random.randint(13, 3000)]
            )
            who, pool, note = random.choice(self.names), random.choice(self.pools), random.choice(NOTES)
            self.lines.append(Line(day, who, pool, amount, note, self.vetted and self.maybe(0.3)))

    def maybe(self, chance=0.5):
        return self.random.random() < chance

    def truth(self):
        sums = defaultdict(lambda: defaultdict(int))
        for line in (line for line in self.lines if not line.denied):
            sums[line.name][line.pool] += line.amount
        return {name: {pool: n for pool, n in own.items() if n} for name, own in sums.items()}

    def figure(self, amount, unit=""):
        digits = f"{abs(amount):,}" if self.maybe(0.2) and self.mark != ";" else str(abs(amount))
        return self.random.choice(["-{}", "({})", "−{}"] if amount < 0 else ["{}", "{}", "+{}"]).format(
            digits + unit
        )

    def a_column_each(self, lines):
        empty = self.random.choice(["", "", "0", "-"])
        cells = [
            [self.figure(one.amount) if one.pool == pool else empty for pool in self.pools] for one in lines
        ]
        return list(self.called.values()), cells

    def a_pair_each(self, lines):
        pair, sign = self.random.choice(PAIRS), self.random.choice([1, 1, -1])
        places = [(pool, spent) for pool in self.pools for spent in (False, True)]

        def cell(line, pool, spent):
            fits = (line.pool, line.amount < 0) == (pool, spent)
            return self.figure(-sign * line.amount if spent else line.amount) if fits else ""

        headings = [pair[spent].format(self.called[pool]) for pool, spent in places]
        return headings, [[cell(line, *place) for place in places] for line in lines]

    def a_pool_column(self, lines):
        heading = self.random.choice(["Type", "Pool", "Currency", "Category"])
        return [heading, "Amount"], [[self.called[one.pool], self.figure(one.amount)] for one in lines]

    def a_kind_column(self, lines):
        words = self.random.choice([("Award", "Spend"), ("Earned", "Purchase"), ("Session", "Training")])
        cells = [[words[one.amount < 0], self.called[one.pool], self.figure(abs(one.amount))] for one in lines]
        return ["Type", "Currency", "Amount"], cells

    def units(self, lines):
        return ["Amount"], [[self.figure(one.amount, self.random.choice(UNITS[one.pool]))] for one in lines]

    def table(self, lines, named):
        random, lines = self.random, lines[:: self.random.choice([1, 1, -1])]
        layouts = [self.a_column_each, self.a_pair_each, self.a_pool_column, self.a_kind_column, self.units]
        headings, amounts = random.choice(layouts)(lines)
        columns = [[heading, *cells] for heading, *cells in zip(headings, *amounts, strict=True)]
        columns.append([random.choice(["Note", "Adventure", "Reason"]), *(one.note for one in lines)])
        if named:
            columns.append([random.choice(["Character", "PC", "Name"]), *(one.name for one in lines)])
        if self.maybe(0.8):
            columns.append([random.choice(["Date", "When"]), *(one.day.strftime(self.dates) for one in lines)])
        if self.vetted:
            columns.append(["Status", *("Denied" if one.denied else "Approved" for one in lines)])
        for heading in random.sample(["Hours", "Level +", "Renown", "Total XP"], random.randint(0, 2)):
            columns.append([heading, *(str(random.randint(1, 9)) for _ in lines)])
        random.shuffle(columns)
        return self.messed([list(row) for row in zip(*columns, strict=True)])

    def grid(self):
        self.lines = [one._replace(pool="experience", denied=False) for one in self.lines]
        rows = [["", *self.names]]
        for number, line in enumerate(self.lines, 1):
            rows.append([f"Session {number}", *(str(line.amount) * (name == line.name) for name in self.names)])
        return [list(row) for row in zip(*rows, strict=True)] if self.maybe() else rows

    def messed(self, rows):
        random, width = self.random, len(rows[0])
        if self.maybe(0.2):
            rows.insert(random.randint(2, len(rows)), rows[0].copy())
        elif self.maybe(0.3):
            side = random.choice([[["Rope", "2"], ["Oil", "5"]], [["Item", "Cost"], ["Oil", "5"]]])
            rows = [[*row, "", *(side[at] if at < 2 else ["", ""])] for at, row in enumerate(rows)]
        if self.maybe(0.3):
            rows.insert(random.randint(1, len(rows)), [""] * width)
        if self.maybe(0.3):
            rows = [random.choice([["Our campaign, year 2"], ["Level:", "4"], ["Gold:", "12"]]), [], *rows]
        return [["", *row] for row in rows] if self.maybe(0.2) else rows

    def file(self):
        """Its bytes, and the options that whoever kept it would know to give."""
        if self.maybe(0.06):
            own = {name: [one for one in self.lines if one.name == name] for name in self.names}
            return workbook(**{name: self.table(lines, False) for name, lines in own.items() if lines}), {}
        grid, named = self.maybe(0.12), len(self.names) > 1 or self.maybe()
        text = StringIO()
        csv.writer(text, delimiter=self.mark).writerows(self.grid() if grid else self.table(self.lines, named))
        options = {} if grid or named else {"character": self.names[0]}
        if "Total XP" in text.getvalue() or "Gold:" in text.getvalue():  # their figures are made up
            options["trust"] = "rows"
        return text.getvalue().encode(self.random.choice(["utf-8", "utf-8-sig", "utf-16"])), options


def test_any_layout_gives_the_true_balances_or_asks(start, request):
    ledger, seeds, right = start("freeform"), range(5000 if request.config.getoption("--long") else 250), 0
    for seed in seeds:
        writer = Writer(seed)
        content, options = writer.file()
        with ledger.together(dry_run=True):
            try:
                report = bring(ledger, content, **options)
            except Refusal as refusal:
                assert refusal.help.actions, (seed, refusal.message)
                continue
            assert balances(ledger) == writer.truth(), seed
            for tab in report.reading.tabs:
                assert not tab.skipped, seed
                assert tab.booked + sum(one.count for one in tab.left_out) == tab.rows, seed
            right += 1
    assert right > 0.7 * len(seeds)  # refusing everything would be no answer
