"""The outline of the table, and the geometry of the seats around it. Lengths are in pixels."""

import math
from collections.abc import Sequence
from itertools import pairwise

import cv2
import numpy as np

from tableside.vision.capture.frames import Frame
from tableside.vision.capture.thumbnails import same_surface
from tableside.vision.reading.crops import Pixels, Point

_LEAST_PIECE = 0.15  # of the largest piece of cloth: printed lines cut the cloth into several
_COLOURED = 15  # levels away from grey
_EDGE_SAMPLES, _RAYS = 200, 120
_OCTAGON = np.array([(math.cos(n * math.pi / 4), math.sin(n * math.pi / 4)) for n in range(8)])


def convex_hull(points: Pixels) -> Pixels:
    return np.asarray(cv2.convexHull(points.astype(np.float32))[:, 0])


def _same_hue(picture: Pixels, colour: Pixels) -> Pixels:
    """Glare adds white to a coloured cloth, and leaves its hue as it was."""
    tints, tint = (each - each.mean(axis=-1, keepdims=True) for each in (picture, colour))
    along, strength = tints @ tint / max(1, np.linalg.norm(tint)), np.linalg.norm(tint)
    alike = (along > 0.97 * np.linalg.norm(tints, axis=-1)) & (
        np.abs(along / (strength + 1) - 0.9) < 0.45
    )
    return np.asarray(alike & (strength > _COLOURED) & (picture.sum(axis=-1) > colour.sum()))


def _rim_of(cells: Pixels) -> Pixels:
    """The farthest cell in each direction, less any narrow spur, such as a sleeve."""
    centre, spread = cells.mean(axis=0), cells.std(axis=0) + 1
    x, y = ((cells - centre) / spread).T
    reach = np.zeros(_RAYS)
    np.maximum.at(reach, np.round(np.arctan2(y, x) / math.tau * _RAYS).astype(int), np.hypot(x, y))
    reach = np.median([np.roll(reach, by) for by in range(-5, 6)], axis=0)
    angles = np.arange(_RAYS) * math.tau / _RAYS
    return np.asarray(centre + spread * reach[:, None] * np.c_[np.cos(angles), np.sin(angles)])


def cloth_mask(thumb: Pixels) -> Pixels:
    """Where a thumbnail shows the surface that fills the middle of the picture."""
    rows, columns = thumb.shape[:2]
    centre = thumb[rows // 4 : rows - rows // 4 : 2, columns // 4 : columns - columns // 4 : 2]
    colour = np.median(centre, axis=(0, 1))
    return np.asarray(same_surface(thumb, colour) | _same_hue(thumb, colour))


def cloth_outline(frame: Frame) -> Pixels:
    """The convex hull of the cloth."""
    assert frame.raw is not None
    square, columns = np.ones((3, 3), np.uint8), frame.thumb.shape[1]
    cloth = cv2.morphologyEx(cloth_mask(frame.thumb).view(np.uint8), cv2.MORPH_OPEN, square)
    _, labels, sizes, _ = cv2.connectedComponentsWithStats(cloth, connectivity=4)
    areas = sizes[:, cv2.CC_STAT_AREA] * (np.arange(len(sizes)) > 0)
    kept = np.take(areas > _LEAST_PIECE * areas.max(), np.asarray(labels, int))
    # A patterned cloth gives no large piece, and then the picture's edge must serve.
    cells = np.argwhere(kept | (kept.mean() < 0.1))[:, ::-1]
    return convex_hull((_rim_of(cells) + 0.5) * frame.raw.shape[1] / columns)


def taking_in(outline: Pixels, places: Sequence[Point], margin: float) -> Pixels:
    """The outline, widened where it must be to leave this margin around each place."""
    return convex_hull(np.vstack([outline, *(place + margin * _OCTAGON for place in places)]))


def depth(outline: Pixels, point: Point) -> float:
    """How far inside the outline a point lies. Outside, it is negative."""
    return cv2.pointPolygonTest(outline, point.tolist(), True)


def centre_of(outline: Pixels) -> Point:
    moments = cv2.moments(outline)
    return np.array([moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]])


def inward(outline: Pixels, point: Point) -> Point:
    """The way that a player at this point faces: away from the nearest stretch of the edge."""
    corners = np.vstack([outline, outline[:1]])
    along = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    steps = np.linspace(0, along[-1], _EDGE_SAMPLES, endpoint=False)
    away = point - np.column_stack([np.interp(steps, along, axis) for axis in corners.T])
    push = (away / (np.hypot(*away.T)[:, None] + 1) ** 4).sum(axis=0)
    return np.asarray(push / max(np.hypot(*push), 1e-30))


def rectangle(centre: Point, axis: Point, behind: float, ahead: float, aside: float) -> Pixels:
    """It reaches `behind` and `ahead` along the axis, and `aside` to either side of it."""
    sides = np.array([(ahead, -aside), (-behind, -aside), (-behind, aside), (ahead, aside)])
    return np.asarray(centre + sides @ np.array([axis, (-axis[1], axis[0])]), np.float32)


def overlap(one: Pixels, other: Pixels) -> Pixels:
    """The part that two convex polygons share. If there is none, the first is returned."""
    area, shared = cv2.intersectConvexConvex(one, other)
    return convex_hull(shared[:, 0]) if area > 0 else one


def clockwise(points: Sequence[Point], centre: Point) -> list[int]:
    """The points' positions in the list, in clockwise order as the picture shows them."""
    angles = [math.atan2(*(point - centre)[::-1]) for point in points]
    return sorted(range(len(points)), key=angles.__getitem__)


def nearest_rotation(ring: list[int]) -> list[int]:
    """The start and direction round a ring that best agree with counting upwards."""

    def disorder(order: list[int]) -> int:
        return sum(later < one for place, one in enumerate(order) for later in order[place:])

    ways = (ring, ring[::-1])
    return min((way[n:] + way[:n] for way in ways for n in range(len(ring))), key=disorder)


def after_widest_gap(points: Sequence[Point], centre: Point) -> list[int]:
    """Clockwise from the widest gap between neighbours, where a dealer would sit."""
    ring = clockwise(points, centre)
    gaps = [math.dist(points[a], points[b]) for a, b in pairwise(ring[-1:] + ring)]
    start = int(np.argmax(gaps))
    return ring[start:] + ring[:start]
