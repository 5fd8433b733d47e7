"""Following cards across the table as plain shapes, whether or not they can be read."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tableside.vision.crops import Pixels, Point
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch, grown, regions_of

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
    spent: bool = False  # the card that it brought has been accounted for

    @property
    def is_resting(self) -> bool:
        return self.last_seen - self.moved_at > 0.1

    @property
    def length(self) -> float:
        return math.dist(self.start, self.at)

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


def _shapes(mask: Pixels) -> list[Patch]:
    """A finger across a card does not make two of it."""
    patches = []
    for rows, columns in regions_of(grown(mask, 1), least_cells=_SMALLEST):
        y, x = np.nonzero(mask[rows, columns])
        if len(y) >= _SMALLEST:
            patches.append(Patch(y + rows.start, x + columns.start))
    return patches


class Trails:
    def __init__(self) -> None:
        self.trails: list[Trail] = []
        self._mask: Pixels | None = None
        self._shapes: dict[Patch, Point] = {}

    def _cost(self, trail: Trail, at: Point, t: float, hands: Pixels) -> float:
        """How unlikely it is that this trail has come to this point, or infinity."""
        apart = math.dist(trail.at, at)
        # A scrap, or a pile that a hand has covered, has most likely gone nowhere.
        scrap = len(trail.patch) < CARD_AREA / 3 and (trail.is_resting or not trail.step.any())
        hidden = scrap or (trail.is_resting and trail.patch.share(hands) > 0.5)
        if apart > (2 * CARD if hidden else _FASTEST * (t - trail.last_seen)):
            return math.inf
        turned_back = not trail.is_resting and (at - trail.at) @ trail.step < 0
        return math.inf if turned_back and apart > CARD else apart

    def update(self, mask: Pixels, hands: Pixels, t: float) -> list[Trail]:
        """Returns the trails that have ended."""
        if mask is not self._mask:
            self._mask, self._shapes = mask, {patch: patch.centre for patch in _shapes(mask)}
        shapes = dict(self._shapes)

        def join(pairs: Iterable[tuple[float, Trail, Patch]], most: float) -> None:
            for _, trail, patch in sorted((p for p in pairs if p[0] < most), key=lambda p: p[0]):
                if trail.last_seen < t and patch in shapes:
                    at = shapes.pop(patch)
                    if math.dist(at, trail.at) > CARD / 6:
                        trail.spent &= not trail.is_resting
                        trail.step, trail.moved_at = at - trail.at, t
                        trail.largest = max(trail.largest, len(patch))
                    trail.patch, trail.at, trail.last_seen = patch, at, t

        # Shapes that have stayed put are joined first, and only the rest can have travelled.
        places = [(patch, at.tolist()) for patch, at in shapes.items()]
        trails = [(trail, trail.at.tolist()) for trail in self.trails]
        join(((math.dist(was, at), k, p) for k, was in trails for p, at in places), CARD / 2)
        lost = [trail for trail in self.trails if trail.last_seen < t]
        join(
            ((self._cost(k, at, t, hands), k, p) for k in lost for p, at in shapes.items()),
            math.inf,
        )
        self.trails += [Trail(at, patch, at, t, t, t, np.zeros(2)) for patch, at in shapes.items()]
        ended = [trail for trail in self.trails if t - trail.last_seen > LOST_SECONDS]
        self.trails = [trail for trail in self.trails if trail not in ended]
        return ended
