"""One face-up card followed from look to look, with its votes."""

from collections import deque

import cv2
import numpy as np

from tableside.rules.cards import Read, sure_card
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, candidates, diagonal_error
from tableside.vision.networks import Spot

_VOTES = 6
# Seconds that a face must lie still before it counts.
_DEALT = 0.12
_TABLED = 0.5
_IN_PLACE = 2.0
_HELD = 4.0


class Track:
    def __init__(self, face: Face, t: float, patch: Pixels) -> None:
        self.face, self.outline = face, face.outline
        self.measured = face.is_whole  # it has shown whole where it now lies
        self.first_seen = self.last_seen = self.moved_at = t
        self.patch = patch  # the zone's thumbnail when the card was last seen
        self._votes: deque[tuple[Pixels, bool]] = deque([(face.chances, face.trusted)], _VOTES)
        self.read: Read = face.read
        self.counts = False
        self.held = False  # it came with a hand that is still on it, or it is not lying flat
        self.backs_went = False  # as it came, so another hole card may be about to follow it
        self.in_place = False  # it lies where hole cards lay
        self.turned = False  # and a face-down card went as it came
        self.tabled = False  # or all of them did, and two faces came
        self.paired = False  # plainly so, and the other may since have been lost from sight
        self.peeked = False  # it has been seen turned, in a hand

    @property
    def wait(self) -> float:
        if self.held:
            return _HELD
        if self.in_place and not self.tabled:
            return _IN_PLACE
        return _TABLED if self.tabled or self.backs_went else _DEALT

    def lies_at(self, face: Face) -> bool:
        return any(
            ours.spot.is_at(theirs.spot) and ours.spot.down @ theirs.spot.down > 0.9
            for ours in self.face.indices
            for theirs in face.indices
        )

    def could_show(self, spot: Spot, slack: float = 0) -> bool:
        """Whether an index there would be one of this card's. `slack` is in index heights."""
        depth = cv2.pointPolygonTest(self.outline.astype(np.float32), spot.centre.tolist(), True)
        return depth >= -slack * spot.height or any(
            spot.is_at(index.spot) or diagonal_error(spot, index.spot) < 1
            for index in self.face.indices
        )

    def is_same_card(self, face: Face) -> bool:
        return face.trusted and sure_card(self.read) == face.card and face.card in face.read

    def vote(self, face: Face, t: float, patch: Pixels) -> None:
        if not self.lies_at(face):
            self.moved_at, self.peeked = t, False
        if face.is_whole or self.moved_at == t:  # from one corner, an outline is only a guess
            self.outline, self.measured = face.outline, face.is_whole
        self.face, self.patch, self.last_seen = face, patch, t
        # A card that has been read well is not unread by a finger across its corner.
        if not (self.counts and sure_card(self.read) and self.read < face.read):
            self._votes.append((face.chances, face.trusted))
            trusted = [chances for chances, is_trusted in self._votes if is_trusted]
            self.read = candidates(np.mean(trusted, axis=0), True) if trusted else face.read

    @property
    def is_due(self) -> bool:
        return len(self._votes) > 1 and self.last_seen - self.moved_at >= self.wait
