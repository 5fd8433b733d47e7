"""Decoded video, kept as its luma and chroma planes until a part of it is looked at."""

from functools import cache
from typing import TypeAlias

import cv2
import numpy as np

from tableside.vision.reading.crops import Pixels

BT601, BT709, BT2020 = (0.299, 0.114), (0.2126, 0.0722), (0.2627, 0.0593)


@cache
def colour_matrix(weights: tuple[float, float], full_range: bool) -> Pixels:
    """The affine matrix from YUV to BGR, given the weights of red and of blue in luma."""
    red, blue = weights
    green = 1 - red - blue
    from_u, from_v = 2 * (1 - blue), 2 * (1 - red)
    mix = np.array(
        [(1, from_u, 0), (1, -from_u * blue / green, -from_v * red / green), (1, 0, from_v)]
    )
    mix *= 1 if full_range else 255 / np.array([219, 224, 224])
    return np.column_stack([mix, -mix @ (0 if full_range else 16, 128, 128)])


def _sampled(plane: Pixels, columns: int, rows: int) -> Pixels:
    step = plane.shape[0] // rows
    if step > 2 and plane.shape == (rows * step, columns * step):
        return np.ascontiguousarray(plane[step // 2 :: step, step // 2 :: step])
    return cv2.resize(plane, (columns, rows), interpolation=cv2.INTER_LINEAR)


def _shrunk(plane: Pixels, factor: int) -> Pixels:
    rows, columns = plane.shape[0] // factor, plane.shape[1] // factor
    whole = plane[: rows * factor, : columns * factor]
    if factor > 3:  # sampling down to twice the size, then averaging, is far quicker
        whole = _sampled(whole, columns * 2, rows * 2)
    return cv2.resize(whole, (columns, rows), interpolation=cv2.INTER_AREA)


def _scaled(plane: Pixels, box: Pixels, size: tuple[int, int]) -> Pixels:
    (left, top), (right, bottom) = box
    part = plane[top:bottom, left:right]
    if right - left > 2 * size[0]:
        part = cv2.resize(part, (2 * size[0], 2 * size[1]), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(part, size, interpolation=cv2.INTER_LINEAR)


class Planes:
    """A YUV picture that is sliced like a BGR array. Only the slice is converted to BGR."""

    def __init__(self, luma: Pixels, chroma: list[Pixels], matrix: Pixels) -> None:
        self.luma, self._chroma, self._matrix = luma, chroma, matrix
        self.shape = (*luma.shape, 3)
        self._down, self._across = (round(luma.shape[n] / chroma[0].shape[n]) for n in (0, 1))
        self._last_part: tuple[tuple[int, ...], Pixels] = ((), luma)

    def _coloured(self, planes: list[Pixels]) -> Pixels:
        return cv2.transform(cv2.merge(planes), self._matrix)

    def _convert(self, top: int, bottom: int, left: int, right: int) -> Pixels:
        down, across = self._down, self._across
        luma = self.luma[top:bottom, left:right]
        under = np.s_[top // down : -(-bottom // down), left // across : -(-right // across)]
        wanted = np.s_[top % down :, left % across :]
        chroma = (cv2.resize(plane[under], None, fx=across, fy=down) for plane in self._chroma)
        height, width = luma.shape
        return self._coloured([luma, *(plane[wanted][:height, :width] for plane in chroma)])

    def __getitem__(self, part: tuple[slice, slice]) -> Pixels:
        box = (*part[0].indices(self.shape[0])[:2], *part[1].indices(self.shape[1])[:2])
        last_box, pixels = self._last_part  # one look at a zone asks for it several times
        if box != last_box:
            self._last_part = box, (pixels := self._convert(*box))
        return pixels

    def whole(self) -> Pixels:
        return self._convert(0, self.shape[0], 0, self.shape[1])

    def shrunk(self, factor: int) -> Pixels:
        if factor == 1:
            return self.whole()
        luma = _shrunk(self.luma, factor)
        rows, columns = luma.shape
        under = np.s_[: -(-rows * factor // self._down), : -(-columns * factor // self._across)]
        chroma = (_sampled(plane[under], columns, rows) for plane in self._chroma)
        return self._coloured([luma, *chroma])

    def scaled(self, box: Pixels, size: tuple[int, int]) -> Pixels:
        halved = box // (self._across, self._down)
        chroma = (_scaled(plane, halved, size) for plane in self._chroma)
        return self._coloured([_scaled(self.luma, box, size), *chroma])


Picture: TypeAlias = Pixels | Planes


def shrunk(picture: Picture, factor: int) -> Pixels:
    """The picture in BGR, `factor` times smaller each way."""
    return picture.shrunk(factor) if isinstance(picture, Planes) else _shrunk(picture, factor)


def scaled(picture: Picture, box: Pixels, size: tuple[int, int]) -> Pixels:
    """The part between a box's two corners, in BGR at this size."""
    return picture.scaled(box, size) if isinstance(picture, Planes) else _scaled(picture, box, size)


def grey(picture: Picture, rows: int) -> Pixels:
    """The brightness alone, smoothly scaled to this height."""
    luma = picture.luma if isinstance(picture, Planes) else picture[..., 1]
    size = (max(1, round(rows * luma.shape[1] / luma.shape[0])), rows)
    return cv2.resize(luma, size, interpolation=cv2.INTER_AREA)
