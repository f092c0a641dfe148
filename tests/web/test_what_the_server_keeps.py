"""Answers that are given again: to a repeated form, for an unchanged page, and from a browser's own cache."""

import asyncio
import mimetypes
import re

import httpx

from ledger.access import SharedCampaign
from ledger.web import assets
from ledger.web.answers import OVERHEAD, Answer, Answers
from tests.web.conftest import URL


def test_a_form_that_is_no_command_gets_its_first_answer_again(served):
    gm = served.browser("GM")

    def invite(key):
        return gm.post(f"{served.home}/desk/invite", data={"name": "Di"}, headers={"Ledger-Key": key}).text

    first = invite("one press")
    assert invite("one press") == first != invite("another")
    stranger = served.client().post(f"{served.home}/desk/invite", headers={"Ledger-Key": "one press"})
    assert stranger.status_code == 401


def test_a_repeat_that_overtakes_its_original_waits_for_it(served):
    headers = {"Authorization": f"Bearer {served.tokens['GM']}", "Ledger-Key": "pressed four times"}

    async def at_once():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(served.app), base_url=URL, headers=headers
        ) as gm:
            return await asyncio.gather(
                *(gm.post(f"{served.home}/desk/invite", data={"name": "Di"}) for _ in range(4))
            )

    [(status, _)] = {(answer.status_code, answer.text) for answer in asyncio.run(at_once())}
    assert status == 200


def test_a_page_is_drawn_again_only_when_something_has_changed(served):
    def drawing(name):
        return re.search(
            r'name="nonce" value="(\w+)"', served.client(name).get(f"{served.home}/do?verb=note").text
        )[1]

    first = drawing("Ann")
    assert drawing("Ann") == first != drawing("Bo")
    served.ledger.do("award Mira 1")
    assert drawing("Ann") != first


def test_a_kept_page_is_not_given_to_someone_who_may_no_longer_see_it(served):
    ann, sheet = served.client("Ann"), f"{served.home}/characters/Tam"
    assert ann.get(sheet).status_code == 200
    served.client("GM").patch(f"{served.api}/settings", json={"private_sheets": True})
    assert ann.get(sheet).status_code == 403
    assert ann.get(served.home).status_code == 200
    served.client("GM").delete(f"{served.api}/members/Ann")
    assert ann.get(served.home).status_code == 401


def test_onlookers_share_a_drawing_of_a_sheet_and_its_player_does_not(served):
    served.tokens["<Di>"] = SharedCampaign(served.ledger).invite("<Di>").token
    served.do("Ann", "new Kit")
    for who in ("Mira", "Kit"):
        bo, di, ann = (
            served.client(x).get(f"{served.home}/characters/{who}").text for x in ("Bo", "<Di>", "Ann")
        )
        assert di == bo.replace('"member">Bo<', '"member">&lt;Di&gt;<') != bo
        assert ("Edit details" in ann, "Edit details" in di) == (True, False)


def test_an_open_sheet_is_drawn_again_only_for_what_bears_on_it(served):
    ann = served.client("Ann")

    def after(line):
        page = ann.get(f"{served.home}/characters/Mira").text
        since, shows = re.search(r'data-revision="(.*?)" data-shows="(.*?)"', page).groups()
        served.do("GM", line)
        return ann.get(f"{served.home}/revision", params={"since": since, "shows": shows}).headers[
            "ledger-outcome"
        ]

    lines = ["award Tam 1", "award Mira 1", "transfer Tam Mira 1 money", "session", "undo 7 --cascade"]
    assert [after(line) == "unaffected" for line in lines] == [True, False, False, False, False]


def test_the_oldest_answers_make_room():
    answers = Answers(2 * OVERHEAD)
    for key in "abac":
        answers.keep(key, Answer())
    assert [key for key in "abc" if answers.get(key)] == ["a", "c"]


def test_a_sheet_is_light_and_what_it_loads_is_kept_for_good(served):
    ann = served.client("Ann")
    page = ann.get(f"{served.home}/characters/Mira")
    linked = re.findall(r'"(/static/[^"]+)"', page.text)
    scripts = [f"{assets.PREFIX}/{file.name}" for file in assets.FOLDER.glob("*.js")]
    files = [ann.get(path) for path in {*linked, *scripts, f"{assets.PREFIX}/vendor/alegreya-latin.woff2"}]
    assert {file.headers["cache-control"] for file in files} == {assets.FOREVER}
    assert page.headers["content-encoding"] == "gzip"
    assert sum(int(one.num_bytes_downloaded) for one in (page, *files)) < 110_000


def test_scripts_are_served_as_scripts_whatever_the_system_calls_them(served):
    mimetypes.add_type("text/plain", ".js")
    assets.Assets(assets.FOREVER)  # as a server does when it starts
    assert (
        served.client().get(f"{assets.PREFIX}/ledger.js").headers["content-type"].startswith("text/javascript")
    )


def test_a_phone_is_told_how_to_keep_the_campaign_on_its_home_screen(served):
    ann = served.browser("Ann")
    manifest = ann.get(re.search(r'rel="manifest" href="([^"]+)"', ann.get(served.home).text)[1]).json()
    assert (manifest["name"], manifest["start_url"]) == ("The Ford", served.home)
    assert [ann.get(icon["src"]).headers["content-type"] for icon in manifest["icons"]] == ["image/png"] * 2
