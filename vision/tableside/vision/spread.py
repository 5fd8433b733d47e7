"""Naming the cards of a whole deck spread face up, even those that the reader gets wrong.

A deck prints each rank four times and each suit thirteen. So indices are first grouped by their
looks, and each group is then named as a whole. No single card is ever forced to fill a gap.
"""

from itertools import combinations, product

import cv2
import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import squareform

from tableside.rules.cards import RANKS, SUITS
from tableside.vision.crops import CROP_HEIGHT, CROP_WIDTH, Pixels
from tableside.vision.networks import Index

_SLACK = 2  # pixels of a crop by which the finder may have placed it wrongly
_SIDE = 4  # columns of a crop that show the card's edge or its picture rather than its index
_LOOKS_WEIGHT = 40  # a difference of 0.1 in likeness counts as odds of 55 to 1
_IN_ORDER = 0.8
_UNGROUPED = -1
_NEIGHBOURING = np.isin(np.abs(np.subtract.outer(*[np.arange(len(RANKS))] * 2)), (1, 12))


class UnclearSpreadError(Exception):
    """The message says what to do with the cards."""


def _likeness(parts: Pixels) -> Pixels:
    """The correlation of every part with every other, at the shift that fits best."""
    rows, columns = parts.shape[1] - 2 * _SLACK, parts.shape[2] - 2 * _SLACK

    def shifted(down: int, across: int) -> Pixels:
        values = parts[:, down : down + rows, across : across + columns].reshape(len(parts), -1)
        values = values - values.mean(axis=1, keepdims=True)
        return np.asarray(values / (np.linalg.norm(values, axis=1, keepdims=True) + 1e-6))

    shifts = product(range(2 * _SLACK + 1), repeat=2)
    best = np.max([shifted(_SLACK, _SLACK) @ shifted(*shift).T for shift in shifts], axis=0)
    return np.asarray((best + best.T) / 2)


def _looks(crops: Pixels) -> tuple[Pixels, Pixels]:
    """How alike the indices' ranks look, and how alike their suits."""
    greys = np.array([cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY) for crop in crops], np.float32)
    greys = np.array([cv2.GaussianBlur(grey, (0, 0), 0.8) for grey in greys])
    greys = greys[:, :, _SIDE - _SLACK : CROP_WIDTH - _SIDE + _SLACK]
    first, last = CROP_HEIGHT * 2 // 5, CROP_HEIGHT * 7 // 10
    gap = first + int(greys[:, first:last, _SIDE:-_SIDE].mean(axis=(0, 2)).argmax())
    return _likeness(greys[:, 1 : gap + _SLACK]), _likeness(greys[:, gap - _SLACK :, 2:-2])


def _rank_groups(likeness: Pixels) -> Pixels:
    """Thirteen groups of about one size. What is in none of them may be no index."""
    tree = linkage(squareform(np.maximum(1 - likeness, 0), checks=False), "average")
    cuts = cut_tree(tree).T[: 1 - len(RANKS)]

    def evenness(cut: Pixels) -> int:
        sizes = np.sort(np.bincount(cut))[-len(RANKS) :]
        usual = int(np.median(sizes))
        return int(np.minimum(sizes, usual).sum() - np.maximum(sizes - 1.5 * usual, 0).sum())

    cut = max(cuts, key=evenness)  # of equals, the first: the tightest groups
    largest = np.argsort(-np.bincount(cut), kind="stable")[: len(RANKS)]
    members = cut[:, None] == largest
    if members.sum(axis=0).min() < 2:
        raise UnclearSpreadError("Spread the whole deck, with a corner of every card showing.")
    others = likeness - np.diag(likeness.diagonal())
    fits = others @ members / (members.sum(axis=0) - members)
    within, runner_up = fits[members], np.sort(fits)[:, -2]
    belongs = (fits.max(axis=1) > within.min() - 0.05) & (fits.max(axis=1) > runner_up + 0.05)
    nearest = np.where(belongs, fits.argmax(axis=1), _UNGROUPED)
    return np.where(members.any(axis=1), members.argmax(axis=1), nearest)


def _side_by_side(indices: list[Index], groups: Pixels) -> Pixels:
    """How often each group lies next to each other."""
    counts = np.zeros((len(RANKS),) * 2)
    centres, downs = (
        np.array([getattr(i.spot, name) for i in indices]) for name in ("centre", "down")
    )
    for index, group in zip(indices, groups, strict=True):
        spot = index.spot
        across, down = np.array([spot.right, spot.down]) @ (centres - spot.centre).T / spot.height
        beside = (across > 0.2) & (across < 7) & (np.abs(down) < 0.5 + across / 4)
        beside &= (downs @ spot.down > 0.8) & (groups != group)
        if beside.any():
            counts[group, groups[np.where(beside, across, np.inf).argmin()]] += 1
    return np.asarray(counts + counts.T)


def _name_ranks(indices: list[Index], groups: Pixels) -> Pixels:
    """Each group's rank: by the reader's votes, and by the order of the cards if they have one."""
    chances = np.array([index.ranks * index.legible for index in indices])
    votes = np.array([chances[groups == group].mean(axis=0) for group in range(len(RANKS))])
    odds, every = np.log(votes + 0.003), np.arange(len(RANKS))
    by_votes = linear_sum_assignment(odds, maximize=True)[1]
    beside = _side_by_side(indices, groups)

    def in_order(names: Pixels) -> float:
        return float((beside * _NEIGHBOURING[np.ix_(names, names)]).sum())

    def merit(names: Pixels) -> float:
        return float(odds[every, names].sum()) + in_order(names)

    def swaps(names: Pixels) -> list[Pixels]:
        pairs = combinations(every, 2)
        return [np.where(names == a, b, np.where(names == b, a, names)) for a, b in pairs]

    names = by_votes
    while merit(better := max(swaps(names), key=merit)) > merit(names):
        names = better
    if in_order(names) >= _IN_ORDER * beside.sum() > 0 and (votes[every, names] > 0.3).sum() >= 7:
        return names
    if (votes[every, by_votes] < 0.3).sum() > 1:
        raise UnclearSpreadError(
            "Some ranks are new to the reader. Spread the deck in order, a row for each suit."
        )
    return np.asarray(by_votes)


def _suit_chances(indices: list[Index], likeness: Pixels) -> Pixels:
    """The reader's, less its leaning towards any suit, and drawn to those that look alike."""

    def balanced(odds: Pixels) -> Pixels:
        chances = np.exp(odds - odds.max(axis=1, keepdims=True))
        for _ in range(30):
            chances /= chances.sum(axis=1, keepdims=True)
            # A suit may be a few cards short or over, and is not pushed to make that good.
            shares = chances.mean(axis=0) * len(SUITS)
            chances *= np.clip(shares, 0.75, 1.25) / shares
        return np.asarray(chances / chances.sum(axis=1, keepdims=True))

    read = np.log(np.array([index.suits for index in indices]) + 1e-4)
    chances, others = balanced(read), 1 - np.eye(len(indices))
    for _ in range(5):
        fits = (likeness * others) @ chances / (others @ chances)
        chances = balanced(read + _LOOKS_WEIGHT * fits)
    return chances


def name_indices(indices: list[Index], crops: Pixels) -> dict[Index, Index]:
    """For each index that is plainly one of the deck's, the same index as it should be read."""
    rank_looks, suit_looks = _looks(crops)
    groups = _rank_groups(rank_looks)
    kept = np.flatnonzero(groups != _UNGROUPED)
    grouped = [indices[place] for place in kept]
    ranks = np.eye(len(RANKS))[_name_ranks(grouped, groups[kept])[groups[kept]]]
    suits = _suit_chances(grouped, suit_looks[np.ix_(kept, kept)])
    return {
        index: Index(index.spot, 1.0, rank, suit)
        for index, rank, suit in zip(grouped, ranks, suits, strict=True)
    }
