"""The training run: scenes are rendered on the CPU while the networks learn, on a GPU if any."""

import json
import os
import shutil
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader

from tableside import models
from tableside.common.errors import InputError
from tableside.rendering.objects.art import Art, training_art
from tableside.rendering.scenes.tables import render_table_scene
from tableside.training.dataset import Batch, Scenes
from tableside.training.exported import load_exported
from tableside.training.plan import Plan
from tableside.training.quantise import quantise_finder
from tableside.training.train_finder import build_finder, export_finder, false_finds, finder_loss
from tableside.training.train_reader import Reader, export_reader, pick_crops, reader_loss
from tableside.training.train_segmenter import (
    SegmenterNetwork,
    as_input,
    export_segmenter,
    train_segmenter,
)
from tableside.training.trainer import Trainer
from tableside.vision.reading.networks import SEGMENTER

_CHECKPOINT_SECONDS = 30
_SEGMENTER_EPOCHS = 16
_BATCHES_KEPT = {"cuda": 800, "cpu": 40}  # at 28 MB each


def _claim_folder(plan: Plan) -> None:
    """Refuse to resume from the checkpoints of a different plan."""
    record = plan.folder / "plan.json"
    wanted = {name: value for name, value in asdict(plan).items() if name != "folder"}
    if record.exists() and json.loads(record.read_text()) != wanted:
        raise InputError(
            f"{plan.folder} holds a run with other settings ({record.read_text()}). "
            "Repeat them to resume it, or choose another --out folder."
        )
    plan.folder.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(wanted))


def _art(folder: Path) -> Art:
    """Kept with the run, so that it can go on where the fonts and decks are not installed."""
    path = folder / "art.npz"
    if not path.exists():
        training_art().save(unfinished := folder / "art.part.npz")
        unfinished.replace(path)
    return Art.load(path)


def _recent_scenes(plan: Plan, start: int, device: torch.device) -> Iterator[tuple[int, Batch]]:
    """After each new batch of scenes: its number, and the latest scenes to draw from."""
    numbers, size = range(start, plan.batches), plan.batch_size
    loader = DataLoader(
        Scenes(_art(plan.folder), plan.seed, size),
        batch_size=None,
        sampler=numbers,
        num_workers=min(len(numbers), (os.cpu_count() or 1) - 1),
        pin_memory=device.type == "cuda",
    )
    kept, pool = min(len(numbers), _BATCHES_KEPT[device.type]), None
    for count, batch in enumerate(loader):
        pool = pool or [t.new_empty((kept * size, *t.shape[1:]), device=device) for t in batch]
        for whole, part in zip(pool, batch, strict=True):
            whole[count % kept * size :][:size].copy_(part, non_blocking=True)
        yield start + count, Batch(*(whole[: (count + 1) * size] for whole in pool))


def _relit(pictures: Tensor) -> Tensor:
    """Another exposure of each scene, channels first. A mirrored card does not exist."""
    count, device = len(pictures), pictures.device
    gains = torch.randn(count, 1, 1, 1, device=device) * 0.12
    gains = (gains + torch.randn(count, 1, 1, 3, device=device) * 0.04).exp()
    return (pictures * gains).clamp(0, 255).permute(0, 3, 1, 2)


def _step(plan: Plan, finder: Trainer, reader: Trainer, pool: Batch, number: int) -> None:
    device, progress = pool.pictures.device, number / plan.batches
    quick = torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda")
    for epoch in range(max(plan.finder_epochs, plan.reader_epochs)):
        chosen = torch.randint(len(pool.pictures), (plan.batch_size,), device=device)
        pictures, marks = _relit(pool.pictures[chosen]), pool.marks[chosen]
        with quick, torch.set_grad_enabled(epoch < plan.finder_epochs):
            found = finder.network(pictures.flip(1) / 255)
        if epoch < plan.finder_epochs:
            finder.learn(finder_loss(finder.network, found, marks), progress)
        if epoch < plan.reader_epochs:
            crops, labels = pick_crops(pictures, pool.examples[chosen], false_finds(found, marks))
            with quick:
                scores, _ = reader.network(crops)
            reader.learn(reader_loss(scores, labels), progress)


def _train_indices(plan: Plan, device: torch.device, *, from_shipped: bool) -> list[Path]:
    networks = {"finder": build_finder(plan.folder), "reader": Reader()}
    if from_shipped:
        scenes = Scenes(_art(plan.folder), plan.seed, plan.batch_size)[plan.batches]
        pictures = scenes.pictures.float().permute(0, 3, 1, 2)
        anywhere = (
            torch.ones(len(pictures)),
            torch.tensor([[90.0, 80], [90, 110]]).expand(len(pictures), 2, 2),
        )
        load_exported(networks["finder"], models.FOLDER / "finder.onnx", pictures.flip(1) / 255)
        crops, _ = pick_crops(pictures, scenes.examples, anywhere)
        load_exported(networks["reader"], models.FOLDER / "reader.onnx", crops)
    finder, reader = (Trainer(networks[n], plan.folder / f"{n}.pt", device) for n in networks)
    saved_at = time.monotonic()
    for number, pool in _recent_scenes(plan, min(finder.done, reader.done), device):
        _step(plan, finder, reader, pool, number)
        if time.monotonic() - saved_at > _CHECKPOINT_SECONDS or number + 1 == plan.batches:
            finder.save(number + 1)
            reader.save(number + 1)
            saved_at = time.monotonic()
            losses = f"finder's loss {finder.loss:.3f}, reader's {reader.loss:.4f}"
            print(f"{(number + 1) * plan.batch_size:,} scenes: {losses}", flush=True)
    exact = export_finder(finder.network, plan.folder / "finder-float.onnx")
    return [
        quantise_finder(exact, plan.folder / "finder.onnx", _art(plan.folder), plan.scenes),
        export_reader(reader.network, plan.folder / "reader.onnx"),
    ]


def _train_segmenter(plan: Plan, device: torch.device, *, from_shipped: bool) -> Path:
    network, art = SegmenterNetwork(), _art(plan.folder)
    if from_shipped:
        rng = np.random.default_rng(plan.seed)
        pictures = np.stack([render_table_scene(rng, art)[0] for _ in range(plan.batch_size)])
        load_exported(network, models.FOLDER / SEGMENTER, as_input(torch.from_numpy(pictures)))
    trainer = Trainer(network, plan.folder / "segmenter.pt", device)
    train_segmenter(trainer, art, plan.seed, plan.segmenter_scenes, _SEGMENTER_EPOCHS)
    return export_segmenter(network, plan.folder / SEGMENTER)


def train(plan: Plan, only: str | None = None, *, from_shipped: bool = False) -> list[Path]:
    """Run or resume the plan, or `only` a part of it, and return the exported models."""
    _claim_folder(plan)
    torch.manual_seed(plan.seed)
    torch.backends.cudnn.benchmark = True
    device, paths = torch.device("cuda" if torch.cuda.is_available() else "cpu"), []
    if only != "segmenter":
        paths += _train_indices(plan, device, from_shipped=from_shipped)
    if only != "indices":
        paths.append(_train_segmenter(plan, device, from_shipped=from_shipped))
    for name in ("finder.onnx", "reader.onnx"):  # so that the folder serves as --model
        if not (plan.folder / name).exists():
            shutil.copyfile(models.FOLDER / name, plan.folder / name)
    return paths
