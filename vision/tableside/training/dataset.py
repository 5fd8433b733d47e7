"""Batches of scenes as tensors, with what each network is to learn from them."""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.utils.data import Dataset

from tableside.rendering.objects.art import Art
from tableside.rendering.scenes.cards import LEGIBLE, SIDE, Kind, Mark, render_scene
from tableside.rendering.scenes.placing import rotation
from tableside.rules.cards import RANKS, SUITS
from tableside.vision.reading.crops import Pixels

NOT_AN_INDEX = len(RANKS)
NO_SUIT = -100  # cross-entropy skips this label
INDEX, BACK, HALF_HIDDEN, UNUSED = 0, 1, 2, -1  # the first two are the finder's classes
_ILLEGIBLE = 0.35
_MOST_MARKS = 24


class Batch(NamedTuple):
    """Rows are padded with UNUSED, and end with x and y of the top and of the bottom."""

    pictures: Tensor  # BGR bytes, channels last
    marks: Tensor  # for the finder: class
    examples: Tensor  # for the reader: rank, suit


def _misplaced(rng: Generator, mark: Mark) -> Pixels:
    """Ends that a finder could wrongly offer near an index: turned, shifted or the wrong size."""
    centre, half = (mark.top + mark.bottom) / 2, (mark.bottom - mark.top) / 2
    kind = rng.integers(8)
    if kind < 2:
        half = -half
    elif kind == 2:
        half = rotation(rng.uniform(55, 305)) @ half
    elif kind == 3:
        centre = centre + half * rng.uniform(0.9, 1.5) * rng.choice([-1, 1])
    elif kind > 4:  # a column of pips, seen from afar, looks like a rank over a suit
        right, growth = np.array([half[1], -half[0]]), rng.uniform(1.9, 3.6)
        centre = centre + half * (growth - 1 + rng.uniform(-0.3, 1)) + right * rng.uniform(0.5, 2)
        half = half * growth
    else:
        centre, half = centre + half * rng.choice([-0.45, 0.55]), half * rng.uniform(0.4, 0.52)
    return np.concatenate([centre - half, centre + half])


def _examples(rng: Generator, marks: list[Mark]) -> Iterator[tuple[float, ...]]:
    nothing = (NOT_AN_INDEX, NO_SUIT)
    for mark in marks:
        ends = (*mark.top, *mark.bottom)
        if mark.card and mark.kind is not Kind.DECOY and mark.visible >= LEGIBLE:
            rank = mark.card.rank - 2 if mark.kind is Kind.INDEX else NOT_AN_INDEX
            yield rank, SUITS.index(mark.card.suit), *ends
            if rng.random() < 0.12:
                yield *nothing, *_misplaced(rng, mark)
        elif mark.kind is Kind.BACK or mark.visible == 0:
            yield from [(*nothing, *ends)] * (rng.random() < 0.02)
        elif mark.kind is Kind.DECOY or mark.visible < _ILLEGIBLE:
            yield from [(*nothing, *ends)] * (rng.random() < 0.3)
    top = rng.uniform(20, SIDE - 20, 2)
    bottom = top + rotation(rng.uniform(0, 360))[0] * rng.uniform(14, 48)
    apart = all(np.hypot(*(top - m.top)) + np.hypot(*(bottom - m.bottom)) > 24 for m in marks)
    if apart and rng.random() < 0.2:
        yield *nothing, *top, *bottom


def _targets(marks: list[Mark]) -> Iterator[tuple[float, ...]]:
    for mark in marks:
        if mark.kind is not Kind.DECOY and mark.visible >= LEGIBLE:
            yield BACK if mark.kind is Kind.BACK else INDEX, *mark.top, *mark.bottom
        elif mark.kind in (Kind.INDEX, Kind.FOREIGN) and mark.visible >= _ILLEGIBLE:
            yield HALF_HIDDEN, *mark.top, *mark.bottom


class Scenes(Dataset[Batch]):
    """Batch N is the same whenever, and by whichever process, it is rendered."""

    def __init__(self, art: Art, seed: int, batch_size: int) -> None:
        self._art, self._seed, self._size = art, seed, batch_size

    def __getitem__(self, index: int) -> Batch:
        cv2.setNumThreads(0)
        rng = np.random.default_rng([self._seed, index])
        pictures = np.empty((self._size, SIDE, SIDE, 3), np.uint8)
        targets, examples = (np.full((self._size, _MOST_MARKS, n), UNUSED, "f4") for n in (5, 6))
        for scene in range(self._size):
            pictures[scene], marks = render_scene(rng, self._art)
            for table, rows in ((targets, _targets(marks)), (examples, _examples(rng, marks))):
                for place, row in zip(range(_MOST_MARKS), rows, strict=False):
                    table[scene, place] = row
        return Batch(*map(torch.from_numpy, (pictures, targets, examples)))
