"""Labelled training scenes: a few cards on a surface, as a camera would see them."""

from dataclasses import dataclass, field
from enum import Enum, auto

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects import props
from tableside.rendering.objects.art import Art
from tableside.rendering.objects.backs import draw_back
from tableside.rendering.objects.faces import (
    IndexBox,
    Style,
    card_size,
    colour,
    draw_face,
    draw_joker,
    random_style,
    stamp,
    wear_out,
)
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.optics import photograph
from tableside.rendering.scenes.placing import lay_card, placement, rotation, transform
from tableside.rules.cards import DECK, Card
from tableside.vision.reading.crops import Pixels, Point

SIDE = 192
INDEX_PX = (12.0, 48.0)
LEGIBLE = 0.65  # the share of both rank and suit that must show for an index to be labelled
_OVERSAMPLE = 1.5
_BACK_CORNER_SHARE = 0.2  # of the card's height, so about the size of a standard index
_PROP = 255  # in the map of what lies on top
_GRID = np.array([(x, y) for x in np.linspace(0.08, 0.92, 6) for y in np.linspace(0.08, 0.92, 6)])


class Kind(Enum):
    INDEX = auto()
    FOREIGN = auto()  # an index whose rank is another country's letter
    BACK = auto()  # the corner of one
    DECOY = auto()  # a joker's lettering


@dataclass(frozen=True)
class Mark:
    """Something to find, or not to. `visible` is the share of it that shows."""

    kind: Kind
    card: Card | None
    top: Point
    bottom: Point
    visible: float


@dataclass(frozen=True)
class _Printed:
    layer: int
    kind: Kind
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

    def note_index(self, kind: Kind, card: Card, box: IndexBox, matrix: Pixels) -> None:
        rank, suit = np.array([box.rank, box.suit]).reshape(2, 2, 2) - 0.5
        ends = np.array([(sum(rank[:, 0]) / 2, rank[0, 1]), (sum(suit[:, 0]) / 2, suit[1, 1])])
        parts = [transform(matrix, part[0] + _GRID * (part[1] - part[0])) for part in (rank, suit)]
        self.printed.append(_Printed(self.layers, kind, card, transform(matrix, ends), parts))

    def note_back_corners(self, size: tuple[int, int], matrix: Pixels) -> None:
        reach = size[1] * _BACK_CORNER_SHARE / np.sqrt(2)
        for corner in np.array([(0, 0), (1, 0), (1, 1), (0, 1)]):
            tip, inward = corner * size, (1 - 2 * corner) * reach
            ends = transform(matrix, np.array([tip, tip + inward]))
            part = transform(matrix, tip + _GRID * inward)
            self.printed.append(_Printed(self.layers, Kind.BACK, None, ends, [part]))

    def _showing(self, points: Pixels, layer: int) -> float:
        at = np.rint(points).astype(int)
        inside = at[((at >= 0) & (at < SIDE)).all(axis=1)]
        return float((self.uppermost[inside[:, 1], inside[:, 0]] == layer).sum() / len(at))

    def marks(self) -> list[Mark]:
        return [
            Mark(
                p.kind,
                p.card,
                p.ends[0],
                p.ends[1],
                min(self._showing(x, p.layer) for x in p.parts),
            )
            for p in self.printed
            if all(0 < (top + bottom) / 2 < SIDE for top, bottom in p.ends.T.tolist())
        ]


def _draw_card(
    rng: Generator, art: Art, style: Style, card: Card, index_px: float
) -> tuple[Kind, Pixels, list[IndexBox]]:
    oddity = 1 if style.studio else rng.random()
    kind = Kind.DECOY if oddity < 0.03 else Kind.FOREIGN if oddity < 0.045 else Kind.INDEX
    if kind is Kind.DECOY:
        face, boxes = draw_joker(rng, art, style, index_px)
    else:
        face, boxes = draw_face(rng, art, style, card, index_px, foreign=kind is Kind.FOREIGN)
    if style.wear:
        face = wear_out(rng, face, style.paper, style.wear, index_px)
    return kind, face, boxes


def _lay_group(rng: Generator, art: Art, table: _Table, index_px: float, view: Pixels) -> None:
    """A fan, a spread or a single card, perhaps over face-down cards."""
    style, drawn_px = random_style(rng), index_px * _OVERSAMPLE
    size = card_size(style, drawn_px)
    count = int(rng.integers(1, 7))
    face_down = 0 if style.studio else pick(rng, (0, 0, 0, 0, 1, 2, 2))
    back = draw_back(rng, art, style, size) if face_down else None
    step = index_px * pick(rng, (rng.uniform(0.45, 1), rng.uniform(0.7, 2), rng.uniform(1, 4)))
    step = max(step, index_px * 0.8 * style.studio)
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
            kind, face, boxes = _draw_card(rng, art, style, card, drawn_px)
            table.lay(face, matrix, shadow)
            turned = placement(-linear, np.array(size) - 1, matrix[:, 2])
            for box in boxes:
                table.note_index(kind, card, box, matrix)
                table.note_index(kind, card, box, turned)
        at = at + props.heading(angle + rng.normal(0, 14)) * step * rng.uniform(0.9, 1.2)
        angle += turn


def _add_props(rng: Generator, art: Art, table: _Table, index_px: float) -> None:
    before = table.picture.copy()
    for _ in range(pick(rng, (0, 0, 0, 0, 1, 3))):
        body = pick(rng, (*props.CHIP_COLOURS, colour(rng)))
        centre, radius = rng.uniform(0, SIDE, 2), index_px * rng.uniform(0.6, 1.15)
        props.draw_chip(table.picture, centre, radius, body, rng.uniform(0, 60))
        if rng.random() < 0.5:
            value = pick(rng, art.font_glyphs[pick(rng, "25T$")])
            stamp(table.picture, value, tuple(centre), (radius * 0.5, radius * 0.6), colour(rng))
    if rng.random() < 0.1:
        towards_body = rng.uniform(0, 360)
        tip = SIDE / 2 + props.heading(towards_body) * rng.uniform(-0.2, 0.4) * SIDE
        length = index_px * rng.uniform(4, 9)
        props.draw_hand(
            table.picture, tip, towards_body, length, pick(rng, props.SKINS), colour(rng)
        )
    table.uppermost[cv2.cvtColor(cv2.absdiff(table.picture, before), cv2.COLOR_BGR2GRAY) > 0] = (
        _PROP
    )


def render_scene(rng: Generator, art: Art) -> tuple[Pixels, list[Mark]]:
    index_px = float(np.exp(rng.uniform(*np.log(INDEX_PX))))
    table = _Table(props.surface(rng, SIDE), np.zeros((SIDE, SIDE), np.uint8))
    props.draw_print(rng, art, table.picture)
    table.picture = np.ascontiguousarray(np.rot90(table.picture, int(rng.integers(4))))
    tilt = rng.uniform(0, 180)
    squash = 1 - 0.45 * rng.random() ** 3
    view = rotation(tilt) @ np.diag([1, squash]) @ rotation(-tilt) / np.sqrt(squash)
    if rng.random() < 0.08:
        width = round(index_px * rng.uniform(2, 4))
        phone = props.draw_phone(rng, art, (width, round(width * rng.uniform(1.3, 2.1))))
        turned = view @ rotation(rng.uniform(0, 360))
        lying = placement(turned, np.full(2, width / 2), rng.uniform(0, SIDE, 2))
        lay_card(table.picture, phone, lying, 0.5)
    for _ in range(pick(rng, (0, *[1] * 8, *[2] * 8, *[3] * 3))):
        _lay_group(rng, art, table, index_px, view)
    _add_props(rng, art, table, index_px)
    return photograph(rng, table.picture, index_px), table.marks()
