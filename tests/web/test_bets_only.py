"""In Chromium: a hand in which only the bets are keyed."""

from playwright.sync_api import expect

from tests.support import table_for
from tests.web import states
from tests.web.hosting import hosting, site_of


def press(page, *names):
    for name in names:
        page.locator("dialog[open], body").last.get_by_role("button", name=name, exact=True).click()


def bets_only_table(betting):
    return table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), betting, keying="bets-only")


def test_in_limit_a_raise_is_one_tap_and_what_was_inferred_can_be_corrected(page):
    dealer = bets_only_table("limit")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        press(page, "Seat 4: Raise to 20")
        expect(page.locator("#headline")).to_have_text("The bet is 20")
        expect(page.locator("#seat-3 .bet")).to_have_text("10inferred")
        page.get_by_role("button", name="Actions").click()
        press(page, "Correct: seat 3 calls 10", "It folded")
        expect(page.locator("#seat-3")).to_have_attribute("data-status", "folded")
        press(page, "The flop is out", "Seat 2: Bet 10", "Seat 4 folded", "Seat 1 folded")
        expect(page.locator("#standings")).to_have_text("Pay seat 2: 60")
    assert dealer.stacks == {1: "480", 2: "540", 3: "500", 4: "480"}


def test_in_no_limit_the_seat_opens_the_keypad_and_out_of_turn_is_under_other(page):
    dealer = bets_only_table("no-limit")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        press(page, "Seat 4: Raise to …", "Chip of 25", "Chip of 5", "Chip of 5", "OK")
        expect(page.locator("#headline")).to_have_text("The bet is 35")
        press(page, "Other …", "Out of turn", "Seat 3", "Raise", "Chip of 100", "Rule on it")
        expect(page.locator("#rule")).to_have_text("A9")
        press(page, "Cancel", "Seat 2: Raise to …", "All-in 500")
        expect(page.locator("#headline")).to_have_text("The bet is 500")


def test_a_fold_in_doubt_is_one_question_with_two_keys(page):
    dealer = states.late_fold()
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        expect(page.locator("#keys button")).to_have_text(["It called", "It folded first"])
        press(page, "It called")
        expect(page.locator("#headline")).to_have_text("Deal the flop")
    assert dealer.stacks[3] == "490"
