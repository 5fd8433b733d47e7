"""The virtual panel's page, the dealer's strip and the demo's hand, in a browser."""

from contextlib import ExitStack, closing

from playwright.sync_api import expect

from tableside import models
from tableside.app import panel_link
from tableside.app.camera_feed import CameraFeed
from tableside.app.replay import settings_for_video
from tableside.demo import panel_player
from tableside.journal.writer import Journal
from tableside.live.table import Table
from tableside.settings.values import Panel
from tableside.vision.capture.sources import VideoFile
from tableside.web.app import create_app
from tableside.web.dashboard import Dashboard
from tests.support import table_for, until
from tests.web.hosting import hosting, overflows_sideways, resize, serious_findings, small_targets


def test_with_no_pseudo_terminal_the_table_goes_on_without_its_panel(monkeypatch, caplog):
    def no_terminals():
        raise FileNotFoundError(2, "No such file or directory")

    monkeypatch.setattr("os.openpty", no_terminals)
    table = table_for("holdem", {1: 500, 2: 500}).table
    dashboard = Dashboard(
        table, table.hand.settings.model_copy(update={"panel": Panel(port="virtual")})
    )
    with ExitStack() as stack:
        panel_link.attach(dashboard, stack, panel_player.panel_demo_for(dashboard))
        assert (dashboard.state()["panel"], dashboard.state()["hand"]) == (None, 1)
    assert "needs a pseudo-terminal" in caplog.text


def test_keys_and_tags_on_one_page_reach_the_dealers_screen(new_page):
    table = table_for("holdem", {1: 500, 2: 500, 3: 500}, "no-limit").table
    dashboard = Dashboard(
        table, table.hand.settings.model_copy(update={"panel": Panel(port="virtual")})
    )
    with ExitStack() as stack:
        panel_link.attach(dashboard, stack, panel_player.panel_demo_for(dashboard))
        url, screen, panel = stack.enter_context(hosting(dashboard)), new_page(), new_page()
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
    monkeypatch.setattr(panel_player, "STEP_SECONDS", 0.4)
    settings = settings_for_video(models.DEMO_SETTINGS, models.DEMO_VIDEO)
    with ExitStack() as stack:
        table = Table(settings, stack.enter_context(closing(Journal(tmp_path))))
        feed = CameraFeed(VideoFile(models.DEMO_VIDEO), table, settings, networks)
        dashboard, shown = Dashboard(table, settings, feed, caption="Rendered"), []
        panel_link.attach(dashboard, stack, panel_player.panel_demo_for(dashboard))
        feed.start()
        stack.callback(feed.stop)
        monkeypatch.setattr(table, "touch", watching(table, dashboard, shown))
        assert (
            create_app(dashboard).test_client().post("/api/panel/demo", json={}).status_code == 200
        )
        until(lambda: "It is put right" in str(dashboard.state()["panel"]["demo"]))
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


def watching(table, dashboard, shown):
    """Keeps each state that the screens are woken for."""
    touch = table.touch

    def keep():
        touch()
        shown.append(str(dashboard.state()))

    return keep
