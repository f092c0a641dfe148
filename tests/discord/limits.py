"""Discord's documented limits on what a bot sends. Each check gives what is wrong with a body."""

import re

NAME = re.compile(r"[-_'a-z0-9]{1,32}")
MESSAGE_FIELDS = {"content", "embeds", "components", "allowed_mentions", "flags", "nonce", "enforce_nonce"}


def length(text):
    return len((text or "").encode("utf-16-le")) // 2


def broken(rules):
    return [rule for rule, holds in rules.items() if not holds]


def message_faults(body):
    embeds, rows = body.get("embeds", []), body.get("components", [])
    buttons = [button for row in rows for button in row["components"]]
    footers = [embed.get("footer", {}).get("text") for embed in embeds]
    ids = [button["custom_id"] for button in buttons]
    return broken(
        {
            "an unknown field": body.keys() <= MESSAGE_FIELDS,
            "an empty message": (body.get("content") or "").strip() or embeds,
            "content over 2,000": length(body.get("content")) <= 2000,
            "it could ping": body.get("allowed_mentions") == {"parse": []},
            "over 10 embeds": len(embeds) <= 10,
            "a part of an embed that is not checked here": all(embed.keys() == {"footer"} for embed in embeds),
            "a footer over 2,048": all(length(text) <= 2048 for text in footers),
            "embeds over 6,000": sum(map(length, footers)) <= 6000,
            "over 5 rows": len(rows) <= 5,
            "a row without 1 to 5 buttons": all(1 <= len(row["components"]) <= 5 for row in rows),
            "a label not of 1 to 80": all(1 <= length(button["label"]) <= 80 for button in buttons),
            "a custom_id not of 1 to 100": all(1 <= length(one) <= 100 for one in ids),
            "a repeated custom_id": len(set(ids)) == len(ids),
            "a nonce over 25": length(body.get("nonce")) <= 25,
        }
    )


def suggestion_faults(choices):
    return broken(
        {
            "over 25 suggestions": len(choices) <= 25,
            "a name not of 1 to 100": all(1 <= length(one["name"]) <= 100 for one in choices),
            "a value that is not text of up to 100": all(length(one["value"]) <= 100 for one in choices),
        }
    )


def command_faults(commands):
    def characters(one):
        inside = one.get("options", []) + one.get("choices", [])
        return length(one["name"]) + length(one.get("description")) + sum(map(characters, inside))

    rules = {"over 100 commands": len(commands) <= 100}
    rules["a command over 8,000"] = all(characters(one) <= 8000 for one in commands)
    return broken(rules) + _sibling_faults(commands, 0)


def _sibling_faults(siblings, depth):
    required = [bool(one.get("required")) for one in siblings]
    faults = broken(
        {
            "a repeated name": len({one["name"] for one in siblings}) == len(siblings),
            "over 25 options": not depth or len(siblings) <= 25,
            "a required option after an optional one": required == sorted(required, reverse=True),
            "nested too deeply": depth <= 3 or not siblings,
            "subcommands beside options": len({one["type"] in (1, 2) for one in siblings}) <= 1,
        }
    )
    for one in siblings:
        rules = {
            f"the name {one['name']}": NAME.fullmatch(one["name"]),
            f"{one['name']}'s description": 1 <= length(one["description"]) <= 100,
            "choices with autocomplete": not (one.get("choices") and one.get("autocomplete")),
            "autocomplete on what is not typed": not one.get("autocomplete") or one["type"] in (3, 4, 10),
        }
        faults += broken(rules) + _sibling_faults(one.get("options", []), depth + 1)
    return faults
