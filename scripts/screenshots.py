"""Retakes every picture in docs/images, from the demo campaign: python -m scripts.screenshots"""

import io
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs/images"
COMPUTER: ViewportSize = {"width": 1180, "height": 820}
PHONE: ViewportSize = {"width": 390, "height": 820}
GAP = 24
CHARACTER = "Brynna Rivers"


def ledger(store: Path, *words: str) -> list[str]:
    return [sys.executable, "-m", "ledger", "--store", str(store), "--json", *words]


@contextmanager
def served_demo() -> Iterator[tuple[str, str]]:
    """The GM's link and a player's, to a server that only this machine can reach."""
    with tempfile.TemporaryDirectory() as folder:
        store = Path(folder, "demo.ledger")
        subprocess.check_output(ledger(store, "demo"))
        with subprocess.Popen(ledger(store, "serve", "--port", "0"), stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                said = json.loads(server.stdout.readline())
                invite = ledger(store, "invite", "Ann", "--character", CHARACTER, "--url", said["url"])
                yield said["link"], json.loads(subprocess.check_output(invite))["link"]
            finally:
                server.terminate()


def signed_in(browser: Browser, link: str, size: ViewportSize) -> Page:
    page = browser.new_page(viewport=size, device_scale_factor=1.5, reduced_motion="reduce")
    page.goto(link)
    return page


def home(page: Page) -> str:
    """The address of the campaign that the page is in, which ends /c/ID."""
    return "/".join(page.url.split("/")[:5])


def propose(page: Page, link: str, line: str) -> None:
    commands = home(page).replace("/c/", "/api/campaigns/") + "/commands"
    token = link.rpartition("/")[2]
    assert page.request.post(commands, data={"line": line}, headers={"Authorization": f"Bearer {token}"}).ok


def picture(page: Page, path: str) -> Image.Image:
    response = page.goto(home(page) + path)
    assert response and response.ok, path
    page.evaluate("document.fonts.ready")
    return ImageOps.expand(Image.open(io.BytesIO(page.screenshot())).convert("RGBA"), 2, "#8a8378")


def save(name: str, *pictures: Image.Image) -> None:
    """Side by side, with few enough colours to keep the repository small."""
    whole = Image.new("RGBA", (sum(one.width + GAP for one in pictures) - GAP, pictures[0].height))
    left = 0
    for one in pictures:
        whole.paste(one, (left, 0))
        left += one.width + GAP
    whole.quantize().save(IMAGES / f"{name}.png", optimize=True)


def main() -> None:
    with served_demo() as (gm_link, player_link), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm, player = signed_in(browser, gm_link, COMPUTER), signed_in(browser, player_link, PHONE)
        sheet = f"/characters/{CHARACTER}"
        save("sheet", picture(gm, sheet), picture(player, sheet))
        save("timeline", picture(gm, "/timeline?at=s8"))
        save(
            "phones",
            picture(player, sheet),
            picture(player, f"{sheet}/why/health-max"),
            picture(player, f"{sheet}/options"),
        )
        save("log", picture(gm, "/log"))
        propose(player, player_link, 'award Brynna 5 --note "Held the bridge alone"')
        save("desk", picture(gm, "/desk"))


if __name__ == "__main__":
    main()
