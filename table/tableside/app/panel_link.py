"""Joining the panel to a running table, and keeping it in step with the settings."""

import logging
import threading
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import Protocol

from tableside.common.types import Json
from tableside.panel.chip_list import Worth, read_chip_list
from tableside.panel.ports import VIRTUAL, PortFinder
from tableside.panel.protocol.bridge import Bridge
from tableside.panel.protocol.link import PanelError
from tableside.panel.table_panel import TablePanel
from tableside.panel.virtual.controls import Controls
from tableside.panel.virtual.panel import VirtualPanel
from tableside.panel.virtual.sample_chips import SAMPLE_CHIPS
from tableside.settings.values import Panel
from tableside.web.dashboard import Dashboard
from tableside.web.panel import panel_pages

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


def _changed_at(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


class _PanelConnection:
    """A changed port or chip list takes effect with no restart."""

    def __init__(self, dashboard: Dashboard, demo: PanelPlayer | None) -> None:
        self._dashboard, self._demo = dashboard, demo
        self._connection, self._connected_for = ExitStack(), object()
        self._table_panel: TablePanel | None = None
        self._problems: list[str] = []
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._watch, daemon=True)
        self.controls: Controls | None = None

    def start(self) -> None:
        self._keep_up()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()
        self._connection.close()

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

    def _watch(self) -> None:
        while not self._stopping.wait(_WATCH_SECONDS):
            self._keep_up()

    def _keep_up(self) -> None:
        panel = Panel(port=VIRTUAL) if self._demo else self._dashboard.settings.panel
        wanted = panel and (panel, _changed_at(chips_path(self._dashboard.config, panel)))
        if wanted != self._connected_for:
            self._connection.close()
            self._connected_for, self._problems = wanted, []
            self._table_panel, self.controls = self._connect(panel) if panel else (None, None)
            self._dashboard.table.touch()

    def _read_chips(self, panel: Panel) -> dict[str, Worth]:
        """A bad list costs the chip reads, but never the keys or the table."""
        path = chips_path(self._dashboard.config, panel)
        if self._demo or not (panel.chips or _changed_at(path)):
            return {}
        try:
            return read_chip_list(path).worth
        except PanelError as error:
            _log.warning("%s", error)
            self._problems = [f"Chips are not being read. {error}"]
            return {}

    def _connect(self, panel: Panel) -> tuple[TablePanel | None, Controls | None]:
        table, worth, connection = self._dashboard.table, self._read_chips(panel), self._connection
        if panel.port != VIRTUAL:
            table_panel = TablePanel(table, worth)
            connection.enter_context(Bridge(PortFinder(panel.port), table_panel))
            return table_panel, None
        try:
            virtual = connection.enter_context(VirtualPanel())
        except (OSError, ImportError) as error:  # as on Windows, or in some containers
            _log.warning(
                "The virtual panel needs a pseudo-terminal (%s). Going on without it.", error
            )
            return None, None
        table_panel = TablePanel(table, SAMPLE_CHIPS | worth)
        connection.enter_context(Bridge(virtual.ports, table_panel))
        if self._demo:
            connection.enter_context(self._demo.running(virtual))
        return table_panel, Controls(virtual)


def attach(dashboard: Dashboard, stack: ExitStack, demo: PanelPlayer | None = None) -> None:
    """With a `demo`, the table gets a virtual panel for it to play on."""
    connection = _PanelConnection(dashboard, demo)
    dashboard.reports["panel"] = connection.report
    dashboard.blueprints.append(
        panel_pages(lambda: connection.controls, demo.play if demo else None)
    )
    connection.start()
    stack.callback(connection.stop)
