"""The manual's examples run and print what it shows, and its generated parts are current."""

import json
import re
import shlex
import shutil
from pathlib import Path

import click
import pytest

from ledger.cli.main import cli, groups
from ledger.commands.table import VERBS
from ledger.domain.entry import Entry
from ledger.domain.events import KINDS
from ledger.rulebook.changes.differences import differences
from scripts import reference
from tests.rules.houses import house

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", read(page), re.DOTALL)


@pytest.mark.parametrize("name", ["../README", "playing", "history", "house-rules", "writing-a-pack"])
def test_the_examples_print_what_is_shown(cli, name):
    shutil.copytree(ROOT / "docs/examples", ".", dirs_exist_ok=True)
    found = blocks(f"docs/{name}.md")
    assert "console" in dict(found)
    for kind, block in found:
        if kind == "python":
            exec(block)
        elif kind == "toml" and block.startswith("# "):
            Path(block.split()[1]).write_text(block)
        elif kind == "text":
            Path("script.txt").write_text(block)
            cli("run script.txt")
        for line, shown in re.findall(r"^\$ ledger (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            answer = cli(line, None)
            assert re.fullmatch(re.escape(shown).replace("…\\\n", r"(?:.*\n)*"), answer.out + answer.err), line
            assert answer.code == 0 or "…" not in shown, line


def test_the_guide_builds_the_example_game():
    shown = blocks("docs/writing-a-pack.md")
    games = "lanterns", "vigil"
    whole = "\n".join(read(f"docs/examples/{game}.toml") for game in games)
    assert "\n".join(block for kind, block in shown if kind == "toml") == whole
    assert all(("sh", read(f"docs/examples/{game}.txt")) in shown for game in games)


def test_each_house_rule_shown_is_sound_and_changes_something():
    recipes = re.findall(r"^\| .* \| (\w+) \| `(.*)` \|$", read("docs/house-rules.md"), re.MULTILINE)
    assert len(recipes) > 10
    for game, rule in recipes:
        assert differences(house(game, rule)).in_words(), rule


def test_the_schema_is_current_and_the_reference_names_all_its_keys(cli):
    schema = read("docs/pack.schema.json")
    assert schema == cli("rules schema").out, "Run: ledger rules schema > docs/pack.schema.json"
    parts = [whole := json.loads(schema), *whole["$defs"].values()]
    named = set(re.findall(r"`([a-z-]+)", read("docs/pack-language.md")))
    assert {key for part in parts for key in part["properties"]} - named == set()


def test_the_command_reference_is_current():
    assert read("docs/commands.md") == reference.page(), "Run: .venv/bin/python -m scripts.reference"


def test_every_command_is_listed_and_its_help_has_an_example():
    names = [name for some in groups().values() for name in some]
    assert set(VERBS) <= set(names)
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
