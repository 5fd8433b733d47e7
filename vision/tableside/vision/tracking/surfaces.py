"""A coarse map of the table: what each cell shows, and since when."""

from functools import cached_property

import cv2
import numpy as np

from tableside.vision.crops import Pixels, Point
from tableside.vision.frames import Frame
from tableside.vision.layout import Layout
from tableside.vision.networks import Networks
from tableside.vision.planes import scaled
from tableside.vision.segmenter import STRIDE, Surface
from tableside.vision.thumbnails import differs, exposed, gains_towards, same_surface

CARD = 14  # cells along a card's long side; the segmenter sees twice as many pixels
CARD_AREA = CARD * CARD * 63 / 88
_CHANGE = 10  # levels: above the noise of a thumbnail, below a dark back on dark cloth
_LEARN_SECONDS = 2.0  # what lies still this long, and is no card, is part of the table
_UNKNOWN = 255
_NOT_THE_CLOTH = 2.0  # the log of the odds against the table, where it has come to look different
_CONTEXT = 8  # cells that the segmenter is shown around a change

Region = tuple[slice, slice]


def grown(mask: Pixels, cells: int) -> Pixels:
    return np.asarray(cv2.dilate(mask.view(np.uint8), np.ones((2 * cells + 1,) * 2, "u1"))).view(bool)


def _without_specks(mask: Pixels) -> Pixels:
    square = np.ones((2, 2), np.uint8)
    return np.asarray(cv2.dilate(cv2.erode(mask.view(np.uint8), square), square, anchor=(0, 0))).view(bool)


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
        return np.array([self.cells[1].sum(), self.cells[0].sum()]) / len(self)

    def share(self, mask: Pixels) -> float:
        return int(np.count_nonzero(mask[self.cells])) / max(1, len(self))

    def where(self, mask: Pixels) -> "Patch":
        kept = mask[self.cells]
        return Patch(self.cells[0][kept], self.cells[1][kept])


class SurfaceMap:
    """Only what has changed is segmented again. Points are x and y, in cells."""

    def __init__(self, networks: Networks, layout: Layout, card_px: float) -> None:
        self._networks, self._layout, self.card_px = networks, layout, card_px
        self.cell = card_px / CARD  # in the frame's pixels
        self._size = np.maximum(layout.size / self.cell, 1).astype(int)
        shape = (self._size[1], self._size[0])
        self.labels = np.zeros(shape, np.uint8)
        self.hand_came = np.full(shape, -np.inf, np.float64)
        self.hand_left = self.hand_came.copy()
        self.changed = self.moving = self.faces = self.backs = self.hands = np.zeros(shape, bool)
        self._exposure: Pixels | None = None
        self._arms: Pixels | None = None
        self._segmented, self._thumb, self._empty = np.zeros((3, *shape, 3), np.uint8)
        self._empty_labels = np.full(shape, _UNKNOWN, np.uint8)
        self._stirred, self._learnt_at = np.zeros(shape, bool), -np.inf
        self.zones = {name: self._filled(polygon) for name, polygon in layout.polygons.items()}
        self._in_a_zone = np.any([*self.zones.values()], axis=0)
        self.near_a_zone = grown(self._in_a_zone, CARD)
        corners = np.vstack([*layout.polygons.values(), layout.size / 2]).astype("f4")
        self._table = table = self._filled(cv2.convexHull(corners)[:, 0])
        seats = np.any([self.changed, *(self.zones[seat] for seat in layout.seats)], axis=0)
        self._watched = grown(table, CARD)
        self.middle = ~grown(~table, CARD // 2) & ~grown(seats, CARD // 5)
        self.to_middle = cv2.distanceTransform((~self.middle).view(np.uint8), cv2.DIST_L2, 3)

    def _filled(self, polygon: Pixels) -> Pixels:
        corners = (polygon / self.cell - 0.5).round().astype(np.int32)
        return np.asarray(cv2.fillPoly(np.zeros_like(self.labels), [corners], 1)).view(bool)

    def under(self, polygon: Pixels) -> Patch:
        """The cells under a convex polygon that is given in the frame's pixels."""
        corners = (polygon / self.cell - 0.5).round().astype(np.int32)
        low = corners.min(axis=0).clip(0, self._size - 1)
        high = corners.max(axis=0).clip(0, self._size - 1)
        mask = cv2.fillConvexPoly(np.zeros((high - low + 1)[::-1], np.uint8), corners - low, 1)
        rows, columns = np.nonzero(mask)
        return Patch(rows + low[1], columns + low[0])

    def around(self, point: Point, cells: float) -> Patch:
        square = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        return self.under((point + 0.5 + square * cells) * self.cell)

    def value_at(self, values: Pixels, point: Point) -> float:
        column, row = point.round().astype(int).clip(0, self._size - 1)
        return float(values[row, column])

    def box_of(self, region: Region) -> Pixels:
        """Its two corners, in the frame's pixels."""
        rows, columns = region
        corners = np.array([(columns.start, rows.start), (columns.stop, rows.stop)]) * self.cell
        return np.asarray(corners.round().astype(int).clip(0, self._layout.size))

    def bare_share(self, patch: Patch) -> float:
        """How much of a patch is the cloth itself. A napkin is no card, but it may hide one."""
        table = self.labels == Surface.TABLE
        open_table = patch.where(table)
        if not len(open_table):
            return 0
        nearby = self.around(patch.centre, 2 * CARD).where(table)
        cloth = np.median(self._thumb[nearby.cells][::5], axis=0)
        return int(same_surface(self._thumb[open_table.cells], cloth).sum()) / len(patch)

    def arms(self) -> Pixels:
        """A number for each hand with its arm, in each of its cells."""
        if self._arms is None:
            self._arms = cv2.connectedComponents((grown(self.hands, 1) & self._table).view(np.uint8))[1]
        return self._arms

    def _with_context(self, region: Region) -> Region:
        """Grown to a size that the segmenter takes whole, without leaving the map."""
        sides = []
        for side, most in zip(region, self.labels.shape, strict=True):
            step, length = STRIDE // 2, side.stop - side.start
            wanted = min(most, max(3, -(-(length + _CONTEXT) // step)) * step)
            start = min(max(0, side.start - (wanted - length) // 2), most - wanted)
            sides.append(slice(start, start + wanted))
        return sides[0], sides[1]

    def _segment(self, frame: Frame, region: Region, wanted: Pixels) -> None:
        assert frame.raw is not None
        inner = np.zeros_like(wanted)
        inner[region] = wanted[region]
        rows, columns = region = self._with_context(region)
        size = (2 * (columns.stop - columns.start), 2 * (rows.stop - rows.start))
        scores = self._networks.segment(scaled(frame.raw, self.box_of(region), size))
        inner = inner[region]
        scores = scores[:, inner]
        scores[Surface.TABLE] -= _NOT_THE_CLOTH * (self._empty_labels[region][inner] == Surface.TABLE)
        self.labels[region][inner] = scores.argmax(axis=0)

    def _in_cells(self, mask: Pixels) -> Pixels:
        size = (int(self._size[0]), int(self._size[1]))
        return np.asarray(cv2.resize(mask.view(np.uint8), size, interpolation=cv2.INTER_NEAREST_EXACT)).view(bool)

    def _learn_the_table(self, t: float) -> None:
        """What looks as it did when it lay still needs no segmenting, and is no card."""
        if self._learnt_at <= t < self._learnt_at + _LEARN_SECONDS:
            return
        # The rail can pass for a sleeve, so outside the zones those are learnt too.
        table = (self.labels == Surface.TABLE) | (self.hands & ~self._in_a_zone)
        still = (table & ~self._stirred).view(np.uint8)
        cv2.copyTo(self._thumb, still, self._empty)
        cv2.copyTo(self.labels, still, self._empty_labels)
        self._stirred, self._learnt_at = np.zeros_like(table), t

    def _relabel(self, frame: Frame) -> None:
        wanted = grown(self.changed, 2)
        empty = wanted & ~differs(self._thumb, self._empty, _CHANGE) & (self._empty_labels != _UNKNOWN)
        cv2.copyTo(self._empty_labels, empty.view(np.uint8), self.labels)
        wanted &= ~empty
        for region in regions_of(grown(wanted, 3)):
            if np.count_nonzero(wanted[region] & self.changed[region]) > CARD:
                self._segment(frame, region, wanted)
                wanted[region] = False
        hands = self.labels == Surface.HAND
        self.hand_came[hands & ~self.hands] = frame.t
        self.hand_left[self.hands & ~hands] = frame.t
        self.hands, self.faces, self._arms = hands, self.labels == Surface.FACE, None
        # A rim alone is as likely the edge of a face.
        cores = _without_specks(self.labels == Surface.BACK)
        self.backs = cores | (grown(cores, 1) & (self.labels == Surface.RIM))

    def update(self, frame: Frame, before: Frame) -> None:
        """`before` is the frame just before this one."""
        first = self._exposure is None
        if self._exposure is None:
            self._exposure, self._segmented = frame.thumb, frame.thumb.copy()
        thumb = exposed(frame.thumb, gains_towards(frame.thumb, self._exposure))
        changed = grown(_without_specks(differs(thumb, self._segmented, _CHANGE)), 1)
        self.changed = self._watched if first else self._in_cells(changed) & self._watched
        self.moving = self._in_cells(differs(frame.thumb, before.thumb, 2 * _CHANGE))
        if self.changed.any():
            cv2.copyTo(thumb, changed.view(np.uint8), self._segmented)
            self._thumb = cv2.resize(thumb, self.labels.shape[::-1])
            self._relabel(frame)
            self._stirred |= self.changed & (not first)
            self._learn_the_table(frame.t)
