"""Making a character by question and answer. Each answer is an entry, so leaving loses nothing."""

import sys
from collections.abc import Iterable

import click

from ledger.cli.context import Invocation, complete, pass_invocation, suggested, verb
from ledger.cli.receipts import receipt_lines
from ledger.cli.sheets import sheet_lines
from ledger.cli.terminal import bold, dim, heading, red, say, say_json, say_lines, table, wrap
from ledger.commands import grammar
from ledger.commands.fields import MAX_TEXT
from ledger.errors import Misuse, Refusal
from ledger.hints import suggest
from ledger.text import slug
from ledger.views.spending import interview as views

HELP = "Enter goes on, ? lists what you can choose, and back, undo, sheet and quit do what they say."


class _Left(Exception):
    """They typed quit, or the input ended."""


@verb("Mira")
@click.argument("name", nargs=-1, shell_complete=complete("who"))
@pass_invocation
def create_command(invocation: Invocation, name: tuple[str, ...]) -> None:
    """Make a character step by step, or take one up again."""
    interview = _Interview(invocation)
    try:
        interview.begin(" ".join(name))
        interview.go_through()
    except (_Left, KeyboardInterrupt):
        if not interview.name:
            raise Misuse("usage", "A character needs a name.", suggest("create", "NAME")) from None
        interview.tell(["", f"Saved. To go on: {bold(suggested('create', interview.name))}"])
    if invocation.json:
        say_json(invocation.ledger.sheet(interview.name))


class _Interview:
    def __init__(self, invocation: Invocation) -> None:
        self.invocation, self.ledger, self.name = invocation, invocation.ledger, ""
        self.written: list[list[int]] = []  # this sitting's commands, for undo

    @property
    def state(self) -> views.Interview:
        return self.ledger.view(views.interview, self.name)

    def asked(self, number: int) -> views.Asked:
        return self.ledger.view(views.question, self.name, number)

    def tell(self, lines: Iterable[str]) -> None:
        say_lines(lines, aside=self.invocation.json)

    def ask(self, prompt: str) -> str:
        say(f"{bold(prompt)}: ", aside=self.invocation.json, end="" if sys.stdin.isatty() else "\n")
        line = sys.stdin.readline(MAX_TEXT + 2)
        if not line or line.strip().lower() in ("q", "quit", "exit"):
            raise _Left
        return line.strip()

    def attempt(self, words: list[str]) -> bool:
        try:
            receipt = self.ledger.do(grammar.parse(words, self.state.procedures))
        except (Refusal, Misuse) as refusal:
            lines = [line for part in refusal.message.split("\n") for line in wrap(part, "  ")]
            self.tell([*map(red, lines), *(wrap(refusal.help.advice, "  ") if refusal.help.advice else ())])
            return False
        for standing in receipt.characters:
            standing.todo = []  # the questions to come are the list of things to do
        self.tell(f"  {line}" for line in receipt_lines(receipt))
        if words[0] != "undo" and receipt.entries:
            self.written.append([entry.number for entry in receipt.entries])
        return True

    def begin(self, name: str) -> None:
        while not name:
            name = self.ask("Name")
        found = self.ledger.view(views.drafts_called, name)
        if not found and not (made := self.ledger.do(grammar.parse(["new", "--", name]))).entries:
            self.tell(receipt_lines(made))
            raise Refusal("needs-gm", f"{name} waits for the GM's approval.", suggest("proposals"))
        state = self.ledger.view(views.interview, found[0] if len(found) == 1 else name)
        if found and state.in_play and state.finishes:
            raise Refusal(
                "already-finished", f"{state.name} is finished already.", suggest("sheet", state.name)
            )
        self.name = state.name
        self.tell([f"{'Going on with' if found else 'Making'} {bold(self.name)}.", *map(dim, wrap(HELP))])

    def go_through(self) -> None:
        state = self.state
        steps, at = state.questions, state.resume_at
        while True:
            step, way = None, 1
            while at < len(steps):
                question = self.asked(at)
                if steps[at] != step:
                    step = steps[at]
                    self.introduce(question.introduction)
                if not question.closed:
                    way = self.put(at, question)
                elif at == 0:  # there is nothing further back
                    way = 1
                at = max(0, at + way)
            if self.finish():
                return self.tell(["", *sheet_lines(self.ledger.sheet(self.name))])
            at = self.step_to_revisit(state)

    def introduce(self, step: views.Introduction | None) -> None:
        if step:
            left = ", ".join(f"{label} {bold(value)}" for label, value in step.left)
            self.tell(["", heading(step.title), *wrap(step.say), *(wrap(left) if left else ())])

    def put(self, number: int, question: views.Asked) -> int:
        """Asks until it is answered or passed over. Gives the way to go next: 1 on, -1 back."""
        if question.advice and slug(question.advice) != slug(question.prompt):
            self.tell(map(dim, wrap(question.advice)))
        if question.offers_first:
            self.offer(question, quietly=True)
        while not question.closed:
            match (answer := self.ask(question.prompt)).lower():
                case "" | "done" | "skip" | "next":
                    break
                case "back":
                    return -1
                case "?":
                    self.offer(question)
                case "sheet":
                    self.tell(sheet_lines(self.ledger.sheet(self.name)))
                case "undo":
                    self.undo()
                case _:
                    words = self.ledger.view(views.answer_words, self.name, number, answer)
                    if self.attempt(words) and not question.repeats:
                        break
            question = self.asked(number)
        return 1

    def offer(self, question: views.Asked, quietly: bool = False) -> None:
        lots: dict[str, list[str]] = {}
        for key, about in question.offers:
            lots.setdefault(about, []).append(key)
        if lots and all(len(keys) == 1 for keys in lots.values()):
            self.tell(table([[keys[0], dim(about)] for about, keys in lots.items()]))
        elif lots:
            self.tell(
                line
                for about, keys in lots.items()
                for line in wrap(f"{', '.join(keys)} {dim(about and f'({about})')}", "  ", "    ")
            )
        elif not quietly:
            self.tell(["  There is nothing to choose from here."])

    def undo(self) -> None:
        newest = list(self.ledger.log(self.name, last=1))
        numbers = (
            self.written.pop() if self.written else [x.number for x in newest if x.kind != "character-created"]
        )
        if numbers:
            self.attempt(["undo", *map(str, numbers)])

    def finish(self) -> bool:
        if self.state.in_play:
            return True
        self.tell(["", heading("Finishing")])
        try:
            self.ledger.do(grammar.parse(["finish", "--dry-run", "--", self.name]))
        except Refusal:
            self.tell(line for todo in self.ledger.sheet(self.name).todo for line in wrap(todo, "  • "))
            return False
        agreed = self.ask("Finish, and enter play? [Y/n]").lower() in ("", "y", "yes")
        return agreed and self.attempt(["finish", "--", self.name])

    def step_to_revisit(self, state: views.Interview) -> int:
        steps, asked = state.steps, state.questions
        self.tell(table([[str(n), title] for n, title in enumerate(steps.values(), 1)], right=[0]))
        answer = self.ask("Go back to which step? (Enter leaves for now)")
        if not answer:
            raise _Left
        wanted = next((key for n, key in enumerate(steps, 1) if slug(answer) in (str(n), key)), None)
        return next((n for n, step in enumerate(asked) if step == wanted), len(asked))
