"""Where the zones lie in a frame, and which of them a card belongs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.vision.crops import Pixels, Point
from tableside.vision.planes import Picture
from tableside.vision.thumbnails import shrink_factor

Zones = Mapping[str, Sequence[tuple[float, float]]]

_MARGIN = 0.05  # of the frame's height: enough to read a card that hangs over a zone's edge


@dataclass(frozen=True)
class Window:
    """A zone's bounding box and a margin, in whole thumbnail pixels."""

    rows: slice
    columns: slice
    factor: int
    inside: Pixels

    @property
    def origin(self) -> Point:
        return np.array([self.columns.start * self.factor, self.rows.start * self.factor])

    def of_thumb(self, thumb: Pixels) -> Pixels:
        return thumb[self.rows, self.columns]

    def of_picture(self, picture: Picture) -> Pixels:
        (left, top), (height, width) = self.origin, np.array(self.inside.shape) * self.factor
        return picture[top : top + height, left : left + width]

    def mask(self, polygon: Pixels) -> Pixels:
        """The thumbnail pixels under a convex polygon that is given in the window's pixels."""
        mask = np.zeros(self.inside.shape, np.uint8)
        cv2.fillConvexPoly(mask, (polygon / self.factor - 0.5).round().astype(np.int32), 1)
        return mask.astype(bool)


class Layout:
    def __init__(self, zones: Zones, picture: Picture) -> None:
        self.shape = picture.shape
        size, factor = np.array(picture.shape[1::-1]), shrink_factor(picture)
        self.polygons = {name: (np.array(zones[name]) * size).astype(np.float32) for name in zones}
        thumb_size, margin = size // factor, _MARGIN * min(size) / factor
        self.windows = {}
        for name, polygon in self.polygons.items():
            corners = (polygon / factor).astype(np.int32)
            low = np.maximum(corners.min(axis=0) - margin, 0).astype(int)
            high = np.minimum(corners.max(axis=0) + margin + 1, thumb_size).astype(int)
            inside = cv2.fillPoly(np.zeros((high - low)[::-1], np.uint8), [corners - low], 1)
            rows, columns = slice(low[1], high[1]), slice(low[0], high[0])
            self.windows[name] = Window(rows, columns, factor, inside.astype(bool))
        every_corner = np.vstack(list(self.polygons.values())) / factor
        hull = cv2.convexHull(every_corner.astype(np.int32))
        self.on_table = cv2.fillConvexPoly(np.zeros(thumb_size[::-1], np.uint8), hull, 1) > 0

    def depths(self, point: Point) -> dict[str, float]:
        """How far inside each zone a point of the frame lies. Outside, it is negative."""
        return {
            name: cv2.pointPolygonTest(polygon, point.tolist(), True)
            for name, polygon in self.polygons.items()
        }

    def zone_at(self, point: Point) -> str | None:
        depths = self.depths(point)
        deepest = max(depths, key=depths.__getitem__)
        return deepest if depths[deepest] >= 0 else None
