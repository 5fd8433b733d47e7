"""What lies under and around the cards: surfaces, print, chips, hands."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import LETTERS, Art
from tableside.rendering.objects.faces import Colour, blank, colour, stamp
from tableside.rendering.objects.glyphs import pick
from tableside.rules.cards import RANKS, SUITS
from tableside.vision.reading.crops import Pixels, Point

FELTS: tuple[Colour, ...] = (
    (60, 110, 25),
    (45, 85, 30),
    (130, 75, 25),
    (45, 35, 120),
    (55, 48, 50),
    (95, 100, 20),
)
SKINS: tuple[Colour, ...] = ((160, 185, 232), (125, 160, 212), (85, 120, 175), (55, 75, 115))
CHIP_COLOURS: tuple[Colour, ...] = (
    (40, 40, 200),
    (70, 150, 40),
    (170, 80, 30),
    (30, 30, 30),
    (230, 235, 235),
)
_WOOD: Colour = (110, 155, 195)


def whole(point: Point) -> tuple[int, int]:
    return round(point[0]), round(point[1])


def heading(degrees: float) -> Point:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def smooth_noise(rng: Generator, cells: tuple[int, int], size: tuple[int, int]) -> Pixels:
    """Noise of unit spread that varies about once a cell."""
    grid = rng.standard_normal((cells[1], cells[0]), np.float32)
    return cv2.resize(grid, size, interpolation=cv2.INTER_CUBIC)


def surface(rng: Generator, side: int) -> Pixels:
    """Felt, wood, carpet or a plain desk."""
    level = rng.uniform(15, 245)
    base = pick(rng, (pick(rng, FELTS), _WOOD, (level, level, level), colour(rng)))
    picture = blank((side, side), base).astype(np.float32) * rng.uniform(0.7, 1.15)
    for _ in range(rng.integers(1, 4)):
        cells = np.exp(rng.uniform(np.log(3), np.log(side), 2)).astype(int)
        grain = smooth_noise(rng, (cells[0], cells[pick(rng, (0, 1))]), (side, side))
        picture += grain[..., None] * rng.exponential(7)
    if rng.random() < 0.15:  # weave, checks or a keyboard's grid
        tile = rng.standard_normal((*rng.integers(2, 6, 2), 1), np.float32) * rng.uniform(5, 45)
        tile = np.kron(tile, np.ones((*rng.integers(1, 7, 2), 1), np.float32))
        picture += np.tile(tile, (side // len(tile) + 1, side // tile.shape[1] + 1, 1))[
            :side, :side
        ]
    return np.asarray(np.clip(picture, 0, 255), np.uint8)


def draw_text(
    rng: Generator, art: Art, picture: Pixels, corner: Point, size: float, ink: Colour
) -> None:
    """A few lines, in which one character often stands over another as a rank does over a suit."""
    pitch = np.array([rng.uniform(0.7, 1.6), rng.uniform(1.1, 1.6)]) * size
    for row, column in np.ndindex(int(rng.integers(1, 5)), int(rng.integers(1, 5))):
        x, y = np.abs(corner) + pitch * (column, row)
        glyph = pick(rng, art.font_glyphs[pick(rng, pick(rng, (LETTERS, LETTERS, RANKS)))])
        stamp(picture, glyph, (x, y), (size * 0.65, size), ink)


def draw_phone(rng: Generator, art: Art, size: tuple[int, int]) -> Pixels:
    """A phone, lit or dark; in white, a note or a card box."""
    body, screen = (
        colour(rng, 5, 45),
        pick(rng, (colour(rng, 5, 40), colour(rng), colour(rng, 220))),
    )
    phone, rim = blank(size, pick(rng, (body, body, screen))), 2 + size[0] // 25
    phone[rim:-rim, rim:-rim] = screen
    for _ in range(rng.integers(3)):
        ink = (30, 30, 30) if sum(screen) > 380 else (235, 235, 235)
        at, letter_px = rng.uniform(0.1, 0.6, 2) * size, size[0] * rng.uniform(0.07, 0.25)
        draw_text(rng, art, phone, at, letter_px, pick(rng, (ink, ink, (40, 40, 200))))
    return phone


def draw_print(rng: Generator, art: Art, picture: Pixels) -> None:
    """Lines, boxes, lettering and lone suits, as a printed layout has."""
    side = picture.shape[0]
    for _ in range(rng.integers(0, 6)):
        ink = pick(rng, (colour(rng), colour(rng, 200), colour(rng, 0, 50)))
        start, end = rng.uniform(-20, side + 20, (2, 2))
        kind, thickness = rng.integers(6), int(rng.integers(1, 5))
        if kind == 0:
            cv2.line(picture, whole(start), whole(end), ink, thickness, cv2.LINE_AA)
        elif kind == 1:
            box = cv2.boxPoints((whole(start), whole(rng.uniform(30, 160, 2)), rng.uniform(0, 90)))
            cv2.polylines(picture, [box.astype(np.int32)], True, ink, thickness, cv2.LINE_AA)
        elif kind == 2:
            radius = int(rng.integers(5, 90))
            cv2.circle(picture, whole(start), radius, ink, pick(rng, (-1, thickness)), cv2.LINE_AA)
        elif kind == 3 and rng.random() < 0.5:
            cv2.rectangle(picture, whole(start), whole(end), colour(rng, 170), -1)
        elif kind == 4:
            draw_text(rng, art, picture, start, rng.uniform(6, 28), ink)
        else:
            size, names = rng.uniform(8, 36), pick(rng, (RANKS, RANKS, SUITS))
            for place in range(rng.integers(1, 6)):
                centre = (abs(start[0]) + place * size, abs(start[1]))
                glyph = pick(rng, art.font_glyphs[pick(rng, names)])
                stamp(picture, glyph, centre, (size * 0.8, size), ink)


def draw_chip(picture: Pixels, centre: Point, radius: float, body: Colour, turn: float) -> None:
    spots = (240, 240, 240) if min(body) < 200 else (150, 60, 30)
    at, outer, inner = whole(centre), round(radius), round(radius * 0.76)
    cv2.circle(picture, at, outer + 1, tuple(part * 0.5 for part in body), -1, cv2.LINE_AA)
    cv2.circle(picture, at, outer, body, -1, cv2.LINE_AA)
    for start in range(0, 360, 60):
        cv2.ellipse(picture, at, (outer, outer), turn, start, start + 22, spots, -1, cv2.LINE_AA)
    cv2.circle(picture, at, inner, body, -1, cv2.LINE_AA)
    cv2.circle(picture, at, round(radius * 0.55), spots, max(1, outer // 14), cv2.LINE_AA)


def draw_hand(
    picture: Pixels, tip: Point, towards_body: float, length: float, skin: Colour, sleeve: Colour
) -> None:
    """A hand `length` long from fingertip to wrist, and its arm."""
    back, side = heading(towards_body) * length, heading(towards_body + 90) * length
    crease = (skin[0] * 0.72, skin[1] * 0.72, skin[2] * 0.78)

    def limb(start: Point, end: Point, width: float, fill: Colour) -> None:
        thickness = max(1, round(width * length))
        cv2.line(picture, whole(tip + start), whole(tip + end), fill, thickness, cv2.LINE_AA)

    for across, short in ((-0.2, 0.1), (-0.07, 0.02), (0.06, 0.03), (0.19, 0.14), (-0.36, 0.42)):
        fingertip, knuckle = back * short + side * across, back * (0.55 + short / 2)
        limb(fingertip, knuckle + side * across * 0.7, 0.115, crease)
        limb(fingertip, knuckle + side * across * 0.7, 0.09, skin)
    limb(back * 0.62, back * 0.8, 0.44, skin)
    limb(back * 0.8, back * 1.5, 0.32, skin)
    limb(back * 1.5, back * 5, 0.42, sleeve)
