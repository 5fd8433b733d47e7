"""Finding the face-down piles in a photograph of any size."""

from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from tableside.vision.crops import Pixels, Point
from tableside.vision.faces import Face
from tableside.vision.networks import Networks, resized
from tableside.vision.segmenter import Surface

_CARD_PX = 48  # the long side at which cards are shown to the segmenter
_SMALLEST = 0.06  # of a card's area: the strip that shows from under another card
_LONGEST_SIDE = 1400  # pixels that the segmenter is shown, at most


@dataclass(frozen=True, eq=False)
class _Pile:
    """`at` is in the picture's pixels, and `sides` are in the lengths of a card."""

    at: Point
    sides: tuple[float, float]
    filled: float
    chance: float


def back_chances(networks: Networks, picture: Pixels, card_px: float) -> Pixels:
    """Averaged over the picture and its mirror image, which evens out the network's whims."""
    scale = min(_CARD_PX / card_px, _LONGEST_SIDE / max(picture.shape))
    width, height = (2 * max(1, round(side * scale / 2)) for side in picture.shape[1::-1])
    small = resized(picture, width, height)
    scores = (networks.segment(small) + networks.segment(cv2.flip(small, -1))[:, ::-1, ::-1]) / 2
    odds = np.exp(scores - scores.max(axis=0))
    return np.asarray(odds[[Surface.BACK, Surface.RIM]] / odds.sum(axis=0))


def _piles(networks: Networks, picture: Pixels, card_px: float) -> list[_Pile]:
    back, rim = back_chances(networks, picture, card_px)
    cell = picture.shape[1] / back.shape[1]
    cores = ((back + rim > 0.5) & (back > 1.5 * rim)).view(np.uint8)
    count, labels = cv2.connectedComponents(cores, connectivity=4)
    depth, piles = cv2.distanceTransform(cores, cv2.DIST_L2, 3), []
    for label in range(1, count):
        rows, columns = np.nonzero(labels == label)
        if len(rows) * cell**2 >= _SMALLEST * 0.7 * card_px**2:
            points, inner = np.column_stack([columns, rows]), depth[rows, columns]
            short, long = sorted(side + 1 for side in cv2.minAreaRect(points)[1])
            piles.append(
                _Pile(
                    (np.average(points, axis=0, weights=inner) + 0.5) * cell,
                    ((short + 2) * cell / card_px, (long + 2) * cell / card_px),
                    len(rows) / (short * long),
                    float(np.average((back + rim)[rows, columns], weights=inner)),
                )
            )
    return piles


def find_piles(networks: Networks, picture: Pixels, faces: list[Face]) -> list[Point]:
    """The middle of each. The face-up cards give the scale; without one, a pile must look whole."""
    sure = [face for face in faces if len(face.read) == 1]
    if sizes := [face.card_px for face in sure if face.is_whole] or [f.card_px for f in sure[1:]]:
        piles = _piles(networks, picture, median(sizes))
        return [pile.at for pile in piles if pile.chance > 0.75]
    found: list[tuple[Point, float]] = []
    for card_px in max(picture.shape) / 2 ** np.arange(1.5, 5.1, 0.5):
        for pile in _piles(networks, picture, card_px):
            short, long = pile.sides
            whole = 0.8 < long < 1.4 and 1.05 < long / short < 1.65 and pile.filled > 0.78
            new = all(np.hypot(*(pile.at - at)) > size / 2 for at, size in found)
            if whole and new and pile.chance > 0.92:
                found.append((pile.at, card_px))
    return [at for at, _ in found]
