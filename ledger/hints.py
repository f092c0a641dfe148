"""What to do about a refusal. A terminal prints it as a line, and a page draws its actions as buttons."""

from typing import Any, NamedTuple

from ledger.text import quoted


class Action(NamedTuple):
    """A command that would help. If it begins with an option, that is added to the refused command."""

    words: tuple[str, ...]
    label: str = ""  # in the imperative, as on a button: "Give more downtime"

    @property
    def retries(self) -> bool:
        return self.words[0].startswith("--") and self.words[0] != "--help"

    @property
    def typed(self) -> str:
        return " ".join(map(quoted, self.words))

    @property
    def offer(self) -> str:
        """A retry's option, with what it is for."""
        return f"{self.typed} to {self.label[0].lower()}{self.label[1:]}" if self.label else self.typed

    def __str__(self) -> str:
        if self.retries:
            return f"Add {self.offer}."
        return f"{self.label}: ledger {self.typed}" if self.label else f"ledger {self.typed}"

    def as_json(self) -> dict[str, Any]:
        return {"words": list(self.words), "label": self.label}


def suggest(*words: object, label: str = "") -> Action:
    """A word in capitals, such as RANK, is left for the user to fill in."""
    return Action(tuple(map(str, words)), label)


class Hint(NamedTuple):
    advice: str = ""  # true in every interface, so it names no command or option
    actions: tuple[Action, ...] = ()

    def __str__(self) -> str:
        retries = [action for action in self.actions if action.retries]
        joint = ", or " if any(action.label for action in retries) else " or "
        lines = [f"Add {joint.join(action.offer for action in retries)}."] if retries else []
        lines += [str(action) for action in self.actions if not action.retries]
        return ("\n" if len(lines) > 1 else " ").join(filter(None, [self.advice, *lines]))


HintLike = Hint | Action | str


def _as_hint(part: HintLike) -> Hint:
    if isinstance(part, Action):
        return Hint("", (part,))
    return Hint(part) if isinstance(part, str) else part


def hint_of(*parts: HintLike) -> Hint:
    hints = [_as_hint(part) for part in parts]
    advice = " ".join(hint.advice for hint in hints if hint.advice)
    return Hint(advice, tuple(action for hint in hints for action in hint.actions))
