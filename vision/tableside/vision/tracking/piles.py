"""Keeping the place of the face-down cards in each zone."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tableside.vision.reading.segmenter import Surface
from tableside.vision.tracking.blobs import LOST_SECONDS, Blob, BlobTracker
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch
from tableside.vision.tracking.surfaces import SurfaceMap

_LAIN_SECONDS = 1.5  # longer than a dealer takes to turn a card up, or to deal the next


@dataclass(eq=False)
class Pile:
    """Where a zone's face-down cards last lay. It is remembered after they have gone."""

    place: Patch
    first_seen: float
    last_seen: float
    changed_at: float = -math.inf  # when anything last changed there
    changing_since: float = -math.inf  # and when that spell of change began
    hidden: bool = True  # the cloth has not shown there since

    def has_lain(self, t: float) -> bool:
        """Whether these are someone's cards, and not one that the dealer is about to turn up."""
        return t - self.first_seen > _LAIN_SECONDS and self.last_seen > self.first_seen


class PileTracker:
    """Each zone has at most one pile. `showing` has the zones whose pile is in sight now."""

    def __init__(self, surfaces: SurfaceMap) -> None:
        self._map = surfaces
        self.forget()

    def forget(self) -> None:
        self.blob_tracker = BlobTracker()
        self.piles: dict[str, Pile] = {}
        self.showing: dict[str, float] = {}  # the area in sight, in cards

    def follow_layout(self, renamed: dict[str, str], t: float) -> None:
        self.piles = {renamed.get(zone, zone): pile for zone, pile in self.piles.items()}
        self._note_piles(t)

    def _is_a_phone(self, blob: Blob, t: float) -> bool:
        """A phone is a neat oblong, half as long again as a card, that did not grow from a pile."""

        def came_from(pile: Pile) -> bool:
            """Cards that are fanned or pushed forward can end up end to end."""
            pushed = LOST_SECONDS < t - pile.last_seen < _LAIN_SECONDS
            near = math.dist(pile.place.centre, blob.at) < (3 if pushed else 1.5) * CARD
            return near and pile.has_lain(t) and len(pile.place) < 0.85 * len(blob.patch)

        if len(blob.patch) < 1.4 * CARD_AREA or any(map(came_from, self.piles.values())):
            return False
        if blob.patch.share(self._map.faces) > 0.2:
            return False
        short, long = sorted(cv2.minAreaRect(np.column_stack(blob.patch.cells))[1])
        return bool(long > 1.5 * CARD > 1.5 * short and len(blob.patch) > 0.9 * short * long)

    def _may_be_cards(self, zone: str, blob: Blob) -> bool:
        """A chip can pass for a scrap of back, so the rest of the card must be under something."""
        surfaces = self._map
        if len(blob.patch) < CARD_AREA / 3:
            around = surfaces.around(blob.at, 0.6 * CARD)
            if zone not in self.piles or around.share(surfaces.labels != Surface.TABLE) < 0.4:
                return False
        return not surfaces.is_unlike_dealt_cards(blob.patch)

    def _resting(self, t: float) -> dict[str, Blob]:
        """The largest shape in each zone that may be cards."""
        resting = {}
        for blob in sorted(self.blob_tracker.blobs, key=lambda blob: len(blob.patch)):
            lying = blob.last_seen == t and blob.is_resting
            zone = self._map.zone_at(blob.at, CARD / 5) if lying else None
            if zone and self._may_be_cards(zone, blob):
                resting[zone] = blob
        return resting

    def _note_piles(self, t: float) -> None:
        resting = self._resting(t)
        self.showing = {zone: len(blob.patch) / CARD_AREA for zone, blob in resting.items()}
        for zone, blob in resting.items():
            known = self.piles.get(zone)
            # What shows between a player's fingers says less about the place than was known.
            partly = known and len(blob.patch) < min(len(known.place), CARD_AREA / 2)
            near = known and math.dist(known.place.centre, blob.at) < CARD
            place = known.place if known and partly and near else blob.patch
            if known and near and known.hidden:
                known.place, known.last_seen = place, t
            else:
                self.piles[zone] = Pile(place, t, t)

    def update(self, t: float) -> tuple[list[Blob], list[str]]:
        """Returns the blobs that have ended, and the zones whose pile's place is newly bare."""
        ended = self.blob_tracker.update(self._map.backs, t)
        for blob in list(self.blob_tracker.blobs):
            if blob.last_seen == t > blob.moved_at > t - 0.15 and self._is_a_phone(blob, t):
                self._map.take_as_clutter(blob.patch)
                self.blob_tracker.blobs.remove(blob)
        self._note_piles(t)
        emptied = []
        for zone, pile in self.piles.items():
            backs = pile.place.share(self._map.backs)
            if pile.place.share(self._map.changed) > 0:
                pile.changing_since = pile.changing_since if t - pile.changed_at < 0.5 else t
                pile.changed_at, pile.hidden = t, pile.hidden or backs > 0.3
            lost = pile.hidden and zone not in self.showing and backs < 0.2
            if lost and self._map.bare_share(pile.place) > 0.5:
                pile.hidden = False
                emptied.append(zone)
        return ended, emptied
