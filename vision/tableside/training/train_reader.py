"""Training and exporting the reader, which names the rank and suit of an upright index."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.random import Generator
from torch import nn

from tableside.rules.cards import RANKS, SUITS
from tableside.training.dataset import LEGIBLE, read_shard
from tableside.training.placing import rotation
from tableside.training.plan import VALIDATION_SHARD, Plan
from tableside.training.precision import fast_arithmetic
from tableside.training.scenes import SIDE, Mark
from tableside.vision.crops import CROP_HEIGHT, CROP_WIDTH, Pixels, reader_input, upright_crop

NOT_AN_INDEX = len(RANKS)
_NO_SUIT = -100  # cross-entropy skips this label
_ILLEGIBLE = 0.45
_BATCH = 128
_SHARDS_MIXED = 10
_PEAK_RATE = 0.003


def _network() -> nn.Sequential:
    def block(inputs: int, outputs: int, stride: int = 1) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]

    return nn.Sequential(
        *block(3, 16),
        *block(16, 48, 2),
        *block(48, 48),
        *block(48, 96, 2),
        *block(96, 96),
        *block(96, 128, 2),
        nn.Flatten(),
        nn.Linear(128 * (CROP_HEIGHT // 8) * (CROP_WIDTH // 8), 192, bias=False),
        nn.BatchNorm1d(192),
        nn.ReLU(inplace=True),
        nn.Linear(192, NOT_AN_INDEX + 1 + len(SUITS)),
    )


def _misplaced(rng: Generator, mark: Mark) -> Pixels:
    """Ends that a finder could wrongly offer near an index: turned, shifted or the wrong size."""
    centre, half = (mark.top + mark.bottom) / 2, (mark.bottom - mark.top) / 2
    kind = rng.integers(8)
    if kind < 2:
        half = -half
    elif kind == 2:
        half = rotation(rng.uniform(55, 305)) @ half
    elif kind == 3:
        centre = centre + half * rng.uniform(0.9, 1.5) * rng.choice([-1, 1])
    elif kind > 4:  # a column of pips, seen from afar, looks like a rank over a suit
        right, growth = np.array([half[1], -half[0]]), rng.uniform(1.9, 3.6)
        centre = centre + half * (growth - 1 + rng.uniform(-0.3, 1)) + right * rng.uniform(0.5, 2)
        half = half * growth
    else:
        centre, half = centre + half * rng.choice([-0.45, 0.55]), half * rng.uniform(0.4, 0.52)
    return np.array([centre - half, centre + half])


def _examples(rng: Generator, marks: list[Mark]) -> Iterator[tuple[Pixels, int, int]]:
    """The ends, rank label and suit label of each crop to cut from a scene."""
    for mark in marks:
        ends = np.array([mark.top, mark.bottom])
        if mark.card and mark.visible >= LEGIBLE:
            yield ends, mark.card.rank - 2, SUITS.index(mark.card.suit)
            if rng.random() < 0.2:
                yield _misplaced(rng, mark), NOT_AN_INDEX, _NO_SUIT
        elif mark.card is None or mark.visible < _ILLEGIBLE:
            partly_shows = mark.card is not None and mark.visible > 0
            if rng.random() < 0.03 + 0.3 * partly_shows:
                yield ends, NOT_AN_INDEX, _NO_SUIT
    if rng.random() < 0.4:
        top = rng.uniform(20, SIDE - 20, 2)
        bottom = top + rotation(rng.uniform(0, 360))[0] * rng.uniform(14, 60)
        if all(np.hypot(*(top - m.top)) + np.hypot(*(bottom - m.bottom)) > 24 for m in marks):
            yield np.array([top, bottom]), NOT_AN_INDEX, _NO_SUIT


def _batches(
    rng: Generator, plan: Plan, shards: Sequence[int]
) -> Iterator[tuple[torch.Tensor, torch.Tensor]]:
    crops, labels = [], []
    for shard in shards:
        for picture, marks in read_shard(plan.scene_folder, shard):
            for ends, rank, suit in _examples(rng, marks):
                error = np.hypot(*(ends[1] - ends[0])) * rng.uniform(0.015, 0.07)
                top, bottom = ends + rng.normal(0, error, (2, 2))
                crops.append(upright_crop(picture, top, bottom, rng.uniform(0.85, 1.18)))
                labels.append((rank, suit))
    all_crops, all_labels = np.array(crops), np.array(labels)
    for chosen in np.array_split(rng.permutation(len(crops)), max(1, len(crops) // _BATCH)):
        yield (
            torch.from_numpy(reader_input(all_crops[chosen])),
            torch.from_numpy(all_labels[chosen]),
        )


def _loss(scores: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    ranks, suits = scores[:, : NOT_AN_INDEX + 1], scores[:, NOT_AN_INDEX + 1 :]
    entropy = nn.functional.cross_entropy
    return entropy(ranks, labels[:, 0], label_smoothing=0.005) + entropy(
        suits, labels[:, 1], label_smoothing=0.005
    )


@torch.no_grad()
def _share_right(network: nn.Module, plan: Plan) -> float:
    right = []
    for crops, labels in _batches(np.random.default_rng(0), plan, [VALIDATION_SHARD]):
        ranks, suits = network(crops).split([NOT_AN_INDEX + 1, len(SUITS)], dim=1)
        suit_right = (suits.argmax(1) == labels[:, 1]) | (labels[:, 1] == _NO_SUIT)
        right.append((ranks.argmax(1) == labels[:, 0]) & suit_right)
    return float(torch.cat(right).float().mean())


def _train_epoch(
    network: nn.Module, optimiser: torch.optim.Optimizer, plan: Plan, epoch: int
) -> None:
    rng = np.random.default_rng([plan.seed, epoch])
    shards = rng.permutation(plan.training_shards).tolist()
    for start in range(0, len(shards), _SHARDS_MIXED):
        progress = (epoch + start / len(shards)) / plan.reader_epochs
        for group in optimiser.param_groups:
            group["lr"] = _PEAK_RATE * min(0.2 + 30 * progress, 1 - progress)
        for crops, labels in _batches(rng, plan, shards[start : start + _SHARDS_MIXED]):
            with fast_arithmetic():
                scores = network(crops)
            optimiser.zero_grad()
            torch.autograd.backward(_loss(scores.float(), labels))
            optimiser.step()


def train_reader(plan: Plan, threads: int) -> Path:
    """Train, or resume from the last epoch, and write reader.onnx."""
    torch.set_num_threads(threads)
    torch.manual_seed(plan.seed)
    network = _network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    checkpoint, done = plan.folder / "reader.pt", 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimiser.load_state_dict(moments)
    for epoch in range(done, plan.reader_epochs):
        _train_epoch(network.train(), optimiser, plan, epoch)
        torch.save((epoch + 1, network.state_dict(), optimiser.state_dict()), checkpoint)
        right = _share_right(network.eval(), plan)
        print(f"reader epoch {epoch + 1}: {right:.2%} of held-out crops right", flush=True)
    path = plan.folder / "reader.onnx"
    torch.onnx.export(
        network.eval(),
        (torch.zeros(2, 3, CROP_HEIGHT, CROP_WIDTH),),
        path,
        input_names=["crops"],
        output_names=["scores"],
        dynamic_axes={"crops": {0: "count"}, "scores": {0: "count"}},
        opset_version=17,
        dynamo=False,
    )
    return path
