"""The oracle for corrections: a new campaign, made by commands, that has only the entries that stand."""

from ledger.commands import grammar
from ledger.domain import events as e
from ledger.errors import Refusal
from ledger.history.replay import standing
from ledger.service import Ledger


def fresh_copy(ledger, address):
    journal = ledger.repository.journal
    first, *entries = standing(list(journal.scan()))
    fresh, names = Ledger.start(address, "Fresh", first.event.pack), {}
    with fresh.together():
        for entry in entries:
            if isinstance(entry.event, e.CharacterCreated):
                names[entry.character] = entry.event.name
            if isinstance(entry.event, e.RulesAdopted):
                fresh.adopt(entry.event.pack)
            elif words := _words(entry.event, names.get(entry.character, "nobody"), names, fresh.rules().pack):
                _do(fresh, entry, words)
            if isinstance(entry.event, e.CharacterRenamed):
                names[entry.character] = entry.event.name
    return fresh


def _do(fresh, entry, words):
    given = {"note": "Again", "waive": list(entry.waived or ())}
    if dice := getattr(entry.event, "dice", None):
        given["dice"] = ",".join(map(str, dice.faces))
    try:
        fresh.execute(grammar.parse([str(word) for word in words], fresh.rules().pack.procedures, given))
    except Refusal:
        # Story may outlast the finish that it followed, and a joining the crew that it named.
        if not isinstance(entry.event, e.Story) and words[0] != "leave":
            raise


def _words(event, who, names, pack):
    holding = ":".join(filter(None, [getattr(event, "holding", None), getattr(event, "choice", None)]))
    match event:
        case e.SessionBegun():
            return ["session"]
        case e.CharacterCreated():
            return ["new", event.name, *(["--kind", event.sheet] if event.sheet else [])]
        case e.Joined():
            return ["join", who, names[event.to]] if event.to in names else ["leave", who]
        case e.CharacterRenamed():
            return ["set", who, f"name={event.name}"]
        case e.Described():
            return ["set", who, f"{event.field}={event.text}"]
        case e.ChoiceMade():
            return ["set", who, f"{event.choice}={event.value}"]
        case e.Rolled():
            return ["roll", who, event.roll]
        case e.Finished() | e.Retired() | e.Returned():
            return [{e.Finished: "finish", e.Retired: "retire", e.Returned: "return"}[type(event)], who]
        case e.TraitChanged():
            verb = {e.TraitRaised: "raise", e.TraitGranted: "grant", e.TraitRefunded: "refund"}[type(event)]
            return [verb, who, f"{event.trait}={event.rank}"]
        case e.Trained():
            teacher = ["--teacher-rank", event.teacher_rank] if event.teacher_rank is not None else []
            return [
                "train",
                who,
                event.goal,
                f"{event.days}d",
                *(["--teacher", names[event.teacher]] if event.teacher else teacher),
            ]
        case e.ProcedureDone():
            assigns = pack.procedures[event.procedure].assigns
            said = {trait: rank for trait, (_, rank) in event.ranks.items()} if assigns else event.answers or {}
            return [
                event.procedure,
                who,
                *filter(None, [event.pick]),
                *map("{0[0]}={0[1]}".format, said.items()),
            ]
        case e.GaugesRefilled():
            return [event.procedure, who]
        case e.HoldingChanged():
            verbs = {e.HoldingTaken: "take", e.HoldingGranted: "grant", e.HoldingDropped: "drop"}
            return [verbs.get(type(event), "refund"), who, holding]
        case e.ItemGiven():
            return ["give", who, event.item.key, f"kind={event.item.kind}"]
        case e.ItemChanged():
            verbs = {e.ItemBought: "buy", e.ItemSold: "sell", e.ItemDropped: "drop", e.ItemRefunded: "refund"}
            return [verbs.get(type(event)) or event.move, who, event.item.key]
        case e.Sent():
            what = [event.item.key] if event.item else next([-n, pool] for pool, n in event.amounts.items())
            return ["transfer", who, names[event.other], *what]
        case e.GaugeChanged():
            return ["regain" if event.how == "regain" else "lose", who, event.amount, event.pool]
        case e.PoolChanged():
            return [{e.Spent: "spend", e.Lost: "lose"}.get(type(event), "award"), who, event.amount, event.pool]
    assert isinstance(event, e.Noted | e.Taught | e.Received | e.ImportBegun), event
    return None
