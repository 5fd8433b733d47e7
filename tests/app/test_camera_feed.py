"""A table on a real stream, served on loopback."""

import json
from contextlib import closing, contextmanager
from itertools import takewhile
from urllib.request import urlopen

import cv2
import pytest
import tomlkit

from tableside.app.camera import check_camera, open_source
from tableside.app.camera_feed import CameraFeed
from tableside.app.replay import follow, settings_for_video
from tableside.journal.writer import Journal, JournalReader
from tableside.live.table import Table
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tableside.settings.file import SettingsError
from tableside.settings.values import Camera, Settings
from tableside.vision.capture.sources import Frame, VideoFile
from tableside.vision.tracking.frame_guard import DARK, FOLLOWED
from tests.support import Dealer, serving, until
from tests.vision.footage import (
    EMPTY,
    FOURTH_STREET,
    THIRD_STREET,
    ZONES,
    moved,
    network_camera,
    still,
)

SEATS = {seat: ZONES[seat] for seat in "25"}


def small(picture):
    return cv2.resize(picture, (960, 540), interpolation=cv2.INTER_AREA)


def settings_for(server):
    return Settings(camera=server and Camera(source=server.address), zones=SEATS)


@contextmanager
def feeding(server, networks, folder):
    settings = settings_for(server)
    with closing(Journal(folder)) as journal:
        table = Table(settings, journal)
        feed = CameraFeed(
            server and open_source(settings.camera, folder), table, settings, networks
        )
        feed.start()
        try:
            yield feed, table
        finally:
            feed.stop()


def camera_is(table, state):
    return until(lambda: table.view()["camera"] == state)


def test_the_hand_goes_on_by_taps_while_the_camera_is_out(networks, tmp_path):
    with (
        network_camera(small(still(EMPTY))) as server,
        feeding(server, networks, tmp_path) as (feed, table),
    ):
        camera_is(table, "on")
        server.show(small(still(EMPTY)) // 20)
        until(lambda: feed.status()["fault"] == DARK)
        server.state = "away"
        until(lambda: "Check its power" in feed.status()["fault"])
        dealer = Dealer(camera=False)
        dealer.table = table
        dealer.tap_in("2:Ad, 5:3c")
        dealer.tap("all-dealt")
        assert until(lambda: table.view()["prompt"])["seat"] == 5
        server.show(small(still(THIRD_STREET)))
        server.state = "on"
        camera_is(table, "on")
        assert (feed.status()["fault"], table.view()["hand"]) == (None, 1)


def test_a_bump_raises_one_alert_and_saving_the_set_up_clears_it(networks, tmp_path):
    with (
        network_camera(small(still(EMPTY))) as server,
        feeding(server, networks, tmp_path) as (feed, table),
    ):
        camera_is(table, "on")
        server.show(small(moved(still(EMPTY), right=40)))
        until(lambda: feed.status()["bumped"])
        feed.configure(settings_for(server).model_copy(update={"zones": feed.zones}))
        camera_is(table, "on")
        assert (feed.status()["fault"], feed.status()["bumped"]) == (None, None)
    records = json.dumps(list(map(str, JournalReader(tmp_path).records_after(0, 999))))
    assert (records.count("camera-bumped"), FOLLOWED in records) == (2, True)  # event and alert


def test_a_camera_is_added_refused_and_removed_while_the_table_runs(networks, tmp_path):
    with (
        network_camera(still(FOURTH_STREET)) as server,
        feeding(None, networks, tmp_path) as (feed, table),
    ):
        assert (feed.jpeg(), feed.checks()["picture"]) == (None, None)
        feed.configure(settings_for(server))
        camera_is(table, "on")
        wrong = Camera(source=server.address.replace("hunter2", "x"))
        with pytest.raises(SettingsError, match="user name or password"):
            feed.configure(Settings(camera=wrong))
        feed.configure(settings_for(server))
        camera_is(table, "on")
        assert [zone["ok"] for zone in feed.checks()["zones"]] == [True, True]
        assert feed.jpeg(marked=False) != feed.jpeg()
        feed.configure(Settings())
        assert (table.view()["camera"], feed.jpeg()) == ("none", None)


def test_the_check_for_a_terminal(networks, tmp_path):
    checks = check_camera(Camera(source=str(DEMO_VIDEO)), tmp_path, {}, networks)
    assert checks["picture"] == {"width": 1920, "height": 1080, "frames_a_second": 15, "advice": []}


def test_a_password_reaches_no_page_log_or_journal(tmp_path):
    with network_camera(small(still(EMPTY))) as server, (tmp_path / "err").open("w") as errors:
        config = tmp_path / "t.toml"
        config.write_text(tomlkit.dumps({"camera": {"source": server.address}, "zones": SEATS}))
        with serving("run", "--config", config, stderr=errors) as url:
            until(lambda: json.load(urlopen(f"{url}/healthz"))["camera"] == "on")
            server.state = "away"
            until(lambda: "No picture" in (tmp_path / "err").read_text())
            for page in ("/", "/setup", "/api/setup", "/api/state", "/healthz"):
                assert b"hunter2" not in urlopen(url + page).read()
    written = [path for path in tmp_path.rglob("*") if path.is_file() and path != config]
    assert len(written) > 1
    assert [path for path in written if b"hunter2" in path.read_bytes()] == []


def in_720p(frame):
    return cv2.resize(frame.picture, (1280, 720))


@pytest.mark.parametrize(
    "spoiled",
    [
        pytest.param(in_720p, id="a change of resolution"),
        pytest.param(lambda f: f.picture // 20 if f.t < 12 else f.raw, id="lights out"),
        pytest.param(lambda f: moved(f.picture, 20, 14), id="a bump"),
    ],
)
def test_the_next_street_is_prompted_after_a_fault_in_mid_hand(networks, spoiled):
    with closing(VideoFile(DEMO_VIDEO).frames()) as frames:
        shown = takewhile(lambda frame: frame.t < 20, frames)
        faulty = (Frame(frame.t, spoiled(frame)) if frame.t > 10.2 else frame for frame in shown)
        outputs = follow(faulty, settings_for_video(DEMO_SETTINGS, DEMO_VIDEO), networks)
        prompts = [output.body for output in outputs if output.kind == "prompt"]
    assert [(p["hand"], p["street"], p["kind"], p["seat"]) for p in prompts] == [
        (1, 3, "bring-in", 5),
        (1, 4, "first-to-act", 2),
    ]


def test_frames_that_were_lent_come_back_to_the_table_when_the_loan_runs_out(networks, tmp_path):
    with (
        network_camera(small(still(EMPTY))) as server,
        feeding(server, networks, tmp_path) as (feed, table),
    ):
        camera_is(table, "on")
        feed.lend((borrowed := []).append, "They are lent.", seconds=1000)
        camera_is(table, "stale")
        assert (feed.status()["fault"], bool(borrowed)) == ("They are lent.", True)
        feed.extend_loan(0.1)
        camera_is(table, "on")
        assert (feed.status()["fault"], feed.extend_loan(1000)) == (None, False)
