"""Making a character by question and answer. Each answer is an entry, so leaving loses nothing."""

import sys
from collections.abc import Iterable

import click

from ledger.cli.context import Invocation, complete, pass_invocation, verb
from ledger.cli.receipts import receipt_lines
from ledger.cli.sheets import sheet_lines
from ledger.cli.terminal import bold, dim, heading, red, say, say_json, say_lines, table, wrap
from ledger.commands import grammar
from ledger.commands.fields import MAX_TEXT
from ledger.errors import Misuse, Refusal
from ledger.hints import suggest
from ledger.text import quoted, slug
from ledger.views import creation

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
        interview.tell(["", f"Saved. To go on: {bold(f'ledger create {quoted(interview.name)}')}"])
    if invocation.json:
        say_json(invocation.ledger.sheet(interview.name))


class _Interview:
    def __init__(self, invocation: Invocation) -> None:
        self.invocation, self.ledger, self.name = invocation, invocation.ledger, ""
        self.written: list[list[int]] = []  # this sitting's commands, for undo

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
            receipt = self.ledger.do(grammar.parse(words, self.ledger.rules().pack.procedures))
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
        # Part of a name takes up a draft, but never someone who is in play.
        known = [one for one in self.ledger.about().characters if f"-{slug(name)}-" in f"-{slug(one)}-"]
        found = [one for one in known if slug(one) == slug(name)] or [
            one for one in known if self.ledger.character(one).phase == "creation"
        ]
        if not found:
            self.ledger.do(grammar.parse(["new", "--", name]))
        character = self.ledger.character(found[0] if len(found) == 1 else name)
        if found and character.phase == "play" and character.rules.pack.finish:
            message = f"{character.name} is finished already."
            raise Refusal("already-finished", message, suggest("sheet", character.name))
        self.name = character.name
        self.tell([f"{'Going on with' if found else 'Making'} {bold(self.name)}.", *map(dim, wrap(HELP))])

    def go_through(self) -> None:
        asked = creation.questions(self.ledger.rules())
        at = creation.resume_at(self.ledger.character(self.name))
        while True:
            step, way = None, 1
            while at < len(asked):
                if asked[at].step != step:
                    self.introduce(step := asked[at].step)
                closed = asked[at].closed(self.ledger.character(self.name))
                way = (way if at else 1) if closed else self.put(asked[at])
                at = max(0, at + way)
            if self.finish():
                return self.tell(["", *sheet_lines(self.ledger.sheet(self.name))])
            at = self.step_to_revisit(asked)

    def introduce(self, key: str) -> None:
        if step := creation.introduction(self.ledger.character(self.name), key):
            left = ", ".join(f"{label} {bold(value)}" for label, value in step.left)
            self.tell(["", heading(step.title), *wrap(step.say), *(wrap(left) if left else ())])

    def put(self, question: creation.Question) -> int:
        """Asks until it is answered or passed over. Gives the way to go next: 1 on, -1 back."""
        character = self.ledger.character(self.name)
        prompt, advice = question.prompt(character)
        if advice and slug(advice) != slug(prompt):
            self.tell(map(dim, wrap(advice)))
        few = len(question.offers(character)) <= (
            50 if question.verb in character.rules.pack.procedures else 20
        )
        if few and question.what not in character.rules.traits and not question.answered(character):
            self.offer(question, quietly=True)
        while not question.closed(character := self.ledger.character(self.name)):
            match (answer := self.ask(question.prompt(character)[0])).lower():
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
                case _ if self.attempt(question.command(character, answer)) and not question.repeats(
                    character.rules
                ):
                    break
        return 1

    def offer(self, question: creation.Question, quietly: bool = False) -> None:
        lots: dict[str, list[str]] = {}
        for key, about in question.offers(self.ledger.character(self.name)):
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
        if self.ledger.character(self.name).phase == "play":
            return True
        self.tell(["", heading("Finishing")])
        try:
            self.ledger.do(grammar.parse(["finish", "--dry-run", "--", self.name]))
        except Refusal:
            self.tell(line for todo in self.ledger.sheet(self.name).todo for line in wrap(todo, "  • "))
            return False
        return self.ask("Finish, and enter play? [Y/n]").lower() in ("", "y", "yes") and self.attempt(
            ["finish", "--", self.name]
        )

    def step_to_revisit(self, asked: list[creation.Question]) -> int:
        steps = self.ledger.rules().pack.steps
        self.tell(table([[str(n), step.title] for n, step in enumerate(steps.values(), 1)], right=[0]))
        answer = self.ask("Go back to which step? (Enter leaves for now)")
        if not answer:
            raise _Left
        wanted = next((key for n, key in enumerate(steps, 1) if slug(answer) in (str(n), key)), None)
        return next((n for n, question in enumerate(asked) if question.step == wanted), len(asked))
