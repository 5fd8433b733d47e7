"""Where face-down cards lie: one pile for each zone."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.vision.reading.segmenter import Surface
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch
from tableside.vision.tracking.surfaces import SurfaceMap
from tableside.vision.tracking.trails import Trail, Trails

_LAIN_SECONDS = 1.5  # longer than a dealer takes to turn a card up, or to deal the next


@dataclass(eq=False)
class Pile:
    """Where a zone's face-down cards last lay. It is remembered after they have gone."""

    place: Patch
    first_seen: float
    last_seen: float
    stirred_at: float = -math.inf  # when anything last changed there
    stirred_since: float = -math.inf  # and when that stirring began
    hidden: bool = True  # the cloth has not shown there since

    def has_lain(self, t: float) -> bool:
        """Whether these are someone's cards, and not one that the dealer is about to turn up."""
        return t - self.first_seen > _LAIN_SECONDS and self.last_seen > self.first_seen


class Piles:
    def __init__(self, surfaces: SurfaceMap) -> None:
        self._map = surfaces
        self.forget()

    def forget(self) -> None:
        self.trails = Trails()
        self.piles: dict[str, Pile] = {}
        self.showing: dict[str, float] = {}  # how much of a back, in cards

    def _is_a_phone(self, trail: Trail, t: float) -> bool:
        """One neat oblong, half as long again as a card, that has not grown from a pile."""
        smaller = (p for p in self.piles.values() if len(p.place) < 0.85 * len(trail.patch))
        if len(trail.patch) < 1.4 * CARD_AREA or any(
            pile.has_lain(t) and math.dist(pile.place.centre, trail.at) < 1.5 * CARD
            for pile in smaller
        ):
            return False
        if trail.patch.share(self._map.faces) > 0.2:
            return False
        short, long = sorted(cv2.minAreaRect(np.column_stack(trail.patch.cells))[1])
        return bool(long > 1.5 * CARD > 1.5 * short and len(trail.patch) > 0.9 * short * long)

    def _may_be_cards(self, zone: str, trail: Trail) -> bool:
        """A chip can pass for a scrap of back, so the rest of the card must be under something."""
        surfaces = self._map
        if len(trail.patch) < CARD_AREA / 3:
            around = surfaces.around(trail.at, 0.6 * CARD)
            if zone not in self.piles or around.share(surfaces.labels != Surface.TABLE) < 0.4:
                return False
        return not surfaces.is_unlike_dealt_cards(trail.patch)

    def _resting(self, t: float) -> dict[str, Trail]:
        """The largest shape in each zone that may be cards."""
        resting = {}
        for trail in sorted(self.trails.trails, key=lambda trail: len(trail.patch)):
            lying = trail.last_seen == t and trail.is_resting
            zone = self._map.zone_at(trail.at, CARD / 5) if lying else None
            if zone and self._may_be_cards(zone, trail):
                resting[zone] = trail
        return resting

    def _note_piles(self, t: float) -> None:
        resting = self._resting(t)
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

    def update(self, t: float) -> tuple[list[Trail], list[str]]:
        """Returns the trails that have ended, and the zones whose pile's place is newly bare."""
        ended = self.trails.update(self._map.backs, t)
        for trail in list(self.trails.trails):
            if trail.last_seen == t > trail.moved_at > t - 0.15 and self._is_a_phone(trail, t):
                self._map.pass_over(trail.patch)
                self.trails.trails.remove(trail)
        self._note_piles(t)
        emptied = []
        for zone, pile in self.piles.items():
            backs = pile.place.share(self._map.backs)
            if pile.place.share(self._map.changed) > 0:
                pile.stirred_since = pile.stirred_since if t - pile.stirred_at < 0.5 else t
                pile.stirred_at, pile.hidden = t, pile.hidden or backs > 0.3
            lost = pile.hidden and zone not in self.showing and backs < 0.2
            if lost and self._map.bare_share(pile.place) > 0.5:
                pile.hidden = False
                emptied.append(zone)
        return ended, emptied
