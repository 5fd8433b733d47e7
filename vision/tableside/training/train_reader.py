"""The reader, which names the rank and suit of an upright index: its layers, crops and export."""

from pathlib import Path

import torch
from torch import Tensor, nn

from tableside.rendering.scenes.cards import SIDE
from tableside.rules.cards import SUITS
from tableside.training.dataset import NO_SUIT, NOT_AN_INDEX, UNUSED
from tableside.vision.reading.crops import (
    CROP_HEIGHT,
    CROP_WIDTH,
    INDEX_HEIGHT_IN_CROP,
    SPREAD_FLOOR,
)

_CROPS_A_SCENE = 3.5
_FALSE_FINDS_A_SCENE = 0.4


def _block(inputs: int, outputs: int, stride: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Reader(nn.Module):
    """Gives the scores, and the shapes that they rest on, from which a deck can be taught."""

    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(_block(3, 24), _block(24, 48, 2), _block(48, 48))
        self.shapes = nn.Sequential(_block(48, 96, 2), _block(96, 96), _block(96, 128, 2))
        self.scores = nn.Sequential(
            _block(128, 128),
            nn.Flatten(),
            nn.Linear(128 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 192, bias=False),
            nn.BatchNorm1d(192),
            nn.ReLU(inplace=True),
            nn.Linear(192, NOT_AN_INDEX + 1 + len(SUITS)),
        )

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        shapes = self.shapes(self.strokes(crops))
        return self.scores(shapes), shapes


def _cut(pictures: Tensor, scenes: Tensor, ends: Tensor) -> Tensor:
    """What `upright_crop` and `reader_input` do, for a whole batch on the training device."""
    count, device = len(ends), ends.device
    down = (ends[:, 1] - ends[:, 0]) / INDEX_HEIGHT_IN_CROP
    widen = torch.empty(count, 1, device=device).uniform_(0.85, 1.18)
    right = torch.stack([down[:, 1], -down[:, 0]], dim=1) / widen
    x, y = (torch.arange(n, device=device) - (n - 1) / 2 for n in (CROP_WIDTH, CROP_HEIGHT))
    at = (
        ends.mean(dim=1)[:, None, None]
        + down[:, None, None] * y[:, None, None]
        + right[:, None, None] * x[:, None]
    )
    grid = at * 2 / (SIDE - 1) - 1
    crops = nn.functional.grid_sample(pictures[scenes], grid, "bilinear", "border", True)
    spread, mean = torch.std_mean(crops, dim=(1, 2, 3), keepdim=True)
    return (crops - mean) / (spread + SPREAD_FLOOR)


def pick_crops(
    pictures: Tensor, examples: Tensor, false_finds: tuple[Tensor, Tensor]
) -> tuple[Tensor, Tensor]:
    """Crops as the finder would place them, with its worst mistakes, and their labels."""
    rows = examples.flatten(0, 1)
    wanted = round(len(pictures) * _CROPS_A_SCENE)
    chosen = torch.multinomial((rows[:, 0] != UNUSED).float(), wanted, replacement=True)
    ends = rows[chosen, 2:].view(-1, 2, 2)
    heights = (ends[:, 1] - ends[:, 0]).norm(dim=1)[:, None, None]
    ends = ends + torch.randn_like(ends) * heights * torch.empty_like(heights).uniform_(0.01, 0.06)
    worst = false_finds[0].topk(round(len(pictures) * _FALSE_FINDS_A_SCENE)).indices
    nothing = rows.new_tensor([NOT_AN_INDEX, NO_SUIT]).expand(len(worst), 2)
    scenes = torch.cat([chosen // examples.shape[1], worst])
    crops = _cut(pictures, scenes, torch.cat([ends, false_finds[1][worst]]))
    return crops, torch.cat([rows[chosen, :2], nothing]).long()


def reader_loss(scores: Tensor, labels: Tensor) -> Tensor:
    ranks, suits = scores.float().tensor_split([NOT_AN_INDEX + 1], dim=1)
    entropy = nn.functional.cross_entropy
    return entropy(ranks, labels[:, 0], label_smoothing=0.002) + entropy(
        suits, labels[:, 1], label_smoothing=0.002
    )


def export_reader(reader: nn.Module, path: Path) -> Path:
    names = ("crops", "scores", "shapes")
    torch.onnx.export(
        reader.cpu().eval(),
        (torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH),),
        path,
        input_names=names[:1],
        output_names=names[1:],
        dynamic_axes={name: {0: "count"} for name in names},
        opset_version=17,
        dynamo=False,
    )
    return path
