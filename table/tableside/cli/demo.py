"""`tableside demo`: a table that watches a recording, or a simulated room."""

import tempfile
from pathlib import Path

import click

from tableside import models as shipped
from tableside.app.replay import settings_for_video
from tableside.app.server import Address
from tableside.app.table_server import serve_table
from tableside.cli.address import address_options
from tableside.cli.games import game_option
from tableside.cli.options import PATH, models_option
from tableside.common.errors import InputError
from tableside.demo.panel_player import panel_demo_for
from tableside.demo.room import serve_room
from tableside.vision.capture.sources import VideoFile
from tableside.web.access import is_loopback


@click.command()
@click.argument("video", type=PATH, required=False)
@click.option("--config", type=PATH, help="The settings that go with VIDEO.")
@game_option
@click.option("--data", type=PATH, help="Keep the journal in this folder.")
@click.option("--tables", type=click.IntRange(1, 100), help="Show a room of simulated tables.")
@models_option
@address_options()
def demo(
    video: Path | None,
    config: Path | None,
    game: str | None,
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
        if video or config or game:
            raise InputError("Simulated tables have no video. Leave out --tables, or the rest.")
        serve_room(tables, data, address)
        return
    source = VideoFile(video or shipped.DEMO_VIDEO)
    is_bundled = not (video or config or game)
    caption = (
        f"Your recording: {video.name}"
        if video
        else "Rendered video, not a real table. The model never saw this deck in training."
    )
    settings = settings_for_video(
        shipped.DEMO_SETTINGS if is_bundled else config, video or shipped.DEMO_VIDEO, game
    )
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        data = data or Path(scratch)
        serve_table(
            settings,
            source,
            models,
            data,
            address,
            config=config,
            caption=caption,
            panel_player=panel_demo_for if is_bundled else None,
        )
