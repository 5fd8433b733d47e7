"""Fitting corrections to the reader's scores, from many views of one deck's indices."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator
from scipy.optimize import minimize

from tableside.rules.cards import RANKS, SUITS, Card
from tableside.vision.reading.crops import CROP_HEIGHT, CROP_WIDTH, Pixels, upright_crop
from tableside.vision.reading.networks import Detection, Networks, chances_of
from tableside.vision.reading.taught_deck import TaughtDeck

_VIEWS = 4000
_MISPLACED_VIEWS = 2000
_BATCH = 250
_STEPS = 60
_RESTRAINT = 0.0002  # keeps the corrections small where the reader is right already
_OUTPUTS = len(RANKS) + 1 + len(SUITS)


@dataclass(frozen=True)
class Example:
    """A detection with no `card` could not be named, so nothing is learnt from it."""

    picture: Pixels
    detection: Detection
    card: Card | None


def _in_other_light(rng: Generator, crop: Pixels) -> Pixels:
    """The table will be farther, dimmer or more blurred than the spread was."""
    size = np.array([CROP_WIDTH, CROP_HEIGHT])
    small = (size * rng.uniform(0.45, 1)).astype(int)
    seen: Pixels = cv2.resize(crop, small.tolist(), interpolation=cv2.INTER_AREA).astype(np.float32)
    seen = cv2.GaussianBlur(seen, (0, 0), rng.uniform(0.2, 0.8), sigmaY=rng.uniform(0.2, 0.8))
    seen = seen * np.exp(rng.normal(0, 0.08, 3) + rng.uniform(-0.7, 0)) + rng.uniform(0, 40)
    seen += rng.normal(0, rng.uniform(0, 4), (*seen.shape[:2], 1))
    return cv2.resize(seen.clip(0, 255).astype(np.uint8), size.tolist())


def _view(rng: Generator, example: Example, top: Pixels, bottom: Pixels) -> Pixels:
    shake = rng.normal(0, rng.uniform(0.01, 0.05) * example.detection.height, (2, 2))
    crop = upright_crop(example.picture, top + shake[0], bottom + shake[1], rng.uniform(0.8, 1.2))
    if rng.random() < 0.5:  # a card may lie anywhere, so what shows beside its index means nothing
        crop[:, : rng.integers(2, 6)] = rng.uniform(0, 255, 3)
    return _in_other_light(rng, crop)


def _misplaced(rng: Generator, detection: Detection) -> tuple[Pixels, Pixels]:
    """Ends on the same card that are no index: upside down, on its side, or off among the pips."""
    half, centre = (detection.bottom - detection.top) / 2, detection.centre
    if rng.random() < 0.25:
        half = [-half, half[::-1] * (1, -1), half[::-1] * (-1, 1)][rng.integers(3)]
    else:
        across, down = rng.uniform(-0.3, 2), rng.uniform(0.6, 2.5)
        centre = centre + (detection.right * across + detection.down * down) * detection.height
        half = half * rng.uniform(0.8, 1.5) * rng.choice([-1, 1])
    return centre - half, centre + half


def _views(examples: list[Example]) -> tuple[Pixels, Pixels]:
    """Crops, and the chances that each should be given. A misplaced one has no suit."""
    rng, named = np.random.default_rng(0), [(e, e.card) for e in examples if e.card]
    crops, wanted = [], []
    for number in range(_VIEWS + _MISPLACED_VIEWS):
        example, card = named[number % len(named)]
        chances, top, bottom = (
            np.zeros(_OUTPUTS, np.float32),
            example.detection.top,
            example.detection.bottom,
        )
        if number < _VIEWS:
            chances[[card.rank - 2, len(RANKS) + 1 + SUITS.index(card.suit)]] = 1
        else:
            chances[len(RANKS)], (top, bottom) = 1, _misplaced(rng, example.detection)
            astray = Detection(top, bottom, 0)
            if any(
                astray.is_at(e.detection) and astray.down @ e.detection.down > 0.5 for e in examples
            ):
                continue
        crops.append(_view(rng, example, top, bottom))
        wanted.append(chances)
    return np.array(crops), np.array(wanted)


def fit_deck(networks: Networks, examples: list[Example]) -> TaughtDeck:
    crops, wanted = _views(examples)
    parts = [networks.inspect(crops[at : at + _BATCH]) for at in range(0, len(crops), _BATCH)]
    scores, features = (np.vstack(part) for part in zip(*parts, strict=True))
    scale = np.sqrt(features.var(axis=0).sum()) / 10
    features /= scale
    counted = np.ones_like(wanted)
    counted[wanted[:, len(RANKS)] > 0, -len(SUITS) :] = 0

    def loss(flat: Pixels) -> tuple[float, Pixels]:
        weights = flat.reshape(-1, _OUTPUTS).astype(np.float32)
        chances = chances_of(scores + features @ weights)
        surprise = -float((wanted * np.log(chances + 1e-12)).sum()) / len(wanted)
        slope = features.T @ ((chances - wanted) * counted) / len(wanted)
        return surprise + _RESTRAINT * float(flat @ flat) / 2, slope.ravel() + _RESTRAINT * flat

    start = np.zeros(features.shape[1] * _OUTPUTS)
    best = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
    weights = best.x.reshape(-1, _OUTPUTS) / scale
    return TaughtDeck(networks.fingerprint, weights.astype(np.float32))
