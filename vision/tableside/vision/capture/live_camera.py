"""A camera or stream that is watched for faults, and reconnected until it gives pictures again."""

import logging
import re
import threading
import time
from collections.abc import Callable, Generator
from functools import partial
from typing import Protocol

import numpy as np

from tableside.common.errors import InputError
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.planes import Picture, Planes
from tableside.vision.capture.streams import NO_ANSWER, NoStreamError, Stream
from tableside.vision.capture.usb_camera import UsbCamera, open_driver
from tableside.vision.reading.crops import Pixels

_log = logging.getLogger(__name__)
_SILENCE_SECONDS = 1.5
_RETRY_SECONDS = 0.5
_FROZEN_SECONDS = 4.0
_BLOCKED_SECONDS = 12.0  # longer than any time-out of a working driver
_OPENING_SECONDS = 60.0  # Windows may take over 12 s to open a 4K camera
_MOST_READERS = 4
_NOISY_FRAMES = 30
_SILENT, _FROZEN = "it has stopped sending", "it repeats one picture"


class Capture(Protocol):
    """One connection to a camera. `read` waits for a picture, and gives False once it ends."""

    def read(self) -> tuple[bool, Picture | None]: ...
    def release(self) -> None: ...


def is_usb(source: str) -> bool:
    return source.isdecimal() or source.startswith("/dev/")


def open_capture(source: str, size: tuple[int, int]) -> Capture:
    return UsbCamera(open_driver(source), size) if is_usb(source) else Stream(source)


def without_password(source: str) -> str:
    """A camera's address without its login, its query or any setting in its path."""
    scheme, separator, rest = source.partition("://")
    if not separator:
        return source
    login, _, place = rest.rpartition("@")
    if re.search("[/?#]", login):  # there is no telling whether the host is before or after the @
        return f"{scheme}://…"
    return f"{scheme}://{re.sub(r'([?#]|/[^/?#]*[=:;]).*', '', place, flags=re.DOTALL)}"


class _FreezeDetector:
    """Notices a repeated frame. An unplugged camera may repeat one, but a live sensor has noise.

    A codec may truly repeat a still scene, so a stream counts as frozen only if it showed noise
    until then.
    """

    def __init__(self, is_sensor: bool) -> None:
        self._is_sensor, self._noisy_frames = is_sensor, 0
        self._last: Pixels = np.empty(0)

    def is_frozen(self, picture: Picture) -> bool:
        rows = (picture.luma if isinstance(picture, Planes) else picture)[::16].copy()
        changed = np.count_nonzero(rows != self._last) if rows.shape == self._last.shape else -1
        self._last = rows
        if changed:
            self._noisy_frames = self._noisy_frames + 1 if changed > rows.size / 4 else 0
        return not changed and (self._is_sensor or self._noisy_frames >= _NOISY_FRAMES)


class _Reader(threading.Thread):
    """The thread that reads one connection. A read can block for good, so none waits for it."""

    def __init__(self, work: Callable[["_Reader"], None]) -> None:
        super().__init__(target=work, args=(self,), name="camera", daemon=True)
        self.wanted, self.deadline = True, time.monotonic() + _OPENING_SECONDS


class LiveCamera:
    """Gives a camera's newest frame, and drops older ones. While it has none, `fault` says why.

    A camera that gives no picture at first raises InputError, unless it `may_be_absent`.
    """

    def __init__(
        self,
        source: str,
        size: tuple[int, int],
        connect: Callable[[str, tuple[int, int]], Capture] = open_capture,
        *,
        may_be_absent: bool = False,
    ) -> None:
        self._connect, self._is_usb = partial(connect, source, size), is_usb(source)
        self._freezes, self._cause = _FreezeDetector(self._is_usb), NO_ANSWER
        self._readers: list[_Reader] = []
        self._newest: Picture | None = None
        self._arrived = threading.Condition()
        self._first = None if may_be_absent else self._open()
        if not (may_be_absent or (self._first and self._first.read()[0])):
            self.close()
            remedy = (
                ". Check that it is plugged in and that no other program is using it"
                if self._is_usb
                else f": {self._cause}. Check the address, the password and the network"
            )
            raise InputError(
                f"Camera {without_password(source)} gives no picture{remedy}, "
                "or choose another on the set-up page of `tableside setup`."
            )

    @property
    def fault(self) -> str:
        remedy = "its plug and cable" if self._is_usb else "its power and the network"
        return f"No picture from the camera: {self._cause}. Check {remedy}."

    def _open(self) -> Capture | None:
        try:
            return self._connect()
        except NoStreamError as error:
            self._cause = str(error)
            return None

    def _forward_frames(self, capture: Capture, reader: _Reader) -> None:
        fresh_at = time.monotonic()
        while time.monotonic() - fresh_at < _FROZEN_SECONDS:
            decoded, picture = capture.read()
            if not (decoded and reader.wanted) or picture is None:
                return
            now = time.monotonic()
            reader.deadline = now + _BLOCKED_SECONDS
            if self._freezes.is_frozen(picture):
                self._cause = _FROZEN
                time.sleep(0.01)
                continue
            with self._arrived:
                self._newest, self._cause, fresh_at = picture, _SILENT, now
                self._arrived.notify()

    def _read(self, reader: _Reader) -> None:
        capture, self._first = self._first, None
        if capture := capture or self._open():
            try:
                self._forward_frames(capture, reader)
            except Exception as error:  # a driver may raise anything, and may quote the address
                _log.warning("Reading the camera failed (%s).", type(error).__name__)
            finally:
                capture.release()
        if reader.wanted:
            time.sleep(_RETRY_SECONDS)

    def _keep_reading(self) -> None:
        self._readers = [reader for reader in self._readers if reader.is_alive()]
        for reader in self._readers:
            reader.wanted &= time.monotonic() < reader.deadline
        if len(self._readers) < _MOST_READERS and not any(r.wanted for r in self._readers):
            self._readers.append(_Reader(self._read))
            self._readers[-1].start()

    def frames(self) -> Generator[Frame, None, None]:
        start = pictured_at = time.monotonic()
        try:
            while True:
                self._keep_reading()
                with self._arrived:
                    self._arrived.wait_for(lambda: self._newest is not None, _RETRY_SECONDS)
                    picture, self._newest = self._newest, None
                now = time.monotonic()
                if picture is not None:
                    pictured_at = now
                if picture is not None or now - pictured_at >= _SILENCE_SECONDS:
                    yield Frame(now - start, picture)
        finally:
            self.close()

    def close(self) -> None:
        """Let go of the camera. Asking for frames opens it again."""
        if self._first:
            self._first.release()
            self._first = None
        for reader in self._readers:
            reader.wanted = False
            reader.join(_RETRY_SECONDS)
