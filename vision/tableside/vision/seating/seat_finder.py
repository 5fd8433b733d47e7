"""Drawing a table's zones while it is played on, from where the cards come to rest."""

import math
from collections import defaultdict, deque
from dataclasses import replace
from statistics import median

import numpy as np

from tableside.rules.sightings import BOARD_ZONE, Passage, Sighting
from tableside.vision.capture.frames import Frame
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.layout import likely_card_px
from tableside.vision.seating.board import board_around
from tableside.vision.seating.first_deal import first_deal, seconds_a_card
from tableside.vision.seating.landings import CLEAR_OF_DECK, Landing, Landings, path_of, was_pitched
from tableside.vision.seating.outline import cloth_outline
from tableside.vision.seating.seat_map import MOST_SEATS, SeatMap
from tableside.vision.tracking.grid import CARD_AREA
from tableside.vision.tracking.tracker import TableTracker

WAITING = "No seats are known yet. Deal a hand, and they will be found from where the cards land."
_NOTICE_SECONDS = 30.0
_DEAL_SECONDS = 2.5  # a deal is going round if two cards have come to seats within this long
_BRISK_SECONDS = 0.6  # from one card to the next
_NEXT_CARD_SECONDS = 1.0  # a card that lands later than this after the last is a fold
_FIRST_DEAL_SECONDS = 10.0  # a seat found this soon after the others was there from the start
_SETTLE_SECONDS = 3.0  # by then, folded cards have been drawn into the muck
# In card lengths: a new seat's least distance from the others and from the muck.
_OWN_SEAT, _CLEAR_OF_MUCK = 2.6, 1.5
_SHIFTED = 0.8  # cards that land this far from the last hand's move the seat


def _joined(number: int, seats: int) -> str:
    news = f"A player has joined at seat {number}."
    if number == seats:
        return news
    if number + 1 == seats:
        return f"{news} Seat {number} is now seat {seats}."
    return f"{news} Seats {number} to {seats - 1} are now {number + 1} to {seats}."


class SeatFinder:
    """Gives a tracker its zones. It outlasts the tracker, which is made again after a fault."""

    def __init__(self, first: Frame) -> None:
        assert first.raw is not None
        shape = first.raw.shape
        self.seat_map = SeatMap(shape, cloth_outline(first), likely_card_px(shape))
        self._landings = Landings(self.seat_map)
        self._camera_move: Pixels = np.eye(3)
        self._dealt_at: deque[float] = deque([-math.inf] * 2, maxlen=2)
        self._slowness = 1.0  # every wait is this many times as long, for a slow dealer
        self._found_at, self._folded_at = -math.inf, math.inf
        # Passages that the table has yet to be told of, as their seat had no number then.
        self._owed: dict[str, deque[Passage]] = defaultdict(deque)
        self._just_told: set[str] = set()
        self.notice: str | None = WAITING
        self._notice_until = math.inf

    def follow_camera(self, move: Pixels) -> None:
        """`move` is all that the camera has moved since the first frame."""
        step, self._camera_move = move @ np.linalg.inv(self._camera_move), move
        self.seat_map.follow_camera(step, self.seat_map.shape)
        self._landings = Landings(self.seat_map)

    def _say(self, notice: str, t: float) -> None:
        self.notice, self._notice_until = notice, t + _NOTICE_SECONDS

    def _say_found(self, t: float) -> None:
        self._say(f"{len(self.seat_map.seats)} seats were found, numbered in the order dealt.", t)

    def _find_first_seats(self, tracker: TableTracker, frame: Frame) -> None:
        seat_map = self.seat_map
        if not (dealt := first_deal(self._landings.all, tracker.tracks, seat_map, frame.t)):
            return
        seat_map.seats, seat_map.cloth = [landing.place for landing in dealt], cloth_outline(frame)
        seat_map.card_px = median(landing.card_px for landing in dealt)
        for number, landing in enumerate(dealt, 1):
            cards = 1 + landing.dealt_again if any(each.paths for each in dealt) else 0
            self._owed[str(number)].extend([Passage.DEALT] * cards)
        self._landings.all = [each for each in self._landings.all if each not in dealt]
        self._found_at = frame.t
        self._slowness = max(1, seconds_a_card(dealt) / _BRISK_SECONDS)
        self._dealt_at.extend([frame.t] * 2)
        tracker.change_layout(seat_map.layout)
        self._say_found(frame.t)

    def _is_a_new_seat(self, landing: Landing, t: float) -> bool:
        """Whether a card has just come, in the course of a deal, to an empty chair."""
        seat_map, (earlier, latest), place = self.seat_map, self._dealt_at, landing.place
        in_turn = landing.rested_at < latest + _NEXT_CARD_SECONDS * self._slowness
        lately = t - min(earlier, landing.last_card_at) < _DEAL_SECONDS * self._slowness
        if not (in_turn and lately and landing.may_be_dealt):
            return False
        depth = median(map(seat_map.cards_deep, seat_map.seats))
        return (
            landing.is_like(seat_map.card_px, depth, seat_map)
            and min(seat_map.cards_apart(place, seat) for seat in seat_map.seats) > _OWN_SEAT
            and seat_map.cards_apart(place, seat_map.dealer) > CLEAR_OF_DECK
            and seat_map.cards_apart(place, seat_map.muck) > _CLEAR_OF_MUCK
        )

    def _add_seat(self, landing: Landing, tracker: TableTracker, t: float) -> None:
        seats, number = self.seat_map.seats, self.seat_map.number_for(landing.place)
        renamed = {str(n): str(n + 1) for n in range(number, len(seats) + 1)}
        seats.insert(number - 1, landing.place)
        self._landings.all.remove(landing)
        self._owed = defaultdict(deque, {renamed.get(z, z): q for z, q in self._owed.items()})
        self._owed[str(number)].append(Passage.JOINED if renamed else Passage.DEALT)
        self._just_told.discard(str(number))
        tracker.change_layout(self.seat_map.layout, renamed)
        if t - self._found_at < _FIRST_DEAL_SECONDS * self._slowness:
            self._say_found(t)
        else:
            self._say(_joined(number, len(seats)), t)

    def _follow_the_deal(self, tracker: TableTracker, t: float) -> None:
        """Note where cards are dealt from, and move a seat whose player has shifted."""
        seat_map, surfaces = self.seat_map, tracker.surfaces
        for blob, passage in tracker.journeys:
            if passage is not Passage.DEALT or not was_pitched(blob):
                continue
            seat_map.pitches.append(path_of(blob, surfaces))
            place, zone = surfaces.in_pixels(blob.at), surfaces.seat_near(blob.at, 0)
            if zone and blob.is_resting and t - self._dealt_at[0] < _DEAL_SECONDS:
                old = seat_map.seats[int(zone) - 1]
                if seat_map.cards_apart(place, old) > _SHIFTED:
                    seat_map.seats[int(zone) - 1] = (old + place) / 2
                    tracker.change_layout(seat_map.layout)

    def _find_board(self, tracker: TableTracker) -> None:
        """A home game's flop may be laid somewhere new in each hand."""
        layout, cards = tracker.layout, [k for k in tracker.tracks if not k.printed]
        if sum(track.zone == BOARD_ZONE for track in cards) > 3:
            return
        loose = [track for track in cards if layout.zone_at(track.face.centre) not in layout.seats]
        seat_map, old = self.seat_map, self.seat_map.board
        if (board := board_around(loose, seat_map.card_px)) is None:
            return
        if old is None or seat_map.cards_apart(board.mean(axis=0), old.mean(axis=0)) > _SHIFTED / 2:
            seat_map.board = board
            tracker.change_layout(seat_map.layout)

    def _find_muck(self, tracker: TableTracker) -> None:
        """It is the largest heap of backs outside the seats, a little while after a fold."""
        surfaces, self._folded_at = tracker.surfaces, math.inf
        heaps = [
            blob
            for blob in tracker.face_down_blobs
            if blob.is_resting and len(blob.patch) > CARD_AREA
            if surfaces.value_at(surfaces.middle, blob.at)
        ]
        if heaps:
            self.seat_map.muck = surfaces.in_pixels(max(heaps, key=lambda k: len(k.patch)).at)
            tracker.layout.muck = self.seat_map.muck

    def _update_seats(self, tracker: TableTracker, t: float) -> None:
        self._follow_the_deal(tracker, t)
        joining = (landing for landing in self._landings.all if self._is_a_new_seat(landing, t))
        if len(self.seat_map.seats) < MOST_SEATS and (landing := next(joining, None)):
            self._add_seat(landing, tracker, t)
        self._find_board(tracker)
        if t - self._folded_at > _SETTLE_SECONDS:
            self._find_muck(tracker)

    def _with_passages(self, sightings: dict[str, Sighting]) -> dict[str, Sighting]:
        """Two passages in a row at one seat would look like one, so a frame is left between."""
        due = {z: q.popleft() for z, q in self._owed.items() if q and z not in self._just_told}
        self._just_told = set(due)
        # A new seat comes first, as it changes the numbers that the others go by.
        order = sorted(sightings, key=lambda zone: due.get(zone) is not Passage.JOINED)
        return {
            z: replace(sightings[z], passage=due[z]) if z in due else sightings[z] for z in order
        }

    def see(self, tracker: TableTracker, frame: Frame) -> dict[str, Sighting]:
        """Pass a frame to the tracker, and return the sightings of the zones found so far."""
        t, before = frame.t, tracker.sightings
        for zone, sighting in tracker.see(frame).items():
            if sighting.passage:
                self._owed[zone].append(sighting.passage)
            # Some dealers lay each card down by hand, and then it is only seen to appear.
            laid = sighting.face_down and not (before[zone].face_down or self.seat_map.pitches)
            if (sighting.passage is Passage.DEALT or laid) and not sighting.reads:
                self._dealt_at.append(t)
            elif sighting.passage is Passage.MUCKED:
                self._folded_at = t
        if tracker.looked_at == t:
            self._landings.update(tracker, frame)
            if self.seat_map.seats:
                self._update_seats(tracker, t)
            else:
                self._find_first_seats(tracker, frame)
        if t > self._notice_until:
            self.notice = None
        return self._with_passages(tracker.sightings)
