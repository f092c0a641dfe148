"""Input past a stated limit is refused under a cap on time and memory, and users' text stays text."""

import re
import resource

import pytest

from ledger.commands import fields, grammar
from ledger.rulebook import amounts, formulas, loading
from ledger.service import scripts
from tests.trust.processes import ledger

CAPS = {resource.RLIMIT_CPU: 10, resource.RLIMIT_DATA: 500 * 2**20}


def rules(text):
    return f'extends = "freeform"\n{text}'


TOO_MUCH = {
    "name": ["new", "N" * (fields.MAX_NAME + 1)],
    "author": ["--as", "A" * (fields.MAX_NAME + 1), "award", "Ann", "1"],
    "note": ["award", "Ann", "1", "--note", "n" * (fields.MAX_TEXT + 1)],
    "amount": ["award", "Ann", str(amounts.MAX_AMOUNT + 1)],
    "digits": ["award", "Ann", "9" * 1900],
    "days": ["downtime", "Ann", f"{amounts.MAX_DAYS + 1}d"],
    "arguments": ["equip", "Ann", *["rope"] * (fields.MAX_WORDS + 1)],
    "range of entries": ["undo", "1-999999999999"],
    "point": ["sheet", "Ann", "--at", "before " * 9000],
}
TOO_MUCH_IN_A_FILE = {
    "line": ("run", "note " + "n" * grammar.MAX_LINE),
    "script": ("run", "#" * (scripts.MAX_SCRIPT_BYTES + 1)),
    "pack": ("rules adopt", rules("#" * loading.MAX_BYTES)),
    "formula": ("rules adopt", rules(f'values.x = "{"1+" * formulas.MAX_LENGTH}1"')),
    "formula's nesting": ("rules adopt", rules(f'values.x = "{"-(" * 30}1{")" * 30}"')),
    "power": ("rules adopt", rules('values.x = "9**9**9**9"')),
    "pack's nesting": ("rules adopt", rules(f"settings.x = {'[' * 5000}{']' * 5000}")),
}


def assert_refused(played, words):
    before = played.read_bytes()
    answer = ledger(played, [*words, "--json"], caps=CAPS)
    assert answer.code == 1, answer.out[:500]
    assert len(answer.json["error"]["message"]) < 1000
    assert played.read_bytes() == before


@pytest.mark.parametrize("what", TOO_MUCH)
def test_an_argument_past_its_limit_is_refused(played, what):
    assert_refused(played, TOO_MUCH[what])


@pytest.mark.parametrize("what", TOO_MUCH_IN_A_FILE)
def test_a_file_past_its_limit_is_refused(played, tmp_path, what):
    command, text = TOO_MUCH_IN_A_FILE[what]
    (file := tmp_path / "given.toml").write_text(text)
    assert_refused(played, [*command.split(), str(file)])


def test_what_is_just_within_the_limits_is_kept_whole(start):
    name, note = "N" * fields.MAX_NAME, "n" * fields.MAX_TEXT
    campaign = start("freeform", f"new {name}\naward {name} {amounts.MAX_AMOUNT} --note {note}")
    [entry] = campaign.log(last=1)
    assert (entry.character, entry.note, entry.amounts) == (name, note, {"experience": amounts.MAX_AMOUNT})


HOSTILE = "a\x1b[2J\x1b]0;title\x07\x9b31m\r\x08\u202eb"
CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


@pytest.mark.parametrize("tty", [False, True])
def test_control_characters_in_users_text_never_reach_the_terminal(cli, monkeypatch, tty):
    cli("init Ours --rules milestone")
    cli("new Mira")
    said = [
        cli(words)
        for words in (
            ["session", HOSTILE, "--game-date", HOSTILE],
            ["set", "Mira", f"concept={HOSTILE}"],
            ["give", "Mira", "Lamp", f"notes={HOSTILE}", "--note", HOSTILE],
            ["grant", "Mira", "lore=1", "--note", HOSTILE],
            ["note", HOSTILE],
        )
    ]
    if tty:
        monkeypatch.setattr("sys.stdout.isatty", lambda: True)
        monkeypatch.setattr("ledger.cli.terminal.os.get_terminal_size", lambda: type("", (), {"columns": 80}))
        monkeypatch.setenv("NO_COLOR", "1")
    reads = [
        "sheet Mira",
        "log --all",
        "why Mira lore",
        "replay",
        "replay --format md",
        "audit",
        "diff --from 2",
    ]
    said += [cli(f"{line} {form}") for line in reads for form in ("", "--json")]
    said += [
        cli("sheet Mira --format md"),
        cli(["sheet", HOSTILE], 1),
        cli(["new", HOSTILE], 1),
        cli([HOSTILE], 2),
    ]
    assert [text for answer in said for text in (answer.out, answer.err) if CONTROL.search(text)] == []
    assert not CONTROL.search(cli("log --format csv").out.replace("\r\n", "\n").replace("\u202e", ""))
    assert cli("log -n 1 --json").json["entries"][0]["note"] == HOSTILE
