"""The manual's examples run and print what it shows, and its generated parts are current."""

import re
import shlex
from pathlib import Path

import click
import pytest

from ledger.cli.main import GROUPS, cli
from ledger.domain.commands import COMMANDS
from ledger.domain.entry import Entry
from ledger.domain.events import KINDS
from scripts import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


@pytest.mark.parametrize("page", ["README.md", "docs/playing.md", "docs/history.md"])
def test_the_examples_print_what_is_shown(cli, page):
    blocks = re.findall(r"```(console|python|text)\n(.*?)```", read(page), re.DOTALL)
    assert blocks
    for kind, block in blocks:
        if kind == "python":
            exec(block)
        elif kind == "text":
            Path("script.txt").write_text(block)
            cli("run script.txt")
        for line, shown in re.findall(r"^\$ ledger (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            answer = cli(line, None)
            assert re.fullmatch(re.escape(shown).replace("…\\\n", r"(?:.*\n)*"), answer.out + answer.err), line
            assert answer.code == 0 or "…" not in shown, line


def test_the_command_reference_is_current():
    assert read("docs/commands.md") == reference.page(), "Run: .venv/bin/python -m scripts.reference"


def test_every_command_is_listed_and_its_help_has_an_example():
    names = " ".join(GROUPS.values()).split()
    assert set(COMMANDS) <= set(names)
    top = click.Context(cli, info_name="ledger")
    for name in names:
        command = cli.get_command(top, name)
        for one in command.commands.values() if isinstance(command, click.Group) else [command]:
            assert one.help, name
            assert "Example:" in one.get_help(click.Context(one, top, name))
            one.make_parser(top).parse_args(shlex.split(re.split(r" >", one.example)[0]))


def test_the_format_names_every_field_of_every_kind():
    page = read("docs/format.md")
    assert [field for field in Entry.__struct_fields__ if f"`{field}`" not in page] == []
    rows = re.findall(r"^\| (`[a-z]+-.*?) \|(.*)\|$", page, re.MULTILINE)
    listed = {
        kind: set(re.findall(r"`(\w+)`", fields)) for kinds, fields in rows for kind in kinds.split("`")[1::2]
    }
    assert listed == {kind: set(event.model_fields) - {"kind"} for kind, event in KINDS.items()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", read(page))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_guarantee_names_a_test_that_exists():
    tests = re.findall(r"`(\w+/test_\w+\.py)`", read("docs/guarantees.md"))
    assert tests
    assert [test for test in tests if not (ROOT / "tests" / test).exists()] == []
