"""The rendered table: where the seats are, and things that move on it over time."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from tableside.rules.cards import Card
from tableside.training.faces import Colour
from tableside.vision.crops import Pixels, Point

FRAME = (1920, 1080)
FRAME_RATE = 15
INDEX_PX = 28
ZONE_SIZE = np.array([456, 330])
DEALER = np.array([960.0, 1200.0])
MUCK = np.array([1120.0, 930.0])
POT = np.array([790.0, 820.0])
# Clockwise from the dealer's left, with the dealer at the bottom of the picture.
SEAT_CENTRES = {
    seat: np.array(centre, float)
    for seat, centre in enumerate(
        [
            *[(252, 885), (252, 540), (252, 195), (724, 195)],
            *[(1196, 195), (1668, 195), (1668, 540), (1668, 885)],
        ],
        1,
    )
}


def zones(place: Callable[[Pixels], Pixels] = np.asarray) -> dict[str, list[list[float]]]:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * ZONE_SIZE / 2
    return {
        str(seat): (place(centre + corners) / FRAME).round(4).tolist()
        for seat, centre in SEAT_CENTRES.items()
    }


def towards_player(seat: int) -> float:
    return 180 if seat <= 2 else 0 if seat >= 7 else 270


@dataclass(frozen=True)
class Pose:
    """`shown` is how much of a card's face is up: 0 face down, 1 flat, between for a peek."""

    x: float
    y: float
    angle: float = 0
    shown: float = 0
    layer: float = 0

    @property
    def at(self) -> Point:
        return np.array([self.x, self.y])

    def moved_to(self, point: Point) -> "Pose":
        return replace(self, x=float(point[0]), y=float(point[1]))


@dataclass(eq=False)
class Thing:
    """A card, a chip, an arm or a prop. It exists from its first key until `until`."""

    card: Card | None = None
    colour: Colour = (0, 0, 0)
    is_arm: bool = False
    prop: Literal["phone", "joker"] | None = None
    keys: list[tuple[float, Pose]] = field(default_factory=list)
    until: float = float("inf")

    @property
    def pose(self) -> Pose:
        return self.keys[-1][1]

    def move(self, start: float, seconds: float, pose: Pose) -> None:
        start = max(start, self.keys[-1][0])
        self.keys += [(start, self.pose), (start + seconds, pose)]

    def pose_at(self, t: float) -> tuple[Pose, bool] | None:
        """The pose, and whether the thing is moving."""
        if not self.keys[0][0] <= t < self.until:
            return None
        place = bisect_right(self.keys, t, key=lambda key: key[0])
        if place == len(self.keys) or self.keys[place - 1][1] == self.keys[place][1]:
            return self.keys[place - 1][1], False
        (start, before), (end, after) = self.keys[place - 1 : place + 1]
        done = 1 - (1 - (t - start) / (end - start)) ** 1.6
        angle = before.angle + (after.angle - before.angle) * done
        return replace(after.moved_to(before.at + (after.at - before.at) * done), angle=angle), True
