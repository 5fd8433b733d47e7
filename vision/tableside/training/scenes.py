"""Labelled training scenes: a few cards on a surface, as a camera would see them."""

from dataclasses import dataclass, field

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rules.cards import DECK, Card
from tableside.training import props
from tableside.training.art import Art
from tableside.training.faces import IndexBox, card_size, colour, draw_back, draw_face, random_style
from tableside.training.glyphs import pick
from tableside.training.optics import photograph
from tableside.training.placing import lay_card, placement, rotation, transform
from tableside.vision.crops import Pixels, Point

SIDE = 192
INDEX_PX = (15.0, 50.0)
_OVERSAMPLE = 1.5
_BACK_CORNER_SHARE = 0.2  # of the card's height, so about the size of a standard index
_PROP = 255  # in the map of what lies on top
_GRID = np.array([(x, y) for x in np.linspace(0.08, 0.92, 6) for y in np.linspace(0.08, 0.92, 6)])


@dataclass(frozen=True)
class Mark:
    """An index, or with no card the corner of a back. `visible` is the share that shows."""

    card: Card | None
    top: Point
    bottom: Point
    visible: float


@dataclass(frozen=True)
class _Printed:
    layer: int
    card: Card | None
    ends: Pixels
    parts: list[Pixels]


@dataclass
class _Table:
    picture: Pixels
    uppermost: Pixels
    printed: list[_Printed] = field(default_factory=list)
    layers: int = 0

    def lay(self, card: Pixels, matrix: Pixels, shadow: float) -> None:
        self.layers += 1
        corners = lay_card(self.picture, card, matrix, shadow)
        cv2.fillConvexPoly(self.uppermost, corners.round().astype(np.int32), self.layers)

    def note_index(self, card: Card, box: IndexBox, matrix: Pixels) -> None:
        rank, suit = np.reshape(box.rank, (2, 2)) - 0.5, np.reshape(box.suit, (2, 2)) - 0.5
        ends = np.array([(rank[:, 0].mean(), rank[0, 1]), (suit[:, 0].mean(), suit[1, 1])])
        parts = [transform(matrix, part[0] + _GRID * (part[1] - part[0])) for part in (rank, suit)]
        self.printed.append(_Printed(self.layers, card, transform(matrix, ends), parts))

    def note_back_corners(self, size: tuple[int, int], matrix: Pixels) -> None:
        reach = size[1] * _BACK_CORNER_SHARE / np.sqrt(2)
        for corner in np.array([(0, 0), (1, 0), (1, 1), (0, 1)]):
            tip, inward = corner * size, (1 - 2 * corner) * reach
            ends = transform(matrix, np.array([tip, tip + inward]))
            part = transform(matrix, tip + _GRID * inward)
            self.printed.append(_Printed(self.layers, None, ends, [part]))

    def _showing(self, points: Pixels, layer: int) -> float:
        at = points.round().astype(int)
        inside = at[((at >= 0) & (at < SIDE)).all(axis=1)]
        return float((self.uppermost[inside[:, 1], inside[:, 0]] == layer).sum() / len(at))

    def marks(self) -> list[Mark]:
        return [
            Mark(p.card, p.ends[0], p.ends[1], min(self._showing(x, p.layer) for x in p.parts))
            for p in self.printed
            if ((p.ends.mean(axis=0) > 0) & (p.ends.mean(axis=0) < SIDE)).all()
        ]


def _lay_group(rng: Generator, art: Art, table: _Table, index_px: float, view: Pixels) -> None:
    """A fan, a spread or a single card, perhaps over face-down cards."""
    style, drawn_px = random_style(rng), index_px * _OVERSAMPLE
    size = card_size(style, drawn_px)
    count = int(rng.integers(1, 7))
    face_down = pick(rng, (0, 0, 0, 0, 1, 2, 2))
    back = draw_back(rng, art, style, size) if face_down else None
    step = index_px * pick(rng, (rng.uniform(0.55, 1), rng.uniform(0.7, 2), rng.uniform(1, 4)))
    angle, turn = rng.uniform(0, 360), pick(rng, (0, rng.uniform(0, 14)))
    at = rng.uniform(0.15, 0.75, 2) * SIDE - props.heading(angle) * min(step * count / 2, SIDE / 4)
    shadow = rng.uniform(0.1, 0.7)
    for place in range(count):
        linear = view @ rotation(angle + rng.normal(0, 4)) / _OVERSAMPLE
        matrix = placement(linear, np.array([0.4, 0.7]) * drawn_px, at)
        if back is not None and place < face_down:
            table.lay(back, matrix, shadow)
            table.note_back_corners(size, matrix)
            at = at + props.heading(angle + 90) * rng.normal(0, 0.7) * index_px
        else:
            card = pick(rng, DECK)
            face, boxes = draw_face(rng, art, style, card, drawn_px)
            table.lay(face, matrix, shadow)
            turned = placement(-linear, np.array(size) - 1, matrix[:, 2])
            for box in boxes:
                table.note_index(card, box, matrix)
                table.note_index(card, box, turned)
        at = at + props.heading(angle + rng.normal(0, 14)) * step * rng.uniform(0.9, 1.2)
        angle += turn


def _add_props(rng: Generator, table: _Table, index_px: float) -> None:
    before = table.picture.copy()
    for _ in range(pick(rng, (0, 0, 0, 0, 1, 3))):
        body = pick(rng, (*props.CHIP_COLOURS, colour(rng)))
        centre, radius = rng.uniform(0, SIDE, 2), index_px * rng.uniform(0.6, 1.15)
        props.draw_chip(table.picture, centre, radius, body, rng.uniform(0, 60))
    if rng.random() < 0.1:
        towards_body = rng.uniform(0, 360)
        tip = SIDE / 2 + props.heading(towards_body) * rng.uniform(-0.2, 0.4) * SIDE
        length = index_px * rng.uniform(4, 9)
        props.draw_hand(
            table.picture, tip, towards_body, length, pick(rng, props.SKINS), colour(rng)
        )
    table.uppermost[(table.picture != before).any(axis=2)] = _PROP


def render_scene(rng: Generator, art: Art) -> tuple[Pixels, list[Mark]]:
    index_px = float(np.exp(rng.uniform(*np.log(INDEX_PX))))
    table = _Table(props.surface(rng, SIDE), np.zeros((SIDE, SIDE), np.uint8))
    props.draw_print(rng, art, table.picture)
    table.picture = np.ascontiguousarray(np.rot90(table.picture, int(rng.integers(4))))
    tilt = rng.uniform(0, 180)
    squash = 1 - 0.42 * rng.random() ** 4
    view = rotation(tilt) @ np.diag([1, squash]) @ rotation(-tilt) / np.sqrt(squash)
    for _ in range(pick(rng, (0, *[1] * 8, *[2] * 8, *[3] * 3))):
        _lay_group(rng, art, table, index_px, view)
    _add_props(rng, table, index_px)
    return photograph(rng, table.picture, index_px), table.marks()
