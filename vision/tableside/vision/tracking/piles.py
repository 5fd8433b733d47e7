"""Face-down cards: which zones hold them, and which way they come and go."""

import math
from dataclasses import dataclass

import numpy as np

from tableside.rules.sightings import Passage
from tableside.vision.crops import Point
from tableside.vision.layout import Layout
from tableside.vision.tracking.surfaces import CARD, CARD_AREA, Patch, SurfaceMap
from tableside.vision.tracking.trails import Trail, Trails

_ARMS_REACH = 2.5 * CARD  # from a zone: cards that first show this near came out of its player's hand


@dataclass
class Pile:
    """Where a zone's face-down cards last lay. It is remembered after they have gone."""

    place: Patch
    last_seen: float
    hidden: bool = True  # the cloth has not shown there since
    # Where the last hand on it came from, and so where the cards went if they go with it.
    way_out: Passage | None = None


class Piles:
    def __init__(self, layout: Layout, surfaces: SurfaceMap) -> None:
        self._layout, self._map = layout, surfaces
        self.trails = Trails()
        self.piles: dict[str, Pile] = {}
        self.showing: set[str] = set()

    def _zone_at(self, point: Point, reach: float = 0) -> str | None:
        return self._layout.zone_at((point + 0.5) * self._map.cell, reach * self._map.cell)

    def _in_middle(self, point: Point) -> bool:
        return bool(self._map.value_at(self._map.middle, point))

    def _seat_near(self, point: Point, reach: float) -> str | None:
        at, cell = (point + 0.5) * self._map.cell, self._map.cell
        depths = {seat: self._layout.depth(seat, at) / cell for seat in self._layout.seats}
        return max((s for s in depths if depths[s] >= -reach), key=depths.__getitem__, default=None)

    def _thrown_from(self, trail: Trail) -> str | None:
        """The seat that cards first seen in the middle came from, if it can be told."""
        travelled = trail.at - trail.start
        for seat, pile in sorted(
            self.piles.items(), key=lambda each: math.dist(each[1].place.centre, trail.start)
        ):
            away = trail.start - pile.place.centre
            in_line = away @ travelled > 0.85 * np.hypot(*away) * trail.length > 0
            near = seat == self._seat_near(trail.start, _ARMS_REACH)
            just_left = pile.last_seen > trail.first_seen - 0.5
            left_there = near and trail.is_resting and len(trail.patch) > CARD_AREA / 2
            thrown = in_line and (near or just_left) if trail.length > CARD else left_there
            if thrown and seat.isdigit() and pile.last_seen < trail.first_seen + 0.2:
                return seat
        return None

    def _landing(self, trail: Trail) -> Point:
        """A card that goes from sight in full flight has most likely joined the pile ahead of it."""
        ahead = [
            pile.place.centre
            for zone, pile in self.piles.items()
            if zone.isdigit() and pile.hidden and trail.step.any() and trail.heads_for(pile.place.centre)
        ]
        return min(ahead, key=lambda at: math.dist(at, trail.at), default=trail.at + trail.step / 2)

    def _passage(self, trail: Trail) -> tuple[str, Passage] | None:
        """What a trail that has come to rest, or gone from sight, did."""
        surfaces = self._map
        end = trail.at if trail.is_resting else self._landing(trail)
        start_seat = None if self._in_middle(trail.start) else self._seat_near(trail.start, CARD)
        end_seat = None if self._in_middle(end) else self._seat_near(end, CARD / 2)
        there = surfaces.around(end, CARD / 2)
        # A face in flight can pass for a back, and a card that lands does not vanish.
        landed = there.share(surfaces.backs | surfaces.hands) > max(0.2, there.share(surfaces.faces))
        if end_seat and end_seat != start_seat and math.dist(trail.start, end) > CARD and landed:
            return end_seat, Passage.DEALT
        if self._in_middle(end) and (seat := start_seat or self._thrown_from(trail)):
            return seat, Passage.MUCKED
        return None

    def _note_piles(self, t: float) -> None:
        resting: dict[str, Trail] = {}
        for trail in sorted(self.trails.trails, key=lambda trail: len(trail.patch)):
            lying = trail.last_seen == t and trail.is_resting
            if lying and (zone := self._zone_at(trail.at, CARD / 5)):
                resting[zone] = trail
        self.showing = set(resting)
        for zone, trail in resting.items():
            known = self.piles.get(zone)
            # What shows between a player's fingers says less about the place than was known.
            partly = known and len(trail.patch) < min(len(known.place), CARD_AREA / 2)
            near = known and math.dist(known.place.centre, trail.at) < CARD
            place = known.place if known and partly and near else trail.patch
            self.piles[zone] = Pile(place, t, way_out=known.way_out if known else None)

    def _way_out(self, pile: Pile) -> Passage | None:
        """An arm that lies across the middle is the dealer's, or is pushing the cards there."""
        surfaces = self._map
        touching = surfaces.around(pile.place.centre, 0.6 * CARD).where(surfaces.hands)
        if len(touching) < CARD / 2:
            return None
        arms = surfaces.arms()
        in_middle = np.isin(arms[surfaces.middle], np.unique(arms[touching.cells]))
        return Passage.MUCKED if np.count_nonzero(in_middle) > CARD_AREA else Passage.LIFTED

    def update(self, t: float) -> dict[str, Passage]:
        ended = self.trails.update(self._map.backs, self._map.hands, t)
        self._note_piles(t)
        passages = {}
        stopped = [k for k in self.trails.trails if k.is_resting and k.first_seen <= k.moved_at]
        for trail in stopped + [trail for trail in ended if trail.first_seen <= trail.moved_at]:
            if passage := self._passage(trail):
                passages[passage[0]], trail.spent = passage[1], True
            trail.start, trail.first_seen = trail.at, t
        for zone, pile in list(self.piles.items()):
            if pile.hidden and zone not in self.showing and self._map.bare_share(pile.place) > 0.5:
                pile.hidden = False
                if pile.way_out and zone.isdigit():
                    passages.setdefault(zone, pile.way_out)
            elif pile.hidden and pile.place.share(self._map.changed) > 0:
                pile.way_out = self._way_out(pile)
            if passages.get(zone) is Passage.MUCKED and zone not in self.showing:
                del self.piles[zone]
        return passages
