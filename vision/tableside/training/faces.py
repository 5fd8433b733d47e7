"""Card faces and backs from decks that no maker has printed."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rules.cards import RANKS, Card
from tableside.training.art import Art
from tableside.training.glyphs import pick, rank_glyph, suit_glyph
from tableside.vision.crops import Pixels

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
    black, red = (grey + u(0, 25), grey + u(0, 8), grey), (u(10, 95), u(5, 70), u(165, 250))
    inks = {"c": black, "d": red, "h": red, "s": black}
    if rng.random() < 0.04:
        inks |= {"c": (u(20, 70), u(110, 160), u(0, 40)), "d": (u(160, 230), u(50, 110), u(0, 40))}
    jumbo = rng.random() < 0.2
    return Style(
        card_height=u(2.4, 3.5) if jumbo else u(3.8, 5.8),
        aspect=u(0.62, 0.74),
        rank_share=u(0.47, 0.62),
        rank_aspect=u(0.45, 0.85),
        gap=u(0.025, 0.13),
        suit_aspect=u(0.7, 1.05),
        margin=(u(0.04, 0.22), u(0.08, 0.3) * (0.7 if jumbo else 1)),
        paper=(u(225, 255), u(240, 255), u(243, 255)),
        inks=inks,
        four_indices=not jumbo and rng.random() < 0.07,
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
    share = cover[: patch.shape[0], : patch.shape[1], None] * np.float32(1 / 255)
    patch[:] = patch * (1 - share) + np.array(ink, np.float32) * share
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
    elif card.rank in _PIPS:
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


def draw_face(
    rng: Generator, art: Art, style: Style, card: Card, index_px: float
) -> tuple[Pixels, list[IndexBox]]:
    """A face, and where the indices along its top edge are. The lower ones are those turned."""
    width, height = card_size(style, index_px)
    face = blank((width, height), style.paper)
    ink, rank = style.inks[card.suit], RANKS[card.rank - 2]
    letter, pip = rank_glyph(rng, art, rank), suit_glyph(rng, art, card.suit)
    rank_height = style.rank_share * index_px
    suit_height = (1 - style.rank_share - style.gap) * index_px
    stretch = {"T": rng.uniform(1, 1.45), "J": rng.uniform(0.65, 1)}.get(rank, 1.0)
    rank_width = min(rank_height * style.rank_aspect * stretch, index_px * 0.66)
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
    if rng.random() < 0.2:
        art_back = cv2.resize(pick(rng, art.backs), size, interpolation=cv2.INTER_AREA)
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
