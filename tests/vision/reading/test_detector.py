"""No trained 52-class model may be shipped, so these stand-ins take and give what one does."""

from functools import partial
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from tableside.app.networks import load_networks
from tableside.common.errors import InputError
from tableside.rules.cards import DECK, parse_card, sure_card
from tableside.vision.capture.sources import Frame
from tableside.vision.reading.class_names import card_named
from tableside.vision.reading.detector import Detector
from tableside.vision.reading.photos import read_photo
from tableside.vision.reading.yolo import Yolo
from tableside.vision.tracking.frame_guard import FrameGuard
from tests.vision.footage import EMPTY, FOURTH_STREET, ZONES, still

# In the order that the usual public data sets have them.
NAMES = dict(enumerate(sorted(str(card).upper().replace("T", "10") for card in DECK)))
NUMBERS = {name: number for number, name in NAMES.items()}
SEAT_2 = np.s_[380:700, 0:640]  # so that it is framed by 160 rows above and below
# Left, top, right and bottom in the framed picture, and a name that is not the true one.
CORNERS = [
    (292, 291, 320, 310, "KS", 0.8),
    (243, 355, 270, 373, "10H", 0.9),
    (292, 317, 319, 335, "10H", 0.7),
]
WHOLE_CARDS = [(240, 288, 324, 314, "KS", 0.8), (241, 316, 321, 374, "10H", 0.9)]


@pytest.mark.parametrize(
    "name",
    ["10H", "Th", "TH", "H10", "10♥", "ten of hearts", "Ten_Of_Hearts", "hearts-10", "10 Heart"],
)
def test_class_spellings(name):
    assert card_named(name) == parse_card("Th")


@pytest.mark.parametrize("name", ["joker", "back", "10", "hearts", "person", ""])
def test_classes_that_are_no_card(name):
    assert card_named(name) is None


def output_of(boxes, layout="v8"):
    rows = np.zeros((300, 4 + len(NAMES)), np.float32)
    for row, (left, top, right, bottom, name, score) in zip(rows, boxes, strict=False):
        row[:4] = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
        row[4 + NUMBERS[name]] = score
    if layout == "end to end":
        return np.array([(*box[:4], box[5], NUMBERS[box[4]]) for box in boxes], np.float32)
    return np.insert(rows, 4, 1, axis=1) if layout == "v5" else rows.T


def exported(path, output, names=NAMES, size=(640, 640)):
    def tensor(name, shape):
        return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)

    node = helper.make_node(
        "Constant", [], ["output0"], value=numpy_helper.from_array(output[None])
    )
    graph = helper.make_graph(
        [node], "yolo", [tensor("images", [1, 3, *size])], [tensor("output0", [1, *output.shape])]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    helper.set_model_props(model, {"names": str(names), "imgsz": "[640, 640]"} if names else {})
    onnx.save(model, path)
    return path


def read_with(model, picture):
    return sorted((str(face.card), len(face.read) == 1) for face in read_photo(model, picture))


@pytest.mark.parametrize(
    ("boxes", "layout", "size"),
    [
        (CORNERS, "v8", (640, 640)),
        (CORNERS, "v5", (640, 640)),
        (CORNERS, "end to end", ("height", "width")),
        (WHOLE_CARDS, "v8", (640, 640)),
    ],
    ids=["corners", "YOLOv5", "end to end, any size", "whole cards"],
)
def test_the_users_model_names_each_card_once(tmp_path, boxes, layout, size):
    model = load_networks(exported(tmp_path / "m.onnx", output_of(boxes, layout), size=size))
    picture = still(FOURTH_STREET)[SEAT_2]
    assert read_with(model, picture) == [("Ks", True), ("Th", True)]
    detections = [face.detection for face in read_photo(model, picture)]
    assert [detection.height for detection in detections] == pytest.approx([24, 24], rel=0.2)
    # Both lie on their sides, and one of them leans, which no box shows.
    assert 0.08 < max(abs(detection.down[1]) for detection in detections) < 0.4


def test_cards_that_the_shipped_finder_cannot_see_are_still_read_once(tmp_path):
    model = load_networks(exported(tmp_path / "m.onnx", output_of(CORNERS)))
    assert read_with(model, still(EMPTY)[SEAT_2]) == [("Ks", True), ("Th", True)]


def test_two_names_for_one_corner_are_one_card_in_doubt(tmp_path):
    rivals = [CORNERS[0], (*CORNERS[0][:4], "KC", 0.6)]
    model = load_networks(exported(tmp_path / "m.onnx", output_of(rivals)))
    assert read_with(model, still(FOURTH_STREET)[SEAT_2]) == [("Ks", False)]


@pytest.mark.parametrize("box", [CORNERS[1], WHOLE_CARDS[1]], ids=["a corner", "a whole card"])
@pytest.mark.parametrize(("score", "sure"), [(0.62, True), (0.45, False)])
def test_a_card_is_as_sure_as_its_score(tmp_path, box, score, sure):
    model = load_networks(exported(tmp_path / "m.onnx", output_of([(*box[:5], score)])))
    assert read_with(model, still(FOURTH_STREET)[SEAT_2]) == [("Th", sure)]


def shipped_as_yolo(networks, blob):
    """A box for every corner that the shipped networks read, with diamonds renamed clubs."""
    picture = (blob[0, ::-1].transpose(1, 2, 0) * 255).round().astype(np.uint8).copy()
    boxes = [
        (
            *(detection.centre - detection.height * 0.6),
            *(detection.centre + detection.height * 0.6),
            name,
            0.9,
        )
        for face in read_photo(networks, picture)
        for name in [str(face.card).upper().replace("T", "10").replace("D", "C")]
        for detection in (index.detection for index in face.indices)
    ]
    return output_of(boxes)


def test_at_a_table_its_cards_are_counted_with_the_hole_cards(networks):
    model = Detector(Yolo(Path("m.pt"), partial(shipped_as_yolo, networks), NAMES, (512, 512)))
    tracker, pictures = FrameGuard(model, {"2": ZONES["2"]}), [EMPTY] + [FOURTH_STREET] * 30
    *_, last = (s for n, t in enumerate(pictures) for s in tracker.see(Frame(n / 10, still(t))))
    assert sorted(str(sure_card(read)) for read in last.reads) == ["7c", "Ac"]
    assert last.face_down


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "is not there"),
        (lambda path: path.write_text("hello"), "not an ONNX model"),
        (lambda path: exported(path, output_of([]), names=None), "does not state its classes"),
        (lambda path: exported(path, output_of([]), {0: "person"}), "no class for 52 .*person"),
        (lambda path: exported(path, output_of([]), NAMES | {0: "?"}), "1 of the 52.*Tc"),
        (lambda path: exported(path, np.zeros(52, np.float32)), "does not give boxes"),
    ],
    ids=["missing", "not a model", "no names", "other things", "one short", "a classifier"],
)
def test_a_model_that_will_not_do(tmp_path, make, cause):
    make(tmp_path / "m.onnx")
    with pytest.raises(InputError, match=cause):
        load_networks(tmp_path / "m.onnx")
