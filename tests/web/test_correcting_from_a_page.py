"""Amend, undo and their refusals, through the forms that a page shows."""

import pytest

from ledger.access import SharedCampaign
from ledger.service.demo import demo_of, demos, play
from tests.web.forms import Panel


def amend(served, number, member="GM"):
    return Panel.at(served.client(member), f"{served.home}/amend/{number}")


def undo(served, entries, member="GM"):
    return Panel.at(served.client(member), f"{served.home}/do?verb=undo&entries={entries}&preview=1")


def last(served, line):
    return served.ledger.do(line).entries[-1].number


def mira(served, key):
    return served.ledger.sheet("Mira").values[key]


@pytest.mark.parametrize("pack", demos())
def test_every_kind_of_entry_has_a_form_that_changes_only_what_is_changed(served, tmp_path, pack):
    with play(demo_of(pack), tmp_path / "demo.ledger") as ledger:
        served.tokens["host"] = (shared := SharedCampaign(ledger)).invite("GM", gm=True).token
        by_kind = {entry.kind: entry.number for entry in ledger.log()}
    forms = 0
    for kind, number in by_kind.items():
        form = Panel.at(served.client("host"), f"/c/{shared.id}/amend/{number}")
        if kind in ("campaign-started", "rules-adopted", "entries-corrected"):
            continue
        assert 'name="line"' not in form.response.text, kind
        assert "Nothing was changed" in form.press("Preview").words, kind
        field = {"note-made": "text", "character-created": "name"}.get(kind, "note")
        preview = form.press("Preview", {field: "Told otherwise"})
        assert "Told otherwise" in preview.words and "Confirm" in preview.words, (kind, preview.words)
        assert ("Before After" in preview.words) == (field == "name"), (kind, preview.words)
        forms += 1
    assert forms > 4


def test_an_amended_purchase_keeps_its_price_and_shows_the_sheet_before_and_after(served):
    served.ledger.do("award Mira 20 money")
    form = amend(served, last(served, "buy Mira rope --price 7 --note Haggled"))
    preview = form.press("Preview", {"items": "Lamp"})
    assert "Lamp — held" in preview.words and "Rope held —" in preview.words
    preview.press("Confirm")
    [bought] = served.ledger.log(kind="item-bought")
    assert (mira(served, "money"), bought.note) == (23, "Haggled")


def test_a_lesson_keeps_its_teacher(served):
    form = amend(served, last(served, "raise Mira swords --teacher Tam"))
    assert '<option value="tam" selected>' in form.response.text
    form.press("Preview", {"note": "By the river"}).press("Confirm")
    assert (mira(served, "swords"), mira(served, "downtime")) == (1, 13)


def test_what_is_emptied_in_a_session_is_emptied(served):
    form = amend(served, last(served, "session Bridge --game-date Spring --with Mira --note Wet"))
    form.press("Preview", {"title": "", "game_date": "", "present": None, "note": ""}).press("Confirm")
    session = served.ledger.sessions()[-1]
    assert (session.title, session.game_date, session.present) == (None, None, [])
    assert not [entry for entry in served.ledger.log() if entry.note == "Wet"]


def test_a_secret_stays_one_unless_it_is_unticked(served):
    form = amend(served, last(served, "note Mira 'The steward' --secret"))
    form.press("Preview", {"text": "The cook"}).press("Confirm")
    [note] = served.ledger.log(kind="note-made")
    assert (note.note, note.secret) == ("The cook", True)
    amend(served, note.number).press("Preview", {"secret": None}).press("Confirm")
    assert [one.secret for one in served.ledger.log(kind="note-made")] == [False]


def test_an_entry_is_moved_to_another_session(served):
    served.ledger.do("session Second")
    number = last(served, "award Mira 2 --note Late")
    form = Panel.at(served.client("GM"), f"{served.home}/amend/{number}?only=for")
    form.press("Preview", {"for_session": "s1"}).press("Confirm")
    assert [entry.session for entry in served.ledger.log() if entry.note == "Late"] == [1]


def test_later_entries_are_taken_back_or_kept_as_the_gm_chooses(served):
    award = last(served, "award Mira 1")
    served.ledger.do("raise Mira lore=5 stealth")
    preview = undo(served, award)
    assert "1 later entry cannot stand after this, and will go too" in preview.words

    kept = preview.press("Keep them instead")
    assert "will be kept and marked" in kept.words and "Take them back instead" in kept.words
    kept.press("Confirm")
    assert (mira(served, "points"), mira(served, "stealth")) == (-1, 1)
    assert "It was kept" in served.client("Ann").get(f"{served.home}/characters/Mira").text


def test_a_cascade_is_put_back_as_one_act_from_its_toast(served):
    award = last(served, "award Mira 1")
    served.ledger.do("raise Mira lore=5 stealth")
    toast = undo(served, award).press("Confirm")
    assert (mira(served, "points"), mira(served, "stealth")) == (0, 0)
    toast.follow("Put it back").press("Confirm")
    assert (mira(served, "points"), mira(served, "stealth")) == (0, 1)


def test_an_amend_is_undone_from_its_toast(served):
    toast = amend(served, last(served, "award Mira 1")).press("Preview", {"amount": "4"}).press("Confirm")
    assert mira(served, "points") == 9
    toast.follow("Undo").press("Confirm")
    assert mira(served, "points") == 6


def test_editing_details_leaves_what_someone_else_changed_meanwhile(served):
    form = Panel.at(served.client("Ann"), f"{served.home}/do?verb=set&who=mira")
    served.ledger.do("set Mira concept='A ferry guard'")
    form.press("Preview", {"fields.name": "Myra"}).press("Confirm")
    assert served.ledger.sheet("Myra").notes == {"concept": "A ferry guard"}


def test_a_refusal_offers_its_hint_as_a_form_and_names_no_rule(served):
    served.ledger.do("new Kit")
    refusal = Panel.at(served.client("GM"), f"{served.home}/do?verb=burn&who=kit&preview=1")
    assert "still-in-creation" not in refusal.words and "ledger " not in refusal.words
    refusal.follow("Finish it").press("Record")
    assert served.ledger.sheet("Kit").phase == "play"


def test_the_gm_sets_the_refused_rule_aside_without_knowing_its_name(served):
    served.ledger.run("new Kit\nfinish Kit\naward Kit 1")
    refusal = Panel.at(served.client("GM"), f"{served.home}/do?verb=raise&who=kit&traits=swords&preview=1")
    refusal.press("Preview the exception", {"note": "A montage"}).press("Confirm")
    assert served.ledger.sheet("Kit").values["swords"] == 1
