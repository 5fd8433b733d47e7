"""The networks: the YOLO finder of indices, the reader of an upright index, and the segmenter."""

import math
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import cv2
import numpy as np
import onnxruntime

from tableside import models
from tableside.common.errors import InputError
from tableside.rules.cards import RANKS
from tableside.vision.reading.crops import (
    CROP_HEIGHT,
    CROP_WIDTH,
    Pixels,
    Point,
    reader_input,
    upright_crop,
)
from tableside.vision.reading.segmenter import surface_scores
from tableside.vision.reading.taught_deck import TaughtDeck

SEGMENTER = "segmenter.onnx"
_INDEX, _BACK_CORNER = 0, 1  # the finder's classes
_STRIDE = 16
_TILE, _TILE_OVERLAP = 768, 96
_FAINTEST, _SMALLEST_PX = 0.15, 6
_SAME_PLACE = 0.33  # of a detection's height
_BEYOND_DOUBT = 0.99
# Those that the installed build of ONNX Runtime has are tried in this order.
_PROVIDERS = [f"{name}ExecutionProvider" for name in ("CUDA", "MIGraphX", "Dml", "CPU")]
# Shifts of the top and the bottom, in index heights. Averaging over them evens out the finder.
_NUDGES = 0.035 * np.array(
    [[(0, 0), (0, 0)], [(1, -1), (0, 1)], [(-1, 1), (0, -1)], [(0, 1), (1, 1)], [(0, -1), (-1, -1)]]
)


@dataclass(frozen=True, eq=False)
class Detection:
    """An index, from the top of its rank to the bottom of its suit."""

    top: Point
    bottom: Point
    score: float

    @cached_property
    def centre(self) -> Point:
        return np.asarray((self.top + self.bottom) / 2)

    @cached_property
    def height(self) -> float:
        return math.dist(self.top, self.bottom)

    @cached_property
    def down(self) -> Point:
        return np.asarray((self.bottom - self.top) / self.height)

    @property
    def right(self) -> Point:
        return np.array([self.down[1], -self.down[0]])

    def shifted(self, by: Point) -> "Detection":
        return Detection(self.top + by, self.bottom + by, self.score)

    def is_at(self, other: "Detection") -> bool:
        apart = math.dist(self.centre, other.centre)
        return apart < _SAME_PLACE * max(self.height, other.height)


@dataclass(frozen=True, eq=False)
class Index:
    """A corner index as read: the chance that it is an index, and that of each rank and suit."""

    detection: Detection
    legible: float
    ranks: Pixels
    suits: Pixels


def _strongest(ends: Pixels, scores: Pixels) -> list[int]:
    centres, heights = ends.mean(axis=1), np.hypot(*(ends[:, 1] - ends[:, 0]).T)
    kept, taken = [], np.zeros(len(ends), bool)
    for place in np.argsort(-scores, kind="stable").tolist():
        if not taken[place]:
            kept.append(place)
            near = np.hypot(*(centres - centres[place]).T) < _SAME_PLACE * heights[place]
            taken |= near
    return kept


def strongest_first(detections: list[Detection]) -> list[Detection]:
    """Non-maximum suppression: keep only the best detection at each place."""
    ends = np.array([(detection.top, detection.bottom) for detection in detections]).reshape(
        -1, 2, 2
    )
    return [
        detections[place]
        for place in _strongest(ends, np.array([detection.score for detection in detections]))
    ]


def open_model(path: Path, threads: int = 0) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    # Idle workers that spin would starve the video decoder on a small box.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    try:
        providers = [name for name in _PROVIDERS if name in onnxruntime.get_available_providers()]
        return onnxruntime.InferenceSession(path, options, providers=providers)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise InputError(
            f"{path} is missing or is not an ONNX model. "
            "Name a folder that `tableside train` wrote, with finder.onnx and reader.onnx."
        ) from error


def _softmax(scores: Pixels) -> Pixels:
    weights = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(weights / weights.sum(axis=-1, keepdims=True))


def chances_of(scores: Pixels) -> Pixels:
    """From the reader's scores to the chances of each rank, of "no index", and of each suit."""
    return np.hstack([_softmax(part) for part in np.split(scores, [len(RANKS) + 1], axis=1)])


def finder_input(picture: Pixels) -> Pixels:
    planes = np.stack(cv2.split(picture)[::-1])
    return np.multiply(planes[None], np.float32(1 / 255), dtype=np.float32)


def resized(picture: Pixels, width: int, height: int) -> Pixels:
    """Shrink by halves first, as area averaging is quick only at whole factors."""
    if picture.shape[1] >= 2 * width:
        halvings = 2 ** int(np.log2(picture.shape[1] / width))
        between = (picture.shape[1] // halvings, max(1, picture.shape[0] // halvings))
        picture = cv2.resize(picture, between, interpolation=cv2.INTER_AREA)
    if picture.shape[:2] == (height, width):
        return picture
    method = cv2.INTER_LINEAR if width < picture.shape[1] else cv2.INTER_CUBIC
    return cv2.resize(picture, (width, height), interpolation=method)


class Networks:
    """The three networks, run by ONNX Runtime."""

    needs_context = False  # whether it must see the cloth around the cards too

    def __init__(self, folder: Path | None = None, *, threads: int = 0) -> None:
        """With no number of `threads`, there is one for each core."""
        self._finder = open_model((folder or models.FOLDER) / "finder.onnx", threads)
        self._reader_path = (folder or models.FOLDER) / "reader.onnx"
        self._reader = open_model(self._reader_path, threads)
        # A folder from an earlier release's training has no segmenter.
        trained = (folder or models.FOLDER) / SEGMENTER
        self._segmenter = open_model(
            trained if trained.exists() else models.FOLDER / SEGMENTER, threads
        )
        self.deck: TaughtDeck | None = None

    def segment(self, picture: Pixels) -> Pixels:
        """Scores for each `Surface`. A card's long side should be 22 to 64 px."""
        return surface_scores(self._segmenter, picture)

    @cached_property
    def fingerprint(self) -> str:
        return sha256(self._reader_path.read_bytes()).hexdigest()[:16]

    def inspect(self, crops: Pixels) -> tuple[Pixels, Pixels]:
        """The reader's untaught scores, and the features that a taught deck weighs."""
        if self.needs_context or len(self._reader.get_outputs()) < 2:
            raise InputError("This model cannot be taught a deck. Leave out --model.")
        scores, shapes = self._reader.run(None, {"crops": reader_input(crops)})
        return scores, np.hstack([shapes.reshape(len(crops), -1), scores])

    def use_deck(self, deck: TaughtDeck | None) -> None:
        if deck:
            scores, features = self.inspect(np.zeros((1, CROP_HEIGHT, CROP_WIDTH, 3)))
            fits = deck.weights.shape == (features.size, scores.size)
            if not fits or deck.reader != self.fingerprint:
                raise InputError("The deck was taught to another model. Teach it again.")
        self.deck = deck

    def _score(self, crops: Pixels) -> Pixels:
        if deck := self.deck:
            scores, features = self.inspect(crops)
            return np.asarray(scores + features @ deck.weights)
        return np.asarray(self._reader.run(["scores"], {"crops": reader_input(crops)})[0])

    def _find_in_tile(self, tile: Pixels, kind: int) -> Pixels:
        """Rows of: the score, top x and y, bottom x and y."""
        rows, columns = -tile.shape[0] % _STRIDE, -tile.shape[1] % _STRIDE
        padded = cv2.copyMakeBorder(tile, 0, rows, 0, columns, cv2.BORDER_REPLICATE)
        found: Pixels = self._finder.run(None, {"images": finder_input(padded)})[0][0, 4:]
        wanted = found[:, found[kind] >= np.maximum(found[1 - kind], _FAINTEST)]
        return np.delete(wanted.T, 1 - kind, axis=1)

    def find(self, picture: Pixels, scale: float = 1.0) -> list[Detection]:
        """Indices that are 12 to 48 px high once the picture is scaled, in the picture's pixels."""
        return self._find(picture, scale, _INDEX)

    def find_back_corners(self, picture: Pixels, scale: float) -> list[Detection]:
        """Each runs from the tip of a face-down card's corner, a fifth of the card inwards."""
        return self._find(picture, scale, _BACK_CORNER)

    def _find(self, picture: Pixels, scale: float, kind: int) -> list[Detection]:
        size = np.array(picture.shape[1::-1])
        width, height = np.maximum(1, np.round(size * scale)).astype(int)
        picture = resized(picture, width, height)
        tiles = [
            self._find_in_tile(picture[top : top + _TILE, left : left + _TILE], kind)
            + np.array([0, left, top, left, top])
            for top in range(0, max(1, height - _TILE_OVERLAP), _TILE - _TILE_OVERLAP)
            for left in range(0, max(1, width - _TILE_OVERLAP), _TILE - _TILE_OVERLAP)
        ]
        rows = np.vstack(tiles)
        rows = rows[np.hypot(*(rows[:, 3:] - rows[:, 1:3]).T) > _SMALLEST_PX]
        ends = (rows[:, 1:].reshape(-1, 2, 2) + 0.5) * size / (width, height) - 0.5
        return [
            Detection(ends[place, 0], ends[place, 1], float(rows[place, 0]))
            for place in _strongest(ends, rows[:, 0])
        ]

    def _read_nudged(self, picture: Pixels, detections: list[Detection], nudges: Pixels) -> Pixels:
        """The chances of each detection, summed over the nudges."""
        crops = [
            upright_crop(
                picture,
                detection.top + top * detection.height,
                detection.bottom + bottom * detection.height,
            )
            for detection in detections
            for top, bottom in nudges
        ]
        chances = chances_of(self._score(np.array(crops)))
        return np.asarray(chances.reshape(len(detections), len(nudges), -1).sum(axis=1))

    def read(self, picture: Pixels, detections: list[Detection]) -> list[Index]:
        if not detections:
            return []
        chances = self._read_nudged(picture, detections, _NUDGES[:1])
        ranks, nothing, suits = np.split(chances, [len(RANKS), len(RANKS) + 1], axis=1)
        clear = np.maximum(np.minimum(ranks.max(axis=1), suits.max(axis=1)), nothing[:, 0])
        if doubtful := np.flatnonzero(clear < _BEYOND_DOUBT).tolist():
            chances[doubtful] += self._read_nudged(
                picture, [detections[p] for p in doubtful], _NUDGES[1:]
            )
            chances[doubtful] /= len(_NUDGES)
        return [
            Index(detection, float(rank.sum()), rank / rank.sum(), suit)
            for detection, rank, suit in zip(detections, ranks + 1e-9, suits, strict=True)
        ]
