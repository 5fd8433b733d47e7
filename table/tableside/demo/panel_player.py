"""Works the virtual panel in the demo: it keys the recording's bets, then plays a whole hand."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tableside import models
from tableside.common.types import Json
from tableside.demo.panel_hand import Shows, demo_hand, demo_settings
from tableside.demo.recording_bets import CAPTION, BetKeyer
from tableside.panel.virtual.panel import VirtualPanel
from tableside.rules.games import SEATS
from tableside.web.dashboard import Dashboard, Video

STEP_SECONDS = 3.5  # long enough to read a caption and a ruling
_PATIENCE_SECONDS = 20.0
_LOOK_SECONDS = 0.05


class PanelDemo:
    """The panel's own hand begins when the recording ends, or on request, and pauses it."""

    def __init__(self, dashboard: Dashboard, video: Video, *, keys_bets: bool) -> None:
        self._keys_bets = keys_bets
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
        keyer = BetKeyer(panel)

        def follow_recording() -> bool:
            if self._keys_bets and keyer.key_bet_due(self._dashboard.table.hand):
                self._say(CAPTION, playing=False)
            return self._asked.is_set() or self._video.ended

        while self._wait_for(follow_recording):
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
    """A demo with no settings file has a virtual panel. The bundled one is keyed by bets only."""
    video = dashboard.demo
    if video is None or dashboard.config:
        return None
    is_bundled = video.source_name == str(models.DEMO_VIDEO)
    if is_bundled:
        dashboard.settings = dashboard.settings.model_copy(update={"keying": "bets-only"})
        video.configure(dashboard.settings)
    return PanelDemo(dashboard, video, keys_bets=is_bundled)
