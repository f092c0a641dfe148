"""Answers fit Discord's limits, and users' text stays text."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.commands import grammar
from ledger.commands.table import COMMANDS
from ledger.discord import slash
from ledger.discord.markdown import pages, plain
from ledger.discord.writes import typed
from ledger.service.demo import demo_of, demos
from tests.discord.conftest import ANN, GM
from tests.discord.limits import length

LOUD = "@everyone <@2> <@&7> **b** _i_ ||s|| `c` [a](https://example.org) :smile:\n# big\n> quote \u202e"


def unescaped(text):
    return re.sub(r"\\.", "x", text)


@pytest.mark.parametrize("text", [LOUD, "# big", "-# small", "- item", "1. item", "> quote", "\\*b\\*"])
def test_text_neither_formats_nor_mentions(text):
    assert not re.search(r"[*_|`<>\[\]\n\u202e]|@\w|:\S|^[-#]|^\d\.", unescaped(plain(text)))
    assert re.sub(r"\\(.)|\u200b", r"\1", plain(text)) == " ".join(text.replace("\u202e", "").split())


def test_users_text_is_escaped_wherever_it_is_shown(chat, ledger):
    name = "||Zed|| <@2> @here"
    chat.slash(GM, "new", name=name)
    chat.slash(GM, "table link", user=ANN, member="Ann", plays=name)
    ledger.do(COMMANDS["session"](title=LOUD[:30]))
    ledger.do(COMMANDS["set"](who=name, fields=[f"concept={LOUD}"]))
    answers = [
        chat.slash(ANN, "award", who=name, amount="1", note=LOUD),
        chat.slash(GM, "award", who=name, amount="1", note=LOUD),
        chat.slash(GM, "note", text=LOUD),
        chat.slash(GM, "give", who=name, item="||Axe||"),
        chat.slash(GM, "sheet", who=LOUD),
        chat.slash(GM, "sheet", who=name),
        chat.slash(GM, "why", who=name, what="experience"),
        *(chat.line(GM, line) for line in ("party", "log", "recap", "sessions", "proposals", "diff --from 1")),
    ]
    for text in [*(one.text for one in answers), *(one.text for one in chat.discord.posts)]:
        assert not re.search(r"\|\||<@|@everyone|@here|\*\*b|_i_|https:|\n# big", unescaped(text)), text


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["### h", "x", "🎲", "\\*"]), st.integers(1, 2500)), max_size=30))
def test_pages_fit_and_say_when_they_are_cut_short(parts):
    lines = [word * times for word, times in parts]
    found = pages(lines)
    assert len(found) <= 4 and all(0 < length(page) <= 2000 for page in found)
    assert sum(len(page.split("\n")) for page in found) == len(lines) or "more than fits" in found[-1]


def test_a_crowded_campaign_fits(chat, ledger):
    ledger.run("\n".join(f'new "{"🎲" * 60} {n}"' for n in range(60)))
    chat.slash(GM, "award", who="everyone", amount="1", note="*" * 6000)
    assert "more than fits" in chat.slash(GM, "party").text
    chat.slash(GM, "log", last="50")
    chat.slash(GM, "recap")
    chat.suggest(GM, "sheet", who="")
    assert len(chat.suggest(GM, "undo", entries="")) == 25


@pytest.mark.parametrize("game", demos())
def test_every_game_can_be_read(chat, start, address, game):
    demo = demo_of(game)
    start(game, demo.script)
    chat.start(address)
    chat.slash(GM, "table tie", code=chat.code())
    for name, values in {
        "sheet": {},
        "why": {"what": demo.key},
        "options": {"all": True, "gear": True},
    }.items():
        assert chat.slash(GM, name, who=demo.who, **values).text.startswith("#")
    assert chat.slash(GM, "party").text.startswith("#") and "posted" in chat.slash(GM, "recap").text


def test_every_command_of_the_table_is_offered_but_those_that_read_files(chat, ledger):
    assert COMMANDS.keys() - slash.models().keys() == {"portrait", "rules adopt"}
    assert chat.discord.commands.keys() == {name.split()[0] for name in slash.models()}


@pytest.mark.parametrize("verb", [verb for verb in COMMANDS if verb in slash.models()])
def test_every_command_can_wait_in_a_question(verb):
    command = grammar.parse(grammar.split(f'{verb} {COMMANDS[verb].example} --note "-it\'s #1"'))
    assert grammar.parse(grammar.split(typed(command))) == command.model_copy(update={"dry_run": False})


def test_a_line_is_read_as_at_the_terminal(chat, ledger):
    for line, words in [
        ("ledger sheet Mira --at s1", "at s1"),
        ("/log Mira -n 1", "is awarded 30"),
        ("--help", "You are **GM**"),
        ("shet Mira", "Did you mean sheet"),
        ("export backup.jsonl", "for the pages and the terminal"),
        ("rules show", 'no command "rules show"'),
        ("rules adopt house.toml", "reads a file"),
        ("portrait Mira face.png", "reads a file"),
        ("note it's", "not closed"),
        ("spend Mira", "spend needs more"),
        ("log --last 500", "less than or equal to 50"),
        ("sheet", "Which character?"),
    ]:
        assert words in chat.line(GM, line).text, line
