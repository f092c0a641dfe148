"""A refusal in a page's terms: its suggested commands become links, and its options the names of fields."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, urlencode

from ledger.access import MemberAccess
from ledger.commands.fields import parameters
from ledger.commands.table import COMMANDS, VERBS
from ledger.hints import Action, Hint
from ledger.views.forms.form import title_of

PLACEHOLDER = re.compile(r"[A-Z]+(=[A-Z]+)?(\.\.\.)?")
_RULE_ID = re.compile(r" \[[a-z0-9-]+\]$", re.MULTILINE)  # at the end of its line
# The page that answers each question, and what a link to it says.
_OF_A_CHARACTER = {"sheet": ("", "See the sheet"), "options": ("/options", "See what can be bought")}
_OF_THE_CAMPAIGN = {
    "party": ("", "See the party"),
    "log": ("/log", "See the log"),
    "sessions": ("/log", "See the sessions"),
    "rules": ("/rules", "See the rules"),
}


class Link(NamedTuple):
    label: str
    address: str  # within the campaign
    panel: bool = False


def links(hint: Hint, access: MemberAccess | None) -> Iterator[Link]:
    """What only a terminal can do is left out."""
    for action in hint.actions:
        if access and (link := _link(action, access)):
            yield link._replace(label=action.label or link.label)


def _link(action: Action, access: MemberAccess) -> Link | None:
    match action.words:
        case ["amend", number, *_]:
            return Link(f"Amend #{number}", f"/amend/{number}", True) if number.isdecimal() else None
        case ["rules", "add", family, name, *_] if access.gm:
            query = urlencode({"family": family, "name": name})
            return Link("Add it to the rules", f"/desk/rules/add?{query}", panel=True)
        case ["why", who, key]:
            return Link("See why", f"/characters/{quote(who, '')}/why/{quote(key, '')}", True)
        case [verb, who, *_] if verb in _OF_A_CHARACTER:
            return Link(_OF_A_CHARACTER[verb][1], f"/characters/{quote(who, '')}{_OF_A_CHARACTER[verb][0]}")
        case ["log", who] if not who.startswith("-"):
            return Link("See the log", f"/log?{urlencode({'who': who})}")
        case [verb] | [verb, "show" | "--all"] if verb in _OF_THE_CAMPAIGN:
            return Link(_OF_THE_CAMPAIGN[verb][1], _OF_THE_CAMPAIGN[verb][0])
        case ["portrait", who, *_]:
            return Link("Add a portrait", f"/characters/{quote(who, '')}/portrait/form", True)
        case [verb, *_] if verb in VERBS or verb in access.ledger.rules().pack.procedures:
            last, label = action.words[-1], title_of(verb)
            if verb == "take" and PLACEHOLDER.fullmatch(last):
                label = f"Choose a {last.lower()}"
            return Link(label, f"/do?{urlencode({'words': action.words}, doseq=True)}", panel=True)
    return None


@cache
def _labels() -> dict[str, str]:
    return {one.flag: one.mark.label for model in COMMANDS.values() for one in parameters(model).values()}


def in_page_words(message: str) -> str:
    message = _RULE_ID.sub("", message)
    return re.sub(r"--[a-z][a-z-]+", lambda flag: f"“{_labels().get(flag[0], flag[0][2:])}”", message)
