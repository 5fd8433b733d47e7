"""The virtual panel's page, the dealer's strip and the demo's hand, in a browser."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tableside import models
from tableside.cli import panel_demo, panel_table
from tableside.cli.feed import Feed
from tableside.cli.replay import settings_for_video
from tableside.play.journal import Journal
from tableside.play.settings import Panel
from tableside.play.table import Table
from tableside.vision.sources import VideoFile
from tableside.web.app import create_app
from tableside.web.site import Site
from tests.panel.rig import until
from tests.support import table_for
from tests.web.conftest import browser, new_page  # noqa: F401
from tests.web.hosting import hosting, overflows_sideways, resize, serious_findings, small_targets


def test_with_no_pseudo_terminal_the_table_goes_on_without_its_panel(monkeypatch, caplog):
    def no_terminals():
        raise FileNotFoundError(2, "No such file or directory")

    monkeypatch.setattr("os.openpty", no_terminals)
    table = table_for("holdem", {1: 500, 2: 500}).table
    site = Site(table, table.hand.settings.model_copy(update={"panel": Panel(port="virtual")}))
    with ExitStack() as stack:
        panel_table.attach(site, stack)
        assert (site.state()["panel"], site.state()["hand"]) == (None, 1)
    assert "needs a pseudo-terminal" in caplog.text


def test_keys_and_tags_on_one_page_reach_the_dealers_screen(new_page):  # noqa: F811
    table = table_for("holdem", {1: 500, 2: 500, 3: 500}, "no-limit").table
    site = Site(table, table.hand.settings.model_copy(update={"panel": Panel(port="virtual")}))
    with ExitStack() as stack:
        panel_table.attach(site, stack)
        url, screen, panel = stack.enter_context(hosting(site)), new_page(), new_page()
        screen.goto(url)
        panel.goto(f"{url}/panel")
        strip = screen.locator("#panel")
        expect(strip).to_contain_text("Panel connected.")

        def put(tag, seat):
            panel.locator(f'[data-tag="{tag}"]').click()
            panel.get_by_label(f"Put it at seat {seat}", exact=True).click()

        put("the button", 1)
        expect(panel.locator('[data-seat="1"] .lamp')).to_have_attribute("data-lamp", "on")
        for key in ("2", "5"):
            panel.locator(f'[data-key="{key}"]').click()
        expect(strip).to_contain_text("Keyed: 25_")
        panel.locator('[data-key="raise"]').click()
        put("5", 2)
        put("100", 2)
        expect(strip).to_contain_text("Seat 2: one 100 chip on a bet of 25 is a call.")
        put("unknown", 3)
        expect(strip).to_contain_text("Seat 3: one unknown tag.")
        panel.locator('[data-key="0"]').click(modifiers=["Shift"])
        until(lambda: table.view()["floor_called"])

        panel.get_by_role("button", name="Unplug").click()
        expect(strip.locator(".panel-fault")).to_be_visible()
        panel.get_by_role("button", name="Plug in").click()
        expect(strip).to_contain_text("Panel connected.")

        resize(panel, "phone")
        assert (serious_findings(panel), small_targets(panel)) == ([], [])
        assert not overflows_sideways(panel)


def test_the_demo_plays_a_hand_and_goes_back_to_its_recording(monkeypatch, networks, tmp_path):
    monkeypatch.setattr(panel_demo, "STEP_SECONDS", 0.4)
    settings = settings_for_video(models.DEMO_SETTINGS, models.DEMO_VIDEO)
    with ExitStack() as stack:
        table = Table(settings, stack.enter_context(closing(Journal(tmp_path))))
        feed = Feed(VideoFile(models.DEMO_VIDEO), table, settings, networks)
        site, shown = Site(table, settings, feed, caption="Rendered"), []
        panel_table.attach(site, stack)
        feed.start()
        stack.callback(feed.stop)
        monkeypatch.setattr(table, "touch", watching(table, site, shown))
        assert create_app(site).test_client().post("/api/panel/demo", json={}).status_code == 200
        until(lambda: "It is put right" in str(site.state()["panel"]["demo"]))
        stacks = {seat: player.stack // 100 for seat, player in table.hand.lineup.players.items()}
        feed.set_paused(False)
        until(lambda: table.view()["game"] == "stud" and table.view()["prompt"])
    assert stacks == {2: 360, 3: 460, 5: 335, 6: 495, 8: 490}
    for words in (
        "Seat 3: one 100 chip on a bet of 25 is a call",
        "the smallest raise is to 40, not 35",
        "It belongs at seat 6",
    ):
        assert any(words in state for state in shown), words


def watching(table, site, shown):
    """Keeps each state that the screens are woken for."""
    touch = table.touch

    def keep():
        touch()
        shown.append(str(site.state()))

    return keep
