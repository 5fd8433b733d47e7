"""A hand and its forearm, seen from above. Lengths are in millimetres."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from tableside.rendering.objects.faces import Colour, blank, colour
from tableside.rendering.objects.glyphs import pick
from tableside.rendering.objects.props import heading, smooth_noise, whole
from tableside.rendering.sprites import cut_out
from tableside.vision.reading.crops import Pixels, Point

_SIZE = np.array([760, 210])
FINGERTIPS = np.array([12.0, 105.0])  # the arm runs from here to the right
_CIRCLE = np.array([heading(degrees) for degrees in range(0, 360, 24)])
_LIGHTEST, _DARKEST = np.array([185, 205, 245]), np.array([32, 48, 78])


@dataclass(frozen=True)
class Person:
    skin: Colour
    sleeve: Colour
    cuff: float  # where the sleeve begins, from the fingertips
    build: float


def random_person(rng: Generator) -> Person:
    tone = rng.random()
    skin = _LIGHTEST + (_DARKEST - _LIGHTEST) * tone
    skin = skin * (1 - np.array([0.3, 0.12, 0]) * rng.random() * np.sin(np.pi * tone) ** 0.5)
    glove = colour(rng, 20) if rng.random() < 0.04 else None
    grey = pick(rng, (rng.uniform(12, 50), rng.uniform(190, 245), rng.uniform(50, 190)))
    return Person(
        glove or tuple((skin * rng.normal(1, 0.03, 3)).clip(0, 255).tolist()),
        pick(rng, ((grey, grey, grey), colour(rng, 10, 200))),
        pick(rng, (rng.uniform(165, 230), rng.uniform(230, 620))),
        rng.uniform(0.85, 1.15),
    )


def draw_arm(rng: Generator, person: Person, px: float, curl: float) -> Pixels:
    """At `px` pixels a millimetre. `curl` is 0 for a flat hand, and 1 for a fist."""
    size = whole(_SIZE * px)
    mask, marks = np.zeros(size[::-1], np.uint8), np.zeros(size[::-1], np.uint8)
    build, spread = person.build, rng.uniform(0, 11)

    def at(x: float, y: float) -> Point:
        return np.asarray((FINGERTIPS + np.array([x, y * build])) * px)

    def limb(start: Point, end: Point, first: float, last: float) -> None:
        ends = ((start, first), (end, last))
        rim = np.vstack([centre + _CIRCLE * width * build * px / 2 for centre, width in ends])
        hull = cv2.convexHull((rim * 16).astype(np.int32))
        cv2.fillConvexPoly(mask, hull, 255, cv2.LINE_AA, 4)

    tips = []
    for place, length in enumerate((78, 88, 82, 64)):
        knuckle = at(95 + 4 * abs(place - 1), 20.5 * (place - 1.5))
        reach = length * (1 - 0.7 * curl * rng.uniform(0.75, 1)) * px
        tips.append(knuckle + heading(180 - spread * (place - 1.5) + rng.normal(0, 2)) * reach)
        limb(knuckle, tips[-1], 21, 16)
        limb(knuckle, at(175, 9 * (place - 1.5)), 26, 34)
        between = np.array([0, 10 * build * px])
        cv2.line(marks, whole(knuckle + between), whole(tips[-1] + between), 255, 1, cv2.LINE_AA)
    thumb = at(160, -24)
    limb(thumb, thumb + heading(180 + rng.uniform(14, 52)) * 80 * px, 32, 18)
    limb(at(180, 0), at(430, 0), 56, 86)
    limb(at(430, 0), at(800, 0), 86, 100)
    picture, cuff = blank(size, person.skin), int(at(person.cuff, 0)[0])
    for tip in tips if curl < 0.5 and rng.random() < 0.6 else ():
        nail = tuple(min(255, part * 1.1 + 18) for part in person.skin)
        cv2.circle(picture, whole(tip), max(1, round(5 * px)), nail, -1, cv2.LINE_AA)
    if rng.random() < 0.3:  # a watch
        x = int(at(205, 0)[0])
        picture[:, x : x + round(rng.uniform(8, 30) * px)] = colour(rng, 10, pick(rng, (70, 230)))
    loose = 1 + 2 * round(rng.uniform(2, 16) * px)
    mask[:, cuff:] = cv2.dilate(mask[:, cuff:], np.ones((loose, 1), np.uint8))
    picture[:, cuff:] = person.sleeve
    if rng.random() < 0.2:  # stripes or checks
        pitch, thread = max(3, round(rng.uniform(8, 40) * px)), colour(rng)
        for line in range(pitch // 3):
            picture[line::pitch, cuff:] = thread
            if pitch % 2:
                picture[:, cuff + line :: pitch] = thread
    depth = cv2.distanceTransform((mask > 127).view(np.uint8), cv2.DIST_L2, 3) / px
    light = 1 - rng.uniform(0.1, 0.5) * np.exp(-depth / rng.uniform(3, 16))
    light *= 1 + smooth_noise(rng, (40, 12), size) * rng.uniform(0.01, 0.07)
    light[:, cuff:] *= 1 + smooth_noise(rng, (26, 5), size)[:, cuff:] * rng.uniform(0.02, 0.16)
    light *= 1 - marks * (rng.uniform(0.1, 0.5) / 255)
    return cut_out(cv2.multiply(picture, cv2.merge([light] * 3), dtype=cv2.CV_8U), mask)
