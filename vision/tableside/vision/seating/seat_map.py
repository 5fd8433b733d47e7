"""The places that have been found at a table, and the zones that they give."""

import math
from collections import deque
from dataclasses import dataclass, field

import cv2
import numpy as np

from tableside.rules.sightings import BOARD_ZONE
from tableside.vision.capture.bumps import transform_points
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.layout import Layout, Zones
from tableside.vision.seating import outline

MOST_SEATS = 10
# A seat's zone, in card lengths from its hole cards. Upcards lie ahead, and are fanned aside.
_AHEAD, _LEAST_AHEAD, _ASIDE = 1.7, 0.9, 2.65
_MOST_DEPTH = 0.6  # of the way to the table's centre line, so that a small table keeps a middle
_HOLE_CARDS_DEEP = 1.15  # card lengths from the edge, as a rule
_RAIL_MARGIN = 0.8  # of a card: the least room between a pile's centre and the table's edge
_PULL = 0.05  # towards where the cards were first seen, for when their paths are nearly parallel


@dataclass
class SeatMap:
    """Places are in the pixels of a frame of this `shape`. `seats` are where hole cards lie."""

    shape: tuple[int, ...]
    cloth: Pixels
    card_px: float
    seats: list[Point] = field(default_factory=list)
    board: Pixels | None = None
    muck: Point | None = None
    # Where each of the last few cards was first seen in flight, and where it was last seen.
    pitches: deque[Pixels] = field(default_factory=lambda: deque(maxlen=12))

    @property
    def table(self) -> Pixels:
        return outline.taking_in(self.cloth, self.seats, _RAIL_MARGIN * self.card_px)

    @property
    def dealer(self) -> Point | None:
        """Where the paths of the last few cards meet, when they are followed backwards."""
        if not self.pitches:
            return None
        starts, ends = np.array(self.pitches).swapaxes(0, 1)
        across = (ends - starts)[:, ::-1] * (1, -1) / np.hypot(*(ends - starts).T)[:, None]
        point = first_seen = np.median(starts, axis=0)
        # Weighted least squares, repeated so that a path which is no pitch counts for little.
        for _ in range(3):
            weights = 1 / (1 + (((starts - point) * across).sum(axis=1) / self.card_px) ** 2)
            normal = (across.T * weights) @ across + _PULL * np.eye(2)
            point = first_seen + np.linalg.solve(
                normal, (across.T * weights) @ ((starts - first_seen) * across).sum(axis=1)
            )
        return np.asarray(point)

    def leads_back_to_dealer(self, path: Pixels) -> bool:
        if (dealer := self.dealer) is None:
            return False
        flown, whole = path[1] - path[0], path[1] - dealer
        return bool(flown @ whole > 0.93 * np.hypot(*flown) * np.hypot(*whole))

    def cards_apart(self, one: Point, other: Point | None) -> float:
        return math.inf if other is None else math.dist(one, other) / self.card_px

    def cards_deep(self, point: Point) -> float:
        """How far a point lies from the table's edge, in card lengths."""
        return outline.depth(self.table, point) / self.card_px

    def hole_place(self, upcard: Point) -> Point:
        """Where the hole cards most likely lie, behind an upcard that is further from the edge."""
        back = np.clip(self.cards_deep(upcard) - _HOLE_CARDS_DEEP, 0, 0.9) * self.card_px
        return np.asarray(upcard - back * outline.inward(self.table, upcard))

    def _zone_of(self, seat: Point, table: Pixels) -> Pixels:
        card, far = self.card_px, float(max(self.shape))
        room = _MOST_DEPTH * outline.depth(table, outline.centre_of(table))
        ahead = np.clip(room - outline.depth(table, seat), _LEAST_AHEAD * card, _AHEAD * card)
        zone = outline.rectangle(seat, outline.inward(table, seat), far, ahead, _ASIDE * card)
        for other in self.seats:  # neighbours share the room between them
            if apart := math.dist(seat, other):
                own_half = outline.rectangle(seat, (other - seat) / apart, far, 0.49 * apart, far)
                zone = outline.overlap(zone, own_half)
        return outline.overlap(zone, table)

    @property
    def zones(self) -> Zones:
        """As the settings hold them, in fractions of the frame."""
        table, size = self.table, np.array(self.shape[1::-1])
        zones = {str(n): self._zone_of(seat, table) for n, seat in enumerate(self.seats, 1)}
        zones |= {} if self.board is None else {BOARD_ZONE: self.board}
        simple = {
            n: cv2.approxPolyDP(zone, self.card_px / 12, True)[:, 0] for n, zone in zones.items()
        }
        return {
            name: tuple((x, y) for x, y in (zone / size).clip(0, 1).round(4).tolist())
            for name, zone in simple.items()
        }

    @property
    def layout(self) -> Layout:
        return Layout(self.zones, self.shape, self.table, self.card_px, self.muck)

    def number_for(self, place: Point) -> int:
        """The number that a new seat here takes, so that the seats stay in the order dealt."""
        count, dealer = len(self.seats), self.dealer
        points = [*self.seats, place, *([] if dealer is None else [dealer])]
        ring = outline.clockwise(points, np.mean(points, axis=0))
        old = [n for n in ring if n < count]
        if count > 2 and old[(old.index(0) + 1) % count] > old[old.index(0) - 1]:
            ring.reverse()  # the deal goes anticlockwise, as in a mirrored picture
        at = ring.index(count)
        before = (ring[at:] + ring[:at])[:0:-1]
        last = next(n for n in before if n < count)
        return 1 if last == count - 1 and before[0] > count else last + 2

    def follow_camera(self, move: Pixels, shape: tuple[int, ...]) -> None:
        """Carry every place along with a move, in fractions of the frame, to a frame of `shape`."""
        old, new = np.array(self.shape[1::-1]), np.array(shape[1::-1])

        def moved(points: Pixels) -> Pixels:
            return np.asarray(transform_points(points / old, move) * new, np.float32)

        self.card_px *= math.sqrt(abs(np.linalg.det(move[:2, :2])) * new.prod() / old.prod())
        self.shape, self.cloth, self.seats = shape, moved(self.cloth), list(map(moved, self.seats))
        self.board = None if self.board is None else moved(self.board)
        self.muck = None if self.muck is None else moved(self.muck)
        self.pitches = deque(map(moved, self.pitches), self.pitches.maxlen)
