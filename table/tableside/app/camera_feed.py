"""Feeding a table from a camera, or from a recording at its own pace."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.app.camera import FRAMES_TIMED, check_frame, open_source
from tableside.app.deck_trainer import DeckTrainer
from tableside.common.errors import InputError, SettingsError
from tableside.common.types import Json
from tableside.live.table import Table
from tableside.play.events import Reported
from tableside.settings.values import Camera, Settings
from tableside.vision.capture.live_camera import is_usb
from tableside.vision.capture.phone import PhoneCamera
from tableside.vision.capture.sources import Frame, LiveCamera, VideoFile, without_password
from tableside.vision.capture.usb_camera import list_cameras
from tableside.vision.reading.annotate import annotate_table, to_jpeg
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.layout import Zones
from tableside.vision.reading.networks import Networks
from tableside.vision.tracking.frame_guard import DARK, LOST, FrameGuard

if TYPE_CHECKING:
    from tableside.vision.teaching.deck_check import DeckCheck

_log = logging.getLogger(__name__)
_PAGE_WIDTH = 1280
_TICK_SECONDS = 0.25
_RETRY_SECONDS = 1.0
_CHECKS_KEPT_SECONDS = 1.0
_BEHIND_SECONDS = 0.5
_ENDED = "The recording has ended."
_FAILED = "The camera's picture could not be read. It is being started again."


@dataclass
class _Loan:
    """Until a moment of the monotonic clock, frames go to `see`, and the table is told `why`."""

    see: Callable[[Frame], None]
    why: str
    until: float


class CameraFeed:
    """The thread that gives a table its sightings. It drives the table's clock too."""

    def __init__(
        self,
        source: VideoFile | LiveCamera | None,
        table: Table,
        settings: Settings,
        networks: Networks,
        folder: Path = Path(),
        deck_file: Path | None = None,
    ) -> None:
        self._source, self._table, self._networks = source, table, networks
        self._camera, self._folder = settings.camera, folder
        self._trainer = DeckTrainer(networks, deck_file)
        self._guard = FrameGuard(networks, settings.zones)
        self._has_drawn_zones = bool(settings.zones)
        self._frame = Frame(0, None)  # the last one with a picture
        self._times: deque[float] = deque(maxlen=FRAMES_TIMED)
        self._now = 0.0
        self._status: Json = {"fault": None, "bumped": None, "ended": False, "seats": None}
        self._checks: Json = {}
        self._checks_until = 0.0
        self._frame_lock, self._checks_lock, self._source_lock = (
            threading.Lock() for _ in range(3)
        )
        self._playing, self._stopping = threading.Event(), threading.Event()
        self._thread: threading.Thread | None = None
        self._loan: _Loan | None = None
        self.ended = False

    @property
    def paused(self) -> bool:
        return not self._playing.is_set()

    @property
    def zones(self) -> Zones:
        """The zones in use. They move when the camera is bumped."""
        return self._guard.zones

    @property
    def source_name(self) -> str | None:
        return without_password(self._camera.source) if self._camera else None

    def start(self) -> None:
        self._playing.set()
        self._stopping = threading.Event()
        self._thread = threading.Thread(
            target=self._run, args=(self._stopping,), name="feed", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._playing.set()
        if self._thread:
            self._thread.join(5)

    def set_paused(self, paused: bool) -> None:
        """Pause or resume a recording. Resuming one that has ended starts it again."""
        if paused:
            self._playing.clear()
        else:
            self._playing.set()

    def _change_source(self, camera: Camera | None) -> None:
        running = self._thread is not None and not self._stopping.is_set()
        # A camera on a cable serves one reader, and may be the same one under another name.
        if camera and is_usb(camera.source) and isinstance(self._source, LiveCamera):
            self.stop()
            self._see(Frame(self._now, None))
        try:
            source = open_source(camera, self._folder) if camera else None
            self.stop()
            with self._frame_lock:
                self._source, self._camera, self._frame = source, camera, Frame(0, None)
                self._status = self._status | {"fault": None}
                self._guard = FrameGuard(self._networks, {})
                self._times.clear()
        except InputError as error:
            raise SettingsError(str(error)) from error
        finally:
            if running and self._stopping.is_set():
                self.start()

    def configure(self, settings: Settings) -> None:
        """If a new camera gives no picture, this raises SettingsError and changes nothing."""
        with self._source_lock:
            if settings.camera != self._camera:
                self._change_source(settings.camera)
            with self._frame_lock:
                self._guard.redraw(settings.zones)
                self._has_drawn_zones, self._checks_until = bool(settings.zones), 0
                self._table.configure(settings)
                self._table.advance(self._now, self._guard.told.values())
                self._report(self._status["fault"] if self._camera else None)

    def status(self) -> Json:
        """`fault` says why no cards are read, `bumped` that the camera has moved, and `seats` how
        finding the seats from the deal is going.
        """
        return self._status

    @property
    def taught(self) -> bool:
        return self._networks.deck is not None

    def lend(self, see: Callable[[Frame], None], why: str, seconds: float) -> None:
        """For this long, give the frames to `see` and not to the table."""
        self._loan = _Loan(see, why, time.monotonic() + seconds)

    def _current_loan(self) -> _Loan | None:
        return loan if (loan := self._loan) and time.monotonic() < loan.until else None

    def extend_loan(self, seconds: float) -> bool:
        """Make the loan end this long from now. False if it has ended already."""
        if loan := self._current_loan():
            loan.until = time.monotonic() + seconds
        return loan is not None

    def picture(self) -> Pixels:
        """The latest frame. Raises InputError if the camera has none to give."""
        if self._status["fault"] not in (None, _ENDED) or (picture := self._frame.picture) is None:
            raise InputError("The camera gives no picture. Put that right first.")
        return picture

    def teach(self, check_only: bool = False) -> "DeckCheck":
        """Check the deck that is spread in view, and learn it. This takes up to a minute."""
        try:
            picture = self.picture()
        except InputError as error:
            raise SettingsError(str(error)) from error
        return self._trainer.learn(picture, check_only=check_only)

    def forget_deck(self) -> None:
        self._trainer.forget()

    def receive(self, jpeg: bytes, taken_at: float) -> bool:
        """Take a frame from the paired phone. False means that they come too fast."""
        if not isinstance(phone := self._source, PhoneCamera):
            raise SettingsError("The table is using another camera. Choose on its set-up page.")
        return phone.receive(jpeg, taken_at)

    def cameras(self) -> list[dict[str, str]]:
        return list_cameras()

    def jpeg(self, marked: bool = True) -> bytes | None:
        """The latest frame, with what was read drawn on it."""
        if (picture := self._frame.raw) is None:
            return None
        with self._frame_lock:
            tracker = self._guard.tracker if marked else None
            small = annotate_table(picture, tracker, _PAGE_WIDTH)
        return to_jpeg(small)

    @property
    def _zones_to_check(self) -> Zones:
        """Seats that were found from the deal may not be all, so the whole picture is checked."""
        return self.zones if self._has_drawn_zones else {}

    def checks(self) -> Json:
        """For the picture and for each zone: whether cards can be read well, and what to change."""
        with self._checks_lock:
            if time.monotonic() >= self._checks_until:
                with self._frame_lock:
                    times, zones = list(self._times), self._zones_to_check
                    frame = self._frame if times else Frame(0, None)
                self._checks = check_frame(self._camera, frame, times, zones, self._networks)
                if zones == self._zones_to_check:  # not redrawn meanwhile
                    self._checks_until = time.monotonic() + _CHECKS_KEPT_SECONDS
            return self._checks

    def _report(self, fault: str | None) -> None:
        before, bumped = self._status, self._guard.bumped
        seats = self._guard.notice
        self._status = {"fault": fault, "bumped": bumped, "ended": fault == _ENDED, "seats": seats}
        if fault != before["fault"] and _ENDED not in (fault, before["fault"]):
            _log.warning("%s", fault or "The camera's picture is back.")
        if bumped and bumped != before["bumped"]:
            self._table.submit(Reported(kind="camera-bumped", text=bumped, source="camera"))
        if self._status != before:
            self._table.touch()

    def _see(self, frame: Frame, fault: str | None = None) -> None:
        with self._frame_lock:
            self._now = frame.t
            if frame.raw is None:
                self._times.clear()
            else:
                self._frame = frame
                self._times.append(frame.t)
                if loan := self._current_loan():
                    loan.see(frame)
                    frame, fault = Frame(frame.t, None), loan.why
            sightings = self._guard.see(frame)
            lost = LOST if self._guard.bumped == LOST else None
            self._report(fault or (DARK if self._guard.dark else lost))
            self._table.advance(frame.t, sightings)

    def _watch(self, camera: LiveCamera, stopping: threading.Event) -> None:
        offset = self._now
        with closing(camera.frames()) as frames:
            for frame in frames:
                if stopping.is_set():
                    return
                fault = camera.fault if frame.raw is None else None
                self._see(frame.later(offset), fault)

    def _play(self, recording: VideoFile, stopping: threading.Event) -> None:
        offset, began = self._now, time.monotonic()
        with closing(recording.frames(read_ahead=False)) as frames:
            for frame in frames:
                self._playing.wait()
                # After a pause or a busy spell, a recording carries on from where it was.
                began = max(began, time.monotonic() - frame.t - _BEHIND_SECONDS)
                if stopping.wait(max(0, began + frame.t - time.monotonic())):
                    return
                self._see(frame.later(offset))
        self._see(Frame(self._now, None), _ENDED)
        self._playing.clear()
        self.ended = True
        self._keep_time(stopping, until=self._playing)
        self.ended = False

    def _keep_time(self, stopping: threading.Event, until: threading.Event) -> None:
        began = time.monotonic() - self._now
        while not (until.wait(_TICK_SECONDS) or stopping.is_set()):
            self._now = time.monotonic() - began
            self._table.advance(self._now)

    def _open_late(self, camera: Camera, stopping: threading.Event) -> None:
        """Try the source that the table had to start without."""
        try:
            self._source = open_source(camera, self._folder, may_be_absent=True)
        except InputError as error:
            self._see(Frame(self._now + _RETRY_SECONDS, None), str(error))
            stopping.wait(_RETRY_SECONDS)

    def _run(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            try:
                if self._source is None and self._camera:
                    self._open_late(self._camera, stopping)
                elif self._source is None:
                    self._keep_time(stopping, until=stopping)
                elif isinstance(self._source, VideoFile):
                    self._play(self._source, stopping)
                else:
                    self._watch(self._source, stopping)
            except Exception:  # a table must outlive any one bad frame
                _log.exception("Reading the camera failed; starting it again.")
                with suppress(Exception):  # the same fault again, and it is in the log
                    self._see(Frame(self._now, None), _FAILED)
                stopping.wait(_RETRY_SECONDS)
            if not stopping.is_set():
                with self._frame_lock:
                    self._guard.look_afresh()
