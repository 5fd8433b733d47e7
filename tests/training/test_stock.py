"""A real YOLO11n, whose last layer is set to see the ten of hearts in each quarter of a picture."""

import numpy as np
import pytest

from tableside.common.errors import InputError
from tableside.rules.cards import DECK
from tableside.training import stock
from tableside.vision.reading.yolo import open_onnx
from tests.vision.reading.test_detector import NAMES, NUMBERS

pytestmark = pytest.mark.skipif(not stock.has_ultralytics(), reason="needs the extra [train]")


@pytest.fixture(scope="module")
def checkpoint(tmp_path_factory):
    stock.load_ultralytics("yolo11n.yaml")
    import torch
    from ultralytics.nn.tasks import DetectionModel

    network = DetectionModel("yolo11n.yaml", nc=len(NAMES), verbose=False)
    network.names, head = NAMES, network.model[-1]
    with torch.no_grad():
        head.cv3[-1][-1].bias[NUMBERS["10H"]] = 3
        head.cv2[-1][-1].bias.view(4, -1)[:, :2] = 20  # half a cell on each side
    path = tmp_path_factory.mktemp("run") / "best.pt"
    torch.save({"model": network.half(), "train_args": {"imgsz": 64}}, path)
    return path


def as_onnx(checkpoint):
    return open_onnx(stock.load_ultralytics(str(checkpoint)).export(format="onnx", simplify=False))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("opened", [stock.open_checkpoint, as_onnx])
def test_a_checkpoint_and_its_export_give_their_boxes(checkpoint, opened):
    boxes = opened(checkpoint).boxes(np.zeros((100, 200, 3), np.uint8))
    assert [str(DECK[box.card]) for box in boxes] == ["Th"] * 4
    assert sorted(box.corners.round().ravel().tolist() for box in boxes) == [
        [left, top, left + 100, top + 50] for left in (0, 100) for top in (0, 50)
    ]


def test_a_damaged_checkpoint(checkpoint, tmp_path):
    (tmp_path / "cut.pt").write_bytes(checkpoint.read_bytes()[:9999])
    with pytest.raises(InputError, match=r"cut\.pt is damaged"):
        stock.open_checkpoint(tmp_path / "cut.pt")
