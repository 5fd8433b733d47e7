"""Play recordings with no zones, so that the seats must be found, and score them as proof.py does.

python -m benchmarks.seats runs/seats                 100 hands at oval, round and square tables
python -m benchmarks.seats runs/tune 1 2 3            seeds to tune on
python -m benchmarks.seats ../shared/data/recordings  any folder of recordings with their truth
"""

import json
import sys
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import click
import cv2

from benchmarks.proof import HANDS_A_SEED, Tally
from tableside.app.replay import follow, settings_for_video
from tableside.common.types import Json
from tableside.play.views.outputs import Output
from tableside.rendering.recordings.recording import FLOP_GAMES, STUD_GAMES, render_hands
from tableside.rendering.recordings.table_shape import SHAPES, table_for
from tableside.rules.games import MOST_STUD_PLAYERS
from tableside.vision.capture.sources import VideoFile
from tableside.vision.reading.networks import Networks

# Never tune on these. To work on one of their faults, retire them for fresh ones.
SCORING_SEEDS = tuple(range(17_000, 17_020))
_MOST_PLAYERS = 9


def with_found_numbers(truth: Json) -> Json:
    """The truth with each seat numbered by its place among those that have been dealt in so far."""
    known: set[int] = set()
    numbers: dict[int, dict[int, int]] = {}
    for street in truth["streets"]:
        known |= set(map(int, street.get("boards") or street["live"]))
        numbers[street["hand"]] = {seat: place for place, seat in enumerate(sorted(known), 1)}

    def renumbered(record: Json) -> Json:
        number, changed = numbers[record["hand"]], dict(record)
        if "seat" in record:
            changed["seat"] = number[record["seat"]]
        if "boards" in record:
            changed["boards"] = {str(number[int(n)]): up for n, up in record["boards"].items()}
        if "winners" in record:
            changed["winners"] = [number[seat] for seat in record["winners"]]
        return changed

    return {part: list(map(renumbered, truth[part])) for part in ("streets", "results")}


def render(folder: Path, seed: int, hands: int = HANDS_A_SEED) -> Path:
    """Seeds in a row go through the shapes, and 2 to 9 players. A recording is made only once."""
    cv2.setNumThreads(0)
    if not (folder / f"{seed}.json").exists():
        players = 2 + seed % (_MOST_PLAYERS - 1)
        flop = players > MOST_STUD_PLAYERS or seed % 5 == 0
        game = (FLOP_GAMES if flop else STUD_GAMES)[seed // 3 % 3]
        table = table_for(SHAPES[seed % 3], min(players + 1, _MOST_PLAYERS))
        render_hands(folder, seed, hands, game, table=table, players=players)
    return folder / f"{seed}.mp4"


def play(video: Path, *, zones: bool) -> list[Output]:
    settings = settings_for_video(video.with_suffix(".toml"), video)
    settings = settings if zones else settings.model_copy(update={"zones": {}})
    return list(follow(VideoFile(video).frames(), settings, Networks(threads=1)))


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("seeds", type=int, nargs=-1)
@click.option("--zones", is_flag=True, help="Keep the drawn zones, for comparison.")
@click.option("--processes", type=int, help="By default, one for each core.")
def main(folder: Path, seeds: tuple[int, ...], zones: bool, processes: int | None) -> None:
    """FOLDER keeps the recordings."""
    others = sorted(video for video in folder.glob("*.mp4") if not video.stem.isdigit())
    tallies: dict[str, Tally] = defaultdict(Tally)
    with ProcessPoolExecutor(processes) as pool:
        videos = others or list(pool.map(partial(render, folder), seeds or SCORING_SEEDS))
        played = pool.map(partial(play, zones=zones), videos)
        for video, outputs in zip(videos, played, strict=True):
            truth = json.loads(video.with_suffix(".json").read_text())
            family = "stud games" if "boards" in truth["streets"][0] else "flop games"
            shape = [] if others else [f"{SHAPES[int(video.stem) % 3]} tables"]
            truth = truth if zones else with_found_numbers(truth)
            for group in ("all", family, *shape):
                tallies[group].add(video.stem, truth, outputs)
    whole = tallies["all"]
    for fault, records in whole.faults.items():
        for record in records:
            click.echo(f"{fault}: {json.dumps(record, ensure_ascii=False)}")
    for group, tally in sorted(tallies.items(), reverse=True):
        click.echo(f"{group}: {tally}")
    sys.exit(bool(whole.count("wrong prompt") or whole.in_time < 0.97))


if __name__ == "__main__":
    main()
