"""The arguments of a command, as keys."""

from collections.abc import Callable
from typing import Any

from ledger.domain import events as e
from ledger.domain import names
from ledger.domain.character import Character
from ledger.domain.decision import Decision
from ledger.domain.judge.holdings import choices_for
from ledger.domain.sheet import holding_label
from ledger.errors import Refusal, unknown
from ledger.rulebook.amounts import parse_whole
from ledger.rulebook.rules import Rules
from ledger.text import listed, quoted, slug


def people(words: str, decision: Decision, *, retired: bool = False) -> list[int]:
    found = names.several(
        words, decision.campaign, decision.character, decision.stamp["session"], retired=retired
    )
    return [_created(one, decision) for one in found]


def person(words: str, decision: Decision) -> int:
    return _created(names.one(words, decision.campaign, decision.character), decision)


def _created(one: int, decision: Decision) -> int:
    """An amend is decided at an earlier place, where someone on today's roster may not have begun."""
    if not decision.character(one).name:
        message = (
            f"{decision.campaign.roster[one]} did not exist yet in that place: they were created by #{one}."
        )
        raise Refusal("not-yet-created", message, "Undo the entry instead, and make the new one today.")
    return one


def pairs(words: list[str], shape: str) -> dict[str, str]:
    """`a=1 b=2`. A key given twice is refused, since the order of arguments must not matter."""
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not equals:
            raise Refusal(
                "bad-input", f'"{word[:60]}" is not {shape}.', "Put quotes around a value with spaces."
            )
        if found.setdefault(slug(key), value.strip()) != value.strip():
            raise given_twice(key)
    return found


def given_twice(key: str) -> Refusal:
    return Refusal("bad-input", f"{key} is given twice.", "Give it once.")


def trait_and_rank(word: str, rules: Rules) -> tuple[str, int | None]:
    name, equals, rank = word.partition("=")
    if not rules.spelt(name, rules.traits) and (holding := rules.spelt(name, rules.holdings)):
        family = rules.holdings[holding].family
        raise Refusal(
            "unknown-trait", f"{rules.label(holding)} is a {family}, not a trait.", f"ledger take WHO {holding}"
        )
    trait = rules.find(name, rules.traits, "trait")
    return trait, parse_whole(rank, f"The rank of {rules.label(trait)}") if equals else None


def split_choice(word: str) -> tuple[str, str]:
    """`flaw:agility`, or `Flaw (Agility)` as sheets print it."""
    if ":" not in word and word.rstrip().endswith(")"):
        word = word.rstrip()[:-1].replace("(", ":", 1)
    name, _, choice = word.partition(":")
    return name, choice


def holding_and_choice(word: str, rules: Rules) -> tuple[str, str | None]:
    name, choice = split_choice(word)
    if not rules.spelt(name, rules.holdings) and (item := rules.spelt(name, rules.items)):
        raise Refusal("unknown-holding", f"{rules.label(item)} is gear.", f"ledger buy WHO {item}")
    key = rules.find(name, rules.holdings, "holding")
    spec = rules.holdings[key].spec.choice
    allowed = choices_for(spec, rules) if spec else None
    if not slug(choice) or not spec or allowed is None:
        return key, slug(choice) or None
    return key, rules.spelt(f"{spec.parent}-{choice}", allowed) or rules.find(choice, allowed, spec.label)


def is_trait(word: str, rules: Rules) -> bool:
    """Where either a trait or a holding may stand, an unknown word is matched against both."""
    name = split_choice(word.partition("=")[0])[0]
    return rules.find(name, rules.traits | rules.holdings, "trait or holding") in rules.traits


def kept(word: str, character: Character) -> tuple[str, str | None] | e.Item:
    """A holding or an item that the character has. The choice may be left out where there is only one."""
    rules = character.rules
    name, choice = split_choice(word)
    key = rules.spelt(name, character.holdings)
    if key is None:
        if rules.spelt(name, rules.holdings) and not rules.spelt(word, character.items):
            return holding_and_choice(word, rules)
        return owned(word, character, [*character.holdings, *character.items])
    choices = list(dict.fromkeys(held.choice for held in character.holdings[key]))
    if choice:
        return (
            (key, slug(choice))
            if slug(choice) in choices or key not in rules.holdings
            else holding_and_choice(word, rules)
        )
    if len(choices) > 1 and None not in choices:
        labels = [holding_label(key, one, rules) for one in choices]
        raise Refusal(
            "ambiguous-key", f"{character.name} has {listed(labels)}.", f"Say which, as in {key}:{choices[0]}."
        )
    return key, None if None in choices else choices[0]


def owned(word: str, character: Character, known: list[str] | None = None) -> e.Item:
    rules = character.rules
    if key := rules.spelt(word, character.items):
        return character.items[key][-1].item
    if key := rules.spelt(word, rules.items):
        return e.Item(key=key, kind=rules.items[key])
    refusal = unknown("item", word, known or character.items, f"ledger sheet {quoted(character.name)}")
    refusal.message = f'{character.name} has nothing called "{word[:80]}".'
    raise refusal


def in_a_legal_order(goals: list[list[Callable[[], Any]]]) -> None:
    """Take each goal's steps, always the first that is legal now, so that the order typed does not matter."""
    refusals: dict[int, Refusal] = {}
    while any(goals):
        for index, steps in enumerate(goals):
            if not steps:
                continue
            try:
                steps[0]()
            except Refusal as refusal:
                # The first reason is the true one, unless it was a lack that another goal has since met.
                if index not in refusals or "wants" in refusals[index].details:
                    refusals[index] = refusal
            else:
                del steps[0]
                refusals.pop(index, None)
                break
        else:
            raise min(refusals.values(), key=lambda refusal: "wants" in refusal.details)
