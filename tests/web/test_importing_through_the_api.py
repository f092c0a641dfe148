"""The API takes an import's options, and shows its reading beside a refusal."""

LOG = "Date,Type,Points,Tips\n2026-01-03,Award,4,20\n2026-01-04,Odd job,1,7\n"


def test_a_refusal_has_the_reading_and_options_settle_it(served):
    gm, asked = served.client("GM"), {"filename": "log.csv", "character": "Mira"}
    refused = gm.post(f"{served.api}/import", params=asked, content=LOG).json()
    assert ["--means", "Odd job=spent"] in [one["words"] for one in refused["error"]["actions"]]
    assert [one["role"] for one in refused["reading"]["tabs"][0]["columns"]] == [
        "date",
        "kind",
        "amount",
        "ignored",
    ]

    settled = asked | {"means": "Odd job=spent", "column": ["Points=ignored", "Tips=amount:points"]}
    report = gm.post(f"{served.api}/import", params=settled, content=LOG).json()
    assert [entry["amounts"] for entry in report["entries"]] == [{"points": 20}, {"points": -7}]
    assert report["begun"] == report["entries"][0]["number"] - 1


def test_the_page_keeps_a_refusals_hint(served):
    form, path = {"text": "Name,Points\nMirra,1\n"}, served.api.replace("/api/campaigns", "/c")
    page = served.client("GM").post(f"{path}/desk/import", data=form, headers={"Ledger-Panel": "1"})
    assert page.status_code == 422
    assert all(words in page.text for words in ("Did you mean Mira?", "Book it to Mira", "make them"))
