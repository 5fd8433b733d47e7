import json

import cv2
import numpy as np
import pytest

from tableside.rendering.recordings.conditions import Conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.stage import Pose, Thing
from tableside.rules.cards import parse_card
from tableside.vision.reading.faces import Face, is_half_hidden_corner
from tableside.vision.reading.networks import Detection, Index
from tableside.vision.reading.photos import read_photo, without_ornaments
from tests.support import json_lines, run, shared

CARDS = ("6c", "9s", "3h", "Td")


@pytest.fixture(scope="module")
def picture():
    """Four cards face up, a face-down pile at (850, 200), and a stack of chips."""
    things = [
        Thing(
            "card", parse_card(card), keys=[(0, Pose(-240 + 100 * place, -50, 100 * place, "up"))]
        )
        for place, card in enumerate(CARDS)
    ]
    things += [Thing("card", keys=[(0, Pose(x, -50, x / 10))]) for x in (175, 185)]
    things.append(Thing("chips", count=9, keys=[(0, Pose(280, -50))]))
    painter = Painter(np.random.default_rng(1), "neoclassical", Conditions(frame=(3840, 1920)))
    return painter.picture(things, 0)[673:1073, 1384:2484]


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


def test_read_and_score_report_face_down_piles(picture, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), picture)
    (line,) = json_lines(run("read", tmp_path / "a.png", "--json").stdout)
    assert line["face_down"] == [pytest.approx([850, 200], abs=25)]
    labels = [([[780, 110, 920, 290], [0, 0, 50, 50]], []), ([], []), ([], [[700, 0, 1000, 400]])]
    lines = (
        json.dumps({"image": "a.png", "cards": [], "backs": b, "ignore": i}) for b, i in labels
    )
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    own, _ = json_lines(run("score", tmp_path, "--json").stdout)
    assert (own["piles"], own["piles_found"], own["piles_invented"]) == (2, 1, 1)


def test_a_small_index_inside_another_card_is_an_ornament():
    def index(top, bottom):
        return Index(Detection(np.array(top), np.array(bottom), 1), 1, np.eye(13)[0], np.eye(4)[0])

    king = Face((index((10.0, 10), (10.0, 40)), index((82.0, 124), (82.0, 94))))
    ornament, fanned = (
        Face((index((45.0, 50), (45.0, 65)),)),
        Face((index((40.0, 12), (40.0, 42)),)),
    )
    assert without_ornaments([king, ornament, fanned]) == [king, fanned]


def test_the_far_corner_of_a_card_is_no_other_card_however_it_reads():
    def index(top, bottom, rank, suit=0):
        detection = Detection(np.array(top), np.array(bottom), 1)
        return Face((Index(detection, 1, np.eye(13)[rank], np.eye(4)[suit]),))

    queen = index((10.0, 10), (10.0, 40), 10)
    assert is_half_hidden_corner(index((82.0, 124), (82.0, 94), 9), queen)
    assert not is_half_hidden_corner(index((82.0, 124), (82.0, 94), 9, suit=1), queen)
    assert not is_half_hidden_corner(index((107.0, 124), (107.0, 94), 9), queen)  # next in the fan


def test_score_counts_misses_and_confusions(picture, tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), picture)
    label = '{"image": "a.png", "cards": ["6C", "9c", "3h", "Kd"], "optional": ["10d"]}'
    (tmp_path / "labels.jsonl").write_bytes(f"{label}\r\n\r\n".encode("utf-8-sig"))
    own, _ = json_lines(run("score", tmp_path, "--json").stdout)
    assert (own["cards"], own["read_and_sure"], own["confusions"]) == (4, 2, {"9c as 9s": 1})
    assert "50.0%" in run("score", tmp_path).stdout


def test_the_real_photographs():
    total = json_lines(run("score", shared("photos"), "--json").stdout)[-1]
    assert total["read_and_sure"] >= 0.995 * total["cards"] > 1000
    assert total["sure_and_wrong"] <= 1
