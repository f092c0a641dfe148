"""From an entry back to the form that would have made it."""

from typing import Any

from ledger.text import slug
from ledger.views.context import ViewContext
from ledger.views.entry import EntryView


def amend_form(context: ViewContext, entry: EntryView) -> list[tuple[str, str]]:
    """Where an amend starts from. An entry with no form of its own is amended by a typed command."""
    said, rules, roster = entry.details, context.campaign.rules, context.campaign.roster
    found: dict[str, Any] = {"verb": "line"}
    match entry.kind:
        case "trait-raised":
            found = {"verb": "raise", "traits": said["trait"]}
        case "trait-granted":
            found = {"verb": "grant", "grants": said["trait"], "rank": said["rank"]}
        case "holding-taken":
            found = {"verb": "take", "holdings": said["holding"], "choice": said.get("choice")}
        case "holding-granted":
            found = {"verb": "grant", "grants": said["holding"], "choice": said.get("choice")}
        case "points-awarded" | "points-spent" | "points-lost" | "gauge-changed":
            verb = said.get("how") or {"points-awarded": "award", "points-spent": "spend"}.get(
                entry.kind, "lose"
            )
            coins = pool.coins.items() if (pool := rules.pack.pools.get(said["pool"])) else ()
            unit = next((name for name, coin in coins if coin.worth == 1), said["pool"])
            found = {"verb": verb, "amount": said["amount"], "pool": unit}
        case "downtime-given":
            found = {"verb": "downtime", "time": f"{said['amount']}d"}
        case "item-bought":
            found = {"verb": "buy", "items": said["item"].get("label") or rules.label(said["item"]["key"])}
        case "choice-made":
            found = {"verb": "set", "only": said["choice"], f"fields.{said['choice']}": said["value"]}
        case "character-described":
            found = {"verb": "set", "only": said["field"], f"fields.{said['field']}": said["text"]}
        case "procedure-done" if said["procedure"] in rules.pack.procedures:
            found = {"verb": said["procedure"], "picks": said.get("pick")}
        case "note-made":
            found = {"verb": "note", "text": entry.note}
        case "session-begun":
            found = {"verb": "session", **{name: said.get(name) for name in ("title", "date", "game_date")}}
    found |= {"amends": entry.number, "who": slug(entry.character or ""), "secret": entry.secret and "yes"}
    found |= {} if entry.kind == "note-made" else {"note": entry.note}
    present = [("present", slug(roster[who])) for who in said.get("present", ()) if who in roster]
    return [(name, str(value)) for name, value in found.items() if value] + present
