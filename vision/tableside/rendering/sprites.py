"""Cut-out pictures, and laying them on a scene with their shadows."""

from dataclasses import dataclass

import cv2
import numpy as np

from tableside.rendering.optics import streak
from tableside.rendering.scenes.placing import card_outline, transform
from tableside.vision.reading.crops import Pixels, Point

Region = tuple[slice, slice]


def cut_out(picture: Pixels, mask: Pixels) -> Pixels:
    """A sprite: BGR that fades to black with the mask, and the mask as a fourth channel."""
    return cv2.cvtColor(cv2.merge([picture, mask]), cv2.COLOR_RGBA2mRGBA)


def card_sprite(picture: Pixels) -> Pixels:
    return cut_out(picture, card_outline(picture.shape[1], picture.shape[0]))


def middle(sprite: Pixels) -> Point:
    return np.array([sprite.shape[1] / 2, sprite.shape[0] / 2])


@dataclass(frozen=True, eq=False)
class Layer:
    """What a sprite does to a `region` of a scene: it keeps a share, and adds its colours."""

    region: Region
    alpha: Pixels
    kept: Pixels
    added: Pixels

    def lay_on(self, scene: Pixels, within: Region | None = None) -> None:
        shared = overlap(self.region, within or self.region)
        if shared:
            own = tuple(
                slice(part.start - whole.start, part.stop - whole.start)
                for part, whole in zip(shared, self.region, strict=True)
            )
            patch = scene[shared]
            cv2.multiply(patch, self.kept[own], patch, 1 / 255)
            cv2.add(patch, self.added[own], patch)


def overlap(one: Region, other: Region) -> Region | None:
    top, bottom = max(one[0].start, other[0].start), min(one[0].stop, other[0].stop)
    if top >= bottom:
        return None
    left, right = max(one[1].start, other[1].start), min(one[1].stop, other[1].stop)
    return (slice(top, bottom), slice(left, right)) if left < right else None


def layer_of(
    sprite: Pixels,
    matrix: Pixels,
    frame: tuple[int, int],
    *,
    shadow: float = 0.4,
    height: float = 1,
    motion: Point | None = None,
) -> Layer | None:
    """A sprite `height` pixels above the table, that moves by `motion` while the shutter is open.

    None if it is outside the frame.
    """
    rows, columns = sprite.shape[:2]
    corners = transform(matrix, np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]]))
    smear = 0.0 if motion is None else float(np.hypot(*motion))
    reach = int(2 * height + smear / 2) + 3
    # Even bounds, as video keeps one colour for four pixels.
    left, top = (np.maximum(corners.min(axis=0).astype(int) - reach, 0) & ~1).tolist()
    right, bottom = (np.minimum(corners.max(axis=0).astype(int) + reach, frame) & ~1).tolist()
    if right <= left or bottom <= top:
        return None
    local, size = matrix - np.array([[0, 0, left], [0, 0, top]]), (right - left, bottom - top)
    laid = cv2.warpAffine(sprite, local, size)
    if motion is not None and smear > 1.5:
        laid = streak(laid, smear, float(np.degrees(np.arctan2(motion[1], motion[0]))))
    alpha, spread = cv2.extractChannel(laid, 3), 2 * int(height) + 3
    shade = cv2.blur(alpha, (spread, spread), anchor=(spread * 3 // 4, spread * 3 // 4))
    kept = cv2.multiply(
        cv2.bitwise_not(alpha), cv2.convertScaleAbs(shade, alpha=-shadow, beta=255), scale=1 / 255
    )
    return Layer(
        np.s_[top:bottom, left:right],
        alpha,
        cv2.cvtColor(kept, cv2.COLOR_GRAY2BGR),
        cv2.cvtColor(laid, cv2.COLOR_BGRA2BGR),
    )
