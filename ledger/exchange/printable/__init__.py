"""The sheet to take away: Markdown, a page that stands alone, or a PDF."""

from importlib import import_module

from ledger.exchange.printable.layout import page_of
from ledger.views.sheet import SheetView
from ledger.views.sheets.portrait import Picture

MEDIA_TYPES = {
    "md": "text/markdown; charset=utf-8",
    "html": "text/html; charset=utf-8",
    "pdf": "application/pdf",
}


def printed(sheet: SheetView, form: str, portrait: Picture | None = None) -> bytes:
    """`form` is a key of MEDIA_TYPES. Each has a module of that name, loaded only when it is wanted."""
    content: bytes = import_module(f"{__name__}.{form}").draw(page_of(sheet, portrait))
    return content
