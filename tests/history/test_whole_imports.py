from ledger.service import Author
from tests.exchange.files import bring

LOG = "Date,Character,XP\n2026-01-05,Kit,4\n2026-02-01,Kit,1\n2026-03-01,Kit,2\n"


def test_a_receipt_names_the_import_and_not_each_of_its_rows(start):
    ledger = start("freeform", "new Kit")
    bring(ledger, LOG)
    [row] = ledger.do("undo 5").undone
    assert row.kind == "row-imported"
    undo = ledger.do("undo 3")
    assert [entry.kind for entry in undo.undone] == ["import-begun"]
    assert [(change.key, change.before, change.after) for change in undo.characters[0].changes] == [
        ("experience", 6, 0)
    ]
    assert [entry.kind for entry in ledger.do("redo").restored] == ["import-begun"]


def test_a_redaction_withholds_an_imported_holdings_own_words(start, tmp_path):
    played, moved = start("fate", "new Ash"), start("fate", at=tmp_path / "moved.ledger")
    played.do('grant Ash "mild:Owes the ferryman!" --note Hurt')
    bring(moved, played.sheet("Ash").model_dump_json(), "sheet.json")
    [opening] = moved.log(kind="balance-opened")
    assert "so it stays: owes-the-ferryman" in moved.do(f"redact {opening.number}").remark
    assert "Owes the ferryman!" in moved.sheet("Ash").model_dump_json()
    assert "Owes the ferryman" not in moved.by(Author("Ann", gm=False)).sheet("Ash").model_dump_json()
