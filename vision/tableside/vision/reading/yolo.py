"""Running a user's own Ultralytics card detector, whichever way it was saved."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tableside.common.errors import InputError
from tableside.vision.reading.class_names import classes_of_cards
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import open_model

_FAINTEST = 0.25  # as in Ultralytics' own predictions
_SAME_BOX = 0.7
_MOST_BOXES = 300
_BORDER = 114
_EXPORT = "Export it again with: yolo export model=FILE.pt format=onnx"


@dataclass(frozen=True, eq=False)
class Box:
    """`corners` are its top left and bottom right; `scores` are for each card, in deck order."""

    corners: Pixels
    scores: Pixels

    @property
    def card(self) -> int:
        return int(self.scores.argmax())

    @property
    def score(self) -> float:
        return float(self.scores.max())


def _overlaps(one: Pixels, others: Pixels) -> Pixels:
    shared = np.minimum(one[1], others[:, 1]) - np.maximum(one[0], others[:, 0])
    both = shared.clip(0).prod(axis=1)
    either = (one[1] - one[0]).prod() + (others[:, 1] - others[:, 0]).prod(axis=1) - both
    return np.asarray(both / np.maximum(either, 1e-9))


class Yolo:
    """`run` takes one RGB picture of `size` (rows, columns) and gives the network's own output."""

    def __init__(
        self,
        path: Path,
        run: Callable[[Pixels], Pixels],
        names: Mapping[int, object],
        size: tuple[int, int],
    ) -> None:
        classes = classes_of_cards(names)
        if missing := [str(card) for card in classes if not classes[card]]:
            raise InputError(
                f"{path} has no class for {len(missing)} of the 52 cards, such as {missing[0]}. "
                f"Its classes begin {[*names.values()][:3]}; name them as 10H, Th or ten of hearts."
            )
        self._path, self._run, self._size = path, run, size
        self._classes, self._count = list(classes.values()), max(names) + 1
        self.boxes(np.zeros((*size, 3), np.uint8))  # an unknown output is refused now, not in play

    def _candidates(self, output: Pixels) -> tuple[Pixels, Pixels]:
        """The corners of each box, and its score for each class."""
        if output.ndim == 2 and output.shape[1] == 6:  # already thinned: corners, score and class
            scores = output[:, 4:5] * (output[:, 5:6].round() == np.arange(self._count))
            return output[:, :4].reshape(-1, 2, 2), scores
        if output.ndim == 2 and output.shape[1] == 5 + self._count:  # YOLOv5's own export
            rows, scores = output, output[:, 4:5] * output[:, 5:]
        elif output.ndim == 2 and 4 + self._count <= len(output) < 4 + self._count + 64:
            rows, scores = output.T, output[4 : 4 + self._count].T
        else:
            raise InputError(f"{self._path} does not give boxes as a YOLO detector does. {_EXPORT}")
        return rows[:, None, :2] + rows[:, None, 2:4] * np.array([[-0.5], [0.5]]), scores

    def boxes(self, picture: Pixels) -> list[Box]:
        """The best first. Rival names for one place end up as scores of one box."""
        size, wanted = np.array(picture.shape[1::-1]), np.array(self._size[::-1])
        width, height = fitted = np.maximum(1, (size * min(wanted / size)).round()).astype(int)
        left, top = margin = (wanted - fitted) // 2
        framed = np.full((*self._size, 3), _BORDER, np.uint8)
        framed[top : top + height, left : left + width] = cv2.resize(picture, (width, height))
        output = self._run(cv2.dnn.blobFromImage(framed, 1 / 255, swapRB=True))
        corners, scores = self._candidates(np.asarray(output, np.float32))
        scores = np.column_stack([scores[:, numbers].max(axis=1) for numbers in self._classes])
        best = scores.max(axis=1)
        waiting = np.argsort(-best, kind="stable")[: np.count_nonzero(best >= _FAINTEST)]
        boxes: list[Box] = []
        while waiting.size and len(boxes) < _MOST_BOXES:
            same = _overlaps(corners[waiting[0]], corners[waiting]) > _SAME_BOX
            same[0] = True
            place = ((corners[waiting[0]] - margin) * size / fitted).clip(0, size)
            if (place[1] - place[0]).min() >= 2:
                boxes.append(Box(place, scores[waiting[same]].max(axis=0)))
            waiting = waiting[~same]
        return boxes


def open_onnx(path: Path) -> Yolo:
    try:
        session = open_model(path)
    except InputError as error:
        raise InputError(f"{path} is damaged or is not an ONNX model. {_EXPORT}") from error
    about, entry = session.get_modelmeta().custom_metadata_map, session.get_inputs()[0]
    try:
        names = ast.literal_eval(about["names"])
        names = dict(enumerate(names)) if isinstance(names, list) else names
        names = {int(number): name for number, name in names.items()}
        batch, _, *size = entry.shape
        if not all(isinstance(side, int) for side in size):
            size = ast.literal_eval(about.get("imgsz", "640, 640"))
        rows, columns = size
    except (KeyError, ValueError, SyntaxError, TypeError, AttributeError) as error:
        raise InputError(f"{path} does not state its classes and its size. {_EXPORT}") from error
    precision = np.float16 if "float16" in entry.type else np.float32

    def run(blob: Pixels) -> Pixels:
        pictures = blob.astype(precision).repeat(batch if isinstance(batch, int) else 1, axis=0)
        try:
            return np.asarray(session.run(None, {entry.name: pictures})[0][0])
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise InputError(f"{path} does not take a colour picture. {_EXPORT}") from error

    return Yolo(path, run, names, (rows, columns))
