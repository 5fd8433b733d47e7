from playwright.sync_api import expect

from tests.web import states
from tests.web.hosting import hosting, site_of
from tests.web.test_one_hand import tap_cards


def tap(page, *labels):
    for label in labels:
        page.get_by_role("button", name=label, exact=True).click()
        page.wait_for_timeout(400)  # a second tap at once would count as a slip


def test_a_straddled_hand_is_run_twice_raked_and_tipped(page):
    dealer = states.cash_game()
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        tap(page, "More", "Straddle …", "Seat 8 straddles 6")
        expect(page.locator("#headline")).to_have_text("Seat 1 acts first")
        dealer.key("r25 c f f f f")
        dealer.tap_in("0:Kd 8s 2c")
        dealer.key("a c")
        expect(page.locator("#summary")).to_contain_text("rake 5 + jackpot 1")
        tap(page, "Run it twice")
        expect(page.locator("#headline")).to_have_text("Deal the first run")
        page.keyboard.press("t")
        tap_cards(page, "4h 9d Qd 3c As Ah Qs Qh")
        expect(page.locator("#standings span")).to_have_text(
            ["Take rake 5 + jackpot 1", "Pay seat 1: 85", "Pay seat 2: 85"]
        )
        expect(page.locator("dialog")).to_have_count(0)
        tap(page, "Tip …", "Seat 2", "Tip 2")
        expect(page.locator("#seat-2 .stack b")).to_have_text("298")


def test_a_chop_and_then_a_bomb_pot_with_two_boards(page):
    dealer = states.folded_to_the_blinds()
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        tap(page, "Chop")
        expect(page.locator("#headline")).to_have_text("The blinds chop")
        tap(page, "Next hand", "More", "Bomb pot …", "Two boards", "Each 15")
        expect(page.locator("#headline")).to_have_text("Bomb pot: deal both flops")
        page.keyboard.press("t")
        tap_cards(page, "Kd 8s 2c Qd Jd 3h")
        expect(page.locator("[data-second-board] [data-place]")).to_have_count(3)
        expect(page.locator("#headline")).to_have_text("Seat 2 acts first")
