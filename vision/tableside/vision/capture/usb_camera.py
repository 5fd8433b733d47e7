"""Cameras that are plugged into this computer: listing them, and reading one."""

import sys
import time
from pathlib import Path

import cv2

from tableside.vision.capture.decoding import SHORTEST_GAP_SECONDS
from tableside.vision.reading.crops import Pixels

_NUMBERS_TRIED = 4


class UsbCamera:
    """One connection to a camera, through OpenCV."""

    def __init__(self, source: str, size: tuple[int, int]) -> None:
        is_number = source.isdecimal() and len(source) < 5
        self._capture = cv2.VideoCapture(int(source)) if is_number else cv2.VideoCapture(source)
        # Uncompressed 1080p overruns USB 2, and cameras then fall to a few frames a second.
        self._capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
        self._capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
        self._capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
        self._due = 0.0

    def read(self) -> tuple[bool, Pixels | None]:
        """Frames that come sooner than they are needed are taken, but not decoded."""
        while self._capture.grab():
            if (now := time.monotonic()) >= self._due:
                self._due = now + SHORTEST_GAP_SECONDS
                return self._capture.retrieve()
            time.sleep(0.002)  # an unplugged camera may hand its last frame over at once
        return False, None

    def release(self) -> None:
        self._capture.release()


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
