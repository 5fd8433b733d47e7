"""Rendering a script as video, with card art that training never saw."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import cv2
import numpy as np
import tomlkit
from numpy.random import Generator

from tableside.rules.cards import DECK, Card
from tableside.training import props, stage
from tableside.training.art import UNSEEN_DECKS, index_parts, load_deck
from tableside.training.faces import blank
from tableside.training.glyphs import pick
from tableside.training.placing import lay_card, placement, rotation
from tableside.training.script import Script, random_plan
from tableside.training.stage import FRAME, FRAME_RATE, Pose, Thing
from tableside.vision.crops import Pixels
from tableside.vision.errors import InputError

_CARD_OVERSAMPLE = 1.5
_CHIP_RADIUS = 34
_HAND_LENGTH = 290


class Painter:
    """`noise` is the sensor's, in levels. A `busy` felt has aces printed in a seat's zone."""

    def __init__(self, rng: Generator, deck: str, *, noise: float, busy: bool) -> None:
        art = load_deck(deck)
        parts = index_parts(art.faces[DECK[0]])
        if parts is None:
            raise InputError(f"The deck {deck} has no corner indices. Choose another.")
        scale = stage.INDEX_PX * _CARD_OVERSAMPLE / parts[2]

        def printed(picture: Pixels) -> Pixels:
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            return cv2.convertScaleAbs(small, alpha=0.86, beta=16)

        self._faces = {card: printed(face) for card, face in art.faces.items()}
        self._back = printed(art.back)
        self._felt = self._paint_felt(rng, busy)
        self._rng, self._drifts = rng, noise > 0
        grain = rng.normal(0, noise, (FRAME[1] + 64, FRAME[0], 1)).round().astype(np.int8)
        self._grain = np.repeat(grain, 3, axis=2)
        self._still: tuple[list[tuple[Thing, Pose]], Pixels] = ([], self._felt)

    def _paint_felt(self, rng: Generator, busy: bool) -> Pixels:
        colour = pick(rng, props.FELTS) if busy else props.FELTS[0]
        light = 1 + 0.05 * props.smooth_noise(rng, (4, 3), FRAME)
        felt: Pixels = np.clip(blank(FRAME, colour) * light[..., None], 0, 255).astype(np.uint8)
        line = tuple(part + 70 for part in colour)
        cv2.ellipse(felt, (960, 680), (440, 270), 0, 0, 360, line, 3, cv2.LINE_AA)
        cv2.putText(felt, "SEVEN CARD STUD", (735, 600), cv2.FONT_HERSHEY_SIMPLEX, 1.7, line, 3, 16)
        for centre in stage.SEAT_CENTRES.values():
            for _ in range(rng.integers(0, 4)):
                at = centre + np.array([185, 122]) * np.sign(centre[1] - 300) + rng.normal(0, 6, 2)
                props.draw_chip(felt, at, _CHIP_RADIUS, pick(rng, props.CHIP_COLOURS), 0)
        if busy:
            at, faded = stage.SEAT_CENTRES[int(rng.integers(3, 7))], felt.copy()
            for place, suit in enumerate("sh"):
                pose = Pose(at[0] - 70 - 45 * place, at[1] - 90, 75 + 12 * place, 1)
                self._paint_card(faded, Card(14, suit), pose, shadow=0)
            felt = cv2.addWeighted(felt, 0.2, faded, 0.8, 0)
        return felt

    def _paint_card(self, scene: Pixels, card: Card, pose: Pose, shadow: float = 0.45) -> None:
        picture = self._faces[card] if pose.shown else self._back
        linear = rotation(pose.angle) @ np.diag([1, pose.shown or 1]) / _CARD_OVERSAMPLE
        centre = np.array(picture.shape[1::-1]) / 2
        lay_card(scene, picture, placement(linear, centre, pose.at), shadow)

    def _paint(self, scene: Pixels, thing: Thing, pose: Pose) -> None:
        if thing.card:
            self._paint_card(scene, thing.card, pose)
        elif thing.is_arm:
            sleeve = (235, 235, 235) if thing.colour == props.SKINS[1] else (50, 40, 35)
            props.draw_hand(scene, pose.at, pose.angle, _HAND_LENGTH, thing.colour, sleeve)
        else:
            props.draw_chip(scene, pose.at, _CHIP_RADIUS, thing.colour, 0)

    def frame(self, things: list[Thing], t: float) -> Pixels:
        posed = [(thing, *now) for thing in things if (now := thing.pose_at(t))]
        posed.sort(key=lambda entry: (entry[0].is_arm, entry[1].layer))
        still = [(thing, pose) for thing, pose, moving in posed if not (moving or thing.is_arm)]
        painted, scene = self._still
        if still != painted:
            if still[: len(painted)] != painted:
                painted, scene = [], self._felt
            scene = scene.copy()
            for thing, pose in still[len(painted) :]:
                self._paint(scene, thing, pose)
            self._still = (still, scene)
        scene = scene.copy()
        for thing, pose, moving in posed:
            if moving or thing.is_arm:
                self._paint(scene, thing, pose)
        if not self._drifts:
            return scene
        row = self._rng.integers(64)
        lit = cv2.convertScaleAbs(scene, alpha=0.95 + 0.08 * np.sin(t / 5))
        return cv2.add(lit, self._grain[row : row + FRAME[1]], dtype=cv2.CV_8U)

    def frames(self, script: Script) -> Iterator[Pixels]:
        for number in range(round(script.t * FRAME_RATE)):
            yield self.frame(script.things, number / FRAME_RATE)


def write_video(path: Path, frames: Iterator[Pixels], preset: str, quality: int) -> None:
    """H.264, as cameras send it. OpenCV's own build cannot write that."""
    if shutil.which("ffmpeg") is None:
        raise InputError("ffmpeg is not installed. Run `make setup-train`, or install it.")
    command = (
        f"ffmpeg -v error -y -f rawvideo -pix_fmt yuv420p -s {FRAME[0]}x{FRAME[1]} "
        f"-r {FRAME_RATE} -i - -c:v libx264 -preset {preset} -crf {quality}"
    )
    with subprocess.Popen([*command.split(), path.resolve()], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for frame in frames:
            encoder.stdin.write(cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).data)
    if encoder.returncode:
        raise InputError(f"ffmpeg could not write {path}. Check the folder and the free space.")


def write_settings(path: Path, name: str, game: str, house: str = "roberts") -> None:
    stakes = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
    settings = {"name": name, "game": game, "house": house, "stakes": stakes}
    path.write_text(tomlkit.dumps(settings | {"zones": stage.zones()}))


def render_hands(folder: Path, seed: int, hands: int) -> Path:
    """Write SEED.mp4, its settings and its truth. The seed also picks game, house and deck."""
    rng = np.random.default_rng(seed)
    script = Script(rng)
    for _ in range(hands):
        script.play(random_plan(rng))
    folder.mkdir(parents=True, exist_ok=True)
    video = folder / f"{seed}.mp4"
    game, house = ("stud", "razz", "stud8")[seed % 3], ("roberts", "tda")[seed % 2]
    painter = Painter(rng, UNSEEN_DECKS[seed // 3 % len(UNSEEN_DECKS)], noise=2, busy=True)
    write_video(video, painter.frames(script), "superfast", 25)
    write_settings(video.with_suffix(".toml"), f"Rendered table {seed}", game, house)
    truth = "".join(json.dumps(asdict(street)) + "\n" for street in script.streets)
    video.with_suffix(".jsonl").write_text(truth)
    return video
