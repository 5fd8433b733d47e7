"""What a camera on a cable is asked for. Its driver is stood in for."""

import time

import cv2
import numpy as np
import pytest

from tableside.app.camera import check_frame, open_source
from tableside.settings.values import Camera
from tableside.vision.capture import live_camera, usb_camera
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.live_camera import LiveCamera
from tableside.vision.capture.planes import Planes
from tableside.vision.capture.usb_camera import UsbCamera

PICTURE = np.full((120, 160, 3), (60, 130, 30), np.uint8)
JPEG = cv2.imencode(".jpg", PICTURE)[1].reshape(1, -1)


class Driver:
    """As V4L2 does, it hands over the camera's own bytes once it is told not to convert them."""

    def __init__(self, *frames, has_mjpeg=True):
        self.settings, self.frames, self.has_mjpeg = {}, list(frames), has_mjpeg

    def get(self, setting):
        return self.settings.get(setting, 0)

    def set(self, setting, value):
        if self.has_mjpeg or setting != cv2.CAP_PROP_FOURCC:
            self.settings[setting] = value
        return setting in self.settings

    def grab(self):
        return bool(self.frames)

    def retrieve(self):
        frame = self.frames.pop(0)
        return True, PICTURE if self.settings.get(cv2.CAP_PROP_CONVERT_RGB, 1) else frame

    def release(self):
        pass


@pytest.mark.parametrize(
    ("given", "opened", "asked"),
    [
        ({"source": "/dev/video0"}, "/dev/video0", (3840, 2160)),
        ({"source": "1", "width": 1920}, 1, (1920, 1080)),
        ({"source": "1", "width": 1600, "height": 1200}, 1, (1600, 1200)),
    ],
)
def test_it_is_opened_through_v4l2_and_asked_for_4k(monkeypatch, tmp_path, given, opened, asked):
    driver, calls = Driver(JPEG), []
    monkeypatch.setattr(cv2, "VideoCapture", lambda *how: calls.append(how) or driver)
    open_source(Camera(**given), tmp_path).close()
    size = driver.get(cv2.CAP_PROP_FRAME_WIDTH), driver.get(cv2.CAP_PROP_FRAME_HEIGHT)
    assert (calls, size) == ([(opened, cv2.CAP_V4L2)], asked)


def test_jpeg_becomes_planes_and_a_damaged_frame_is_passed_over():
    camera = UsbCamera(Driver(JPEG[:, :20], JPEG[:, :0], JPEG), (160, 120))
    _, picture = camera.read()
    assert isinstance(picture, Planes)
    assert cv2.absdiff(picture.whole(), PICTURE).max() <= 3
    assert camera.read() == (False, None)


def test_a_camera_without_mjpeg_is_converted_by_its_driver():
    assert UsbCamera(Driver(None, has_mjpeg=False), (160, 120)).read()[1] is PICTURE


@pytest.mark.parametrize(("seconds", "autofocus"), [(1000, None), (0, 0)])
def test_autofocus_is_turned_off_once_it_has_had_its_time(monkeypatch, seconds, autofocus):
    monkeypatch.setattr(usb_camera, "_FOCUS_SECONDS", seconds)
    driver = Driver(JPEG)
    UsbCamera(driver, (160, 120)).read()
    assert driver.settings.get(cv2.CAP_PROP_AUTOFOCUS) == autofocus


def test_a_camera_that_is_slow_to_open_is_not_taken_for_a_blocked_read(monkeypatch):
    def connect(source, size):
        time.sleep(0.7)
        return UsbCamera(Driver(JPEG), size)

    monkeypatch.setattr(live_camera, "_BLOCKED_SECONDS", 0.1)
    frames = LiveCamera("0", (160, 120), connect, may_be_absent=True).frames()
    assert any(next(frames).raw is not None for _ in range(6))
    frames.close()


@pytest.mark.parametrize(
    ("given", "warned"),
    [({"width": 3840, "height": 2160}, True), ({"width": 160, "height": 120}, False), ({}, False)],
)
def test_a_size_in_the_settings_that_the_camera_does_not_give(networks, given, warned):
    checks = check_frame(Camera(source="0", **given), Frame(0, PICTURE), [], {}, networks)
    assert ("ask for 3840 x 2160" in "".join(checks["picture"]["advice"])) == warned
