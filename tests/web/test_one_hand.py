"""In Chromium: Ask and the card grid, worked by taps alone."""

from playwright.sync_api import expect

from tests.support import Dealer, table_for
from tests.web import states
from tests.web.hosting import hosting, site_of


def press(page, *names):
    for name in names:
        page.locator("dialog").get_by_role("button", name=name, exact=True).click()


def tap_cards(page, cards):
    """All in one go, faster than the table can answer."""
    tap = "(all) => all.map((c) => document.querySelector(`#deck [data-card='${c}']`).click())"
    expect(page.locator("#deck")).to_be_visible()
    page.evaluate(tap, cards.split())


def test_ask_starts_from_the_table_and_answers_at_each_key(page):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 2000), "no-limit")
    dealer.key("r30")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        page.click("#open-ask")
        answer = page.locator("#answer")
        expect(answer).to_contain_text("May call 25, or raise to 50 up to 2,000")
        press(page, "Raise", "4", "5")
        expect(answer).to_contain_text("Not legal: the smallest raise is to 50, not 45")
        press(page, "Clear", "Raise", "Chip of 100")
        expect(answer).to_contain_text("call")
        expect(answer).to_contain_text("one chip of 100")
        page.route("**/api/ask", lambda route: None)  # the next answer never comes
        press(page, "Chip of 100")
        expect(answer).to_have_text("Read as bets of 10, then 30; chips of 100 + 100.")
    assert len(dealer.table.hand.record.moves) == 1


def test_ask_says_who_wins_and_changes_nothing(page):
    dealer = table_for("holdem", dict.fromkeys((1, 2), 2000), "no-limit")
    dealer.tap_in("0:Kd 8s 2c")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        page.click("#open-ask")
        press(page, "Who wins")
        answer = page.locator("#answer")
        expect(answer).to_have_text("The board needs 2 more cards")
        for card in ("4h", "Td", "As", "Ks", "8h", "8d"):
            page.click(f"#deck [data-card='{card}']")
        expect(answer).to_contain_text("Seat 2 wins Three eights is the best hand")
    assert (dealer.cards(0), dealer.cards(1)) == (["Kd", "8s", "2c"], [])


def test_with_no_camera_a_stud_street_is_one_tap_a_card(page):
    dealer = Dealer(camera=False, players=dict.fromkeys((2, 3, 5, 8), 200))
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        page.get_by_label("Cards at seat 2").click()
        tap_cards(page, "Kh 9s 3c Qd")
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")
        expect(page.locator("#picker")).to_have_count(0)
        page.click("#seat-2 .add")
        tap_cards(page, "2h")
        press(page, "Seat 3 has folded")
        tap_cards(page, "3d 7s")
        expect(page.locator("#headline")).to_have_text("Seat 5 acts first")
        expect(page.locator("#picker")).to_have_count(0)
    assert [dealer.cards(n) for n in (2, 3, 5, 8)] == [["Kh", "2h"], [], ["3c", "3d"], ["Qd", "7s"]]


def test_after_an_all_in_the_grid_goes_through_the_board_and_every_hand(page):
    with hosting(site_of(states.all_in_before_the_flop())) as url:
        page.goto(url)
        page.click("#board")
        tap_cards(page, "Kd 8s 2c 4h Td Ks Kh Qs Qh 8h 8d Ac Jc")
        expect(page.locator("#headline")).to_have_text(states.HEADLINES[states.holdem_showdown])


def test_in_open_face_the_grid_moves_on_with_the_turn(page):
    dealer = Dealer(camera=False, game="ofc", players={1: 100, 2: 100})
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        page.get_by_label("Cards at seat 1").locator("[data-row=back]").click()
        tap_cards(page, "As Ks Qs")
        expect(page.locator("#picker .laid [data-card]")).to_have_count(3)
        press(page, "Front")
        tap_cards(page, "2h 3h")
        expect(page.locator("#picker h2")).to_have_text("Seat 2, back row: which card was dealt?")
