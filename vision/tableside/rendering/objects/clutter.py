"""Things that lie on a table, or are printed on it, and are neither cards, chips nor hands."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects import props
from tableside.rendering.objects.art import Art
from tableside.rendering.objects.faces import blank, colour, stamp
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.objects.props import smooth_noise, whole
from tableside.rendering.sprites import card_sprite, cut_out
from tableside.vision.reading.crops import Pixels


def _mottled(rng: Generator, size: tuple[int, int], low: float, high: float) -> Pixels:
    """Patches of a few colours, with ragged edges."""
    picture = blank(size, colour(rng, low, high))
    for _ in range(rng.integers(1, 4)):
        across, down = np.exp(rng.uniform(1, 3.2, 2)).astype(int)
        share = smooth_noise(rng, (across, down), size) * rng.uniform(0.3, 6) - rng.uniform(0, 2)
        share = share.clip(0, 1)
        picture = cv2.blendLinear(picture, blank(size, colour(rng, low, high)), 1 - share, share)
    return picture


def draw_ground(rng: Generator, art: Art, side: int, card_px: float) -> Pixels:
    """A surface with what is printed on it, and perhaps the table's edge."""
    if rng.random() < 0.45:  # a card room's cloth
        cloth = np.array(pick(rng, props.FELTS)) * rng.uniform(0.6, 1.4) + rng.normal(0, 10, 3)
        picture = blank((side, side), tuple(cloth.clip(0, 255).tolist()))
    else:
        picture = props.surface(rng, side)
    if rng.random() < 0.08:  # a patterned cloth or carpet
        picture = cv2.addWeighted(picture, 0.5, _mottled(rng, (side, side), 0, 255), 0.5, 0)
    base = np.array(cv2.mean(picture)[:3])
    if rng.random() < 0.15:  # suits woven into the cloth
        tone = tuple((base * rng.uniform(0.75, 1.3) + rng.uniform(0, 20)).clip(0, 255).tolist())
        pitch = card_px * rng.uniform(0.25, 1.1)
        for x, y in np.ndindex((min(9, int(side / pitch) + 1),) * 2):
            glyph = pick(rng, art.font_glyphs[pick(rng, "cdhs")])
            stamp(picture, glyph, (x * pitch, y * pitch), (pitch * 0.65,) * 2, tone)
    if rng.random() < 0.12:  # planks, seams or a grid
        tone, turn = (
            tuple((base * rng.uniform(0.3, 0.8)).tolist()),
            props.heading(rng.uniform(0, 180)),
        )
        for offset in np.arange(-side, 2 * side, card_px * rng.uniform(0.3, 1.6)):
            for way in (turn, turn[::-1] * (1, -1))[: rng.integers(1, 3)]:
                at, along = way * offset, way[::-1] * (-2 * side, 2 * side)
                cv2.line(picture, whole(at - along), whole(at + along), tone, 2, cv2.LINE_AA)
    if rng.random() < 0.1:  # boxes for the board
        at, angle, ink = rng.uniform(0, side, 2), rng.uniform(0, 180), colour(rng, 60)
        for place in range(-2, 3):
            middle = whole(at + props.heading(angle) * place * card_px * 0.95)
            box = cv2.boxPoints((middle, (card_px * 0.8, card_px * 1.08), angle)).astype(np.int32)
            cv2.polylines(picture, [box], True, ink, int(rng.integers(1, 5)), cv2.LINE_AA)
    if rng.random() < 0.4:
        props.draw_print(rng, art, picture)
    for _ in range(pick(rng, (0, 0, 0, 1, 2))):  # a rail, a mat or the floor
        radius = side * rng.uniform(0.8, 6)
        centre = rng.uniform(0, side, 2) + props.heading(rng.uniform(0, 360)) * radius
        thickness = pick(rng, (-1, round(card_px * rng.uniform(0.2, 1.6))))
        mask = cv2.circle(
            np.zeros((side, side), np.uint8), whole(centre), round(radius), 1, thickness
        )
        other = pick(rng, (props.surface(rng, side), blank((side, side), colour(rng, 8, 45))))
        cv2.copyTo(other, mask, picture)
    return picture


def draw_thing(rng: Generator, art: Art, card_px: float) -> Pixels:
    """A phone, a banknote, a napkin, a glass, a pen or a chequered sheet."""
    kind = rng.integers(7)

    def sized(width: float, length: float) -> tuple[int, int]:
        return max(8, round(card_px * width)), max(8, round(card_px * length))

    if kind == 0:
        return card_sprite(props.draw_phone(rng, art, sized(rng.uniform(0.75, 0.95), 1.75)))
    if kind in (1, 2):
        size = sized(rng.uniform(1.35, 1.9), rng.uniform(0.68, 0.9))
        ink = _mottled(rng, size, 40, 230)
        picture = cv2.addWeighted(ink, 0.55, blank(size, colour(rng, 200)), 0.45, 0)
        picture[:, : round(size[0] * rng.uniform(0, 0.35))] = colour(rng, 190, 240)
        for _ in range(rng.integers(2, 6)):
            at, letter_px = rng.uniform(0, 0.8, 2) * size, size[1] * rng.uniform(0.04, 0.3)
            props.draw_text(rng, art, picture, at, letter_px, colour(rng, 20, 170))
    elif kind == 3:
        size = sized(*rng.uniform(1.7, 3, 2))
        squares = rng.integers(0, 2, (*rng.integers(4, 14, 2), 1)) * rng.uniform(120, 220) + 25
        grid = cv2.resize(np.repeat(squares, 3, 2).astype(np.uint8), size, interpolation=0)
        picture = pick(rng, (grid, blank(size, colour(rng)), _mottled(rng, size, 0, 255)))
    elif kind == 4:
        size = sized(*pick(rng, ((0.12, 1.6), (0.28, 0.9), (0.2, 0.2), (0.35, 1.6))))
        picture = pick(rng, (blank(size, colour(rng)), blank(size, colour(rng, 215))))
    else:
        size = sized(*np.full(2, rng.uniform(0.2, 0.9)))
        picture, centre = _mottled(rng, size, 0, 255), (size[0] // 2,) * 2
        for share in sorted(rng.uniform(0.2, 0.5, rng.integers(3)), reverse=True):
            cv2.circle(picture, centre, round(size[0] * share), colour(rng), -1, cv2.LINE_AA)
        disc = cv2.circle(np.zeros(size, np.uint8), centre, centre[0] - 1, 255, -1, cv2.LINE_AA)
        return cut_out(picture, disc)
    return cut_out(picture, np.full(picture.shape[:2], 255, np.uint8))
