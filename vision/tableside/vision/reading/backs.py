"""Finding the face-down piles in a photograph of any size."""

from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.faces import Face
from tableside.vision.reading.networks import Networks, resized
from tableside.vision.reading.segmenter import Surface

_CARD_PX = (26, 36, 48)  # the long sides at which cards are shown to the segmenter
_LONGEST_SIDE = 1400  # pixels that it is shown, at most
_WIDTH = 63 / 88  # of a card, in card lengths like all that follow
_NARROWEST = 0.45  # a strip that shows from under another card is still nearly a card wide
_LIKELY = 0.8  # the chance that a shape needs, if it has no pattern to speak for it
_PATTERN, _SAME_COLOUR = 25, 15  # levels


@dataclass(frozen=True, eq=False)
class _Pile:
    """Its cells, as x and y in the picture's pixels, and the chance of a back at each."""

    points: Pixels
    chances: Pixels

    @property
    def at(self) -> Point:
        return np.asarray(
            self.points[np.hypot(*(self.points - self.points.mean(axis=0)).T).argmin()]
        )

    @property
    def sides(self) -> list[float]:
        return sorted(cv2.minAreaRect(self.points.astype(np.float32))[1])

    def side_by_side(self, across: Point, card_px: float) -> list["_Pile"]:
        """Piles that touch make one shape, that is too wide for one pile."""
        along = self.points @ across
        count = max(1, round(np.ptp(along) / card_px / _WIDTH - 0.15))
        part = np.minimum((along - along.min()) / max(np.ptp(along), 1) * count, count - 1).astype(
            int
        )
        return [_Pile(self.points[part == n], self.chances[part == n]) for n in np.unique(part)]


def back_chances(networks: Networks, picture: Pixels, card_px: float) -> Pixels:
    """Of a back and of a rim. Three sizes and two ways up even out the network's mistakes."""
    views = []
    for seen_px in _CARD_PX:
        scale = min(seen_px / card_px, _LONGEST_SIDE / max(picture.shape))
        width, height = (2 * max(1, round(side * scale / 2)) for side in picture.shape[1::-1])
        small = resized(picture, width, height)
        scores = networks.segment(small) + networks.segment(cv2.flip(small, -1))[:, ::-1, ::-1]
        odds = np.exp((scores - scores.max(axis=0)) / 2)
        views.append(odds[[Surface.BACK, Surface.RIM]] / odds.sum(axis=0))
    size = views[-1].shape[:0:-1]
    return np.asarray(
        np.mean([[cv2.resize(plane, size) for plane in view] for view in views], axis=0)
    )


def _piles(networks: Networks, picture: Pixels, card_px: float, faces: list[Face]) -> list[_Pile]:
    back, rim = back_chances(networks, picture, card_px)
    cell = np.divide(picture.shape[1::-1], back.shape[::-1])
    cores = ((back + rim > 0.45) & (back > 1.5 * rim)).view(np.uint8)
    for face in faces:  # an ace's ornament is as busy as a back
        cv2.fillConvexPoly(cores, (face.outline / cell).astype(np.int32), 0)
    count, labels = cv2.connectedComponents(cores, connectivity=4)
    places = (np.nonzero(labels == label) for label in range(1, count))
    return [_Pile((np.column_stack(at[::-1]) + 0.5) * cell, (back + rim)[at]) for at in places]


def _has_corners(networks: Networks, picture: Pixels, pile: _Pile, card_px: float) -> bool:
    """Confirm a pile with the finder, which detects the corners of backs."""
    origin = (pile.points.min(axis=0) - card_px / 2).clip(0).astype(int)
    right, bottom = (pile.points.max(axis=0) + card_px / 2).astype(int)
    corners = networks.find_back_corners(
        picture[origin[1] : bottom, origin[0] : right], 120 / card_px
    )
    inward = [c for c in corners if c.down @ (pile.at - origin - c.top) > 0.3 * card_px]
    return sum(corner.score for corner in inward if 0.12 < corner.height / card_px < 0.3) > 1.6


def _beside_faces(
    networks: Networks, picture: Pixels, faces: list[Face], card_px: float
) -> list[Point]:
    found, table = [], np.median(picture[::20, ::20], axis=(0, 1))
    for shape in _piles(networks, picture, card_px, [face for face in faces if face.is_whole]):
        nearest = min(faces, key=lambda face: np.hypot(*(face.centre - shape.at)))
        for pile in shape.side_by_side(nearest.detection.right, card_px):
            colours = picture[tuple(pile.points.astype(int).T[::-1])]
            # A gap between cards has a card's shape too.
            unlike_table = np.abs(np.median(colours, axis=0) - table).max() > _SAME_COLOUR
            likely = colours[:, 1].std() > _PATTERN or (
                pile.chances.mean() > _LIKELY and unlike_table
            )
            if likely and pile.sides[1] > _NARROWEST * card_px:
                found.append(pile.at)
    return found


def _on_their_own(networks: Networks, picture: Pixels) -> list[Point]:
    found: list[tuple[Point, float]] = []
    for card_px in max(picture.shape) / 2 ** np.arange(1.5, 4.6, 0.6):
        for pile in _piles(networks, picture, card_px, []):
            short, long = np.array(pile.sides) / card_px
            whole = 0.72 < long < 1.5 and 1.15 < long / max(short, 0.01) < 1.8
            new = all(np.hypot(*(pile.at - at)) > size / 2 for at, size in found)
            if whole and new and pile.chances.mean() > _LIKELY:
                size = (long + 0.15) * card_px
                found += [(pile.at, size)] * _has_corners(networks, picture, pile, size)
    return [at for at, _ in found]


def find_piles(networks: Networks, picture: Pixels, faces: list[Face]) -> list[Point]:
    """A point in each face-down pile. With no face to give the scale, a pile must show whole."""
    sure = [face for face in faces if len(face.read) == 1]
    if sizes := [face.card_px for face in sure if face.is_whole] or [f.card_px for f in sure[1:]]:
        return _beside_faces(networks, picture, sure, median(sizes))
    return _on_their_own(networks, picture)
