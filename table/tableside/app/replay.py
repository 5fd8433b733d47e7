"""Running the live pipeline over a recording, as fast as it goes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tableside.common.errors import InputError
from tableside.live.table import Explain, Table
from tableside.play.views.outputs import Output
from tableside.rules.sightings import Sighting
from tableside.settings.file import load_settings
from tableside.settings.values import Camera, Settings
from tableside.vision.capture.sources import Frame
from tableside.vision.reading.networks import Networks
from tableside.vision.tracking.frame_guard import FrameGuard

Evidence = Iterable[tuple[float, list[Sighting]]]


def settings_for_video(config: Path | None, video: Path, game: str | None = None) -> Settings:
    """The settings in `config`, or else the defaults for `game`. Either way, zones are optional."""
    if config and game:
        raise InputError(f"{config} says which game it is. Leave out either --game or --config.")
    if not (config or game):
        raise InputError(
            f"Say what is played in {video}: add --game, such as --game razz, "
            "or name the table's settings with --config."
        )
    settings = load_settings(config) if config else Settings.model_validate({"game": game})
    if not settings.zones and settings.variants[0].game.is_open_face:
        raise InputError(
            "The rows of Open-Face cannot be found from the deal. Draw their zones on the page of "
            "`tableside setup`, with the video as the camera, and give that file as --config."
        )
    return settings.model_copy(update={"camera": Camera(source=str(video))})


def watch(frames: Iterable[Frame], settings: Settings, networks: Networks) -> Evidence:
    """The sightings in each frame. News of the camera and of the seats goes to standard error."""
    guard, bumped, notice = FrameGuard(networks, settings.zones), None, None
    for frame in frames:
        yield frame.t, guard.see(frame)
        if guard.bumped != bumped and (bumped := guard.bumped):
            click.echo(f"At {frame.t:.0f} s: {bumped}", err=True)
        if guard.zones and guard.notice != notice and (notice := guard.notice):
            click.echo(f"At {frame.t:.0f} s: {notice}", err=True)


def rule_on(
    evidence: Evidence, settings: Settings, explain: Explain | None = None
) -> Iterator[Output]:
    table = Table(settings, explain=explain)
    for t, sightings in evidence:
        yield from table.advance(t, sightings)


def follow(frames: Iterable[Frame], settings: Settings, networks: Networks) -> Iterator[Output]:
    return rule_on(watch(frames, settings, networks), settings)
