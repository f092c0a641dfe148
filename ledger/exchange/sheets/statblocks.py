"""A character as wikis and forums print one: labelled lines, and runs of names with their numbers."""

import re
from html import unescape

from ledger.exchange.sheets import lists
from ledger.exchange.sheets.runs import Run
from ledger.exchange.sheets.transcript import Transcript
from ledger.rulebook.keys import slug

_MARKUP = [
    (r"(?is)<(script|style|head)\b.*?</\1>|<!--.*?-->", ""),
    (r"(?i)<br\s*/?>|</(p|div|li|tr|h\d)>", "\n"),
    (r"(?i)</t[dh]>", "|"),
    (r"(?i)</?[a-z][^<>\n]{0,300}>|\[/?(b|i|u|size|color|list|center|spoiler|quote|\*)(=[^\]\n]{0,80})?\]", ""),
    (r"\[\[(?:[^\]|\n]{0,200}\|)?([^\]\n]{0,200})\]\]|\[([^\]\n]{0,200})\]\((?:https?:|/|#)[^)\s]*\)", r"\1\2"),
    (r"(?m)^[ \t]*(h\d\.|p\.|[#>=*•·▪◦+]+|[-–—]+(?=[ \t])|\d{1,2}[.)](?=[ \t]))|=+[ \t]*$", ""),
    (r"\*+|'{2,}|(?<![^\W_])_+|_+(?![^\W_])|`|\\(?=\W)|[\u200b-\u200f\ufeff\xad]", ""),
    (r"\.{3,}|…|[^\S\n\t]", " "),
    (r" {2,}", " "),
]
_LABEL = re.compile(r"([^\W\d][^:=|\t(),;]{0,40}?)\s*(?:\([^)]{0,40}\))?\s*(:|=|\||\t|\s[-–—]\s|$)[\s|]*(.*)")
_NAME = ("name", "character", "character-name", "full-name")
MAX_LINE = 12_000


def read_stat_block(text: str, sheet: Transcript) -> None:
    for pattern, instead in _MARKUP:
        text = re.sub(pattern, instead, text)
    block = _Block(sheet)
    for number, line in enumerate(unescape(text).split("\n"), 1):
        sheet.where = f"line {number}"
        if len(line) > MAX_LINE:
            sheet.unread(line)
            continue
        for part in block.parts(line.strip(" \t|\xa0")):
            block.read(part)


class _Block:
    def __init__(self, sheet: Transcript) -> None:
        self.sheet, self.words, self.rules = sheet, sheet.words, sheet.rules
        self.run = Run(sheet)
        self.heading = ""  # of the list or the text that is being read
        self.filled = self.lapsed = self.begun = False

    def _known(self, label: str) -> bool:
        return bool(
            self._field(label) or self.words.family(label) or self.words.is_gear(label) or slug(label) in _NAME
        )

    def _field(self, label: str) -> str | None:
        picking = [key for key, procedure in self.rules.pack.procedures.items() if procedure.pick]
        return self.words.field(label) or self.words.among(label, picking)

    def parts(self, line: str) -> list[str]:
        """A line may hold several labels: `Age: 28 | House: Ash`."""
        cuts = [0]
        for found in re.finditer(r"((?:[^\W\d][\w'-]* ?){1,3}):", line):
            before = line[: found.start()]
            if before.count("(") > before.count(")") or len(cuts) > 50:
                continue
            starts = (found.start() + word.start() for word in re.finditer(r"\S+", found[1]))
            at = next((at for at in starts if self._known(line[at : found.end() - 1])), 0)
            # Traits and holdings are read in their runs and lists.
            if at and self._field(label := line[at : found.end() - 1]) not in self.rules.traits:
                cuts += [at] * (not self.words.holding(label) or bool(self.words.family(label)))
        return [line[start:end].strip(" \t|,;") for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

    def read(self, line: str) -> None:
        if not slug(line):
            self.lapsed = self.filled
            return
        first, self.begun = not self.begun, True
        found = _LABEL.fullmatch(line)
        label, mark, rest = found.groups() if found else ("", "", "")
        listing = self._is_list(self.heading) and not self.lapsed
        if (
            listing
            and (self.words.holding(label) or self.words.item(label))
            and not ((mark and self._is_list(label)) or (slug(label).endswith("s") and self._known(label)))
        ):
            self._carry_on(line)
        elif slug(label) in _NAME and rest and not (self.sheet.outside.name and mark != ":"):
            self.sheet.outside.name = rest
        elif self.run.fits(line) and not (listing and not self.run.names_first(line)):
            if self.words.family(self.heading) not in self.rules.pack.traits:
                self.heading = ""
            self.run.read(line, self.words.family(self.heading))
        elif label and self._labelled(label, mark, rest, first):
            return
        elif first:
            self._title(line)
        else:
            self._carry_on(line)

    def _is_list(self, label: str) -> bool:
        return self.words.family(label) in self.rules.pack.holdings or self.words.is_gear(label)

    def _labelled(self, label: str, mark: str, rest: str, first: bool) -> bool:
        """Whether the line was a heading, or a field and its value."""
        key = self._field(label)
        if key in self.rules.traits:
            return False
        if not (self._known(label) or self._is_section(label) or (mark == ":" and not (first and rest))):
            return False
        self.heading, self.filled, self.lapsed = label, False, False
        if rest:
            self._carry_on(rest)
            self.lapsed = not rest.endswith((",", ";")) and not self.words.family(label)
        return True

    def _is_section(self, label: str) -> bool:
        pack = self.rules.pack
        titles = {slug(part.title) for part in (*pack.sheet.values(), *pack.steps.values())}
        parts = re.split(r"(?i) (?:and|&) |/", label)
        return slug(label) in titles or all(self.words.family(part) for part in parts)

    def _title(self, line: str) -> None:
        name, *more = re.split(r"\s[-–—·|]\s|\t|\s*\(", line, maxsplit=1)
        self.sheet.outside.name = name.strip()
        for rest in more:
            self._loose(rest.rstrip(")"))

    def _carry_on(self, text: str) -> None:
        sheet, rules = self.sheet, self.rules
        heading = "" if self.lapsed else self.heading
        key, family = self._field(heading), self.words.family(heading)
        self.filled = True
        if family in rules.pack.holdings:
            lists.read_holdings(text, family, sheet)
        elif self.words.is_gear(heading):
            lists.read_gear(text, family, sheet)
        elif family:
            self.run.read(text, family)
        elif key in rules.pack.procedures:
            for word in lists.pieces(text):
                sheet.pick(str(key), word)
        elif key in rules.notes:
            self._text(str(key), text)
        elif key and not self.run.fits(f"{heading} {text}"):
            self.run.figure(key, text)
            self.heading = ""
        elif key:
            self.run.read(f"{heading} {text}", None)
            self.heading = ""
        else:
            self._loose(text, heading)

    def _text(self, key: str, text: str) -> None:
        """A field for text may share its name with a holding that takes a choice."""
        holding = self.words.holding(key)
        if holding and all(
            self.words.field(lists.named(piece)[0]) in self.rules.traits for piece in lists.pieces(text)
        ):
            self.sheet.hold(holding, text)
        elif holding and lists.are_holdings(text, self.sheet):
            lists.read_holdings(text, None, self.sheet)
        else:
            self.sheet.note(key, text)

    def _loose(self, text: str, heading: str = "") -> None:
        """Under no heading that the pack knows, the words themselves must say what they are."""
        sheet, some = self.sheet, lists.pieces(text)
        options = {
            option: key
            for key, choice in self.rules.pack.choices.items()
            for option in choice.options or ()
            if not option.isdigit()
        }
        held = sum(bool(self.words.holding(lists.named(piece)[0])) for piece in some)
        if self.run.fits(text) or self.run.mostly_fits(text):
            self.run.read(text, None)
        elif held and 2 * held >= len(some):
            lists.read_holdings(text, slug(heading) or None, sheet)
        elif lists.is_money(text, sheet):
            lists.read_purse(text, sheet)
        elif slug(text) in options:
            sheet.state(options[slug(text)], text)
        elif heading and not self._is_section(heading):
            sheet.note(slug(heading), text)
        else:
            sheet.unread(text)
