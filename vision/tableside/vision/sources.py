"""Frames from a video file, a camera or a stream."""

import math
import queue
import re
import threading
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.errors import InputError

_TIMEOUT_MS = 5000
_SILENCE_SECONDS = 2.0
_FROZEN_SECONDS = 5.0
_RETRY_SECONDS = 1.0
_BAD_FRAMES_SKIPPED = 30
_SHORTEST_GAP_SECONDS = 0.055  # about 15 frames a second are enough


@dataclass(frozen=True)
class Frame:
    """`t` is seconds since the source began. A live source that has gone silent has no picture."""

    t: float
    picture: Pixels | None


def is_live(source: str) -> bool:
    return source.isdecimal() or "://" in source or source.startswith("/dev/")


def without_password(source: str) -> str:
    return re.sub(r"\?.*", "", re.sub(r"://.*@", "://", source))


class VideoFile:
    """A recording, decoded a few frames ahead on its own thread."""

    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise InputError(f"{path} is not a file. Check the path of the video.")
        if not path.stat().st_size:
            raise InputError(f"{path} is empty. Record or copy the video again.")
        self._path = path
        capture = self._open()
        opened, has_frame = capture.isOpened(), capture.read()[0]
        rate = capture.get(cv2.CAP_PROP_FPS)
        self._frame_rate = rate if math.isfinite(rate) and 0 < rate <= 500 else 25.0
        capture.release()
        if not has_frame:
            cause = "opens but yields no frame" if opened else "is damaged or is not a video"
            raise InputError(
                f"{path} {cause}. If it plays elsewhere, convert it: "
                "ffmpeg -i IN -pix_fmt yuv420p -colorspace bt709 OUT.mp4"
            )

    def _open(self) -> cv2.VideoCapture:
        return cv2.VideoCapture(str(self._path.resolve()), cv2.CAP_FFMPEG)

    def _decode(self, ahead: queue.Queue[Frame | None], stop: threading.Event) -> None:
        capture, t, failures, due = self._open(), -1 / self._frame_rate, 0, 0.0
        try:
            while failures < _BAD_FRAMES_SKIPPED and not stop.is_set():
                failures = 0 if capture.grab() else failures + 1
                if failures:
                    continue
                # Phones vary their frame rate, so prefer the frame's own time stamp.
                stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
                t = max(0, stamp if stamp > t else t + 1 / self._frame_rate)
                if t >= due and (picture := capture.retrieve()[1]) is not None:
                    due = t + _SHORTEST_GAP_SECONDS
                    ahead.put(Frame(t, picture))
        finally:
            capture.release()
            ahead.put(None)

    def frames(self) -> Generator[Frame, None, None]:
        ahead: queue.Queue[Frame | None] = queue.Queue(12)
        stop = threading.Event()
        threading.Thread(target=self._decode, args=(ahead, stop), daemon=True).start()
        frame = ahead.get()
        try:
            while frame:
                yield frame
                frame = ahead.get()
        finally:
            stop.set()
            while frame:
                frame = ahead.get()


def open_capture(source: str, size: tuple[int, int]) -> cv2.VideoCapture:
    if "://" in source:
        limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, cv2.CAP_PROP_READ_TIMEOUT_MSEC]
        return cv2.VideoCapture(
            source, cv2.CAP_FFMPEG, [part for limit in limits for part in (limit, _TIMEOUT_MS)]
        )
    capture = cv2.VideoCapture(int(source)) if source.isdecimal() else cv2.VideoCapture(source)
    # Uncompressed 1080p overruns USB 2, and cameras then fall to a few frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, size[0])
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, size[1])
    return capture


class LiveCamera:
    """A camera or stream. It hands over only its newest frame, and reconnects by itself."""

    def __init__(
        self,
        source: str,
        size: tuple[int, int],
        connect: Callable[[str, tuple[int, int]], cv2.VideoCapture] = open_capture,
    ) -> None:
        self._reconnect = partial(connect, source, size)
        self._is_device = "://" not in source
        self._capture = self._reconnect()
        if not (self._capture.isOpened() and self._capture.read()[0]):
            self._capture.release()
            remedy = (
                "Check that it is plugged in and that no other program is using it"
                if self._is_device
                else "Check the address, the password and the network"
            )
            raise InputError(
                f"Camera {without_password(source)} gives no picture. {remedy}, "
                "or remove [camera] from the settings to tap cards in."
            )
        self._newest: Pixels | None = None
        self._arrived = threading.Condition()

    def _drain(self, stop: threading.Event) -> None:
        previous: Pixels = np.empty(0)
        changed_at = time.monotonic()
        while not stop.is_set():
            decoded, picture = self._capture.read()
            # An unplugged USB camera repeats its last frame; a real sensor never does for long.
            if decoded and not (self._is_device and np.array_equal(picture[::16], previous)):
                previous, changed_at = picture[::16], time.monotonic()
                with self._arrived:
                    self._newest = picture
                    self._arrived.notify()
            elif not decoded or time.monotonic() - changed_at > _FROZEN_SECONDS:
                self._capture.release()
                stop.wait(_RETRY_SECONDS)
                self._capture, changed_at = self._reconnect(), time.monotonic()
            else:
                stop.wait(0.01)
        self._capture.release()

    def frames(self) -> Generator[Frame, None, None]:
        stop, start = threading.Event(), time.monotonic()
        reader = threading.Thread(target=self._drain, args=(stop,), daemon=True)
        reader.start()
        try:
            while True:
                with self._arrived:
                    self._arrived.wait_for(lambda: self._newest is not None, _SILENCE_SECONDS)
                    picture, self._newest = self._newest, None
                yield Frame(time.monotonic() - start, picture)
        finally:
            stop.set()
            reader.join(_SILENCE_SECONDS)
