"""Poker chips, singly and in stacks."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.faces import Colour, blank, colour
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.objects.props import heading, whole
from tableside.rendering.sprites import cut_out
from tableside.vision.reading.crops import Pixels

CHIP_MM = 39
_WHITE: Colour = (232, 236, 238)
_DRAWN_PX = 96


def draw_top(rng: Generator, body: Colour) -> Pixels:
    """A chip's face, in a design of its own. Its corners are to be cut away."""
    centre, radius = (_DRAWN_PX // 2,) * 2, _DRAWN_PX // 2
    spot = pick(rng, (_WHITE, _WHITE, colour(rng))) if min(body) < 190 else colour(rng, 0, 170)
    top, spots = blank((_DRAWN_PX, _DRAWN_PX), body), pick(rng, (3, 4, 6, 6, 8, 8, 12))

    def ring(outer: float, inner: float, count: int, share: float, ink: Colour) -> None:
        for start in np.arange(count) * 360 / count:
            axes = (round(radius * outer),) * 2
            cv2.ellipse(top, centre, axes, start, 0, 360 / count * share, ink, -1, cv2.LINE_AA)
        cv2.circle(top, centre, round(radius * inner), body, -1, cv2.LINE_AA)

    ring(1.1, rng.uniform(0.68, 0.84), spots, rng.uniform(0.2, 0.55), spot)
    if rng.random() < 0.5:
        for start in (np.arange(spots) + 0.7) * 360 / spots:
            at = whole(centre + heading(start) * radius * 0.82)
            cv2.circle(top, at, radius // 11, spot, -1, cv2.LINE_AA)
    if rng.random() < 0.6:
        ring(0.66, 0.58, spots * 2, rng.uniform(0.4, 1), pick(rng, (spot, colour(rng))))
    if rng.random() < 0.7:
        inlay = pick(rng, (_WHITE, _WHITE, colour(rng)))
        cv2.circle(top, centre, round(radius * rng.uniform(0.4, 0.6)), inlay, -1, cv2.LINE_AA)
        text, ink = pick(rng, ("5", "25", "$", "100", "1K")), pick(rng, (body, colour(rng, 0, 60)))
        cv2.putText(top, text, (48 - 8 * len(text), 57), cv2.FONT_HERSHEY_SIMPLEX, 0.8, ink, 2)
    return top


def draw_stack(rng: Generator, top: Pixels, diameter: int, chips: int, lean: float) -> Pixels:
    """Each chip lies `lean` of a diameter above the last, as a camera off to one side sees it."""
    step = lean * diameter
    size = (diameter + 4, diameter + 4 + round(step * (chips - 1)))
    picture, mask = blank(size, tuple(top[0, 0].tolist())), np.zeros(size[::-1], np.uint8)
    small = cv2.resize(top, (diameter, diameter), interpolation=cv2.INTER_AREA)
    disc = cv2.circle(np.zeros_like(small[..., 0]), (diameter // 2,) * 2, diameter // 2, 255, -1)
    for chip in range(chips):
        turn = cv2.getRotationMatrix2D((diameter / 2 - 0.5,) * 2, rng.uniform(0, 360), 1)
        turned = cv2.warpAffine(small, turn, small.shape[:2], borderMode=cv2.BORDER_REPLICATE)
        shade = 1 if chip == chips - 1 else rng.uniform(0.6, 0.9)
        x, y = int(rng.integers(1, 4)), 2 + round(step * (chips - 1 - chip))
        region = np.s_[y : y + diameter, x : x + diameter]
        cv2.copyTo(cv2.convertScaleAbs(turned, alpha=shade), disc, picture[region])
        mask[region] |= disc
    return cut_out(picture, mask)
