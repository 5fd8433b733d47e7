"""The backs of decks that no maker has printed."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import Art
from tableside.rendering.objects.faces import Style, blank, colour, stamp
from tableside.rendering.objects.glyphs import pick
from tableside.vision.reading.crops import Pixels


def _motifs(rng: Generator, art: Art, size: tuple[int, int]) -> Pixels:
    """Rows of one small figure, such as a suit, in the paper's colour."""
    across = int(rng.integers(3, 9))
    figure = pick(rng, art.font_glyphs[pick(rng, "cdhsdd\u2605O")])
    side = int(rng.integers(7, 16))
    cell = np.zeros((16, 16), np.uint8)
    cell[:side, :side] = cv2.resize(figure, (side, side), interpolation=cv2.INTER_AREA)
    cell = np.roll(cell, (16 - side) // 2, (0, 1))
    cell = np.vstack([cell, np.roll(cell, 8 * rng.integers(2), 1)])
    sheet = np.tile(cell, (round(across * 0.7), across))
    return np.asarray(1 - cv2.resize(sheet, size, interpolation=cv2.INTER_AREA) / 255)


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
            (rng.uniform(50, 110), rng.uniform(20, 60), rng.uniform(5, 35)),
            colour(rng, 0, 220),
            colour(rng, 10, 70),
            (rng.uniform(10, 50),) * 3,
        ),
    )
    border = round(width * rng.uniform(0.025, 0.11)) if rng.random() < 0.55 else 0
    inner = (width - 2 * border, height - 2 * border)
    if rng.random() < 0.1:
        art_back = cv2.resize(pick(rng, art.backs), size, interpolation=cv2.INTER_AREA)
        return np.ascontiguousarray(art_back[..., rng.permutation(3)])
    share = _motifs(rng, art, inner) if rng.random() < 0.3 else _pattern(rng, inner)
    blue, green, red = (part * 1.1 + rng.uniform(4, 25) for part in ink)
    tone_on_tone = (blue, green, red)
    light = pick(rng, (*[style.paper] * 4, tone_on_tone, tone_on_tone, colour(rng, 60)))
    back = blank(size, style.paper)
    back[border : height - border, border : width - border] = np.clip(
        light + (np.array(ink) - light) * share[..., None], 0, 255
    )
    for _ in range(pick(rng, (0, 0, 1, 2))):
        inset, line = border + round(width * rng.uniform(0, 0.1)), pick(rng, (ink, light))
        thickness = int(rng.integers(1, 2 + width // 40))
        cv2.rectangle(back, (inset, inset), (width - inset, height - inset), line, thickness)
    if rng.random() < 0.4:
        radius = round(width * rng.uniform(0.1, 0.3))
        for row in pick(rng, ((0.5,), (0.5,), (0.28, 0.72))):
            centre = (width // 2, round(height * row))
            cv2.circle(back, centre, radius, pick(rng, (ink, light)), pick(rng, (-1, -1, 2, 4)))
            emblem = pick(rng, art.font_glyphs[pick(rng, "cdhs\u2605&@B")])
            stamp(back, emblem, centre, (radius * 1.5,) * 2, pick(rng, (ink, light, colour(rng))))
    return back
