"""The shape of a rendered table, and where people sit at it. Lengths are in millimetres.

Points are measured from the table's centre, and the dealer sits at the bottom of the picture.
"""

import math
from dataclasses import dataclass

import numpy as np

from tableside.rendering.objects.props import heading
from tableside.vision.reading.crops import Pixels, Point

SHAPES = ("oval", "round", "square")
_ZONE_DEPTH = 250
_ELBOW_ROOM = 430  # of the table's edge, for each chair at a home table
_SMALLEST_HOME_TABLE = 1150
_BESIDE_THE_FELT = 115  # what the camera takes in on every side


@dataclass(frozen=True)
class TableShape:
    """A rectangle with rounded corners. `chairs` are distances clockwise from the dealer."""

    half_length: float
    half_width: float
    corner_radius: float
    chairs: tuple[float, ...]
    chair_width: float

    @property
    def seats(self) -> range:
        return range(1, len(self.chairs) + 1)

    @property
    def perimeter(self) -> float:
        return 4 * (self.half_length + self.half_width) - (8 - 2 * math.pi) * self.corner_radius

    @property
    def in_view(self) -> tuple[float, float]:
        """The length and width that a camera must cover."""
        length, width = (2 * (h + _BESIDE_THE_FELT) for h in (self.half_length, self.half_width))
        return math.ceil(length / 100) * 100, math.ceil(width / 100) * 100

    def before_dealer(self, inward: float, right: float = 0) -> Point:
        return np.array([right, self.half_width - inward], float)

    @property
    def deck(self) -> Point:
        return self.before_dealer(95, -70)

    @property
    def muck(self) -> Point:
        return self.before_dealer(195, 170)

    def edge(self, distance: float) -> tuple[Point, float]:
        """The felt's edge this far clockwise from the dealer, and the way inward in degrees."""
        radius = self.corner_radius
        x, y, corner = self.half_length - radius, self.half_width - radius, math.pi * radius / 2
        half, along = divmod(distance + x, self.perimeter / 2)
        starts = np.cumsum([0, 2 * x, corner, 2 * y])
        side, first, end, second = np.clip(along - starts, 0, [2 * x, corner, 2 * y, corner])
        outward = 90 + np.degrees((first + second) / radius)
        at = np.array([x - side, y - end]) + heading(outward) * radius
        return (-at, outward) if half % 2 else (at, outward + 180)

    def before_seat(self, seat: int, inward: float, right: float = 0) -> Point:
        """A point on the felt as its player would give it."""
        at, facing = self.edge(self.chairs[seat - 1])
        return np.asarray(at + heading(facing) * inward + heading(facing + 90) * right)

    def facing(self, seat: int) -> float:
        """The way that a seat's player looks, in degrees."""
        return self.edge(self.chairs[seat - 1])[1]

    def zone_outlines(self) -> dict[str, Pixels]:
        """The zones as an installer would draw them."""
        outlines = {}
        for seat, chair in enumerate(self.chairs, 1):
            rim = [self.edge(chair + self.chair_width * s) for s in np.linspace(-0.48, 0.48, 5)]
            inner = [at + heading(inward) * _ZONE_DEPTH for at, inward in reversed(rim)]
            outlines[str(seat)] = np.array([at for at, _ in rim] + inner)
        return outlines | {"board": np.array([(-225.0, -62), (225, -62), (225, 62), (-225, 62)])}


# A card room's table: its felt is 1,930 by 870, with round ends.
CARD_ROOM = TableShape(965, 435, 435, tuple(712 + 490 * place for place in range(8)), 490)


def _spaced_evenly(half_length: float, half_width: float, chairs: int) -> TableShape:
    """A table with round ends. The dealer takes nearly the room of two players."""
    perimeter = TableShape(half_length, half_width, half_width, (), 0).perimeter
    width = perimeter / (chairs + 1.9)
    places = tuple(width * (1.45 + place) for place in range(chairs))
    return TableShape(half_length, half_width, half_width, places, min(width, 490))


def _square(chairs: int) -> TableShape:
    """The dealer has one side, and the players share the other three."""
    each = math.ceil(chairs / 3)
    half = max(_SMALLEST_HOME_TABLE, 790 + _ELBOW_ROOM * (each - 1)) / 2
    side = TableShape(half, half, 40, (), 0).perimeter / 4
    offsets = [_ELBOW_ROOM * (place - (each - 1) / 2) for place in range(each)]
    places = tuple(side * number + offset for number in (1, 2, 3) for offset in offsets)
    return TableShape(half, half, 40, places, _ELBOW_ROOM)


def table_for(shape: str, chairs: int) -> TableShape:
    """One of `SHAPES`, with at least this many chairs."""
    if shape == "square":
        return _square(chairs)
    if shape == "round":
        radius = max(_SMALLEST_HOME_TABLE, _ELBOW_ROOM * (chairs + 1.9) / math.pi) / 2
        return _spaced_evenly(radius, radius, chairs)
    return CARD_ROOM if chairs <= len(CARD_ROOM.chairs) else _spaced_evenly(965, 435, chairs)
