"""`tableside run` and `tableside demo`: a table with its dashboard."""

import tempfile
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path

import click

from tableside import models as shipped
from tableside.cli.access import data_beside
from tableside.cli.feed import Feed
from tableside.cli.listen import Address, access_for, address_options, listen
from tableside.cli.options import PATH, config_option, models_option
from tableside.cli.replay import settings_for_video
from tableside.play.journal import Journal
from tableside.play.settings import Camera, Settings
from tableside.play.settings_file import load_settings
from tableside.play.table import Table
from tableside.vision.errors import InputError
from tableside.vision.networks import Networks
from tableside.vision.sources import LiveCamera, VideoFile, is_live
from tableside.web.app import MOST_STREAMS, Site, create_app


def _open_source(camera: Camera, config: Path) -> VideoFile | LiveCamera:
    if is_live(camera.source):
        return LiveCamera(camera.source, (camera.width, camera.height))
    path = Path(camera.source).expanduser()
    beside_settings = config.parent / path
    return VideoFile(path if path.exists() and not beside_settings.exists() else beside_settings)


def _keep_time(table: Table, stop: threading.Event) -> None:
    """With no camera to drive it, the table's clock follows the wall's."""
    began = time.monotonic()
    while not stop.wait(0.25):
        table.advance(time.monotonic() - began)


def _serve(
    settings: Settings,
    source: VideoFile | LiveCamera | None,
    networks: Networks,
    data: Path,
    address: Address,
    *,
    config: Path | None,
    caption: str | None = None,
) -> None:
    access = access_for(address, data)
    with ExitStack() as stack:
        table = Table(settings, stack.enter_context(closing(Journal(data))))
        feed = Feed(source, table, settings, networks) if source else None
        site = Site(table, settings, feed, config, caption)
        if feed:
            feed.start()
            stack.callback(feed.stop)
        else:
            threading.Thread(target=_keep_time, args=(table, site.closing), daemon=True).start()
        app = create_app(site, access=access)
        listen(app, address, streams=MOST_STREAMS, closing=site.closing)


@click.command()
@config_option
@click.option("--data", type=PATH, help="The journal's folder.  [default: CONFIG-data]")
@models_option
@address_options()
def run(config: Path, data: Path | None, models: Path | None, address: Address) -> None:
    """Run a live table."""
    settings = load_settings(config)
    source = _open_source(settings.camera, config) if settings.camera else None
    if source and not settings.zones:
        click.echo(f"{config} has no [zones] yet. Draw them on the /setup page.", err=True)
    data = data or data_beside(config)
    _serve(settings, source, Networks(models), data, address, config=config)


@click.command()
@click.argument("video", type=PATH, required=False)
@click.option("--config", type=PATH, help="The settings that go with VIDEO.")
@click.option("--data", type=PATH, help="Keep the journal in this folder.")
@models_option
@address_options()
def demo(
    video: Path | None,
    config: Path | None,
    data: Path | None,
    models: Path | None,
    address: Address,
) -> None:
    """Play the bundled recording, or your own VIDEO, on the dashboard."""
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
        _serve(settings, source, Networks(models), data, address, config=config, caption=caption)
