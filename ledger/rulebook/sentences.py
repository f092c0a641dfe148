"""A pack's own sentences and hints, which have {formulas} in them."""

import re
from collections.abc import Callable

from ledger.hints import Hint, hint_of, suggest

BRACES = re.compile(r"\{([^{}]*)\}")
_WORD = re.compile(r"""(?:\{[^{}]*\}|"[^"]*"|\S)+""")
_THEN = re.compile(r",\s+(?![^{]*\})(?:then\s+)?")


def read_hint(text: str, fill: Callable[[str], str]) -> Hint:
    """A pack writes a command as it is typed, perhaps with advice after a comma. Anything else is advice."""
    if not text.startswith("ledger ") or not text[7:].strip(" ,"):
        return hint_of(fill(text))
    command, *then = _THEN.split(text, maxsplit=1)
    words = [fill(word.replace('"', "")) for word in _WORD.findall(command)[1:]]
    return hint_of(*(fill(f"{more[:1].upper()}{more[1:].rstrip('.')}.") for more in then), suggest(*words))
