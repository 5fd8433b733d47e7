"""The backs of decks that no maker has printed."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.training.art import Art
from tableside.training.faces import Style, blank, colour
from tableside.training.glyphs import pick
from tableside.vision.crops import Pixels


def _pattern(rng: Generator, size: tuple[int, int]) -> Pixels:
    """How much ink lies at each pixel of a back, from 0 to 1."""
    width, height = size
    y, x = np.ogrid[-height / 2 : height - height / 2, -width / 2 : width - width / 2]
    y, x = y[:height].astype(np.float32), x[:, :width].astype(np.float32)
    pitch = np.float32(2 * np.pi / (height * rng.uniform(0.018, 0.11)))
    slope, kind = np.float32(rng.uniform(0.5, 1)), rng.random()
    wave: Pixels
    if kind < 0.3:  # lattice
        wave = np.minimum(np.cos((x + y * slope) * pitch), np.cos((x - y * slope) * pitch)) + 0.7
    elif kind < 0.45:
        wave = np.cos(x * pitch) * np.cos(y * pitch * slope) + rng.uniform(0, 0.5)
    elif kind < 0.55:
        wave = np.cos((x * rng.integers(2) + y * slope) * pitch) + 0.5
    elif kind < 0.85:  # filigree, mirrored like an engraved back
        cells = int(rng.integers(7, 30))
        quarter = rng.normal(rng.uniform(0, 0.7), 1, (cells * 3 // 2, cells)).astype(np.float32)
        half = np.hstack([quarter, quarter[:, ::-1]])
        wave = cv2.resize(np.vstack([half, half[::-1]]), size, interpolation=cv2.INTER_CUBIC)
    else:
        wave = np.ones((height, width), np.float32)
    return np.asarray(np.clip(wave * 3 + 0.5, rng.uniform(0, 0.7) * rng.integers(2), 1))


def draw_back(rng: Generator, art: Art, style: Style, size: tuple[int, int]) -> Pixels:
    width, height = size
    ink = pick(
        rng,
        (
            (rng.uniform(10, 90), rng.uniform(10, 60), rng.uniform(120, 235)),
            (rng.uniform(90, 200), rng.uniform(20, 110), rng.uniform(0, 60)),
            colour(rng, 0, 190),
            colour(rng, 10, 70),
        ),
    )
    border = round(width * rng.uniform(0.025, 0.11)) if rng.random() < 0.78 else 0
    inner = (width - 2 * border, height - 2 * border)
    if rng.random() < 0.25:
        art_back = cv2.resize(
            pick(rng, pick(rng, (art.backs, art.backs, art.courts))),
            size,
            interpolation=cv2.INTER_AREA,
        )
        return np.ascontiguousarray(art_back[..., rng.permutation(3)])
    share = _pattern(rng, inner)[..., None]
    light = np.array(style.paper if rng.random() < 0.8 else colour(rng, 60), np.float32)
    back = blank(size, style.paper)
    back[border : height - border, border : width - border] = (
        light + (np.array(ink) - light) * share
    )
    for _ in range(rng.integers(3)):
        inset, line = border + round(width * rng.uniform(0, 0.1)), pick(rng, (ink, style.paper))
        thickness = int(rng.integers(1, 2 + width // 40))
        cv2.rectangle(back, (inset, inset), (width - inset, height - inset), line, thickness)
    if rng.random() < 0.4:
        radius, line = round(width * rng.uniform(0.1, 0.28)), pick(rng, (ink, style.paper))
        cv2.circle(back, (width // 2, height // 2), radius, line, pick(rng, (-1, 2, 4)))
    return back
