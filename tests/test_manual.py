"""The manual's examples run and print what it shows, and its generated parts are current."""

import json
import re
import shlex
import shutil
from functools import cache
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
from tests.stores import pack_named

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page):
    return re.findall(r"```(\w+)\n(.*?)```", read(page), re.DOTALL)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


# anywhere.md needs a server, so tests/remote runs it.
@each([page for page in PAGES if "```console" in read(page) and page.name != "anywhere.md"])
def test_the_examples_print_what_is_shown(cli, page):
    """A block is saved as a file if the sentence before it ends with its name, or its first line gives one."""
    shutil.copytree(ROOT / "docs/examples", ".", dirs_exist_ok=True)
    for name, kind, block in re.findall(r"(?:`(\w+\.\w+)`:\n\n)?```(\w+)\n(.*?)```", read(page), re.DOTALL):
        if kind == "console":
            play(cli, block)
        elif kind == "python":
            exec(block)
        elif name or (kind == "toml" and block.startswith("# ")):
            Path(name or block.split()[1]).write_text(block, encoding="utf-8")


def play(cli, block):
    """A line that is only … stands for any lines, and a refusal must be shown whole."""
    for line, shown in re.findall(r"^\$ ledger (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        answer = cli(line, None)
        said = answer.out + answer.err
        assert re.fullmatch(re.escape(shown).replace("…\\\n", r"(?:.*\n)*"), said), f"{line}\n{said}"
        assert answer.code == 0 or "…" not in shown, f"{line}\n{said}"


@each(PAGES)
def test_commands_that_are_only_mentioned_exist_and_take_those_options(page):
    """Those in a sentence, and those that cannot be run here, such as the ones that start a server."""
    top = click.Context(cli, info_name="ledger")
    mentioned = re.findall(r"`ledger ([^`]+)`", read(page))
    for kind, block in blocks(page):
        mentioned += re.findall(r"^ *ledger ([^#\n]+)", block, re.MULTILINE) if kind == "sh" else []
    for line in mentioned:
        command, known = cli, options_of(cli, top)
        for word in re.sub(r"--(store|campaign|as)\s+(\"[^\"]*\"|\S+)", "", line).split():
            if word.startswith("--"):
                assert word.partition("=")[0] in known, line
            elif isinstance(command, click.Group) and word.islower():
                command = command.get_command(top, "perform" if word in procedures() else word)
                assert command, line
                known |= options_of(command, top)


def options_of(command, context):
    return {name for one in command.get_params(context) for name in one.opts + one.secondary_opts}


@cache
def procedures():
    packs = [pack_named(folder.name) for folder in (ROOT / "rules").iterdir()]
    packs += [pack_named(str(file)) for file in ROOT.glob("docs/examples/*.toml")]
    return {name for pack in packs for name in pack.procedures} - set(VERBS)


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
    assert listed == {kind: set(event.model_fields) - {"kind", "shared"} for kind, event in KINDS.items()}


@each(PAGES)
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not heading or heading in anchors(target), f"{path}#{heading}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_readme_lists_every_page_and_credits_every_pack_that_asks_for_it():
    readme = " ".join(read("README.md").split())
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in readme] == []
    for folder in (ROOT / "rules").iterdir():
        assert f"`{folder.name}`" in readme
        assert " ".join((pack_named(folder.name).attribution or "").split()) in readme


def test_every_guarantee_names_a_test_that_exists():
    tests = re.findall(r"`([\w/]*test_\w+\.py)`", read("docs/guarantees.md"))
    assert tests
    assert [test for test in tests if not (ROOT / "tests" / test).exists()] == []
