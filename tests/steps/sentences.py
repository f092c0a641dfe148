"""From a sentence in the game's words to the command that a user would type."""

import re
import shlex

WHO = r"(?P<who>[A-Z][a-z]+(?:,[A-Z][a-z]+)*|everyone|all)"

# What a character does. The verb may lack its "s", as it does after "can" and "cannot".
DEEDS = {
    r"begins? creation": "new {who}",
    r"finish(?:es)? creation": "finish {who}",
    r"sets? (?P<field>.+?) to (?P<value>.+)": "set {who} {field}={value}",
    r"rolls? (?:(?P<faces>[\d, ]+) )?for (?P<roll>.+)": "roll {who} {roll} {faces}",
    r"raises? (?P<each>.+)": "raise {who} {each}",
    r"trains? (?P<goal>.+) for (?P<time>.+)": "train {who} {goal} {time}",
    r"takes? a safe rest": "rest {who}",
    r"burns? a destiny point": "burn {who}",
    r"buys? a destiny point": "buy-destiny {who}",
    r"answers? yes to (?P<each>.+)": "answer {who} {each}",
    r"(?P<verb>buy|sell)s? (?P<each>.+) for (?P<price>\d.*)": "{verb} {who} {each} --price {price}",
    r"(?P<verb>take|drop|buy|sell|equip|unequip|stow|trade|mark|assign)s? (?P<each>.+)": "{verb} {who} {each}",
    r"carr(?:y|ies) (?P<each>.+)": "carry {who} {each}",
    r"(?P<verb>spend|lose|regain)s? (?P<amount>\S+) (?P<pool>.+)": "{verb} {who} {amount} {pool}",
    r"shares? (?:(?P<amount>[\d.]+) )?(?P<what>.+) among (?P<taker>\S+)": (
        "transfer {who} {taker} {amount} {what} --split"
    ),
    r"dies?": "retire {who} --died",
    r"joins? (?P<to>\w+)": "join {who} {to}",
    r"leaves?": "leave {who}",
    r"catch(?:es)? up with (?P<share>\d+%) of (?P<like>\w+)": "catch-up {who} --like {like} --share {share}",
    r"hands? (?:(?P<amount>[\d.]+) )?(?P<what>.+) to (?P<taker>\w+)": "transfer {who} {taker} {amount} {what}",
    r"(?P<verb>retire|return)s?": "{verb} {who}",
}
GM_DEEDS = {
    r"begins? a session(?: with (?P<present>.+))?": "session {present}",
    rf"gives? {WHO} a milestone": "milestone {who}",
    rf"gives? {WHO} (?P<time>.+) of downtime": "downtime {who} {time}",
    rf"gives? {WHO} (?P<item>.+?)(?: with (?P<each>.+))?": "give {who} {item} {each}",
    rf"awards? {WHO} (?P<amount>\S+)(?: (?P<pool>.+))?": "award {who} {amount} {pool}",
    rf"splits? (?P<amount>\S+) (?P<pool>.+) among {WHO}": "award {who} {amount} {pool} --split",
    rf"grants? {WHO} (?P<each>.+)": "grant {who} {each} --note Story",
    rf"refunds? {WHO} (?P<each>.+)": "refund {who} {each}",
    r"makes? (?P<name>\w+), an? (?P<kind>\w+)": "new {name} --kind {kind}",
    r"(?P<verb>close|reopen)s? (?P<stash>\w+)": "{verb} {stash}",
    r"ends? the story": "refresh everyone",
    r"(?P<verb>undo|redo)(?:es)? that": "{verb}",
}
# Any sentence may end with these.
RIDERS = {
    r", rolling ([\d, ]+)": lambda faces: ["--dice", faces.replace(" ", "")],
    r",? with a teacher of rank (\d+)": lambda rank: ["--teacher-rank", rank],
    r",? taught by (\w+)": lambda teacher: ["--teacher", teacher],
    r" for session (\d+)": lambda session: ["--for", f"s{session}"],
    r", waiving \[(.+)\]": lambda rule: ["--waive", rule, "--note", "Agreed at the table"],
}


def parts_of(text):
    """`A, B and C`, where a name in quotes may hold either."""
    outside_quotes = r'(?=(?:[^"]*"[^"]*")*[^"]*$)'
    return [part.replace('"', "") for part in re.split(rf"(?:, | and ){outside_quotes}", text)]


def as_word(part):
    """`Vigor to 3` and `Vigor 3` are `Vigor=3`; `Flaw (Agility)` is `Flaw:Agility`."""
    if valued := re.fullmatch(r"(.+?)(?: to)? ([-+]?\d.*|d\d+)", part):
        return f"{valued[1]}={valued[2]}"
    return re.sub(r" \((.+)\)$", r":\1", part)


def _typed(slot, text):
    if slot == "each":
        return shlex.join(map(as_word, parts_of(text)))
    if slot == "present":
        return f"--with {','.join(parts_of(text))}"
    if slot == "faces":
        return f"--dice {text.replace(' ', '')}"
    return shlex.quote(text.strip('"'))


def command_for(sentence):
    """None if it is no deed. A command in `backticks` is taken as it is."""
    if typed := re.fullmatch(r"the GM enters? `(.+)`", sentence):
        return typed[1]
    for rider, options in RIDERS.items():
        if (found := re.fullmatch(f"(.+){rider}", sentence)) and (command := command_for(found[1])):
            return f"{command} {shlex.join(options(found[2]))}"
    for subject, deeds in (("the GM", GM_DEEDS), (WHO, DEEDS)):
        for deed, command in deeds.items():
            if found := re.fullmatch(f"{subject} {deed}", sentence):
                slots = {slot: _typed(slot, text) if text else "" for slot, text in found.groupdict().items()}
                return command.format(**slots)
    return None
