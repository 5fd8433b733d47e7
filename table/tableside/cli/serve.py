"""`tableside run`, `tableside setup` and `tableside demo`: a table with its dashboard."""

import shlex
import tempfile
from contextlib import ExitStack, closing
from dataclasses import asdict
from pathlib import Path

import click

from tableside import models as shipped
from tableside.app import floor_link, panel_link
from tableside.app.camera import open_source
from tableside.app.camera_feed import CameraFeed
from tableside.app.logs import keep_log
from tableside.app.memory import tidy_heaps
from tableside.app.networks import load_networks
from tableside.app.replay import settings_for_video
from tableside.app.server import Address, access_for, listen
from tableside.cli.address import address_options
from tableside.cli.options import PATH, config_option, data_beside, data_option, models_option
from tableside.common.errors import InputError
from tableside.demo.panel_player import panel_demo_for
from tableside.demo.room import serve_room
from tableside.journal.writer import Journal, JournalReader
from tableside.live.table import Table
from tableside.panel.ports import likely_ports
from tableside.settings.file import load_settings
from tableside.settings.stakes import stakes_faults
from tableside.settings.values import Settings
from tableside.vision.capture.sources import LiveCamera, VideoFile
from tableside.vision.reading.taught_deck import deck_path
from tableside.web.access import is_loopback
from tableside.web.app import MOST_STREAMS, Dashboard, create_app

_FIRST_SETTINGS = """\
# One table's settings. The set-up page writes this file, and keeps any comments that you add.
name = "Table 1"
game = "stud"
"""


def _serve(
    settings: Settings,
    source: VideoFile | LiveCamera | None,
    models: Path | None,
    data: Path,
    address: Address,
    *,
    config: Path | None,
    caption: str | None = None,
    page: str = "",
) -> None:
    with tidy_heaps(), ExitStack() as stack:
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
        panel_link.attach(dashboard, stack, panel_demo_for(dashboard))
        floor_link.attach(
            dashboard, data, stack
        )  # last, as its threads read the state from here on
        feed.start()
        stack.callback(feed.stop)
        app = create_app(dashboard, access=access)
        listen(app, address, streams=MOST_STREAMS, closing=dashboard.closing, page=page)


@click.command()
@config_option
@data_option
@models_option
@address_options()
def run(config: Path, data: Path | None, models: Path | None, address: Address) -> None:
    """Run a live table."""
    if not config.exists():
        raise InputError(
            f"{config} cannot be opened (No such file or directory). Check the path, "
            f"or begin a new table with: tableside setup --config {shlex.quote(str(config))}"
        )
    settings, data = load_settings(config), data or data_beside(config)
    # After a power cut the camera may be slower to start than the table, which must play on.
    camera, has_run = settings.camera, JournalReader(data).path.exists()
    source = open_source(camera, config.parent, patient=has_run) if camera else None
    if source and not settings.zones:
        click.echo(f"{config} has no [zones] yet. Draw them on the /setup page.", err=True)
    _serve(settings, source, models, data, address, config=config)


def _begin(config: Path) -> None:
    try:
        config.touch(0o600, exist_ok=False)  # it may come to hold a stream's password
        config.write_text(_FIRST_SETTINGS, encoding="utf-8")
    except OSError as error:
        raise InputError(f"{config} cannot be made ({error.strerror}). Check the path.") from error
    click.echo(f"Made {config}, for a new table.", err=True)


@click.command()
@click.option(
    "--config", type=PATH, default="table.toml", show_default=True, help="Made if it is missing."
)
@data_option
@models_option
@address_options()
def setup(config: Path, data: Path | None, models: Path | None, address: Address) -> None:
    """Run a table, new or old, and open its set-up page."""
    if not config.exists():
        _begin(config)
    settings = load_settings(config)
    try:
        source = open_source(settings.camera, config.parent) if settings.camera else None
    except InputError as error:  # this is the place to choose another
        click.echo(f"{error} Going on without it.", err=True)
        source, settings = None, settings.model_copy(update={"camera": None})
    data = data or data_beside(config)
    _serve(settings, source, models, data, address, config=config, page="setup")


@click.command()
@click.argument("video", type=PATH, required=False)
@click.option("--config", type=PATH, help="The settings that go with VIDEO.")
@click.option("--data", type=PATH, help="Keep the journal in this folder.")
@click.option("--tables", type=click.IntRange(1, 100), help="Show a room of simulated tables.")
@models_option
@address_options()
def demo(
    video: Path | None,
    config: Path | None,
    data: Path | None,
    tables: int | None,
    models: Path | None,
    address: Address,
) -> None:
    """Play the bundled recording, or your own VIDEO, on the dashboard."""
    if not (data or is_loopback(address.host)):
        raise InputError(
            f"Listening on {address.host} needs PINs, and so a folder to keep them in. "
            "Set them with: tableside pin --data demo-data. Then add --data demo-data here."
        )
    if tables:
        if video or config:
            raise InputError("Simulated tables have no video. Leave out --tables, or the rest.")
        serve_room(tables, data, address)
        return
    source = VideoFile(video or shipped.DEMO_VIDEO)
    if video and not config:
        raise InputError(f"{video} needs settings that say where its seats are. Add --config F.")
    caption = (
        f"Your recording: {video.name}"
        if video
        else "Rendered video, not a real table. The model never saw this deck in training."
    )
    settings = settings_for_video(config or shipped.DEMO_SETTINGS, video or shipped.DEMO_VIDEO)
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        data = data or Path(scratch)
        _serve(settings, source, models, data, address, config=config, caption=caption)
