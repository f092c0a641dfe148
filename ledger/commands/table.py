"""Every command that writes. The terminal, scripts, completion, forms and the API are drawn from this."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ledger.commands.command import Command

# Each verb, with its file in verbs/ and its class, in the order of the help.
_TABLE = {
    "new": "new.New",
    "set": "set.Set",
    "roll": "roll.Roll",
    "finish": "finish.Finish",
    "portrait": "portrait.Portrait",
    "session": "session.BeginSession",
    "award": "award.Award",
    "downtime": "downtime.Downtime",
    "raise": "raise_.Raise",
    "train": "train.Train",
    "take": "take.Take",
    "drop": "drop.Drop",
    "grant": "grant.Grant",
    "refund": "refund.Refund",
    "catch-up": "catch_up.CatchUp",
    "spend": "spend.Spend",
    "lose": "spend.Lose",
    "regain": "spend.Regain",
    "note": "note.Note",
    "retire": "retire.Retire",
    "return": "retire.Return",
    "join": "join.Join",
    "leave": "join.Leave",
    "perform": "perform.Perform",
    "buy": "buy.Buy",
    "sell": "buy.Sell",
    "give": "give.Give",
    "transfer": "transfer.Transfer",
    "close": "close.Close",
    "reopen": "close.Reopen",
    "equip": "equip.Equip",
    "unequip": "equip.Unequip",
    "stow": "equip.Stow",
    "carry": "equip.Carry",
    "undo": "undo.Undo",
    "redo": "undo.Redo",
    "amend": "amend.Amend",
    "rewind": "rewind.Rewind",
    "redact": "redact.Redact",
    "rules adopt": "rules_adopt.Adopt",
    "rules set": "rules_set.SetRule",
    "rules add": "rules_set.AddToRules",
}
VERBS = [verb for verb in _TABLE if " " not in verb]  # those of one word

_files = {file.stem for file in Path(__file__).with_name("verbs").glob("[a-z]*.py")}
if _odd := {place.partition(".")[0] for place in _TABLE.values()} ^ _files:
    raise TypeError(f"The table of commands and verbs/ disagree about {sorted(_odd)}.")


@cache
def _model(verb: str) -> "type[Command]":
    file, name = _TABLE[verb].split(".")
    model: type[Command] = getattr(import_module(f"ledger.commands.verbs.{file}"), name)
    return model


class _Commands(Mapping[str, "type[Command]"]):
    """A command's file is imported when it is first wanted, as start-up is most of a command's time."""

    def __getitem__(self, verb: str) -> "type[Command]":
        return _model(verb)

    def __iter__(self) -> Iterator[str]:
        return iter(_TABLE)

    def __len__(self) -> int:
        return len(_TABLE)


COMMANDS = _Commands()
