from contextlib import closing

import cv2
import numpy as np
import pytest

from tableside.vision.capture import phone
from tableside.vision.capture.phone import MOST_FRAMES_A_SECOND, PhoneCamera


def grey(level):
    return cv2.imencode(".jpg", np.full((48, 64, 3), level, np.uint8))[1].tobytes()


@pytest.mark.parametrize(
    ("taken_at", "level"),
    [
        pytest.param(100.1, 200, id="a later frame replaces it"),
        pytest.param(99.9, 50, id="one that was overtaken does not"),
        pytest.param(10, 200, id="the phone's clock was put back"),
    ],
)
def test_only_the_newest_frame_is_kept(taken_at, level):
    camera = PhoneCamera()
    camera.receive(grey(50), 100)
    camera.receive(grey(200), taken_at)
    with closing(camera.frames()) as frames:
        picture = next(frame.picture for frame in frames if frame.raw is not None)
    assert picture.mean() == pytest.approx(level, abs=2)


def test_frames_are_limited_in_rate(monkeypatch):
    class Clock:
        now = 0.0
        monotonic = staticmethod(lambda: Clock.now)

    monkeypatch.setattr(phone, "time", Clock)
    camera = PhoneCamera()
    taken = [camera.receive(grey(50), 0) for _ in range(MOST_FRAMES_A_SECOND + 1)]
    Clock.now = 1.0
    assert [*taken, camera.receive(grey(50), 0)] == [True] * MOST_FRAMES_A_SECOND + [False, True]
