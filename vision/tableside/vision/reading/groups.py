"""Grouping the cards in a photograph by which lie together."""

import math
from dataclasses import dataclass
from statistics import median

import cv2
import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from tableside.rules.cards import Card
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.faces import Face

TOGETHER = 0.6  # card lengths: the widest gap that is usual between the cards of one hand
_ACE = 14
_DULLER = 0.93  # print on cloth reflects less than this share of what a card does


@dataclass(frozen=True, eq=False)
class Group:
    """Cards that lie together, from left to right as the picture shows them."""

    faces: tuple[Face, ...]

    @property
    def centre(self) -> Point:
        return np.asarray(np.mean([face.centre for face in self.faces], axis=0))

    @property
    def outline(self) -> Pixels:
        corners = np.vstack([face.outline for face in self.faces]).astype(np.float32)
        return np.asarray(cv2.convexHull(corners)[:, 0])

    @property
    def length(self) -> float:
        return max(math.dist(a.centre, b.centre) for a in self.faces for b in self.faces)

    def gap_to(self, point: Point) -> float:
        """In card lengths."""
        outside = -cv2.pointPolygonTest(self.outline, point.tolist(), True)
        return max(0, outside) / median(face.card_px for face in self.faces)


def _gap(one: Face, other: Face) -> float:
    """The room between two cards, in card lengths. It is 0 if they overlap."""
    gaps = (Group((a,)).gap_to(at) for a, b in ((one, other), (other, one)) for at in b.outline)
    return 0 if one.covers(other.centre) else min(gaps)


def without_repeats(faces: list[Face]) -> list[Face]:
    """Drop a second read of one card, which its far corner can give. The surest come first."""
    kept: list[Face] = []
    for face in faces:
        near = (k for k in kept if math.dist(k.centre, face.centre) < 1.3 * k.card_px)
        if not any(k.card == face.card and not (k.is_whole and face.is_whole) for k in near):
            kept.append(face)
    return kept


def groupings(faces: list[Face]) -> list[tuple[float, float, list[Group]]]:
    """Each way to group the cards by their gaps, after the least and the most gap that gives it."""
    if len(faces) < 2:
        return [(0, math.inf, [Group((face,)) for face in faces])]
    faces = sorted(faces, key=lambda face: face.centre[0])
    gaps = [_gap(one, other) for place, one in enumerate(faces) for other in faces[place + 1 :]]
    tree = linkage(np.array(gaps), "single")
    steps, ways = sorted({0, *tree[:, 2].tolist()}), []
    for least, most in zip(steps, [*steps[1:], math.inf], strict=True):
        labels = fcluster(tree, least, "distance").tolist()
        members = ([f for f, k in zip(faces, labels, strict=True) if k == n] for n in set(labels))
        ways.append((least, most, [Group(tuple(each)) for each in members]))
    return ways


def _whiteness(picture: Pixels, face: Face) -> float:
    """The level of the paper around an index, in its dimmest colour."""
    reach = np.array([[-0.5], [0.5]]) * face.detection.height
    (left, top), (right, bottom) = (face.detection.centre + reach).clip(0).astype(int)
    return float(np.percentile(picture[top : bottom + 1, left : right + 1].min(axis=2), 80))


def printed_aces(picture: Pixels, faces: list[Face]) -> list[Face]:
    """A fan of aces that is duller than the other cards, as one printed on the cloth is."""

    def is_ace(card: Card) -> bool:
        return card.rank == _ACE

    dealt = [face for face in faces if len(face.read) == 1 and not is_ace(face.card)]
    if not dealt:
        return []
    paper = median(_whiteness(picture, face) for face in dealt)
    groups = next(groups for _, most, groups in groupings(faces) if most > TOGETHER)
    return [
        face
        for group in groups
        if not any(face in dealt for face in group.faces)
        if sum(is_ace(face.card) for face in group.faces) > 1
        if min(_whiteness(picture, face) for face in group.faces) < _DULLER * paper
        for face in group.faces
    ]
