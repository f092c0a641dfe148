"""A death: what there is to share out, and who may follow."""

import re

from ledger.domain.character import Character
from ledger.domain.sheet import Sheet, item_label
from ledger.history.replay import standing
from ledger.text import slug
from ledger.views.context import ViewContext, Who
from ledger.views.entry import View
from ledger.views.form_choices import Choices, people, pools_for
from ledger.views.roster import Subject, subject_of
from ledger.views.sheet import shown

_SUCCEEDS = re.compile(r"Succeeds (.+), on (\d+)% of the experience")


class Belonging(View):
    key: str
    label: str
    count: int


class Estate(View):
    character: Subject
    money: dict[str, str]  # as it is shown, by pool
    gear: list[Belonging]
    heirs: Choices | None  # None where there are too many to list
    party: list[str]  # those who would share the money
    has_successor: bool


class Succession(View):
    like: str
    share: int


def estate(context: ViewContext, who: Who) -> Estate:
    character, campaign = context.character(who), context.campaign
    rules, others = character.rules, people(context)
    heirs = others and [one for one in others if one[1] != character.name]
    players = (context.state(campaign.by_name[one[0]]) for one in heirs or ())
    families = rules.pack.items
    return Estate(
        character=subject_of(character),
        money={
            x: shown(Sheet(character), x) for x in pools_for("transfer", rules) if character.pools.get(x, 0) > 0
        },
        gear=[
            Belonging(key=key, label=item_label(copies[0].item, rules), count=len(copies))
            for key, copies in character.items.items()
            if copies and (copies[0].item.kind not in families or families[copies[0].item.kind].carried)
        ],
        heirs=heirs,
        party=[one.name for one in players if one.active and not one.kind],
        has_successor=character.kind is None,
    )


def succession_note(dead: str, share: int) -> str:
    """A share can be given only in play, so until then the successor's first entry says what is due."""
    return f"Succeeds {dead}, on {share}% of the experience"


def succession(context: ViewContext, character: Character) -> Succession | None:
    note = context.presenter.note(context.archive.roster[character.id][0])
    if not (character.active and (due := _SUCCEEDS.fullmatch(note or ""))):
        return None
    notes = (
        context.presenter.note(entry) or "" for entry in standing(context.archive.entries_of(character.id))
    )
    given = any(one.startswith("Catching up with") for one in notes)
    return (
        None
        if given or slug(due[1]) not in context.campaign.by_name
        else Succession(like=due[1], share=int(due[2]))
    )
