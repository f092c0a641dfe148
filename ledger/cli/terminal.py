"""Writing to a terminal or a pipe. Everything printed passes through here, so users' text stays text."""

import os
import re
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from itertools import islice
from typing import Any

import click
from pydantic_core import to_json

# Until they are printed, our styles carry a number that users' text cannot know, so theirs are told from ours.
_OURS = f"\x1b[{int.from_bytes(os.urandom(6))};"
_CONTROL = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
_THEIRS = re.compile(f"(?!{re.escape(_OURS)}){_CONTROL}")
_NOT_ONE_COLUMN = re.compile("[^ -\u02ff→—…─·│├└“”’•−]")
_LETTER = re.compile("(?:\x1b[^m]*m)*+[^\x1b](?:\x1b[^m]*;0m)*")  # with the styles that it begins and ends
_wcwidth = partial(import_module, "wcwidth")  # slow to load, and needless where each character is one column
_QUIET_BELOW = 20_000  # a bar that is gone in a moment is only flicker


def _style(**look: Any) -> Callable[[object], str]:
    return lambda text: click.style("{}", **look).replace("\x1b[", _OURS).format(text) if text != "" else ""


bold, dim, accent = _style(bold=True), _style(dim=True), _style(bold=True, fg="cyan")
red, green, yellow = _style(fg="red"), _style(fg="green"), _style(fg="yellow")


def phrases(some: Iterable[str]) -> str:
    """A list that wraps between its items, and not inside the short ones."""
    return ", ".join(
        phrase.replace(" ", "\xa0") if len(click.unstyle(phrase)) < 50 else phrase for phrase in some
    )


def harmless(text: str) -> str:
    return _THEIRS.sub(lambda found: ascii(found[0])[1:-1], text)


def say(text: str = "", *, aside: bool = False, end: str = "\n") -> None:
    """Results go to stdout, and asides to stderr."""
    stream = sys.stderr if aside else sys.stdout
    colored = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    click.echo(harmless(text).replace(_OURS, "\x1b[") + end, stream, nl=False, color=colored)


def say_lines(lines: Iterable[str], *, aside: bool = False) -> None:
    rest = map(str.rstrip, lines)
    while lot := list(islice(rest, 1000)):
        say("\n".join(lot), aside=aside)


def json_text(result: Any) -> str:
    return re.sub(_CONTROL, lambda found: f"\\u{ord(found[0]):04x}", to_json(result).decode())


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
    bare = click.unstyle(harmless(text))
    return _wcwidth().width(bare) if _NOT_ONE_COLUMN.search(bare) else len(bare)


def pad(text: str, to: int, right: bool = False) -> str:
    return (text.rjust if right else text.ljust)(to + len(text) - width(text))


def wrap(text: str, first: str = "", rest: str | None = None, room: int | None = None) -> list[str]:
    """Lines that fit the screen. A line break in users' text cannot start a line of its own."""
    rest = " " * width(first) if rest is None else rest
    room, text = room or screen_width(), harmless(re.sub(r"[^\S\xa0]+", " ", text).strip())
    lines = [text]
    if text and width(first + text) > room:
        split: Callable[..., list[str]] = _wrap_styled
        if _NOT_ONE_COLUMN.search(click.unstyle(text)):
            split = partial(_wcwidth().wrap, line_break="ascii", propagate_sgr=False)
        opening, hanging = (" " * min(width(indent), room - 10) for indent in (first, rest))
        lines = split(text, room, initial_indent=opening, subsequent_indent=hanging, break_on_hyphens=False)
    return [(rest if n else first) + line.lstrip().replace("\xa0", " ") for n, line in enumerate(lines)]


def _wrap_styled(text: str, room: int, **how: Any) -> list[str]:
    """textwrap would count a style's code as letters, so each letter gets its codes back afterwards."""
    letters = iter(_LETTER.findall("".join(text.split())))
    lines = textwrap.wrap(click.unstyle(text), room, **how)
    return [re.sub(r"\S", lambda _: next(letters), line) for line in lines]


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
        under = " " * min(width(start), screen_width() - 24)
        lines += [start + cells[-1]] if fits else wrap(row[-1], start, under)
    return lines


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with how many more are done."""
    hidden = total < _QUIET_BELOW or not sys.stderr.isatty()
    with click.progressbar(
        length=total, label=label, file=sys.stderr, hidden=hidden, update_min_steps=1000
    ) as bar:
        yield (lambda done: None) if hidden else bar.update
