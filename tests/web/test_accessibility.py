"""Every page and panel, checked with axe, and read for words that belong in a terminal."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe

from ledger.access import SharedCampaign
from ledger.service.demo import demo_of, play
from tests.web.browsing import press
from tests.web.routes import ROUTES

FILLED = {
    "who": "Brynna",
    "key": "longsword",
    "item": "longsword",
    "holding": "tough",
    "number": "200",
    "procedure": "burn",
}
MORE = [
    "/characters/Brynna?at=s2", "/characters/Brynna/why/health", "/characters/Brynna/options?family=benefit",
    "/characters/Draft/create", "/characters/Draft/create?step=abilities",
    "/do?verb=finish&who=draft&preview=1",
    "/do?verb=grant", "/do?verb=lose&who=brynna&only=health", "/do?verb=undo&entries=200&preview=1",
    "/do?verb=transfer&who=brynna", "/characters/Nobody",
]  # fmt: skip
NO_PAGES = ("/revision", ".webmanifest", "/portrait", "/do", "/create", ".csv", "/download", "/rules/add")
SERVING_A_FORK = "ledger --store FILE serve"  # which only a terminal can do
FOR_THE_TERMINAL = re.compile(r"(?<!\w)--[a-z]+|\bledger [a-z]+ [A-Z]{2}|\[[a-z]+(-[a-z]+)+\]|\w_\w|//")


@pytest.fixture(scope="module")
def link(folder, server):
    with play(demo_of("chronicle"), folder / "demo.ledger") as ledger:
        ledger.run("new Draft\nset Draft age=20\nraise Draft agility")
        shared = SharedCampaign(ledger)
        return shared.invite("GM", gm=True, url=server.url).link


def addresses(width):
    pages = (route.path for route in ROUTES if route.method == "GET" and route.path.startswith("/c/"))
    found = [path.format(id="", **FILLED).removeprefix("/c/") for path in pages if not path.endswith(NO_PAGES)]
    return found + MORE if width < 500 else [one for one in found if one.count("/") < 3]


@pytest.mark.parametrize(("width", "scheme"), [(390, "light"), (1280, "dark")])
def test_axe_finds_nothing_and_nothing_is_meant_for_a_terminal(browser, link, width, scheme):
    context = browser.new_context(
        viewport={"width": width, "height": 800}, color_scheme=scheme, bypass_csp=True
    )
    (page := context.new_page()).goto(link)
    home, axe, found = page.url, Axe(), []
    for address in [*(home + one for one in addresses(width)), home.rpartition("/c/")[0] + "/campaigns"]:
        page.goto(address)
        for violation in axe.run(page).response["violations"]:
            found.append((address.removeprefix(home), violation["id"], violation["nodes"][0]["html"][:120]))
        if words := FOR_THE_TERMINAL.search(page.locator("main").inner_text().replace(SERVING_A_FORK, "")):
            found.append(
                (address.removeprefix(home), "terminal", words.string[max(words.start() - 40, 0) :][:90])
            )
        if page.evaluate("document.documentElement.scrollWidth") > width:
            found.append((address.removeprefix(home), "too wide", ""))
    context.close()
    assert not found, "\n".join(map(str, found))


def test_axe_finds_nothing_in_an_open_panel_a_toast_or_the_notice_of_a_lost_signal(browser, link):
    context = browser.new_context(viewport={"width": 390, "height": 800}, bypass_csp=True)
    (page := context.new_page()).goto(link)
    axe, found = Axe(), []
    press(page, "Osric Vane")
    for control, shows in (("Lose Health", "dialog[open]"), ("11", "#toast .said"), ("Undo", ".confirming")):
        press(page.locator("dialog[open]") if control == "11" else page, control)
        page.locator(shows).wait_for()
        found += axe.run(page).response["violations"]
    context.set_offline(True)
    press(page, "Confirm")
    page.locator(".delivery:visible").wait_for()
    found += axe.run(page).response["violations"]
    context.close()
    assert not [(one["id"], one["nodes"][0]["html"][:120]) for one in found]
