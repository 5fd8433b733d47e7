"""Wiring one table together: its journal, camera, panel, floor and pages."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path

import click

from tableside.app import floor_link, panel_link
from tableside.app.camera_feed import CameraFeed
from tableside.app.https import HttpsServer
from tableside.app.logs import keep_log
from tableside.app.memory import trimming_heaps
from tableside.app.networks import load_networks
from tableside.app.server import Address, access_for, listen
from tableside.app.setup_tools import SetupTools
from tableside.journal.reader import JournalReader
from tableside.journal.writer import Journal
from tableside.live.table import Table
from tableside.panel.ports import likely_ports
from tableside.settings.stakes import stakes_faults
from tableside.settings.values import Settings
from tableside.vision.capture.sources import LiveCamera, VideoFile
from tableside.vision.reading.taught_deck import deck_path
from tableside.web.app import MOST_STREAMS, Dashboard, create_app
from tableside.web.devices import add_device_pages
from tableside.web.pairing import Pairing
from tableside.web.setup_tools import tool_pages


def serve_table(
    settings: Settings,
    source: VideoFile | LiveCamera | None,
    models: Path | None,
    data: Path,
    address: Address,
    *,
    config: Path | None,
    caption: str | None = None,
    page: str = "",
    panel_player: Callable[[Dashboard], panel_link.PanelPlayer | None] | None = None,
) -> None:
    """Run a table until Ctrl-C. A demo has a `caption`, and may have a `panel_player`."""
    with trimming_heaps(), ExitStack() as stack:
        access, networks = access_for(address, data), load_networks(models, config)
        stack.enter_context(keep_log(data))
        for fault in stakes_faults(settings.stakes, settings.variants):
            click.echo(f"Warning: {fault} Correct the stakes on the /setup page.", err=True)
        table = Table(settings, stack.enter_context(closing(Journal(data))))
        folder, deck = (config.parent, deck_path(config)) if config else (Path(), None)
        feed = CameraFeed(source, table, settings, networks, folder, deck_file=deck)
        dashboard = Dashboard(table, settings, feed, config, caption)
        dashboard.reports["camera_status"] = feed.status
        dashboard.ports = lambda: [asdict(port) for port in likely_ports()]
        dashboard.blueprints.append(tool_pages(SetupTools(feed, networks, JournalReader(data))))
        panel_link.attach(dashboard, stack, panel_player(dashboard) if panel_player else None)
        # This comes last, as its threads read the state from here on.
        floor_link.attach(dashboard, data, stack)
        feed.start()
        stack.callback(feed.stop)
        app = create_app(dashboard, access=access)
        https = HttpsServer(app, address, data, MOST_STREAMS)
        add_device_pages(app, https, Pairing(data))
        listen(
            app, address, streams=MOST_STREAMS, closing=dashboard.closing, page=page, https=https
        )
