"""Face-up cards, made of the one or two corner indices that show."""

import cmath
import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from tableside.rules.cards import DECK, UNREAD, Card, Read
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.networks import Detection, Index

SURE = 0.9
_COVERAGE = 0.98
_MOST_CANDIDATES = 8
_AGREE = 0.2
_PLAIN = 0.98
_BLUNDER = 0.02  # how often even a confident corner is taken to be wrong
# From an index's top to the opposite one's, in index heights, across and down a typical card.
TYPICAL_SPAN = np.array([2.4, 3.8])


def candidates(chances: Pixels, trusted: bool) -> Read:
    """The fewest cards that the chances (in deck order) leave little doubt about."""
    order = np.argsort(-chances)
    if not trusted:
        return UNREAD
    if chances[order[0]] >= SURE:
        return frozenset({DECK[order[0]]})
    count = int(np.searchsorted(np.cumsum(chances[order]), _COVERAGE)) + 1
    return frozenset(DECK[i] for i in order[:count]) if count <= _MOST_CANDIDATES else UNREAD


def diagonal_error(one: Detection, other: Detection) -> float:
    """How far two indices are from being a card's opposite corners. Under 1 is plausible."""
    down, up = complex(*one.down), -complex(*other.down)
    turn = math.degrees(abs(cmath.phase(down / up)))
    apart = complex(*(other.top - one.top)) * cmath.rect(1, -cmath.phase(down + up))
    slant = -math.degrees(cmath.phase(apart))
    along = max(2 * apart.real / (one.height + other.height), 1e-9)
    # On a studio deck, rank and suit are so large that an index is the whole side of its card.
    length = min(abs(math.log(along / 3.6)) / 0.55, abs(math.log(along)) / 0.15)
    sizes = math.log(one.height / other.height)
    return max(turn / 18, abs(slant - 30) / 12, length, abs(sizes) / 0.25)


@dataclass(frozen=True, eq=False)
class Face:
    """A face-up card, made of two opposite corner indices or of just one.

    With one, its size is guessed from `usual_span`, the offset between a card's two indices.
    """

    indices: tuple[Index, ...]
    usual_span: Pixels = field(default_factory=TYPICAL_SPAN.copy)

    @property
    def is_whole(self) -> bool:
        """Whether both corners show."""
        return len(self.indices) > 1

    @cached_property
    def chances(self) -> Pixels:
        """The chance of each card, in deck order. Corners that agree add up; others cancel."""
        if not self.is_whole:
            return np.outer(self.indices[0].ranks, self.indices[0].suits).ravel()
        ranks = np.prod([index.ranks + _BLUNDER / 4 for index in self.indices], axis=0)
        suits = np.prod([index.suits + _BLUNDER for index in self.indices], axis=0)
        return np.outer(ranks / ranks.sum(), suits / suits.sum()).ravel()

    @cached_property
    def card(self) -> Card:
        return DECK[int(self.chances.argmax())]

    @property
    def trusted(self) -> bool:
        """Whether both networks hold this to be a card."""
        return self.is_whole or (self.detection.score >= 0.45 and self.indices[0].legible >= 0.8)

    @cached_property
    def read(self) -> Read:
        return candidates(self.chances, self.trusted)

    @cached_property
    def detection(self) -> Detection:
        return max(
            (index.detection for index in self.indices), key=lambda detection: detection.score
        )

    @property
    def span(self) -> Pixels:
        if not self.is_whole:
            return self.usual_span
        one, other = (index.detection for index in self.indices)
        return np.asarray(np.array([one.right, one.down]) @ (other.top - one.top) / one.height)

    @cached_property
    def outline(self) -> Pixels:
        """The card's rough corners: measured if both indices show, else guessed from one."""
        detection = self.indices[0].detection
        axes = np.array([detection.right, detection.down])
        span = self.span * detection.height
        # A studio deck's index is a whole side of its card, and has next to no margin.
        margin = np.copysign([0.3, 0.15], span) * min(detection.height, 0.4 * abs(span[1]))
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (span + 2 * margin) - margin
        return np.asarray(detection.top + corners @ axes)

    @property
    def card_px(self) -> float:
        """The card's long side."""
        between = abs(float(self.span[1])) * self.detection.height
        return between + min(0.3 * self.detection.height, 0.1 * between)

    def covers(self, point: Point) -> bool:
        return cv2.pointPolygonTest(self.outline.astype(np.float32), point.tolist(), False) > 0

    @cached_property
    def centre(self) -> Point:
        return np.asarray(self.outline.sum(axis=0) / 4)


def _agreement(one: Face, other: Face) -> float:
    return float(np.sqrt(one.chances * other.chances).sum())


def _from_corner(single: Face, face: Face, *, any_corner: bool) -> float:
    """How far a lone index lies from the opposite corner of a face's card, in card lengths."""
    detection, corner = single.detection, face.indices[0].detection
    across, down = (
        np.array([corner.right, corner.down]) @ (detection.top - corner.top) / corner.height
    )
    facing, (width, length) = float(detection.down @ corner.down), np.abs(face.span)
    corners = [(width, length)] if facing < -0.9 else []
    if any_corner and abs(facing) > 0.9:  # some decks have an index in all four
        corners.append((width, 0) if facing > 0 else (0, length))
    apart = min((np.hypot(abs(across) - x, down - y) for x, y in corners), default=math.inf)
    return float(apart / length)


def is_other_corner(single: Face, face: Face) -> bool:
    """Whether a lone index lies at another corner of this face's card, and could name it."""
    if single.is_whole or _agreement(single, face) <= _AGREE:
        return False
    return _from_corner(single, face, any_corner=True) < 0.2


def is_half_hidden_corner(single: Face, face: Face) -> bool:
    """Whether a lone index is this card's opposite corner, half hidden and so misread."""
    same_suit = not single.is_whole and single.card.suit == face.card.suit
    return same_suit and _from_corner(single, face, any_corner=False) < 0.13


def pair_corners(indices: list[Index], usual_span: Pixels = TYPICAL_SPAN) -> list[Face]:
    """Join the opposite corners of each card, and drop what is no index."""
    singles = [Face((index,), usual_span) for index in indices if index.legible >= 0.5]
    pairs = []
    for one, other in combinations(singles, 2):
        if one.detection.down @ other.detection.down > 0:
            continue
        agree = _agreement(one, other)
        # Two cards in a fan can lie like one card's corners, so those that differ must fit well
        # and look alike, and one must be less than plain.
        alike = one.card.rank == other.card.rank and _same_colour(one.card, other.card)
        alike = alike and min(one.chances.max(), other.chances.max()) < _PLAIN
        allowed = 1.6 if agree > _AGREE else 0.6 if alike else 0
        if allowed and (error := diagonal_error(one.detection, other.detection)) < allowed:
            pairs.append((error - 2 * agree, one, other))
    faces = []
    for _, one, other in sorted(pairs, key=lambda pair: pair[0]):
        if one in singles and other in singles:
            singles = [face for face in singles if face not in (one, other)]
            faces.append(Face(one.indices + other.indices))
    return faces + [
        single
        for single in singles
        if single.detection.score >= 0.3
        and not any(is_other_corner(single, face) for face in faces)
    ]


def _same_colour(one: Card, other: Card) -> bool:
    return (one.suit in "dh") == (other.suit in "dh")
