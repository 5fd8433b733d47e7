"""Following a 4K USB camera in real time: the processor's share, and the age of the frames.

The camera's driver is emulated. Everything after it is what a live table runs.
"""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from tableside.app.replay import follow
from tableside.settings.values import Settings
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.live_camera import LiveCamera
from tableside.vision.capture.planes import Picture
from tableside.vision.capture.sources import VideoFile
from tableside.vision.capture.usb_camera import UsbCamera
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import Networks

SIZE = (3840, 2160)
_RATE = 15
_LONGEST_SECONDS = 30  # a second of it takes 17 MB of disk
_NOISE, _GRAINS = 2.0, 7  # levels, as in the other timings
_JPEG = [
    *(cv2.IMWRITE_JPEG_QUALITY, 90),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_422),
]
_STARTING_SECONDS = 2.0  # in which the tracker reads the whole table, as it does only once


class MjpegFigures(NamedTuple):
    frames_a_second: float
    cores: float
    age_ms: int  # the 95th percentile, from a frame's arrival until the table has ruled on it
    prompts: int


def write_jpegs(video: Path, seconds: float, folder: Path) -> list[Path]:
    """The start of a recording as a 4K camera would send it, with a sensor's noise."""
    noise = np.random.default_rng(0).standard_normal((SIZE[1] + _GRAINS, SIZE[0]), np.float32)
    grain = cv2.merge([(noise * _NOISE).round().astype(np.int8)] * 3)
    files: list[Path] = []
    with closing(VideoFile(video).frames(read_ahead=False)) as frames:
        for number, frame in enumerate(frames):
            if frame.t >= min(seconds, _LONGEST_SECONDS) or (picture := frame.picture) is None:
                break
            shifted = grain[number % _GRAINS :][: SIZE[1]]
            noisy = cv2.add(cv2.resize(picture, SIZE), shifted, dtype=cv2.CV_8U)
            files.append(folder / f"{number}.jpg")
            files[-1].write_bytes(cv2.imencode(".jpg", noisy, _JPEG)[1].tobytes())
    return files


class _EmulatedDriver:
    """Frames arrive on time whatever the reader does. One that finds no free buffer is lost."""

    def __init__(self, files: list[Path]) -> None:
        self._files, self._next, self._began = files, 0, time.monotonic()
        self._settings = {cv2.CAP_PROP_BUFFERSIZE: 4.0, cv2.CAP_PROP_CONVERT_RGB: 1.0}
        self._waiting: deque[int] = deque()
        self._grabbed = 0

    @property
    def arrived_at(self) -> float:
        """When the frame that was last grabbed reached the computer."""
        return self._began + self._grabbed / _RATE

    def get(self, setting: int) -> float:
        return self._settings.get(setting, 0)

    def set(self, setting: int, value: float) -> bool:
        self._settings[setting] = value
        return True

    def grab(self) -> bool:
        while self._next < len(self._files):
            if (early := self._began + self._next / _RATE - time.monotonic()) > 0:
                if self._waiting:
                    break
                time.sleep(early)
            if len(self._waiting) < self.get(cv2.CAP_PROP_BUFFERSIZE):
                self._waiting.append(self._next)
            self._next += 1
        if not self._waiting:
            return False
        self._grabbed = self._waiting.popleft()
        return True

    def retrieve(self) -> tuple[bool, Pixels]:
        jpeg = np.fromfile(self._files[self._grabbed], np.uint8)
        converts = self.get(cv2.CAP_PROP_CONVERT_RGB)
        return True, np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)) if converts else jpeg[None]

    def release(self) -> None:
        """There is nothing to close."""


class _TimedCamera(UsbCamera):
    """Notes when each picture's frame arrived, by the picture's id."""

    def __init__(self, driver: _EmulatedDriver) -> None:
        super().__init__(driver, SIZE)
        self._emulated = driver
        self.arrivals: dict[int, float] = {}

    def read(self) -> tuple[bool, Picture | None]:
        more, picture = super().read()
        self.arrivals[id(picture)] = self._emulated.arrived_at
        return more, picture


def time_mjpeg(files: list[Path], settings: Settings, networks: Networks) -> MjpegFigures | None:
    """None if the recording is too short to time."""
    camera = _TimedCamera(_EmulatedDriver(files))
    ages: list[float] = []
    clocks: list[tuple[float, float]] = []  # the time, and the processor's time, after each frame

    def frames() -> Iterator[Frame]:
        live = LiveCamera("0", SIZE, lambda *_: camera, may_be_absent=True)
        with closing(live.frames()) as arriving:
            for frame in arriving:
                if frame.raw is None:
                    return
                arrived_at = camera.arrivals[id(frame.raw)]
                yield frame
                if frame.t >= _STARTING_SECONDS:
                    ages.append(time.monotonic() - arrived_at)
                    clocks.append((time.monotonic(), time.process_time()))

    prompts = sum(output.kind == "prompt" for output in follow(frames(), settings, networks))
    if len(clocks) < 2:
        return None
    seconds, busy = (last - first for first, last in zip(clocks[0], clocks[-1], strict=True))
    return MjpegFigures(
        frames_a_second=round((len(clocks) - 1) / seconds, 1),
        cores=round(busy / seconds, 2),
        age_ms=round(1000 * float(np.percentile(ages, 95))),
        prompts=prompts,
    )
