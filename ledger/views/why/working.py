"""A formula with its numbers filled in. The sheet works out every part; this only chooses the words."""

import ast
from collections import Counter
from dataclasses import replace
from typing import Any

from ledger.domain.sheet import NOTHING
from ledger.rulebook import formulas
from ledger.rulebook.formulas import Given
from ledger.rulebook.phrasing.functions import wording
from ledger.rulebook.phrasing.phraser import CLAUSE, SUM, Phrase, Phraser, figure, function_of, is_question
from ledger.rulebook.schema import Formula
from ledger.rulebook.vocabulary import Vocabulary
from ledger.views.sheet import shown
from ledger.views.why.terms import Term, by_itself, gathered, is_number, joined, product, telling, term
from ledger.views.why.watched import Read, Watched

MOST_NAMED = 3  # inputs in one pair of brackets
MOST_TERMS = 12  # that a total over a family is spread into
MOST_INLINED, DEEPEST_INLINED = 160, 4  # a hidden value that is longer, or deeper, gets a line of its own


class Workings:
    """The sums of one sheet's values. A hidden value means nothing to a player, so its sum stands for it."""

    def __init__(self, sheet: Watched) -> None:
        self.sheet, self.rules = sheet, sheet.rules
        self._inlined: dict[str, list[Term] | None] = {}
        self._depth = 0

    def of_formula(self, source: Formula, owner: str | None = None, given: Given = NOTHING) -> list[Term]:
        if not isinstance(source, str):
            return [term(source)]
        return Working(self, owner, given).terms(formulas.tree(source))

    def of_value(self, key: str) -> list[Term]:
        """What its formula or its ranks give, and what each holding adds."""
        if rule := self.rules.values.get(key):
            terms = self.of_formula(rule.spec.formula, rule.owner)
            reads = self.rules.formula(rule.spec.formula, rule.owner).reads - self.rules.readable.keys()
            terms = [replace(one, paths=(rule.path, *sorted(reads), *one.paths)) for one in terms]
        elif (rank := self.sheet.character.ranks.get(key)) is not None:
            terms = [term(rank, "before bonuses" if rank else "")]
        else:
            return []
        beneath = self.sheet.beneath(key)
        gains, bonuses = ([read for read in beneath if read.kind == kind] for kind in ("gain", "modifier"))
        return self.each(gains) + terms + self.each(bonuses)

    def each(self, reads: list[Read]) -> list[Term]:
        """A term for each input. Copies of one share a term."""
        terms = []
        for read, copies in Counter(reads).items():
            if read.kind == "value":
                terms += self.named(read.key) * copies
            else:
                reason = self.name(read) + (f" ×{copies}" if copies > 1 else "")
                terms.append(term(read.amount * copies, reason, inputs=(read,)))
        return terms

    def named(self, key: str) -> list[Term]:
        read, rule = self.sheet.read_of(key), self.rules.values.get(key)
        if rule and rule.spec.hidden and (rule.owner or not rule.spec.label) and read.amount is not None:
            if key not in self._inlined:
                self._inlined[key] = self._inline(key, read.amount)
            if (terms := self._inlined[key]) is not None:
                return terms
        return [term(read.amount, self.name(read), alone=Phrase(self.cite(read)), inputs=(read,))]

    def _inline(self, key: str, value: Any) -> list[Term] | None:
        if self._depth >= DEEPEST_INLINED:
            return None
        self._depth += 1
        whole = joined(terms := self.of_value(key))
        self._depth -= 1
        length = max(len(whole.text), len(by_itself(whole)[0].text), *map(len, whole.steps))
        brief = length <= MOST_INLINED and len(whole.steps) <= MOST_TERMS
        return [one for one in terms if one.value or one.inputs] if brief and whole.value == value else None

    def name(self, read: Read) -> str:
        """Short, and with no brackets of its own, since it goes inside a pair."""
        label = (
            self.rules.short_label(read.key)
            if read.kind == "value" and read.key in self.rules.traits
            else read.label
        )
        if read.kind == "gain":
            return label[0].lower() + label[1:]
        return label.replace(" (", ": ").replace(")", "")

    def cite(self, read: Read) -> str:
        if read.kind == "value" and isinstance(read.amount, str) and read.key in self.rules.pack.choices:
            return shown(self.sheet, read.key)
        if read.kind == "value" and is_number(read.amount):
            return f"{self.name(read)} {shown(self.sheet, read.key).replace('-', '−')}"
        if read.kind == "value":
            return f"{self.name(read)}: {figure(read.amount)}"
        return f"{self.name(read)} {read.amount}" if read.kind == "count" else self.name(read)

    def reason(self, inputs: tuple[Read, ...]) -> str:
        cited = list(dict.fromkeys(map(self.cite, inputs)))
        more = f" and {len(cited) - MOST_NAMED} more" if len(cited) > MOST_NAMED else ""
        return ", ".join(cited[:MOST_NAMED]) + more


class Working(Phraser):
    """Sums, products and branches are spelt out. Anything else is said as the Rules page says it."""

    def __init__(self, workings: Workings, owner: str | None, given: Given) -> None:
        super().__init__(workings.rules, owner)
        self.workings, self.given = workings, given
        self._parts: list[Term] = []  # the operands of the phrase being built
        self._seen: dict[ast.expr, tuple[Any, list[Read]]] = {}

    def watch(self, node: ast.expr) -> tuple[Any, list[Read]]:
        if node not in self._seen:
            run, sheet = formulas.parse(node, Vocabulary(self.rules, self.owner)), self.workings.sheet
            self._seen[node] = sheet.watch(lambda: run(sheet, self.given))
        return self._seen[node]

    def value(self, node: ast.expr) -> Any:
        return self.watch(node)[0]

    def terms(self, node: ast.expr) -> list[Term]:
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return self.terms(left) + self.terms(right)
            case ast.BinOp(left, ast.Sub(), right):
                return self.terms(left) + [one.negated() for one in self.terms(right)]
            case ast.UnaryOp(ast.USub(), operand):
                return [one.negated() for one in self.terms(operand)]
            case ast.BinOp(left, ast.Mult(), right):
                factors = joined(self.terms(left)), joined(self.terms(right))
                absent = any(one.value == 0 and not one.inputs for one in factors)
                return [] if absent else [product(self.value(node), *factors)]
            case ast.IfExp():
                return self._branch(node)
            case _ if is_question(node):
                return self._because([term(int(bool(self.value(node))))], [node])
            case ast.Name() | ast.Attribute() if key := self.key(node):
                return self.workings.named(key)
            case ast.Attribute(value=ast.Name(id="this")) if is_number(value := self.value(node)):
                name = self.name(node).replace("its", "listed", 1)
                return [term(value, name, alone=Phrase(f"the {name} {figure(value)}"))]
            case ast.Attribute(value=ast.Name(id=whose)) if whose != "this":
                name, (value, reads) = self.name(node), self.watch(node)
                shared = tuple(read for read in reads if read.kind == "shared")
                return [term(value, name, alone=Phrase(f"{name} {figure(value)}"), inputs=shared)]
            case ast.Constant() | ast.Name() | ast.Attribute(value=ast.Name()):
                return [term(self.value(node))]
            case ast.Call() if (spread := _SPREAD.get(function_of(node))) and (
                terms := spread(self, node)
            ) is not None:
                return terms
        return [self._said(node)]

    def operand(self, node: ast.expr) -> Phrase:
        phrase, rest = by_itself(joined(self.terms(node)))
        self._parts.append(rest)
        return phrase

    def _said(self, node: ast.expr) -> Term:
        """`2 (Athletics 4)`, with a step that says how the one comes of the other."""
        outer, self._parts = self._parts, []
        phrase, (value, reads) = self.amount(node), self.watch(node)
        parts, self._parts = self._parts, outer
        whole = gathered(Term(value, "", inputs=self._asked(node, reads)), parts)
        if not whole.inputs and not value:
            return term(value)
        reason = self.workings.reason(whole.inputs)
        said = term(
            value,
            reason or phrase.text.removeprefix("the "),
            step=f"{figure(value)} is {phrase.text}" if reason else "",
        )
        return gathered(replace(said, alone=phrase), [whole])

    def _asked(self, node: ast.expr, reads: list[Read]) -> tuple[Read, ...]:
        """What a function reads of the sheet for itself, beside its arguments."""
        if not isinstance(node, ast.Call):
            return ()
        given = {
            read
            for part in node.args[wording(function_of(node), len(node.args)).named :]
            for read in self.watch(part)[1]
        }
        return tuple(read for read in reads if read not in given and (read.amount or len(reads) == 1))

    # Branches.

    def _branch(self, node: ast.expr) -> list[Term]:
        tests = []
        while isinstance(node, ast.IfExp):
            tests.append(node.test)
            node = node.body if self.value(node.test) else node.orelse
        return self._because(self.terms(node), tests)

    def _because(self, terms: list[Term], tests: list[ast.expr]) -> list[Term]:
        """A bare number takes the facts that chose it as its reason. Anything else gets them as a step."""
        facts = [fact for test in tests for fact in self.facts(test) if fact.inputs]
        kept = telling(terms)
        if not facts or not kept:
            return terms
        why = gathered(Term(None, ""), facts)
        note = "because " + " and ".join(dict.fromkeys(fact.text for fact in facts))
        if len(kept) == 1 and not kept[0].inputs and is_number(value := kept[0].value):
            alone = Phrase(f"{figure(value)}, {note}", CLAUSE)
            return [gathered(term(value, self.workings.reason(why.inputs), alone=alone), [why])]
        return [gathered(kept[0], [replace(why, step=note)]) if one is kept[0] else one for one in terms]

    def facts(self, test: ast.expr) -> list[Term]:
        """The parts of a test that settled it, each as a true statement."""
        true = bool(self.value(test))
        match test:
            case ast.UnaryOp(ast.Not(), denied):
                return self.facts(denied)
            case ast.BoolOp(op, parts):
                if isinstance(op, ast.And) != true:
                    parts = [part for part in parts if bool(self.value(part)) == true][:1]
                return [fact for part in parts for fact in self.facts(part)]
            case ast.Compare(
                left, [ast.Eq() | ast.NotEq() | ast.In() | ast.NotIn()], [ast.Constant() | ast.List()]
            ) if (key := self.key(left)) and isinstance(self.value(left), str):
                read = self.workings.sheet.read_of(key)
                return [Term(true, f"{read.label} is {figure(read.amount)}", inputs=(read,))]
        outer, self._parts = self._parts, []
        text = self.claim(test, true).text
        said, self._parts = self._parts, outer
        return [gathered(Term(true, text, inputs=self._asked(test, self.watch(test)[1])), said)]

    # Functions that read better as the terms that they come to. None leaves one to be said in words.

    def _summed(self, node: ast.Call) -> list[Term] | None:
        value, reads = self.watch(node)
        own = list(self._asked(node, reads))
        if len(set(own)) > MOST_TERMS or not all(is_number(read.amount) for read in own):
            return None
        return self.workings.each(own) if sum(read.amount for read in own) == value else None

    def _best(self, node: ast.Call) -> list[Term] | None:
        value, reads = self.watch(node)
        return self.workings.each([read for read in reads if read.amount == value][:1]) if value else []

    def _bounded(self, node: ast.Call) -> list[Term] | None:
        """A fixed bound is mentioned only where it bites."""
        free = [part for part in node.args if not isinstance(part, ast.Constant)]
        if len(free) != 1 or (value := self.value(node)) is None:
            return None
        if self.value(free[0]) == value:
            return self.terms(free[0])
        phrase, rest = by_itself(joined(self.terms(free[0])))
        bound = f"at {'least' if function_of(node) == 'max' else 'most'} {figure(value)}"
        alone = Phrase(f"{phrase.within(SUM)}, but {bound}", CLAUSE)
        reason = self.workings.reason(rest.inputs)
        return [gathered(term(value, reason, alone=alone, step=f"{figure(value)} is {alone.text}"), [rest])]


_SPREAD = {
    "total": Working._summed,
    "count": Working._summed,
    "best": Working._best,
    "min": Working._bounded,
    "max": Working._bounded,
}
