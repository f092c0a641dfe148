"""Files to import, and what came of them."""

from io import BytesIO

from openpyxl import Workbook

from ledger.exchange.imports import import_file
from ledger.exchange.options import ImportOptions, options_from


def bring(ledger, content, name="log.csv", **options):
    data = content.encode() if isinstance(content, str) else content
    return import_file(ledger, data, name, ImportOptions(**options))


def rows(ledger):
    """Each imported row's character, day and amount."""
    return [(row.character, row.day, *row.amounts.values()) for row in ledger.log(kind="row-imported")]


def remarks(report, rule):
    return [f"{remark.where}: {remark.message}" for remark in report.remarks if remark.rule == rule]


def held(sheet):
    return sorted(f"{one.key}:{one.choice}" if one.choice else one.key for one in sheet.holdings)


def workbook(**tabs):
    book, saved = Workbook(), BytesIO()
    book.remove(book.active)
    for name, lines in tabs.items():
        tab = book.create_sheet(name)
        for line in lines:
            tab.append(line)
    book.save(saved)
    return saved.getvalue()


def balances(ledger):
    """Each character's balances that are not 0."""
    pools, found = ledger.rules().pack.pools, {}
    for name in ledger.about().characters:
        found[name] = {pool: n for pool, n in ledger.sheet(name).values.items() if pool in pools and n}
    return found


def answer(ledger, content, refusal, label, name="log.csv"):
    """Imports again, with the suggestion of that label."""
    (words,) = (action.words for action in refusal.help.actions if label in action.label)
    data = content.encode() if isinstance(content, str) else content
    return import_file(ledger, data, name, options_from({}, [words]))
