"""What the cards read so far show about the deck and the camera: how large things are."""

from collections import defaultdict, deque
from statistics import median

import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.faces import TYPICAL_SPAN, Face

_USUAL_INDEX_SHARE = 28 / 1080  # of the frame's height, with a whole table in view
_REMEMBERED = 15


class Gauge:
    def __init__(self, frame_height: int) -> None:
        self._guess = _USUAL_INDEX_SHARE * frame_height
        self._heights: deque[float] = deque(maxlen=2 * _REMEMBERED + 1)
        # In a slanted view, the far seats' cards are smaller.
        self._heights_at: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._spans: deque[Pixels] = deque(maxlen=_REMEMBERED)
        self.span = TYPICAL_SPAN

    @property
    def is_set(self) -> bool:
        return len(self._heights) >= 2

    def knows(self, zone: str) -> bool:
        return self.is_set and bool(self._heights_at[zone])

    def index_px(self, zone: str) -> float:
        return median(self._heights_at[zone] or self._heights or [self._guess])

    def note(self, zone: str, face: Face) -> None:
        """Learn from a card that lies flat and is surely read."""
        self._heights.append(face.spot.height)
        self._heights_at[zone].append(face.spot.height)
        if face.is_whole:
            self._spans.append(np.abs(face.span))
            self.span = np.median(self._spans, axis=0)
