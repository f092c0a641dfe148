def test_a_redo_brings_back_a_debt_that_the_gm_had_kept(start):
    ledger = start("freeform", "new Kit\naward Kit 5\naward Kit 5\nspend Kit 2\nspend Kit 5")
    [kept] = ledger.do("undo 3 --keep").kept
    ledger.do("undo 5")
    assert ledger.sheet("Kit").kept == []
    ledger.do("redo")
    sheet = ledger.sheet("Kit")
    assert (sheet.values["experience"], sheet.kept) == (-2, [kept.number])
    assert ledger.audit().problems == []
