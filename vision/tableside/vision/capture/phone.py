"""A phone as the camera. Its browser sends each frame as a JPEG, and only the newest is kept."""

import io
import threading
import time
from collections import deque

from PIL import Image

from tableside.common.errors import InputError
from tableside.vision.capture.decoding import JpegDecoder
from tableside.vision.capture.live_camera import LiveCamera
from tableside.vision.capture.planes import Planes

PHONE = "phone"  # the camera's source in the settings
MOST_PIXELS = 4096 * 3072
MOST_FRAMES_A_SECOND = 25

_PATIENCE_SECONDS = 2.0
_OVERTAKEN_SECONDS = 5.0  # a frame that seems older than this comes after a change of the clock


def _check(jpeg: bytes) -> None:
    """Only the header is read, so that a huge picture costs nothing."""
    try:
        with Image.open(io.BytesIO(jpeg), formats=["JPEG"]) as image:
            width, height = image.size
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise InputError("A frame must be a JPEG picture.") from error
    if width * height > MOST_PIXELS:
        raise InputError(f"A frame of {width} x {height} is too large. Send 4096 x 3072 at most.")


class _Inbox:
    """A `Capture` whose frames are put into it by other threads."""

    def __init__(self) -> None:
        self._arrived, self._decoding = threading.Condition(), threading.Lock()
        self._jpegs = JpegDecoder()
        self._newest: bytes | None = None
        self._taken_at = 0.0
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES_A_SECOND)

    def put(self, jpeg: bytes, taken_at: float) -> bool:
        with self._arrived:
            now = time.monotonic()
            if len(self._arrivals) == MOST_FRAMES_A_SECOND and now - self._arrivals[0] < 1:
                return False
            self._arrivals.append(now)
            # A phone sends several frames at a time, and one may overtake another.
            if not 0 < self._taken_at - taken_at < _OVERTAKEN_SECONDS:
                self._newest, self._taken_at = jpeg, taken_at
                self._arrived.notify()
            return True

    def read(self) -> tuple[bool, Planes | None]:
        while True:
            with self._arrived:
                self._arrived.wait_for(lambda: self._newest, _PATIENCE_SECONDS)
                jpeg, self._newest = self._newest, None
            if jpeg is None:
                return False, None
            with self._decoding:  # the last connection's thread may still be at work
                if planes := self._jpegs.decode(jpeg):
                    return True, planes

    def release(self) -> None:
        """There is nothing to close: the phone connects to the table."""


class PhoneCamera(LiveCamera):
    def __init__(self) -> None:
        self._inbox = _Inbox()
        super().__init__(PHONE, (0, 0), lambda *_: self._inbox, may_be_absent=True)

    @property
    def fault(self) -> str:
        return "No picture from the phone. Unlock it, keep its page open, and check the Wi-Fi."

    def receive(self, jpeg: bytes, taken_at: float) -> bool:
        """Take a frame, with its time in seconds by the phone's clock. False means too many."""
        _check(jpeg)
        return self._inbox.put(jpeg, taken_at)
