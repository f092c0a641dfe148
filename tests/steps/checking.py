"""What a sheet shows, and what a deed came to."""

import re
import shlex

from pytest_bdd import parsers, then

from ledger.rulebook.amounts import parse_amount
from ledger.text import slug
from tests.steps.sentences import as_word, parts_of


@then(parsers.re(r"(?P<who>\w+) has (?P<values>[A-Z].*\d.*)"))
def the_sheet_has(table, who, values):
    table.ledger.expect(who, [as_word(part) for part in parts_of(values)])


@then(parsers.re(r'(?P<who>\w+)\'s (?P<key>[^"]+) is "(?P<value>.+)"'))
def the_sheet_reads(table, who, key, value):
    table.ledger.expect(who, [f"{key}={value}"])


@then(parsers.re(r"(?P<who>\w+) (?P<verb>holds|lacks) (?P<things>.+)"))
def the_sheet_holds(table, who, verb, things):
    claim = "has" if verb == "holds" else "lacks"
    table.ledger.expect(who, [f"{claim}:{as_word(part)}" for part in parts_of(things)])


@then(parsers.re(r"(?P<who>\w+)'s (?P<item>.+) shows (?P<properties>.+)"))
def an_item_shows(table, who, item, properties):
    [held] = [held for held in table.ledger.sheet(who).holdings if slug(held.label) == slug(item)]
    shown = {
        key: {True: "yes", False: "no"}[v] if isinstance(v, bool) else v for key, v in held.properties.items()
    }
    for part in parts_of(properties):
        key, value = part.split(": ") if ": " in part else part.rsplit(" ", 1)
        assert slug(str(shown[slug(key)])) == slug(value), f"{held.label}: {shown}"


@then(parsers.re(r'(?P<who>\w+) is (?P<denied>not )?reminded of "(?P<words>.+)"'))
def the_sheet_reminds(table, who, denied, words):
    todo = " ".join(table.ledger.sheet(who).todo)
    assert (words in todo.lower()) != bool(denied), todo


@then(parsers.re(r'(?P<who>\w+)\'s sheet mentions "(?P<words>.+)"'))
def the_sheet_mentions(table, who, words):
    rows = (row for section in table.ledger.sheet(who).sections for row in section.rows)
    assert words in " ".join(f"{row.shown} {row.detail}" for row in rows).lower()


@then(parsers.re(r"(?P<who>\w+) has nothing left to do"))
def nothing_to_do(table, who):
    assert table.ledger.sheet(who).todo == []


@then(parsers.re(r"that (?:costs|takes) (?P<amount>\d+ (?P<pool>.+))"))
def it_cost(table, amount, pool):
    """In a pool by its name, in days or weeks of downtime, or in any coin."""
    rules = table.ledger.rules()
    if key := rules.spelt(pool, rules.pack.pools):
        amount = amount.split()[0]
    else:
        key = "downtime" if re.fullmatch("(day|week)s?", pool) else rules.pack.gear.pool
    paid = -sum(entry.amounts.get(key, 0) for entry in table.receipt.entries)
    assert paid == (int(amount.split()[0]) and parse_amount(amount, key, rules.pack.pools[key], price=True))


@then(parsers.re(r"the game has (?P<count>\d+) of the kind (?P<family>\w+)"))
def the_list_is_closed(table, count, family):
    assert len(table.ledger.rules().members(family)) == int(count)


@then(parsers.re(r"for (?P<who>\w+), (?P<holding>.+) requires exactly (?P<wanted>.+)"))
def the_prerequisites_are(table, who, holding, wanted):
    """It is refused when any one falls short by a single step, and allowed when all are just met."""
    ledger, take = table.ledger, shlex.join(["take", who, as_word(holding)])
    wanted = [] if wanted == "nothing" else [as_word(part) for part in parts_of(wanted)]

    def grant(words):
        now = ledger.sheet(who).values
        for word in words:
            trait, _, rank = word.partition("=")
            if not rank or now[slug(trait)] != int(rank):
                above_its_ability = ["--waive", "at-cap"] if _outranks(ledger, who, trait, rank) else []
                ledger.do(shlex.join(["grant", who, word, "--note", "Story", *above_its_ability]))

    for short in wanted:
        one_less = [re.sub(r"\d+$", lambda rank: str(int(rank[0]) - 1), short)] if "=" in short else []
        with ledger.together(dry_run=True):
            grant([word for other in wanted for word in ([other] if other != short else one_less)])
            table.refused(take, "prerequisite")
    grant(wanted)
    table.do(take)


def _outranks(ledger, who, trait, rank):
    parent = rank and "(" in trait and slug(trait.partition("(")[0])
    return parent and ledger.sheet(who).values[parent] < int(rank)
