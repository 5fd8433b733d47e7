"""A coarse grid over the frame, in which a card has the same size at every table."""

from functools import cached_property

import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.layout import Layout

CARD = 14  # cells along a card's long side
CARD_AREA = CARD * CARD * 63 / 88

Region = tuple[slice, slice]


def dilated(mask: Pixels, cells: int) -> Pixels:
    square = np.ones((2 * cells + 1,) * 2, np.uint8)
    return np.asarray(cv2.dilate(mask.view(np.uint8), square)).view(bool)


def without_specks(mask: Pixels) -> Pixels:
    square = np.ones((2, 2), np.uint8)
    kept = cv2.dilate(cv2.erode(mask.view(np.uint8), square), square, anchor=(0, 0))
    return np.asarray(kept).view(bool)


def regions_of(mask: Pixels, least_cells: float = 0) -> list[Region]:
    """The box around each connected part."""
    outlines, _ = cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    boxes = map(cv2.boundingRect, outlines)
    return [np.s_[y : y + h, x : x + w] for x, y, w, h in boxes if w * h >= least_cells]


class Patch:
    """Some cells of the map."""

    def __init__(self, rows: Pixels, columns: Pixels) -> None:
        self.cells = (rows, columns)

    def __len__(self) -> int:
        return len(self.cells[0])

    @cached_property
    def centre(self) -> Point:
        return np.array([self.cells[1].sum() / len(self), self.cells[0].sum() / len(self)])

    def share(self, mask: Pixels) -> float:
        return int(np.count_nonzero(mask[self.cells])) / max(1, len(self))

    def where(self, mask: Pixels) -> "Patch":
        kept = mask[self.cells]
        return Patch(self.cells[0][kept], self.cells[1][kept])


def connected_parts(mask: Pixels, least_cells: float) -> list[Patch]:
    """The connected parts. A finger across a card does not make two of it."""
    patches = []
    for rows, columns in regions_of(dilated(mask, 1), least_cells):
        y, x = np.nonzero(mask[rows, columns])
        if len(y) >= least_cells:
            patches.append(Patch(y + rows.start, x + columns.start))
    return patches


class Grid:
    """Points are x and y, in cells. The `middle` is the part of the table between the seats."""

    def __init__(self, layout: Layout, card_px: float) -> None:
        self.card_px = card_px
        self.cell = card_px / CARD  # in the frame's pixels
        columns, rows = np.maximum(layout.size / self.cell, 1)
        self.shape = (int(rows), int(columns))
        self.use_layout(layout)

    def use_layout(self, layout: Layout) -> None:
        """Cards are dealt `in_play`, and read where `searched`. The `watched` part is mapped."""
        self.layout = layout
        seats = self._filled(*(layout.polygons[seat] for seat in layout.seats))
        if layout.table is None:
            corners = np.vstack([*layout.polygons.values(), layout.size / 2]).astype("f4")
            self.table = self._filled(cv2.convexHull(corners)[:, 0])
            self.in_play = self._filled(*layout.polygons.values())
            self.watched = dilated(self.table, CARD)
        else:
            self.table = self.in_play = self._filled(layout.table)
            # Beyond the edge only the seats matter, and the dealer's tray can pass for backs.
            # But until there are seats, the outline itself is unproven.
            self.watched = self.table | dilated(seats, CARD) | (not layout.seats)
        self.searched = dilated(self.in_play, CARD)
        self.inside = ~dilated(~self.table, CARD // 2)  # clear of the rail
        self.middle = self.inside & ~dilated(seats, CARD // 5)
        apart = cv2.distanceTransform((~self.middle).view(np.uint8), cv2.DIST_L2, 3)
        self.to_middle = np.minimum(apart, max(self.shape))

    def _filled(self, *polygons: Pixels) -> Pixels:
        mask = np.zeros(self.shape, np.uint8)
        for polygon in polygons:
            cv2.fillPoly(mask, [(polygon / self.cell - 0.5).round().astype(np.int32)], 1)
        return mask.view(bool)

    def fitted(self, values: Pixels) -> Pixels:
        """Labels or a mask of the whole frame, at any size, as cells."""
        cells = cv2.resize(
            values.view(np.uint8), self.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
        )
        return np.asarray(cells).view(values.dtype)

    def under(self, polygon: Pixels) -> Patch:
        """The cells under a convex polygon that is given in the frame's pixels."""
        corners = (polygon / self.cell - 0.5).round().astype(np.int32)
        (left, right), (top, bottom) = (
            [min(max(0, end(along)), most - 1) for end in (min, max)]
            for along, most in zip(corners.T.tolist(), self.shape[::-1], strict=True)
        )
        mask = np.zeros((bottom - top + 1, right - left + 1), np.uint8)
        rows, columns = cv2.fillConvexPoly(mask, corners - (left, top), 1).nonzero()
        return Patch(rows + top, columns + left)

    def around(self, point: Point, cells: float) -> Patch:
        (left, right), (top, bottom) = (
            [min(max(0, round(at + way * cells)), most - 1) for way in (-1, 1)]
            for at, most in zip(point.tolist(), self.shape[::-1], strict=True)
        )
        rows, columns = np.indices((bottom - top + 1, right - left + 1)).reshape(2, -1)
        return Patch(rows + top, columns + left)

    def value_at(self, values: Pixels, point: Point) -> float:
        (x, y), (rows, columns) = point.tolist(), self.shape
        return float(values[min(max(0, round(y)), rows - 1), min(max(0, round(x)), columns - 1)])

    def in_pixels(self, point: Point) -> Point:
        return np.asarray((point + 0.5) * self.cell)

    def zone_at(self, point: Point, reach: float) -> str | None:
        return self.layout.zone_at(self.in_pixels(point), reach * self.cell)

    def seat_near(self, point: Point, reach: float) -> str | None:
        at = self.in_pixels(point)
        depths = {seat: self.layout.depth(seat, at) / self.cell for seat in self.layout.seats}
        return max((s for s in depths if depths[s] >= -reach), key=depths.__getitem__, default=None)

    def box_of(self, region: Region) -> Pixels:
        """Its two corners, in the frame's pixels."""
        rows, columns = region
        corners = np.array([(columns.start, rows.start), (columns.stop, rows.stop)]) * self.cell
        return np.asarray(corners.round().astype(int).clip(0, self.layout.size))
