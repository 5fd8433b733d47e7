"""Render hands to H.264, play them through the pipeline of `tableside replay`, and score them.

python benchmarks/proof.py runs/proof                 the scoring seeds
python benchmarks/proof.py runs/tune 1 2 3            seeds to tune on
python benchmarks/proof.py ../shared/data/recordings  any folder of recordings with their truth
"""

import json
import sys
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import click
import cv2
import numpy as np

from tableside.app.replay import follow, settings_for_video
from tableside.common.types import Json
from tableside.play.views.outputs import Output
from tableside.rendering.recordings.recording import FLOP_GAMES, render_hands
from tableside.vision.capture.sources import VideoFile
from tableside.vision.reading.networks import Networks

# Never tune on these. Every third is a flop game, and every twentieth is in 4K.
SCORING_SEEDS = tuple(range(14_000, 14_060))
HANDS_A_SEED = 5
_PROMPTLY = 0.5  # seconds


@dataclass
class Tally:
    hands: int = 0
    streets: int = 0
    winners: int = 0
    delays: list[float] = field(default_factory=list)
    faults: dict[str, list[Json]] = field(default_factory=dict)

    def count(self, fault: str) -> int:
        return len(self.faults.get(fault, ()))

    def _note(self, fault: str, name: str, record: Json) -> None:
        self.faults.setdefault(fault, []).append({"recording": name} | record)

    def add(self, name: str, truth: Json, outputs: Iterable[Output]) -> None:
        """Every prompt and result counts, even one that is later replaced."""
        # Stud's seventh street is dealt face down, and has no prompt.
        streets = {(s["hand"], s["street"]): s for s in truth["streets"] if s["street"] < 7}
        results = {result["hand"]: result for result in truth["results"]}
        self.hands, self.streets = self.hands + len(results), self.streets + len(streets)
        waiting, undecided = dict(streets), dict(results)
        for output in outputs:
            body = output.body
            if output.kind == "prompt" and body["kind"].startswith("check"):
                self._note("check", name, body)
            elif output.kind == "prompt":
                street = streets.get(key := (body["hand"], body["street"]))
                if not (street and _is_in_time(street, body)):
                    self._note("wrong prompt", name, body)
                elif waiting.pop(key, None):
                    self.delays.append(max(0, body["t"] - street["dealt"]))
                    if self.delays[-1] > _PROMPTLY:
                        self._note("slow", name, street | {"t": body["t"]})
            elif output.kind == "result":
                true = results.get(body["hand"])
                if not true or true["winners"] != body["winners"] or body["t"] < true["decided"]:
                    self._note("wrong winner", name, body)
                elif undecided.pop(body["hand"], None):
                    self.winners += 1
        for fault, records in (("no prompt", waiting), ("no winner", undecided)):
            for record in records.values():
                self._note(fault, name, record)

    @property
    def in_time(self) -> float:
        return len(self.delays) / self.streets

    @property
    def prompt(self) -> float:
        return 1 - self.count("slow") / max(1, len(self.delays))

    @property
    def meets_the_targets(self) -> bool:
        never_wrong = not (self.count("wrong prompt") or self.count("wrong winner"))
        helpful = self.in_time >= 0.99 and self.prompt >= 0.95 and self.winners >= 0.97 * self.hands
        return never_wrong and helpful and self.count("check") < self.hands / 20

    def __str__(self) -> str:
        return (
            f"{self.hands} hands, {self.streets} streets\n"
            f"  wrong confident prompts: {self.count('wrong prompt')}\n"
            f"  streets right in time: {len(self.delays)} ({self.in_time:.1%})\n"
            f"  of those, within {_PROMPTLY} s: {self.prompt:.1%} "
            f"(median {np.median(self.delays or [np.inf]):.2f} s)\n"
            f"  wrong winners: {self.count('wrong winner')}\n"
            f"  winners named: {self.winners} ({self.winners / self.hands:.1%})\n"
            f'  "check" prompts: {self.count("check")}'
        )


def _is_in_time(street: Json, prompt: Json) -> bool:
    """A flop game's first prompt may come during the deal. In stud the boards must be true too."""
    earliest = street["dealt"] if street["street"] > 1 else 0
    boards = street.get("boards", {})
    same_boards = prompt["boards"].keys() == boards.keys() and all(
        set(cards) - {"??"} <= set(boards[seat]) for seat, cards in prompt["boards"].items()
    )
    timely = earliest <= prompt["t"] <= street["acted"]
    return bool(timely and same_boards and prompt["seat"] == street["seat"])


def render(folder: Path, seed: int) -> Path:
    """A recording that is already there is used again."""
    cv2.setNumThreads(0)
    if not (folder / f"{seed}.json").exists():
        game = None if seed % 3 else FLOP_GAMES[seed // 3 % len(FLOP_GAMES)]
        render_hands(folder, seed, HANDS_A_SEED, game, in_4k=seed % 20 == 0)
    return folder / f"{seed}.mp4"


def play(video: Path, models: Path | None = None) -> list[Output]:
    settings = settings_for_video(video.with_suffix(".toml"), video)
    return list(follow(VideoFile(video).frames(), settings, Networks(models, threads=1)))


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("seeds", type=int, nargs=-1)
@click.option("--h264", is_flag=True, hidden=True, expose_value=False)
@click.option("--models", type=click.Path(path_type=Path))
def main(folder: Path, seeds: tuple[int, ...], models: Path | None) -> None:
    """Each seed gives a game, players, a deck, a camera and light. FOLDER keeps the recordings."""
    others = sorted(video for video in folder.glob("*.mp4") if not video.stem.isdigit())
    tallies = {"stud games": Tally(), "flop games": Tally(), "all": Tally()}
    with ProcessPoolExecutor() as pool:
        videos = others or list(pool.map(partial(render, folder), seeds or SCORING_SEEDS))
        for video, outputs in zip(
            videos, pool.map(partial(play, models=models), videos), strict=True
        ):
            truth = json.loads(video.with_suffix(".json").read_text())
            for family in (
                "all",
                "stud games" if "boards" in truth["streets"][0] else "flop games",
            ):
                tallies[family].add(video.stem, truth, outputs)
    for fault, records in tallies["all"].faults.items():
        for record in records:
            click.echo(f"{fault}: {json.dumps(record, ensure_ascii=False)}")
    for family, tally in tallies.items():
        if tally.hands:
            click.echo(f"{family}: {tally}")
    sys.exit(not tallies["all"].meets_the_targets)


if __name__ == "__main__":
    main()
