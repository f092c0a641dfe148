"""The form for one command, with whatever has been said already left out of it."""

from ledger.commands.command import Correction
from ledger.commands.table import COMMANDS
from ledger.text import title
from ledger.views.context import ViewContext
from ledger.views.entry import View
from ledger.views.form import Field, Fields, setting, title_of
from ledger.views.offers import BOUGHT_AS, every_option
from ledger.views.options import Option
from ledger.views.roster import Subject, subject_of


class CommandForm(View):
    verb: str
    heading: str = "Any command"
    advice: str = ""
    character: Subject | None = None
    look_first: bool = True
    option: Option | None = None
    asked_for: list[Field] = [
        Field("line", "Command", hint="As it is typed, without the word ledger", required=True)
    ]
    extras: list[Field] = []


def command_form(context: ViewContext, given: dict[str, str]) -> CommandForm:
    rules, verb, only = context.campaign.rules, given.get("verb", ""), given.get("only", "")
    character = context.character(given["who"]) if "who" in given else None
    form = CommandForm(verb=verb, character=character and subject_of(character))
    if verb == "line":
        return form
    fields, procedure, model = Fields(context, character), rules.pack.procedures.get(verb), COMMANDS.get(verb)
    form.heading, form.asked_for, form.extras = title_of(verb), fields.asked(verb), fields.extras(verb)
    form.look_first = "amends" in given or bool(model and issubclass(model, Correction))
    about = procedure.about if procedure else (model and model.__doc__) or ""
    form.advice = "" if "--" in about else about
    if character and (only in rules.notes or only in rules.pack.choices):
        form.asked_for = [setting(only, character)]
    key, rank = given.get(BOUGHT_AS.get(verb, "")), given.get("rank")
    for option in every_option(context, character, verb == "buy") if character and key else ():
        if (
            (option.verb, option.key) == (verb, key)
            and rank in (None, str(option.rank))
            and "amends" not in given
        ):
            choices = [(one, rules.label(one)) for one in option.choices or ()]
            form.option, form.asked_for = option, [x for x in form.asked_for if x.name in ("count", "price")]
            if option.choice:  # what is bought has been said; only its choice is left to say
                form.asked_for = [
                    Field("choice", title(option.choice), "select" if choices else "text", choices)
                ]
    return form
