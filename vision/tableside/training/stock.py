"""Ultralytics as it comes: a user's own `.pt` detector, and the stock model to compare with."""

import os
import tempfile
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.errors import InputError
from tableside.vision.yolo import Yolo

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


def stock_predictor() -> Callable[[Pixels], object]:
    """YOLO11n on a whole frame at its own size. Untrained weights take the same time."""
    model = load_ultralytics("yolo11n.yaml")
    import torch

    def predict(picture: Pixels) -> object:
        size = [-(-side // _STRIDE) * _STRIDE for side in picture.shape[:2]]
        return model.predict(picture, imgsz=size, device="cpu", verbose=False)

    predict(np.zeros((_STRIDE, _STRIDE, 3), np.uint8))
    # Ultralytics leaves a core idle, which on two cores would flatter the comparison twofold.
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    torch.set_num_threads(max(torch.get_num_threads(), min(8, len(cores or [0]))))
    return predict
