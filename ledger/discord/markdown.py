"""Text as Discord shows it. Whatever a user or a pack wrote goes through `plain` or `code`."""

import re
from collections.abc import Iterable, Iterator

MESSAGE = 2000
LINE = 900
_UNSEEN = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Marks, wherever they are; a colon that would make a link or an emoji; and what begins a heading or a list.
_MARKS = re.compile(r"[\\*_~`|<>\[\]]|:(?=\S)|^#(?!\d)|^[-+](?=[ #]|$)")
_NUMBERED = re.compile(r"^(\d+)\.(?= |$)")


def size(text: str) -> int:
    """In UTF-16 units, which is the larger of the ways in which Discord might count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clipped(text: str, most: int) -> str:
    if size(text) <= most:
        return text
    kept = text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    return kept.rstrip(" \\") + "…"


def one_line(text: object, most: int) -> str:
    return clipped(" ".join(_UNSEEN.sub(" ", str(text)).split()), most)


def plain(text: object, most: int = 400) -> str:
    """It neither formats, links nor mentions."""
    escaped = _NUMBERED.sub(r"\1\\.", _MARKS.sub(r"\\\g<0>", one_line(text, most)))
    return escaped.replace("@", "@\u200b")


def bold(text: object) -> str:
    return f"**{words}**" if (words := plain(text)) else ""


def code(text: object) -> str:
    return "`" + one_line(text, 300).replace("`", "'").replace("@", "@\u200b") + "`"


def small(*parts: object) -> str:
    """A line of small print, from parts that are safe already."""
    return "-# " + " · ".join(str(part) for part in parts if part)


def joined(parts: Iterable[str], joint: str = " · ", start: str = "") -> Iterator[str]:
    """As few lines as hold them, so that a long list can go on in the next message."""
    line, gap = start, ""
    for part in parts:
        if gap and size(line + gap + part) > LINE:
            yield line
            line, gap = "", ""
        line, gap = line + gap + part, joint
    if gap:
        yield line


def pages(
    lines: Iterable[str], most: int = 4, advice: str = "The pages and the terminal show all of it."
) -> list[str]:
    """Each fits a message. A short section is not split between two."""
    ending = "\n" + small(f"There is more than fits here. {advice}")
    room, full, page = MESSAGE - size(ending), list[str](), list[str]()
    for line in (clipped(line, room) for line in lines if line):
        if size("\n".join([*page, line])) > room:
            heading = max((place for place, one in enumerate(page) if one.startswith("#")), default=0)
            moves = heading and size("\n".join([*page[heading:], line])) <= room * 2 // 3
            page, carried = (page[:heading], page[heading:]) if moves else (page, [])
            full.append("\n".join(page).strip())
            if len(full) == most:
                return [*full[:-1], full[-1] + ending]
            page = carried
        page.append(line)
    return [text for text in (*full, "\n".join(page).strip()) if text]
