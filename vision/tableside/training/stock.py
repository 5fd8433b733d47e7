"""Ultralytics as it comes: a user's own `.pt` detector, and the stock model to compare with."""

import os
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tableside.common.errors import InputError
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.networks import finder_input, open_model
from tableside.vision.reading.yolo import Yolo

NEEDS_EXTRA = 'needs the extra [train]. In the project\'s folder, run pip install ".[train]"'

_STRIDE = 32


def has_ultralytics() -> bool:
    return find_spec("ultralytics") is not None


def keep_ultralytics_quiet(folder: Path) -> None:
    """Call it before the import, or Ultralytics phones home, installs packages and prints."""
    os.environ.update(YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_VERBOSE="false")
    os.environ["YOLO_CONFIG_DIR"] = str(folder.resolve())


def load_ultralytics(name: str) -> Any:
    with tempfile.TemporaryDirectory() as scratch:
        keep_ultralytics_quiet(Path(scratch))
        from ultralytics import YOLO  # type: ignore[attr-defined, unused-ignore]

        return YOLO(name)


def open_checkpoint(path: Path) -> Yolo:
    if not has_ultralytics():
        raise InputError(
            f"{path} {NEEDS_EXTRA}. Or export it to ONNX, which needs nothing more: "
            "yolo export model=FILE.pt format=onnx"
        )
    try:
        model = load_ultralytics(str(path.resolve()))
        network, side = model.model.float().eval(), model.overrides.get("imgsz") or 640
    except Exception as error:  # unpickling can raise anything
        raise InputError(
            f"{path} is damaged or is not an Ultralytics model. Name the best.pt of a training run."
        ) from error
    import torch

    def run(blob: Pixels) -> Pixels:
        with torch.inference_mode():
            output = network(torch.from_numpy(blob))
        while not isinstance(output, torch.Tensor):
            output = output[0]
        return np.asarray(output[0])

    side = -(-int(np.max(side)) // _STRIDE) * _STRIDE
    return Yolo(path, run, model.names, (side, side))


def stock_predictor() -> Callable[[list[Pixels]], object]:
    """YOLO11n under ONNX Runtime, as the shipped networks run. Untrained weights take as long."""
    network = load_ultralytics("yolo11n.yaml").model.eval().fuse(verbose=False)
    with tempfile.TemporaryDirectory() as scratch:
        from tableside.training.train_finder import export_finder

        session = open_model(export_finder(network, Path(scratch) / "yolo11n.onnx"))

    def predict(picture: Pixels) -> object:
        rows, columns = (-side % _STRIDE for side in picture.shape[:2])
        padded = np.pad(picture, ((0, rows), (0, columns), (0, 0)))
        return session.run(None, {"images": finder_input(padded)})

    return lambda pictures: list(map(predict, pictures))
