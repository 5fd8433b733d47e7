"""The colours of this table's backs, learnt as they are seen.

From afar a pale back looks like a face, and a phone like a dark back. Their colours differ.
"""

import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels
from tableside.vision.tracking.grid import CARD_AREA

_SHADES = 16  # of each channel
_EXPOSURES = (0.88, 0.94, 1, 1.06, 1.12)  # a card brightens and dims more than the cloth does
_COMMON = 0.003  # the least share of a back that one of its colours has
_LIKELIER = 3  # times as common in backs as in faces


def _bins(colours: Pixels) -> Pixels:
    shades = (colours // (256 // _SHADES)).astype(np.uint16)
    return np.asarray(shades[..., 0] + _SHADES * (shades[..., 1] + _SHADES * shades[..., 2]))


class ColourHistogram:
    """A histogram of about the last so many cards. A colour counts a little for its neighbours."""

    def __init__(self, cards: int) -> None:
        self._memory = cards * CARD_AREA
        self._counts = np.zeros(_SHADES**3, np.float32)
        self._shares: Pixels | None = None
        self.cells = 0

    def learn(self, colours: Pixels) -> None:
        if not len(colours):
            return
        exposed = np.vstack([cv2.convertScaleAbs(colours, alpha=gain) for gain in _EXPOSURES])
        self._counts *= np.exp(-len(colours) / self._memory)
        self._counts += np.bincount(_bins(exposed).ravel(), minlength=_SHADES**3)
        self._shares, self.cells = None, self.cells + len(colours)

    def shares(self, colours: Pixels) -> Pixels:
        if self._shares is None:
            cube = self._counts.reshape((_SHADES,) * 3) / max(1, self._counts.sum())
            self._shares = (cube + cv2.blur(cube, (3, 3))).ravel() / 2
        return np.asarray(self._shares[_bins(colours)])


class BackColours:
    """Histograms of the colours of backs, of faces, and of the cards last seen to be dealt."""

    def __init__(self) -> None:
        # Rooms swap decks of two colours from hand to hand, so what is dealt is soon forgotten.
        self._backs, self._faces, self._dealt = (
            ColourHistogram(300),
            ColourHistogram(40),
            ColourHistogram(15),
        )
        self.learn_back, self.learn_face = self._backs.learn, self._faces.learn
        self.learn_dealt = self._dealt.learn

    def is_no_face(self, colours: Pixels) -> Pixels:
        """Which of these colours are far more common on backs than on faces."""
        on_backs = self._backs.shares(colours)
        return np.asarray(on_backs > np.maximum(_COMMON, _LIKELIER * self._faces.shares(colours)))

    def is_unlike_dealt_cards(self, colours: Pixels) -> bool:
        alike = self._dealt.shares(colours) > _COMMON / 4
        return self._dealt.cells > CARD_AREA and int(np.count_nonzero(alike)) < len(colours) / 4
