"""Colour, width and completion."""

import pytest

from ledger.cli.main import run
from ledger.cli.terminal import dim, harmless, width, wrap
from ledger.service.demo import demo_of, demos


@pytest.mark.parametrize("pack", demos())
def test_everything_fits_in_80_columns_and_is_plain_in_a_pipe(cli, start, pack):
    who, key = (demo := demo_of(pack)).who, demo.key
    start(pack, f"{demo.script}\nnew 桜井さくら")
    lines = [f"sheet {who}", "party", "log --all", f"why {who} {key}", "diff --from s1", "replay", "audit"]
    lines += [f"options {who} --all", "undo --dry-run", "sheet 桜井さくら"]
    said = "".join(cli(line).out for line in lines)
    assert "\x1b" not in said
    assert [line for line in said.splitlines() if width(line) > 80] == []


@pytest.mark.parametrize(("no_color", "colored"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_says_no(cli, start, monkeypatch, no_color, colored):
    start("freeform", "new Ann")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("ledger.cli.terminal.os.get_terminal_size", lambda: type("", (), {"columns": 80}))
    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    assert ("\x1b[1m" in cli("sheet Ann").out) == colored


def test_wounds_and_gear_shuffling_are_folded_unless_asked_for(cli, start):
    start("milestone", "new Mira\nraise Mira vigor=3 lore=3 craft\nfinish Mira\nlose Mira 1 health")
    assert "loses 1 health" not in cli("log").out
    assert "loses 1 health" in cli("log --full").out


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("mile", ["milestone"]),
        ("sheet M", ["Mira"]),
        ("raise Mira lo", ["lore"]),
        ("why Mira health-", ["health-max"]),
        ("equip Mira ", ["old-lamp"]),
        ("award Mira 5 mo", ["money"]),
    ],
)
def test_completion_covers_names_and_keys(start, cli, monkeypatch, capsys, typed, offered):

    start("milestone", 'new "Mira Reed"\ngive Mira "Old lamp"')
    monkeypatch.setenv("_LEDGER_COMPLETE", "bash_complete")
    monkeypatch.setenv("COMP_WORDS", f"ledger {typed}")
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ") + 1))
    with pytest.raises(SystemExit):
        run([], prog_name="ledger")
    assert [line.partition(",")[2] for line in capsys.readouterr().out.split()] == offered


def test_a_count_agrees_with_its_noun_and_groups_its_digits(cli, tmp_path):
    cli("init Vale --rules freeform")
    assert "Saved 1 entry " in cli("export one.jsonl").out
    (tmp_path / "long.txt").write_text("new Ann\n" + "award Ann 1\n" * 998)
    cli("run long.txt")
    assert "Saved 1,000 entries " in cli("export all.jsonl").out


def test_a_style_typed_into_a_note_is_shown_and_not_obeyed(cli, start, monkeypatch):
    start("freeform", "new Ann")
    cli("award Ann 1 --note '\x1b[31mred'")
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    monkeypatch.setattr("ledger.cli.terminal.os.get_terminal_size", lambda: type("", (), {"columns": 80}))
    monkeypatch.setenv("NO_COLOR", "")
    monkeypatch.setenv("TERM", "xterm")
    said = cli("log").out
    assert "\\x1b[31mred" in said
    assert "\x1b[31m" not in said
    assert "\x1b[2m" in said


def test_a_style_takes_no_room_and_stays_on_its_words_when_they_wrap():
    begins, ends = harmless(dim("|")).split("|")
    lines = wrap(f"one two {dim('three four five')} six", room=18)
    assert lines == [f"one two {begins}three four", f"five{ends} six"]
