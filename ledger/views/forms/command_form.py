"""The form for one command. Whatever the link has said already is left out of it."""

import re

from ledger.commands.command import Correction
from ledger.commands.fields import parameters
from ledger.commands.table import COMMANDS
from ledger.domain.character import Character
from ledger.domain.judge.context import waivable
from ledger.text import title
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.forms.form import Field, Fields, dice_hint, model_of, setting, title_of
from ledger.views.forms.form_choices import labelled, named_ranks, sessions, units_of
from ledger.views.forms.offers import BOUGHT_AS, Offer, offers
from ledger.views.roster import Subject, subject_of

Given = dict[str, str]
MOST_TAPPED = 15  # amounts that have a button of their own
_LINE = Field("line", "Command", hint="As it is typed in a terminal, without the word ledger", required=True)
_FOR_THE_TERMINAL = re.compile(r"--|\b(?!GM|NPC)[A-Z]{2,}\b|no number|no command")


class CommandForm(View):
    verb: str
    heading: str
    advice: str = ""
    character: Subject | None = None
    look_first: bool = True
    offer: Offer | None = None
    amounts: list[int] = []
    fixed: list[tuple[str, str]] = []  # fields that can have only one value
    asked_for: list[Field] = []
    extras: list[Field] = []
    waivable: bool = False


def command_form(
    context: ViewContext, given: Given, refused: str = "", wanted: tuple[str, ...] = ()
) -> CommandForm:
    """`refused` is the rule that the command has just broken, and `wanted` the fields that would mend that."""
    if (verb := given.get("verb", "")) == "line":
        return CommandForm(verb=verb, heading="Any command", asked_for=[_LINE])
    character = context.character(given["who"]) if given.get("who") else None
    fields, model = Fields(context, character), model_of(verb)
    form = CommandForm(verb=verb, heading=title_of(verb), character=character and subject_of(character))
    form.asked_for, form.extras = fields.asked(verb), fields.extras(verb)
    form.look_first = "amends" in given or issubclass(model, Correction) or verb == "transfer"
    form.waivable = bool(refused) and refused in waivable(fields.rules)
    if procedure := fields.rules.pack.procedures.get(verb):
        form.advice = procedure.about
    elif verb in COMMANDS and verb != "new" and not _FOR_THE_TERMINAL.search(model.__doc__ or ""):
        form.advice = model.__doc__ or ""
    if character:
        _narrow(form, given, character, context)
    if "amends" in given:
        _for_amend(form, given, fields)
    elif not character:
        form.asked_for = fields.subject(verb) + form.asked_for
    if verb == "new" and given.get("kind") in fields.rules.kinds:
        label = fields.rules.kinds[given["kind"]]
        form.heading = f"New {label if label.isupper() else label.lower()}"
    for name in (name for name in wanted if name in parameters(model)):
        _bring_forward(form, name, fields)
    return form


def _bring_forward(form: CommandForm, name: str, fields: Fields) -> None:
    if all(one.name != name for one in form.asked_for):
        form.asked_for += fields.controls(parameters(model_of(form.verb))[name], form.verb)
        form.extras = [one for one in form.extras if one.name != name]


def _narrow(form: CommandForm, given: Given, character: Character, context: ViewContext) -> None:
    rules, verb, only = character.rules, form.verb, given.get("only", "")
    if verb == "set" and (only in rules.notes or only in rules.pack.choices):
        form.asked_for = [setting(only, character)]
    elif verb == "set" and only == "name":
        form.asked_for = form.asked_for[:1]
    elif only in rules.pack.pools:
        _to_pool(form, only, character)
    for one in form.extras:
        if one.name == "dice":
            one.hint = dice_hint(given.get("roll", ""), character)
    if "amends" in given:
        return
    if verb == "transfer" and given.get("split") and "taker" not in given:
        _to_the_party(form, context)
    item = given.get("items") or given.get("what") or given.get("holdings", "")
    if only and item in character.items:
        form.heading = f"{title(verb) if verb == 'sell' else form.heading}: {only}"
        form.asked_for = [
            one for one in form.asked_for if one.name not in ("items", "what", "holdings", "split")
        ]
        if len(character.items[item]) < 2:
            form.asked_for = [one for one in form.asked_for if one.name not in ("amount", "count")]
    elif only == "rank" and (trait := rules.traits.get(given.get("traits", ""))):
        form.heading = f"Raise {rules.label(trait.key)}"
        rising = reversed(named_ranks(trait.family, rules))
        named = [one for one in rising if int(one[0]) > character.ranks[trait.key]]
        form.asked_for = [Field("rank", "To rank", "select" if named else "number", named, required=True)]
    elif key := given.get(BOUGHT_AS.get(verb, ""), ""):
        for offer in offers(context, character, {key}):
            if offer.option.verb == verb and (
                offer.option.choice or given.get("rank") in (None, str(offer.option.rank))
            ):
                _to_offer(form, offer, character)


def _to_the_party(form: CommandForm, context: ViewContext) -> None:
    form.heading = "Share out"
    form.advice = "Each who is ticked gets the same, in whole coins. What is over stays."
    for one in (one for one in form.asked_for if one.name == "taker"):
        takers = {option[0]: context.state(context.campaign.by_name[option[0]]) for option in one.options}
        one.value = ",".join(name for name, taker in takers.items() if taker.active and not taker.kind)


def _to_pool(form: CommandForm, key: str, character: Character) -> None:
    rules, units = character.rules, units_of(key, character.rules)
    deed = {"regain": "Mark", "lose": "Clear"}.get(form.verb) if rules.pack.pools[key].marked else None
    form.heading, form.advice = f"{deed or form.heading} {rules.label(key)}", ""
    for one in form.asked_for:
        if one.name in ("pool", "what"):
            one.label, one.options, one.value = "In", units, ""
    if len(units) == 1:
        form.asked_for = [one for one in form.asked_for if one.name not in ("pool", "what")]
        form.fixed = [("pool", units[0][0])]
    if key in rules.gauges:
        form.amounts = list(range(1, min(character.maxima.get(key, MOST_TAPPED), MOST_TAPPED) + 1))


def _to_offer(form: CommandForm, offer: Offer, character: Character) -> None:
    """What is bought has been said; only its choice, if it has one, is left to say."""
    option = offer.option
    rank = "" if option.rank is None else f" to {option.shown_rank or option.rank}"
    form.offer, form.heading, form.advice = offer, f"{title(option.verb)} {option.label}{rank}", offer.about
    form.extras = [one for one in form.asked_for if one.name in ("count", "price")] + form.extras
    form.asked_for = []
    if option.choice:
        options = list(labelled(option.choices or (), character.rules))
        form.asked_for = [Field("choice", title(option.choice), "select" if options else "text", options)]
        if option.verb == "raise":
            form.asked_for.append(Field("rank", "To rank", "number", hint="One step, if left empty"))


def _for_amend(form: CommandForm, given: Given, fields: Fields) -> None:
    """Everything that the entry has is in view, so that nothing of it is lost or kept by surprise."""
    form.heading, form.advice, form.amounts = f"Amend #{given['amends']}", "", []
    move = Field("for_session", "Move it to", "select", sessions(fields.context))
    form.extras = [one for one in form.extras if one.name not in ("for_session", "reroll")]
    form.asked_for = [one for one in form.asked_for if one.name not in ("after", "split")]
    if given.get("only") == "for":
        form.asked_for, form.extras = [move], []
    elif form.verb == "new":
        form.extras = []
    elif not form.verb:
        form.asked_for, form.extras = form.extras[-2:], [move]
    else:
        movable = form.verb != "session" and fields.context.campaign.sessions
        form.extras = [*fields.subject(form.verb), *form.extras, *([move] if movable else [])]
        seldom = {"teacher", "teacher_rank", "dice", *(one.name for one in form.extras)}
        seldom -= {"who", "for_session"}
        for name in [*given, "note"] if form.verb != "note" else given:
            if name in seldom:
                _bring_forward(form, name, fields)
