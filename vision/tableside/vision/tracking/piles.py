"""Face-down cards: which zones hold them, and which way they come and go."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.rules.sightings import Passage
from tableside.vision.crops import Point
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch, grown
from tableside.vision.tracking.surfaces import SurfaceMap
from tableside.vision.tracking.trails import Trail, Trails

# Cards that first show this near a zone came out of its player's hand.
_ARMS_REACH = 2.5 * CARD
_MORE_THAN_CHIPS = 0.4 * CARD_AREA  # a bet in the fingers can pass for part of a back


@dataclass
class Pile:
    """Where a zone's face-down cards last lay. It is remembered after they have gone."""

    place: Patch
    first_seen: float
    last_seen: float
    stirred_at: float = -math.inf
    pushed_at: float = -math.inf  # when they last moved towards the middle
    hidden: bool = True  # the cloth has not shown there since
    # Where the last hand on it came from, and so where the cards went if they go with it.
    way_out: Passage | None = None

    @property
    def has_lain(self) -> bool:
        """Whether these are someone's cards, and not one that the dealer is about to turn up."""
        return self.last_seen - self.first_seen > 1.5


class Piles:
    def __init__(self, surfaces: SurfaceMap) -> None:
        self._layout, self._map = surfaces.layout, surfaces
        self.forget()

    def forget(self) -> None:
        self.trails = Trails()
        self.piles: dict[str, Pile] = {}
        self.showing: dict[str, float] = {}  # how much of a back, in cards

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
            near = pile.hidden and seat == self._seat_near(trail.start, _ARMS_REACH)
            just_left = pile.last_seen > trail.first_seen - 0.5
            left_there = near and trail.is_resting and len(trail.patch) > CARD_AREA / 2
            thrown = in_line and (near or just_left) if trail.length > CARD else left_there
            if (
                thrown
                and seat.isdigit()
                and seat not in self.showing
                and pile.last_seen < trail.first_seen + 0.2
            ):
                return seat
        return None

    def _landing(self, trail: Trail) -> Point:
        """A card that goes from sight in flight has most likely joined the pile ahead of it."""
        ahead = [
            pile.place.centre
            for zone, pile in self.piles.items()
            if zone.isdigit()
            and pile.hidden
            and (pile.stirred_at > trail.first_seen or zone not in self.showing)
            and trail.step.any()
            and trail.heads_for(pile.place.centre)
        ]
        return min(ahead, key=lambda at: math.dist(at, trail.at), default=trail.at + trail.step / 2)

    def _start_seat(self, trail: Trail) -> str | None:
        return None if self._in_middle(trail.start) else self._seat_near(trail.start, CARD)

    def _passage(self, trail: Trail) -> tuple[str, Passage] | None:
        """What a trail that has come to rest, or gone from sight, did."""
        surfaces, start_seat, end = self._map, self._start_seat(trail), trail.at
        if not trail.is_resting:
            end = trail.at + 2 * trail.step if start_seat else self._landing(trail)
        if self._in_middle(end) or (start_seat and trail.crossed and not trail.is_resting):
            # A seat that still shows its cards was only flown over.
            seat = (
                start_seat
                if start_seat and start_seat not in self.showing
                else self._thrown_from(trail)
            )
            cards = max(trail.largest, len(trail.patch)) > _MORE_THAN_CHIPS
            return (seat, Passage.MUCKED) if seat and cards else None
        end_seat, there = self._seat_near(end, CARD / 2), surfaces.around(end, CARD / 2)
        # A face in flight can pass for a back, and a card that lands does not vanish.
        landed = there.share(surfaces.backs | surfaces.hands) > max(
            0.2, there.share(surfaces.faces)
        )
        dealt = (
            trail.crossed
            and landed
            and end_seat != start_seat
            and math.dist(trail.start, end) > CARD
        )
        return (end_seat, Passage.DEALT) if end_seat and dealt else None

    def _note_movement(self, trail: Trail, t: float) -> dict[str, Passage]:
        """Cards from a seat are mucked as soon as they are well out, before they join the muck."""
        surfaces, seat = self._map, self._start_seat(trail)
        before, now = (
            surfaces.value_at(surfaces.to_middle, at) for at in (trail.at - trail.step, trail.at)
        )
        if not (seat or trail.crossed) and self._seat_near(trail.at, 0):
            trail.start = trail.at  # back from beyond the rail
        if seat is None or seat not in self.piles:
            return {}
        if before - now > CARD / 2:
            self.piles[seat].pushed_at = t
        well_out = trail.crossed and not self._seat_near(trail.at, CARD)
        if well_out and trail.largest > _MORE_THAN_CHIPS and seat not in self.showing:
            trail.spent = True
            return {seat: Passage.MUCKED}
        return {}

    def pass_over_bare_cloth(self) -> None:
        """At first there is no empty table to compare with, and grain can pass for a back."""
        for trail in [k for k in self.trails.trails if self._map.is_plain_cloth(k.patch)]:
            self._pass_over(trail)

    def _pass_over(self, trail: Trail) -> None:
        shape = np.zeros(self._map.shape, bool)
        shape[trail.patch.cells] = True
        self._map.take_as_table(grown(shape, 1) & ~(self._map.hands | self._map.faces))
        self.trails.trails.remove(trail)

    def _pass_over_phones(self, stopped: list[Trail]) -> None:
        """One neat oblong, half as long again as a card, that has not grown from a pile."""
        for trail in (trail for trail in stopped if len(trail.patch) > 1.4 * CARD_AREA):
            smaller = (p for p in self.piles.values() if len(p.place) < 0.85 * len(trail.patch))
            if any(
                p.has_lain and math.dist(p.place.centre, trail.at) < 1.5 * CARD for p in smaller
            ):
                continue
            short, long = sorted(cv2.minAreaRect(np.column_stack(trail.patch.cells))[1])
            if long > 1.5 * CARD > 1.5 * short and len(trail.patch) > 0.9 * short * long:
                self._pass_over(trail)

    def _note_piles(self, t: float) -> None:
        resting: dict[str, Trail] = {}
        for trail in sorted(self.trails.trails, key=lambda trail: len(trail.patch)):
            lying = trail.last_seen == t and trail.is_resting
            if lying and (zone := self._zone_at(trail.at, CARD / 5)):
                resting[zone] = trail
        self.showing = {zone: len(trail.patch) / CARD_AREA for zone, trail in resting.items()}
        for zone, trail in resting.items():
            known = self.piles.get(zone)
            # What shows between a player's fingers says less about the place than was known.
            partly = known and len(trail.patch) < min(len(known.place), CARD_AREA / 2)
            near = known and math.dist(known.place.centre, trail.at) < CARD
            place = known.place if known and partly and near else trail.patch
            if known and near and known.hidden:
                known.place, known.last_seen = place, t
            else:
                self.piles[zone] = Pile(place, t, t)

    def _way_out(self, pile: Pile) -> Passage | None:
        """An arm that lies across the middle is the dealer's, or is pushing the cards there."""
        surfaces = self._map
        there = surfaces.around(pile.place.centre, 0.6 * CARD)
        if len(there.where(surfaces.hands)) < CARD / 2:
            return None
        return Passage.MUCKED if len(surfaces.reaching_from_middle(there)) else Passage.LIFTED

    def _went(self, pile: Pile, t: float) -> Passage | None:
        """Which way the cards went, now that their place is bare."""
        surfaces, place = self._map, pile.place
        arm = surfaces.reaching_from_middle(surfaces.around(place.centre, 1.5 * CARD))
        depth = surfaces.to_middle[place.cells].mean()
        if len(arm) and surfaces.to_middle[arm.cells].max() < depth + CARD / 2:
            return Passage.MUCKED  # the dealer's hand is drawing back from them
        thrown = pile.way_out is Passage.LIFTED and t - pile.pushed_at < 1
        return None if thrown else pile.way_out

    def update(self, t: float) -> dict[str, Passage]:
        ended = self.trails.update(self._map.backs, self._map.hands, t)
        self._pass_over_phones(
            [k for k in self.trails.trails if k.last_seen == t > k.moved_at > t - 0.15]
        )
        self._note_piles(t)
        passages: dict[str, Passage] = {}
        for trail in (trail for trail in self.trails.trails if trail.first_seen <= trail.moved_at):
            trail.crossed |= self._in_middle(trail.at)
            passages |= self._note_movement(trail, t) if trail.moved_at == t else {}
        stopped = [k for k in self.trails.trails if k.is_resting and k.first_seen <= k.moved_at]
        for trail in stopped + [trail for trail in ended if trail.first_seen <= trail.moved_at]:
            if not trail.spent and (passage := self._passage(trail)):
                passages[passage[0]], trail.spent = passage[1], True
            trail.start, trail.first_seen, trail.crossed = trail.at, t, False
            trail.largest = 0
        for zone, pile in list(self.piles.items()):
            if pile.hidden and zone not in self.showing and self._map.bare_share(pile.place) > 0.5:
                pile.hidden = False
                if zone.isdigit() and (went := self._went(pile, t)):
                    passages.setdefault(zone, went)
            elif pile.hidden and pile.place.share(self._map.changed) > 0:
                pile.way_out, pile.stirred_at = self._way_out(pile), t
            if passages.get(zone) is Passage.MUCKED and zone not in self.showing:
                del self.piles[zone]
        return passages
