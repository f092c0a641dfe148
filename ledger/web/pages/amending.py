"""An amend's form starts as the command that made the entry, and sends only what is then changed."""

from typing import Any

from starlette.datastructures import FormData

from ledger.commands.command import Command
from ledger.commands.table import COMMANDS
from ledger.errors import Refusal
from ledger.service import Ledger
from ledger.views.forms.form import model_of
from ledger.views.writes.amendment import Amendment, amendment
from ledger.web.pages.dependencies import number_of, text_of
from ledger.web.pages.form_parsing import Pairs, fields_in, form_of, validated, words_of

_ABOUT_IT = ("note", "text", "secret", "for_session", "cascade", "keep")  # these leave the deed as it was


def amend_form(found: Amendment) -> Pairs:
    pairs, said = form_of(found.verb or "", found.fields), found.entry.details
    if found.verb == "raise" and said.get("was", said["rank"] - 1) == said["rank"] - 1:
        pairs = [pair for pair in pairs if pair[0] != "rank"]  # one step, of whichever trait is chosen
    return [*pairs, ("amends", str(found.entry.number))]


def amend_in(form: FormData, ledger: Ledger) -> Command:
    found = ledger.view(amendment, number_of(form, "amends") or 0)
    original = FormData([*amend_form(found)])
    was, now = (_deed(one, ledger) for one in (original, form))
    amend = _restated(original, form) | {name: name in form for name in ("cascade", "keep")}
    if changed := {name: now.get(name, "") for name in was | now if was.get(name) != now.get(name)}:
        verb = text_of(form, "verb")
        stated = changed if verb == "session" else now  # a session keeps whatever its amend leaves out
        if verb == "note":
            stated["text"] = amend.pop("note", text_of(form, "text"))
        elif "note" in amend or "waive" in now or verb == "grant":
            stated["note"] = amend.pop("note", text_of(form, "note"))
        amend["words"] = words_of(validated(model_of(verb), stated))
    elif not any(amend.values()):
        raise Refusal("no-change", "Nothing was changed.")
    return validated(COMMANDS["amend"], amend | {"entries": str(found.entry.number)})


def _deed(form: FormData, ledger: Ledger) -> dict[str, Any]:
    fields = fields_in(form, ledger) if text_of(form, "verb") else {}
    deed = {name: value for name, value in fields.items() if name not in _ABOUT_IT}
    return deed | {name: sorted(deed[name]) for name in deed.keys() & {"properties", "waive"}}


def _restated(original: FormData, form: FormData) -> dict[str, Any]:
    found: dict[str, Any] = {}
    was, note = (text_of(one, "text") or text_of(one, "note") for one in (original, form))
    if note != was:
        found |= {"note": note} if note else {"no_note": True}
    if ("secret" in form) != ("secret" in original):
        found["secret" if "secret" in form else "public"] = True
    if session := text_of(form, "for_session"):
        found["for_session"] = session
    return found
