"""Recordings, as phones, screen recorders and interrupted copies leave them."""

import subprocess
import sys
import threading

import cv2
import numpy as np
import pytest

from tableside.common.errors import InputError
from tableside.models import DEMO_VIDEO
from tableside.vision.capture.sources import Frame, VideoFile
from tests.support import until
from tests.vision.footage import EMPTY, still, write_clip

PICTURE = np.full((120, 160, 3), (60, 130, 30), np.uint8)
PICTURE[:40, :80] = (40, 40, 210)


def times_of(path):
    return [frame.t for frame in VideoFile(path).frames()]


def first_picture(path):
    return next(VideoFile(path).frames()).picture


def test_a_file_gives_video_time_at_no_more_than_the_pace_needed(tmp_path):
    clip = write_clip(tmp_path / "Mesa nº 1.MP4", [(n / 60, PICTURE) for n in range(60)])
    assert times_of(clip) == pytest.approx([number / 15 for number in range(15)])


def test_a_variable_rate_keeps_its_own_times_from_zero(tmp_path):
    stamps = [0, 0.1, 0.12, 0.4, 0.5, 1.4, 1.5]
    clip = write_clip(tmp_path / "a.mkv", [(7 + t, PICTURE) for t in stamps])
    assert times_of(clip) == pytest.approx([0, 0.1, 0.4, 0.5, 1.4, 1.5], abs=0.002)


def test_a_picture_that_is_held_is_seen_to_lie_still(tmp_path):
    clip = write_clip(tmp_path / "a.mkv", [(t, PICTURE) for t in (0, 2, 3602)])
    times = times_of(clip)
    assert times[:31] == pytest.approx([number / 15 for number in range(31)], abs=0.002)
    assert (len(times), times[-1]) == (121, 3602)


def test_time_never_goes_back_in_joined_recordings(tmp_path):
    part = write_clip(tmp_path / "a.ts", [(n / 10, PICTURE) for n in range(10)]).read_bytes()
    (tmp_path / "both.ts").write_bytes(part * 2)
    times = times_of(tmp_path / "both.ts")
    assert (times == sorted(times), times[-1]) == (True, pytest.approx(1.9, abs=0.1))


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_phone_video_is_turned_as_a_player_shows_it(tmp_path, turn):
    clip = write_clip(tmp_path / "a.mov", [(0, PICTURE)], turn=turn)
    as_shown = cv2.VideoCapture(str(clip)).read()[1]
    assert cv2.absdiff(as_shown, np.rot90(PICTURE, turn // 90).copy()).mean() < 4
    assert cv2.absdiff(first_picture(clip), as_shown).mean() < 4


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("a.mp4", {"x264-params": "colormatrix=bt2020c:colorprim=bt2020:transfer=arib-std-b67"}),
        ("a.mp4", {"layout": "yuv420p10le", "x264-params": "colormatrix=bt2020c"}),
        ("a.mp4", {"layout": "yuv444p"}),
        ("a.avi", {"codec": "mjpeg", "layout": "yuvj422p"}),
        ("a.mov", {"codec": "png", "layout": "rgb24"}),
    ],
    ids=["bt2020c", "10 bits", "full chroma", "motion JPEG", "RGB"],
)
def test_other_encodings_keep_their_colours(tmp_path, name, encoding):
    clip = write_clip(tmp_path / name, [(0, PICTURE)], **encoding)
    # The first two are only tagged as BT.2020, which shifts their colours a little.
    assert cv2.absdiff(first_picture(clip), PICTURE).mean() < (
        9 if "x264-params" in encoding else 3
    )


@pytest.mark.parametrize("size", [(161, 121), (9, 5)])
def test_any_part_of_a_frame_is_that_part_of_the_whole(tmp_path, size):
    slope = cv2.resize(np.array([[(60, 130, 30), (40, 40, 210)]], np.uint8), size)
    clip = write_clip(tmp_path / "a.avi", [(0, slope)], codec="ffv1")
    frame = next(VideoFile(clip).frames())
    assert frame.picture.shape == frame.thumb.shape == slope.shape
    for part in (np.s_[1:4, 3:8], np.s_[2:999, 1:999], np.s_[0:3, 0:5]):
        assert cv2.absdiff(frame.raw[part], frame.picture[part]).mean() < 6


def test_a_thumbnail_from_planes_is_that_of_the_picture(tmp_path):
    # Colour is kept at half size, so the two differ across a sleeve's fine stripes.
    smooth = cv2.GaussianBlur(still(EMPTY), (0, 0), 3)
    frame = next(VideoFile(write_clip(tmp_path / "a.mp4", [(0, smooth)])).frames())
    assert np.percentile(cv2.absdiff(frame.thumb, Frame(0, frame.picture).thumb), 99) <= 4


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_a_file_cut_short_plays_as_far_as_it_goes_and_says_so(tmp_path, name):
    noise = np.random.default_rng(1).integers(0, 256, (60, 48, 64, 3), np.uint8)
    timed = [(n / 10, picture) for n, picture in enumerate(noise)]
    index_first = {"movflags": "faststart"} if name.endswith("mp4") else {}
    clip = write_clip(tmp_path / name, timed, container=index_first)
    whole = VideoFile(clip)
    assert (len(list(whole.frames())), whole.shortfall) == (60, None)
    clip.write_bytes(clip.read_bytes()[: clip.stat().st_size // 2])
    cut = VideoFile(clip)
    assert 20 < len(list(cut.frames())) < 40
    assert "3 s of 6 s" in cut.shortfall


def test_a_frame_past_the_limit_is_refused(tmp_path):
    (tmp_path / "a.y4m").write_bytes(b"YUV4MPEG2 W9000 H9000 F15:1\nFRAME\n" + bytes(99))
    with pytest.raises(InputError, match=r"9000 x 9000.*40 million"):
        VideoFile(tmp_path / "a.y4m")


def test_a_reader_that_stops_early_leaves_no_thread():
    before, frames = set(threading.enumerate()), VideoFile(DEMO_VIDEO).frames()
    next(frames)
    (decoder,) = set(threading.enumerate()) - before
    frames.close()
    until(lambda: not decoder.is_alive())


def test_a_program_that_leaves_a_recording_half_read_still_exits():
    program = (
        "from tableside.models import DEMO_VIDEO\n"
        "from tableside.vision.capture.sources import VideoFile\n"
        "frames = VideoFile(DEMO_VIDEO).frames()\n"
        "print(next(frames).t)"
    )
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert ended.stdout == b"0.0\n"
