"""Naming the cards of a deck that is spread in order, even those that the reader gets wrong.

The order overrules the reader only on a rank that it misreads again and again. A single card out
of place keeps the name that it was read as, since a check is meant to find such a card.
"""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tableside.rules.cards import RANKS, SUITS
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import SURE
from tableside.vision.reading.networks import Index

_SHORTEST_ROW = 4
_WHOLE_DECK = 48
_MISREAD = 0.02  # the chance left for a rank that the reader did not think of
_IN_ORDER = 0.6  # the share of its sure ranks that must follow the order
# How likely a row is to go on by so many ranks: a card twice, the next, one missing, any other.
_STEPS = np.log([0.02, 0.94, 0.02, *[0.002] * (len(RANKS) - 3)])


def _rows(indices: list[Index]) -> list[list[Index]]:
    """Runs of indices that lie side by side, from left to right."""
    detections = [index.detection for index in indices]
    centres, downs = (
        np.array([s.centre for s in detections]),
        np.array([s.down for s in detections]),
    )
    heights = np.array([detection.height for detection in detections])
    links = []
    for place, detection in enumerate(detections):
        offsets = (centres - detection.centre) / detection.height
        near = (np.hypot(*offsets.T) < 7) & (downs @ detection.down > 0.8)
        x, y = np.median(downs[near], axis=0)  # one strange letter may be found askew
        across, down = np.array([(y, -x), (x, y)]) @ offsets.T
        beside = near & (across > 0.2) & (np.abs(down) < 0.35 + across / 6)
        beside &= np.abs(np.log(heights / detection.height)) < 0.3
        links += [(across[p] + abs(down[p]), place, int(p)) for p in np.flatnonzero(beside)]
    following: dict[int, int] = {}
    for _, left, right in sorted(links):
        if left not in following and right not in following.values():
            following[left] = right
    rows = [[first] for first in following if first not in following.values()]
    for row in rows:
        while row[-1] in following:
            row.append(following[row[-1]])
    return [[indices[place] for place in row] for row in rows if len(row) >= _SHORTEST_ROW]


def _count_along(row: list[Index]) -> dict[Index, int]:
    """The likeliest ranks if the row counts upwards. An index left out does not belong in it."""
    ranks = np.arange(len(RANKS))
    steps = _STEPS[(ranks - ranks[:, None]) % len(RANKS)]
    odds, choices = np.zeros(len(RANKS)), []
    for index in row:
        seen = np.log(index.ranks * index.legible + _MISREAD * index.detection.score)
        onward = odds[:, None] + steps + seen
        passed_over = odds + np.log(_MISREAD * (1.05 - index.detection.score))
        choices.append(np.where(onward.max(axis=0) > passed_over, onward.argmax(axis=0), -1))
        odds = np.maximum(onward.max(axis=0), passed_over)
    named, rank = {}, int(odds.argmax())
    for index, before in zip(reversed(row), reversed(choices), strict=True):
        if before[rank] >= 0:
            named[index], rank = rank, int(before[rank])
    return _unambiguous(named)


def _is_read_as(index: Index, rank: int) -> bool:
    return bool(index.ranks[rank] * index.legible >= SURE)


def _unambiguous(counted_down: dict[Index, int]) -> dict[Index, int]:
    """One unread card between a king and a ten could be either court, so it is left out."""
    stretches: list[list[Index]] = [[]]
    for index, rank in counted_down.items():
        stretches[-1].append(index)
        if _is_read_as(index, rank):
            stretches.append([index])
    plain = {
        index
        for stretch in stretches
        if all((counted_down[a] - counted_down[b]) % len(RANKS) == 1 for a, b in pairwise(stretch))
        for index in stretch
    }
    return {i: rank for i, rank in counted_down.items() if i in plain or _is_read_as(i, rank)}


def _ranks_by_order(rows: list[list[Index]]) -> dict[Index, int]:
    """Empty if the cards are in no order."""

    def agreeing(named: dict[Index, int]) -> int:
        return sum(_is_read_as(index, rank) for index, rank in named.items())

    named: dict[Index, int] = {}
    for row in rows:  # a new deck has two suits counting up and two counting down
        named |= max(_count_along(row), _count_along(row[::-1]), key=agreeing)
    sure = sum(_is_read_as(index, int(index.ranks.argmax())) for row in rows for index in row)
    return named if agreeing(named) > max(_IN_ORDER * sure, len(RANKS)) else {}


def _balanced(suits: Pixels) -> Pixels:
    """Correct the reader's bias towards one suit, too gently to change a suit that is clear."""
    if len(suits) < _WHOLE_DECK:
        return suits
    gains, leant = np.ones(len(SUITS)), suits
    for _ in range(30):
        shares = leant.mean(axis=0) * len(SUITS)
        gains = (gains * shares.clip(0.8, 1.2) / shares).clip(0.2, 5)
        leant = suits * gains / (suits @ gains)[:, None]
    return leant


def name_indices(indices: list[Index]) -> list[Index]:
    """The same indices as they should be read. With no order among them, they are unchanged."""
    rows = _rows(indices) if indices else []
    ranks = _ranks_by_order(rows)
    if not ranks:
        return indices
    suits = dict(zip(ranks, _balanced(np.array([i.suits for i in ranks]) + 1e-6), strict=True))
    places = Counter(ranks.values())
    misread = Counter(rank for index, rank in ranks.items() if not _is_read_as(index, rank))
    named = {}
    for row in ([index for index in row if index in ranks] for row in rows):
        for place, index in enumerate(row):
            rank, around = ranks[index], row[max(0, place - 2) : place + 3]
            new_to_reader = misread[rank] > max(1, places[rank] / 2)
            fits = new_to_reader or index.ranks[rank] * index.legible > _MISREAD
            if fits and max(index.detection.score, index.legible) >= 0.6:
                suit = suits[index] * (np.mean([suits[other] for other in around], axis=0) + 0.03)
                named[index] = replace(
                    index, legible=1.0, ranks=np.eye(len(RANKS))[rank], suits=suit / suit.sum()
                )
    return [named.get(index, index) for index in indices]
