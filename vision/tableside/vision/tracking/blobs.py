"""Tracking the blobs of a mask, so that cards are followed even when they cannot be read."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.tracking.grid import CARD, CARD_AREA, Patch, connected_parts

_SMALLEST = 0.12 * CARD_AREA  # less than this of a card is as likely a mistake
_FASTEST = 50 * CARD  # cells a second: a hard pitch, at 4.4 metres a second
LOST_SECONDS = 0.25  # a card in flight may be missed in a look or two, but not for longer


@dataclass(eq=False)
class Blob:
    """One blob: where its present journey began, where it last was, and when it last moved."""

    start: Point
    patch: Patch
    at: Point
    first_seen: float
    last_seen: float
    moved_at: float
    step: Point  # its last movement
    crossed: bool = False  # it has been over the middle of the table
    largest: int = 0  # the most of it that has shown on the move, in cells
    fastest: float = 0  # its longest step
    explained: bool = False  # the card that it brought has been accounted for

    @property
    def is_resting(self) -> bool:
        return self.last_seen - self.moved_at > 0.1

    @property
    def length(self) -> float:
        return math.dist(self.start, self.at)

    def start_new_journey(self, t: float) -> None:
        """Forget the last journey, so that the next movement is judged on its own."""
        self.start, self.first_seen, self.crossed = self.at, t, False
        self.largest, self.fastest = 0, 0

    def is_flying(self, t: float) -> bool:
        return self.moved_at == t and len(self.patch) > CARD_AREA / 3

    def heads_for(self, point: Point) -> bool:
        """Whether it could have gone on to this point. A blob seen only once may go any way."""
        ahead, apart = point - self.at, math.dist(point, self.at)
        if apart < CARD or not self.step.any():
            return apart < (CARD if self.is_resting else 4 * CARD)
        speed = float(np.hypot(*self.step))
        return apart < min(2 * CARD + 4 * speed, 6 * CARD) and bool(
            ahead @ self.step > 0.9 * apart * speed
        )


class BlobTracker:
    """Matches each look's blobs with those of the last, by distance and direction."""

    def __init__(self) -> None:
        self.blobs: list[Blob] = []
        self._mask: Pixels | None = None
        self._shapes: dict[Patch, Point] = {}

    def _cost(self, blob: Blob, at: Point, t: float) -> float:
        """How unlikely it is that this blob has come to this point, or infinity."""
        apart = math.dist(blob.at, at)
        # What was at rest is not followed far: a toss from there begins a blob of its own.
        scrap = len(blob.patch) < CARD_AREA / 3 and not blob.step.any()
        if apart > (2 * CARD if scrap or blob.is_resting else _FASTEST * (t - blob.last_seen)):
            return math.inf
        if blob.is_resting or not (speed := float(np.hypot(*blob.step))) or apart < CARD:
            return apart
        ahead = (at - blob.at) @ blob.step / (apart * speed)
        keeps_on = ahead > (0.7 if apart > CARD + speed / 2 else 0)
        return apart if keeps_on and apart < 2 * CARD + 6 * speed else math.inf

    def update(self, mask: Pixels, t: float) -> list[Blob]:
        """Returns the blobs that have ended."""
        if mask is not self._mask:
            self._mask = mask
            self._shapes = {patch: patch.centre for patch in connected_parts(mask, _SMALLEST)}
        shapes = dict(self._shapes)

        def join(pairs: Iterable[tuple[float, Blob, Patch]], most: float) -> None:
            for _, blob, patch in sorted((p for p in pairs if p[0] < most), key=lambda p: p[0]):
                if blob.last_seen < t and patch in shapes:
                    at = shapes.pop(patch)
                    if math.dist(at, blob.at) > CARD / 6:
                        blob.explained &= not blob.is_resting
                        blob.step, blob.moved_at = at - blob.at, t
                        blob.largest = max(blob.largest, len(patch))
                        blob.fastest = max(blob.fastest, float(np.hypot(*blob.step)))
                    blob.patch, blob.at, blob.last_seen = patch, at, t

        # Shapes that have stayed put are joined first, and only the rest can have travelled.
        places = [(patch, at.tolist()) for patch, at in shapes.items()]
        blobs = [(blob, blob.at.tolist()) for blob in self.blobs]
        join(((math.dist(was, at), k, p) for k, was in blobs for p, at in places), CARD / 2)
        lost = [blob for blob in self.blobs if blob.last_seen < t]
        join(
            ((self._cost(k, at, t), k, p) for k in lost for p, at in shapes.items()),
            math.inf,
        )
        self.blobs += [Blob(at, patch, at, t, t, t, np.zeros(2)) for patch, at in shapes.items()]
        ended = [blob for blob in self.blobs if t - blob.last_seen > LOST_SECONDS]
        self.blobs = [blob for blob in self.blobs if blob not in ended]
        return ended
