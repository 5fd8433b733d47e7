"""The tracker of a whole table. It takes frames, and gives a sighting of each zone."""

from collections.abc import Collection
from dataclasses import replace
from statistics import median

import numpy as np
import numpy.ma

from tableside.rules.cards import Card
from tableside.rules.sightings import BOARD_ZONE, Passage, Sighting, View
from tableside.vision.capture.frames import Frame
from tableside.vision.reading.faces import pair_corners
from tableside.vision.reading.layout import Layout
from tableside.vision.reading.networks import Networks
from tableside.vision.tracking.blobs import Blob
from tableside.vision.tracking.face_tracker import FaceTracker, Track
from tableside.vision.tracking.grid import CARD_AREA
from tableside.vision.tracking.passages import PassageDetector
from tableside.vision.tracking.piles import PileTracker
from tableside.vision.tracking.scale import ScaleEstimator
from tableside.vision.tracking.search import FaceSearch, read_part
from tableside.vision.tracking.surfaces import SurfaceMap

_LOOK_SECONDS = 0.12  # every other frame, and every frame while a card is in flight
_DEAL_SECONDS = 3.0  # two empty seats get cards within this long only when a deal begins
_RESCALE = 1.3  # the map is made again if cards prove this much larger or smaller than guessed
_RESCALE_FOR_BACKS = 1.14  # backs that are shown too small to the segmenter pass for chips

PrintedCards = Collection[tuple[str, Card]]


def _second_row(cards: list[Track], card_px: float) -> tuple[int, ...]:
    """The places of cards that lie well above or below the row of the first, as on two boards."""
    if len(cards) <= 3:
        return ()
    first = cards[0].face
    # One card may lie askew, so the row's direction is taken from them all.
    downs = np.array([track.face.detection.down for track in cards])
    down = (downs * np.sign(downs @ downs[0])[:, None]).mean(axis=0)
    across = (abs((track.face.centre - first.centre) @ down) for track in cards)
    return tuple(place for place, gap in enumerate(across) if gap > 0.7 * card_px)


class TableTracker:
    """Follows the cards in every zone, for as long as the camera does not move.

    `printed` names the cards that are printed on the cloth, by zone. Without it, any card in the
    first frame is taken for print, unless two zones hold cards.
    """

    def __init__(
        self, networks: Networks, layout: Layout, first: Frame, printed: PrintedCards | None = None
    ) -> None:
        assert first.raw is not None
        self._networks, self.layout, self._scale = networks, layout, ScaleEstimator()
        boxes = (layout.box_around(zone, layout.likely_card_px / 2) for zone in layout.polygons)
        faces = (
            face for box in boxes for face in pair_corners(read_part(networks, first.raw, box))
        )
        sizes = [face.card_px for face in faces if face.is_whole and len(face.read) == 1]
        self._before, self.looked_at = first, first.t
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
            self.surfaces.take_as_table(~self.surfaces.hands)
            self._piles.forget()
        self.sightings = self._sightings_now({})

    def _start(self, frame: Frame, surfaces: SurfaceMap) -> None:
        """Start tracking on this map. What already lies on the table counts at once."""
        assert frame.raw is not None
        self.surfaces, self._piles, scale = surfaces, PileTracker(surfaces), self._scale
        search = FaceSearch(self._networks, surfaces, scale)
        self._faces = FaceTracker(surfaces, search, self._piles, scale)
        surfaces.update(frame, frame)
        self._faces.read_first_frame(frame.raw, frame.t)
        self._passages = PassageDetector(surfaces, self._piles)
        for t in (frame.t - _LOOK_SECONDS, frame.t):
            self._passages.update(t)
        self._passages.journeys.clear()  # what lay there already has not just come

    @property
    def tracks(self) -> list[Track]:
        return self._faces.tracks

    @property
    def printed(self) -> PrintedCards:
        return {(track.zone, track.face.card) for track in self.tracks if track.printed}

    @property
    def card_px(self) -> float | None:
        """A card's long side, once a whole face has been read."""
        return self._scale.card_px

    @property
    def face_down_blobs(self) -> list[Blob]:
        return self._piles.blob_tracker.blobs

    @property
    def journeys(self) -> list[tuple[Blob, Passage | None]]:
        """The face-down cards that came to rest or went from sight at the last look."""
        return self._passages.journeys

    def change_layout(self, layout: Layout, renamed: dict[str, str] | None = None) -> None:
        """Go on with other zones, and lose no card. `renamed` gives the seats' new numbers."""
        self.layout, renamed = layout, renamed or {}
        self.surfaces.use_layout(layout)
        self.surfaces.take_as_table(~self.surfaces.watched)
        self._piles.follow_layout(renamed, self.looked_at)
        self._passages.follow_layout(renamed)
        self._faces.follow_layout(renamed)
        self._first_cards = {renamed.get(zone, zone): t for zone, t in self._first_cards.items()}
        self.sightings = self._sightings_now({})

    def _sighting_of(self, zone: str, passage: Passage | None) -> Sighting:
        here = [track for track in self.tracks if track.zone == zone and not track.printed]
        public, pile = [track for track in here if track.public], self._piles.piles.get(zone)
        # A scrap of back beside a face is as likely a court's robe.
        face_down = self._piles.showing.get(zone, 0) > (0.3 if here else 0)
        hidden = any(track.patch.share(self.surfaces.faces) < 0.25 for track in public)
        hidden |= bool(pile and pile.hidden and not face_down and not public)
        return Sighting(
            zone,
            View.COVERED if hidden else View.CLEAR,
            face_down,
            tuple(track.read for track in public),
            turned=tuple(place for place, track in enumerate(public) if track.turned),
            uncovered=tuple(place for place, track in enumerate(public) if track.uncovered),
            passage=passage,
            private=tuple(track.read for track in self._faces.may_be_tabled(zone)),
            dealt=tuple(place for place, track in enumerate(public) if track.dealt),
            second_row=_second_row(public, self.surfaces.card_px) if zone == BOARD_ZONE else (),
        )

    def _sightings_now(self, passages: dict[str, Passage]) -> dict[str, Sighting]:
        return {zone: self._sighting_of(zone, passages.get(zone)) for zone in self.layout.polygons}

    def _notice_a_deal(self, passages: dict[str, Passage], t: float) -> None:
        """Once a new deal begins, ignore any face that was already lying on the table."""
        for zone, passage in passages.items():
            if passage is Passage.DEALT and not self.sightings[zone].reads:
                self._first_cards[zone] = t
        if passages and sum(t - then < _DEAL_SECONDS for then in self._first_cards.values()) >= 2:
            self._faces.forget_moved_cards()
            for track in self.tracks:
                track.printed |= not track.dealt and track.open_since < t - _DEAL_SECONDS

    def see(self, frame: Frame) -> dict[str, Sighting]:
        """Every zone's sighting. A passage is reported once, at the frame in which it was seen."""
        assert frame.raw is not None
        before, self._before = self._before, frame
        if 0 <= frame.t - self.looked_at < _LOOK_SECONDS and not self._faces.in_flight:
            return self.sightings
        self.looked_at, card_px, least = frame.t, self._scale.card_px, 1 / _RESCALE
        if card_px is None and self.layout.table is not None:
            card_px = self.layout.likely_card_px  # by now it may have been measured on backs
            least = 1 / _RESCALE_FOR_BACKS
        if card_px and not least < card_px / self.surfaces.card_px < _RESCALE:
            printed = self.printed
            surfaces = SurfaceMap(self._networks, self.layout, card_px, frame)
            surfaces.inherit(self.surfaces)
            self._start(frame, surfaces)
            for track in self.tracks:
                track.printed = (track.zone, track.face.card) in printed
        self.surfaces.update(frame, before)
        passages = self._passages.update(frame.t)
        mucked = [zone for zone, passage in passages.items() if passage is Passage.MUCKED]
        self._faces.update(frame.raw, frame.t, mucked)
        self._notice_a_deal(passages, frame.t)
        sightings = self._sightings_now(passages)
        self.sightings = sightings | {z: replace(sightings[z], passage=None) for z in passages}
        return sightings
