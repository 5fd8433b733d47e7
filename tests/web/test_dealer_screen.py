"""The dealer's screen in Chromium: every state on every screen, faults, keys and speech."""

from math import atan2, tau

import pytest
from playwright.sync_api import expect

from tableside.journal.writer import Journal
from tableside.rules.sightings import View
from tableside.settings.values import Settings
from tests.support import Dealer, table_for
from tests.web import states
from tests.web.fit import faults_at_every_size, show_at
from tests.web.hosting import hosting, serious_findings, site_of

# Headless Chromium has no voices, so this one writes down what it is given to say.
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
speechSynthesis.speak = ({ text }) => spoken.push(text);
"""


def assert_usable(page):
    assert faults_at_every_size(page) == []
    assert serious_findings(page) == []


@pytest.mark.parametrize("state", states.HEADLINES, ids=lambda state: state.__name__)
def test_every_state_can_be_read_and_worked_on_every_screen(page, state):
    with hosting(site_of(state())) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text(states.HEADLINES[state])
        assert_usable(page)


@pytest.mark.parametrize(
    ("state", "openers"),
    [
        (states.ten_handed, ["t", "a", "o", "q", "g", "m", "?", "#seat-6 .name"]),
        (states.stud_showdown, ["1", "#standings + button", "q,text=Who wins"]),
        (states.bring_in, ["m,text=Something went wrong"]),
        (states.four_open_faces, ["3"]),
        (states.nine_pots, ["w", "#pots"]),
        (states.bets_only, ["o", "text=Actions"]),
        (states.folded_to_the_blinds, ["m", "#seat-1 .name"]),
        (states.two_boards, ["t", "#tip"]),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)
def test_every_dialog_can_too(page, state, openers):
    with hosting(site_of(state())) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text(states.HEADLINES[state])
        for steps in openers:
            for step in steps.split(","):
                page.keyboard.press(step) if len(step) == 1 else page.click(step)
            expect(page.locator("dialog")).to_be_visible()
            assert_usable(page)
            page.keyboard.press("Escape")
            expect(page.locator("dialog")).to_have_count(0)


def test_seats_go_clockwise_from_the_dealers_left_at_a_table_of_any_size(page):
    dealer = Dealer(camera=False, seats=2)
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        for count in range(2, 11):
            dealer.table.configure(Settings(seats=count))
            expect(page.locator(".seat")).to_have_count(count)
            assert (count, faults_at_every_size(page)) == (count, [])
            x, y = centre(page.locator("#table"))
            centres = map(centre, page.locator(".seat").all())
            from_dealer = [atan2(x - across, down - y) % tau for across, down in centres]
            assert from_dealer == sorted(from_dealer)


def centre(part):
    box = part.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_felt_shows_bets_markers_and_who_can_win_each_pot(page):
    dealer = table_for("holdem", {1: 500, 2: 40, 3: 500}, "no-limit")
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        dealer.key("r100 c a")
        expect(page.locator("#headline")).to_have_text("Seat 1 acts first")
        dealer.key("r50")
        expect(page.locator(".pot")).to_have_text(
            ["Main pot 120, for seats 1 2 3", "Side pot 1 170, for seats 1 3"]
        )
        expect(page.locator("#seat-1 .bet")).to_have_text("50")
        expect(page.locator("#seat-3").get_by_label("button")).to_be_visible()
        expect(page.locator(".seat[data-kind]")).to_have_id("seat-3")


def test_a_warning_and_the_panels_strip_leave_a_tablets_seats_their_keys(page):
    strip = {"ok": True, "text": "Panel connected.", "entry": "Keyed: 25_", "warnings": []}
    reports = {"panel": lambda: strip, "hub": lambda: {"connected": False}}
    with hosting(site_of(states.ten_handed(), reports=reports)) as url:
        page.goto(url)
        expect(page.locator("#warning")).to_contain_text("out of reach")
        assert faults_at_every_size(page) == []
        for size in ("landscape", "upright"):
            show_at(page, size)
            expect(page.locator(".seat .fold")).to_have_count(10)


def test_on_a_phone_a_seat_is_one_key_whose_menu_folds_it(page):
    with hosting(site_of(states.ten_handed())) as url:
        page.goto(url)
        show_at(page, "phone")
        page.get_by_label("Seat 6 options").click()
        page.locator("#menu").get_by_role("button", name="Fold").click()
        expect(page.locator("#headline")).to_have_text("Seat 9 to act")


def test_one_tap_settles_a_doubt(page):
    with hosting(site_of(states.check_seat())) as url:
        page.goto(url)
        expect(page.locator("#sign")).to_have_text("?")
        expect(page.locator("#doubt .card")).to_have_count(2)
        page.locator("#doubt").get_by_label("3 of spades").click()
        expect(page.locator("#headline")).to_have_text("Seat 4 brings in")
        expect(page.locator("#seat-5").get_by_label("3 of spades, by hand")).to_be_visible()
        expect(page.locator("#doubt")).to_be_hidden()


def test_the_keyboard_and_the_spoken_prompt(page):
    page.add_init_script(VOICE)
    with hosting(site_of(states.check_seat())) as url:
        page.goto(url)
        headline = page.locator("#headline")
        expect(headline).to_have_text("Check seat 5")
        page.click("#more")
        page.get_by_role("button", name="Speak the prompts").click()
        for keys, shown in [("53c", "Seat 5 brings in"), ("b", "Seat 7 to act"), ("p", "Paused")]:
            page.keyboard.type(keys)
            expect(headline).to_have_text(shown)
        assert page.evaluate("spoken")[1:] == ["Seat 5 brings in", "Seat 7 to act"]


def test_one_tap_pauses_and_silences_the_alerts(page):
    dealer = states.bring_in()
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        page.click("#break")
        expect(page.locator("#headline")).to_have_text("Paused")
        for seat in range(1, 9):
            dealer.see(seat, view=View.STALE)
        dealer.tap("call-floor")
        expect(page.locator("#call-floor")).to_have_text("Floor called")
        expect(page.locator("#headline")).to_have_text("Paused")
        expect(page.locator("#warning")).to_be_empty()
        page.get_by_role("button", name="Resume").click()
        expect(page.locator("#headline")).to_have_text("No picture")


def test_a_stale_camera_replaces_the_prompt_until_the_dealer_goes_on_by_taps(page):
    with hosting(site_of(states.no_picture())) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text("No picture")
        expect(page.locator(".seat[data-kind]")).to_have_count(0)
        page.click("#by-taps")
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")
        expect(page.locator("#warning")).to_contain_text("NO PICTURE")


def test_a_connection_that_goes_silent_leaves_no_answer_showing(page):
    dealer = states.bring_in()
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")
        with dealer.table._changed:  # the stream stays open, and says nothing
            expect(page.locator("#headline")).to_have_text("No connection")
            expect(page.locator("#seat-5")).to_be_hidden()
            assert serious_findings(page) == []
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")


def test_a_failing_disk_is_said_loudly_while_play_goes_on(page, tmp_path):
    folder = tmp_path / "data"
    journal = Journal(folder)
    dealer = Dealer(journal)
    with hosting(site_of(dealer)) as url:
        page.goto(url)
        folder.rename(tmp_path / "away")
        folder.touch()
        dealer.deal("1:Jh, 5:3c")
        dealer.wait(3)
        expect(page.locator("#warning .loud")).to_contain_text("NOT RECORDING")
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")
        assert_usable(page)
        folder.unlink()
        (tmp_path / "away").rename(folder)
        dealer.wait(3)
        expect(page.locator("#warning")).to_be_empty()
    journal.close()
