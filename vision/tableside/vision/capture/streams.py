"""One connection to a network camera."""

import threading
import time
from collections import deque
from contextlib import suppress

import av

from tableside.vision.capture.decoding import SHORTEST_GAP_SECONDS, decode, planes_of, video_of
from tableside.vision.capture.planes import Planes

NO_ANSWER = "it does not answer"

_TIMEOUT_SECONDS = 5.0
_FIRST_PICTURE_SECONDS = 10.0  # a stream joined between key frames has none until the next
_BUSY_SECONDS = 0.2
_USUAL_BACKLOG, _MOST_PACKETS = 8, 600
_ONE_THREAD_PIXELS = 1920 * 1200
_OPTIONS = {"rtsp_flags": "prefer_tcp", "analyzeduration": "300000", "fpsprobesize": "0"}
_CAUSES = (
    ((av.HTTPUnauthorizedError, av.HTTPForbiddenError), "it refuses the user name or password"),
    ((av.HTTPNotFoundError,), "it has no stream at that path"),
    ((av.ProtocolNotFoundError,), "the address should begin rtsp:// or http://"),
    ((av.InvalidDataError, av.EOFError), "it sends no video"),
)


class NoStreamError(Exception):
    """A stream cannot be opened. The message gives the cause, and never the address."""


class Stream:
    """A thread of its own receives the packets, so that a slow decoder skips and never lags."""

    def __init__(self, address: str) -> None:
        try:
            self._container = av.open(
                address, "r", options=_OPTIONS, timeout=_TIMEOUT_SECONDS, metadata_errors="replace"
            )
        except av.FFmpegError as error:
            causes = (cause for kinds, cause in _CAUSES if isinstance(error, kinds))
            # FFmpeg's error quotes the address, so it must not be chained.
            raise NoStreamError(next(causes, NO_ANSWER)) from None
        if (video := video_of(self._container, threads=1)) is None:
            self._container.close()
            raise NoStreamError("it sends no video")
        self._codec = video.codec_context
        # Each further thread delays the picture by a frame.
        self._codec.thread_count += self._codec.width * self._codec.height > _ONE_THREAD_PIXELS
        self._backlog = 0 if self._codec.codec.intra_only else _USUAL_BACKLOG
        self._packets: deque[av.Packet[av.VideoStream]] = deque(maxlen=_MOST_PACKETS)
        self._arrived, self._ended, self._due = threading.Condition(), False, 0.0
        threading.Thread(target=self._receive, args=(video,), name="stream", daemon=True).start()

    def _receive(self, video: av.VideoStream) -> None:
        try:
            with self._container, suppress(av.FFmpegError):
                asked_at = time.monotonic()
                for packet in self._container.demux(video):
                    with self._arrived:
                        # As it times out, FFmpeg hands over a frame that it had held back.
                        if self._ended or time.monotonic() - asked_at >= _TIMEOUT_SECONDS:
                            return
                        asked_at = time.monotonic()
                        if packet.is_keyframe and len(self._packets) > self._backlog:
                            self._packets.clear()
                        self._packets.append(packet)
                        self._arrived.notify()
        finally:
            self.release()

    def read(self) -> tuple[bool, Planes | None]:
        """The newest picture. It waits, so as to give about 15 a second at most."""
        time.sleep(max(0, self._due - time.monotonic()))
        began, frames = time.monotonic(), list[av.VideoFrame]()
        while not frames or (self._packets and time.monotonic() - began < _BUSY_SECONDS):
            with self._arrived:
                left = began + _FIRST_PICTURE_SECONDS - time.monotonic()
                self._arrived.wait_for(lambda: self._packets or self._ended, left)
                if left <= 0 or not self._packets:
                    return False, None
                packet, self._due = self._packets.popleft(), time.monotonic() + SHORTEST_GAP_SECONDS
            frames = decode(self._codec, packet) or frames
        return True, planes_of(frames[-1])

    def release(self) -> None:
        with self._arrived:
            self._ended = True
            self._arrived.notify()
