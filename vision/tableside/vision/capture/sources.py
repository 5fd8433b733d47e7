"""Frames from a video file, a camera or a stream."""

import queue
import re
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import av

from tableside.common.errors import InputError
from tableside.vision.capture.decoding import (
    MOST_FRAME_PIXELS,
    SHORTEST_GAP_SECONDS,
    decode,
    planes_of,
    video_of,
)
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.live_camera import LiveCamera, is_usb, without_password

__all__ = ["Frame", "LiveCamera", "VideoFile", "is_live", "without_password"]

_THREADS = 2
_PIXELS_AHEAD, _MOST_AHEAD = 60_000_000, 32
_USUAL_RATE = 15
_HELD_SECONDS, _LONGEST_HOLD_SECONDS = 1.05, 6
_ROUNDING_SECONDS = 1.0
_CONVERT = (
    "If it plays elsewhere, convert it: ffmpeg -i IN -pix_fmt yuv420p -colorspace bt709 OUT.mp4"
)


def is_live(source: str) -> bool:
    return is_usb(source) or "://" in source


def _decoded(video: av.VideoStream) -> Iterator[av.VideoFrame]:
    """Every frame up to the end, or up to where the file is cut short."""
    assert isinstance(video.container, av.container.InputContainer)
    with suppress(av.FFmpegError):
        for packet in video.container.demux(video):
            yield from decode(video.codec_context, packet)
        return
    yield from decode(video.codec_context, av.Packet())


def _stated_length(video: av.VideoStream) -> float:
    if video.duration and video.time_base:
        return float(video.duration * video.time_base)
    whole = video.container
    assert isinstance(whole, av.container.InputContainer)
    return ((whole.duration or 0) - (whole.start_time or 0)) / av.time_base


def _with_times(video: av.VideoStream) -> Iterator[tuple[float, av.VideoFrame]]:
    """Each frame with its time, which starts at 0 and never goes back.

    The times come from the frames' own stamps, because phones vary their frame rate.
    """
    rate = float(video.guessed_rate or 0)
    usual_gap = 1 / (rate if 0 < rate <= 500 else 25)
    t, offset = -usual_gap, None
    for frame in _decoded(video):
        stamp = None if frame.pts is None else float(frame.pts * (video.time_base or 0))
        if stamp is not None and offset is not None and stamp + offset > t:
            t = stamp + offset
        else:
            t += usual_gap
            offset = None if stamp is None else t - stamp
        yield t, frame


def _at_usual_rate(video: av.VideoStream) -> Iterator[Frame]:
    """About 15 frames a second: extra frames are dropped, and a held picture is repeated."""
    last: Frame | None = None
    for t, decoded in _with_times(video):
        if last and t - last.t > _HELD_SECONDS:
            # Some recorders write nothing while nothing moves, but a card counts by lying still.
            repeats = int(min(t - last.t, _LONGEST_HOLD_SECONDS) * _USUAL_RATE)
            yield from (last.later(n / _USUAL_RATE) for n in range(1, repeats))
        if last is None or t - last.t >= SHORTEST_GAP_SECONDS:
            yield (last := Frame(t, planes_of(decoded)))


class VideoFile:
    """A recording, decoded a few frames ahead on its own thread."""

    def __init__(self, path: Path) -> None:
        self._path, self._reached = path, 0.0
        if not path.is_file():
            if re.search(r"^\w\w+:/|:.*@", str(path)):
                raise InputError(
                    "That is a stream's address, not a file. Give it whole, from rtsp:// or "
                    "http://, as the camera's source in the settings of `tableside run`."
                )
            raise InputError(f"{path} is not a file. Check the path of the video.")
        if not path.stat().st_size:
            raise InputError(f"{path} is empty. Record or copy the video again.")
        with self._opened(threads=1) as video:
            if (pixels := video.width * video.height) > MOST_FRAME_PIXELS:
                raise InputError(
                    f"{path} is {video.width} x {video.height}, and a frame may have at most "
                    f"{MOST_FRAME_PIXELS // 10**6} million pixels. Scale it down to 4K."
                )
            if next(_decoded(video), None) is None:
                raise InputError(f"{path} opens but yields no frame. {_CONVERT}")
            self._length = _stated_length(video)
        self._ahead = min(_MOST_AHEAD, 1 + _PIXELS_AHEAD // max(1, pixels))

    @contextmanager
    def _opened(self, threads: int) -> Iterator[av.VideoStream]:
        damaged = f"{self._path} is damaged or is not a video. {_CONVERT}"
        try:
            container = av.open(str(self._path.resolve()), "r", metadata_errors="replace")
        except (PermissionError, FileNotFoundError) as error:
            raise InputError(f"{self._path} cannot be opened ({error.strerror}).") from error
        except av.FFmpegError as error:
            raise InputError(damaged) from error
        with container:
            if (video := video_of(container, threads)) is None:
                raise InputError(damaged)
            yield video

    @property
    def shortfall(self) -> str | None:
        """After playing: a warning if the pictures stopped before the file's stated end."""
        if self._reached >= self._length - _ROUNDING_SECONDS:
            return None
        return (
            f"{self._path} is cut short: its pictures stop at {self._reached:.0f} s of "
            f"{self._length:.0f} s. Copy it again to get the rest."
        )

    def _decode(self, ahead: queue.Queue[Frame | Exception | None], stop: threading.Event) -> None:
        try:
            with self._opened(_THREADS) as video:
                for frame in _at_usual_rate(video):
                    if stop.is_set():
                        return
                    self._reached = frame.t
                    _ = frame.thumb  # made here, on the core that has time to spare
                    ahead.put(frame)
        except Exception as error:  # raised again on the reader's thread
            ahead.put(error)
        finally:
            ahead.put(None)

    def frames(self, *, read_ahead: bool = True) -> Generator[Frame, None, None]:
        """A caller that plays in real time can turn `read_ahead` off, which saves memory."""
        ahead: queue.Queue[Frame | Exception | None] = queue.Queue(self._ahead if read_ahead else 1)
        stop = threading.Event()
        threading.Thread(target=self._decode, args=(ahead, stop), daemon=True).start()
        frame = ahead.get()
        try:
            while frame:
                if isinstance(frame, Exception):
                    raise frame
                yield frame
                frame = ahead.get()
        finally:
            stop.set()
            while frame and not sys.is_finalizing():  # by then the decoder's thread is frozen
                frame = ahead.get()
