"""Play rendered hands through the pipeline of `tableside replay`, and score every prompt.

python benchmarks/proof.py runs/proof            the scoring seeds
python benchmarks/proof.py runs/tune 1 2 3       seeds to tune on
"""

import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import click
import numpy as np

from tableside.cli.replay import settings_for_video
from tableside.play.outputs import Json, Output
from tableside.play.settings import Settings
from tableside.play.settings_file import load_settings
from tableside.play.table import Table
from tableside.rules.cards import parse_card
from tableside.rules.order import first_to_act
from tableside.rules.showdown import rank_hands
from tableside.rules.sightings import Sighting
from tableside.training.recording import render_hands, stage_hands
from tableside.training.stage import FRAME_RATE
from tableside.vision.frames import Frame
from tableside.vision.lookout import Lookout
from tableside.vision.networks import Networks
from tableside.vision.sources import VideoFile

# Never tune on these.
SCORING_SEEDS = tuple(range(9400, 9450))
HANDS_A_SEED = 6
_PROMPTLY, _TOO_LATE = 0.5, 5  # seconds


@dataclass
class Tally:
    hands: int = 0
    streets: int = 0
    checks: int = 0
    showdowns: int = 0
    ranked: int = 0
    delays: list[float] = field(default_factory=list)
    wrong: list[Json] = field(default_factory=list)
    wrong_winners: list[Json] = field(default_factory=list)
    missed: list[Json] = field(default_factory=list)
    late: list[Json] = field(default_factory=list)
    cards: Counter[str] = field(default_factory=Counter)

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
                self.late += [streets[key] | {"delay": round(self.delays[-1], 2)}] * (
                    self.delays[-1] > _PROMPTLY
                )
        self.missed += waiting.values()

    def add_results(self, settings: Settings, ends: list[Json], results: list[Json]) -> None:
        """Every winner that is named must be right. Those of showdowns are also counted."""
        for number, end in enumerate(ends, 1):
            hands = {int(seat): list(map(parse_card, cards)) for seat, cards in end.items()}
            standings = rank_hands(settings.variants[0].game, hands)
            winners = sorted({seat for standing in standings for seat in standing.winners})
            named = [result for result in results if result["hand"] == number]
            self.wrong_winners += [result for result in named if result["winners"] != winners]
            self.showdowns += len(hands) > 1
            self.ranked += len(hands) > 1 and any(each["winners"] == winners for each in named)

    def add_sightings(self, truth: list[Json], seen: list[tuple[float, Sighting]]) -> None:
        """How each upcard had been seen by the time that its street was due to be prompted."""
        for street in truth:
            for seat, board in street["boards"].items():
                card, due = parse_card(board[-1]), street["t"] + _PROMPTLY
                here = [(t, s) for t, s in seen if s.zone == seat and t - due < _TOO_LATE]
                # The last hand may have had the same card here.
                swept = max((t for t, s in here if t < due and s == Sighting(seat)), default=0)
                here = [(t, s) for t, s in here if t >= swept]
                reads = [(t, read) for t, s in here for read in s.reads if card in read]
                in_time = [read for t, read in reads if t <= due]
                self.cards["upcards"] += 1
                self.cards["missed"] += not reads
                self.cards["late"] += bool(reads) and not in_time
                self.cards["doubtful"] += bool(in_time) and min(map(len, in_time)) > 1
                if street["street"] == 3:
                    self.cards["seats"] += 1
                    # What the table knew of this seat while its upcard was still to come.
                    before = [s for t, s in here if t < (reads[0][0] if reads else due)]
                    self.cards["no backs"] += not any(s.face_down for s in before[-2:])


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


def _play(
    folder: Path, models: Path | None, h264: bool, seed: int
) -> tuple[list[Output], list[tuple[float, Sighting]]]:
    video = folder / f"{seed}.mp4"
    if h264:
        frames = VideoFile(render_hands(folder, seed, HANDS_A_SEED)).frames()
    else:
        pictures = stage_hands(folder, seed, HANDS_A_SEED)
        frames = (Frame(number / FRAME_RATE, picture) for number, picture in enumerate(pictures))
    settings = settings_for_video(video.with_suffix(".toml"), video)
    table, lookout = Table(settings), Lookout(Networks(models, threads=1), settings.zones)
    outputs, seen = [], []
    for frame in frames:
        sightings = lookout.see(frame)
        seen += [(frame.t, sighting) for sighting in sightings]
        outputs += table.advance(frame.t, sightings)
    return [output for output in outputs if output.kind in ("prompt", "result")], seen


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("seeds", type=int, nargs=-1)
@click.option("--h264", is_flag=True, help="Pass the frames through a video file. Far slower.")
@click.option("--models", type=click.Path(path_type=Path))
def main(folder: Path, seeds: tuple[int, ...], h264: bool, models: Path | None) -> None:
    """Each seed gives a deck, a camera, light and six hands. FOLDER keeps their truth."""
    tally, seeds = Tally(), seeds or SCORING_SEEDS
    with ProcessPoolExecutor() as pool:
        runs = pool.map(partial(_play, folder, models, h264), seeds)
        for seed, (outputs, seen) in zip(seeds, runs, strict=True):
            lines = (folder / f"{seed}.jsonl").read_text().splitlines()
            truth = [json.loads(line) | {"seed": seed} for line in lines]
            prompts, results = (
                [output.body | {"seed": seed} for output in outputs if output.kind == kind]
                for kind in ("prompt", "result")
            )
            settings = load_settings(folder / f"{seed}.toml")
            ends = json.loads((folder / f"{seed}-ends.json").read_text())
            tally.add(settings, truth, prompts)
            tally.add_results(settings, ends, results)
            tally.add_sightings(truth, seen)
    for label, records in (
        ("wrong", tally.wrong),
        ("wrong winner", tally.wrong_winners),
        ("not prompted", tally.missed),
        ("late", tally.late),
    ):
        for record in records:
            click.echo(f"{label}: {json.dumps(record)}")
    delays = np.array(tally.delays or [np.inf])
    right, quick = len(tally.delays) / tally.streets, float(np.mean(delays <= _PROMPTLY))
    click.echo(
        f"{tally.hands} rendered hands, {tally.streets} streets\n"
        f"wrong confident prompts: {len(tally.wrong)}\n"
        f"streets prompted right: {len(tally.delays)} ({right:.1%})\n"
        f"of those, within {_PROMPTLY} s: {quick:.1%} (median {np.median(delays):.2f} s)\n"
        f'"check seat" prompts: {tally.checks}\n'
        f"wrong winners: {len(tally.wrong_winners)}\n"
        f"showdowns ranked: {tally.ranked} of {tally.showdowns}\n"
        f"sightings: {dict(tally.cards)}"
    )
    never_wrong = not (tally.wrong or tally.wrong_winners)
    sys.exit(0 if never_wrong and right >= 0.995 and quick >= 0.95 else 1)


if __name__ == "__main__":
    main()
