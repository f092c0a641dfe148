"""A character as wikis and forums print one: labelled lines, lists, and runs of names with their numbers."""

import re

from ledger.errors import Refusal
from ledger.exchange.characters import lists
from ledger.exchange.characters.lexicon import NAME
from ledger.exchange.characters.runs import Run
from ledger.exchange.characters.transcript import Transcript
from ledger.exchange.characters.wikitext import plain_lines
from ledger.text import slug

_LABEL = re.compile(r"([^\W\d][^:=|\t(),;]{0,40}?) ?(?:\([^)]{0,40}\))? ?(:|=|\||\t| [-–—] |$)[\s|]*(.*)")
_INNER_LABEL = re.compile(r"(?<!\w)((?:[^\W\d][\w'-]{0,30}+ ?){1,3})(?::|(?<= )[–—] )")
_HEADINGS = (
    "attributes",
    "statistics",
    "stats",
    "derived-stats",
    "derived-statistics",
    "rank",
    "rating",
    "value",
)


class StatBlock:
    def __init__(self, sheet: Transcript) -> None:
        self.sheet, self.words, self.rules = sheet, sheet.words, sheet.rules
        self.run = Run(sheet)
        self.heading = self.heading_at = ""  # of the list or the text that is being read
        self.filled = False  # whether anything has come under it
        self.named = False  # whether a line has said "Name:", which beats a title

    def read(self, text: str) -> None:
        for number, line in plain_lines(text, self.words):
            self.sheet.where = f"line {number}"
            for part in self._parts(line):
                self._line(part)
        self._begin("")

    def _parts(self, line: str) -> list[str]:
        """A line may hold several labels: `Age: 28 | House: Ash`."""
        cuts = [0]
        for found in _INNER_LABEL.finditer(line):
            before, end = line[: found.start()], found.end(1)
            starts = (found.start() + word.start() for word in re.finditer(r"\S+", found[1]))
            at = next((at for at in starts if self._is_label(line[at:end])), 0)
            apart = before.endswith(("\t", "| ")) and ":" in before and ":" in found[0] and not self._in_list()
            if apart and not (self.run.fits(line[found.start() :]) or at):
                at = found.start()
            if at and before.count("(") <= before.count(")") and not self.words.holding(line[at:end]):
                cuts.append(at)
        return [line[start:end].strip(" \t|") for start, end in zip(cuts, [*cuts[1:], None], strict=True)]

    def _is_label(self, label: str) -> bool:
        words = self.words
        if key := words.field(label):
            return key not in self.rules.traits
        return bool(
            words.procedure(label) or words.family(label) or words.is_gear(label) or slug(label) in NAME
        )

    def _is_section(self, line: str) -> bool:
        """A heading, or a table's header, that says nothing of what is under it."""
        pack = self.rules.pack
        titles = [*(one.title for one in pack.sheet.values()), *(one.title for one in pack.steps.values())]
        parts = re.split(r"(?i) (?:and|&) |[/|\t]", line)
        return slug(line) in map(slug, titles) or all(
            self.words.family(p) or slug(p) in _HEADINGS for p in parts
        )

    def _line(self, line: str) -> None:
        if not slug(line):
            return self._begin("") if self.filled else None
        found = _LABEL.fullmatch(line)
        label, mark, rest = found.groups() if found else ("", "", "")
        if self._is_listed(label, mark):
            self._under_heading(line)
        elif slug(label) in NAME and rest:
            self._name(rest)
        elif self.run.fits(line, strictly=self._in_list()) and (
            self.run.mostly_fits(line) or not self._in_prose()
        ):
            self._begin(self.heading if self.words.family(self.heading) in self.rules.pack.traits else "")
            self.run.read(line, self.words.family(self.heading))
        elif self._is_section(line) and not self._is_label(line):
            self._begin("")
        elif mark and self.words.holding(label) and not (self._is_label(label) or self._in_prose()):
            lists.read_holdings(line, None, self.sheet)
        elif mark and self.words.item(label) and not (self._is_label(label) or self._in_prose()):
            lists.read_gear(line, None, self.sheet)
        elif self._is_label(label) or (mark == ":" and self.sheet.outside.name):
            self._labelled(label, rest)
        elif not (self.sheet.outside.name or self.heading or self.sheet.opening.ranks):
            self._title(line)
        elif self.heading:
            self._under_heading(line)
        else:
            self._loose(line, bare=bool(label and not mark and len(label.split()) < 4))
        return None

    def _in_list(self) -> bool:
        return self.words.family(self.heading) in self.rules.pack.holdings or self.words.is_gear(self.heading)

    def _in_prose(self) -> bool:
        return (
            self.words.field(self.heading) in self.rules.notes or slug(self.heading) in self.sheet.opening.notes
        )

    def _is_listed(self, label: str, mark: str) -> bool:
        """Whether a line is one more of the list, though it may look like a heading."""
        heading = self._is_label(label) and (mark == ":" or label.lower().endswith("s"))
        return self._in_list() and not heading and bool(self.words.holding(label) or self.words.item(label))

    def _begin(self, heading: str) -> None:
        if self.heading and not self.filled and not self._is_label(self.heading):
            self.sheet.unread(self.heading, self.heading_at)
        self.heading, self.heading_at, self.filled = heading, self.sheet.where, False

    def _labelled(self, label: str, rest: str) -> None:
        """A field's value ends with its line. A list goes on, to a blank line or the next heading."""
        if self.words.field(label) in self.rules.traits:
            return self.run.read(f"{label}: {rest}", None)
        self._begin(label)
        if rest:
            self._under_heading(rest)
            if not (rest.endswith((",", ";")) or self._in_list() or self.words.family(label)):
                self._begin("")
        return None

    def _name(self, name: str) -> None:
        outside = self.sheet.outside
        if outside.name != name and (self.named or (outside.name and outside.opening.ranks)):
            message = f"It names both {outside.name[:80]} and {name[:80]}."
            raise Refusal("given-twice", message, "Give each character a file.")
        outside.name, self.named = name, True

    def _title(self, line: str) -> None:
        name, *more = re.split(r" [-–—·|] |\t| ?\(", line, maxsplit=1)
        if re.search(r": *[-+]?\d", name):
            return self.sheet.unread(line)  # a line of figures, as in a list of awards, is nobody's name
        self.sheet.outside.name = name.strip()
        for rest in more:
            self._loose(rest.rstrip(")"))
        return None

    def _under_heading(self, text: str) -> None:
        sheet, rules, heading = self.sheet, self.rules, self.heading
        key, family = self.words.field(heading), self.words.family(heading)
        self.filled = True
        if family in rules.pack.holdings:
            lists.read_holdings(text, family, sheet)
        elif self.words.is_gear(heading):
            lists.read_gear(text, family, sheet)
        elif family:
            self.run.read(text, family)
        elif key in rules.notes:
            lists.read_text(str(key), text.rstrip(",;"), sheet)
        elif key:
            self.run.figure(key, text.rstrip(",;"))
            self._begin("")
        elif procedure := self.words.procedure(heading):
            for word in lists.pieces(text):
                sheet.pick(procedure, word)
        elif not self._speaks_for_itself(text):
            sheet.note(slug(heading), text)

    def _speaks_for_itself(self, text: str) -> bool:
        """Under no heading that the pack knows, the words themselves must say what they are."""
        sheet, some = self.sheet, lists.pieces(text)
        held = sum(bool(self.words.holding(lists.named(piece)[0])) for piece in some)
        if self.run.mostly_fits(text) or (self.run.fits(text) and not self._in_prose()):
            self.run.read(text, None)
        elif held and 2 * held >= len(some):
            lists.read_holdings(text, slug(self.heading) or None, sheet)
        elif lists.is_money(text, sheet):
            lists.read_purse(text, sheet)
        else:
            return False
        return True

    def _loose(self, text: str, bare: bool = False) -> None:
        """A subtitle may begin with a choice, as `Adult Rogue` does. A few `bare` words may head a text."""
        first, _, last = text.rpartition(" ")
        for said, rest in ((text, ""), (first, last)) if not self.sheet.opening.ranks else ():
            if key := self.words.choice_of(said):
                self.sheet.state(key, said)
                return self.sheet.unread(rest) if rest else None
        if self._speaks_for_itself(text):
            return None
        label, _, said = text.partition(" ")
        if (key := self.words.field(label)) in self.rules.notes and not self.sheet.opening.ranks:
            return self.sheet.note(str(key), said)
        return self._begin(text) if bare else self.sheet.unread(text)
