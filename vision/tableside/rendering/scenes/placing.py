"""Laying a card picture on a scene."""

from functools import lru_cache

import cv2
import numpy as np

from tableside.rendering.objects.props import heading
from tableside.vision.reading.crops import Pixels, Point


@lru_cache(maxsize=16)
def card_outline(width: int, height: int) -> Pixels:
    radius = max(2, round(width * 0.055))
    mask = np.zeros((height, width), np.uint8)
    inner = ((radius, radius), (width - 1 - radius, height - 1 - radius))
    cv2.rectangle(mask, *inner, 255, -1)
    cv2.rectangle(mask, *inner, 255, 2 * radius, cv2.LINE_AA)
    return mask


def rotation(degrees: float) -> Pixels:
    return np.column_stack([heading(degrees), heading(degrees + 90)])


def placement(linear: Pixels, on_card: Point, on_scene: Point) -> Pixels:
    """The affine map with this linear part that takes one point of a card to one of the scene."""
    return np.column_stack([linear, on_scene - linear @ on_card])


def transform(matrix: Pixels, points: Pixels) -> Pixels:
    return np.asarray(points @ matrix[:, :2].T + matrix[:, 2])


def lay_card(scene: Pixels, card: Pixels, matrix: Pixels, shadow: float) -> Pixels:
    """Draw a card with round corners and a thin shadow, and return its four corners."""
    height, width = card.shape[:2]
    corners = transform(matrix, np.array([[0, 0], [width, 0], [width, height], [0, height]]))
    left, top = np.maximum(corners.min(axis=0).astype(int) - 4, 0)
    right, bottom = np.maximum(corners.max(axis=0).astype(int) + 5, 0)
    patch = scene[top:bottom, left:right]
    if patch.size:
        local = matrix - np.array([[0, 0, left], [0, 0, top]])
        size = (patch.shape[1], patch.shape[0])
        colours = cv2.warpAffine(card, local, size, borderMode=cv2.BORDER_REPLICATE)
        cover = cv2.warpAffine(card_outline(width, height), local, size) * np.float32(1 / 255)
        shade = 1 - cv2.blur(cover, (4, 4)) * np.float32(shadow)
        shaded = cv2.multiply(patch, cv2.merge([shade] * 3), dtype=cv2.CV_8U)
        patch[:] = cv2.blendLinear(shaded, colours, 1 - cover, cover)
    return corners
