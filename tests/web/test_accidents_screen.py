from playwright.sync_api import expect

from tests.web import states
from tests.web.hosting import hosting, site_of
from tests.web.test_cash_game_screen import tap


def test_the_dealer_is_walked_through_an_early_turn(page):
    with hosting(site_of(states.early_turn())) as url:
        page.goto(url)
        tap(page, "Cards early")
        remedy = page.locator("#warning .remedy")
        expect(remedy).to_contain_text("Set the early card aside, and finish the betting. (M5)")
        expect(page.locator("#board [data-place]")).to_have_count(3)
        tap(page, "Call 10", "Call 10")
        expect(remedy).to_contain_text("Burn, and deal the next card as the turn.")


def test_keying_on_answers_the_question(page):
    with hosting(site_of(states.early_turn())) as url:
        page.goto(url)
        tap(page, "Call 10")
        expect(page.locator("#headline")).to_have_text("Seat 5 to act")
        tap(page, "Call 10")
        expect(page.locator("#headline")).to_have_text("Seat 1 acts first")
        expect(page.locator("#warning")).to_be_empty()


def test_an_exposed_seventh_card_is_recorded_and_named(page):
    with hosting(site_of(states.sixth_street())) as url:
        page.goto(url)
        tap(page, "More", "Something went wrong")
        page.get_by_label("A seventh card was dealt face up").click()
        page.wait_for_timeout(400)
        tap(page, "Seat 7")
        page.click("#deck [data-card='Kd']")
        expect(page.locator("#next")).to_contain_text("Seventh street: seat 7 acts first (S13)")
