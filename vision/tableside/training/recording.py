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

from tableside.rules.cards import Card
from tableside.training import props, stage
from tableside.training.conditions import (
    Conditions,
    Light,
    Viewpoint,
    printed_deck,
    random_conditions,
)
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
_STREAK = (11, 3)  # of a card in flight
_FLOOR = (30, 32, 36)


def _phone(card_width: int) -> Pixels:
    width = round(card_width * 1.1)
    phone = blank((width, 2 * width), (28, 26, 26))
    for row, text in enumerate(("10:42", "A 9 K", "Q 8 J")):
        cv2.putText(phone, text, (20, 60 + 45 * row), cv2.FONT_HERSHEY_SIMPLEX, 1, (230,) * 3, 2)
    return phone


class Painter:
    """`noise` is the sensor's, in levels. A `busy` felt has aces printed in a seat's zone."""

    def __init__(
        self,
        rng: Generator,
        deck: str,
        *,
        noise: float,
        busy: bool,
        conditions: Conditions | None = None,
    ) -> None:
        conditions = conditions or Conditions()
        art, index_px = printed_deck(rng, deck, conditions)
        scale = stage.INDEX_PX * _CARD_OVERSAMPLE / index_px

        def printed(picture: Pixels) -> Pixels:
            small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            if conditions.softness:
                small = cv2.GaussianBlur(small, (0, 0), conditions.softness * _CARD_OVERSAMPLE)
            return cv2.convertScaleAbs(small, alpha=0.86, beta=16)

        self._faces = {card: printed(face) for card, face in art.faces.items()}
        self._back = printed(art.back)
        self._props = {"joker": printed(art.joker), "phone": _phone(self._back.shape[1])}
        self.viewpoint = Viewpoint(0)
        felt = self._paint_felt(rng, busy)
        self.viewpoint = Viewpoint(conditions.tilt)
        self._felt = cv2.warpPerspective(felt, self.viewpoint.matrix, FRAME, borderValue=_FLOOR)
        self._light = Light(rng, conditions, noise) if noise else None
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
                self._lay(faded, self._faces[Card(14, suit)], pose, shadow=0)
            felt = cv2.addWeighted(felt, 0.2, faded, 0.8, 0)
        return felt

    def _lay(self, scene: Pixels, picture: Pixels, pose: Pose, shadow: float = 0.45) -> None:
        at, seen = self.viewpoint.around(pose.at)
        linear = seen @ rotation(pose.angle) @ np.diag([1, pose.shown or 1]) / _CARD_OVERSAMPLE
        lay_card(scene, picture, placement(linear, np.array(picture.shape[1::-1]) / 2, at), shadow)

    def _paint(self, scene: Pixels, thing: Thing, pose: Pose, *, moving: bool = False) -> None:
        if thing.card:
            picture = self._faces[thing.card] if pose.shown else self._back
            self._lay(scene, cv2.blur(picture, _STREAK) if moving else picture, pose)
        elif thing.prop:
            self._lay(scene, self._props[thing.prop], pose)
        else:
            at, seen = self.viewpoint.around(pose.at)
            scale = float(np.sqrt(np.linalg.det(seen)))
            if thing.is_arm:
                sleeve = (235, 235, 235) if thing.colour == props.SKINS[1] else (50, 40, 35)
                props.draw_hand(scene, at, pose.angle, _HAND_LENGTH * scale, thing.colour, sleeve)
            else:
                props.draw_chip(scene, at, _CHIP_RADIUS * scale, thing.colour, 0)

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
        above = [(thing, pose, moving) for thing, pose, moving in posed if moving or thing.is_arm]
        scene = scene.copy() if above or not self._light else scene
        for thing, pose, moving in above:
            self._paint(scene, thing, pose, moving=moving)
        return self._light.shine(scene, t) if self._light else scene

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


def write_settings(path: Path, painter: Painter, name: str, game: str, house: str) -> None:
    stakes = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
    settings = {"name": name, "game": game, "house": house, "stakes": stakes}
    path.write_text(tomlkit.dumps(settings | {"zones": stage.zones(painter.viewpoint.place)}))


def stage_hands(folder: Path, seed: int, hands: int) -> Iterator[Pixels]:
    """Write SEED.toml and the truth, SEED.jsonl, and return the frames.

    SEED-ends.json has, for each hand, the cards of those who did not fold. The seed also picks
    the game, the house, the deck and the conditions.
    """
    rng = np.random.default_rng(seed)
    deck, conditions = random_conditions(rng)
    painter = Painter(rng, deck, noise=2, busy=True, conditions=conditions)
    script = Script(rng, untidy=True)
    last_hands = []
    for _ in range(hands):
        script.play(plan := random_plan(rng))
        stayed = plan.cards.keys() - plan.folds.keys()
        last_hands.append({seat: list(map(str, plan.cards[seat])) for seat in sorted(stayed)})
    folder.mkdir(parents=True, exist_ok=True)
    game, house = ("stud", "razz", "stud8")[seed % 3], ("roberts", "tda")[seed % 2]
    write_settings(folder / f"{seed}.toml", painter, f"Rendered table {seed}", game, house)
    truth = "".join(json.dumps(asdict(street)) + "\n" for street in script.streets)
    (folder / f"{seed}.jsonl").write_text(truth)
    (folder / f"{seed}-ends.json").write_text(json.dumps(last_hands))
    return painter.frames(script)


def render_hands(folder: Path, seed: int, hands: int) -> Path:
    video = folder / f"{seed}.mp4"
    write_video(video, stage_hands(folder, seed, hands), "superfast", 25)
    return video
