import numpy as np
import torch

from tableside.models import FOLDER
from tableside.rendering.objects.art import training_art
from tableside.rendering.scenes.tables import render_table_scene
from tableside.training.exported import load_exported
from tableside.training.train_segmenter import SegmenterNetwork, as_input
from tableside.vision.reading.networks import Detection, Networks
from tests.support import run


def test_the_recipe_trains_exports_and_resumes(tmp_path):
    arguments = ["train", "--out", tmp_path, "--scenes", 32, "--finder-epochs", 1]
    arguments.append("--from-shipped")
    training_art().save(tmp_path / "art.npz")  # the other tests draw it anyway
    for _ in range(2):
        result = run(*arguments, "--reader-epochs", 1)
        assert result.returncode == 0, result.stderr
    assert "loss" not in result.stdout
    picture = np.zeros((100, 150, 3), np.uint8)
    networks = Networks(tmp_path)
    (index,) = networks.read(picture, [Detection(np.array([50, 30]), np.array([50, 60]), 1)])
    assert networks.segment(picture).shape == (6, 50, 75)
    assert (len(index.ranks), len(index.suits)) == (13, 4)
    assert all(detection.score < 1 for detection in networks.find(picture))
    refused = run(*arguments, "--reader-epochs", 2)
    assert (refused.returncode, "other settings" in refused.stderr) == (2, True)


def test_training_can_start_from_the_shipped_weights(networks):
    rng = np.random.default_rng(3)
    pictures = np.stack([render_table_scene(rng, training_art())[0] for _ in range(8)])
    network, sample = SegmenterNetwork(), as_input(torch.from_numpy(pictures))
    load_exported(network, FOLDER / "segmenter.onnx", sample)
    shipped = np.stack([networks.segment(picture) for picture in pictures])
    assert np.mean(network(sample).argmax(dim=1).numpy() == shipped.argmax(axis=1)) > 0.99
