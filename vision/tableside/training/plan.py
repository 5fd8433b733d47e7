"""The size of a training run."""

from dataclasses import dataclass
from pathlib import Path

_BATCH = 256
_SEGMENTER_SHARE = 0.16  # of the scenes: it is a smaller network, and sees each more often


@dataclass(frozen=True)
class Plan:
    """The defaults made the shipped weights. An epoch is one sight of each scene, on average."""

    folder: Path
    seed: int = 1
    scenes: int = 320_000
    finder_epochs: int = 7
    reader_epochs: int = 7

    @property
    def batch_size(self) -> int:
        return min(self.scenes, _BATCH)

    @property
    def segmenter_scenes(self) -> int:
        return round(self.scenes * _SEGMENTER_SHARE)

    @property
    def batches(self) -> int:
        return self.scenes // self.batch_size
