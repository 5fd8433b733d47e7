import struct
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image, ImageOps

from tableside.common.errors import InputError
from tableside.vision.capture import pictures
from tableside.vision.capture.pictures import load_picture

BGR = np.full((64, 96, 3), 255, np.uint8)
BGR[:32, :48], BGR[32:, :16] = (40, 40, 210), (60, 130, 30)
IMAGE = Image.fromarray(BGR[..., ::-1])
GREY = np.asarray(IMAGE.convert("L"))


def assert_loads_as(path, expected):
    loaded = load_picture(path)
    assert (loaded.shape, loaded.dtype) == (expected.shape, np.uint8)
    assert cv2.absdiff(loaded, expected).mean() < 3


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp", "IMG_0001.HEIC"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_rotation(tmp_path, name, orientation):
    turns = {3: 2, 5: 1, 6: 1, 7: 3, 8: 3}.get(orientation, 0)
    stored = IMAGE.rotate(90 * turns, expand=True)
    stored = ImageOps.flip(stored) if orientation in (4, 5, 7) else stored
    stored = ImageOps.mirror(stored) if orientation == 2 else stored
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored.save(tmp_path / name, exif=exif.tobytes(), quality=95)
    assert_loads_as(tmp_path / name, BGR)


@pytest.mark.parametrize(
    ("name", "mode"),
    [("Mesa nº 1 ♠ 桌.PNG", "RGB"), ("a.gif", "RGB"), ("a.jpg", "CMYK"), ("a.tif", "RGBA")],
)
def test_other_modes_and_names(tmp_path, name, mode):
    IMAGE.convert(mode).save(tmp_path / name, **({"quality": 95} if "jpg" in name else {}))
    assert_loads_as(tmp_path / name, BGR)


@pytest.mark.parametrize(
    ("name", "levels"),
    [
        ("8 bits.png", GREY),
        ("12 bits.png", GREY.astype(np.uint16) * 16),
        ("16 bits.png", GREY.astype(np.uint16) * 257),
        ("fractions.tif", GREY.astype(np.float32) / 255),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_grey_at_any_depth(tmp_path, name, levels):
    cv2.imwrite(str(tmp_path / name), levels)
    assert_loads_as(tmp_path / name, cv2.merge([GREY] * 3))


def test_what_is_transparent_is_white_whatever_lies_under_it(tmp_path):
    ink = (BGR != 255).any(axis=2, keepdims=True)
    cv2.imwrite(str(tmp_path / "a.png"), np.dstack([BGR * ink, 255 * ink]).astype(np.uint16) * 257)
    assert_loads_as(tmp_path / "a.png", BGR)


def test_a_picture_cut_short_is_refused_not_half_read(tmp_path):
    Image.effect_noise((300, 300), 50).save(tmp_path / "a.jpg")
    (tmp_path / "a.jpg").write_bytes((tmp_path / "a.jpg").read_bytes()[:20_000])
    with pytest.raises(InputError, match="cut short"):
        load_picture(tmp_path / "a.jpg")


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    IMAGE.save(tmp_path / "a.png")
    png = (tmp_path / "a.png").read_bytes()
    header = b"IHDR" + struct.pack(">II", 60_000, 50_000) + png[24:29]
    (tmp_path / "a.png").write_bytes(png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:])
    with pytest.raises(InputError, match=r"60000 x 50000.*70 million"):
        load_picture(tmp_path / "a.png")


def test_a_very_large_jpeg_is_read_at_half_size(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "_MOST_PIXELS", 64 * 96 // 4)
    IMAGE.save(tmp_path / "a.jpg", quality=95)
    assert_loads_as(tmp_path / "a.jpg", BGR[::2, ::2].copy())


def test_too_large_a_file_is_not_opened(tmp_path):
    with (tmp_path / "a.tif").open("wb") as file:
        file.truncate(500_000_001)
    with pytest.raises(InputError, match="over 500 MB"):
        load_picture(tmp_path / "a.tif")
