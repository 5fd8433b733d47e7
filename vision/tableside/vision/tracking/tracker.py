"""The whole table: frames in, sightings out."""

from collections.abc import Collection
from dataclasses import replace
from statistics import median

import numpy.ma  # noqa: F401  (or NumPy loads it at its first median, and holds up the first card)

from tableside.rules.cards import Card
from tableside.rules.sightings import Passage, Sighting, View
from tableside.vision.capture.frames import Frame
from tableside.vision.reading.faces import pair_corners
from tableside.vision.reading.layout import Layout
from tableside.vision.reading.networks import Networks
from tableside.vision.tracking.cards import Cards, Track
from tableside.vision.tracking.grid import CARD_AREA
from tableside.vision.tracking.passages import Passages
from tableside.vision.tracking.piles import Piles
from tableside.vision.tracking.scale import CardScale
from tableside.vision.tracking.search import FaceSearch, read_part
from tableside.vision.tracking.surfaces import SurfaceMap

_LOOK_SECONDS = 0.12  # every other frame, and every frame while a card is in flight
_DEAL_SECONDS = 3.0  # two empty seats get cards within this long only when a deal begins
_RESCALE = 1.3  # the map is made again if cards prove this much larger or smaller than guessed

Print = Collection[tuple[str, Card]]


class TableTracker:
    """The zones under one unmoved camera.

    `printed` names the cards that are part of the cloth, by zone. Without it, what lies there in
    the first frame is taken for print, unless two zones hold cards.
    """

    def __init__(
        self, networks: Networks, layout: Layout, first: Frame, printed: Print | None = None
    ) -> None:
        assert first.raw is not None
        self._networks, self.layout, self._scale = networks, layout, CardScale()
        boxes = (layout.box_around(zone, layout.likely_card_px / 2) for zone in layout.polygons)
        faces = (
            face for box in boxes for face in pair_corners(read_part(networks, first.raw, box))
        )
        sizes = [face.card_px for face in faces if face.is_whole and len(face.read) == 1]
        self._before, self._looked_at = first, first.t
        self._first_cards: dict[str, float] = {}
        self._start(
            first, SurfaceMap(networks, layout, median(sizes or [layout.likely_card_px]), first)
        )
        piles = {
            zone for zone, pile in self._piles.piles.items() if len(pile.place) > CARD_AREA / 2
        }
        in_play = len({track.zone for track in self.tracks if track.public} | piles) >= 2
        for track in self.tracks:
            known = printed is not None and (track.zone, track.face.card) in printed
            track.printed = known or (printed is None and not in_play)
        if printed is None and not in_play:
            self._scale.forget()  # a printed card may be of any size
            self._map.take_as_table(~self._map.hands)
            self._piles.forget()
        self._sightings = self._sight({})

    def _start(self, frame: Frame, surfaces: SurfaceMap) -> None:
        """Take in what lies on the table, as if it had lain there for a while."""
        assert frame.raw is not None
        self._map, self._piles, scale = surfaces, Piles(surfaces), self._scale
        search = FaceSearch(self._networks, surfaces, scale)
        self._cards = Cards(surfaces, search, self._piles, scale)
        surfaces.update(frame, frame)
        self._cards.take_in(frame.raw, frame.t)
        self._passages = Passages(surfaces, self._piles)
        for t in (frame.t - _LOOK_SECONDS, frame.t):
            self._passages.update(t)

    @property
    def tracks(self) -> list[Track]:
        return self._cards.tracks

    @property
    def printed(self) -> Print:
        return {(track.zone, track.face.card) for track in self.tracks if track.printed}

    def _sight_zone(self, zone: str, passage: Passage | None) -> Sighting:
        here = [track for track in self.tracks if track.zone == zone and not track.printed]
        public, pile = [track for track in here if track.public], self._piles.piles.get(zone)
        # A scrap of back beside a face is as likely a court's robe.
        face_down = self._piles.showing.get(zone, 0) > (0.3 if here else 0)
        hidden = any(track.patch.share(self._map.faces) < 0.25 for track in public)
        hidden |= bool(pile and pile.hidden and not face_down and not public)
        return Sighting(
            zone,
            View.COVERED if hidden else View.CLEAR,
            face_down,
            tuple(track.read for track in public),
            turned=tuple(place for place, track in enumerate(public) if track.turned),
            uncovered=tuple(place for place, track in enumerate(public) if track.uncovered),
            passage=passage,
            private=tuple(track.read for track in self._cards.may_be_tabled(zone)),
            dealt=tuple(place for place, track in enumerate(public) if track.dealt),
        )

    def _sight(self, passages: dict[str, Passage]) -> dict[str, Sighting]:
        return {zone: self._sight_zone(zone, passages.get(zone)) for zone in self.layout.polygons}

    def _notice_a_deal(self, passages: dict[str, Passage], t: float) -> None:
        """Faces that are still lying there when a deal begins are no part of it."""
        for zone, passage in passages.items():
            if passage is Passage.DEALT and not self._sightings[zone].reads:
                self._first_cards[zone] = t
        if passages and sum(t - then < _DEAL_SECONDS for then in self._first_cards.values()) >= 2:
            self._cards.forget_moved_cards()
            for track in self.tracks:
                track.printed |= not track.dealt and track.open_since < t - _DEAL_SECONDS

    def see(self, frame: Frame) -> dict[str, Sighting]:
        """Every zone's sighting. A passage is in it once, at the frame in which it was seen."""
        assert frame.raw is not None
        before, self._before = self._before, frame
        if 0 <= frame.t - self._looked_at < _LOOK_SECONDS and not self._cards.in_flight:
            return self._sightings
        self._looked_at, card_px = frame.t, self._scale.card_px
        if card_px and not 1 / _RESCALE < card_px / self._map.card_px < _RESCALE:
            printed = self.printed
            surfaces = SurfaceMap(self._networks, self.layout, card_px, frame)
            surfaces.inherit(self._map)
            self._start(frame, surfaces)
            for track in self.tracks:
                track.printed = (track.zone, track.face.card) in printed
        self._map.update(frame, before)
        passages = self._passages.update(frame.t)
        mucked = [zone for zone, passage in passages.items() if passage is Passage.MUCKED]
        self._cards.update(frame.raw, frame.t, mucked)
        self._notice_a_deal(passages, frame.t)
        sightings = self._sight(passages)
        self._sightings = sightings | {z: replace(sightings[z], passage=None) for z in passages}
        return sightings
