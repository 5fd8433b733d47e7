"""Timing the replay of a recording, beside plain decoding and beside stock YOLO."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from tableside.app.bench.live_table import time_live_table
from tableside.app.bench.mjpeg import time_mjpeg, write_jpegs
from tableside.app.networks import load_networks
from tableside.app.replay import follow
from tableside.common.errors import InputError
from tableside.settings.values import Settings
from tableside.training import stock, timing
from tableside.vision.capture.sources import Frame, VideoFile
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import Networks

_ROUNDS = 3  # a shared computer's speed drifts, so the round with the middle ratio is given


@dataclass
class Figures:
    """The figures for one recording. Their names are the keys of `bench --json`."""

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
    mjpeg_fps: float | None = None
    mjpeg_cores: float | None = None
    mjpeg_age_ms: int | None = None
    mjpeg_prompts: int | None = None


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


def measure(
    video: Path, seconds: float, settings: Settings, models: Path | None
) -> tuple[Figures, list[Pixels]]:
    """The figures, and the pictures of the zones, on which YOLO can then be timed."""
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
    start_seconds, memory_mb = time_live_table(video.resolve(), seconds, settings, models)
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


def add_mjpeg_figures(
    figures: Figures, video: Path, seconds: float, settings: Settings, models: Path | None
) -> None:
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        files = write_jpegs(video, seconds, Path(scratch))
        if live := time_mjpeg(files, settings, load_networks(models)):
            figures.mjpeg_fps, figures.mjpeg_cores = live.frames_a_second, live.cores
            figures.mjpeg_age_ms, figures.mjpeg_prompts = live.age_ms, live.prompts


def compare_with_yolo(measured: list[tuple[Figures, list[Pixels]]]) -> None:
    """Fill in the YOLO figures. Call it last, as torch's threads would disturb the others."""
    predict = stock.stock_predictor()
    for figures, parts in measured:
        seconds = timing.seconds_of(partial(predict, parts), times=7)
        figures.yolo_ms = round(1000 * seconds, 1)
        figures.replay_over_yolo = round(figures.replay_fps * seconds, 1)
        figures.read_over_yolo = round(figures.yolo_ms / figures.read_ms, 1)
