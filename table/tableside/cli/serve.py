"""`tableside run` and `tableside demo`: a table with its dashboard."""

import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import click
from cheroot import wsgi

from tableside import models as shipped
from tableside.cli.feed import Feed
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

_SPARE_THREADS = 8
_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@dataclass(frozen=True)
class _Address:
    host: str
    port: int
    browser: bool


def _server_options(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen."),
        click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True),
        click.option("--no-browser", is_flag=True, help="Do not open the page."),
        models_option,
    ):
        command = option(command)
    return command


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


def _listen(site: Site, address: _Address) -> None:
    app = create_app(site, local_only=address.host in _LOOPBACK)
    # Each open stream holds a thread, so taps need threads of their own.
    server = wsgi.Server((address.host, address.port), app, MOST_STREAMS + _SPARE_THREADS)
    server.shutdown_timeout = 1
    try:
        server.prepare()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {address.host}, port {address.port}: it is in use, or not an "
            "address of this computer. Choose another with --port or --host."
        ) from error
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{server.bind_addr[1]}/"
    click.echo(f"Tableside is at {url}  (Ctrl-C stops it)")
    if address.browser:
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            server.serve()
    finally:
        site.closing.set()
        server.stop()


def _serve(
    settings: Settings,
    source: VideoFile | LiveCamera | None,
    networks: Networks,
    data: Path,
    address: _Address,
    *,
    config: Path | None,
    caption: str | None = None,
) -> None:
    with ExitStack() as stack:
        table = Table(settings, stack.enter_context(closing(Journal(data))))
        feed = Feed(source, table, settings, networks) if source else None
        site = Site(table, settings, feed, config, caption)
        if feed:
            feed.start()
            stack.callback(feed.stop)
        else:
            threading.Thread(target=_keep_time, args=(table, site.closing), daemon=True).start()
        _listen(site, address)


@click.command()
@config_option
@click.option("--data", type=PATH, help="The journal's folder.  [default: CONFIG-data]")
@_server_options
def run(
    config: Path, data: Path | None, models: Path | None, host: str, port: int, no_browser: bool
) -> None:
    """Run a live table."""
    settings = load_settings(config)
    source = _open_source(settings.camera, config) if settings.camera else None
    if source and not settings.zones:
        click.echo(f"{config} has no [zones] yet. Draw them on the /setup page.", err=True)
    data = data or config.with_name(f"{config.stem}-data")
    address = _Address(host, port, not no_browser)
    _serve(settings, source, Networks(models), data, address, config=config)


@click.command()
@click.argument("video", type=PATH, required=False)
@click.option("--config", type=PATH, help="The settings that go with VIDEO.")
@click.option("--data", type=PATH, help="Keep the journal in this folder.")
@_server_options
def demo(
    video: Path | None,
    config: Path | None,
    data: Path | None,
    models: Path | None,
    host: str,
    port: int,
    no_browser: bool,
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
    address = _Address(host, port, not no_browser)
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        data = data or Path(scratch)
        _serve(settings, source, Networks(models), data, address, config=config, caption=caption)
