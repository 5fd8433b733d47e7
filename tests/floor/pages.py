"""What the tests of the floor's pages share."""

from tests.web.hosting import PINS, overflows_sideways, resize, serious_findings, small_targets

MARKUP = "<img src=x onerror=alert(1)>"


def enter(page, url, role):
    page.goto(url)
    type_pin(page, role)


def type_pin(page, role):
    page.locator("input[type=password]").fill(PINS[role])
    page.keyboard.press("Enter")


def assert_usable(page):
    assert serious_findings(page) == []
    for screen in ("phone", "upright", "landscape"):
        resize(page, screen)
        assert (small_targets(page), overflows_sideways(page)) == ([], False), screen
