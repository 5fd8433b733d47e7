"""In Chromium: amounts as dealers type them into Ask, Other and the number pad."""

from playwright.sync_api import expect

from tests.support import table_for
from tests.web.hosting import hosting, site_of

# The big blind, the field, what is typed, and what the form says of it.
READINGS = [
    ("100", "bets", "100,300", "bets of 100, then 300."),
    ("50", "bets", "50, 150", "bets of 50, then 150."),
    ("500", "bets", "1,000,2,500", "bets of 1,000, then 2,500."),
    ("100", "bets", "1,500 $3,000", "bets of 1,500, then 3,000."),
    ("200", "bets", "25,500", "could be one amount or two. Write 25500, or 25 500."),
    ("1,000", "chips", "500,100", "chips of 500 + 100."),
    ("10", "chips", "25,100+0.50", "chips of 25 + 100 + 0.50."),
    ("10", "chips", "5,000", "one chip of 5,000."),
    ("10", "chips", "1.000", "“1.000” can be read two ways."),
    ("10", "to", "12,500", "12,500 named."),
    ("10", "to", "2,50", "“2,50” is not an amount."),
]


def test_amounts_are_read_back_and_a_doubtful_one_is_not_sent(page):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 2000), "no-limit")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        expect(page.locator("#keys button").first).to_be_visible()
        page.click("#open-ask")
        page.fill("#ask [name=bets]", "")
        for size, field, typed, reading in READINGS:
            page.fill("#ask [name=size]", size)
            page.fill(f"#ask [name={field}]", typed)
            expect(page.locator("#answer")).to_contain_text(reading)
            page.fill(f"#ask [name={field}]", "")
        page.fill("#ask [name=bets]", "100,300")
        page.fill("#ask [name=chips]", "500,100")
        expect(page.locator("#answer")).to_have_text(
            "✓ Legal: a raise to 600 N1 Read as bets of 100, then 300; chips of 500 + 100."
        )
        page.keyboard.press("Escape")

        page.get_by_role("button", name="Other …").click()
        page.fill("#other [name=chips]", "1.000")
        page.keyboard.press("Enter")
        expect(page.locator("#notice")).to_contain_text("can be read two ways")
        page.fill("#other [name=chips]", "500,100")
        expect(page.locator("#other output")).to_have_text("Read as chips of 500 + 100.")
        page.keyboard.press("Enter")
        expect(page.locator("#why")).to_contain_text("raise to 600")
