"""What a rendered table is filmed under: the deck's style, the camera's angle and the light."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tableside.common.errors import InputError
from tableside.rendering.objects.art import UNSEEN_DECKS, Deck, index_parts, load_deck
from tableside.rendering.objects.faces import blank, stamp, wear_out
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.recordings.table_shape import CARD_ROOM, TableShape
from tableside.rules.cards import Card
from tableside.vision.reading.crops import Pixels, Point

_CAMERA_HEIGHT = 1900  # millimetres
_PX_A_MM = 1920 / CARD_ROOM.in_view[0]  # in 1080p; twice this in 4K


@dataclass(frozen=True)
class Conditions:
    """The defaults are a clean picture from straight above."""

    frame: tuple[int, int] = (1920, 1080)
    table: TableShape = CARD_ROOM
    jumbo: bool = False
    jumbo_growth: float = 1.65  # of the deck's own index
    four_corners: bool = False
    wear: float = 0
    tilt: float = 0  # degrees off vertical
    softness: float = 0  # of the lens, in pixels
    brightness: float = 1
    warmth: float = 0
    glare: float = 0
    noise: float = 0  # the sensor's, in levels
    drift: float = 0  # of the exposure
    house_style: bool = False  # cloth, backs and print are drawn at random


def random_conditions(rng: Generator, table: TableShape, *, in_4k: bool) -> tuple[str, Conditions]:
    """A deck and its conditions. Over a whole table, 1080p needs a jumbo deck."""
    u = rng.uniform
    width, height = (16 * round(side * _PX_A_MM * (1 + in_4k) / 16) for side in table.in_view)
    return pick(rng, UNSEEN_DECKS), Conditions(
        frame=(width, height),
        table=table,
        jumbo=not in_4k,
        four_corners=in_4k and rng.random() < 0.3,
        wear=pick(rng, (0, 0, u(0.2, 0.5))),
        tilt=pick(rng, (0, u(-18, 18))),
        softness=u(0.2, 0.6),
        brightness=pick(rng, (1, u(0.7, 1), u(0.5, 0.7))),
        warmth=pick(rng, (0, u(-0.15, 0.15), u(0.15, 0.35))),
        glare=pick(rng, (0, u(0.1, 0.35))),
        noise=u(1, 2.5),
        drift=u(0.03, 0.15),
        house_style=True,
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
    grow = conditions.jumbo_growth if conditions.jumbo else 1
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

    def __init__(self, conditions: Conditions) -> None:
        (width, height), tilt = conditions.frame, np.radians(conditions.tilt)
        self._frame, self._table = conditions.frame, conditions.table
        self.px = width / self._table.in_view[0]  # a millimetre, at the centre
        seen = [
            [self.px, 0, 0],
            [0, self.px * np.cos(tilt), 0],
            [0, np.sin(tilt) / _CAMERA_HEIGHT, 1],
        ]
        self.matrix = np.array([[1, 0, width / 2], [0, 1, height / 2], [0, 0, 1]]) @ seen

    @property
    def zones(self) -> dict[str, list[list[float]]]:
        return {
            name: (self.place(outline) / self._frame).clip(0, 1).round(4).tolist()
            for name, outline in self._table.zone_outlines().items()
        }

    def place(self, points: Pixels) -> Pixels:
        flat = np.asarray(points, float).reshape(-1, 1, 2)
        return np.asarray(cv2.perspectiveTransform(flat, self.matrix)).reshape(np.shape(points))

    def around(self, point: Point) -> tuple[Point, Pixels]:
        """The point's place, and the linear map of what lies near it."""
        at, *steps = self.place(point + np.array([(0, 0), (1, 0), (0, 1)]))
        return at, (np.array(steps) - at).T
