"""The sheet as one page that needs nothing else: no script, and nothing fetched."""

from functools import cache

from jinja2 import Environment, PackageLoader, Template

from ledger.exchange.printable.layout import Page


@cache
def _template() -> Template:
    loader = PackageLoader("ledger.exchange.printable", "")
    return Environment(loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True).get_template(
        "sheet.html"
    )


def draw(page: Page) -> bytes:
    return _template().render(page=page).encode()
