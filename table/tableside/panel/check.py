"""Looking at the readers with no table running, to check the panel or to enrol chips."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tableside.panel.health import health_of
from tableside.panel.messages import Lamps, Scan, Status
from tableside.panel.ports import VIRTUAL, PortFinder
from tableside.panel.protocol.bridge import Bridge, Lost, PanelEvent
from tableside.panel.protocol.link import Connected, PanelError
from tableside.panel.readers import Readers
from tableside.rules.games import SEATS

_PATIENCE_SECONDS = 20.0
_SETTLE_SECONDS = 2.0  # two sweeps with one full reader, for a stack just put down


class PanelCheck(NamedTuple):
    ok: bool
    text: str


class ReaderWatcher:
    """Listens to a panel's readers for other threads, and lights each seat that has tags."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._readers = Readers()
        self.lost: str | None = None

    def hear(self, news: PanelEvent) -> None:
        with self._changed:
            if isinstance(news, Connected | Lost):
                self.lost = news.why if isinstance(news, Lost) else None
                self._readers = Readers()
            elif isinstance(news, Scan):
                self._readers.take(news)
            self._changed.notify_all()

    def lamps(self) -> Lamps:
        return Lamps(tuple(seat for seat in SEATS if self._readers.tags(seat)))

    def _wait_for(self, ready: Callable[[], object]) -> bool:
        found = self._changed.wait_for(lambda: self.lost or ready(), _PATIENCE_SECONDS)
        if self.lost:
            raise PanelError(self.lost)
        return bool(found)

    def check(self, seats: Iterable[int]) -> PanelCheck:
        """Wait for these seats' readers, and give their health. Raises PanelError with no panel."""
        seats = list(seats)
        with self._changed:
            if not self._wait_for(lambda: None not in map(self._readers.status, seats)):
                raise PanelError("The panel reports nothing. Check its cable and its power.")
            health = health_of(None, self._readers, seats)
        return PanelCheck(health.ok, health.text)

    def read_stack(self, seat: int | None) -> frozenset[str]:
        """The tags on a reader, once they lie still. With no seat, on the only one with any."""
        seats = [seat] if seat else list(SEATS)
        self.check(seats)
        time.sleep(_SETTLE_SECONDS)
        with self._changed:
            self._wait_for(lambda: not any(map(self._readers.arriving, seats)))
            holding = [each for each in seats if self._readers.tags(each)]
            if len(holding) > 1:
                where = " and ".join(map(str, holding))
                raise PanelError(f"There are tags at seats {where}. Choose one with --seat.")
            if not holding:
                raise PanelError(
                    f"No tag is read{f' at seat {seat}' * bool(seat)}. Lay the stack in the middle "
                    f"of a reader. {self.check(seats).text}"
                )
            if self._readers.status(holding[0]) is not Status.COMPLETE:
                raise PanelError("Not every tag could be read. Enrol a smaller stack.")
            if not self._wait_for(lambda: self._readers.steady(holding[0])):
                raise PanelError("Some tags come and go. Enrol a smaller stack.")
            return self._readers.tags(holding[0])


def check_panel(port: str, seats: Iterable[int]) -> PanelCheck:
    """Report a panel's health. This opens the port, so no table may be holding it."""
    if port == VIRTUAL:
        return PanelCheck(True, "The panel is a virtual one, on the page /panel.")
    watcher = ReaderWatcher()
    with Bridge(PortFinder(port), watcher):
        try:
            return watcher.check(seats)
        except PanelError as error:
            return PanelCheck(False, str(error))
