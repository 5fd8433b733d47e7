"""Card faces from decks that no maker has printed."""

from dataclasses import dataclass
from itertools import pairwise

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.art import FOREIGN_RANKS, Art
from tableside.rendering.objects.glyphs import pick, rank_glyph, suit_glyph
from tableside.rules.cards import RANKS, Card
from tableside.vision.reading.crops import Pixels

Colour = tuple[float, float, float]

# Pip centres in the pip field: (column from -1 to 1, row from 0 to 1).
_CORNERS = [(x, y) for x in (-1.0, 1.0) for y in (0.0, 1.0)]
_SIX = [*_CORNERS, (-1, 0.5), (1, 0.5)]
_EIGHT = [(x, row / 3) for x in (-1.0, 1.0) for row in range(4)]
_PIPS: dict[int, list[tuple[float, float]]] = {
    2: [(0, 0), (0, 1)],
    3: [(0, 0), (0, 0.5), (0, 1)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0.5)],
    6: _SIX,
    7: [*_SIX, (0, 0.25)],
    8: [*_SIX, (0, 0.25), (0, 0.75)],
    9: [*_EIGHT, (0, 0.5)],
    10: [*_EIGHT, (0, 1 / 6), (0, 5 / 6)],
}


@dataclass(frozen=True)
class Style:
    """What the cards of one deck share. Lengths are fractions of the index's height."""

    card_height: float
    aspect: float
    rank_share: float
    rank_aspect: float
    gap: float
    suit_aspect: float
    margin: tuple[float, float]
    paper: Colour
    inks: dict[str, Colour]
    four_indices: bool
    wear: float = 0
    studio: bool = False  # made for cameras: a huge rank in one corner and a suit in the next

    @property
    def jumbo(self) -> bool:
        return self.card_height < 3.6


@dataclass(frozen=True)
class IndexBox:
    """Where an index is printed on a face: its rank and suit as (left, top, right, bottom)."""

    rank: tuple[float, float, float, float]
    suit: tuple[float, float, float, float]


def colour(rng: Generator, low: float = 0, high: float = 255) -> Colour:
    return rng.uniform(low, high), rng.uniform(low, high), rng.uniform(low, high)


def random_style(rng: Generator) -> Style:
    u = rng.uniform
    grey = u(5, 60)
    black, red = (grey + u(0, 30), grey + u(0, 8), grey), (u(10, 105), u(5, 75), u(135, 250))
    paper = (u(225, 255), u(240, 255), u(243, 255))
    if rng.random() < 0.1:  # cream, or yellowed
        paper = (u(165, 225), u(215, 240), u(230, 250))
    elif rng.random() < 0.015:
        paper, black = (grey, grey, grey), pick(rng, (paper, (u(60, 140), 190.0, 220.0)))
    inks = {"c": black, "d": red, "h": red, "s": black}
    if rng.random() < 0.08:
        green, blue = (u(20, 90), u(100, 170), u(0, 60)), (u(140, 235), u(40, 140), u(0, 50))
        orange = (u(0, 50), u(110, 175), u(215, 250))
        usual = {"c": green, "d": blue}
        inks |= pick(
            rng, (usual, usual, usual, {"c": blue, "d": orange}, {"c": green, "d": orange})
        )
    jumbo, studio = rng.random() < 0.25, rng.random() < 0.025
    return Style(
        card_height=u(1.08, 1.2) if studio else u(2.1, 3.5) if jumbo else u(3.7, 6.4),
        aspect=u(0.62, 0.74),
        rank_share=u(0.44, 0.64),
        rank_aspect=u(0.4, 0.92),
        gap=u(0.02, 0.15),
        suit_aspect=u(0.62, 1.08),
        margin=(u(0.04, 0.22), u(0.08, 0.3) * (0.7 if jumbo else 1)),
        paper=paper,
        inks=inks,
        four_indices=not jumbo and rng.random() < 0.12,
        wear=u(0.2, 1) if rng.random() < 0.18 else 0,
        studio=studio,
    )


def stamp(
    canvas: Pixels,
    mask: Pixels,
    centre: tuple[float, float],
    size: tuple[float, float],
    ink: Colour,
) -> tuple[float, float, float, float]:
    """Print a mask in ink, and return the box that it fills."""
    width, height = max(2, round(size[0])), max(2, round(size[1]))
    left, top = max(0, round(centre[0] - width / 2)), max(0, round(centre[1] - height / 2))
    patch = canvas[top : top + height, left : left + width]
    cover = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)
    if patch.size:
        share = cover[: patch.shape[0], : patch.shape[1]] * np.float32(1 / 255)
        inked = blank((patch.shape[1], patch.shape[0]), ink)
        patch[:] = cv2.blendLinear(patch, inked, 1 - share, share)
    return left, top, left + width, top + height


def blank(size: tuple[int, int], fill: Colour) -> Pixels:
    """A picture of one colour."""
    picture = np.empty((size[1], size[0], 3), np.uint8)
    cv2.rectangle(picture, (0, 0), size, fill, -1)
    return picture


def card_size(style: Style, index_px: float) -> tuple[int, int]:
    height = style.card_height * index_px
    return round(height * style.aspect), round(height)


def _draw_middle(
    rng: Generator, art: Art, face: Pixels, card: Card, pip: Pixels, ink: Colour, inset: float
) -> None:
    height, width = face.shape[:2]
    left = round(min(inset, width * 0.36))
    top = round(height * rng.uniform(0.07, 0.13) + max(0, left - width * 0.2))
    field_width, field_height = width - 2 * left, height - 2 * top
    pip_width = field_width * rng.uniform(0.27, 0.36)
    pip_size = (pip_width, pip_width * rng.uniform(1, 1.35))
    is_court = str(card)[0] in "JQK"
    if is_court:
        figure = cv2.resize(pick(rng, art.courts), (field_width, field_height))
        field = face[top : height - top, left : width - left]
        np.minimum(field, figure, out=field)
        if rng.random() < 0.5:
            for turn in (1, -1):  # a court's own large suit, beside its head
                at = np.array([pip_size[0] - field_width, pip_size[1] - field_height]) * 0.47 * turn
                centre = (width / 2 + at[0], height / 2 + at[1])
                stamp(face, pip[::turn], centre, pip_size, ink)
    elif card.rank in _PIPS:
        whole_pixels = [max(2, round(side)) for side in pip_size]
        pip = cv2.resize(pip, whole_pixels, interpolation=cv2.INTER_AREA)
        for column, row in _PIPS[card.rank]:
            x = width / 2 + column * (field_width - pip_size[0]) / 2
            y = top + pip_size[1] / 2 + row * (field_height - pip_size[1])
            stamp(face, pip[::-1] if row > 0.5 else pip, (x, y), pip_size, ink)
    else:
        grow = pick(rng, (1.0, rng.uniform(1, 2.8)))
        stamp(face, pip, (width / 2, height / 2), (pip_size[0] * grow, pip_size[1] * grow), ink)
    if rng.random() < (0.75 if is_court else 0.5 * (left > width * 0.27)):
        line = pick(rng, (ink, (120.0, 60.0, 30.0), (30.0, 30.0, 30.0)))
        cv2.rectangle(face, (left, top), (width - left, height - top), line, 1 + height // 250)


def wear_out(rng: Generator, face: Pixels, paper: Colour, wear: float, index_px: float) -> Pixels:
    """Rub ink away in patches, and add scratches and dirt."""
    height, width = face.shape[:2]
    cell = index_px * rng.uniform(0.05, 0.3)
    cells = (2 + int(height / cell), 2 + int(width / cell))
    noise = cv2.resize(rng.standard_normal(cells, np.float32), (width, height))
    rubbed = np.clip(noise - 1 + wear, 0, 0.75) * np.float32(wear)
    worn: Pixels = cv2.blendLinear(face, blank((width, height), paper), 1 - rubbed, rubbed)
    for _ in range(int(wear * 14)):
        start = rng.uniform(0, 1, 2) * (width, height)
        end = start + rng.normal(0, index_px * pick(rng, (0.02, 0.1, 1)), 2)
        mark = pick(rng, (paper, paper, (110.0, 140.0, 160.0), colour(rng, 90, 200)))
        cv2.line(worn, start.astype(int).tolist(), end.astype(int).tolist(), mark, 1, cv2.LINE_AA)
    return worn


def draw_joker(
    rng: Generator, art: Art, style: Style, index_px: float
) -> tuple[Pixels, list[IndexBox]]:
    """A joker, and the places on it that could pass for an index."""
    width, height = card_size(style, index_px)
    face, ink = blank((width, height), style.paper), pick(rng, tuple(style.inks.values()))
    word = pick(rng, ("JOKER", "JOKER", "JOKER", "\u2605JOKER", "J\u2605", "$", "\u2605", "JOLLY"))
    size = min(index_px * rng.uniform(0.3, 0.6), height / 7)
    letters = [pick(rng, art.font_glyphs[letter]) for letter in word]
    x, top = style.margin[0] * index_px + size / 2, style.margin[1] * index_px + size / 2
    _draw_middle(rng, art, face, Card(11, "s"), letters[0], ink, x + size)
    pitch, shape = size * rng.uniform(1.08, 1.3), (size * rng.uniform(0.6, 1), size)
    for _ in range(2):
        face = cv2.rotate(face, cv2.ROTATE_180)
        boxes = [stamp(face, m, (x, top + n * pitch), shape, ink) for n, m in enumerate(letters)]
    return face, [IndexBox(*pair) for pair in pairwise(boxes[:4])]


def _draw_studio_face(
    rng: Generator, art: Art, style: Style, card: Card, index_px: float
) -> tuple[Pixels, list[IndexBox]]:
    """Its "index" is a whole side: the rank at the top, and the far corner's suit below it."""
    width, height = card_size(style, index_px)
    face, ink = blank((width, height), style.paper), style.inks[card.suit]
    letter, pip = rank_glyph(rng, art, RANKS[card.rank - 2]), suit_glyph(rng, art, card.suit)
    tall, edge = index_px * rng.uniform(0.28, 0.38), (height - index_px) / 2
    x, wide = width * rng.uniform(0.23, 0.28), width * rng.uniform(0.27, 0.42)
    if rng.random() < 0.7:
        bars = (rng.random((1, 24)) < 0.5).astype(np.uint8) * 255
        code = (width * 0.28, height * 0.2)
        stamp(face, pick(rng, (bars, bars.T)), (width / 2, height / 2), code, (40, 40, 40))
    pip_size = (min(tall * rng.uniform(0.8, 1), width * 0.42), tall)
    for _ in range(2):
        face = cv2.rotate(face, cv2.ROTATE_180)
        rank = stamp(face, letter, (x, edge + tall / 2), (wide, tall), ink)
        suit = stamp(face, pip[::-1], (x, height - edge - tall / 2), pip_size, ink)
    return face, [IndexBox(rank, suit)]


def draw_face(
    rng: Generator, art: Art, style: Style, card: Card, index_px: float, *, foreign: bool = False
) -> tuple[Pixels, list[IndexBox]]:
    """A face, and where the indices along its top edge are. The lower ones are those turned."""
    if style.studio and not foreign:
        return _draw_studio_face(rng, art, style, card, index_px)
    width, height = card_size(style, index_px)
    face = blank((width, height), style.paper)
    ink, rank = style.inks[card.suit], RANKS[card.rank - 2]
    rank = pick(rng, FOREIGN_RANKS) if foreign else rank
    letter, pip = rank_glyph(rng, art, rank), suit_glyph(rng, art, card.suit)
    rank_height = style.rank_share * index_px
    suit_height = (1 - style.rank_share - style.gap) * index_px
    stretch = {"T": rng.uniform(1, 1.45), "J": rng.uniform(0.65, 1)}.get(rank, 1.0)
    rank_width = min(rank_height * style.rank_aspect * stretch, index_px * 0.7)
    rank_width *= rng.uniform(0.92, 1.08)
    suit_width = suit_height * style.suit_aspect * rng.uniform(0.92, 1.08)
    column = max(rank_width, suit_width)
    x, top = style.margin[0] * index_px + column / 2, style.margin[1] * index_px
    _draw_middle(rng, art, face, card, pip, ink, x + column / 2 + index_px * rng.uniform(0.02, 0.3))

    def draw_top_indices() -> list[IndexBox]:
        return [
            IndexBox(
                stamp(face, letter, (at, top + rank_height / 2), (rank_width, rank_height), ink),
                stamp(
                    face,
                    pip,
                    (at, top + index_px - suit_height / 2),
                    (suit_width, suit_height),
                    ink,
                ),
            )
            for at in ((x, width - x) if style.four_indices else (x,))
        ]

    draw_top_indices()
    face = cv2.rotate(face, cv2.ROTATE_180)
    return face, draw_top_indices()
