"""The segmenter's layers, training and export."""

from collections import deque
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from tableside.rendering.objects.art import Art
from tableside.rendering.scenes.tables import SIDE, render_table_scene
from tableside.training.trainer import Trainer
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.segmenter import Surface

_WEIGHTS = {Surface.TABLE: 0.6, Surface.BACK: 2.0, Surface.RIM: 2.0}
_BATCH = 24
_SCENES_A_ROUND = 480  # between checkpoints
_SCENES_KEPT = 10_000  # at 53 KB each


def _block(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, size // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class SegmenterNetwork(nn.Module):
    """A U-Net. From BGR levels it gives each surface's score, at half the picture's size."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(_block(3, 16, 2), _block(16, 32, 2), _block(32, 32))
        self.middle = nn.Sequential(_block(32, 48, 2), _block(48, 48))
        self.coarse = nn.Sequential(_block(48, 64, 2), _block(64, 64))
        self.wide = nn.Sequential(_block(64, 96, 2), _block(96, 96), _block(96, 64, size=1))
        self.coarse_up = nn.Sequential(_block(64, 64), _block(64, 48, size=1))
        self.middle_up = nn.Sequential(_block(48, 48), _block(48, 32, size=1))
        self.scores = nn.Sequential(
            _block(32, 32), nn.Conv2d(32, 4 * len(Surface), 1), nn.PixelShuffle(2)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        def doubled(features: Tensor) -> Tensor:
            larger: Tensor = nn.functional.interpolate(features, scale_factor=2.0)
            return larger

        fine = self.fine(pictures)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        coarse = self.coarse_up(coarse + doubled(self.wide(coarse)))
        middle = self.middle_up(middle + doubled(coarse))
        scores: Tensor = self.scores(fine + doubled(middle))
        return scores


def as_input(pictures: Tensor) -> Tensor:
    """From BGR levels with channels last, to channels first and from -1 to 1."""
    return (pictures / 127.5).clamp_(0, 2).sub_(1).permute(0, 3, 1, 2)


def _varied(pictures: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Scenes turned, mirrored and exposed anew."""
    for sides in ((1,), (2,)):
        if torch.rand(()) < 0.5:
            pictures, labels = pictures.flip(sides), labels.flip(sides)
    if torch.rand(()) < 0.5:
        pictures, labels = pictures.transpose(1, 2), labels.transpose(1, 2)
    count, device = len(pictures), pictures.device
    gains = torch.randn(count, 1, 1, 1, device=device) * 0.14
    gains = (gains + torch.randn(count, 1, 1, 3, device=device) * 0.06).exp()
    return as_input(pictures.contiguous() * gains), labels.long()


def _loss(scores: Tensor, labels: Tensor) -> Tensor:
    weights = torch.tensor([_WEIGHTS.get(each, 1.0) for each in Surface], device=scores.device)
    return nn.functional.cross_entropy(scores.float(), labels, weights)


def train_segmenter(trainer: Trainer, art: Art, seed: int, scenes: int, epochs: int) -> None:
    """Each round renders new scenes, and then learns from the latest ones."""
    cv2.setNumThreads(0)
    fresh, device = min(scenes, _SCENES_A_ROUND), trainer.loss.device
    rounds, steps = scenes // fresh, max(1, fresh * epochs // _BATCH)
    kept: deque[tuple[Pixels, Pixels]] = deque(maxlen=_SCENES_KEPT)
    for number in range(trainer.done, rounds):
        rng = np.random.default_rng([seed, number])
        kept.extend(render_table_scene(rng, art) for _ in range(fresh))
        for step in range(steps):
            chosen = zip(*(kept[n] for n in rng.integers(len(kept), size=_BATCH)), strict=True)
            pictures, labels = _varied(*(torch.from_numpy(np.stack(x)).to(device) for x in chosen))
            with torch.autocast(device.type, torch.bfloat16):
                scores = trainer.network(pictures)
            trainer.learn(_loss(scores, labels), (number + step / steps) / rounds)
        trainer.save(number + 1)
        print(f"{(number + 1) * fresh:,} scenes: segmenter's loss {trainer.loss:.3f}", flush=True)


def export_segmenter(network: nn.Module, path: Path) -> Path:
    sizes = {2: "rows", 3: "columns"}
    torch.onnx.export(
        network.cpu().eval(),
        (torch.zeros(1, 3, SIDE, SIDE),),
        path,
        input_names=["pictures"],
        output_names=["scores"],
        dynamic_axes={"pictures": sizes, "scores": {2: "half_rows", 3: "half_columns"}},
        opset_version=17,
        dynamo=False,
    )
    return path
