"""Training and exporting the finder, with Ultralytics."""

import json
import os
import shutil
from pathlib import Path
from typing import Any

import torch

from tableside.training.plan import VALIDATION_SHARD, Plan
from tableside.training.precision import fast_arithmetic
from tableside.training.scenes import SIDE


def _write_data_file(plan: Plan) -> Path:
    path = plan.folder / "finder-data.yaml"
    description = {
        "path": str(plan.scene_folder.resolve()),
        "train": [f"images/{shard}" for shard in plan.finder_shards],
        "val": f"images/{VALIDATION_SHARD}",
        "names": ["index", "back"],
        "kpt_shape": [2, 2],
        # The default tolerance suits knees and elbows; the reader needs a few pixels.
        "kpt_oks_sigmas": [0.2, 0.2],
    }
    path.write_text(json.dumps(description))
    return path


def _speed_up(trainer: Any, threads: int) -> None:
    """Ultralytics keeps bfloat16 and channels-last for GPUs, but they double a CPU's pace too."""
    torch.set_num_threads(threads)
    if trainer.device.type != "cpu":
        return
    model = trainer.model.to(memory_format=torch.channels_last)
    exact_predict = model.predict

    def predict(pictures: torch.Tensor) -> dict[str, Any]:
        with fast_arithmetic():
            outputs = exact_predict(pictures.contiguous(memory_format=torch.channels_last))
        return {
            name: [level.float() for level in value] if name == "feats" else value.float()
            for name, value in outputs.items()
        }

    model.predict = predict


def train_finder(plan: Plan, threads: int) -> Path:
    """Train, or resume from the last epoch, and write finder.onnx."""
    # Ultralytics reads these on import; without them it phones home and installs packages.
    os.environ.update(
        YOLO_OFFLINE="1", YOLO_AUTOINSTALL="false", YOLO_CONFIG_DIR=str(plan.folder.resolve())
    )
    from ultralytics.models import YOLO

    run = plan.folder.resolve() / "finder"
    last, finished = run / "weights" / "last.pt", run / "finished"
    if not finished.exists():
        model = YOLO(last if last.exists() else Path(__file__).with_name("finder.yaml"), "pose")
        model.add_callback("on_train_start", lambda trainer: _speed_up(trainer, threads))
        model.train(
            data=_write_data_file(plan),
            resume=last.exists(),
            project=run.parent,
            name=run.name,
            exist_ok=True,
            pretrained=False,
            seed=plan.seed,
            epochs=plan.finder_epochs,
            imgsz=SIDE,
            batch=16,
            nbs=16,
            optimizer="AdamW",
            lr0=0.003,
            lrf=0.02,
            warmup_epochs=0.1,
            warmup_bias_lr=0.0,
            box=4.0,
            cls=1.0,
            amp=False,
            plots=False,
            # A mirrored card does not exist, and the scenes already vary in all else.
            fliplr=0.0,
            mosaic=0.0,
            scale=0.1,
            translate=0.02,
            hsv_s=0.3,
            hsv_v=0.2,
        )
        finished.touch()
    exported = YOLO(last).export(format="onnx", dynamic=True, imgsz=SIDE, opset=17)
    return Path(shutil.copy(exported, plan.folder / "finder.onnx"))
