"""Face-up cards, made of the one or two corner indices that show."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import numpy as np

from tableside.rules.cards import DECK, UNREAD, Card, Read
from tableside.vision.crops import Pixels, Point
from tableside.vision.networks import Index, Spot

SURE = 0.9
_COVERAGE = 0.98
_MOST_CANDIDATES = 8
_BLUNDER = 0.02  # how often even a confident corner is taken to be wrong
# From an index's top to the opposite one's, in index heights, across and down a typical card.
_TYPICAL_SPAN = np.array([2.4, 3.8])


def candidates(chances: Pixels, trusted: bool) -> Read:
    """The fewest cards that the chances (in deck order) leave little doubt about."""
    order = np.argsort(-chances)
    if not trusted:
        return UNREAD
    if chances[order[0]] >= SURE:
        return frozenset({DECK[order[0]]})
    count = int(np.searchsorted(np.cumsum(chances[order]), _COVERAGE)) + 1
    return frozenset(DECK[i] for i in order[:count]) if count <= _MOST_CANDIDATES else UNREAD


def diagonal_error(one: Spot, other: Spot) -> float:
    """How far two indices are from being a card's opposite corners. Under 1 is plausible."""
    turn = np.degrees(np.arccos(np.clip(-one.down @ other.down, -1, 1)))
    down = one.down - other.down
    down = down / max(float(np.hypot(*down)), 1e-9)
    apart, height = other.top - one.top, (one.height + other.height) / 2
    along, across = apart @ down, apart @ np.array([down[1], -down[0]])
    slant = np.degrees(np.arctan2(across, along))
    length = np.log(max(float(along) / height, 1e-9) / 3.6)
    sizes = np.log(one.height / other.height)
    return float(max(turn / 18, abs(slant - 30) / 9, abs(length) / 0.55, abs(sizes) / 0.25))


@dataclass(frozen=True, eq=False)
class Face:
    indices: tuple[Index, ...]

    @cached_property
    def chances(self) -> Pixels:
        """The chance of each card, in deck order. Corners that agree add up; others cancel."""
        if len(self.indices) == 1:
            return np.outer(self.indices[0].ranks, self.indices[0].suits).ravel()
        ranks = np.prod([index.ranks + _BLUNDER / 4 for index in self.indices], axis=0)
        suits = np.prod([index.suits + _BLUNDER for index in self.indices], axis=0)
        return np.outer(ranks / ranks.sum(), suits / suits.sum()).ravel()

    @property
    def card(self) -> Card:
        return DECK[int(self.chances.argmax())]

    @property
    def trusted(self) -> bool:
        """Whether both networks hold this to be a card."""
        return len(self.indices) > 1 or (self.spot.score >= 0.45 and self.indices[0].legible >= 0.8)

    @cached_property
    def read(self) -> Read:
        return candidates(self.chances, self.trusted)

    @property
    def spot(self) -> Spot:
        return max((index.spot for index in self.indices), key=lambda spot: spot.score)

    @cached_property
    def outline(self) -> Pixels:
        """The card's rough corners: measured if both indices show, else guessed from one."""
        spot = self.indices[0].spot
        axes = np.array([spot.right, spot.down])
        span = _TYPICAL_SPAN * spot.height
        if len(self.indices) > 1:
            span = axes @ (self.indices[1].spot.top - spot.top)
        margin = np.array([0.3, 0.15]) * spot.height
        corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (span + 2 * margin) - margin
        return np.asarray(spot.top + corners @ axes)

    @property
    def centre(self) -> Point:
        return np.asarray(self.outline.mean(axis=0))


def pair_corners(indices: list[Index]) -> list[Face]:
    """Join the opposite corners of each card, and drop what is no index."""
    singles = [Face((index,)) for index in indices if index.legible >= 0.5]
    pairs = []
    for one, other in combinations(singles, 2):
        agree = float(np.sqrt(one.chances * other.chances).sum())
        error = diagonal_error(one.spot, other.spot)
        # Two cards in a fan can lie like one card's corners, so those that differ must fit well
        # and at least look alike.
        alike = one.card.rank == other.card.rank and _same_colour(one.card, other.card)
        if (agree > 0.2 and error < 1.6) or (alike and error < 0.6):
            pairs.append((error - 2 * agree, one, other))
    faces = []
    for _, one, other in sorted(pairs, key=lambda pair: pair[0]):
        if one in singles and other in singles:
            singles = [face for face in singles if face not in (one, other)]
            faces.append(Face(one.indices + other.indices))
    return faces + [face for face in singles if face.spot.score >= 0.3]


def _same_colour(one: Card, other: Card) -> bool:
    return (one.suit in "dh") == (other.suit in "dh")
