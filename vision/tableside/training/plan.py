"""The size of a training run, and where it keeps its files."""

from dataclasses import dataclass
from pathlib import Path

SHARD_SCENES = 500
VALIDATION_SHARD = 0


@dataclass(frozen=True)
class Plan:
    """The defaults made the shipped weights."""

    folder: Path
    seed: int = 1
    scenes: int = 100_000
    finder_epochs: int = 6
    reader_epochs: int = 6

    @property
    def scene_folder(self) -> Path:
        return self.folder / "scenes"

    @property
    def shard_scenes(self) -> int:
        return min(self.scenes, SHARD_SCENES)

    @property
    def training_shards(self) -> range:
        return range(1, 1 + self.scenes // self.shard_scenes)

    @property
    def finder_shards(self) -> range:
        """The finder learns slowly, so it sees half of the scenes, several times over."""
        return self.training_shards[::2]
