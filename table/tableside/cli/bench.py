"""`tableside bench`: this computer's speed, as ratios that are taken in one run."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import click
import tomlkit
from rich.console import Console
from rich.table import Table

from tableside import models as shipped
from tableside.app.networks import load_networks
from tableside.app.replay import follow, settings_for_video
from tableside.cli.options import PATH, json_option, models_option, print_json
from tableside.common.errors import InputError
from tableside.settings.values import Settings
from tableside.training import stock, timing
from tableside.vision.capture.sources import Frame, VideoFile
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import Networks

_SIZES = {"1080p": 1, "4k": 2}
_ROUNDS = 3  # a shared computer's speed drifts, so the round with the middle ratio is given
_LIVE_SECONDS, _LONGEST_START_SECONDS = 15, 120


@dataclass
class Figures:
    size: str
    frames: int
    prompts: int
    decode_fps: float
    bare_decode_fps: float
    replay_fps: float
    replay_over_decode: float
    replay_over_bare_decode: float
    times_real_time: float
    read_ms: float
    cards_read: int
    start_seconds: float
    memory_mb: int | None
    yolo_ms: float | None = None
    replay_over_yolo: float | None = None
    read_over_yolo: float | None = None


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
)


class _Replay:
    """One timed replay. The clock starts once the first frame has been seen."""

    def __init__(self, video: Path, seconds: float, settings: Settings, networks: Networks) -> None:
        self._began, self.last = 0.0, Frame(0, None)
        self.prompts, most, self._fullest = 0, 0, None
        for output in follow(self._frames(video, seconds), settings, networks):
            if output.kind == "prompt":
                self.prompts += 1
                if (cards := sum(map(len, output.body["boards"].values()))) >= most:
                    most, self._fullest = cards, self.last
        self.seconds = time.perf_counter() - self._began

    def _frames(self, video: Path, seconds: float) -> Iterator[Frame]:
        with closing(VideoFile(video).frames()) as frames:
            for frame in frames:
                if frame.t > seconds:
                    return
                self.last = frame
                yield frame
                self._began = self._began or time.perf_counter()

    @property
    def fullest_picture(self) -> Pixels:
        picture = (self._fullest or self.last).picture
        assert picture is not None
        return picture


def _peak_megabytes(process: int) -> int | None:
    with suppress(OSError):  # only Linux says
        status = Path(f"/proc/{process}/status").read_text()
        return round(int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6)
    return None


def _live(
    video: Path, seconds: float, settings: Settings, models: Path | None
) -> tuple[float, int | None]:
    """Run a table on the recording: the seconds until it is watching, and its peak of memory."""
    command = [sys.executable, "-c", "from tableside.cli.main import main; main()", "run"]
    command += ["--port", "0", "--no-browser", *(["--model", str(models)] if models else [])]
    kept = settings.model_dump(mode="json", include={"zones"})
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        config = Path(scratch) / "bench.toml"
        config.write_text(tomlkit.dumps(kept | {"camera": {"source": str(video)}}), "utf-8")
        began, web = time.perf_counter(), build_opener(ProxyHandler({}))
        with subprocess.Popen([*command, "--config", config], stdout=subprocess.PIPE) as table:
            try:
                assert table.stdout
                words = table.stdout.readline().decode().split()
                if not (address := next((w for w in words if w.startswith("http")), None)):
                    raise InputError("A live table did not start. Try `tableside doctor`.")
                while json.load(web.open(f"{address}healthz"))["camera"] != "on":
                    if time.perf_counter() - began > _LONGEST_START_SECONDS:
                        raise InputError(f"A live table saw nothing in {video}. Try another.")
                    time.sleep(0.05)
                started = time.perf_counter() - began
                time.sleep(min(seconds, _LIVE_SECONDS))
                return round(started, 2), _peak_megabytes(table.pid)
            finally:
                table.terminate()


def _measure(
    video: Path, seconds: float, settings: Settings, models: Path | None
) -> tuple[Figures, list[Pixels]]:
    networks = load_networks(models)
    rounds = []
    for _ in range(_ROUNDS):
        frames, decode = timing.decoding(video, seconds, to_pictures=True)
        if not frames:
            raise InputError(f"{video} has too few frames to time. Use a longer recording.")
        rounds.append((decode, _Replay(video, seconds, settings, networks)))
    decode, replay = sorted(rounds, key=lambda pair: pair[1].seconds / pair[0])[_ROUNDS // 2]
    _, bare = timing.decoding(video, seconds, to_pictures=False)
    picture = replay.fullest_picture
    parts = timing.zone_pictures(networks, picture, settings.zones)
    read = partial(timing.read_all, networks, parts)
    read_seconds = timing.seconds_of(read, times=7)
    start_seconds, memory_mb = _live(video.resolve(), seconds, settings, models)
    figures = Figures(
        size=f"{picture.shape[1]}x{picture.shape[0]}",
        frames=frames,
        prompts=replay.prompts,
        decode_fps=round(frames / decode, 1),
        bare_decode_fps=round(frames / bare, 1),
        replay_fps=round(frames / replay.seconds, 1),
        replay_over_decode=round(replay.seconds / decode, 2),
        replay_over_bare_decode=round(replay.seconds / bare, 2),
        times_real_time=round(replay.last.t / replay.seconds, 1),
        read_ms=round(1000 * read_seconds, 1),
        cards_read=len(read()),
        start_seconds=start_seconds,
        memory_mb=memory_mb,
    )
    return figures, parts


def _compare(measured: list[tuple[Figures, list[Pixels]]]) -> None:
    """Last of all, since torch's threads would disturb the other figures."""
    predict = stock.stock_predictor()
    for figures, parts in measured:
        seconds = timing.seconds_of(partial(predict, parts), times=7)
        figures.yolo_ms = round(1000 * seconds, 1)
        figures.replay_over_yolo = round(figures.replay_fps * seconds, 1)
        figures.read_over_yolo = round(figures.yolo_ms / figures.read_ms, 1)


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
            measured.append(_measure(clip, seconds, settings, models))
    if not (no_yolo or stock.has_ultralytics()):
        click.echo(f"The comparison with YOLO11n {stock.NEEDS_EXTRA}", err=True)
    elif not no_yolo:
        _compare(measured)
    if as_json:
        for figures, _ in measured:
            print_json(asdict(figures))
    else:
        _print_table([figures for figures, _ in measured])
