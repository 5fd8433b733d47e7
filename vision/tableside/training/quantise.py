"""Turning the finder's convolutions to 8-bit integers, which a CPU runs half as fast again."""

import logging
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantType, quantize_static

from tableside.rendering.objects.art import Art
from tableside.rendering.scenes.cards import render_scene
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import finder_input

_SCENES = 200


class _Scenes(CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, art: Art, count: int) -> None:
        rng = np.random.default_rng(0)
        self._inputs = ({"images": finder_input(render_scene(rng, art)[0])} for _ in range(count))

    def get_next(self) -> dict[str, Pixels] | None:
        return next(self._inputs, None)


def quantise_finder(exact: Path, path: Path, art: Art, most_scenes: int) -> Path:
    """The first convolution is quicker as it is, and the last layers need their precision."""
    nodes = [node.name for node in onnx.load(exact).graph.node]
    head = nodes[-1].split("/")[1]
    exactly = [
        name
        for name in nodes
        if "/model.0/" in name or (head in name and not ("/conv/" in name or "/act" in name))
    ]
    logging.disable(logging.WARNING)  # advice on preparing models, which this one does not need
    try:
        quantize_static(
            exact,
            path,
            _Scenes(art, min(most_scenes, _SCENES)),
            per_channel=True,
            reduce_range=True,  # or sums overflow on processors without VNNI
            activation_type=QuantType.QUInt8,
            nodes_to_exclude=exactly,
        )
    finally:
        logging.disable(logging.NOTSET)
    return path
