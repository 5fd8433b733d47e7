import cv2
import pytest

from tableside.app.bench import mjpeg
from tableside.app.replay import settings_for_video
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO
from tableside.training import timing
from tableside.vision.capture.sources import VideoFile
from tests.support import json_lines, run


def test_bench_times_real_work():
    result = run("bench", "--size", "1080p", "--seconds", 10, "--no-yolo", "--json")
    (figures,) = json_lines(result.stdout)
    counts = [figures[key] for key in ("size", "frames", "prompts", "cards_read", "yolo_ms")]
    assert counts == ["1920x1080", 150, 1, 5, None]
    ratio = figures["decode_fps"] / figures["replay_fps"]
    assert figures["replay_over_decode"] == pytest.approx(ratio, rel=0.05)
    assert 100 < figures["memory_mb"] < 500


def test_the_clip_for_4k(tmp_path):
    frames = list(
        VideoFile(timing.as_from_a_camera(DEMO_VIDEO, 0.1, 2, tmp_path / "4k.mp4")).frames()
    )
    assert [frame.raw.shape for frame in frames] == [(2160, 3840, 3)] * 2


def test_a_4k_camera_is_followed_through_its_jpeg(tmp_path, networks, monkeypatch):
    monkeypatch.setattr(mjpeg, "_STARTING_SECONDS", 0)
    files = mjpeg.write_jpegs(DEMO_VIDEO, 0.1, tmp_path)
    assert [cv2.imread(str(file)).shape for file in files] == [(2160, 3840, 3)] * 2
    figures = mjpeg.time_mjpeg(files * 10, settings_for_video(DEMO_SETTINGS, DEMO_VIDEO), networks)
    assert (figures.frames_a_second > 0, figures.cores > 0, figures.age_ms > 0) == (True,) * 3


def test_a_video_needs_its_settings():
    result = run("bench", DEMO_VIDEO)
    assert (result.returncode, "--config" in result.stderr) == (2, True)
