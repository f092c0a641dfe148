"""Which traits, holdings, items and choices a user's words mean."""

from ledger.domain import events as e
from ledger.domain.character import Character
from ledger.domain.judge.holdings import choices_for
from ledger.domain.sheet import holding_label
from ledger.errors import Refusal, unknown
from ledger.hints import suggest
from ledger.rulebook.amounts import parse_whole
from ledger.rulebook.rules import Rules
from ledger.text import listed, slug, title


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


def named_trait(word: str, rules: Rules) -> str | None:
    """`science:botany`, or `Science (Botany)`: a trait whose name the player gives."""
    name, which = split_choice(word)
    if not (slug(which) and (stem := rules.spelt(name, rules.stems))):
        return None
    key = f"{stem}-{slug(which)}"
    if key not in rules.traits and (rules.stem_of(key) is None or not key.replace("-", "_").isidentifier()):
        raise Refusal(
            "bad-input", f'"{which[:60]}" cannot be its name.', "Use a few words, in letters and digits."
        )
    return key


def rules_of(character: Character, word: str) -> Rules:
    """Their own, unless the word is for another kind of sheet, which the judge then says."""
    rules, name = character.rules, split_choice(word.partition("=")[0])[0]
    return rules if rules.whole is rules or rules.spelt(name, rules.traits | rules.holdings) else rules.whole


def trait_and_rank(word: str, rules: Rules) -> tuple[str, int | None]:
    name, equals, rank = word.partition("=")
    if not rules.spelt(name, rules.traits) and (holding := rules.spelt(name, rules.holdings)):
        message = f"{rules.label(holding)} is a {rules.holdings[holding].family}, not a trait."
        raise Refusal("unknown-trait", message, suggest("take", "WHO", holding))
    trait = named_trait(name, rules) or rules.find(name, rules.traits, "trait")
    return trait, rank_of(rank, trait, rules.naming(trait)) if equals else None


def rank_of(text: str, trait: str, rules: Rules) -> int:
    """A number, or the rank's own name, such as `d8`."""
    family = rules.pack.traits[rules.traits[trait].family]
    names = [slug(name) for name in family.rank_names]
    if names and not text.strip().lstrip("+-").isdigit():
        return family.min + names.index(rules.find(text, names, f"rank of {rules.label(trait)}"))
    return parse_whole(text, f"The rank of {rules.label(trait)}")


def split_choice(word: str) -> tuple[str, str]:
    """`flaw:agility`, or `Flaw (Agility)` as sheets print it."""
    if ":" not in word and word.rstrip().endswith(")"):
        word = word.rstrip()[:-1].replace("(", ":", 1)
    name, _, choice = word.partition(":")
    return name, choice


def holding_and_choice(word: str, rules: Rules) -> tuple[str, str | None]:
    name, choice = split_choice(word)
    if not rules.spelt(name, rules.holdings) and (item := rules.spelt(name, rules.items)):
        raise Refusal("unknown-holding", f"{rules.label(item)} is gear.", suggest("buy", "WHO", item))
    key = rules.find(name, rules.holdings, "holding")
    spec = rules.holdings[key].spec.choice
    allowed = choices_for(spec, rules) if spec else None
    if not slug(choice) or not spec or allowed is None:
        return key, slug(choice) or None
    return key, named_trait(choice, rules) or rules.spelt(f"{spec.parent}-{choice}", allowed) or rules.find(
        choice, allowed, spec.label
    )


def takes_free_text(word: str, rules: Rules) -> bool:
    key = rules.spelt(split_choice(word)[0], rules.holdings)
    spec = rules.holdings[key].spec.choice if key else None
    return spec is not None and choices_for(spec, rules) is None


def own_words(word: str, rules: Rules) -> str | None:
    """A free-text choice as it was typed, if its key would print otherwise."""
    text = " ".join(split_choice(word)[1].split())
    plain = text in (slug(text), slug(text).replace("-", " "), title(slug(text)))
    return text if slug(text) and not plain and takes_free_text(word, rules) else None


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
    refusal = unknown("item", word, known or character.items, suggest("sheet", character.name))
    refusal.message = f'{character.name} has nothing called "{word[:80]}".'
    raise refusal


def choice_value(key: str, text: str, rules: Rules) -> int | str:
    options = rules.pack.choices[key].options
    if options is None:
        return parse_whole(text, rules.label(key))
    option = rules.find(text, options, rules.label(key).lower())
    if text.strip().startswith("-"):
        raise Refusal(
            "bad-choice", f"{rules.label(key)} cannot be negative.", f"Choose {listed(options, 'or')}."
        )
    return int(option) if option.isascii() and option.isdigit() else option
