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
from tableside.panel.chip_list import read_chip_list
from tableside.settings.values import Panel
from tableside.vision.capture.sources import VideoFile
from tableside.web.app import create_app
from tableside.web.dashboard import Dashboard
from tests.support import table_for, until
from tests.web.hosting import hosting, overflows_sideways, resize, serious_findings, small_targets


def test_chips_are_enrolled_in_the_browser_while_the_table_runs(new_page, tmp_path):
    table = table_for("holdem", {1: 500, 2: 500, 3: 500}, "no-limit", seats=6).table
    settings = table.hand.settings.model_copy(update={"panel": Panel(port="virtual")})
    dashboard = Dashboard(table, settings, config=tmp_path / "table.toml")
    (maker := tmp_path / "maker.csv").write_text("UID;Value\nE0040150B59414C4;2500\n", "utf-16")
    with ExitStack() as stack:
        panel_link.attach(dashboard, stack)
        url, chips, panel = stack.enter_context(hosting(dashboard)), new_page(), new_page()
        chips.goto(f"{url}/panel/chips")
        panel.goto(f"{url}/panel")
        expect(panel.locator("#readers li")).to_have_count(6)
        panel.locator('[data-tag="unknown"]').click()
        for _ in range(3):
            panel.get_by_label("Put it at seat 5").click()
        expect(panel.locator("#readout")).to_contain_text("Seat 5: three unknown tags.")

        def enrol(value):
            chips.get_by_label("Value of each chip at seat 5").fill(value)
            chips.get_by_role("button", name="Enrol 3").click()

        enrol("1.000")
        expect(chips.locator("#notice")).to_contain_text("could be 1000")
        enrol("50")
        expect(chips.locator("#done")).to_have_text("Enrolled 3 of 50 (3 new).")
        expect(panel.locator('[data-seat="5"] .tag')).to_have_text(["50"] * 3)
        expect(panel.locator("#readout")).to_have_text("Panel connected.")
        enrol("20")
        expect(chips.locator("#notice")).to_contain_text("already have another value")
        chips.get_by_label("Replace earlier values").check()
        enrol("20")
        expect(chips.locator("#done")).to_have_text("Enrolled 3 of 20 (0 new).")

        chips.set_input_files("[type=file]", maker)
        panel.locator('[data-tag="2,500"]').click()
        panel.get_by_label("Put it at seat 4").click()
        expect(panel.locator('[data-seat="4"] .tag')).to_have_text(["2,500"])
        unseen = {"seat": 5, "tags": ["E0040150B59414C4"], "value": "5"}
        assert "have changed" in chips.request.post(f"{url}/api/panel/chips", data=unseen).text()
        assert chips.request.get(f"{url}/panel/chips.csv").text().count(",20\r\n") == 3
        resize(chips, "phone")
        assert (serious_findings(chips), small_targets(chips)) == ([], [])
    assert sorted(read_chip_list(tmp_path / "chips.csv").worth.values()) == [2000] * 3 + [250_000]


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
        for readout in (strip, panel.locator("#readout")):
            expect(readout).to_contain_text("Keyed: 25_")
        panel.locator('[data-key="raise"]').click()
        put("5", 2)
        put("100", 2)
        for readout in (strip, panel.locator("#readout")):
            expect(readout).to_contain_text("Seat 2: one 100 chip on a bet of 25 is a call.")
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
