"""The segmenter's training scenes: part of a table, with what each pixel shows."""

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects import arms, chips, clutter
from tableside.rendering.objects.art import Art
from tableside.rendering.objects.backs import draw_back
from tableside.rendering.objects.faces import blank, card_size, colour, draw_face, random_style
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.objects.props import CHIP_COLOURS, heading
from tableside.rendering.optics import photograph
from tableside.rendering.scenes.placing import placement, rotation
from tableside.rendering.sprites import card_sprite, layer_of, middle
from tableside.rules.cards import DECK
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.segmenter import Surface

SIDE = 128
CARD_PX = (23.0, 54.0)  # a card's long side
_FINE = 2  # scenes are drawn this much larger, and shrunk
_CARD_MM = 88


class _Scene:
    def __init__(self, rng: Generator, art: Art) -> None:
        self.rng, self.art, self.side = rng, art, SIDE * _FINE
        self.card_px = _FINE * float(np.exp(rng.uniform(*np.log(CARD_PX))))
        self.picture = clutter.draw_ground(rng, art, self.side, self.card_px)
        self.labels = np.zeros((self.side, self.side), np.uint8)
        tilt, squash = rng.uniform(0, 180), 1 - 0.45 * rng.random() ** 4
        self.view = rotation(tilt) @ np.diag([1, squash]) @ rotation(-tilt) / np.sqrt(squash)
        self.shadow = rng.uniform(0, 0.6)
        self.style = random_style(rng)
        self.index_px = self.card_px / self.style.card_height
        # A fine pattern, drawn large and shrunk, is a flat colour, as it is to a camera.
        size, fine = card_size(self.style, self.index_px), pick(rng, (1.5, 1.5, 3))
        back = draw_back(rng, art, self.style, card_size(self.style, self.index_px * fine))
        if rng.random() < 0.12:
            back = cv2.blur(back, (len(back) // 8,) * 2)
        elif rng.random() < 0.15:  # in a darker or a paler shade of the cloth
            shade = np.array(cv2.mean(self.picture)[:3]) * pick(rng, (0.5, 0.7, 1.5))
            plain = blank(back.shape[1::-1], tuple((shade + rng.normal(0, 8, 3)).tolist()))
            back = cv2.addWeighted(plain, 0.92, back, 0.08, 0)
        self.back = card_sprite(cv2.resize(back, size, interpolation=cv2.INTER_AREA))

    def anywhere(self) -> Point:
        return self.rng.uniform(0, self.side, 2)

    def lay(
        self,
        sprite: Pixels,
        label: Surface,
        at: Point,
        angle: float,
        *,
        held_at: Point | None = None,
        motion: Point | None = None,
    ) -> Pixels:
        """Returns the mask of what it covers."""
        anchor = middle(sprite) if held_at is None else held_at
        matrix = placement(self.view @ rotation(angle), anchor, at)
        height = self.card_px * self.rng.uniform(0.03, 0.15) if label is Surface.HAND else 1
        mask = np.zeros_like(self.labels)
        frame = (self.side, self.side)
        if layer := layer_of(
            sprite, matrix, frame, shadow=self.shadow, height=height, motion=motion
        ):
            layer.lay_on(self.picture)
            mask[layer.region] = layer.alpha > 115
            self.labels[mask > 0] = label
        return mask

    def face(self) -> Pixels:
        if self.rng.random() < 0.03:
            return card_sprite(blank(self.back.shape[1::-1], self.style.paper))
        card = pick(self.rng, pick(self.rng, (DECK, DECK, DECK[36:48])))
        face, _ = draw_face(self.rng, self.art, self.style, card, self.index_px * 1.5)
        return card_sprite(cv2.resize(face, self.back.shape[1::-1], interpolation=cv2.INTER_AREA))

    def pile(
        self,
        at: Point,
        angle: float,
        count: int,
        motion: Point | None = None,
        *,
        tidy: bool = False,
    ) -> None:
        rng, pile = self.rng, np.zeros_like(self.labels)
        way = 90 if tidy else pick(rng, (0, 90, rng.uniform(0, 360)))
        step, askew = (
            heading(angle + way) * rng.uniform(0, 0.3),
            1 if tidy else pick(rng, (2, 8, 30)),
        )
        for place in range(count):
            where = at + step * self.card_px * (place - count + 1)
            pile |= self.lay(
                self.back, Surface.BACK, where, angle + rng.normal(0, askew), motion=motion
            )
        reach = 2 * round(self.card_px * 0.07) + 1
        inner = cv2.erode(pile, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (reach, reach)))
        self.labels[pile > inner] = Surface.RIM

    def cards(self) -> Point:
        """One seat's cards, or a row of piles side by side. Returns where."""
        rng, at, angle = self.rng, self.anywhere(), self.rng.uniform(0, 360)
        across, down = (self.view @ heading(angle + turn) * self.card_px for turn in (0, 90))
        backs, faces = pick(rng, ((1, 0), (1, 0), (1, 0), (1, 1), (1, 1), (1, 1), (0, 1)))
        piles, gap = pick(rng, (1, 1, 1, 2, 4)), self.style.aspect + rng.uniform(0.02, 0.2)
        for place in range(piles):
            here = at + across * gap * (place - piles // 2)
            if backs and (piles == 1 or rng.random() < 0.8):
                self.pile(here, angle, pick(rng, (1, 1, 2, 2, 3, 6)), tidy=piles > 1)
                here = here + down * rng.uniform(0.15, 1.1) * pick(rng, (1, -1))
            step = pick(rng, (across * (piles == 1), down)) * rng.uniform(0.18, 0.6)
            for card in range(faces * pick(rng, (1, 1, 2, 4) if piles == 1 else (1,))):
                self.lay(self.face(), Surface.FACE, here + step * card, angle + rng.normal(0, 5))
        return at

    def flying_card(self) -> None:
        rng = self.rng
        motion = heading(rng.uniform(0, 360)) * self.card_px * rng.uniform(0.1, 0.8)
        if rng.random() < 0.6:
            self.pile(self.anywhere(), rng.uniform(0, 360), int(rng.integers(1, 4)), motion)
        else:
            self.lay(self.face(), Surface.FACE, self.anywhere(), rng.uniform(0, 360), motion=motion)

    def chips(self, at: Point) -> None:
        rng = self.rng
        # A photograph is searched at several scales, so chips come larger than life too.
        diameter = round(
            self.card_px * chips.CHIP_MM / _CARD_MM * pick(rng, (1, 1, rng.uniform(0.5, 2.4)))
        )
        angle, lean = rng.uniform(0, 360), rng.uniform(0.01, 0.09)
        for _ in range(rng.integers(1, 3)):
            top = chips.draw_top(rng, pick(rng, (pick(rng, CHIP_COLOURS), colour(rng))))
            stack = chips.draw_stack(rng, top, diameter, pick(rng, (1, 1, 3, 8, 16)), lean)
            for _ in range(pick(rng, (1, 1, 2, 4, 7))):
                self.lay(stack, Surface.CHIP, at, angle + rng.normal(0, 8))
                at = at + heading(rng.uniform(0, 360)) * diameter * rng.uniform(0.5, 1.1)

    def arm(self, at: Point) -> None:
        rng, px = self.rng, self.card_px / _CARD_MM * self.rng.uniform(0.9, 1.25)
        drawn = min(px, 0.5)
        sprite = arms.draw_arm(rng, arms.random_person(rng), drawn, rng.random() ** 2)
        sprite = cv2.resize(sprite[:: pick(rng, (1, -1))], None, fx=px / drawn, fy=px / drawn)
        along = pick(rng, (rng.uniform(-20, 110), rng.uniform(-20, 110), rng.uniform(0, 500)))
        motion = heading(rng.uniform(0, 360)) * self.card_px * 0.4 if rng.random() < 0.15 else None
        held_at = (arms.FINGERTIPS + np.array([along, 0])) * px
        self.lay(sprite, Surface.HAND, at, rng.uniform(0, 360), held_at=held_at, motion=motion)


def render_table_scene(rng: Generator, art: Art) -> tuple[Pixels, Pixels]:
    """The picture, and a `Surface` for each square of four pixels."""
    scene = _Scene(rng, art)
    for _ in range(pick(rng, (0, 0, 0, 1, 1))):
        thing = clutter.draw_thing(rng, art, scene.card_px * rng.uniform(1, 1.4))
        scene.lay(thing, Surface.TABLE, scene.anywhere(), rng.uniform(0, 360))
    places = [scene.cards() for _ in range(pick(rng, (0, 1, 1, 2, 2, 2, 3, 3)))]

    def near_cards() -> Point:
        at = pick(rng, (*places, scene.anywhere()))
        return np.asarray(at + rng.normal(0, scene.card_px * 0.3, 2))

    for _ in range(pick(rng, (0, 0, 1, 1, 2))):
        scene.chips(pick(rng, (near_cards(), scene.anywhere())))
    for _ in range(pick(rng, (0, 0, 1, 1, 2))):
        scene.arm(near_cards())
    if rng.random() < 0.35:
        scene.flying_card()
    # Video is shrunk by sampling, which is quick, and leaves it grainier than averaging does.
    method = pick(rng, (cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_AREA, cv2.INTER_NEAREST_EXACT))
    small = cv2.resize(scene.picture, (SIDE, SIDE), interpolation=method)
    step = 2 * _FINE
    labels = scene.labels[step // 2 :: step, step // 2 :: step]
    # Shrinking a real picture this far takes most of its blur and noise away.
    sharp = rng.random() < 0.45
    return small if sharp else photograph(rng, small, scene.card_px / _FINE / 5), labels
