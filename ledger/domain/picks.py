"""What the words after a procedure's name mean: its picks, its answers, and what is chosen along with it."""

from msgspec import Struct

from ledger.domain import events as e
from ledger.domain import keys
from ledger.domain.character import Character
from ledger.domain.judge.answers import words_for
from ledger.domain.judge.procedures import picks_of
from ledger.errors import Refusal
from ledger.rulebook.amounts import parse_whole
from ledger.rulebook.rules import Rules
from ledger.rulebook.schema import Ask, Procedure
from ledger.text import listed, slug

EVERY = "all"  # each pick for which the procedure can be done
DROP = "drop"  # drop=HOLDING gives one up, to make room for another


class Asked(Struct):
    picks: list[str] = []
    every: bool = False
    answers: dict[str, int | str] = {}
    scores: e.Ranks = {}
    taking: list[str] = []
    dropping: list[str] = []
    fields: list[str] = []  # as FIELD=VALUE

    def requests(self, procedure: str) -> list[e.Perform]:
        return [
            e.Perform(procedure=procedure, pick=pick or None, ranks=self.scores, answers=self.answers or None)
            for pick in self.picks or [""]
        ]


def read_words(key: str, words: list[str], character: Character) -> Asked:
    rules, asked = character.rules, Asked()
    procedure = rules.pack.procedures[key]
    if procedure.assigns:
        members = rules.members(procedure.assigns.family)
        for word, score in keys.pairs(words, "TRAIT=SCORE").items():
            trait = rules.find(word, members, procedure.assigns.family)
            asked.scores[trait] = 0, keys.rank_of(score, trait, rules)
        return asked
    for word in words:
        if keys.split_choice(word)[1] and keys.takes_free_text(word, rules):
            asked.taking.append(word)
        elif "=" not in word or not _named(word, procedure, rules, asked):
            for part in filter(slug, word.split(",")):
                _place(part, key, procedure, rules, asked)
    return asked


def _named(word: str, procedure: Procedure, rules: Rules, asked: Asked) -> bool:
    name, _, text = word.partition("=")
    if slug(name) in procedure.asks:
        if slug(name) in asked.answers:
            raise keys.given_twice(name)
        asked.answers[slug(name)] = _answer(text, slug(name), procedure.asks[slug(name)], rules)
    elif slug(name) == DROP and rules.pack.allowances:
        asked.dropping += text.split(",")
    elif rules.spelt(name, [*rules.notes, *rules.pack.choices]):
        asked.fields.append(word)
    elif procedure.asks:
        rules.find(name, list(procedure.asks), "question")
    else:
        return False
    return True


def _answer(text: str, name: str, ask: Ask, rules: Rules) -> int | str:
    words = words_for(ask, rules)
    return parse_whole(text, ask.label or name) if words is None else rules.find(text, words, ask.of or name)


def _fits(word: str, ask: Ask, rules: Rules) -> bool:
    words = words_for(ask, rules)
    return word.strip().lstrip("+-").isdigit() if words is None else rules.spelt(word, words) is not None


def _place(word: str, key: str, procedure: Procedure, rules: Rules, asked: Asked) -> None:
    """A word goes to the first thing that it can be: a pick, then an answer, then a holding to take."""
    picks = picks_of(procedure, rules)
    pick = keys.named_trait(word, rules) or rules.spelt(word, picks) if picks else None
    unanswered = {name: ask for name, ask in procedure.asks.items() if name not in asked.answers}
    fitting = next((name for name, ask in unanswered.items() if _fits(word, ask, rules)), None)
    if pick and not (asked.picks and fitting):
        asked.picks.append(pick)
    elif fitting:
        asked.answers[fitting] = _answer(word, fitting, unanswered[fitting], rules)
    elif picks and slug(word) == EVERY:
        asked.every = True
    elif rules.pack.allowances and (
        asked.picks or not picks or rules.spelt(keys.split_choice(word)[0], rules.holdings)
    ):
        asked.taking.append(word)
    elif picks and not (asked.picks and unanswered):
        rules.find(word, picks, procedure.pick or "option")
    elif unanswered:
        _answer(word, *next(iter(unanswered.items())), rules)
    else:
        message = f"{key} takes nothing {'more' if procedure.asks else 'after the name'}."
        raise Refusal("bad-input", message, "Join several names with commas and no spaces, or say all.")


def needs_a_pick(key: str, procedure: Procedure, rules: Rules) -> Refusal:
    picks = picks_of(procedure, rules)
    advice = f"Choose from {listed(picks if len(picks) <= 50 else [*picks[:20], 'others'], 'or')}."
    return Refusal("bad-input", f"Name at least one {procedure.pick or 'option'} to {key}.", advice)
