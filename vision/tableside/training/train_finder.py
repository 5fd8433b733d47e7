"""The finder: an Ultralytics YOLO-pose model, its loss and its export."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from torch import Tensor, nn

from tableside.rendering.scenes.cards import SIDE
from tableside.training.dataset import BACK, INDEX, UNUSED
from tableside.training.stock import keep_ultralytics_quiet

_STRIDE = 8
_ASTRAY = 0.45  # of an index's height: an end this far out has missed it


def build_finder(folder: Path) -> Any:
    keep_ultralytics_quiet(folder)
    from ultralytics.nn.tasks import PoseModel

    layers = str(Path(__file__).with_name("finder.yaml"))
    finder: Any = PoseModel(layers, verbose=False)  # type: ignore[no-untyped-call]
    # Its stock class branch would cost a third of the whole network.
    head = finder.model[-1]
    head.cv3[0] = nn.Conv2d(head.cv3[0][0].conv.in_channels, head.nc, 3, padding=1)
    nn.init.constant_(head.cv3[0].bias, -5)
    finder.args = SimpleNamespace(box=3.0, cls=1.0, dfl=1.0, pose=12.0, kobj=0.0)
    # The default tolerance suits knees and elbows; the reader needs a few pixels.
    finder.kpt_oks_sigmas = [0.2, 0.2]
    return finder


def finder_loss(finder: Any, found: dict[str, Any], marks: Tensor) -> Tensor:
    scenes, places = ((marks[..., 0] == INDEX) | (marks[..., 0] == BACK)).nonzero(as_tuple=True)
    rows = marks[scenes, places]
    ends = rows[:, 1:].view(-1, 2, 2) / SIDE
    # A square box is the same at any rotation, which the keypoints carry.
    sides = (ends[:, 1] - ends[:, 0]).norm(dim=1, keepdim=True).expand(-1, 2)
    boxes = torch.cat([ends.mean(dim=1), sides], dim=1)
    labels = {"batch_idx": scenes.float(), "cls": rows[:, 0], "bboxes": boxes, "keypoints": ends}
    exact = {name: found[name].float() for name in ("boxes", "scores", "kpts")}
    parts: Tensor = finder.loss(labels, exact | {"feats": [found["feats"][0].float()]})[0]
    return parts.sum() / len(marks)


@torch.no_grad()
def false_finds(found: dict[str, Any], marks: Tensor) -> tuple[Tensor, Tensor]:
    """For each scene, the score and the ends of the likeliest index that is not one."""
    cells = torch.arange(SIDE // _STRIDE, device=marks.device)
    anchors = torch.cartesian_prod(cells, cells).flip(1)[:, None]
    ends = (found["kpts"].float().permute(0, 2, 1).unflatten(2, (2, 2)) * 2 + anchors) * _STRIDE
    true_ends = marks[..., 1:].reshape(len(marks), 1, -1, 2, 2)
    heights = (true_ends[..., 1, :] - true_ends[..., 0, :]).norm(dim=-1)
    near = (ends[:, :, None] - true_ends).norm(dim=-1).amax(dim=-1) < _ASTRAY * heights
    is_index = (marks[..., 0] != BACK) & (marks[..., 0] != UNUSED)
    false = ~(near & is_index[:, None]).any(dim=-1)
    false &= (ends[:, :, 1] - ends[:, :, 0]).norm(dim=-1) > _STRIDE
    scores, places = (found["scores"][:, INDEX].float().sigmoid() * false).max(dim=1)
    return scores, ends[torch.arange(len(ends)), places]


def export_finder(finder: Any, path: Path) -> Path:
    finder = finder.cpu().eval().fuse(verbose=False)
    head = finder.model[-1]
    head.export, head.dynamic, head.format = True, True, "onnx"
    torch.onnx.export(
        finder,
        (torch.zeros(1, 3, SIDE, SIDE),),
        path,
        input_names=["images"],
        output_names=["found"],
        dynamic_axes={
            "images": {0: "count", 2: "rows", 3: "columns"},
            "found": {0: "count", 2: "cells"},
        },
        opset_version=17,
        dynamo=False,
    )
    return path
