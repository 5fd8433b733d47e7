"""Which way face-down cards come and go: dealt to a seat, mucked from it, or picked up."""

import math
from dataclasses import dataclass, replace

import numpy as np

from tableside.rules.sightings import Passage
from tableside.vision.reading.crops import Point
from tableside.vision.tracking.blobs import Blob
from tableside.vision.tracking.grid import CARD, CARD_AREA
from tableside.vision.tracking.piles import Pile, PileTracker
from tableside.vision.tracking.surfaces import SurfaceMap

# Cards that first show this near a zone came out of its player's hand.
_ARMS_REACH = 2.5 * CARD
_MORE_THAN_CHIPS = 0.4 * CARD_AREA  # a bet in the fingers can pass for part of a back
_JUST_NOW = 0.5  # seconds, in which cards that leave a seat come into sight again
# For so many seconds after a passage, cards glimpsed in the middle are taken to belong to it.
_EXPLAINS = {Passage.DEALT: 1.5, Passage.MUCKED: _JUST_NOW, Passage.LIFTED: -math.inf}


@dataclass
class _LeavingSigns:
    """Early signs of which way a seat's cards are going, kept until their place is bare."""

    pushed_at: float = -math.inf  # they moved towards the middle
    drawn_back_at: float = -math.inf  # they moved towards the rail
    # Where the last hand on them came from, and so where they went if they go with it.
    way_out: Passage | None = None


class PassageDetector:
    """Tells passages from the paths of blobs, and from the arms near each pile."""

    def __init__(self, surfaces: SurfaceMap, piles: PileTracker) -> None:
        self._map, self._piles = surfaces, piles
        self._signs = {seat: _LeavingSigns() for seat in surfaces.layout.seats}
        # When cards last showed in the middle, and until when a deal or a fold explains that.
        self._glimpsed_at = self._explained_until = -math.inf
        # The blobs that came to rest or went from sight at the last look, and what each did.
        self.journeys: list[tuple[Blob, Passage | None]] = []

    def follow_layout(self, renamed: dict[str, str]) -> None:
        signs = {renamed.get(seat, seat): each for seat, each in self._signs.items()}
        self._signs = {seat: signs.get(seat, _LeavingSigns()) for seat in self._map.layout.seats}

    def _in_middle(self, point: Point) -> bool:
        return bool(self._map.value_at(self._map.middle, point))

    def _start_seat(self, blob: Blob) -> str | None:
        if self._in_middle(blob.start) or not self._map.value_at(self._map.table, blob.start):
            return None
        return self._map.seat_near(blob.start, CARD)

    def _off_line(self, seat: str, pile: Pile, blob: Blob) -> float:
        """How far a blob's path, extended backwards, misses a seat's pile. Under 1 is a match."""
        away, signs = blob.start - pile.place.centre, self._signs[seat]
        apart, lately = float(np.hypot(*away)), blob.first_seen - _JUST_NOW
        near = seat == self._map.seat_near(blob.start, _ARMS_REACH)
        stayed = seat in self._piles.showing or pile.last_seen > blob.first_seen + 0.2
        if stayed:
            return math.inf
        doubt = 0.6 * (signs.drawn_back_at > max(lately, signs.pushed_at))
        if blob.length < CARD:  # they slid out from under a hand
            left_there = pile.hidden and blob.is_resting and len(blob.patch) > CARD_AREA / 2
            return doubt + 0.9 if near and left_there else math.inf
        way = (blob.at - blob.start) / blob.length
        handled = pile.changed_at > lately and pile.changing_since < blob.first_seen + 0.1
        handled |= near and pile.hidden
        if not handled or away @ way < 0 or (not near and apart > 3 * CARD + 3 * blob.fastest):
            return math.inf
        return doubt + abs(float(away[0] * way[1] - away[1] * way[0])) / (CARD + 0.25 * apart)

    def _thrown_from(self, blob: Blob) -> str | None:
        """The seat that cards first seen in the middle came from, if it can be told."""
        piles = {seat: pile for seat, pile in self._piles.piles.items() if seat in self._signs}
        off = {seat: self._off_line(seat, pile, blob) for seat, pile in piles.items()}
        return min((seat for seat in off if off[seat] < 1), key=off.__getitem__, default=None)

    def _landing(self, blob: Blob) -> Point:
        """A card that goes from sight in flight has most likely joined the pile ahead of it."""
        ahead = [
            pile.place.centre
            for zone, pile in self._piles.piles.items()
            if zone.isdigit()
            and pile.hidden
            and (pile.changed_at > blob.first_seen or zone not in self._piles.showing)
            and blob.step.any()
            and blob.heads_for(pile.place.centre)
        ]
        return min(ahead, key=lambda at: math.dist(at, blob.at), default=blob.at + blob.step / 2)

    def _passage_of(self, blob: Blob) -> tuple[str, Passage] | None:
        """The passage that a blob made, now that it has come to rest or gone from sight."""
        surfaces, start_seat, end = self._map, self._start_seat(blob), blob.at
        if not blob.is_resting:
            end = blob.at + 2 * blob.step if start_seat else self._landing(blob)
        if self._in_middle(end) or (start_seat and blob.crossed and not blob.is_resting):
            # A seat that still shows its cards was only flown over.
            left = start_seat and start_seat not in self._piles.showing
            seat = start_seat if left else self._thrown_from(blob)
            cards = max(blob.largest, len(blob.patch)) > _MORE_THAN_CHIPS
            return (seat, Passage.MUCKED) if seat and cards else None
        end_seat, there = surfaces.seat_near(end, CARD / 2), surfaces.around(end, CARD / 2)
        # A face in flight can pass for a back, and a card that lands does not vanish.
        faces = there.share(surfaces.faces & ~surfaces.backs)
        landed = there.share(surfaces.backs | surfaces.hands) > max(0.2, faces)
        travelled = blob.crossed and end_seat != start_seat and math.dist(blob.start, end) > CARD
        return (end_seat, Passage.DEALT) if end_seat and landed and travelled else None

    def _note_movement(self, blob: Blob, t: float) -> dict[str, Passage]:
        """Cards from a seat are mucked as soon as they are well out, before they join the muck."""
        surfaces, seat = self._map, self._start_seat(blob)
        before, now = (
            surfaces.value_at(surfaces.to_middle, at) for at in (blob.at - blob.step, blob.at)
        )
        if not (seat or blob.crossed) and surfaces.seat_near(blob.at, 0):
            blob.start = blob.at  # back from beyond the rail
        if seat is None or seat not in self._piles.piles:
            return {}
        if before - now > CARD / 2:
            self._signs[seat].pushed_at = t
        elif now - before > CARD / 2 and not blob.crossed and len(blob.patch) > CARD_AREA / 4:
            self._signs[seat].drawn_back_at = t
        well_out = blob.crossed and not surfaces.seat_near(blob.at, CARD)
        if well_out and blob.largest > _MORE_THAN_CHIPS and seat not in self._piles.showing:
            blob.explained = True
            return {seat: Passage.MUCKED}
        return {}

    def _way_out(self, pile: Pile) -> Passage | None:
        """An arm that lies across the middle is the dealer's, or is pushing the cards there."""
        surfaces = self._map
        there = surfaces.around(pile.place.centre, 0.6 * CARD)
        if len(there.where(surfaces.hands)) < CARD / 2:
            return None
        return Passage.MUCKED if len(surfaces.reaching_from_middle(there)) else Passage.LIFTED

    def _how_they_left(self, pile: Pile, signs: _LeavingSigns, t: float) -> Passage | None:
        """Which way the cards went, now that their place is bare."""
        surfaces, place = self._map, pile.place
        if signs.drawn_back_at > max(t - _JUST_NOW, signs.pushed_at):
            return Passage.LIFTED
        nearby = surfaces.around(place.centre, 1.5 * CARD)
        arm = surfaces.reaching_from_middle(nearby)
        depth = surfaces.to_middle[place.cells].mean()
        if len(arm) and surfaces.to_middle[arm.cells].max() < depth + CARD / 2:
            return Passage.MUCKED  # the dealer's hand is drawing back from them
        if self._glimpsed_at > max(t - 1.5 * _JUST_NOW, pile.last_seen, self._explained_until):
            return Passage.MUCKED  # tossed so hard that they were seen only once on the way
        own_hand = not len(arm) and len(nearby.where(surfaces.hand_came > t - _JUST_NOW)) > CARD
        way_out = signs.way_out or (Passage.LIFTED if own_hand else None)
        return None if way_out is Passage.LIFTED and t - signs.pushed_at < 1 else way_out

    def _is_glimpse(self, blob: Blob, t: float) -> bool:
        """Whether cards have just come into the middle, and not from under the dealer's hand."""
        surfaces, patch = self._map, blob.patch
        return (
            blob.first_seen == t == blob.moved_at
            and surfaces.value_at(surfaces.to_middle, blob.at) < CARD / 2
            and patch.share(surfaces.changed) * len(patch) > _MORE_THAN_CHIPS
            and not surfaces.around(blob.at, CARD).share(surfaces.hand_left > t - _JUST_NOW)
        )

    def update(self, t: float) -> dict[str, Passage]:
        piles, passages = self._piles, dict[str, Passage]()
        ended, emptied = piles.update(t)
        moved = [blob for blob in piles.blob_tracker.blobs if blob.first_seen <= blob.moved_at]
        for blob in moved:
            self._glimpsed_at = t if self._is_glimpse(blob, t) else self._glimpsed_at
            blob.crossed |= self._in_middle(blob.at)
            passages |= self._note_movement(blob, t) if blob.moved_at == t else {}
        stopped = [blob for blob in moved if blob.is_resting]
        self.journeys = []
        for blob in stopped + [blob for blob in ended if blob.first_seen <= blob.moved_at]:
            passage = None if blob.explained else self._passage_of(blob)
            if not blob.explained:
                self.journeys.append((replace(blob), passage[1] if passage else None))
            if passage:
                passages[passage[0]], blob.explained = passage[1], True
                if passage[1] is Passage.DEALT and blob.is_resting and blob.last_seen == t:
                    self._map.take_as_dealt(blob.patch)
            blob.start_new_journey(t)
        for seat, signs in self._signs.items():
            if (pile := piles.piles.get(seat)) is None:
                continue
            if seat in emptied and (went := self._how_they_left(pile, signs, t)):
                passages.setdefault(seat, went)
            elif pile.hidden and pile.changed_at == t:
                last = None if seat in piles.showing else signs.way_out
                signs.way_out = self._way_out(pile) or last
            if passages.get(seat) is Passage.MUCKED and seat not in piles.showing:
                del piles.piles[seat]
                self._signs[seat] = _LeavingSigns()
        explained = (t + _EXPLAINS[each] for each in passages.values())
        self._explained_until = max([self._explained_until, *explained])
        return passages
