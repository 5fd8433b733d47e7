"""The segmenter: a small network that says what each part of a picture shows."""

from enum import IntEnum

import cv2
import numpy as np
import onnxruntime

from tableside.vision.reading.crops import Pixels

STRIDE = 32  # it takes pictures whose sides are multiples of this


class Surface(IntEnum):
    TABLE = 0  # and anything else that is none of these
    FACE = 1
    BACK = 2
    RIM = 3  # the edge of a face-down pile, which parts it from the next
    HAND = 4  # with its arm
    CHIP = 5


def surface_scores(segmenter: onnxruntime.InferenceSession, picture: Pixels) -> Pixels:
    """A plane of scores for each `Surface`, at half the picture's size."""
    height, width = picture.shape[:2]
    padded = cv2.copyMakeBorder(
        picture, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE
    )
    levels = np.multiply(np.stack(cv2.split(padded))[None], np.float32(1 / 127.5), dtype="f4")
    scores = segmenter.run(None, {"pictures": levels - 1})[0][0]
    return np.asarray(scores[:, : height // 2, : width // 2])
