"""One network's optimiser, schedule and checkpoint."""

from io import BytesIO
from pathlib import Path

import torch
from torch import Tensor, nn

from tableside.common.saving import save

_PEAK_RATE = 0.004


class Trainer:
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
        packed = BytesIO()
        torch.save((done, self.network.state_dict(), self._optimiser.state_dict()), packed)
        save(self._checkpoint, packed.getvalue())
