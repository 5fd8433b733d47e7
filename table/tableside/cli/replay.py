"""`tableside replay`: the live pipeline over a recording, as fast as it goes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tableside.cli.options import (
    PATH,
    config_option,
    json_option,
    load_networks,
    models_option,
    print_json,
)
from tableside.play.errors import SettingsError
from tableside.play.outputs import Output
from tableside.play.settings import Camera, Settings
from tableside.play.settings_file import load_settings
from tableside.play.table import Table
from tableside.vision.lookout import Lookout
from tableside.vision.networks import Networks
from tableside.vision.sources import Frame, VideoFile


def settings_for_video(config: Path, video: Path) -> Settings:
    settings = load_settings(config)
    if not settings.zones:
        raise SettingsError(
            f"{config} has no [zones], so no seat would be watched. Draw them on the set-up page "
            "of `tableside run`, with the video as the camera's source."
        )
    return settings.model_copy(update={"camera": Camera(source=str(video))})


def follow(frames: Iterable[Frame], settings: Settings, networks: Networks) -> Iterator[Output]:
    table, lookout, bumped = Table(settings), Lookout(networks, settings.zones), None
    for frame in frames:
        yield from table.advance(frame.t, lookout.see(frame))
        if lookout.bumped != bumped and (bumped := lookout.bumped):
            click.echo(f"At {frame.t:.0f} s: {bumped}", err=True)


def _line(output: Output) -> str:
    body = output.body
    when = f"{body['t']:8.2f} s  hand {body['hand']}"
    if output.kind == "result":
        return f"{when}  end       {body['headline']}: {body['why']} ({body['rule']})"
    return f"{when}  street {body['street']}  {body['reason']} ({body['rule']})"


@click.command()
@click.argument("video", type=PATH)
@config_option
@models_option
@json_option
def replay(video: Path, config: Path, models: Path | None, as_json: bool) -> None:
    """Print the prompts that a recording gives."""
    recording, prompts = VideoFile(video), 0
    settings = settings_for_video(config, video)
    for output in follow(recording.frames(), settings, load_networks(models, config)):
        prompts += output.kind == "prompt"
        if as_json and output.kind == "prompt":
            print_json(output.body)
        elif not as_json and output.kind in ("prompt", "result"):
            click.echo(_line(output))
    if recording.shortfall:
        click.echo(recording.shortfall, err=True)
    if not prompts:
        click.echo(
            f"No street was seen in {video}. To see what is read in each zone, "
            f"run: tableside demo {video} --config {config}",
            err=True,
        )
