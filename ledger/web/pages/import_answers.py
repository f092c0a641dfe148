"""The controls of an import's preview. Each stands for one of the import's options, in its words."""

from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError
from starlette.datastructures import FormData

from ledger.errors import Misuse
from ledger.exchange.reading import ROLES, Column, Reading, TabReading
from ledger.exchange.remarks import Remark, Suggestion
from ledger.web.pages.dependencies import text_of, texts_of

# The options whose value a question may ask for, with the field's label.
_TYPED = {"--year": "The year", "--character": "Whose it is", "--name": "Their name", "--encoding": "Encoding"}


class Menu(NamedTuple):
    usual: str  # what it says while nothing is chosen
    options: list[tuple[str, str, bool]]  # each one's value, its label, and whether it is chosen


class Answers:
    """A menu, a tick or a button sends a whole suggestion. A field's name is one that lacks its last part."""

    def __init__(self, form: FormData) -> None:
        sent = [_read(text) for name in ("answer", "pick") for text in texts_of(form, name)]
        for name in form:
            if name.startswith("{") and (typed := text_of(form, name)):
                start = _read(name)
                sent.append(Suggestion(words=(*start.words[:-1], start.words[-1] + typed), label=start.label))
        self._by_subject = {_subject(one.words): one for one in sent}  # a later one replaces an earlier
        self._shown: set[tuple[str, ...]] = set()

    @property
    def words(self) -> list[tuple[str, ...]]:
        return [one.words for one in self._by_subject.values()]

    def _given(self, *words: str) -> tuple[str, ...] | None:
        """Whatever has been said on that subject, which now has a control to show it."""
        self._shown.add(subject := _subject(words))
        return self._by_subject[subject].words if subject in self._by_subject else None

    def tick(self, *words: str) -> tuple[str, bool]:
        return Suggestion(words=words).model_dump_json(), self._given(*words) == words

    def field(self, option: str, start: str = "") -> tuple[str, str]:
        """Its name, and what has been typed in it."""
        given = self._given(option, start)
        return Suggestion(words=(option, start)).model_dump_json(), given[1].removeprefix(
            start
        ) if given else ""

    def menu(self, reading: Reading, tab: TabReading, column: Column) -> Menu:
        start = f"{tab.name}!{column.letter}=" if tab.name else f"{column.letter}="
        choices = {
            f"{role}:{pool}": ROLES[role].format(label)
            for pool, label in reading.pools.items()
            for role in ("amount", "earned", "spent", "balance")
        }
        choices |= {role: words.capitalize() for role, words in ROLES.items() if "{}" not in words}
        given, now = self._given("--column", start), reading.in_words(column).partition(": it")[0]
        now = "Left out" if column.role == "ignored" else now[0].upper() + now[1:]
        if given:
            choices.setdefault(given[1].removeprefix(start), now)
        options = [(("--column", start + said), label) for said, label in choices.items()]
        values = [
            (Suggestion(words=words).model_dump_json(), label, words == given) for words, label in options
        ]
        return Menu("As the file suggests" if given else now, values)

    def offers(self, remark: Remark) -> Iterator[Suggestion]:
        """Those of its suggestions that need nothing typed, and so can be buttons."""
        return (one for one in remark.actions if one.label and one.words[0].startswith("--"))

    def asked_for(self, remark: Remark) -> Iterator[tuple[str, str]]:
        """The name and the label of a field for each value that it lacks."""
        for option, *_ in (one.words for one in remark.actions if not one.label and one.words[0] in _TYPED):
            if (option,) not in self._shown:
                yield Suggestion(words=(option, ""), label=_TYPED[option]).model_dump_json(), _TYPED[option]

    def others(self) -> Iterator[tuple[str, str]]:
        """The value and label of each answer that no control shows, so that it can be taken back."""
        for subject, one in self._by_subject.items():
            if subject not in self._shown:
                said = one.words[-1].rpartition("=")[0] or (one.words[-1] if one.words[0] in _TYPED else "")
                label = one.label or " ".join(one.words).removeprefix("--").replace("-", " ", 1).capitalize()
                yield one.model_dump_json(), f"{label}: {said}" if one.label and said else label


def _read(text: str) -> Suggestion:
    try:
        suggestion = Suggestion.model_validate_json(text)
    except ValidationError:
        suggestion = Suggestion(words=())
    if not suggestion.words:
        raise Misuse("bad-input", "That is not one of the preview's choices.", "Preview the file again.")
    return suggestion


def _subject(words: tuple[str, ...]) -> tuple[str, ...]:
    """Two answers with one subject cannot both stand."""
    option, value = words[0], words[-1]
    if option in ("--column", "--owner", "--means"):
        return option, value.rpartition("=")[0]
    if option == "--header-row":
        return option, value.rpartition("!")[0]
    return words if option in ("--skip-row", "--skip-tab", "--keep-tab", "--new") else (option,)
