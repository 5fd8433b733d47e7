"""How large this deck's cards and indices are to this camera, going by those read so far."""

from collections import deque
from statistics import median

import numpy as np

from tableside.vision.reading.faces import TYPICAL_SPAN, Face

_REMEMBERED = 15
_SIZES = (0.62, 1.6)  # of the usual index: a slanted view makes the far ones a third smaller


class ScaleEstimator:
    """The median sizes of the last few cards that were read whole."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._faces: deque[Face] = deque(maxlen=_REMEMBERED)
        self._recognised: deque[bool] = deque([False] * 3, maxlen=_REMEMBERED)
        self.span = TYPICAL_SPAN
        self.index_px: float | None = None
        self.card_px: float | None = None

    @property
    def is_unsure(self) -> bool:
        """Whether the segmenter has yet to show that it knows this deck's faces."""
        return sum(self._recognised) < 0.7 * len(self._recognised)

    def note(self, face: Face, *, recognised: bool) -> None:
        """Learn from a card that lies flat, shows whole and is surely read."""
        self._faces.append(face)
        self._recognised.append(recognised)
        self.span = np.median([np.abs(each.span) for each in self._faces], axis=0)
        self.index_px = median(each.detection.height for each in self._faces)
        self.card_px = median(each.card_px for each in self._faces)

    def fits(self, face: Face) -> bool:
        """An index far from the others' size is an ornament or a pip."""
        return (
            self.index_px is None or _SIZES[0] < face.detection.height / self.index_px < _SIZES[1]
        )
