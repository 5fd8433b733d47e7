"""Upright crops of corner indices, cut the same way for training and for reading."""

from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels: TypeAlias = NDArray[Any]
Point: TypeAlias = NDArray[Any]

CROP_WIDTH, CROP_HEIGHT = 32, 48
INDEX_HEIGHT_IN_CROP = 38.0
SPREAD_FLOOR = 4  # levels; keeps the noise of a plain crop from being stretched into marks


def upright_crop(picture: Pixels, top: Point, bottom: Point, widen: float = 1.0) -> Pixels:
    """Cut out the index that runs from `top` (of the rank) to `bottom` (of the suit)."""
    down = (bottom - top) / INDEX_HEIGHT_IN_CROP
    right = np.array([down[1], -down[0]]) / widen
    # Sampling a large index at crop size would alias, so sample it finely and shrink that.
    fineness = max(1, round(float(np.hypot(*down))))
    width, height = CROP_WIDTH * fineness, CROP_HEIGHT * fineness
    down, right = down / fineness, right / fineness
    origin = (top + bottom) / 2 - right * (width - 1) / 2 - down * (height - 1) / 2
    crop = cv2.warpAffine(
        picture,
        np.column_stack([right, down, origin]),
        (width, height),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    if fineness == 1:
        return crop
    return cv2.resize(crop, (CROP_WIDTH, CROP_HEIGHT), interpolation=cv2.INTER_AREA)


def reader_input(crops: Pixels) -> Pixels:
    """Normalise a stack of BGR crops, each by its own mean and spread, channels first."""
    values = crops.astype(np.float32)
    values -= values.mean(axis=(1, 2, 3), keepdims=True)
    values /= values.std(axis=(1, 2, 3), keepdims=True) + SPREAD_FLOOR
    return values.transpose(0, 3, 1, 2)
