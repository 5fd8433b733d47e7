"""Painting the things on a table, frame after frame. Only what has moved is painted again."""

from collections.abc import Iterator
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects import arms, chips, props
from tableside.rendering.objects.art import Art, font_glyphs, training_art
from tableside.rendering.objects.backs import draw_back
from tableside.rendering.objects.cloth import draw_table, room_size
from tableside.rendering.objects.faces import blank, random_style
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.recordings.conditions import Conditions, Viewpoint, printed_deck
from tableside.rendering.recordings.stage import CARD_MM, FRAME_RATE, Pose, Thing
from tableside.rendering.scenes.placing import placement, rotation
from tableside.rendering.sprites import (
    Layer,
    Region,
    card_sprite,
    cut_out,
    layer_of,
    middle,
    overlap,
)
from tableside.rules.cards import Card
from tableside.vision.reading.crops import Pixels, Point

_FINE = 1.5  # sprites have this many pixels for each of the frame's
_SHUTTER_SECONDS = 1 / 120
_PEEKED_SHARE = 0.42  # of a card's length: the end that is bent up
_GRAINS = 4


class Painter:
    """With `printed_aces`, the cloth has two of them in one seat's zone."""

    def __init__(
        self, rng: Generator, deck: str, conditions: Conditions, *, printed_aces: bool = False
    ) -> None:
        self._rng, self._conditions = rng, conditions
        self.viewpoint, self.size = Viewpoint(conditions), conditions.frame
        self._px = self.viewpoint.px * _FINE
        self._deck, _ = printed_deck(rng, deck, conditions)
        self._back = self._deck.back
        if conditions.house_style and rng.random() < 0.75:
            self._back = draw_back(rng, training_art(), random_style(rng), (189, 264))
        self._people = [arms.random_person(rng) for _ in range(len(conditions.table.seats) + 1)]
        self._chip_tops = [chips.draw_top(rng, body) for body in props.CHIP_COLOURS]
        self._sprite = cache(self._draw_sprite)
        self._table = self._paint_table(printed_aces)
        self._lamps = self._paint_light()
        self._picture = self._table.copy()
        self._lamps.lay_on(self._picture)
        self._layers: dict[Thing, tuple[Pose, Pose, Layer | None]] = {}

    def _paint_table(self, printed_aces: bool) -> Pixels:
        rng, px, shape = self._rng, self.viewpoint.px, self._conditions.table
        left, top = -room_size(shape) / 2
        cloth = pick(rng, props.FELTS) if self._conditions.house_style else props.FELTS[0]
        to_table = np.array([[1 / px, 0, left], [0, 1 / px, top], [0, 0, 1]])
        table = cv2.warpPerspective(
            draw_table(rng, shape, cloth, px),
            self.viewpoint.matrix @ to_table,
            self.size,
            borderMode=cv2.BORDER_REPLICATE,
        )
        if printed_aces:
            seat, inked = min(int(rng.integers(3, 7)), len(shape.seats)), table.copy()
            for place, suit in enumerate("sh"):
                at = shape.before_seat(seat, 190, -120 + 35 * place)
                pose = Pose(0, 0, shape.facing(seat) + 80 + 15 * place, "up").moved_to(at)
                if layer := self._layer(Thing("card", Card(14, suit)), pose, pose):
                    layer.lay_on(inked)
            table = cv2.addWeighted(table, 0.2, inked, 0.8, 0)
        return table

    def _paint_light(self) -> Layer:
        rng, lit = self._rng, self._conditions
        glare = np.clip(props.smooth_noise(rng, (6, 4), self.size) * 0.6, 0, 1) * lit.glare
        uneven = 1 - np.abs(props.smooth_noise(rng, (3, 2), self.size)) * 0.07
        cast = np.exp(np.array([-1.5, -0.5, 0]) * lit.warmth)
        kept, added = (
            cv2.merge(
                [cv2.convertScaleAbs(share, alpha=part) for part in cast / cast.max() * level]
            )
            for share, level in (
                (uneven * (1 - glare), 255 * lit.brightness),
                (glare, 240 * lit.brightness),
            )
        )
        return Layer(np.s_[0 : self.size[1], 0 : self.size[0]], glare, kept, added)

    def _printed(self, picture: Pixels) -> Pixels:
        size = props.whole(np.array(CARD_MM) * self._px)
        small = cv2.resize(picture, size, interpolation=cv2.INTER_AREA)
        if softness := self._conditions.softness:
            small = cv2.GaussianBlur(small, (0, 0), softness * _FINE)
        return card_sprite(cv2.convertScaleAbs(small, alpha=0.88, beta=14))

    def _draw_sprite(self, kind: str, card: Card | None, style: int, count: int) -> Pixels:
        """Each is drawn from its own seed, so it does not depend on what was drawn before."""
        rng, px = np.random.default_rng([style, count]), self._px
        if kind == "arm":
            arm = arms.draw_arm(rng, self._people[style], self.viewpoint.px, rng.uniform(0, 0.4))
            return np.ascontiguousarray(arm[:: 1 if count == 1 else -1])
        if kind == "chips":
            diameter = round(chips.CHIP_MM * px)
            return chips.draw_stack(rng, self._chip_tops[style], diameter, count, 0.035)
        if kind == "button":
            side = round(60 * px)
            top, centre = blank((side, side), (228, 232, 234)), (side // 2, side // 2)
            at = (round(8 * px), round(34 * px))
            cv2.putText(top, "DEALER", at, cv2.FONT_HERSHEY_SIMPLEX, 0.4 * px, (30,) * 3, round(px))
            disc = cv2.circle(
                np.zeros_like(top[..., 0]), centre, centre[0] - 1, 255, -1, cv2.LINE_AA
            )
            return cut_out(top, disc)
        if kind == "phone":
            return card_sprite(
                props.draw_phone(
                    rng, Art(font_glyphs(), {}, [], []), (round(72 * px), round(150 * px))
                )
            )
        if kind == "joker":
            return self._printed(self._deck.joker)
        return self._printed(self._deck.faces[card] if card else self._back)

    def _layer(self, thing: Thing, pose: Pose, later: Pose) -> Layer | None:
        card = None if pose.look == "down" else thing.card
        sprite = self._sprite(thing.kind, card, thing.style, thing.count)
        at, seen = self.viewpoint.around(pose.at)
        linear, anchor, height = seen @ rotation(pose.angle) / self._px, middle(sprite), 1.0
        motion: Point | None = seen @ (later.at - pose.at)
        if thing.kind == "arm":
            linear, anchor = linear * _FINE, arms.FINGERTIPS * self.viewpoint.px
            height, motion = 8 * self.viewpoint.px, None
        elif pose.look == "peeked":
            sprite = sprite[: round(len(sprite) * _PEEKED_SHARE)]
            linear, anchor = linear @ np.diag([1, 0.85]), middle(sprite)
        elif pose.look == "held":
            linear, height = linear @ np.diag([1.08, 0.95]), 6 * self.viewpoint.px
        return layer_of(
            sprite, placement(linear, anchor, at), self.size, height=height, motion=motion
        )

    def _repaint(self, things: list[Thing], t: float) -> list[Region]:
        before, now = self._layers, {}
        for thing in things:
            if thing.keys[0][0] <= t < thing.until:
                pose, later = thing.pose_at(t), thing.pose_at(t + _SHUTTER_SECONDS)
                same = thing in before and before[thing][:2] == (pose, later)
                now[thing] = (
                    before[thing] if same else (pose, later, self._layer(thing, pose, later))
                )
        old, new = ({layer for *_, layer in each.values() if layer} for each in (before, now))
        self._layers = now
        order = sorted(now, key=lambda thing: (thing.kind == "arm", now[thing][0].layer))
        regions = _merged([layer.region for layer in old ^ new])
        for region in regions:
            self._picture[region] = self._table[region]
            for layer in (*(now[thing][2] for thing in order), self._lamps):
                if layer:
                    layer.lay_on(self._picture, region)
        return regions

    def picture(self, things: list[Thing], t: float) -> Pixels:
        """In BGR, before the camera's noise."""
        self._repaint(things, t)
        return self._picture.copy()

    def frames(self, things: list[Thing], seconds: float) -> Iterator[Pixels]:
        """As a camera gives them: in YUV 4:2:0, with noise and a drifting exposure."""
        (width, height), lit, rng = self.size, self._conditions, self._rng
        whole = cv2.cvtColor(self._picture, cv2.COLOR_BGR2YUV_I420)
        grains = [
            rng.normal(8, lit.noise, (height, width)).clip(0).astype("u1") for _ in range(_GRAINS)
        ]
        period, present = rng.uniform(2, 8), things
        for number in range(round(seconds * FRAME_RATE)):
            t = number / FRAME_RATE
            if number % FRAME_RATE == 0:
                present = [x for x in things if x.keys[0][0] < t + 1 and t < x.until]
            for rows, columns in self._repaint(present, t):
                part = cv2.cvtColor(self._picture[rows, columns], cv2.COLOR_BGR2YUV_I420)
                halves = np.s_[
                    :, rows.start // 2 : rows.stop // 2, columns.start // 2 : columns.stop // 2
                ]
                whole[rows, columns], _colours(whole)[halves] = (
                    part[: len(part) * 2 // 3],
                    _colours(part),
                )
            frame, gain = whole.copy(), 1 + lit.drift * np.sin(t / period)
            cv2.addWeighted(
                whole[:height], gain, pick(rng, grains), 1, 8 - 16 * gain, frame[:height]
            )
            yield frame


def _colours(frame: Pixels) -> Pixels:
    """The two colour planes of a YUV 4:2:0 frame."""
    height = len(frame) * 2 // 3
    return frame[height:].reshape(2, height // 2, -1)


def _merged(regions: list[Region]) -> list[Region]:
    merged: list[Region] = []
    for region in regions:
        if other := next((other for other in merged if overlap(region, other)), None):
            merged.remove(other)
            rows, columns = (
                slice(min(a.start, b.start), max(a.stop, b.stop))
                for a, b in zip(region, other, strict=True)
            )
            region = (rows, columns)
        merged.append(region)
    return merged
