"""The training run: scenes are rendered on the CPU while both networks learn, on a GPU if any."""

import json
import os
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from tableside.training.art import Art, training_art
from tableside.training.dataset import Batch, Scenes
from tableside.training.plan import Plan
from tableside.training.quantise import quantise_finder
from tableside.training.train_finder import build_finder, export_finder, false_finds, finder_loss
from tableside.training.train_reader import Reader, export_reader, pick_crops, reader_loss
from tableside.vision.errors import InputError

_PEAK_RATE = 0.004
_CHECKPOINT_SECONDS = 30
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


class _Learner:
    """A network with its optimiser, and how many batches of scenes it has been through."""

    def __init__(self, network: nn.Module, checkpoint: Path, device: torch.device) -> None:
        self.network = network.to(device).to(memory_format=torch.channels_last)
        weights = list(network.parameters())
        groups = [
            {"params": [w for w in weights if w.ndim > 1], "weight_decay": 0.04},
            {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0},
        ]
        self._optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.99), fused=True)
        self._checkpoint, self.done = checkpoint, 0
        self.loss = torch.zeros((), device=device)
        if checkpoint.exists():
            self.done, state, moments = torch.load(checkpoint, map_location=device)
            network.load_state_dict(state)
            self._optimiser.load_state_dict(moments)

    def learn(self, loss: Tensor, progress: float) -> None:
        for group in self._optimiser.param_groups:
            group["lr"] = _PEAK_RATE * min(0.05 + 50 * progress, 1, 1.4 * (1 - progress))
        self._optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(self.network.parameters(), 10)
        self._optimiser.step()
        self.loss += (loss.detach() - self.loss) * 0.01

    def save(self, done: int) -> None:
        unfinished = self._checkpoint.with_suffix(".part")
        torch.save((done, self.network.state_dict(), self._optimiser.state_dict()), unfinished)
        unfinished.replace(self._checkpoint)


def _pools(plan: Plan, start: int, device: torch.device) -> Iterator[tuple[int, Batch]]:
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


def _step(plan: Plan, finder: _Learner, reader: _Learner, pool: Batch, number: int) -> None:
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


def train(plan: Plan) -> list[Path]:
    """Run or resume the plan, and return the exported models."""
    _claim_folder(plan)
    torch.manual_seed(plan.seed)
    torch.backends.cudnn.benchmark = True
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    finder = _Learner(build_finder(plan.folder), plan.folder / "finder.pt", device)
    reader = _Learner(Reader(), plan.folder / "reader.pt", device)
    saved_at = time.monotonic()
    for number, pool in _pools(plan, min(finder.done, reader.done), device):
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
