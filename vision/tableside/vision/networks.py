"""The two networks: the YOLO finder of indices and backs, and the reader of an upright index."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from tableside import models
from tableside.rules.cards import RANKS
from tableside.vision.crops import Pixels, Point, reader_input, upright_crop
from tableside.vision.errors import InputError

_STRIDE = 16
_TILE, _TILE_OVERLAP = 1280, 96
_FAINTEST = 0.15
# Shifts of the top and the bottom, in index heights. Averaging over them evens out the finder.
_NUDGES = 0.035 * np.array(
    [[(0, 0), (0, 0)], [(1, -1), (0, 1)], [(-1, 1), (0, -1)], [(0, 1), (1, 1)], [(0, -1), (-1, -1)]]
)


@dataclass(frozen=True, eq=False)
class Spot:
    """An index, from the top of its rank to the bottom of its suit; or a back's corner, inwards."""

    top: Point
    bottom: Point
    score: float
    is_back: bool = False

    @cached_property
    def centre(self) -> Point:
        return np.asarray((self.top + self.bottom) / 2)

    @cached_property
    def height(self) -> float:
        return float(np.hypot(*(self.bottom - self.top)))

    @property
    def down(self) -> Point:
        return np.asarray((self.bottom - self.top) / self.height)

    @property
    def right(self) -> Point:
        return np.array([self.down[1], -self.down[0]])

    def shifted(self, by: Point) -> "Spot":
        return Spot(self.top + by, self.bottom + by, self.score, self.is_back)

    def is_at(self, other: "Spot") -> bool:
        apart = float(np.hypot(*(self.centre - other.centre)))
        return apart < 0.33 * max(self.height, other.height)


@dataclass(frozen=True, eq=False)
class Index:
    """A spot as read: how likely it is to be an index at all, and then each rank and suit."""

    spot: Spot
    legible: float
    ranks: Pixels
    suits: Pixels


def strongest_first(spots: list[Spot]) -> list[Spot]:
    """Keep the best spot at each place."""
    kept: list[Spot] = []
    if not spots:
        return kept
    centres, heights = np.array([s.centre for s in spots]), np.array([s.height for s in spots])
    backs = np.array([spot.is_back for spot in spots])
    taken = np.zeros(len(spots), bool)
    for place in np.argsort([-spot.score for spot in spots], kind="stable"):
        if not taken[place]:
            kept.append(spots[place])
            near = np.hypot(*(centres - centres[place]).T) < 0.33 * heights[place]
            taken |= near & (backs == backs[place])
    return kept


def _session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Idle workers that spin would starve the video decoder on a small box.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise InputError(
            f"{path} is missing or is not an ONNX model. "
            "Name a folder that `tableside train` wrote, with finder.onnx and reader.onnx."
        ) from error


def _softmax(scores: Pixels) -> Pixels:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


class Networks:
    def __init__(self, folder: Path | None = None) -> None:
        self._finder = _session((folder or models.FOLDER) / "finder.onnx")
        self._reader = _session((folder or models.FOLDER) / "reader.onnx")

    def _find_in_tile(self, tile: Pixels) -> Pixels:
        """Rows of: index score, back score, top x and y, bottom x and y."""
        rows, columns = -tile.shape[0] % _STRIDE, -tile.shape[1] % _STRIDE
        padded = cv2.copyMakeBorder(tile, 0, rows, 0, columns, cv2.BORDER_REPLICATE)
        blob = cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True)
        found: Pixels = self._finder.run(None, {"images": blob})[0][0, 4:].T
        return np.asarray(found[found[:, :2].max(axis=1) >= _FAINTEST])

    def find(self, picture: Pixels, scale: float = 1.0) -> list[Spot]:
        """Spots that are 15 to 50 px high once the picture is scaled, in the picture's pixels."""
        size = np.array(picture.shape[1::-1])
        width, height = np.maximum(1, np.round(size * scale)).astype(int)
        if scale != 1:
            method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
            picture = cv2.resize(picture, (width, height), interpolation=method)
        spots = []
        for top in range(0, max(1, height - _TILE_OVERLAP), _TILE - _TILE_OVERLAP):
            for left in range(0, max(1, width - _TILE_OVERLAP), _TILE - _TILE_OVERLAP):
                for row in self._find_in_tile(picture[top : top + _TILE, left : left + _TILE]):
                    ends = (row[2:].reshape(2, 2) + np.array([left, top]) + 0.5) * size
                    ends = ends / (width, height) - 0.5
                    spots.append(Spot(ends[0], ends[1], float(row[:2].max()), row[1] > row[0]))
        return strongest_first([spot for spot in spots if spot.height * scale > 6])

    def read(self, picture: Pixels, spots: list[Spot]) -> list[Index]:
        if not spots:
            return []
        crops = [
            upright_crop(picture, spot.top + top * spot.height, spot.bottom + bottom * spot.height)
            for spot in spots
            for top, bottom in _NUDGES
        ]
        scores = self._reader.run(None, {"crops": reader_input(np.array(crops))})[0]
        scores = scores.reshape(len(spots), len(_NUDGES), -1)
        ranks = _softmax(scores[..., : len(RANKS) + 1]).mean(axis=1)[:, : len(RANKS)]
        suits = _softmax(scores[..., len(RANKS) + 1 :]).mean(axis=1)
        return [
            Index(spot, float(rank.sum()), rank / rank.sum(), suit)
            for spot, rank, suit in zip(spots, ranks + 1e-9, suits, strict=True)
        ]
