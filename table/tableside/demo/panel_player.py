"""When the demo's recording ends, or on request, the virtual panel plays a hand."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tableside.common.types import Json
from tableside.demo.panel_hand import Shows, demo_hand, demo_settings
from tableside.panel.virtual.panel import VirtualPanel
from tableside.rules.games import SEATS
from tableside.web.dashboard import Dashboard, Video

STEP_SECONDS = 3.5  # long enough to read a caption and a ruling
_PATIENCE_SECONDS = 20.0
_LOOK_SECONDS = 0.05


class PanelDemo:
    """The table is lent to the panel for as long as the recording stays paused."""

    def __init__(self, dashboard: Dashboard, video: Video) -> None:
        self._dashboard, self._video = dashboard, video
        self._asked, self._stopping = threading.Event(), threading.Event()
        self._caption: str | None = None
        self._playing = False

    def play(self) -> None:
        self._asked.set()

    def report(self) -> Json:
        return {"caption": self._caption, "playing": self._playing}

    @contextmanager
    def running(self, panel: VirtualPanel) -> Iterator[None]:
        thread = threading.Thread(target=self._run, args=(panel,), daemon=True)
        self._stopping.clear()
        thread.start()
        try:
            yield
        finally:
            self._stopping.set()
            thread.join()

    def _wait_for(self, ready: Callable[[], object], seconds: float = float("inf")) -> bool:
        deadline = time.monotonic() + seconds
        while not ready():
            if self._stopping.wait(_LOOK_SECONDS) or time.monotonic() > deadline:
                return False
        return True

    def _say(self, caption: str | None, *, playing: bool) -> None:
        self._caption, self._playing = caption, playing
        self._dashboard.table.touch()

    def _resumed(self) -> bool:
        return not self._video.paused or self._stopping.is_set()

    def _wait_until_shown(self, shows: Shows) -> bool:
        return self._wait_for(
            lambda: self._resumed() or shows(self._dashboard.state()), _PATIENCE_SECONDS
        )

    def _run(self, panel: VirtualPanel) -> None:
        while self._wait_for(lambda: self._asked.is_set() or self._video.ended):
            # The recording's last hand stays up for a moment.
            if not self._wait_for(self._asked.is_set, STEP_SECONDS) and not self._video.ended:
                continue
            if self._stopping.is_set():
                return
            self._video.set_paused(True)
            self._play(panel)
            self._asked.clear()
            self._wait_for(lambda: self._asked.is_set() or self._resumed())
            for seat in SEATS:
                panel.place(seat, ())
            self._video.configure(self._dashboard.settings)
            self._say(None, playing=False)

    def _play(self, panel: VirtualPanel) -> None:
        self._say("The virtual panel now deals a hand, with no camera.", playing=True)
        panel.plug()
        for seat in SEATS:
            panel.place(seat, ())
            panel.break_reader(seat, None)
        if self._wait_for(self._resumed, STEP_SECONDS):
            return
        self._dashboard.table.configure(demo_settings(self._dashboard.settings))
        for caption, taken_in in demo_hand(panel):
            if not self._wait_until_shown(taken_in):
                self._say("The hand has gone another way, so it is yours now.", playing=False)
                return
            self._say(caption, playing=True)
            if self._wait_for(self._resumed, STEP_SECONDS):
                return
        self._say(self._caption, playing=False)


def panel_demo_for(dashboard: Dashboard) -> PanelDemo | None:
    """The bundled demo has a virtual panel. A user's own recording does not."""
    if dashboard.demo and not dashboard.config:
        return PanelDemo(dashboard, dashboard.demo)
    return None
