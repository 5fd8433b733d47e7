"""Feeding a table from a camera, or from a recording at its own pace."""

import logging
import threading
import time
from contextlib import closing

from tableside.play.settings import Settings
from tableside.play.table import Table
from tableside.vision.annotate import annotate_table, to_jpeg
from tableside.vision.crops import Pixels
from tableside.vision.networks import Networks
from tableside.vision.sources import Frame, LiveCamera, VideoFile
from tableside.vision.watcher import Watcher

_log = logging.getLogger(__name__)
_PAGE_WIDTH = 1280
_RETRY_SECONDS = 1.0


class Feed:
    def __init__(
        self, source: VideoFile | LiveCamera, table: Table, settings: Settings, networks: Networks
    ) -> None:
        self._source, self._table, self._networks = source, table, networks
        self._zones = settings.zones
        self._watcher = Watcher(networks, self._zones)
        self._picture: Pixels | None = None
        self._now = 0.0
        self._seeing = threading.Lock()
        self._playing, self._stopping = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)
        self.ended = False

    @property
    def paused(self) -> bool:
        return not self._playing.is_set()

    def start(self) -> None:
        self._playing.set()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._playing.set()
        self._thread.join(5)

    def set_paused(self, paused: bool) -> None:
        """Playing a recording that has ended starts it again."""
        if paused:
            self._playing.clear()
        else:
            self._playing.set()

    def configure(self, settings: Settings) -> None:
        with self._seeing:
            self._zones = settings.zones
            self._watcher = Watcher(self._networks, self._zones)
            self._table.configure(settings)

    def jpeg(self) -> bytes | None:
        """The latest frame, with what was read drawn on it."""
        with self._seeing:
            if self._picture is None:
                return None
            marked = annotate_table(self._picture, self._watcher.zones, _PAGE_WIDTH)
        return to_jpeg(marked)

    def _see(self, frame: Frame) -> None:
        with self._seeing:
            self._now = frame.t
            self._picture = self._picture if frame.picture is None else frame.picture
            self._table.advance(frame.t, self._watcher.see(frame))

    def _play_once(self) -> None:
        offset, began = self._now, time.monotonic()
        with closing(self._source.frames()) as frames:
            for frame in frames:
                if self.paused:
                    self._playing.wait()
                    began = time.monotonic() - frame.t
                early = began + frame.t - time.monotonic()
                if self._stopping.wait(max(0, early) if isinstance(self._source, VideoFile) else 0):
                    return
                self._see(Frame(offset + frame.t, frame.picture))

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._play_once()
            except Exception:  # a table must outlive any one bad frame
                _log.exception("Reading the camera failed; starting it again.")
            if self._stopping.is_set():
                return
            self._see(Frame(self._now, None))
            if isinstance(self._source, VideoFile):
                self._playing.clear()
                self.ended = True
                self._playing.wait()
                self.ended = False
            else:
                self._stopping.wait(_RETRY_SECONDS)
            with self._seeing:
                self._watcher = Watcher(self._networks, self._zones)
