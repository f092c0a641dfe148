"""What a receipt says, who belongs where, and what rests on what."""

from pytest_bdd import parsers, then, when

_KINDS = {"award": "points-awarded", "grant": "trait-granted"}


@then(parsers.re(r'the receipt says "(?P<words>.+)"'))
def the_receipt_says(table, words):
    said = " ".join([*(entry.summary for entry in table.receipt.entries), table.receipt.remark or ""])
    assert words in said


@then("the receipt has no remark")
def the_receipt_has_no_remark(table):
    assert table.receipt.remark is None


@then(parsers.re(r"(?P<who>\w+) belongs to (?P<house>\w+)"))
def they_belong_to(table, who, house):
    assert (table.ledger.sheet(who).belongs_to or "nothing") == house


@then(parsers.re(r"the (?P<what>award|grant) to (?P<who>\w+) cannot be taken back alone"))
def something_rests_on_it(table, what, who):
    [entry] = [entry for entry in table.ledger.log(who) if entry.kind == _KINDS[what]]
    table.refused(f"undo {entry.number}", "has-dependents")


@when(parsers.re(r"the GM takes back the grant to (?P<who>\w+), keeping what rested on it"))
def the_grant_is_undone(table, who):
    [entry] = [entry for entry in table.ledger.log(who) if entry.kind.endswith("-granted")]
    table.refused(f"undo {entry.number}", "has-dependents")
    table.do(f"undo {entry.number} --keep")


@then("the first house rule cannot be taken back alone")
def a_later_rule_rests_on_it(table):
    first, *_ = [entry for entry in table.ledger.log() if entry.kind == "rules-adopted"]
    table.refused(f"undo {first.number}", "has-dependents")
