"""How far the reader's word can be trusted, on rendered decks that it never trained on.

python benchmarks/reading.py calibration    right and wrong against the chance that it gives
python benchmarks/reading.py heights        against the height of the index
"""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

import click
import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import UNSEEN_DECKS, Deck
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.optics import photograph
from tableside.rendering.recordings.conditions import Conditions, printed_deck
from tableside.rendering.scenes.spreads import render_spread
from tableside.rules.cards import DECK
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import SURE, pair_corners
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import read_indices

_IN_A_FAN = 4
_DRAWN_PX = 44  # then shrunk, so that every height has the same art
_SEARCHED_PX = 20
_CAMERA_PX = 20  # the lens blurs as it would for an index of this height, whatever the height
_HEIGHTS = (10, 12, 14, 16, 18, 20, 24, 28, 36)
_THRESHOLDS = (0.5, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_MOST_WRONG = 0.001


@dataclass(frozen=True)
class Reading:
    chance: float
    right: bool


def _decks(rng: Generator) -> list[tuple[Deck, int]]:
    styles = (Conditions(), Conditions(wear=0.5))
    return [printed_deck(rng, name, style) for name in UNSEEN_DECKS for style in styles]


def _in_good_light(rng: Generator, fan: Pixels) -> Pixels:
    seen = cv2.GaussianBlur(fan, (0, 0), 0.6) + rng.normal(0, 2, fan.shape)
    _, jpeg = cv2.imencode(
        ".jpg", seen.clip(0, 255).astype(np.uint8), [cv2.IMWRITE_JPEG_QUALITY, 85]
    )
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _read_fans(
    rng: Generator, decks: list[tuple[Deck, int]], fans: int, heights: tuple[int, ...], harsh: bool
) -> Iterator[Reading]:
    """The best reading of each card that is named. Only a fan's top card shows both corners."""
    networks = Networks(threads=1)
    for _ in range(fans):
        (deck, printed_px), height = pick(rng, decks), pick(rng, heights)
        cards = [DECK[place] for place in rng.choice(len(DECK), _IN_A_FAN, replace=False)]
        card_px = deck.back.shape[0] * _DRAWN_PX / printed_px
        fan = render_spread(rng, deck, cards, card_px, in_a_row=_IN_A_FAN, step=0.4, askew=5)
        shrink = height / _DRAWN_PX
        fan = cv2.resize(fan, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        picture = photograph(rng, fan, _CAMERA_PX) if harsh else _in_good_light(rng, fan)
        detections = networks.find(picture, _SEARCHED_PX / height)
        faces = [
            face
            for face in pair_corners(read_indices(networks, picture, detections))
            if face.trusted
        ]
        for card in {face.card for face in faces}:
            chance = max(float(face.chances.max()) for face in faces if face.card == card)
            yield Reading(chance, card in cards)


def _row(readings: list[Reading], cards: int, threshold: float) -> tuple[str, float]:
    sure = [reading.right for reading in readings if reading.chance >= threshold]
    wrong = sure.count(False) / cards
    return f"{sum(sure) / cards:6.1%} read and sure, {wrong:.2%} sure and wrong", wrong


@click.group()
def main() -> None:
    pass


@main.command()
@click.option("--fans", default=2000)
def calibration(fans: int) -> None:
    rng = np.random.default_rng(1)
    readings = list(_read_fans(rng, _decks(rng), fans, (18, 20, 24, 28, 36), harsh=True))
    enough = []
    for low, high in zip(_THRESHOLDS, (*_THRESHOLDS[1:], 1.01), strict=True):
        band = [reading.right for reading in readings if low <= reading.chance < high]
        row, wrong = _row(readings, fans * _IN_A_FAN, low)
        enough += [low] * (wrong < _MOST_WRONG)
        click.echo(f"from {low:.2f}: {row}; up to the next, {sum(band)} of {len(band)} are right")
    click.echo(f"Under {_MOST_WRONG:.1%} wrong from {min(enough, default=None)}; in use: {SURE}")


@main.command()
@click.option("--fans", default=150, help="At each height.")
@click.option("--harsh", is_flag=True, help="Blur, glare, dim light and heavy compression.")
def heights(fans: int, harsh: bool) -> None:
    rng = np.random.default_rng(2)
    decks = _decks(rng)
    for height in _HEIGHTS:
        readings = list(_read_fans(deepcopy(rng), decks, fans, (height,), harsh))
        click.echo(f"{height} px: {_row(readings, fans * _IN_A_FAN, SURE)[0]}")


if __name__ == "__main__":
    main()
