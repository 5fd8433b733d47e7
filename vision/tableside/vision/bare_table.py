"""The table as it last looked with no card on it.

A watcher that starts in mid-hand has to guess what is print and what is a card. Shown this first,
it knows.
"""

from collections.abc import Iterable

import cv2
import numpy as np

from tableside.rules.sightings import Sighting
from tableside.vision.crops import Pixels
from tableside.vision.frames import Frame

_PROOF_SECONDS = 1.0  # time for a card in flight, or a bump, to be noticed


def is_bare(sightings: Iterable[Sighting]) -> bool:
    return all(sighting == Sighting(sighting.zone) for sighting in sightings)


class BareTable:
    def __init__(self) -> None:
        self._proven: Frame | None = None
        self._on_trial: Frame | None = None
        self._move: Pixels = np.eye(3)  # of the camera, since the proven frame

    def note(self, frame: Frame, bare: bool) -> None:
        if not bare:
            self._on_trial = None
        elif self._on_trial is None:
            self._on_trial = frame
        elif frame.t - self._on_trial.t >= _PROOF_SECONDS:
            self._proven, self._on_trial, self._move = self._on_trial, frame, np.eye(3)

    def follow(self, move: Pixels) -> None:
        self._on_trial, self._move = None, move @ self._move

    def like(self, frame: Frame) -> Frame | None:
        """As the camera would show it at the time, the size and the aim of this frame."""
        if self._proven is None or (then := self._proven.picture) is None or frame.raw is None:
            return None
        size = frame.raw.shape[1::-1]
        scaled = cv2.resize(then, size, interpolation=cv2.INTER_AREA)
        pixels = np.diag([*size, 1.0])
        move = (pixels @ self._move @ np.linalg.inv(pixels))[:2]
        return Frame(frame.t, cv2.warpAffine(scaled, move, size, borderMode=cv2.BORDER_REPLICATE))
