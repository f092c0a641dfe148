from ledger.exchange.imports import import_file

LOG = b"Date,Character,XP\n2026-01-05,Kit,4\n2026-02-01,Kit,1\n2026-03-01,Kit,2\n"


def test_rows_that_follow_the_first_entry_directly_count_from_their_own_days(start):
    ledger = start("freeform", "session One --date 2026-05-01")
    import_file(ledger, LOG, "xp.csv")
    points = "2026-01-31", "2026-02-01", "before 2026-03-01", "s0", None
    assert [ledger.sheet("Kit", at, corrected=True).values["experience"] for at in points] == [4, 5, 5, 7, 7]
    assert ledger.sheet("Kit", "before 6", corrected=True).values["experience"] == 4
