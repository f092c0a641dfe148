"""What someone does in a browser."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def press(where, name):
    where.get_by_role("button", name=name, exact=True).or_(
        where.get_by_role("link", name=name, exact=True)
    ).click()


def recorded(page, act):
    """Does something that writes, and waits until the page shows it."""
    before = page.locator("#page").get_attribute("data-revision")
    act()
    expect(page.locator("#page")).not_to_have_attribute("data-revision", before)
