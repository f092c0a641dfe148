"""The steps of features/history/forks.feature."""

import re

import pytest
from pytest_bdd import parsers, step, then

from ledger.commands.merge import Merge
from ledger.errors import Refusal
from ledger.exchange import forks
from tests.steps.sentences import parts_of


@step("the GM makes a fork", target_fixture="fork")
def a_fork(table, tmp_path):
    forks.fork(table.ledger, path := tmp_path / "laptop.ledger")
    with forks.opened(path) as fork:
        yield fork


@step("on the fork:")
def played_on_the_fork(fork, docstring):
    fork.run(docstring)


@step(parsers.re(r"the GM merges the fork(?:, (?P<how>skipping|keeping) .+)?"))
def a_merge(table, fork, how):
    skip = list(map(str, table.refusal.entries)) if how == "skipping" else []
    table.receipt = forks.merge(table.ledger, fork, Merge(skip=skip, keep=how == "keeping"))


@then(parsers.re(r'the merge is refused, naming (?P<summaries>".+")'))
def the_merge_is_refused(table, fork, summaries):
    before = table.ledger.about().entries
    with pytest.raises(Refusal) as raised:
        forks.merge(table.ledger, fork, Merge())
    table.refusal = raised.value
    assert [one["summary"] for one in raised.value.details["conflicts"]] == re.findall(r'"(.+?)"', summaries)
    assert table.ledger.about().entries == before


@then("merging again adds nothing")
def nothing_is_added(table, fork):
    before = table.ledger.verify()
    assert forks.merge(table.ledger, fork, Merge()).entries == []
    assert table.ledger.verify() == before


@then(parsers.re(r"the fork differs for (?P<names>.+)"))
def the_fork_differs(table, fork, names):
    assert [one.character for one in forks.compare(table.ledger, fork, "fork").characters] == parts_of(names)
