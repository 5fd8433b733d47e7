"""Joining the panel to a running table, and keeping it in step with the settings."""

import logging
import threading
from collections import ChainMap
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import Protocol

from tableside.common.background import in_background
from tableside.common.types import Json
from tableside.panel.chip_list import Worth, read_chip_list
from tableside.panel.enrolment import Enrolment
from tableside.panel.ports import VIRTUAL, PortFinder
from tableside.panel.protocol.bridge import Bridge
from tableside.panel.protocol.link import PanelError
from tableside.panel.table_panel import TablePanel
from tableside.panel.virtual.controls import Controls
from tableside.panel.virtual.panel import VirtualPanel
from tableside.panel.virtual.sample_chips import SAMPLE_CHIPS
from tableside.settings.values import Panel
from tableside.web.dashboard import Dashboard
from tableside.web.panel import enrolment_pages, panel_pages

_CHIPS_FILE = "chips.csv"
_WATCH_SECONDS = 0.25

_log = logging.getLogger(__name__)


class PanelPlayer(Protocol):
    """Plays hands on a virtual panel, as the demo does."""

    def play(self) -> None: ...
    def report(self) -> Json: ...
    def running(self, panel: VirtualPanel) -> AbstractContextManager[None]: ...


def chips_path(config: Path | None, panel: Panel) -> Path:
    return (config.parent if config else Path()) / Path(panel.chips or _CHIPS_FILE).expanduser()


def _changed_at(path: Path) -> tuple[int, int] | None:
    """With the size, as two saves can fall within one tick of the file system's clock."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class _PanelConnection:
    """A changed port or chip list takes effect with no restart."""

    def __init__(self, dashboard: Dashboard, demo: PanelPlayer | None) -> None:
        self._dashboard, self._demo = dashboard, demo
        self._running, self._lock = ExitStack(), threading.Lock()
        self._settings: Panel | None = None
        self._list_changed_at: object = None
        # The first map is the chip list. It is replaced whole, as other threads are reading it.
        self._worth: ChainMap[str, Worth] = ChainMap()
        self._table_panel: TablePanel | None = None
        self._problems: list[str] = []
        self.controls: Controls | None = None
        self.enrolment: Enrolment | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        def watch(stop: threading.Event) -> None:
            while not stop.wait(_WATCH_SECONDS):
                self._keep_up()

        self._keep_up()
        with self._running, in_background("panel settings", watch):
            yield

    def report(self) -> Json | None:
        table_panel = self._table_panel
        if table_panel is None:
            return None
        report = table_panel.report
        return report | {
            "warnings": self._problems + report["warnings"],
            "virtual": self.controls is not None,
            "demo": self._demo and self._demo.report(),
        }

    def _keep_up(self) -> None:
        with self._lock:
            panel = Panel(port=VIRTUAL) if self._demo else self._dashboard.settings.panel
            if panel != self._settings:
                self._running.close()
                self._settings, self._problems = panel, []
                self._table_panel = self.controls = self.enrolment = None
                if panel:
                    self._connect(panel)
                self._dashboard.table.touch()
            elif panel and self._list_changed_at != _changed_at(self._chips_path(panel)):
                self._read_chips(panel)

    def _chips_path(self, panel: Panel) -> Path:
        return chips_path(self._dashboard.config, panel)

    def _read_chips(self, panel: Panel) -> None:
        """A bad list costs the chip reads, but never the keys or the table."""
        path, worth, problems = self._chips_path(panel), {}, []
        self._list_changed_at = _changed_at(path)
        if not self._demo and (panel.chips or self._list_changed_at):
            try:
                worth = read_chip_list(path).worth
            except PanelError as error:
                _log.warning("%s", error)
                problems = [f"Chips are not being read. {error}"]
        self._worth.maps[0], self._problems = worth, problems
        if self._table_panel:
            self._table_panel.reprice()
        self._dashboard.table.touch()

    def _connect(self, panel: Panel) -> None:
        table, is_virtual = self._dashboard.table, panel.port == VIRTUAL
        self._worth = worth = ChainMap({}, SAMPLE_CHIPS if is_virtual else {})
        self._read_chips(panel)
        table_panel = TablePanel(table, worth)
        virtual = self._running.enter_context(VirtualPanel()) if is_virtual else None
        find_ports = virtual.ports if virtual else PortFinder(panel.port)
        self._running.enter_context(Bridge(find_ports, table_panel))
        if virtual:
            self.controls = Controls(virtual, worth, lambda: table.hand.seats, self.report)
        if virtual and self._demo:
            self._running.enter_context(self._demo.running(virtual))
        else:
            path = self._chips_path(panel)
            self.enrolment = Enrolment(path, worth, lambda: table_panel.stacks, self._keep_up)
        self._table_panel = table_panel


def attach(dashboard: Dashboard, stack: ExitStack, demo: PanelPlayer | None = None) -> None:
    """With a `demo`, the table gets a virtual panel for it to play on."""
    connection = _PanelConnection(dashboard, demo)
    dashboard.reports["panel"] = connection.report
    dashboard.blueprints += [
        panel_pages(lambda: connection.controls, demo.play if demo else None),
        enrolment_pages(lambda: connection.enrolment),
    ]
    stack.enter_context(connection.running())
