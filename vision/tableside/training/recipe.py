"""The whole training run: render scenes, then train the finder and the reader side by side."""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict
from functools import partial
from multiprocessing import get_context
from pathlib import Path

from rich.progress import track

from tableside.training.dataset import write_shard
from tableside.training.plan import VALIDATION_SHARD, Plan
from tableside.training.train_finder import train_finder
from tableside.training.train_reader import train_reader
from tableside.vision.errors import InputError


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


def train(plan: Plan) -> list[Path]:
    """Run or resume the plan, and return the exported models."""
    _claim_folder(plan)
    cores = os.cpu_count() or 1
    # Without these, glibc returns each large tensor to the kernel and training runs slower.
    os.environ.update(MALLOC_MMAP_THRESHOLD_=str(2**30), MALLOC_TRIM_THRESHOLD_=str(2**31))
    with ProcessPoolExecutor(cores, get_context("spawn")) as pool:
        shards = [VALIDATION_SHARD, *plan.training_shards]
        render = partial(write_shard, plan.scene_folder, plan.seed, scenes=plan.shard_scenes)
        for _ in track(pool.map(render, shards), "Rendering scenes", len(shards)):
            pass
        jobs = [pool.submit(job, plan, max(1, cores // 2)) for job in (train_finder, train_reader)]
        return [job.result() for job in jobs]
