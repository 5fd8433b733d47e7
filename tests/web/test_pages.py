"""The pages in Chromium, against the real command."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tableside.models import DEMO_VIDEO
from tableside.settings.file import load_settings
from tests.support import serving

NAME = "<img src=x onerror=alert(1)> & Co"


@pytest.fixture
def config(tmp_path):
    (tmp_path / "table.toml").write_text(f'name = "{NAME}"\ngame = "razz"\n')
    return tmp_path / "table.toml"


def tap_in(page, text):
    """Open the grid at the first seat, and choose each later one in the grid."""
    cards = [word.split(":") for word in text.split()]
    page.keyboard.press(cards[0][0])
    for seat, card in cards:
        page.locator("#picker").get_by_label(f"Seat {seat}", exact=True).click()
        page.click(f"#deck [data-card='{card}']")
        expect(page.locator(f"#seat-{seat} [data-card='{card}']")).to_be_visible()


def test_a_hand_is_tapped_in_corrected_and_won(page, config):
    with serving("run", "--config", config) as url:
        page.goto(url)
        headline = page.locator("#headline")
        expect(page.locator("#table-name")).to_have_text(NAME)
        tap_in(page, "2:Kh 4:Ks 7:4c")
        page.locator("#picker").get_by_role("button", name="All upcards are in").click()
        expect(headline).to_have_text("Seat 4 brings in")
        expect(page.locator("#why")).to_have_text(
            "K♠ is the highest card, and spades outrank hearts"
        )
        assert headline.bounding_box()["height"] > 70
        assert page.evaluate("document.documentElement.scrollHeight") <= 800

        page.click("#seat-4 [data-card='Ks']")
        page.click("#deck [data-card='Kc']")
        expect(headline).to_have_text("Seat 2 brings in")
        page.click("#undo")
        expect(headline).to_have_text("Seat 4 brings in")
        page.get_by_label("Seat 4 options").click()
        page.get_by_role("button", name="All-in", exact=True).click()
        expect(headline).to_have_text("Seat 7 acts first")
        page.click("#undo")
        expect(headline).to_have_text("Seat 4 brings in")
        page.get_by_label("Seat 2 folded").click()
        expect(page.locator("#seat-2 .card")).to_have_count(0)
        expect(page.locator("#prompt")).not_to_contain_text("hearts")

        for street in ("4:2d 7:9d", "4:3d 7:9s", "4:7h 7:8c"):
            tap_in(page, street)
            expect(page.locator("#picker")).to_be_hidden()
        expect(page.locator("#next")).to_contain_text("Seventh street: seat 4 acts first")
        tap_in(page, "4:As 4:5s 4:Qs 7:Ah 7:2h 7:3h")
        expect(headline).to_have_text("Seat 4 wins")
        plays = page.locator(".seat .plays").evaluate_all("all => all.map((c) => c.dataset.card)")
        assert sorted(plays) == ["2d", "3d", "5s", "7h", "As"]
        page.click("#next-hand")
        expect(page.locator("#summary")).to_contain_text("hand 2")
        page.goto(f"{url}/floor")
        expect(page.locator("#history tr").first).to_contain_text("Seat 4 wins")
    with closing(sqlite3.connect(config.with_name("table-data") / "journal.sqlite")) as journal:
        assert journal.execute(
            "SELECT count(*) FROM events WHERE source = 'screen'"
        ).fetchone() == (22,)


def test_a_lost_connection_replaces_the_prompt(page, config):
    with serving("run", "--config", config) as url:
        page.goto(url)
        expect(page.locator("#headline")).to_have_text("Tap in each seat's upcard")
    expect(page.locator("#headline")).to_have_text("No connection")


def test_the_demo_plays_pauses_and_takes_a_correction(page):
    with serving("demo") as url:
        page.goto(url)
        expect(page.locator("figcaption")).to_contain_text("Rendered")
        expect(page.locator("#headline")).to_have_text("Seat 5 brings in")
        page.click("#pause")
        expect(page.locator("#pause")).to_have_text("Play")
        page.wait_for_timeout(500)
        frozen = page.request.get(f"{url}/demo/frame.jpg").body()
        page.click("#seat-7 [data-card='Ks']")
        page.click("#deck [data-card='2s']")
        expect(page.locator("#headline")).to_have_text("Seat 7 brings in")
        assert page.request.get(f"{url}/demo/frame.jpg").body() == frozen
        expect(page.locator("#frame")).to_have_js_property("naturalWidth", 1280)
        page.click("#pause")
        expect(page.locator("#summary")).to_contain_text("fourth street")


def test_zones_are_drawn_and_saved(page, config):
    config.write_text(f'# mine\n[camera]\nsource = "{DEMO_VIDEO}"\n')
    with serving("run", "--config", config) as url:
        page.goto(f"{url}/setup")
        page.click("#oval")
        expect(page.locator("#frame")).to_have_js_property("naturalWidth", 1280)
        page.get_by_role("button", name="Seat 3").click()
        page.click("#remove")
        page.locator("#canvas").evaluate("canvas => canvas.scrollIntoView()")
        box = page.locator("#zones").bounding_box()
        page.mouse.move(box["x"] + box["width"] * 0.1, box["y"] + box["height"] * 0.1)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"] * 0.3, box["y"] + box["height"] * 0.4)
        page.mouse.up()
        page.click("#save")
        expect(page.locator("#notice")).to_contain_text("Saved")
        assert page.request.get(f"{url}/healthz").json()["camera"] in ("on", "stale")
    assert load_settings(config).zones["3"][2] == pytest.approx((0.3, 0.4), abs=0.005)
    assert config.read_text().startswith("# mine")


def test_a_tracked_hand_on_the_keys(page, config):
    config.write_text(
        'game = "holdem"\nbetting = "no-limit"\n[stakes]\nsmall_blind = 1\nbig_blind = 2\n'
    )
    with serving("run", "--config", config) as url:
        page.goto(url)
        headline, keys = page.locator("#headline"), page.locator("#keys button")

        def press(*labels):
            for label in labels:
                within = page.locator("dialog[open], body").last
                within.get_by_role("button", name=label, exact=True).click()

        for seat in (1, 3, 5):
            press(f"Seat {seat} options", "Sit in with 200")
        press("Seat 1 options", "Button here")
        expect(headline).to_have_text("Seat 1 acts first")
        expect(keys).to_have_text(
            ["Fold", "Call 2", "Raise to 4", "Raise to …", "All-in 200", "Other …"]
        )
        press("Raise to …", "3", "OK")
        expect(headline).to_have_text("Seat 1: not legal")
        press("Raise to 4")
        expect(headline).to_have_text("Seat 3 to act")
        press("Other …")
        press("Chip of 25")
        page.click("#other .primary")
        expect(page.locator("#why")).to_have_text("One oversized chip in silence is a call of 4")
        press("Call 4", "Call 2", "Bet 2")
        for seat in (5, 1):
            expect(headline).to_have_text(f"Seat {seat} to act")
            keys.first.click()
        expect(page.locator("#standings")).to_have_text("Pay seat 3: 12")
        press("Next hand", "Seat 5 options", "Rebuy 200")
        expect(page.locator("#seat-5 .stack")).to_contain_text("395")
        press("Seat 1 options", "Sit out", "Change the game", "Razz")
        expect(headline).to_have_text("Tap in each seat's upcard")


def test_ask_and_the_rule_search(page, config):
    with serving("run", "--config", config) as url:
        page.goto(url)
        expect(page.locator("#reminders")).to_contain_text("M2")
        page.click("#open-ask")
        for name, value in {"size": "20", "bets": "20 25", "to": "45"}.items():
            page.fill(f"#ask [name={name}]", value)
        expect(page.locator("#answer")).to_contain_text("Not legal: in limit the raise is to 40")
        page.click("#ask .close")
        page.click("#more")
        page.get_by_role("button", name="Search the rules").click()
        page.fill("#search", "String bet")
        expect(page.locator("#found b")).to_have_text(["A6"])
