"""A sheet written to a file or a pipe, in one of the printable forms."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

from ledger.cli.context import Invocation
from ledger.cli.terminal import say_json, say_lines
from ledger.exchange.backup.save import replacing
from ledger.exchange.printable import MEDIA_TYPES, printed
from ledger.text import slug
from ledger.views.sheet import SheetView
from ledger.views.sheets.portrait import Picture, shown_on

_ENDINGS = {".md": "md", ".markdown": "md", ".html": "html", ".htm": "html", ".pdf": "pdf", ".json": "json"}


def write_sheet(
    invocation: Invocation, sheet: SheetView, lines: Iterable[str], form: str | None, output: Path | None
) -> None:
    """`lines` are the sheet as the terminal draws it."""
    form = (form or _ENDINGS.get(output.suffix.lower() if output else "", "text")).lower()
    content = _sheet_as(form, sheet, lines, invocation.ledger.view(shown_on, sheet.id, sheet.portrait))
    if output is None and form == "pdf" and (invocation.json or sys.stdout.isatty()):
        output = Path(f"{slug(sheet.name)}.pdf")
    if output is not None and str(output) != "-":
        with replacing(output) as file:
            file.write(content)
        invocation.show(
            {"file": str(output), "format": form}, lambda _: [f"{sheet.name}'s sheet is in {output}."]
        )
    elif invocation.json:
        say_json({"format": form, "text": content.decode(errors="replace")})
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.buffer.flush()


def _sheet_as(form: str, sheet: SheetView, lines: Iterable[str], portrait: Picture | None) -> bytes:
    if form in MEDIA_TYPES:
        return printed(sheet, form, portrait)
    with redirect_stdout(StringIO()) as text:
        if form == "json":
            say_json(sheet)
        else:
            say_lines(lines)
    return text.getvalue().encode()
