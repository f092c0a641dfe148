"""A grid with a row for each character and a column for each session, turned the usual way round."""

import re

from ledger.errors import Refusal
from ledger.exchange.logs.dates import is_date, lacks_year
from ledger.exchange.logs.figures import is_figure
from ledger.exchange.logs.headings import role_of, roles_in, total_label
from ledger.exchange.logs.tabs import Row, Tab
from ledger.exchange.options import ImportOptions
from ledger.exchange.remarks import unsettled
from ledger.hints import hint_of, suggest
from ledger.text import slug

MAX_CELLS = 2_000_000
_SESSION = re.compile(r"(?i)(s|sess?\.?|session|game|week|episode|ep\.?|#) ?#?\d{1,4}\b.*")


def is_occasion(text: str) -> bool:
    return bool(_SESSION.fullmatch(text)) or is_date(text) or lacks_year(text)


def sideways_header(head: list[Row], known: set[str], options: ImportOptions) -> Row | None:
    """Its header, if it is such a grid."""
    for at, (number, cells) in enumerate(head[:10] if not options.grid else ()):
        if _heads_such_a_grid(cells, [row for _, row in head[at + 1 : at + 30]], known, options.sideways):
            return number, cells
        if len(roles_in(cells[:30])) > 1:  # it is the header of another layout
            break
    return None


def _heads_such_a_grid(cells: list[str], below: list[list[str]], known: set[str], told: bool) -> bool:
    corner = min(map(_first_filled, [cells, *below]))
    across = [cell for cell in cells[corner + 1 : corner + 30] if cell]
    down = [row[corner] for row in below if corner < len(row) and row[corner]]
    if not (across and down) or told:
        return bool(across and down)
    if cells[corner] and role_of(cells[corner]) not in ("character", "player"):
        return False
    numbered = len(across) > 1 and across[:3] == ["1", "2", "3"][: len(across)]
    if numbered or sum(map(is_occasion, across[:8])) > bool(cells[corner]):
        return not any(map(is_occasion, down))
    if cells[corner] or len(across) < 2 or not _has_only_names(across, down, below[0][corner + 1 :]):
        return False
    return _names_run_down(across, down, known)


def _first_filled(cells: list[str]) -> int:
    return next(at for at, cell in enumerate(cells) if cell)


def _has_only_names(across: list[str], down: list[str], first: list[str]) -> bool:
    words = not any(is_occasion(cell) or is_figure(cell) for cell in (*across, *down))
    unknown = not any(role_of(cell) and not total_label(cell) for cell in across)
    return words and unknown and all(map(is_figure, filter(None, first)))


def _names_run_down(across: list[str], down: list[str], known: set[str]) -> bool:
    ours_across, ours_down = (any(slug(cell) in known for cell in cells) for cells in (across, down))
    if ours_across == ours_down:
        message = f'The characters could run across from "{across[0][:40]}", or down from "{down[0][:40]}".'
        hint = hint_of(
            suggest("--grid", label="Read a character in each column"),
            suggest("--sideways", label="Read a character in each row"),
        )
        raise unsettled("which-way", message, hint, "sideways")
    return ours_down


def turned(tab: Tab, header: Row) -> tuple[Tab, dict[int, str]]:
    """Also gives why some of its columns, which are now rows, are not sessions."""
    line, headings = header
    body: list[list[str]] = []
    for number, cells in tab.rows():
        if number > line:
            body.append((cells + [""] * len(headings))[: len(headings)])
            if len(body) * len(headings) > MAX_CELLS:
                message = f"A grid with a row for each character has at most {MAX_CELLS:,} cells."
                raise Refusal("too-large", message, "Split it up.")
    columns = [(n, list(cells)) for n, cells in enumerate(zip(headings, *body, strict=True), 1) if any(cells)]
    names = next((column for column in columns if role_of(column[1][0]) == "character"), columns[0])
    rest = [column for column in columns if column is not names]
    occasions = {n for n, cells in rest if is_occasion(cells[0]) or cells[0].isdigit()}
    occasions = occasions or {n for n, cells in rest if cells[0] and not role_of(cells[0])}
    others = {
        n: f'"{cells[0][:40]}" is not a session'
        for n, cells in rest
        if not (n in occasions or total_label(cells[0]))
    }
    dated = any(is_date(cell) or lacks_year(cell) for cell in headings)
    rows = [(0, ["Date" if dated else "Session", *names[1][1:]]), *rest]
    return tab._replace(rows=lambda: iter(rows), sideways=True), others
