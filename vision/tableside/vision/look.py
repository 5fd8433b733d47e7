"""What one look at a zone yields: the networks' findings, and masks over its thumbnail."""

from dataclasses import dataclass

import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.faces import Face
from tableside.vision.layout import Window
from tableside.vision.networks import Spot

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


@dataclass(frozen=True)
class Findings:
    """In the window's pixels. A unit is a fifth of a card's height, about a standard index's."""

    faces: list[Face]
    backs: list[Spot]
    index_px: float
    unit_px: float
    knows_backs: bool = False  # the finder has plainly seen this deck's, at other seats

    @property
    def face_down(self) -> bool:
        """One plain corner of a back, or several fainter ones."""
        scores = [back.score for back in self.backs]
        return max(scores, default=0) >= 0.55 or sum(scores) >= 0.8


def share(mask: Pixels, region: Pixels) -> float:
    return int(np.count_nonzero(mask & region)) / max(1, int(np.count_nonzero(region)))


@dataclass(frozen=True)
class Masks:
    window: Window
    patch: Pixels
    foreground: Pixels
    arms: Pixels
    changed: Pixels
    moving: Pixels

    def around(self, spot: Spot) -> Pixels:
        return self.window.mask(spot.centre + _SQUARE * spot.height * 0.4)

    def at_indices(self, face: Face) -> Pixels:
        return np.asarray(np.any([self.around(index.spot) for index in face.indices], axis=0))

    def hide(self, place: Pixels) -> bool:
        return share(self.arms | self.moving, place) > 0.25
