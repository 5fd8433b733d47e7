"""Cameras that fail. The streams are real, on loopback; a camera on a cable is stood in for."""

import re
import threading
import traceback
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from tableside.common.errors import InputError
from tableside.vision.capture import live_camera
from tableside.vision.capture.sources import LiveCamera, VideoFile, without_password
from tableside.vision.capture.streams import Stream
from tableside.vision.capture.usb_camera import list_cameras
from tests.support import until
from tests.vision.capture.rtsp import rtsp_camera
from tests.vision.footage import network_camera, sending, write_clip

SIZE = (160, 120)
PICTURE = np.full((120, 160, 3), 90, np.uint8)
NOISY = np.random.default_rng(1).integers(60, 120, (40, 120, 160, 3), np.uint8)


def comes(frames, with_picture):
    """The frames up to the first that has a picture, or has none."""
    seen = []
    until(lambda: seen.append(next(frames)) or (seen[-1].raw is not None) == with_picture)
    return seen


@pytest.mark.parametrize("serve", [network_camera, rtsp_camera], ids=["motion JPEG", "RTSP"])
@pytest.mark.parametrize(("fault", "cause"), [("away", "not answer|no video"), ("hung", "stop")])
def test_a_stream_that_fails_goes_stale_and_heals_with_a_new_picture(serve, fault, cause):
    with serve(PICTURE) as server:
        camera = LiveCamera(server.address, SIZE)
        with closing(camera.frames()) as frames:
            comes(frames, True)
            server.state = fault
            until(lambda: comes(frames, False) and re.search(cause, camera.fault))
            server.show(PICTURE + 100)
            server.state = "on"
            assert comes(frames, True)[-1].picture.mean() == pytest.approx(190, abs=5)


def test_a_camera_that_starts_later_than_the_table_is_waited_for():
    with network_camera(PICTURE) as server:
        server.state = "away"
        camera = LiveCamera(server.address, SIZE, may_be_absent=True)
        with closing(camera.frames()) as frames:
            assert next(frames).raw is None
            assert camera.fault.startswith("No picture from the camera")
            server.state = "on"
            comes(frames, True)


def test_a_long_outage_leaves_no_threads_behind(monkeypatch):
    monkeypatch.setattr(live_camera, "_RETRY_SECONDS", 0.002)
    with (
        network_camera(PICTURE) as server,
        closing(LiveCamera(server.address, SIZE).frames()) as frames,
    ):
        comes(frames, True)
        server.state = "away"
        while server.connections < 120:  # as many tries as a minute holds
            next(frames)
            assert sum(t.name in ("camera", "stream") for t in threading.enumerate()) <= 4
        server.state = "on"
        comes(frames, True)


def test_a_stream_that_repeats_a_frame_is_frozen_only_if_it_had_shown_noise(monkeypatch):
    monkeypatch.setattr(live_camera, "_NOISY_FRAMES", 3)
    with network_camera(PICTURE) as server:
        camera = LiveCamera(server.address, SIZE)
        with closing(camera.frames()) as frames:
            for _ in range(5):
                comes(frames, True)
            server.show(*NOISY)
            until(lambda: all(comes(frames, True)[-1].picture.std() > 5 for _ in range(8)))
            server.show(NOISY[0])
            until(lambda: comes(frames, False) and "repeats one picture" in camera.fault)
            server.show(*NOISY)
            comes(frames, True)


def test_a_stream_may_change_its_size():
    with (
        network_camera(PICTURE) as server,
        closing(LiveCamera(server.address, SIZE).frames()) as frames,
    ):
        assert comes(frames, True)[-1].picture.shape == (120, 160, 3)
        server.show(np.full((240, 424, 3), 90, np.uint8))
        until(lambda: comes(frames, True)[-1].picture.shape == (240, 424, 3))


def test_a_backlog_of_h264_is_skipped_not_played(tmp_path):
    timed = [(n / 15, np.full((48, 64, 3), n, np.uint8)) for n in range(250)]
    clip = write_clip(tmp_path / "a.ts", timed, g="15", tune="zerolatency")
    with sending(clip.read_bytes()) as address:
        stream, levels = Stream(address), []
        until(lambda: levels.append(stream.read()[1][:, :].mean()) or levels[-1] > 235)
        stream.release()
    assert len(levels) < 25


class CameraOnACable:
    """Unplugged, it does as OpenCV reports: stays open, and repeats its last frame or blocks."""

    def __init__(self):
        self.plugged, self.blocks, self.reads = True, None, 0

    def connect(self, source, size):
        return self

    def read(self):
        if (blocks := self.blocks) is not None:
            self.blocks = None
            blocks.wait()
        self.reads += self.plugged
        threading.Event().wait(0.02)
        picture = NOISY[self.reads % len(NOISY)].copy()
        picture[0, 0] = list(self.reads.to_bytes(3))
        return True, picture

    def release(self):
        pass


def test_an_unplugged_camera_goes_stale_and_heals():
    cable = CameraOnACable()
    camera = LiveCamera("0", SIZE, cable.connect)
    with closing(camera.frames()) as frames:
        comes(frames, True)
        cable.plugged = False
        comes(frames, False)
        assert camera.fault.endswith("it repeats one picture. Check its plug and cable.")
        cable.plugged = True
        comes(frames, True)


def test_a_slow_reader_gets_the_newest_frame_not_the_next():
    cable = CameraOnACable()
    with closing(LiveCamera("0", SIZE, cable.connect).frames()) as frames:
        comes(frames, True)
        goal = cable.reads + 10
        until(lambda: cable.reads > goal + 1)
        assert int.from_bytes(next(frames).picture[0, 0].tobytes()) >= goal


def test_a_read_that_never_returns_is_left_behind(monkeypatch):
    monkeypatch.setattr(live_camera, "_BLOCKED_SECONDS", 2)
    cable, freed = CameraOnACable(), threading.Event()
    with closing(LiveCamera("0", SIZE, cable.connect).frames()) as frames:
        comes(frames, True)
        cable.blocks = freed
        comes(frames, False)
        comes(frames, True)
        freed.set()


@pytest.mark.parametrize("serve", [network_camera, rtsp_camera], ids=["motion JPEG", "RTSP"])
def test_a_wrong_password_is_named_but_not_shown(serve):
    with serve(PICTURE) as server:
        address = server.address.replace("hunter2", "swordfish")
        with pytest.raises(InputError, match="refuses the user name or password") as refusal:
            LiveCamera(address, SIZE)
    assert "swordfish" not in "".join(traceback.format_exception(refusal.value))


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://admin:secret@cam:554/live/main", "rtsp://cam:554/live/main"),
        ("rtsp://admin:se@cret@cam/live", "rtsp://cam/live"),
        ("rtsp://admin:se/cr?et@cam/live", "rtsp://…"),
        ("http://cam/video.cgi?user=admin&pwd=secret", "http://cam/video.cgi"),
        ("http://cam/video.cgi?user=a@b.example&pwd=secret", "http://…"),
        ("rtsp://cam/user=admin_password=secret_channel=1.sdp", "rtsp://cam"),
        ("/dev/video0", "/dev/video0"),
    ],
)
def test_an_address_as_it_may_be_shown(address, shown):
    assert without_password(address) == shown


@pytest.mark.parametrize("address", ["rtsp://admin:secret@cam/live", "admin:secret@cam/live"])
def test_an_address_given_for_a_file_is_not_repeated(address):
    with pytest.raises(InputError, match="a stream's address") as refusal:
        VideoFile(Path(address))
    assert "secret" not in str(refusal.value)


def test_cameras_are_listed_once_by_a_name_that_lasts(tmp_path):
    for node, name, index in (("video0", "C920", 0), ("video1", "C920", 1), ("video2", "Brio", 0)):
        (folder := tmp_path / "sys/class/video4linux" / node).mkdir(parents=True)
        (folder / "name").write_text(f"{name}\n")
        (folder / "index").write_text(f"{index}\n")
    (lasting := tmp_path / "dev/v4l/by-id/usb-C920-video-index0").parent.mkdir(parents=True)
    lasting.symlink_to("../../video0")
    assert list_cameras(tmp_path) == [
        {"source": str(lasting), "name": "C920"},
        {"source": "2", "name": "Brio"},
    ]
