"""Still pictures of a deck laid out in rows, as for teaching it or checking it."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects import props
from tableside.rendering.objects.art import Deck
from tableside.rendering.objects.faces import blank
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.scenes.placing import lay_card, placement, rotation
from tableside.rules.cards import DECK, SUITS, Card
from tableside.vision.reading.crops import Pixels

NEW_DECK_ORDER = tuple(sorted(DECK, key=lambda card: (SUITS.index(card.suit), card.low_rank)))
_OVERSAMPLE = 1.5


def render_spread(
    rng: Generator,
    deck: Deck,
    cards: Sequence[Card | None],
    card_px: float,
    *,
    in_a_row: int = 13,
    step: float = 0.4,
    askew: float = 3,
) -> Pixels:
    """Cards `card_px` tall and `step` of a width apart, before any camera. None is a joker."""
    scale = card_px * _OVERSAMPLE / deck.back.shape[0]
    width = card_px * deck.back.shape[1] / deck.back.shape[0]
    rows, pitch = -(-len(cards) // in_a_row), np.array([width * step, card_px * 1.2])
    size = pitch * (in_a_row - 1, rows - 1) + card_px * 1.5
    picture = blank((round(size[0]), round(size[1])), pick(rng, props.FELTS))
    for place, card in enumerate(cards):
        face = deck.faces[card] if card else deck.joker
        face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        at = card_px * 0.75 + pitch * divmod(place, in_a_row)[::-1] + rng.normal(0, card_px / 80, 2)
        linear = rotation(rng.normal(0, askew)) / _OVERSAMPLE
        matrix = placement(linear, np.array(face.shape[1::-1]) / 2, at)
        lay_card(picture, cv2.convertScaleAbs(face, alpha=0.86, beta=16), matrix, 0.45)
    return picture
