"""The motion gate: when a zone is worth reading at full size."""

import cv2
import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.thumbnails import any_differs, differs, exposed

_STILL_SECONDS = 0.13
_BUSY_LOOK_SECONDS = 0.3
_RESTLESS_LOOK_SECONDS = 1.0
_SPECK = 3  # thumbnail pixels


class Gate:
    def __init__(self, patch: Pixels, t: float) -> None:
        self._settled, self.at_last_look = patch.copy(), patch
        self._moved_at = np.full(patch.shape[:2], -np.inf)
        self._t = self.looked_at = self._differed_at = t
        self._last_look_was_still = self._unchanged = True
        self.at_rest = False  # no look was wanted, and not one pixel has moved since

    def watch(self, patch: Pixels, t: float) -> None:
        # Compared with how each pixel lay when it last moved, a slow slide is motion too.
        if any_differs(patch, self._settled):
            if self.at_rest and self._unchanged:
                self._differed_at = t
            moved, self.at_rest = differs(patch, self._settled), False
            cv2.copyTo(patch, moved.view(np.uint8), self._settled)
            if np.count_nonzero(moved) > _SPECK:
                self._moved_at[moved] = t
        self._t = t

    def reexpose(self, gains: Pixels) -> None:
        self._settled, self.at_last_look = (
            exposed(patch, gains) for patch in (self._settled, self.at_last_look)
        )

    def moved_since(self, t: float) -> Pixels:
        return self._moved_at > t

    @property
    def moving(self) -> Pixels:
        return self.moved_since(self._t - _STILL_SECONDS)

    def wants_look(self, patch: Pixels, inside: Pixels, card_area: float) -> bool:
        if self.at_rest:
            return False
        changed = differs(patch, self.at_last_look)
        self._unchanged = self._last_look_was_still and bool(changed.sum() <= 2 * _SPECK)
        if self._unchanged:
            self._differed_at, self.at_rest = self._t, True
            return False
        moving = self.moving
        if not (moving & inside).any():
            news = np.count_nonzero(changed & inside) > _SPECK
            self.at_rest = not news and self._last_look_was_still
            return not self.at_rest
        # Chips are being riffled, or a hand is passing: read what has come to rest beside them.
        waited = self._t - max(self.looked_at, self._differed_at)
        bright = patch[..., 1] > np.minimum(self.at_last_look[..., 1], 215) + 40
        landed = (changed & bright & inside & ~moving).sum() > card_area / 8
        return bool(waited >= (_BUSY_LOOK_SECONDS if landed else _RESTLESS_LOOK_SECONDS))

    def note_look(self, patch: Pixels, inside: Pixels) -> None:
        self.at_last_look, self.looked_at, self.at_rest = patch, self._t, False
        self._last_look_was_still = not (self.moving & inside).any()
