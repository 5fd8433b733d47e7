"""Running the live pipeline over a recording, as fast as it goes."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from tableside.common.errors import SettingsError
from tableside.live.table import Explain, Table
from tableside.play.views.outputs import Output
from tableside.rules.sightings import Sighting
from tableside.settings.file import load_settings
from tableside.settings.values import Camera, Settings
from tableside.vision.capture.sources import Frame
from tableside.vision.reading.networks import Networks
from tableside.vision.tracking.frame_guard import FrameGuard

Evidence = Iterable[tuple[float, list[Sighting]]]


def settings_for_video(config: Path, video: Path) -> Settings:
    settings = load_settings(config)
    if not settings.zones:
        raise SettingsError(
            f"{config} has no [zones], so no seat would be watched. Draw them on the set-up page "
            "of `tableside run`, with the video as the camera's source."
        )
    return settings.model_copy(update={"camera": Camera(source=str(video))})


def watch(frames: Iterable[Frame], settings: Settings, networks: Networks) -> Evidence:
    guard, bumped = FrameGuard(networks, settings.zones), None
    for frame in frames:
        yield frame.t, guard.see(frame)
        if guard.bumped != bumped and (bumped := guard.bumped):
            click.echo(f"At {frame.t:.0f} s: {bumped}", err=True)


def rule_on(
    evidence: Evidence, settings: Settings, explain: Explain | None = None
) -> Iterator[Output]:
    table = Table(settings, explain=explain)
    for t, sightings in evidence:
        yield from table.advance(t, sightings)


def follow(frames: Iterable[Frame], settings: Settings, networks: Networks) -> Iterator[Output]:
    return rule_on(watch(frames, settings, networks), settings)
