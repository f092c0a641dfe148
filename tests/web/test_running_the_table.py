"""The evening's form, invitations, a purse and a death, through the forms that a page shows."""

from ledger.access import SharedCampaign
from ledger.views.forms.play import play_sheet
from tests.web.forms import Panel


def page(served, member, address):
    return Panel.at(served.client(member), served.home + address)


def values(served, key, *party):
    return [served.ledger.sheet(who).values[key] for who in party]


def test_a_latecomer_who_is_ticked_has_attended(served):
    served.ledger.do("session Bridge --with Mira")
    page(served, "GM", "/desk").press("Record the evening", {"begin": "", "who": "tam", "amount.points": "2"})
    assert served.ledger.sessions()[-1].present == ["Mira", "Tam"]
    assert values(served, "points", "Mira", "Tam") == [5, 7]


def test_a_new_session_begins_with_everyone_ticked_and_needs_someone(served):
    served.ledger.do("session Bridge --with Mira")
    desk = page(served, "GM", "/desk")
    assert 'value="yes" checked data-ticks="mira tam"' in desk.response.text
    assert "Nobody is ticked" in desk.press("Record the evening", {"who": None}).words
    assert served.ledger.about().sessions == 2


def test_the_evening_is_told_whole_and_undone_whole(served):
    given = {"begin": "yes", "title": "Bridge", "amount.points": "2", "amount.money": "3", "time": "1"}
    toast = page(served, "GM", "/desk").press("Record the evening", given)
    assert "Bridge" in toast.words and toast.response.text.count("<p>") == 7
    toast.follow("Undo").press("Confirm")
    assert (served.ledger.about().sessions, values(served, "money", "Mira", "Tam")) == (1, [10, 10])


def test_inviting_someone_to_a_character_that_is_played_asks_first(served):
    gm, asked = served.client("GM"), {"name": "Di", "characters": "mira"}
    assert "Mira is played by Ann" in gm.post(f"{served.home}/desk/invite", data=asked).text
    assert "Di" not in [one.name for one in SharedCampaign(served.ledger).members()]

    assert "QR code" in gm.post(f"{served.home}/desk/invite", data=asked | {"played": "hand"}).text
    played = {one.name: one.characters for one in SharedCampaign(served.ledger).members()}
    assert (played["Ann"], played["Di"]) == ([], ["Mira"])


def test_a_player_with_no_character_is_told_that_sheets_are_private(served):
    served.client("GM").patch(f"{served.api}/settings", json={"private_sheets": True})
    served.tokens["Di"] = SharedCampaign(served.ledger).invite("Di").token
    assert "You have no character yet Sheets are private" in page(served, "Di", "").words


def test_a_declined_request_stays_on_the_sheet_that_it_was_for(served):
    served.do("Ann", "new Kit")
    number = served.do("Ann", "award Mira 50").json()["proposal"]["id"]
    served.client("GM").post(f"{served.home}/proposals/{number}/decline", data={"remark": "Nice try"})
    assert "Declined: Mira" in (words := page(served, "Ann", "/characters/Mira").words) and "Nice try" in words
    assert "Nice try" not in page(served, "Ann", "/characters/Kit").words


def test_a_purse_is_made_and_shared_out_with_the_rest_kept(served):
    page(served, "GM", "").follow("New stash").press("Begin", {"name": "Purse"})
    served.ledger.do("award Purse 11 money")
    form = page(served, "Bo", "/characters/Purse").follow("Share out")
    preview = form.press("Preview", {"amount": "11", "what": "money", "taker": ["mira", "tam"]})
    assert "Purse keeps the odd 1" in preview.words
    preview.press("Confirm")
    assert values(served, "money", "Purse", "Mira", "Tam") == [1, 15, 15]


def test_made_up_gear_is_bought_with_its_kind(served):
    form = page(served, "GM", "/characters/Mira/options").follow("Other gear")
    form.press("Record", {"items": "Lamp", "price": "2", "properties.kind": "gear"})
    assert [(one.label, one.kind) for one in served.ledger.sheet("Mira").holdings][-1] == ("Lamp", "gear")


def test_a_death_shares_out_the_gear_and_leads_to_a_successor_on_a_share(served):
    served.ledger.run("new Purse --kind stash\nbuy Mira rope\ngive Mira Lamp\naward Mira 6")
    told = {"note": "Drowned", "gear": "purse", "heir.lamp": "tam", "money": "tam", "successor": "Kit"}
    toast = page(served, "GM", "/characters/Mira").follow("A death").press("Record the death", told)
    assert toast.response.headers["ledger-outcome"] == "done", toast.words
    gear = [[one.label for one in served.ledger.sheet(who).holdings] for who in ("Purse", "Tam")]
    assert (served.ledger.sheet("Mira").died, gear) == (True, [["Rope"], ["Lamp"]])
    assert values(served, "money", "Mira", "Tam") == [0, 16]

    assert served.do("Ann", "finish Kit").status_code == 200
    served.ledger.run("set Mira name=Myra")
    page(served, "GM", "/characters/Kit").follow("Give it").press("Confirm", {"note": "Her pupil"})
    assert values(served, "points", "Kit") == [5]
    assert "Give it" not in page(served, "GM", "/characters/Kit").words


def test_a_death_that_cannot_be_recorded_whole_writes_nothing_and_keeps_the_form(served):
    head = served.ledger.about().entries
    form = page(served, "Ann", "/characters/Mira/death")
    refused = form.press("Record the death", {"note": "Drowned", "successor": "Tam"})
    assert (refused.response.status_code, served.ledger.about().entries) == (422, head)
    assert "Drowned" in refused.words


def test_a_procedure_that_cannot_be_done_now_leaves_the_buttons_for_the_menu(served):
    def burning():
        found = served.ledger.view(play_sheet, "Mira", None, False, True)
        return "burn" in [one.verb for one in found.usual], "burn" in dict(found.menu["Record"])

    assert burning() == (True, False)
    served.ledger.do("spend Mira 2 luck")
    assert burning() == (False, True)
