"""Adopting house rules, and auditing under them."""

import pytest
from pytest_bdd import parsers, step, then, when

from ledger.errors import Refusal
from ledger.rulebook.loading import load_text


def _house(table, rules):
    return load_text(f'extends = "{table.game}"\n{rules}', "house.toml")


@step("the house rule:")
def a_house_rule(table, docstring):
    table.receipt = table.ledger.adopt(_house(table, docstring))


@step("the table goes back to the book")
def back_to_the_book(table):
    table.receipt = table.ledger.adopt(table.game)


@then(parsers.re(r"the table cannot adopt this \[(?P<rule>[\w-]+)\]:"))
def it_cannot_be_adopted(table, rule, docstring):
    before = table.ledger.about().entries
    with pytest.raises(Refusal) as raised:
        table.ledger.adopt(_house(table, docstring))
    table.refusal = raised.value
    assert table.refusal.rule == rule, table.refusal.message
    assert table.ledger.about().entries == before


@then(parsers.re(r"(?P<who>\w+)'s (?P<key>.+) rests on (?P<count>\d+) entries"))
def its_history_is_kept(table, who, key, count):
    assert len(table.ledger.why(who, key).entries) == int(count)


@when("the GM audits under:", target_fixture="audit_under")
def an_audit_under(table, docstring):
    return table.ledger.audit(under=_house(table, docstring))


@then(parsers.re(r"the audit finds \[(?P<rule>[\w-]+)\] (?P<count>\d+) times"))
def the_audit_finds(audit_under, rule, count):
    assert [problem.kind for problem in audit_under.problems].count(rule) == int(count), audit_under.problems


@then(parsers.re(r"the audit finds that (?P<who>\w+) (?P<words>(?:over|under)paid .+)"))
def the_audit_totals(audit_under, who, words):
    assert [(total.character, total.shown) for total in audit_under.totals] == [(who, words)]


@then("the audit finds nothing")
def the_audit_finds_nothing(audit_under):
    assert (audit_under.problems, audit_under.totals) == ([], [])
