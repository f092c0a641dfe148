"""Asking why about a whole family of holdings, such as the knacks."""


def test_why_counts_what_is_held_of_a_family(start):
    ledger = start("talent", "new Bo")
    assert ledger.why("Bo", "knack").value == 0
    ledger.do("take Bo tough")
    found = ledger.why("Bo", "knack")
    assert (found.value, found.shown, len(found.entries)) == (1, "held", 1)
