"""A form whose answer was lost is sent again to a server that remembers nothing of it."""

from ledger.access import SharedCampaign
from tests.stores import BOTH_STORES


@BOTH_STORES
def test_a_campaign_is_started_once_and_its_founder_is_let_in(served):
    form = {"name": "Second", "rules": "freeform", "nonce": "one press"}
    first = served.browser("GM").post("/campaigns", data=form).headers["location"]
    browser = served.browser("GM")
    assert browser.post("/campaigns", data=form).headers["location"] == first
    assert browser.get(f"{first}/desk").status_code == 200
    assert len(served.app.state.directory.campaigns()) == 3


def test_the_repeat_does_not_let_a_revoked_founder_back_in(served):
    form = {"name": "Second", "rules": "freeform", "nonce": "one press"}
    home = served.browser("GM").post("/campaigns", data=form).headers["location"]
    second = served.app.state.directory.shared(home.removeprefix("/c/"))
    second.invite("Heir", gm=True)
    second.revoke("GM")
    assert served.browser("GM").post("/campaigns", data=form).status_code == 409


def test_an_invitation_sent_again_makes_one_member_and_shows_a_link_that_works(served):
    for _ in range(2):
        answer = served.client("GM").post(
            f"{served.home}/desk/invite", data={"name": "Di", "nonce": "one press"}
        )
    token = answer.text.split("/join/")[1].split('"')[0]
    assert served.client().get(f"/join/{token}").status_code == 303
    assert [one.name for one in SharedCampaign(served.ledger).members()].count("Di") == 1
