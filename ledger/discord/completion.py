"""Suggestions for the option that is being typed, from what this member may see."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ledger.access import MemberAccess
from ledger.commands import fields as f
from ledger.commands import grammar
from ledger.commands.command import Request
from ledger.commands.table import COMMANDS
from ledger.discord import slash
from ledger.discord.markdown import one_line, size
from ledger.discord.messages import Values
from ledger.discord.proposals import PROPOSAL
from ledger.discord.setup import MEMBER
from ledger.text import quoted, slug
from ledger.views.about import named
from ledger.views.forms.candidates import candidates
from ledger.views.past.newest import newest
from ledger.views.roster import roster

MOST, LONGEST = 25, 100
_FREE = "amount", "time", "day", "dice", "number", "name", "text", "id", "switch", "rule", "property"


class Choice(NamedTuple):
    value: str
    about: str = ""

    @property
    def name(self) -> str:
        return one_line(f"{self.value} · {self.about}" if self.about else self.value, LONGEST)


def completes(mark: f.Is) -> bool:
    return mark in (PROPOSAL, MEMBER) or mark.kind not in _FREE


def suggestions(access: MemberAccess, name: str, values: Values, focused: str) -> list[Choice]:
    model = slash.models().get(name)
    if not model or not (one := slash.options(model).get(focused)):
        return []
    typed = str(values.get(focused, ""))
    if one.mark.kind == "command":
        found = _for_line(access, typed)
    else:
        joint = _joint(one)
        before, gap, word = typed.rpartition(joint) if joint else ("", "", typed)
        words = _matching(access, model, one.mark, values, word)
        found = (Choice(before + gap + (quoted(x.value) if one.many else x.value), x.about) for x in words)
    return list(islice((one for one in found if one.name and size(one.value) <= LONGEST), MOST))


def _joint(option: f.Parameter) -> str | None:
    """What goes between its values, where it takes several."""
    if option.many:
        return " "
    return "," if option.mark.kind in ("party", "attendance") else None


def _for_line(access: MemberAccess, typed: str) -> Iterator[Choice]:
    before, gap, word = typed.rpartition(" ")
    words, procedures = grammar.split(before), access.ledger.view(candidates, "procedure")
    model, rest = slash.named_by(words)
    if words and words[0] in procedures and not model:
        model, rest = COMMANDS["perform"], words
    if not words:
        verbs = (*procedures, *(verb for verb in slash.models() if verb != slash.Line.verb))
        yield from _ranked(map(Choice, verbs), word)
    elif model and word.startswith("-"):
        yield from (Choice(f"{before} {flag}") for flag in grammar.options_of(model) if flag.startswith(word))
    elif model and model.arguments and not any(one.startswith("--") for one in rest):
        last = f.parameters(model)[model.arguments[min(len(rest), len(model.arguments) - 1)]]
        if len(rest) < len(model.arguments) or last.many:
            values = dict(zip(model.arguments, rest, strict=False))
            found = _matching(access, model, last.mark, values, word)
            yield from (Choice(before + gap + quoted(one.value), one.about) for one in found)


def _matching(
    access: MemberAccess, model: type[Request], mark: f.Is, values: Values, word: str
) -> Iterable[Choice]:
    if mark.kind in ("who", "party", "attendance"):
        return _characters(access, mark, word)
    return _ranked(_choices(access, model, mark, values), word)


def _ranked(choices: Iterable[Choice], word: str) -> list[Choice]:
    wanted = slug(word)
    fitting = (one for one in choices if wanted in slug(f"{one.value} {one.about}"))
    return sorted(fitting, key=lambda one: not slug(one.value).startswith(wanted))


def _characters(access: MemberAccess, mark: f.Is, word: str) -> Iterator[Choice]:
    """A player's own come first, and where the command acts for them, only those that they may use."""
    names = access.ledger.view(roster)
    if mark.kind == "party" and access.gm:
        yield from _ranked([Choice("all", "those at this session"), Choice("everyone")], word)
    seen = access.ledger.view(named, word)
    others = [] if mark.acts else [who for who, name in names.items() if slug(word) in slug(name)]
    for who in sorted(dict.fromkeys(seen + others), key=lambda who: not access.plays(who)):
        if who in names and (not mark.acts or access.may_use(who)):
            yield Choice(names[who])


def _choices(access: MemberAccess, model: type[Request], mark: f.Is, values: Values) -> Iterable[Choice]:
    ledger = access.ledger
    if mark == MEMBER:
        return (Choice(one.name) for one in access.as_gm().members())
    if mark == PROPOSAL:
        return (Choice(str(x.id), f"{x.by}: {'; '.join(x.summary)}") for x in access.proposals("waiting"))
    if mark.kind in ("session", "point"):
        return (Choice(f"s{one.number}", one.title or one.date or "") for one in ledger.sessions()[:0:-1])
    if mark.kind == "entries":
        found = ledger.view(newest, model.verb == "redo", None if access.gm else access.own)
        return (Choice(str(number), summary) for number, summary in found.items())
    return map(Choice, slash.known_words(access, mark, values))
