"""The sheet as a PDF. Typst is handed the page as data, so nothing in it is ever read as markup."""

from base64 import b64decode
from functools import cache, partial
from importlib.resources import files

import typst

from ledger.exchange.printable.layout import Page


@cache
def _fonts() -> typst.Fonts:
    return typst.Fonts()


def draw(page: Page) -> bytes:
    typeset = partial(typst.compile, (files(__package__) / "sheet.typ").read_bytes(), font_paths=_fonts())
    # Typst reads no base64, and is let near no file, so the picture goes as a list of its bytes.
    inputs = {
        "page": page.model_dump_json(exclude={"portrait"}),
        "portrait": str([*b64decode(page.portrait or "")]),
    }
    try:
        # PDF/A refuses a letter that no font has, which is the only way to learn of one.
        content = typeset(sys_inputs=inputs, pdf_standards="a-2b")
    except typst.TypstError:
        content = typeset(sys_inputs=inputs | {"lacks-a-font": "yes"})
    assert isinstance(content, bytes)
    return content
