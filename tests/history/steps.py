"""The steps of features/history, beside those that every game's features use."""

import re
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from pytest_bdd import parsers, step, then

from ledger.errors import Refusal
from ledger.rulebook.loading import load_text
from ledger.service import Author, Ledger
from tests.steps.sentences import as_word, command_for, parts_of

CORRECTIONS = {
    r"undo(?:es|ing) (?P<entries>\".+\")": "undo {entries}",
    r"redo(?:es|ing) (?P<entries>\".+\")": "redo {entries}",
    r"amend(?:s|ing) (?P<entries>\".+?\") so that (?P<deed>.+)": "amend {entries} {deed}",
    r"rewind(?:s|ing) (?P<who>\w+) to (?P<point>.+)": "rewind {who} {point}",
    r"mov(?:es|ing) (?P<entries>\".+\") to session (?P<number>\d+)": "amend {entries} --for s{number}",
    r"changes the note of (?P<entries>\".+?\") to (?P<text>.+)": "amend {entries} --note {text}",
    r"makes (?P<entries>\".+\") public": "amend {entries} --public",
    r"redacts (?P<entries>\".+\")": "redact {entries}",
    r"undo(?:es|ing) their last command": "undo",
    r"redo(?:es|ing) their last undo": "redo",
}
CORRECTING = (
    r"(?P<correction>(?:un|re)do{0} (?:\"|their).+|(?:amend|rewind|redact){1} .+?"
    r"|(?:mov{0}|makes) \".+|changes the note .+)"
)


@pytest.fixture
def called():
    """The names that a scenario gives to entries, and to sheets that it notes down."""
    return {}


def numbers(words, called):
    return [called[name] for name in re.findall(r'"(.+?)"', words)]


def point(words, called):
    return str(called.get(words.strip('"'), words.strip('"')))


def correction_for(words, called):
    words, cascade = re.subn(r",? with its dependents", "", words)
    words, keep = re.subn(r", keeping its dependents", "", words)
    for sentence, command in CORRECTIONS.items():
        if found := re.fullmatch(sentence, words):
            slots = found.groupdict()
            entries = ",".join(map(str, numbers(slots.get("entries", ""), called)))
            slots |= {"entries": entries, "deed": command_for(slots.get("deed", ""))}
            return (
                command.format(**slots | {"point": point(slots.get("point", ""), called)})
                + " --cascade" * cascade
                + " --keep" * keep
            )
    raise AssertionError(f"No correction is known for: {words}")


def sheets(ledger):
    parts = {"values", "holdings", "notes", "training", "phase", "retired"}
    return {name: ledger.sheet(name).model_dump(include=parts) for name in ledger.about().characters}


@step(parsers.re(r'we call that "(?P<name>.+)"'))
def name_the_last_entry(table, called, name):
    called[name] = table.receipt.entries[-1].number


@step(parsers.re(r'we call (?P<who>\w+)\'s part of that "(?P<name>.+)"'))
def name_one_share(table, called, who, name):
    called[name] = [entry.number for entry in table.receipt.entries if entry.character == who][-1]


@step(parsers.re(r"(?P<author>the GM|[A-Z]\w+) " + CORRECTING.format("es", "s")))
def a_correction(table, called, author, correction):
    table.receipt = table.ledger.by(author.removeprefix("the ")).do(correction_for(correction, called))


@then(parsers.re(CORRECTING.format("ing", "ing") + r" is refused \[(?P<rule>[\w-]+)\]"))
def a_correction_is_refused(table, called, correction, rule):
    table.refused(correction_for(correction, called), rule)


@step(parsers.re("the GM previews " + CORRECTING.format("ing", "ing")))
def a_preview(table, called, correction):
    table.do(f"{correction_for(correction, called)} --dry-run")


@then(parsers.re(r"the preview shows (?P<who>\w+)'s (?P<label>.+) going from (?P<was>\S+) to (?P<now>\S+)"))
def the_preview_shows(table, who, label, was, now):
    [changed] = [one for one in table.receipt.characters if one.character == who]
    assert f"{label} {was} → {now}" in [change.words for change in changed.changes]


@then(parsers.re(r"the refusal names exactly (?P<names>.+)"))
def the_refusal_names(table, called, names):
    assert table.refusal.entries == numbers(names, called)
    assert all(dependent["reason"] for dependent in table.refusal.details["dependents"])


@step(parsers.re(r"(?P<author>\w+) records that (?P<deed>.+?)(?: under the key (?P<key>\S+))?"))
def someone_records(table, author, deed, key):
    table.receipt = table.ledger.by(author).do(command_for(deed) + (f" --key {key}" if key else ""))


@step(parsers.re(r"two devices ask at the same moment that (?P<deed>.+)"))
def two_at_once(table, address, deed):
    def ask(_):
        with Ledger.open(address) as device:
            try:
                return bool(device.do(command_for(deed)).entries)
            except Refusal:
                return False

    with ThreadPoolExecutor(2) as devices:
        assert sorted(devices.map(ask, range(2))) == [False, True]


@step("we note down every sheet")
def note_down(table, called):
    called["sheets"] = sheets(table.ledger)


@then(parsers.re(r"(?P<same>every|some) sheet (?:is as|differs from what) we noted"))
def as_noted(table, called, same):
    assert (sheets(table.ledger) == called["sheets"]) == (same == "every")


@then(parsers.re(r"at (?P<at>.+?)(?P<corrected>, corrected)?, (?P<who>\w+) had (?P<values>.+)"))
def the_past_sheet_had(table, called, at, corrected, who, values):
    table.ledger.expect(who, list(map(as_word, parts_of(values))), point(at, called), bool(corrected))


@then(parsers.re(r"from (?P<start>\S+) to (?P<end>\S+), (?P<who>\w+) changed only in (?P<changes>.+)"))
def the_difference_is(table, start, end, who, changes):
    [found] = table.ledger.diff(start, end, who).characters
    assert sorted(change.words for change in found.changes) == sorted(parts_of(changes))


@then(parsers.re(r"the statement of (?P<who>\w+)'s (?P<pool>.+) ends with:"))
def the_statement_ends(table, who, pool, datatable):
    why = table.ledger.why(who, pool)
    lines = [[line.shown_change, line.shown_balance, line.summary] for line in why.entries]
    assert lines[1 - len(datatable) :] == datatable[1:]
    assert sum(line.change for line in why.entries) == why.value


@then(parsers.re(r"the why of (?P<who>\w+)'s (?P<key>.+) leads to (?P<names>\".+\")"))
def why_leads_to(table, called, who, key, names):
    def entries(node):
        return [line.number for line in node.entries] + [n for one in node.inputs for n in entries(one)]

    assert set(numbers(names, called)) <= set(entries(table.ledger.why(who, key)))


@then(parsers.re(r"the (?P<whole>whole )?log(?: with `(?P<only>.+)`)? (?P<verb>lists|omits) (?P<names>\".+\")"))
def the_log_lists(table, called, whole, only, verb, names):
    filters = dict(word.split("=") for word in shlex.split(only or ""))
    listed = [entry.number for entry in table.ledger.log(everything=bool(whole), **filters)]
    assert all((number in listed) == (verb == "lists") for number in numbers(names, called))


@then(parsers.re(r"the story of session (?P<number>\d+), (?P<date>\S+)(?: or (?P<game_date>.+))?, is:"))
def the_story_is(table, number, date, game_date, docstring):
    [chapter] = [one for one in table.ledger.replay(secrets=False) if one.number == int(number)]
    assert (chapter.date, chapter.game_date, chapter.story) == (date, game_date, docstring.splitlines())


@then("the audit finds no fault")
def the_audit_passes(table):
    assert table.ledger.audit().problems == []
    assert table.ledger.verify().entries == table.ledger.about().entries


@then(
    parsers.re(r'the audit lists "(?P<name>.+)" as (?P<kind>[\w-]+), by (?P<by>\w+)(?:, for "(?P<note>.+)")?')
)
def the_audit_lists(table, called, name, kind, by, note):
    found = [(one.number, one.kind, one.author, one.note) for one in table.ledger.audit().exceptions]
    assert (called[name], kind, by, note) in found


@step(parsers.re(r'we call the first entry of that "(?P<name>.+)"'))
def name_the_first_entry(table, called, name):
    called[name] = table.receipt.entries[0].number


@step(parsers.re(r"a second campaign, of (?P<game>\w+)"))
def another_campaign(table, start, tmp_path, game):
    table.ledger, table.game = start(game, at=tmp_path / "second.ledger"), game


@step(parsers.re(r"the table adopts rules that rename (?P<old>\w+) to (?P<new>\w+)"))
def a_renaming(table, old, new):
    table.ledger.adopt(load_text(f'extends = "{table.game}"\nrename.{old.lower()} = "{new}"', "house.toml"))


@then(parsers.re(r"the log of (?P<who>\w+)'s (?P<pool>\w+) runs (?P<balances>.+)"))
def the_balances_run(table, who, pool, balances):
    shown = [one.shown for entry in table.ledger.log(who) for one in entry.balances if one.label == pool]
    assert shown == parts_of(balances)


@then(parsers.re(r"the sessions are (?P<titles>.+)"))
def the_sessions_are(table, titles):
    assert [(one.number, one.title) for one in table.ledger.sessions()[1:]] == list(
        enumerate(parts_of(titles), 1)
    )


@then(parsers.re(r'the receipt remarks "(?P<words>.+)"'))
def the_receipt_remarks(table, words):
    assert words in table.receipt.remark


@then(parsers.re(r'the receipt says that (?P<names>".+") is kept'))
def the_receipt_keeps(table, called, names):
    assert [one.number for one in table.receipt.kept] == numbers(names, called)


@then(parsers.re(r"the audit lists nothing as (?P<kind>[\w-]+)"))
def the_audit_omits(table, kind):
    assert [one for one in table.ledger.audit().exceptions if one.kind == kind] == []


@then(parsers.re(r'(?P<who>no player|a player|the GM) reads "(?P<word>.+)"'))
def who_reads(table, who, word):
    ledger = table.ledger if who == "the GM" else table.ledger.by(Author("Ann", gm=False))
    points = [str(number) for number in range(2, ledger.about().entries + 1)]
    views = [*ledger.log(everything=True), *ledger.log(), *ledger.replay(), *ledger.sessions(), ledger.audit()]
    views += [ledger.sheet("Tam", at, corrected) for at in points for corrected in (False, True)]
    assert any(word in view.model_dump_json() for view in views) == (who != "no player")
