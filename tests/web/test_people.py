"""In Chromium: two screens at once, a double tap, a stale page, and each role's limits."""

import pytest
from playwright.sync_api import expect

from tableside.web.access import Access
from tableside.web.pins import Pins
from tests.support import table_for, until
from tests.web import states
from tests.web.hosting import (
    PINS,
    hosting,
    quick_pins,
    serious_findings,
    site_of,
    small_targets,
    with_floor,
)

MOVED_ON = "The table has moved on"


@pytest.fixture
def dealer():
    return table_for("holdem", dict.fromkeys(range(1, 7), 200), stakes={"buy_in": 100})


def moves(dealer):
    return [move.verb for move in dealer.table.hand.record.moves]


def opened(page, url):
    page.goto(url)
    expect(page.locator("#headline")).to_have_text("Seat 3 acts first")
    return page


def stop_the_clock(page):
    """So that two taps are as close together as the test says, however slow the machine."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def centre(page, part):
    box = page.locator(part).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_two_screens_that_key_one_call_at_once_make_one_call(new_page, dealer):
    with hosting(site_of(dealer)) as url:
        pages, held = [opened(new_page(), url) for _ in range(2)], []
        for page in pages:
            page.route("**/api/command", lambda route: held.append(route))
            with page.expect_request("**/api/command"):
                page.get_by_role("button", name="Call 10").click()
        until(lambda: pages[0].title() and len(held) == 2)  # any call lets Playwright's events in
        for route in held:
            route.continue_()
        for page in pages:
            expect(page.locator("#headline")).to_have_text("Seat 4 to act")
        told = until(lambda: [page for page in pages if MOVED_ON in page.text_content("#notice")])
        assert (moves(dealer), len(told)) == (["call"], 1)


@pytest.mark.parametrize("second_tap", ["at once", "once the keys are the next player's"])
def test_a_double_tap_folds_one_seat(page, dealer, second_tap):
    stop_the_clock(page)
    with hosting(site_of(dealer)) as url:
        fold = centre(opened(page, url), "#keys button")
        page.mouse.click(*fold)
        if second_tap != "at once":
            expect(page.locator("#headline")).to_have_text("Seat 4 to act")
            page.clock.run_for(300)
        page.mouse.click(*fold)
        expect(page.locator("#notice")).to_have_text("A double tap counts once.")
        page.clock.resume()
        expect(page.locator("#headline")).to_have_text("Seat 4 to act")
        page.get_by_role("button", name="Call 10").click()
        expect(page.locator("#headline")).to_have_text("Seat 5 to act")
        assert moves(dealer) == ["fold", "call"]


def test_a_tap_that_lands_just_after_another_screens_is_not_the_next_players(page, dealer):
    stop_the_clock(page)
    with hosting(site_of(dealer)) as url:
        fold = centre(opened(page, url), "#keys button")
        dealer.key("f")
        expect(page.locator("#headline")).to_have_text("Seat 4 to act")
        page.mouse.click(*fold)
        expect(page.locator("#notice")).to_contain_text("That tap did not count")
        page.clock.resume()
        page.get_by_role("button", name="Call 10").click()
        expect(page.locator("#headline")).to_have_text("Seat 5 to act")
        assert moves(dealer) == ["fold", "call"]


def test_a_menu_left_open_does_not_rebuy_a_second_time(page, dealer):
    with hosting(site_of(dealer)) as url:
        opened(page, url).get_by_label("Seat 4 options").click()
        dealer.tap("seat", seat=4, do="rebuy", amount=10_000)
        expect(page.locator("#seat-4")).to_contain_text("300")
        page.get_by_role("button", name="Rebuy 100").click()
        expect(page.locator("#notice")).to_contain_text(MOVED_ON)
        assert dealer.stacks[4] == "300"


def test_a_page_that_missed_a_hand_cannot_act_in_the_next(page, dealer):
    dashboard = site_of(dealer)
    with hosting(dashboard) as url:
        opened(page, url)
        last_heard = dashboard.state()
        dashboard.state = lambda: last_heard
        dealer.key("f f f f f")
        dealer.tap("next-hand")
        page.get_by_role("button", name="Call 10").click()
        expect(page.locator("#notice")).to_contain_text(MOVED_ON)
        assert (dealer.view["hand"], moves(dealer)) == (2, [])


def key_in(page, pin):
    for digit in pin:
        page.get_by_role("button", name=digit, exact=True).last.click()
    page.get_by_role("button", name="OK").click()


def test_each_role_is_refused_what_it_may_not_do(page, tmp_path):
    dealer = states.not_legal()
    quick_pins(tmp_path)
    access = Access(Pins(tmp_path))
    with with_floor(site_of(dealer), tmp_path) as site, hosting(site, access) as url:
        heading, notice = page.locator("h1"), page.locator("#notice")

        def assert_kept_from_the_floors_pages():
            for path in ("/setup", "/floor/hands", "/floor/report"):
                assert page.goto(url + path).status == 403
                expect(heading).to_have_text("This page needs the floor's PIN")
            page.get_by_role("link", name="Back").click()
            expect(heading).to_have_text("Seat 5: not legal")

        assert page.goto(url).status == 401
        key_in(page, "0000")
        expect(notice).to_have_text("That is not a PIN here.")
        assert (serious_findings(page), small_targets(page)) == ([], [])

        key_in(page, PINS["view"])
        expect(heading).to_have_text("Seat 5: not legal")
        expect(page.locator("#keys button, #undo, #next-hand, #break")).to_have_count(0)
        tap = {"type": "pause", "id": "a"}
        assert page.request.post(f"{url}/api/command", data=tap).status == 403
        assert_kept_from_the_floors_pages()
        page.click("#sign-out")

        expect(heading).to_have_text("Sign in to Tableside")
        key_in(page, PINS["dealer"])
        expect(heading).to_have_text("Seat 5: not legal")
        assert_kept_from_the_floors_pages()
        for pin, shown in [("dealer", "Seat 5: not legal"), ("floor", "Seat 1 to act")]:
            page.get_by_role("button", name="The floor lets it stand").click()
            expect(page.locator("#pin")).to_be_visible()
            with page.expect_response("**/api/command"):
                key_in(page, PINS[pin])
            expect(heading).to_have_text(shown)

        assert page.goto(f"{url}/setup").status == 403
        key_in(page, PINS["floor"])
        expect(heading).to_have_text("Set up this table")
