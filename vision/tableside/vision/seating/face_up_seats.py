"""Drawing a room's zones from one card dealt face up to each seat in turn."""

from dataclasses import replace

import cv2
import numpy as np

from tableside.vision.capture.frames import Frame
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.layout import Zones, likely_card_px
from tableside.vision.reading.networks import Networks
from tableside.vision.seating import outline
from tableside.vision.seating.first_deal import lone_faces
from tableside.vision.seating.landings import SAME_PILE
from tableside.vision.seating.seat_map import MOST_SEATS, SeatMap
from tableside.vision.tracking.tracker import TableTracker

_STILL_SECONDS = 0.4  # a card that has lain this long is not just sliding past
_BOARD = (2.6, 0.7)  # half of its length and width, in card lengths


def _board_in_the_centre(seat_map: SeatMap) -> Pixels:
    """Along the table, or across the picture if the table is as wide as it is long."""
    centre, sides, degrees = cv2.minAreaRect(seat_map.table)
    oblong = max(sides) > 1.2 * min(sides)
    angle = np.radians(degrees + 90 * (sides[1] > sides[0])) if oblong else 0
    length, width = (seat_map.card_px * half for half in _BOARD)
    along = np.array([np.cos(angle), np.sin(angle)])
    return outline.rectangle(np.array(centre), along, length, length, width)


class FaceUpSeatFinder:
    """Give it frames while the cards are dealt, and read `zones` at any time.

    If the cards were dealt before the first frame, they are numbered clockwise from the widest gap.
    """

    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._started: tuple[TableTracker, SeatMap] | None = None
        self._cards: list[Point] = []
        self.zones: Zones = {}

    def _draw(self, cards: list[Point], seat_map: SeatMap) -> None:
        seats = [seat_map.hole_place(card) for card in cards[:MOST_SEATS]]
        self.zones = replace(seat_map, seats=seats, board=_board_in_the_centre(seat_map)).zones

    def _start(self, frame: Frame, shape: tuple[int, ...]) -> tuple[TableTracker, SeatMap]:
        seat_map = SeatMap(shape, outline.cloth_outline(frame), likely_card_px(shape))
        tracker = TableTracker(self._networks, seat_map.layout, frame)
        self._cards, self.zones = [], {}
        if len(lying := lone_faces(tracker.tracks, seat_map)) > 1:
            places = [track.face.centre for track in lying]
            order = outline.after_widest_gap(places, outline.centre_of(seat_map.table))
            card_px = float(np.median([track.face.card_px for track in lying]))
            self._draw([places[n] for n in order], replace(seat_map, card_px=card_px))
        return tracker, seat_map

    def see(self, frame: Frame) -> None:
        if frame.raw is None:
            return
        if self._started is None or self._started[1].shape != frame.raw.shape:
            self._started = self._start(frame, frame.raw.shape)
        tracker, seat_map = self._started
        tracker.see(frame)
        seat_map.card_px = tracker.card_px or seat_map.card_px
        for track in sorted(tracker.tracks, key=lambda track: track.first_seen):
            place = track.face.centre
            dealt = track.votes and not track.printed and seat_map.cards_deep(place) > -1
            new = all(seat_map.cards_apart(place, card) > SAME_PILE for card in self._cards)
            if dealt and new and frame.t - track.placed_at > _STILL_SECONDS:
                self._cards.append(place)
                self._draw(self._cards, seat_map)
