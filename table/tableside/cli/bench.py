"""`tableside bench`: this computer's speed, as ratios that are taken in one run."""

import tempfile
from dataclasses import asdict
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table

from tableside import models as shipped
from tableside.app.bench.replay import Figures, add_mjpeg_figures, compare_with_yolo, measure
from tableside.app.replay import settings_for_video
from tableside.cli.options import PATH, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.training import stock, timing
from tableside.vision.capture.sources import VideoFile

_SIZES = {"1080p": 1, "4k": 2}
_ROWS = (
    ("Frames", "frames", ""),
    ("Prompts", "prompts", ""),
    ("Decoding to pictures, frames a second", "decode_fps", ""),
    ("Decoding with no conversion", "bare_decode_fps", ""),
    ("Replay, frames a second", "replay_fps", "15 or more"),
    ("Replay's cost over decoding", "replay_over_decode", "1.25 or less"),
    ("  and over decoding with no conversion", "replay_over_bare_decode", ""),
    ("Every zone of one frame read, ms", "read_ms", ""),
    ("YOLO11n on the same pixels, ms", "yolo_ms", ""),
    ("  the read's speed over YOLO11n's", "read_over_yolo", ""),
    ("Live: start to first picture, s", "start_seconds", "under 3"),
    ("Live: most memory, MB", "memory_mb", "under 600"),
    ("A 4K MJPEG camera: frames a second", "mjpeg_fps", "15"),
    ("  cores used", "mjpeg_cores", "under 1"),
    ("  a frame's age, 95th percentile, ms", "mjpeg_age_ms", "under 150"),
    ("  prompts", "mjpeg_prompts", ""),
)


def _print_table(columns: list[Figures]) -> None:
    table = Table("", *(figures.size for figures in columns), "Target", box=None)
    for label, key, target in _ROWS:
        values = (getattr(figures, key) for figures in columns)
        table.add_row(label, *("-" if value is None else str(value) for value in values), target)
    Console().print(table)


@click.command(context_settings={"show_default": True})
@click.argument("video", type=PATH, required=False)
@click.option("--config", type=PATH, help="The settings that go with VIDEO.")
@click.option("--seconds", type=click.IntRange(min=1), default=60, help="How much video to time.")
@click.option(
    "--size",
    type=click.Choice(list(_SIZES), case_sensitive=False),
    help="Only this size of the bundled recording.",
)
@click.option("--no-yolo", is_flag=True, help="Leave out the comparison with stock YOLO11n.")
@models_option
@json_option
def bench(
    video: Path | None,
    config: Path | None,
    seconds: int,
    size: str | None,
    no_yolo: bool,
    models: Path | None,
    as_json: bool,
) -> None:
    """Time the reading of the bundled recording at 1080p and 4K, or of your own VIDEO."""
    if video and (size or not config):
        raise InputError(f"{video} is timed at its own size, and needs its settings: --config F.")
    source = video or shipped.DEMO_VIDEO
    VideoFile(source)  # a bad file is refused before anything is timed
    settings, measured = settings_for_video(config or shipped.DEMO_SETTINGS, source), []
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        for times in [_SIZES[size]] if size else [1] if video else _SIZES.values():
            clip = source
            if not video:
                click.echo("Adding a camera's noise to the rendered recording.", err=True)
                clip = timing.as_from_a_camera(source, seconds, times, Path(scratch) / "noisy.mp4")
            click.echo(f"Timing {source.name}. Leave the computer idle.", err=True)
            measured.append(measure(clip, seconds, settings, models))
            if times == _SIZES["4k"]:
                add_mjpeg_figures(measured[-1][0], source, seconds, settings, models)
    if not (no_yolo or stock.has_ultralytics()):
        click.echo(f"The comparison with YOLO11n {stock.NEEDS_EXTRA}", err=True)
    elif not no_yolo:
        compare_with_yolo(measured)
    if as_json:
        for figures, _ in measured:
            print_json(asdict(figures))
    else:
        _print_table([figures for figures, _ in measured])
