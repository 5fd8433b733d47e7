"""What a rendered table is filmed under: the deck's style, the camera's angle and the light."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rules.cards import Card
from tableside.training.art import UNSEEN_DECKS, Deck, index_parts, load_deck
from tableside.training.faces import blank, stamp, wear_out
from tableside.training.glyphs import pick
from tableside.training.props import smooth_noise
from tableside.training.stage import FRAME
from tableside.vision.crops import Pixels, Point
from tableside.vision.errors import InputError

_JUMBO = 1.65
_CAMERA_DISTANCE = 2800  # in the table's pixels
_GRAINS = 3


@dataclass(frozen=True)
class Conditions:
    """The defaults are a clean picture from straight above."""

    jumbo: bool = False
    four_corners: bool = False
    wear: float = 0
    tilt: float = 0  # degrees off vertical
    softness: float = 0  # of the lens, in pixels
    brightness: float = 1
    warmth: float = 0
    glare: float = 0
    light_changes: bool = False


def random_conditions(rng: Generator) -> tuple[str, Conditions]:
    """A deck and its conditions. At 1080p only jumbo indices are large enough for a steep view."""
    u, jumbo = rng.uniform, rng.random() < 0.35
    return pick(rng, UNSEEN_DECKS), Conditions(
        jumbo=jumbo,
        four_corners=not jumbo and rng.random() < 0.3,
        wear=pick(rng, (0, 0, u(0.3, 0.7))),
        tilt=pick(rng, (-1, 1))
        * (pick(rng, (35, u(15, 35))) if jumbo else pick(rng, (0, u(0, 20)))),
        softness=u(0.2, 0.7),
        brightness=pick(rng, (1, u(0.7, 1), u(0.4, 0.6))),
        warmth=pick(rng, (0, u(-0.15, 0.2), u(0.25, 0.5))),
        glare=pick(rng, (0, u(0.2, 0.5))),
        light_changes=True,
    )


def _reprinted(card: Card, face: Pixels, index_px: int, conditions: Conditions) -> Pixels:
    """A face with its own index printed again, larger or in all four corners."""
    parts = index_parts(face)
    if parts is None:
        raise InputError(f"No corner index was found on {card}. Choose another deck.")
    height, width = face.shape[:2]
    corner = face[index_px // 2 : index_px, width // 30 : width // 7].reshape(-1, 3)
    palest = corner.min(axis=1)
    colour = tuple(np.median(corner[palest <= np.percentile(palest, 8)], axis=0).tolist())
    grow = _JUMBO if conditions.jumbo else 1
    side, top = round(width * 0.17 * grow), round(height * 0.1 * grow)
    middle = face[height // 16 : -height // 16, width // 6 : -width // 6]
    printed = blank((width, height), (255, 255, 255))
    printed[top:-top, side:-side] = cv2.resize(middle, (width - 2 * side, height - 2 * top))
    rank, suit = (np.array(mask.shape[::-1]) * grow for mask in parts[:2])
    for _ in range(2):
        printed = cv2.rotate(printed, cv2.ROTATE_180)
        for x in (side * 0.55, width - side * 0.55)[: 1 + conditions.four_corners]:
            stamp(printed, parts[0], (x, 14 + rank[1] / 2), tuple(rank), colour)
            stamp(printed, parts[1], (x, 14 + parts[2] * grow - suit[1] / 2), tuple(suit), colour)
    return printed


def printed_deck(rng: Generator, name: str, conditions: Conditions) -> tuple[Deck, int]:
    """A deck in this style and state, and the height of its standard index."""
    deck = load_deck(name)
    parts = index_parts(next(iter(deck.faces.values())))
    if parts is None:
        raise InputError(f"The deck {name} has no corner indices. Choose another.")
    faces = deck.faces
    if conditions.jumbo or conditions.four_corners:
        faces = {card: _reprinted(card, face, parts[2], conditions) for card, face in faces.items()}
    if conditions.wear:
        white = (255, 255, 255)
        faces = {c: wear_out(rng, f, white, conditions.wear, parts[2]) for c, f in faces.items()}
    return Deck(faces, deck.back, deck.joker), parts[2]


class Viewpoint:
    """Where the table's points fall in the frame, for a camera tilted about the long axis."""

    def __init__(self, tilt: float) -> None:
        centre, (sine, cosine) = (
            np.array(FRAME) / 2,
            (f(np.radians(tilt)) for f in (np.sin, np.cos)),
        )
        lean = sine / _CAMERA_DISTANCE
        fit = 1 - abs(lean) * centre[1]  # the near edge just fills the frame
        to_centre, back = (
            np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]) for x, y in (-centre, centre)
        )
        self.matrix = back @ np.array([[fit, 0, 0], [0, fit * cosine, 0], [0, lean, 1]]) @ to_centre

    def place(self, points: Pixels) -> Pixels:
        flat = np.asarray(points, float).reshape(-1, 1, 2)
        return np.asarray(cv2.perspectiveTransform(flat, self.matrix)).reshape(np.shape(points))

    def around(self, point: Point) -> tuple[Point, Pixels]:
        """The point's place, and the linear map of what lies near it."""
        at, *steps = self.place(point + np.array([(0, 0), (1, 0), (0, 1)]))
        return at, (np.array(steps) - at).T


class Light:
    """Lamps, glare and the sensor's noise. Changing light drifts, and switches between two sets."""

    def __init__(self, rng: Generator, conditions: Conditions, noise: float) -> None:
        self._rng, self._changes = rng, conditions.light_changes
        glare = np.clip(smooth_noise(rng, (6, 4), FRAME) * 0.6, 0, 1)[..., None] * conditions.glare
        self._lamps = []
        for level in (1, rng.uniform(0.7, 0.85))[: 1 + self._changes]:
            warmth = conditions.warmth + (level < 1) * rng.uniform(0, 0.15)
            cast = np.exp(np.array([-1.5, -0.5, 0]) * warmth)
            uneven = 1 + smooth_noise(rng, (3, 2), FRAME)[..., None] * 0.05 * self._changes
            gain = uneven * (1 - glare) * (cast / cast.max() * conditions.brightness * level)
            self._lamps.append(np.clip(gain * 200, 0, 255).astype(np.uint8))
        veil = (
            glare
            * 240
            * conditions.brightness
            * np.exp(np.array([-1.5, -0.5, 0]) * conditions.warmth)
        )
        grains = (rng.standard_normal((*glare.shape[:2], 1), np.float32) for _ in range(_GRAINS))
        self._veils = [np.clip(veil + (g + 3) * noise, 0, 255).astype(np.uint8) for g in grains]
        self._switch_seconds = rng.uniform(11, 23)

    def shine(self, scene: Pixels, t: float) -> Pixels:
        lamp = self._lamps[int(t / self._switch_seconds) % len(self._lamps)]
        lit = cv2.multiply(scene, lamp, scale=(0.95 + 0.08 * np.sin(t / 5)) / 200)
        return cv2.add(lit, pick(self._rng, self._veils), dst=lit)
