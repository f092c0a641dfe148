"""Writing to a terminal or a pipe. Everything printed passes through here, so users' text stays text."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

import click
from pydantic_core import to_json

# Styles travel as lone surrogates, which no valid text holds, so that control codes can be made harmless first.
_STYLES = {chr(0xD800 + n): f"\x1b[{code}m" for n, code in enumerate(("0", "1", "2", "31", "32", "33", "1;36"))}
_GLUE = "\ud807"  # a space at which no line breaks
_COLORED, _PLAIN = (str.maketrans(marks | {_GLUE: " "}) for marks in (_STYLES, dict.fromkeys(_STYLES, "")))
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud808-\udfff]")
_QUIET_BELOW = 20_000  # a bar that is gone in a moment is only flicker


def _style(mark: str) -> Callable[[object], str]:
    return lambda text: f"{mark}{text}\ud800" if text != "" else ""


bold, dim, red, green, yellow, accent = map(_style, list(_STYLES)[1:])


def phrases(some: Iterable[str]) -> str:
    """A list that wraps between its items, and not inside the short ones."""
    return ", ".join(phrase.replace(" ", _GLUE) if len(phrase) < 50 else phrase for phrase in some)


def harmless(text: str, colored: bool = False) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text).translate(_COLORED if colored else _PLAIN)


def say(text: str = "", *, aside: bool = False, end: str = "\n") -> None:
    """Results go to stdout, and asides to stderr."""
    stream = sys.stderr if aside else sys.stdout
    colored = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(harmless(text, colored) + end, stream, nl=False, color=colored)


def say_lines(lines: Iterable[str], *, aside: bool = False) -> None:
    rest = map(str.rstrip, lines)
    while lot := list(islice(rest, 1000)):
        say("\n".join(lot), aside=aside)


def json_text(result: Any) -> str:
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", to_json(result).decode())


def say_json(result: Any) -> None:
    click.echo(json_text(result))


def say_json_list(name: str, items: Iterable[Any]) -> None:
    """An object with one list, written as it comes. Nothing is written until the first item is in hand."""
    opening = f'{{"{name}":['
    for item in items:
        sys.stdout.write(opening + json_text(item))
        opening = ","
    click.echo("]}" if opening == "," else opening + "]}")


def screen_width() -> int:
    return max(40, min(os.get_terminal_size().columns or 80, 100)) if sys.stdout.isatty() else 80


def width(text: str) -> int:
    bare = text.translate(_PLAIN)
    if max(bare, default="") < "\u0300" or bare.translate(str.maketrans("", "", "→—…─·")).isascii():
        return len(bare)
    from wcwidth import wcswidth

    return max(wcswidth(bare), 0) or len(bare)


def pad(text: str, to: int, right: bool = False) -> str:
    gap = " " * max(0, to - width(text))
    return gap + text if right else text + gap


def wrap(text: str, first: str = "", rest: str | None = None, room: int | None = None) -> list[str]:
    """Lines that fit the screen. A line break in users' text cannot start a line of its own."""
    rest = " " * width(first) if rest is None else rest
    room, lines, line, empty = room or screen_width(), [], first, True
    most = max(10, room - width(rest))
    words = [word[at : at + most] for word in text.split() for at in range(0, len(word), most)]
    for word in words:
        if not empty and width(line) + 1 + width(word) > room:
            lines.append(line)
            line, empty = rest, True
        line, empty = line + ("" if empty else " ") + word, False
    return [*lines, line]


def heading(title: str, remark: str = "") -> str:
    text = f"{accent(title)} {dim(remark) + ' ' if remark else ''}"
    return text + dim("─" * max(0, screen_width() - width(text)))


def table(rows: Sequence[Sequence[str]], right: Iterable[int] = (), indent: str = "  ") -> list[str]:
    """Columns side by side; the last one wraps."""
    if not rows:
        return []
    flush_right, widths = set(right), [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for row in rows:
        cells = [pad(cell, widths[n], n in flush_right) for n, cell in enumerate(row)]
        start = indent + "".join(f"{cell}  " for n, cell in enumerate(cells[:-1]) if widths[n])
        fits = width(start + cells[-1].rstrip()) <= screen_width() and "\n" not in cells[-1]
        lines += (
            [start + cells[-1]] if fits else wrap(row[-1], start, " " * min(width(start), screen_width() - 24))
        )
    return lines


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many more are done."""
    hidden = total < _QUIET_BELOW or not sys.stderr.isatty()
    with click.progressbar(
        length=total, label=label, file=sys.stderr, hidden=hidden, update_min_steps=1000
    ) as bar:
        yield (lambda done: None) if hidden else bar.update
