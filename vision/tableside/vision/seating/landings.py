"""Places outside every seat where face-down cards have come to rest."""

import math
from dataclasses import dataclass, field

import cv2
import numpy as np

from tableside.rules.sightings import Passage
from tableside.vision.capture.frames import Frame
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.seating.outline import cloth_mask
from tableside.vision.seating.seat_map import SeatMap
from tableside.vision.tracking.blobs import Blob
from tableside.vision.tracking.grid import CARD, CARD_AREA
from tableside.vision.tracking.surfaces import SurfaceMap
from tableside.vision.tracking.tracker import TableTracker

SAME_PILE = 2.0  # card lengths: one player's cards land within this of each other
CLEAR_OF_DECK = 3.2  # card lengths: the burn cards, the stub and the tray lie within this of it
_SMALLEST = 0.35 * CARD_AREA  # the scale may still be a guess, but less than this is a chip
_FORGOTTEN_SECONDS, _CLOTH_SECONDS = 30.0, 2.0
_HIDDEN_SECONDS = 4.0  # a player may cover or pick up each card as it comes


def was_pitched(blob: Blob) -> bool:
    """Whether it came a long way, and faster than a hand carries the deck about."""
    return blob.length > 1.5 * CARD and blob.fastest > 0.6 * CARD


def path_of(blob: Blob, surfaces: SurfaceMap) -> Pixels:
    return surfaces.in_pixels(np.array([blob.start, blob.at]))


@dataclass(eq=False)
class Landing:
    """`paths` are those of the cards that were seen to fly there. Lengths are in pixels."""

    place: Point
    card_px: float  # going by the area of its first card
    began: float  # when that card was first seen, which gives the order of dealing
    rested_at: float
    last_card_at: float
    last_seen: float
    paths: list[Pixels] = field(default_factory=list)
    dealt_again: bool = False  # another card was seen to fly there
    grown: bool = False  # the pile has become larger than one card
    seen_whole: bool = False  # it has lain in the open, shaped like a card, where cloth once showed

    @property
    def may_be_dealt(self) -> bool:
        """Chips, the dealer's tray and the deck can all pass for a back, but fail this test."""
        return bool(self.paths or self.seen_whole)

    def is_like(self, card_px: float, cards_deep: float, seat_map: SeatMap) -> bool:
        """Whether it matches other seats' piles, in size and in distance from the table's edge.

        A card that was seen to come from the dealer is let off more, as the edge may be misplaced.
        """
        from_dealer = sum(map(seat_map.leads_back_to_dealer, self.paths))
        least_size, leeway = (0.6, 2.5) if from_dealer else (0.8, 1.0)
        depth = seat_map.cards_deep(self.place)
        # Just beyond the edge lies the dealer's tray, which a card in flight may seem to reach.
        clear = (
            from_dealer > 1 and seat_map.cards_apart(self.place, seat_map.dealer) > CLEAR_OF_DECK
        )
        on_the_ring = abs(depth - cards_deep) < leeway and (depth > 0.3 or clear)
        return on_the_ring and self.card_px > least_size * card_px


def _is_a_whole_card(blob: Blob, surfaces: SurfaceMap) -> bool:
    """Whether it has a card's shape, and no hand is on it."""
    short, long = np.sort(cv2.minAreaRect(np.column_stack(blob.patch.cells))[1]) + 1
    oblong = 1.15 < long / short < 1.7 and len(blob.patch) > 0.75 * short * long
    return bool(oblong and surfaces.around(blob.at, 0.6 * CARD).share(surfaces.hands) < 0.1)


def _card_px(blob: Blob, surfaces: SurfaceMap) -> float:
    return surfaces.card_px * math.sqrt(len(blob.patch) / CARD_AREA)


class Landings:
    """The landings that are still there, oldest first."""

    def __init__(self, seat_map: SeatMap) -> None:
        self._seat_map = seat_map
        self.all: list[Landing] = []
        self._once_cloth: Pixels | None = None  # a mask of the thumbnail
        self._cloth_due = -math.inf

    def near(self, point: Point) -> Landing | None:
        apart = {each: self._seat_map.cards_apart(point, each.place) for each in self.all}
        return min((k for k in apart if apart[k] < SAME_PILE), key=apart.__getitem__, default=None)

    def _note_rest(self, blob: Blob, surfaces: SurfaceMap, t: float) -> Landing | None:
        place, seat_map = surfaces.in_pixels(blob.at), self._seat_map
        if (landing := self.near(place)) and landing.may_be_dealt:
            return landing
        at_a_seat = any(seat_map.cards_apart(place, seat) < SAME_PILE for seat in seat_map.seats)
        if at_a_seat or len(blob.patch) < _SMALLEST:
            return None
        self.all = [other for other in self.all if other is not landing]
        card_px = _card_px(blob, surfaces)
        self.all.append(Landing(place, card_px, blob.first_seen, blob.moved_at, t, t))
        return self.all[-1]

    def _ahead_of(self, blob: Blob, surfaces: SurfaceMap) -> Landing | None:
        """A card that lands on another merges with it, and so seems to vanish in flight."""
        cells = {k: k.place / surfaces.cell - 0.5 for k in self.all}
        ahead = (k for k in self.all if blob.heads_for(cells[k]) and k.may_be_dealt)
        return min(ahead, key=lambda k: math.dist(cells[k], blob.at), default=None)

    def _note_journey(self, blob: Blob, surfaces: SurfaceMap, t: float) -> None:
        if blob.is_resting:
            landing = self._note_rest(blob, surfaces, t)
        else:
            landing = self._ahead_of(blob, surfaces) if blob.length > CARD else None
        path, seat_map = path_of(blob, surfaces), self._seat_map
        # Cards that a player carries off or throws in come from a seat, and not from the dealer.
        from_a_seat = any(seat_map.cards_apart(path[0], seat) < 1.5 for seat in seat_map.seats)
        if landing and not from_a_seat and (was_pitched(blob) or not blob.is_resting):
            again = blob.moved_at > landing.rested_at + 0.1
            landing.dealt_again |= again
            landing.last_card_at = t
            landing.paths.append(path)

    def _lies_on_cloth(self, blob: Blob, surfaces: SurfaceMap) -> bool:
        assert self._once_cloth is not None
        return blob.patch.share(surfaces.fitted(self._once_cloth)) > 0.75

    def _note_cloth(self, frame: Frame) -> None:
        if frame.t >= self._cloth_due:
            cloth, known = cloth_mask(frame.thumb), self._once_cloth
            same_view = known is not None and known.shape == cloth.shape
            self._once_cloth = cloth | known if same_view else cloth
            self._cloth_due = frame.t + _CLOTH_SECONDS

    def _is_still_there(self, landing: Landing, tracker: TableTracker, t: float) -> bool:
        surfaces = tracker.surfaces
        there = surfaces.around(landing.place / surfaces.cell - 0.5, 0.4 * CARD)
        if there.share(surfaces.backs | surfaces.faces) > 0.2:
            landing.last_seen = t
        for blob in tracker.face_down_blobs:
            if blob.is_resting and self.near(surfaces.in_pixels(blob.at)) is landing:
                landing.grown |= _card_px(blob, surfaces) > 1.08 * landing.card_px
                landing.seen_whole = landing.seen_whole or (
                    _is_a_whole_card(blob, surfaces) and self._lies_on_cloth(blob, surfaces)
                )
        picked_up = landing.paths and self._seat_map.cards_deep(landing.place) < 2
        patience = _HIDDEN_SECONDS if picked_up or there.share(surfaces.hands) > 0.2 else 0.3
        return t - landing.last_seen < patience and t - landing.last_card_at < _FORGOTTEN_SECONDS

    def update(self, tracker: TableTracker, frame: Frame) -> None:
        t = frame.t
        self._note_cloth(frame)
        for blob, passage in tracker.journeys:
            if passage is not Passage.MUCKED and not (passage and not blob.is_resting):
                self._note_journey(blob, tracker.surfaces, t)
        self.all = [each for each in self.all if self._is_still_there(each, tracker, t)]
        if not self._seat_map.seats:  # later, the cards that reach a seat show where the dealer is
            self._seat_map.pitches.clear()
            self._seat_map.pitches.extend(path for each in self.all for path in each.paths)
