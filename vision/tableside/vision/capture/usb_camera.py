"""Cameras that are plugged into this computer: listing them, and reading one."""

import sys
import time
from pathlib import Path
from typing import Protocol

import cv2

from tableside.vision.capture.decoding import SHORTEST_GAP_SECONDS, JpegDecoder
from tableside.vision.capture.planes import Picture
from tableside.vision.reading.crops import Pixels

_NUMBERS_TRIED = 4
_MJPG = cv2.VideoWriter.fourcc(*"MJPG")
_BUFFERS = 2  # more would hold old frames, and with one the driver drops every other frame
_FOCUS_SECONDS = 3.0
_MOST_DAMAGED_FRAMES = 30


class Driver(Protocol):
    """The part of `cv2.VideoCapture` that is used here."""

    def get(self, setting: int, /) -> float: ...
    def set(self, setting: int, value: float, /) -> bool: ...
    def grab(self) -> bool: ...
    def retrieve(self) -> tuple[bool, Pixels]: ...
    def release(self) -> None: ...


def open_driver(source: str) -> Driver:
    # Given a path, OpenCV would try FFmpeg first, which ignores the size that is asked for.
    backend = cv2.CAP_V4L2 if sys.platform == "linux" else cv2.CAP_ANY
    if source.isdecimal() and len(source) < 5:
        return cv2.VideoCapture(int(source), backend)
    return cv2.VideoCapture(source, backend)


class UsbCamera:
    """One connection to a camera. The driver gives the size that is nearest to `size`."""

    def __init__(self, driver: Driver, size: tuple[int, int]) -> None:
        self._driver = driver
        # Uncompressed 1080p overruns USB 2, and cameras then fall to a few frames a second.
        driver.set(cv2.CAP_PROP_FOURCC, _MJPG)
        driver.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        driver.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        driver.set(cv2.CAP_PROP_BUFFERSIZE, _BUFFERS)
        # Only Linux's driver hands over the camera's JPEG as it came.
        gives_jpeg = sys.platform == "linux" and driver.get(cv2.CAP_PROP_FOURCC) == _MJPG
        undecoded = gives_jpeg and driver.set(cv2.CAP_PROP_CONVERT_RGB, 0)
        self._jpegs = JpegDecoder() if undecoded else None
        self._due = 0.0
        self._focused_at = time.monotonic() + _FOCUS_SECONDS

    def _hold_focus(self) -> None:
        """Once autofocus has found the felt, turn it off, or it would hunt at every arm.

        A camera forgets this when it loses power, so it is done for each connection.
        """
        if time.monotonic() >= self._focused_at:
            self._focused_at = float("inf")
            self._driver.set(cv2.CAP_PROP_AUTOFOCUS, 0)

    def _retrieve_when_due(self) -> Pixels | None:
        """Frames that come sooner than they are needed are taken, but not decoded."""
        while self._driver.grab():
            if (now := time.monotonic()) >= self._due:
                self._due = now + SHORTEST_GAP_SECONDS
                retrieved, pixels = self._driver.retrieve()
                return pixels if retrieved else None
            time.sleep(0.002)  # an unplugged camera may hand its last frame over at once
        return None

    def read(self) -> tuple[bool, Picture | None]:
        self._hold_focus()
        for _ in range(_MOST_DAMAGED_FRAMES):
            if (pixels := self._retrieve_when_due()) is None:
                break
            picture = self._jpegs.decode(pixels.tobytes()) if self._jpegs else pixels
            if picture is not None:
                return True, picture
        return False, None

    def release(self) -> None:
        self._driver.release()


def _linux_cameras(root: Path) -> list[dict[str, str]]:
    # A camera's number can change when it is plugged in again; its name under by-id cannot.
    lasting = {link.resolve().name: link for link in root.glob("dev/v4l/by-id/*")}
    cameras = []
    for folder in sorted(root.glob("sys/class/video4linux/video*")):
        try:
            name, index = ((folder / part).read_text().strip() for part in ("name", "index"))
        except (OSError, UnicodeError):
            continue
        if index == "0":  # a camera's other nodes carry metadata
            source = lasting.get(folder.name, folder.name.removeprefix("video"))
            cameras.append({"source": str(source), "name": name})
    return cameras


def list_cameras(root: Path = Path("/")) -> list[dict[str, str]]:
    """The `source` and `name` of each. Outside Linux, a camera in use may be left out."""
    if sys.platform == "linux":
        return _linux_cameras(root)
    numbers = [number for number in range(_NUMBERS_TRIED) if cv2.VideoCapture(number).isOpened()]
    return [{"source": str(number), "name": f"Camera {number}"} for number in numbers]
