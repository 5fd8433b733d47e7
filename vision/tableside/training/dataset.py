"""Scenes on disk: JPEG files, YOLO labels for the finder and fuller marks for the reader."""

import json
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from tableside.rules.cards import parse_card
from tableside.training.art import training_art
from tableside.training.scenes import SIDE, Mark, render_scene
from tableside.vision.crops import Pixels

LEGIBLE = 0.8  # the share of both rank and suit that must show for an index to be labelled


def _yolo_line(mark: Mark) -> str:
    # A square box is the same at any rotation, which the keypoints carry.
    centre, half = (mark.top + mark.bottom) / 2, np.hypot(*(mark.bottom - mark.top)) / 2
    low, high = np.clip([centre - half, centre + half], 0, SIDE)
    numbers = np.concatenate([(low + high) / 2, high - low, mark.top, mark.bottom]) / SIDE
    return " ".join(["0" if mark.card else "1", *(f"{n:.4f}" for n in np.clip(numbers, 0, 1))])


def marks_file(folder: Path, shard: int) -> Path:
    return folder / "marks" / f"{shard}.json"


def image_file(folder: Path, shard: int, scene: int) -> Path:
    return folder / "images" / str(shard) / f"{scene}.jpg"


def write_shard(folder: Path, seed: int, shard: int, scenes: int) -> None:
    """Render one shard, unless an earlier run finished it."""
    if marks_file(folder, shard).exists():
        return
    cv2.setNumThreads(1)
    rng = np.random.default_rng([seed, shard])
    labels = folder / "labels" / str(shard)
    for made in (labels, image_file(folder, shard, 0).parent, marks_file(folder, shard).parent):
        made.mkdir(parents=True, exist_ok=True)
    records = []
    for scene in range(scenes):
        picture, marks = render_scene(rng, training_art())
        quality = [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(45, 98))]
        cv2.imwrite(str(image_file(folder, shard, scene)), picture, quality)
        lines = [_yolo_line(mark) for mark in marks if mark.visible >= LEGIBLE]
        (labels / f"{scene}.txt").write_text("\n".join(lines))
        records.append(
            [[m.card and str(m.card), m.top.tolist(), m.bottom.tolist(), m.visible] for m in marks]
        )
    unfinished = marks_file(folder, shard).with_suffix(".part")
    unfinished.write_text(json.dumps(records))
    unfinished.rename(marks_file(folder, shard))


def read_shard(folder: Path, shard: int) -> Iterator[tuple[Pixels, list[Mark]]]:
    for scene, records in enumerate(json.loads(marks_file(folder, shard).read_text())):
        marks = [
            Mark(parse_card(name) if name else None, np.array(top), np.array(bottom), visible)
            for name, top, bottom, visible in records
        ]
        yield np.asarray(cv2.imread(str(image_file(folder, shard, scene)))), marks
