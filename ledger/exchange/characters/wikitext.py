"""A wiki's or a forum's text as plain lines: without its markup, and with wrapped lines joined again."""

import re
from collections.abc import Iterator
from html import unescape

from ledger.errors import Refusal
from ledger.exchange.characters.lexicon import Lexicon

MAX_LINE = 10_000
_MARKUP = [
    (r"\x1b\[[0-9;]{0,40}m", ""),  # a terminal's colours
    (r"(?is)<(script|style|head)\b.*?(</\1>|\Z)|<!--.*?(-->|\Z)", ""),
    (r"(?m)^\{\{[^{}|\n]*$|\}\}|(?i:\[\[(category|file|image):[^\]\n]*\]\])", ""),
    (r"(?i)<br\s?/?>|</(p|div|li|tr|h\d)>", "\n"),
    (r"(?i)</t[dh]>|\|_\.", "|"),
    (r"(?i)</?[a-z][^<>\n]{0,300}>|\[/?(b|i|u|size|color|list|center|spoiler|quote|\*)(=[^\]\n]{0,80})?\]", ""),
    (r"\[\[(?:[^\]|\n]{0,200}\|)?([^\]\n]{0,200})\]\]|\[([^\]\n]{0,200})\]\((?:https?:|/|#)[^)\s]*\)", r"\1\2"),
    (r"[“”]", '"'),
    (r"\.{3,}|…|[^\S\n\t]", " "),
    (r" {3,}| {2}(?=[A-Z][\w ]{0,20}:)", "\t"),
    (r"(?m)^[ \t]*(h\d\.|p\.|[#>=*•·▪◦+]+|[-–—]+(?![\d-])|\d{1,2}[.)](?=[ \t]))|(?<!=)=+[ \t]*$", ""),
    (r"\*+|'{2,}|(?<!\w)_+|(?<!_)_++(?!\w)|`|\\(?=\W)|[\u200b\u200e\u200f\ufeff\xad]", ""),
    (r" {2}", " "),
]


def plain_lines(text: str, words: Lexicon) -> Iterator[tuple[int, str]]:
    for pattern, instead in _MARKUP:
        text = re.sub(pattern, instead, text)
    start, held = 1, ""
    for number, line in enumerate(unescape(text).replace("\xa0", " ").split("\n"), 1):
        if len(line := line.strip(" \t|")) > MAX_LINE:
            raise Refusal("too-large", f"Line {number} has more than {MAX_LINE:,} characters.", "Break it up.")
        if line and held and len(held) < MAX_LINE and _is_wrapped(held, line, words):
            held += f" {line}"
            continue
        yield start, held
        start, held = number, line
    yield start, held


def _is_wrapped(line: str, following: str, words: Lexicon) -> bool:
    if line.count("(") > line.count(")") or following.startswith("("):
        return ")" in following or following.endswith(",")
    tail, head = re.split(r"[,;:\d)]", line)[-1], re.split(r"[,;:(\d]", following)[0]
    if not head:  # a number, parted from its name
        return bool(words.field(tail) or words.children(tail)) and not re.match(r"\d+\w? +[^\W\d]", following)
    name = f"{tail} {head}"
    return bool(tail) and bool(words.among(name, words.rules.traits) or words.holding(name) or words.item(name))
