"""Replay rendered hands through `tableside replay`, and score every prompt against the truth.

python benchmarks/proof.py runs/proof            the scoring seeds
python benchmarks/proof.py runs/tune 1 2 3       seeds to tune on
"""

import json
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click
import cv2
import numpy as np

from tableside.play.settings import Settings
from tableside.play.settings_file import load_settings
from tableside.rules.cards import parse_card
from tableside.rules.order import first_to_act

# Between them: each game with each deck, and both houses. Never tune on these.
SCORING_SEEDS = tuple(range(9018, 9027))
HANDS_A_SEED = 6

Json = dict[str, Any]


@dataclass
class Tally:
    hands: int = 0
    streets: int = 0
    checks: int = 0
    delays: list[float] = field(default_factory=list)
    wrong: list[Json] = field(default_factory=list)
    missed: list[Json] = field(default_factory=list)
    late: list[Json] = field(default_factory=list)

    def add(self, settings: Settings, truth: list[Json], prompts: list[Json]) -> None:
        """A prompt is right only with the true seat and boards, and after the last card."""
        streets = {(street["hand"], street["street"]): street for street in truth}
        waiting = dict(streets)
        self.hands += len({street["hand"] for street in truth})
        self.streets += len(truth)
        for prompt in prompts:
            key = prompt["hand"], prompt["street"]
            if prompt["kind"] == "check-seat":
                self.checks += 1
            elif key not in streets or not _is_right(settings, streets[key], prompt):
                self.wrong.append(prompt)
            elif waiting.pop(key, None):
                self.delays.append(prompt["t"] - streets[key]["t"])
                self.late += [streets[key]] * (self.delays[-1] > 1)
        self.missed += waiting.values()


def _is_right(settings: Settings, street: Json, prompt: Json) -> bool:
    boards = {
        int(seat): [frozenset({parse_card(card)}) for card in cards]
        for seat, cards in street["boards"].items()
    }
    ruling = first_to_act(settings.variants[0].game, settings.house_rules, boards)
    same_boards = prompt["boards"].keys() == street["boards"].keys() and all(
        set(cards) - {"??"} <= set(street["boards"][seat])
        for seat, cards in prompt["boards"].items()
    )
    same_ruling = ruling and (ruling.kind, ruling.seat) == (prompt["kind"], prompt["seat"])
    return bool(same_ruling and same_boards and prompt["t"] >= street["t"])


def _tableside(*arguments: object) -> str:
    command = [str(Path(sys.executable).with_name("tableside")), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def _seconds_of(video: Path) -> float:
    capture = cv2.VideoCapture(str(video))
    return capture.get(cv2.CAP_PROP_FRAME_COUNT) / capture.get(cv2.CAP_PROP_FPS)


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("seeds", type=int, nargs=-1)
def main(folder: Path, seeds: tuple[int, ...]) -> None:
    """Render each seed's recording into FOLDER unless it is there, then replay and score it."""
    tally, video_seconds, wall_seconds = Tally(), 0.0, 0.0
    for seed in seeds or SCORING_SEEDS:
        video, config, truth = (folder / f"{seed}.{kind}" for kind in ("mp4", "toml", "jsonl"))
        if not truth.exists():
            _tableside("render", folder, "--seed", seed, "--hands", HANDS_A_SEED)
        began = time.perf_counter()
        printed = _tableside("replay", video, "--config", config, "--json")
        wall_seconds += time.perf_counter() - began
        video_seconds += _seconds_of(video)
        streets, prompts = (
            [json.loads(line) | {"seed": seed} for line in text.splitlines()]
            for text in (truth.read_text(), printed)
        )
        tally.add(load_settings(config), streets, prompts)
    for label, records in (
        ("wrong", tally.wrong),
        ("not prompted", tally.missed),
        ("late", tally.late),
    ):
        for record in records:
            click.echo(f"{label}: {json.dumps(record)}")
    delays = np.array(tally.delays or [np.inf])
    right, quick = len(tally.delays) / tally.streets, float(np.mean(delays <= 1))
    speed = video_seconds / wall_seconds
    click.echo(
        f"{tally.hands} rendered hands, {tally.streets} streets, {video_seconds:.0f} s of video\n"
        f"wrong confident prompts: {len(tally.wrong)}\n"
        f"streets prompted right: {len(tally.delays)} ({right:.1%})\n"
        f"of those, within 1 s: {quick:.1%} (median {np.median(delays):.2f} s)\n"
        f'"check seat" prompts: {tally.checks}\n'
        f"speed: {speed:.1f} times real time"
    )
    sys.exit(0 if not tally.wrong and min(right, quick) >= 0.95 and speed >= 5 else 1)


if __name__ == "__main__":
    main()
