"""Checking a rendered deck and teaching it, from the pages."""

import numpy as np
from playwright.sync_api import expect

from tableside.rendering.objects.art import load_deck
from tableside.rendering.scenes.spreads import NEW_DECK_ORDER, render_spread
from tests.support import serving
from tests.vision.footage import network_camera
from tests.web.hosting import serious_findings


def show_deck(page, key):
    with page.expect_response("**/api/deck/*", timeout=300_000):
        page.get_by_role("button", name=key).click()


def test_the_dealer_checks_a_deck_and_the_floor_teaches_it(page, tmp_path):
    config, taught = tmp_path / "table.toml", tmp_path / "table.deck.npz"
    cards = [card for card in NEW_DECK_ORDER if str(card) != "7d"]
    spread = render_spread(np.random.default_rng(1), load_deck("anglo"), cards, 190)
    with network_camera(spread) as camera:
        zones = "1 = [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]\n2 = [[0, 0.5], [1, 0.5], [1, 1], [0, 1]]"
        config.write_text(f'[camera]\nsource = "{camera.address}"\n[zones]\n{zones}')
        with serving("run", "--config", config) as url:
            page.goto(url)
            lesson = page.locator("#lesson")
            page.wait_for_selector("#prompt[data-kind]:not([data-kind=no-picture])")
            page.click("#more")
            page.get_by_role("button", name="Check the deck").click()
            expect(page.locator("#headline")).to_have_text("Paused")
            show_deck(page, "Check it")
            expect(lesson).to_contain_text("✕ Missing, or not showing clearly: 7♦.")
            assert (taught.exists(), serious_findings(page)) == (False, [])

            page.goto(f"{url}/setup")
            show_deck(page, "Teach this deck")
            expect(lesson).to_contain_text("The deck has been learnt")
            assert taught.exists()
            page.reload()
            show_deck(page, "Forget the taught deck")
            expect(lesson).to_contain_text("forgotten")
            assert not taught.exists()
            page.get_by_role("button", name="Resume the table").click()
            expect(page.locator("#break")).to_have_text("Pause table")
