"""Following face-up cards from frame to frame, and deciding when each may be reported."""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from tableside.rules.cards import Card, Read, sure_card
from tableside.vision.capture.planes import Picture
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import (
    SURE,
    Face,
    candidates,
    is_half_hidden_corner,
    is_other_corner,
)
from tableside.vision.tracking.blobs import Blob, BlobTracker
from tableside.vision.tracking.grid import CARD, Patch
from tableside.vision.tracking.piles import PileTracker
from tableside.vision.tracking.scale import ScaleEstimator
from tableside.vision.tracking.search import FaceSearch
from tableside.vision.tracking.surfaces import SurfaceMap

# Seconds that a face must lie open before it is public.
_DEALT_SECONDS = 0.1  # two looks, so that a card is not read as it slides
_UNEXPLAINED_SECONDS = 0.25  # it was not seen to be dealt, so it may have been flashed
_TURNED_SECONDS = 2.0  # it lies where hole cards lay, so its player may turn it back
_DOUBT_SECONDS = (0.35, 1.2)  # a doubtful face, and an unread one, may yet be read better

_HAND_AT_REST_SECONDS = 1.0  # a hand that lay still this long did not bring the card that came
_REMEMBERED_SECONDS = 6.0  # a card that is moved is back by then, and the next deal has not begun
_OVERHANG = 0.75  # of a card: one that lands this far outside a zone still belongs to it
_VOTES = 6
NO_ZONE = ""  # the zone of a card that lies outside all that have been found so far
_HELD = 0.15  # of a card: a hand that covers more is holding it


@dataclass(eq=False)
class Track:
    """One face-up card. It is reported only once it is `public`, and not just being peeked at.

    `patch` is the part of the card that showed when it was last read.
    """

    face: Face
    zone: str
    patch: Patch
    first_seen: float
    placed_at: float
    open_since: float
    last_read: float
    dealt: bool = False  # it was seen to cross the middle of the table
    turned: bool = False  # it showed where face-down cards lay
    uncovered: bool = False  # it showed as a hand was lifted, so it may have come long before
    public: bool = False
    printed: bool = False  # it is part of the cloth, or was left behind
    votes: deque[Pixels] = field(default_factory=lambda: deque(maxlen=_VOTES))
    read: Read = frozenset()

    @property
    def is_steady(self) -> bool:
        """Whether it has been read in the same place at two looks."""
        return self.last_read > self.placed_at

    def lies_at(self, face: Face) -> bool:
        return any(
            ours.detection.is_at(theirs.detection)
            and ours.detection.down @ theirs.detection.down > 0.9
            for ours in self.face.indices
            for theirs in face.indices
        )

    def vote(self, face: Face) -> None:
        """Add a read. Once there is a sure one, doubtful ones (as under a finger) are ignored."""
        if face.trusted:
            self.votes.append(face.chances)
        sure = [chances for chances in self.votes if chances.max() >= SURE]
        self.votes = deque(sure or self.votes, _VOTES)
        self.read = candidates(np.mean(self.votes, axis=0), True) if self.votes else face.read


class FaceTracker:
    """Keeps a track for each face-up card, and averages its reads."""

    def __init__(
        self,
        surfaces: SurfaceMap,
        search: FaceSearch,
        piles: PileTracker,
        scale: ScaleEstimator,
    ) -> None:
        self._map, self._search = surfaces, search
        self._piles, self._scale = piles, scale
        self._blob_tracker = BlobTracker()
        self._flights: dict[Blob, float] = {}  # when each was last in the air over the middle
        self._gone: dict[Card, tuple[float, Track]] = {}
        self.tracks: list[Track] = []
        self.in_flight = False

    def _inward(self, zone: str, patch: Patch) -> float | None:
        """How far a card lies from a seat's hole cards towards the middle, in card lengths."""
        pile, to_middle = self._piles.piles.get(zone), self._map.to_middle
        if pile is None or not zone.isdigit():
            return None
        return float(to_middle[pile.place.cells].mean() - to_middle[patch.cells].mean()) / CARD

    def _was_dealt(self, patch: Patch, t: float, *, followed: bool) -> bool:
        """Whether a card has just crossed the middle towards this place, or was `followed` here."""

        def brought_it(flight: Blob) -> bool:
            ended = flight.last_seen < t and flight.heads_for(patch.centre) and not followed
            return ended or math.dist(flight.at, patch.centre) < CARD / 2

        flights = list(filter(brought_it, self._flights))
        for flight in flights:
            flight.explained = True
            del self._flights[flight]
        return bool(flights)

    def _joins_the_board(self, track: Track) -> bool:
        """Whether it is fanned onto a card that was dealt face up, and level with it."""
        surfaces, centre = self._map, track.face.centre

        def depth(of: Track) -> float:
            return surfaces.value_at(surfaces.to_middle, of.face.centre / surfaces.cell)

        return any(
            other.dealt
            and math.dist(other.face.centre, centre) < 0.6 * surfaces.card_px
            and abs(depth(other) - depth(track)) < CARD / 4
            for other in self.tracks
        )

    def _lies_open(self, track: Track) -> bool:
        """Whether it is flat on the table, and in no one's fingers."""
        surfaces, outline = self._map, track.face.outline
        if track.dealt or not track.zone.isdigit():
            return True
        shown = surfaces.under(outline).share(surfaces.faces)
        beyond_the_holes = (self._inward(track.zone, track.patch) or 0) > 0.45
        if shown > 0.7 and (beyond_the_holes or self._joins_the_board(track)):
            return True  # a guarding hand may touch the board
        reach = surfaces.under(track.face.centre + (outline - track.face.centre) * 1.2)
        hand = reach.where(surfaces.hands)
        if not track.turned:
            hand = hand.where(surfaces.hand_came > track.first_seen - _HAND_AT_REST_SECONDS)
        return (track.face.is_whole or shown > 0.6) and len(hand) < 0.03 * len(reach)

    def may_be_tabled(self, zone: str) -> list[Track]:
        """A zone's private faces, if they lie still with no more than fingertips on any of them."""
        private = [k for k in self.tracks if k.zone == zone and not (k.public or k.printed)]
        sure, surfaces = [track for track in private if len(track.read) == 1], self._map
        held = any(surfaces.under(k.face.outline).share(surfaces.hands) > _HELD for k in sure)
        return [] if held else [track for track in sure if track.is_steady]

    def forget_moved_cards(self) -> None:
        """A card that shows again after a new deal has begun was dealt again."""
        self._gone.clear()

    def _zone_of(self, face: Face) -> str | None:
        """None for a card that is not to be followed."""
        surfaces = self._map
        zone = surfaces.layout.zone_at(face.centre, _OVERHANG * surfaces.card_px)
        if zone is None and surfaces.layout.table is not None:
            on_the_table = surfaces.value_at(surfaces.table, face.centre / surfaces.cell)
            return NO_ZONE if on_the_table or not surfaces.layout.polygons else None
        return zone

    def follow_layout(self, renamed: dict[str, str]) -> None:
        """Put each card in its zone. One that is new to a seat is judged afresh, for a peek."""
        for track in list(self.tracks):
            zone = self._zone_of(track.face) or NO_ZONE
            old, track.zone = renamed.get(track.zone, track.zone), zone
            if zone != old and not track.printed:
                self._search.read_again(track.face)
                if zone.isdigit() and not (track.public or track.dealt):
                    self.tracks.remove(track)

    def _track_of(self, face: Face) -> Track | None:
        """The track that this face continues: one at its place, or the same card after a move."""
        reach = 3 * self._map.card_px
        nearby = (k for k in self.tracks if math.dist(k.face.centre, face.centre) < reach)
        here = [track for track in nearby if track.lies_at(face)]
        for track in here:
            if track.read & face.read or not face.trusted or (track.printed and len(face.read) > 1):
                return track
        for track in self.tracks:
            if not track.printed and face.trusted and sure_card(track.read) == face.card:
                near = math.dist(track.face.centre, face.centre) < 1.2 * self._map.card_px
                if near or track.patch.share(self._map.faces) < 0.5:
                    return track
        return None

    def _is_part_of_another(self, face: Face) -> bool:
        """An index on a card that is already followed may be a pip, or another corner of it."""
        reach, doubtful = 2 * self._map.card_px, len(face.read) > 1
        nearby = [k for k in self.tracks if math.dist(k.face.centre, face.detection.centre) < reach]
        if any(len(k.votes) > 1 and is_half_hidden_corner(face, k.face) for k in nearby):
            return True
        return doubtful and any(
            is_other_corner(face, track.face)
            or (not face.is_whole and track.face.covers(face.detection.centre))
            for track in nearby
        )

    def _begin_track(self, face: Face, zone: str, patch: Patch, t: float) -> Track:
        track, surfaces = Track(face, zone, patch, t, t, t, t), self._map
        gone_at, same = self._gone.get(face.card, (-math.inf, track))
        if t - gone_at < _REMEMBERED_SECONDS and len(face.read) == 1:
            track.dealt, track.turned, track.public = same.dealt, same.turned, True
            return track
        inward, pile = self._inward(zone, patch), self._piles.piles.get(zone)
        holes = pile.place if pile and pile.has_lain(t) and zone.isdigit() else None
        beside = holes is None or math.dist(holes.centre, patch.centre) > 1.2 * CARD
        behind, whole = inward is not None and inward < 0.25, surfaces.under(face.outline)
        # A peek shows less of a card than a guarding hand does.
        plain = len(patch) > 0.45 * len(whole)
        plain &= not (behind and whole.share(surfaces.hands) > _HELD)
        track.dealt = plain and self._was_dealt(patch, t, followed=behind and not beside)
        placed = surfaces.reaching_from_middle(surfaces.around(patch.centre, 0.6 * CARD))
        track.dealt |= len(placed) > 0 and not behind  # by the dealer's hand
        track.turned = behind and not (beside or track.dealt or self._joins_the_board(track))
        track.turned |= holes is not None and not self._lies_open(track)
        came, left = (
            surfaces.value_at(times, face.detection.centre / surfaces.cell)
            for times in (surfaces.hand_came, surfaces.hand_left)
        )
        track.uncovered = not track.dealt and came + _HAND_AT_REST_SECONDS < left > t - 0.5
        return track

    def _follow(self, face: Face, t: float) -> None:
        """Continue or begin the track of a face that has just been read."""
        track, under = self._track_of(face), self._map.under(face.outline)
        zone = self._zone_of(face)
        if zone is None or (track and (track.last_read == t or track.printed)):
            return
        if face.is_whole and len(face.read) == 1 and not (track and track.lies_at(face)):
            self._scale.note(face, recognised=under.share(self._map.faces | self._map.hands) > 0.75)
            self._map.take_as_face(under)
        if not len(patch := under.where(self._map.faces)):
            return
        if track is None:
            if self._is_part_of_another(face):
                return
            self.tracks.append(track := self._begin_track(face, zone, patch, t))
        elif not track.lies_at(face):
            track.zone, track.placed_at, track.open_since = zone, t, t
        # An outline measured from two corners is not replaced by one guessed from a single corner.
        measured = track.face.is_whole and not face.is_whole and track.lies_at(face)
        if (face.trusted and not measured) or not track.votes:
            track.face, track.patch = face, patch
        track.last_read = t
        track.vote(face)
        for other in self.tracks:  # a doubtful corner may prove to be this same card
            # The card of a lone index may have been guessed on the wrong side of it.
            reach = 0.7 if other.face.is_whole and track.face.is_whole else 1.2
            near = math.dist(other.face.centre, track.face.centre) < reach * self._map.card_px
            near &= not (other.printed and track.dealt)
            if near and other is not track and len(track.read) == 1 and other.read == track.read:
                self.tracks.remove(min(track, other, key=lambda each: (each.printed, each.public)))
                break

    def _has_gone(self, track: Track, mucked: Collection[str]) -> bool:
        """A card has gone only if cloth or a back shows in its place, or its seat has folded."""
        surfaces, patch = self._map, track.patch
        if track.zone in mucked and not track.printed and patch.share(surfaces.faces) < 0.25:
            return True
        if patch.share(surfaces.changed) == 0:
            return False
        if not (track.public or track.printed) and patch.share(surfaces.faces) < 0.3:
            return True
        bare = surfaces.bare_share(patch) if patch.share(surfaces.faces) < 0.7 else 0
        return bare > 0.8 if track.printed else bare + patch.share(surfaces.backs) > 0.4

    def _consider_making_public(self, track: Track, t: float) -> None:
        """A private face becomes public once it has lain open long enough, and is read again."""
        if not self._lies_open(track):
            track.open_since = t
        if track.votes and not track.is_steady:
            self._search.read_again(track.face)
        wait = _TURNED_SECONDS if track.turned else _UNEXPLAINED_SECONDS
        if track.dealt or not track.zone.isdigit():
            wait = _DEALT_SECONDS
        wait = max(wait, _DOUBT_SECONDS[not track.votes] * (len(track.read) > 1))
        believed = (bool(track.votes) or track.dealt) and track.zone != NO_ZONE
        if believed and t - track.open_since >= wait:
            if track.last_read < t:
                self._search.read_again(track.face)
            else:
                track.public = True
                self.tracks.remove(track)
                self.tracks.append(track)

    def _read(self, picture: Picture, t: float) -> None:
        known = [i for k in self.tracks if len(k.read) == 1 for i in k.face.indices]
        for faces in self._search.update(picture, known):
            for face in sorted(faces, key=lambda face: (len(face.read), -len(face.indices))):
                self._follow(face, t)

    def read_first_frame(self, picture: Picture, t: float) -> None:
        """Read the cards in the first frame. Those that lie open are public at once."""
        self._read(picture, t)
        for track in self.tracks:
            track.public = bool(track.votes) and track.zone != NO_ZONE and self._lies_open(track)

    def update(self, picture: Picture, t: float, mucked: Collection[str]) -> None:
        surfaces = self._map
        self._blob_tracker.update(surfaces.faces, t)
        # A card in flight is blurred, so it may show as a face or as a back.
        blobs = (*self._blob_tracker.blobs, *self._piles.blob_tracker.blobs)
        flying = [k for k in blobs if k.is_flying(t) and surfaces.value_at(surfaces.middle, k.at)]
        recent = {k: at for k, at in self._flights.items() if t - at < _HAND_AT_REST_SECONDS}
        backs = [k for k in recent if k.is_resting and k.patch.share(surfaces.backs) > 0.8]
        self._flights = {k: at for k, at in recent.items() if not (k.explained or k in backs)}
        self._flights |= dict.fromkeys(flying, t)
        self.in_flight = any(k.is_flying(t) and k.step @ k.step > (CARD / 2) ** 2 for k in blobs)
        self.in_flight |= bool(flying)
        for track in [k for k in self.tracks if self._has_gone(k, mucked)]:
            self.tracks.remove(track)
            if track.public and not track.printed and (card := sure_card(track.read)):
                self._gone[card] = t, track
        waiting = [track for track in self.tracks if not (track.public or track.printed)]
        for track in waiting:
            self._consider_making_public(track, t)
        self._read(picture, t)
        for track in (track for track in waiting if track in self.tracks):
            if track.last_read == t:
                self._consider_making_public(track, t)
            elif t - track.last_read > _TURNED_SECONDS + 1 and not track.face.trusted:
                self.tracks.remove(track)
