"""Following cards across the table as plain shapes, whether or not they can be read."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch, shapes_of

_SMALLEST = 0.12 * CARD_AREA  # less than this of a card is as likely a mistake
_FASTEST = 50 * CARD  # cells a second: a hard pitch, at 4.4 metres a second
LOST_SECONDS = 0.25  # a card in flight may be missed in a look or two, but not for longer


@dataclass(eq=False)
class Trail:
    """One shape: where it was first seen, where it last was, and since when it has lain there."""

    start: Point
    patch: Patch
    at: Point
    first_seen: float
    last_seen: float
    moved_at: float
    step: Point  # its last movement
    crossed: bool = False  # it has been over the middle of the table
    largest: int = 0  # the most of it that has shown on the move, in cells
    fastest: float = 0  # its longest step
    spent: bool = False  # the card that it brought has been accounted for

    @property
    def is_resting(self) -> bool:
        return self.last_seen - self.moved_at > 0.1

    @property
    def length(self) -> float:
        return math.dist(self.start, self.at)

    def begin_again(self, t: float) -> None:
        """Its next movement is another journey."""
        self.start, self.first_seen, self.crossed = self.at, t, False
        self.largest, self.fastest = 0, 0

    def is_flying(self, t: float) -> bool:
        return self.moved_at == t and len(self.patch) > CARD_AREA / 3

    def heads_for(self, point: Point) -> bool:
        """Whether it could have gone on to this point. One glimpse gives no direction."""
        ahead, apart = point - self.at, math.dist(point, self.at)
        if apart < CARD or not self.step.any():
            return apart < (CARD if self.is_resting else 4 * CARD)
        speed = float(np.hypot(*self.step))
        return apart < min(2 * CARD + 4 * speed, 6 * CARD) and bool(
            ahead @ self.step > 0.9 * apart * speed
        )


class Trails:
    def __init__(self) -> None:
        self.trails: list[Trail] = []
        self._mask: Pixels | None = None
        self._shapes: dict[Patch, Point] = {}

    def _cost(self, trail: Trail, at: Point, t: float) -> float:
        """How unlikely it is that this trail has come to this point, or infinity."""
        apart = math.dist(trail.at, at)
        # What was at rest is not followed far: a toss from there begins a trail of its own.
        scrap = len(trail.patch) < CARD_AREA / 3 and not trail.step.any()
        if apart > (2 * CARD if scrap or trail.is_resting else _FASTEST * (t - trail.last_seen)):
            return math.inf
        if trail.is_resting or not (speed := float(np.hypot(*trail.step))) or apart < CARD:
            return apart
        ahead = (at - trail.at) @ trail.step / (apart * speed)
        keeps_on = ahead > (0.7 if apart > CARD + speed / 2 else 0)
        return apart if keeps_on and apart < 2 * CARD + 6 * speed else math.inf

    def update(self, mask: Pixels, t: float) -> list[Trail]:
        """Returns the trails that have ended."""
        if mask is not self._mask:
            self._mask = mask
            self._shapes = {patch: patch.centre for patch in shapes_of(mask, _SMALLEST)}
        shapes = dict(self._shapes)

        def join(pairs: Iterable[tuple[float, Trail, Patch]], most: float) -> None:
            for _, trail, patch in sorted((p for p in pairs if p[0] < most), key=lambda p: p[0]):
                if trail.last_seen < t and patch in shapes:
                    at = shapes.pop(patch)
                    if math.dist(at, trail.at) > CARD / 6:
                        trail.spent &= not trail.is_resting
                        trail.step, trail.moved_at = at - trail.at, t
                        trail.largest = max(trail.largest, len(patch))
                        trail.fastest = max(trail.fastest, float(np.hypot(*trail.step)))
                    trail.patch, trail.at, trail.last_seen = patch, at, t

        # Shapes that have stayed put are joined first, and only the rest can have travelled.
        places = [(patch, at.tolist()) for patch, at in shapes.items()]
        trails = [(trail, trail.at.tolist()) for trail in self.trails]
        join(((math.dist(was, at), k, p) for k, was in trails for p, at in places), CARD / 2)
        lost = [trail for trail in self.trails if trail.last_seen < t]
        join(
            ((self._cost(k, at, t), k, p) for k in lost for p, at in shapes.items()),
            math.inf,
        )
        self.trails += [Trail(at, patch, at, t, t, t, np.zeros(2)) for patch, at in shapes.items()]
        ended = [trail for trail in self.trails if t - trail.last_seen > LOST_SECONDS]
        self.trails = [trail for trail in self.trails if trail not in ended]
        return ended
