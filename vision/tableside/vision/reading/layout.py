"""Where the zones lie in a frame, and which of them a point belongs to."""

import math
from collections.abc import Mapping, Sequence
from statistics import median

import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels, Point

Zones = Mapping[str, Sequence[tuple[float, float]]]

_CARDS_ALONG_A_TABLE = 22
_CARDS_ACROSS_A_ZONE = 3.0  # as people draw them: room for hole cards and a board
_CARDS_ACROSS_A_FRAME = 17.7  # along the side of a square of the frame's area


def likely_card_px(shape: tuple[int, ...]) -> float:
    """A card's long side, guessed from the size of a frame that holds a whole table."""
    return math.sqrt(shape[0] * shape[1]) / _CARDS_ACROSS_A_FRAME


class Layout:
    """The zones as polygons in the frame's pixels.

    Zones that were found, and not drawn, come with the `table`'s outline, a card's size and perhaps
    the place of the `muck`. Cards are then followed on the whole table, as more zones may follow.
    """

    def __init__(
        self,
        zones: Zones,
        shape: tuple[int, ...],
        table: Pixels | None = None,
        card_px: float | None = None,
        muck: Point | None = None,
    ) -> None:
        self.zones, self.table, self._card_px, self.muck = zones, table, card_px, muck
        self.shape, self.size = shape, np.array(shape[1::-1])
        self.polygons = {name: (np.array(zones[name]) * self.size).astype("f4") for name in zones}
        self.seats = [name for name in zones if name.isdigit()]

    @property
    def likely_card_px(self) -> float:
        """A card's long side, guessed from the zones until a card has been read."""
        if self._card_px:
            return self._card_px
        if len(self.seats) > 4:
            corners = np.vstack([*self.polygons.values()])
            return float(max(cv2.minAreaRect(corners)[1])) / _CARDS_ALONG_A_TABLE
        sides = (min(cv2.minAreaRect(polygon)[1]) for polygon in self.polygons.values())
        return max(median(sides) / _CARDS_ACROSS_A_ZONE, float(self.size.max()) / 40)

    def box_around(self, zone: str, margin: float) -> Pixels:
        polygon = self.polygons[zone]
        corners = np.array([polygon.min(axis=0) - margin, polygon.max(axis=0) + margin])
        return np.asarray(corners.clip(0, self.size).astype(int))

    def depth(self, zone: str, point: Point) -> float:
        """How far inside a zone a point lies. Outside, it is negative."""
        return cv2.pointPolygonTest(self.polygons[zone], point.tolist(), True)

    def zone_at(self, point: Point, reach: float = 0) -> str | None:
        """The zone that the point is deepest in, or else the nearest within `reach`."""
        at = point.tolist()
        depths = {
            name: cv2.pointPolygonTest(zone, at, True) for name, zone in self.polygons.items()
        }
        return max((z for z in depths if depths[z] >= -reach), key=depths.__getitem__, default=None)
