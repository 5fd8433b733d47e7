"""Ink masks of ranks and suits, each drawn a little differently.

Text fonts alone are not enough: card makers draw their own flat-topped 3, box-shaped Q and
bare-stemmed 10, so half of the ranks come from pen strokes in those styles.
"""

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias, TypeVar

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import FLAT_THREE, Art, trim
from tableside.rules.cards import RANKS
from tableside.vision.reading.crops import Pixels

T = TypeVar("T")
Stroke: TypeAlias = list[tuple[float, float]]


def pick(rng: Generator, choices: Sequence[T]) -> T:
    return choices[int(rng.integers(len(choices)))]


@cache
def _circle(start: int, end: int) -> tuple[Pixels, Pixels]:
    angles = np.radians(np.linspace(start, end, 24))
    points = np.column_stack([np.cos(angles), np.sin(angles)])
    return np.sign(points), np.abs(points)


def _arc(
    centre: tuple[float, float], radii: tuple[float, float], degrees: tuple[int, int], boxy: float
) -> Stroke:
    """An arc of a superellipse; 0 degrees is east and 90 south."""
    directions, sizes = _circle(*degrees)
    return [(x, y) for x, y in (centre + directions * sizes**boxy * radii).tolist()]


def _rank_strokes(rng: Generator, rank: str) -> list[Stroke]:
    """A rank as pen strokes in the unit square."""
    u = rng.uniform
    boxy, slab = u(0.5, 1.0), pick(rng, (0, u(0.1, 0.22), u(0.1, 0.22)))
    bowl, hook = u(0.27, 0.35), u(0.18, 0.28)
    tick = slab * u(0.3, 1)

    def arc(x: float, y: float, rx: float, ry: float, start: int, end: int) -> Stroke:
        return _arc((x, y), (rx, ry), (start, end), boxy)

    def serifs(*places: tuple[float, float]) -> list[Stroke]:
        return [[(x - slab, y), (x + slab, y)] for x, y in places]

    def oval(x: float, rx: float) -> Stroke:
        cap = u(0.22, 0.5)
        upper = arc(x, cap, rx, cap, 180, 360)
        return [*upper, *arc(x, 1 - cap, rx, cap, 0, 180), upper[0]]

    belly = arc(0.5, 1 - bowl, 0.5, bowl, -110, int(u(140, 175)))
    six = [
        arc(0.5, 1 - bowl, 0.5, bowl, 0, 360),
        pick(
            rng,
            (
                [(0, 1 - bowl), *arc(0.5, hook, 0.5, hook, 180, int(u(300, 345)))],
                [(0, 1 - bowl), *arc(0.75, 0.55, 0.75, 0.55, 180, 272)],
            ),
        ),
    ]
    bar, stem, joint, gap = u(0.62, 0.76), u(0.68, 0.8), u(0.5, 0.68), u(0.28, 0.42)
    waist, peak = u(0.42, 0.5), pick(rng, (0, tick / 4, u(0, 0.15)))
    flag: Stroke = pick(rng, ([], [], [(-u(0.08, 0.18), u(0, 0.18))]))
    tails: list[Stroke] = [
        [(u(0.4, 0.6), u(0.6, 0.8)), (u(0.95, 1.2), u(1, 1.12))],
        [(u(-0.15, 0.1), 0.72), (0.4, 0.7), (0.75, 0.95), (1.15, u(0.9, 1.05))],
        [(0.5, 1), (0.65, 1.14), (1.05, 1.14)],
        [(u(-0.2, 0.3), u(0.55, 0.75)), (0.55, u(0.65, 0.8)), (0.8, 1.05), (u(1, 1.25), 1.05)],
        [(u(0.45, 0.6), u(0.65, 0.8)), (u(0.55, 0.75), u(1.1, 1.2))],
        [*arc(0.42, 0.85, 0.3, 0.2, 180, 360), (0.8, 1.05), (1.1, u(0.95, 1.1))],
    ]
    bars: list[Stroke] = [[(-tick * 0.6, y), (tick * 0.6, y)] for y in (0, 1)]
    shapes: dict[str, list[Stroke]] = {
        "2": [
            [
                *arc(0.5, hook, 0.48, hook, int(u(165, 200)), 395),
                *pick(rng, ([], [(0.1, 0.78)], [(0.25, 0.62), (0.03, 0.8)])),
                *[(0, 1), (1, 1), (1, 1 - tick)],
            ]
        ],
        "3": [
            [(0.05, tick), (0.05, 0), (0.95, 0), *belly]
            if rng.random() < 0.75
            else [*arc(0.48, 0.5 - bowl + 0.04, 0.44, 0.54 - bowl, 195, 450), *belly]
        ],
        "4": [
            *(
                [[(stem, 1), (stem, 0), (0, bar), (1, bar)]]
                if rng.random() < 0.85
                else [[(stem, 1), (stem, u(0, 0.35))], [(u(0.1, 0.45), 0), (0, bar), (1, bar)]]
            ),
            *serifs((stem, 1)),
        ],
        "5": [[(0.9, tick * 0.5), (0.9, 0), (u(0.05, 0.2), 0), (0.05, 1.1 - 2 * bowl), *belly]],
        "6": six,
        "7": [
            [(0, tick), (0, 0), (1, 0), (u(0.55, 0.68), 0.48), (0.38, 1)],
            *pick(rng, ([], [], serifs((0.38, 1)))),
        ],
        "8": [
            arc(0.5, waist / 2, u(0.4, 0.5), waist / 2, 0, 360),
            arc(0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2, 0, 360),
        ],
        "9": [[(1 - x, 1 - y) for x, y in stroke] for stroke in six],
        "T": [
            [*flag, (0, 0), (0, 1)],
            oval((1 + gap) / 2, (1 - gap) / 2),
            *pick(rng, ([], [], [], bars)),
        ],
        "J": [
            [(0.8, 0), *arc(0.4, 1 - hook, 0.4, hook, 0, int(u(150, 200)))],
            [(0.8 - slab * u(1, 2.2), 0), (0.8 + slab, 0)],
        ],
        "Q": [oval(0.5, 0.5), pick(rng, tails)],
        "K": [
            [(0.1, 0), (0.1, 1)],
            [(0.9, 0), (0.1, joint)],
            [(0.4, joint * 0.62), (0.92, 1)],
            *serifs((0.1, 0), (0.1, 1), (0.88, 0), (0.9, 1)),
        ],
        "A": [
            [(0.05, 1), (0.5 - peak, 0), (0.5 + peak, 0), (0.95, 1)],
            [(0.5 - 0.45 * bar, bar), (0.5 + 0.45 * bar, bar)],
            *serifs((0.05, 1), (0.95, 1)),
        ],
    }
    return shapes[rank]


def _penned_rank(rng: Generator, rank: str) -> Pixels:
    mask = np.zeros((110, 110), np.uint8)
    size = np.array([rng.uniform(42, 58) if rank == "T" else rng.uniform(30, 46), 64])
    lines = [np.asarray((np.array(s) * size + 18) * 8, np.int32) for s in _rank_strokes(rng, rank)]
    cv2.polylines(mask, lines, False, 255, int(rng.integers(3, 13)), cv2.LINE_AA, 3)
    if rng.random() < 0.4:  # thick stems and thin bars, or square ends
        return cv2.dilate(mask, np.ones((rng.integers(1, 3), rng.integers(2, 6)), np.uint8))
    return mask


def _drawn_suit(rng: Generator, suit: str) -> Pixels:
    u = rng.uniform
    mask = np.zeros((100, 100), np.uint8)

    def fill(half_widths: Pixels, ys: Pixels, x: float = 0.5) -> None:
        right = np.column_stack([x + half_widths, ys])
        left = np.column_stack([x - half_widths, ys])[::-1]
        outline = np.asarray((np.vstack([right, left]) * 76 + 12) * 8, np.int32)
        cv2.fillPoly(mask, [outline], 255, cv2.LINE_AA, 3)

    along = np.linspace(0, 1, 20)

    def lobe(x: float, y: float, rx: float, ry: float) -> None:
        fill(rx * np.sin(along * np.pi), y - ry * np.cos(along * np.pi), x)

    if suit == "d":
        ys = np.linspace(0, 1, 21)
        fill(0.5 * (1 - np.abs(2 * ys - 1)) ** u(0.8, 1.6), ys)
    elif suit == "c":
        radius, level = u(0.185, 0.275), u(0.5, 0.65)
        lobe(0.5, tall := radius * u(0.95, 1.2), radius, tall)
        lobe(radius, level, radius, radius)
        lobe(1 - radius, level, radius, radius)
        lobe(0.5, level - 0.06, u(0.06, 0.16), 0.17)
    else:
        length = 1.0 if suit == "h" else u(0.72, 0.92)
        rx, ry = u(0.245, 0.28), u(0.22, 0.31) * length
        for x in (rx, 1 - rx):
            lobe(x, length - ry, rx, ry)
        bulge = u(0.3, 0.9)
        smooth = along * along * (3 - 2 * along)
        widths = bulge * smooth + (1 - bulge) * np.sin(along * np.pi / 2)
        fill(0.5 * widths, along * (length - ry))
    if suit in "cs":
        fill(u(0.01, 0.055) + u(0.03, 0.26) * along ** u(1.5, 4), 0.55 + 0.45 * along)
    return mask[::-1] if suit == "h" else mask


def _reweighted(rng: Generator, mask: Pixels) -> Pixels:
    padded = np.pad(mask, 6)
    kernel = np.ones((rng.integers(1, 4), rng.integers(1, 5)), np.uint8)
    changed = (cv2.dilate if rng.random() < 0.6 else cv2.erode)(padded, kernel)
    intact = changed.sum() > 0.7 * padded.sum()
    return changed if intact else padded


def _reshaped(rng: Generator, mask: Pixels, sideways: float) -> Pixels:
    """Move the waist up or down, and swell or pinch the sides, as another designer would."""
    height, width = mask.shape
    y = np.linspace(-1, 1, height, dtype=np.float32)[:, None]
    x = np.linspace(-1, 1, width, dtype=np.float32)[None, :]
    lift, swell, squareness, lean = rng.normal(0, (0.07, 0.08, 0.08, sideways)).tolist()
    from_y = y + (lift + squareness * y) * (1 - y * y) + 0 * x
    from_x = x + (lean + swell * x) * (1 - x * x) + 0 * y
    return cv2.remap(
        mask, (from_x + 1) * (width - 1) / 2, (from_y + 1) * (height - 1) / 2, cv2.INTER_LINEAR
    )


def rank_glyph(rng: Generator, art: Art, rank: str) -> Pixels:
    """`rank` may also be any letter that the fonts were asked for."""
    source = rng.random()
    if source < 0.45 and rank in RANKS:
        return _reshaped(rng, trim(_penned_rank(rng, rank)), 0.04)
    from_deck = source < 0.62 and art.deck_glyphs.get(rank)
    letter = FLAT_THREE if rank == "3" and source > 0.88 else rank
    mask = pick(rng, from_deck or art.font_glyphs[letter])
    return _reshaped(rng, trim(_reweighted(rng, mask)), 0.04)


def suit_glyph(rng: Generator, art: Art, suit: str) -> Pixels:
    source = rng.random()
    if source < 0.5:
        return trim(_drawn_suit(rng, suit))
    mask = pick(rng, art.deck_glyphs[suit] if source < 0.8 else art.font_glyphs[suit])
    return _reshaped(rng, mask, 0) if rng.random() < 0.6 else mask
