"""Things that move on a rendered table. Lengths are millimetres from its centre."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import numpy as np

from tableside.rules.cards import Card
from tableside.vision.reading.crops import Point

FRAME_RATE = 15
CARD_MM = (63, 88)

Look = Literal["down", "up", "peeked", "held"]


@dataclass(frozen=True)
class Pose:
    """A card is `peeked` with its end bent up, and `held` lifted with its face to the camera."""

    x: float
    y: float
    angle: float = 0
    look: Look = "down"
    layer: float = 0

    @property
    def at(self) -> Point:
        return np.array([self.x, self.y])

    def moved_to(self, point: Point, **changes: Any) -> "Pose":
        return replace(self, x=float(point[0]), y=float(point[1]), **changes)


@dataclass(eq=False)
class Thing:
    """It exists from its first key until `until`. An arm's pose is that of its fingertips.

    `style` tells one person's arm, or one colour of chip, from another.
    """

    kind: Literal["card", "arm", "chips", "button", "phone", "joker"]
    card: Card | None = None
    style: int = 0
    count: int = 1
    keys: list[tuple[float, Pose]] = field(default_factory=list)
    until: float = float("inf")

    @property
    def pose(self) -> Pose:
        return self.keys[-1][1]

    def move(self, start: float, seconds: float, pose: Pose) -> None:
        """Whatever it was to do from `start` on is broken off."""
        start = max(start, self.keys[0][0])
        now = self.pose_at(start)
        self.keys[bisect_right(self.keys, start, key=lambda key: key[0]) :] = [
            (start, now),
            (start + seconds, pose),
        ]

    def pose_at(self, t: float) -> Pose:
        place = max(1, bisect_right(self.keys, t, key=lambda key: key[0]))
        if place == len(self.keys) or self.keys[place - 1][1] is self.keys[place][1]:
            return self.keys[place - 1][1]
        (start, before), (end, after) = self.keys[place - 1 : place + 1]
        gone = max(0, t - start) / (end - start)
        # A card slides to rest, and an arm gathers speed too.
        done = gone * gone * (3 - 2 * gone) if self.kind == "arm" else 1 - (1 - gone) ** 1.8
        angle = before.angle + (after.angle - before.angle) * done
        return after.moved_to(before.at + (after.at - before.at) * done, angle=angle)
