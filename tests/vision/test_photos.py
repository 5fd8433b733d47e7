import cv2
import numpy as np
import pytest

from tableside.rules.cards import parse_card
from tableside.rendering.recording import Painter
from tableside.training.scoring import Score, find_sets, read_labels, sure_cards
from tableside.rendering.stage import Pose, Thing
from tableside.vision.photos import read_photo
from tests.support import json_lines, run, shared

CARDS = ("6c", "9s", "3h", "Td")


@pytest.fixture(scope="module")
def picture():
    things = [
        Thing(parse_card(card), keys=[(0, Pose(200 + 190 * place, 200, 100 * place, shown=1))])
        for place, card in enumerate(CARDS)
    ]
    painter = Painter(np.random.default_rng(1), "neoclassical", noise=1, busy=False)
    return painter.frame(things, 0)[:400, :1000]


@pytest.mark.parametrize("scale", [0.7, 1, 2.5, 6])
def test_both_corners_are_one_card_at_any_size_and_angle(networks, picture, scale):
    faces = read_photo(networks, cv2.resize(picture, None, fx=scale, fy=scale))
    assert sorted(str(face.card) for face in faces if len(face.read) == 1) == sorted(CARDS)


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (700, 700)])
def test_no_card_is_seen_in_noise(networks, shape):
    noise = np.random.default_rng(1).integers(0, 256, (*shape, 3), np.uint8)
    assert [face for face in read_photo(networks, noise) if len(face.read) == 1] == []


def test_read_prints_each_card_once_and_saves_a_marked_picture(picture, tmp_path):
    photo = tmp_path / "Mesa número 1.PNG"
    photo.write_bytes(cv2.imencode(".png", np.vstack([picture, picture]))[1].tobytes())
    result = run("read", photo, "--json", "--annotate", tmp_path / "marked.png")
    (line,) = json_lines(result.stdout)
    assert line["image"] == str(photo)
    assert sorted(card["card"] for card in line["cards"] if card["sure"]) == sorted(CARDS)
    assert all(0 <= card["confidence"] <= 1 for card in line["cards"])
    marked = cv2.imread(str(tmp_path / "marked.png"))
    assert 0 < (marked != np.vstack([picture, picture])).mean() < 0.1


def test_score_counts_misses_and_confusions(picture, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), picture)
    label = '{"image": "a.png", "cards": ["6C", "9c", "3h", "Kd"], "optional": ["10d"]}'
    (tmp_path / "labels.jsonl").write_bytes(f"{label}\r\n\r\n".encode("utf-8-sig"))
    own, _ = json_lines(run("score", tmp_path, "--json").stdout)
    assert (own["cards"], own["read_and_sure"], own["confusions"]) == (4, 2, {"9c as 9s": 1})
    assert "50.0%" in run("score", tmp_path).stdout


def test_every_fifth_real_photograph(networks):
    total = Score("all")
    for labels in find_sets(shared("photos")):
        for label in read_labels(labels)[::5]:
            total.count(label, sure_cards(networks, label.image))
    assert total.read_and_sure >= 0.985 * total.cards > 200
    assert total.sure_and_wrong <= 1
