"""The dealer's screen in Chromium: every state on every screen, faults, keys and speech."""

import pytest
from playwright.sync_api import expect

from tableside.journal.writer import Journal
from tableside.rules.sightings import View
from tests.support import Dealer
from tests.web import states
from tests.web.hosting import (
    SCREENS,
    hosting,
    overflows_sideways,
    resize,
    serious_findings,
    site_of,
    small_targets,
)

# Headless Chromium has no voices, so this one writes down what it is given to say.
VOICE = """
window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ localService: true, lang: "en-GB" }];
speechSynthesis.speak = ({ text }) => spoken.push(text);
"""


def assert_usable(page, *always_in_view):
    for screen in SCREENS:
        resize(page, screen)
        assert (screen, small_targets(page), overflows_sideways(page)) == (screen, [], False)
        for part in always_in_view:
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    resize(page, "landscape")
    assert serious_findings(page) == []


@pytest.mark.parametrize("state", states.HEADLINES, ids=lambda state: state.__name__)
def test_every_state_can_be_read_and_worked_on_every_screen(page, state):
    with hosting(site_of(state())) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text(states.HEADLINES[state])
        assert_usable(page, "#prompt", "#controls")


def test_every_dialog_can_too(page):
    with hosting(site_of(states.ten_handed())) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text("Seat 6 to act")
        for key, dialog in zip(
            "taoqgm", ["picker", "pad", "other", "ask", "games", "menu"], strict=True
        ):
            page.keyboard.press(key)
            assert_usable(page, f"#{dialog} .close")
            page.keyboard.press("Escape")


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
        assert_usable(page, "#warning", "#prompt", "#controls")
        folder.unlink()
        (tmp_path / "away").rename(folder)
        dealer.wait(3)
        expect(page.locator("#warning")).to_be_empty()
    journal.close()
