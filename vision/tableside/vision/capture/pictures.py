"""Picture files, as cameras, phones and editors save them."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import Image, ImageOps
from pillow_heif import register_heif_opener

from tableside.common.errors import InputError
from tableside.vision.reading.crops import Pixels

_MOST_BYTES = 500_000_000
_MOST_PIXELS = 70_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "GIF", "AVIF", "HEIF", "JPEG2000", "PPM")

register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # its own limit would refuse a phone's 200 million


def _in_colour(image: Image.Image) -> Pixels:
    if image.mode.startswith(("I", "F")):
        # Deep grey fills 10, 12 or 16 bits, or 0 to 1, and the file does not say which.
        levels = np.asarray(image, np.float32)
        grey = cv2.convertScaleAbs(levels, alpha=255 / (float(levels.max()) or 1))
        return cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    if image.has_transparency_data:
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    rgb = image if image.mode == "RGB" else image.convert("RGB")
    return cv2.cvtColor(np.asarray(rgb), cv2.COLOR_RGB2BGR)


def _decoded(file: Path | IO[bytes], name: object) -> Pixels:
    with Image.open(file, formats=_FORMATS) as image:
        width, height = image.size
        if width * height > _MOST_PIXELS:
            image.draft(None, (width // 2, height // 2))  # only a JPEG can be read at half size
        if image.width * image.height > _MOST_PIXELS:
            raise InputError(
                f"{name} is {width} x {height}, and the limit is {_MOST_PIXELS // 10**6} million "
                "pixels, or four times that in a JPEG. Scale it down."
            )
        ImageOps.exif_transpose(image, in_place=True)
        return _in_colour(image)


@contextmanager
def _explaining_faults(name: object) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about EXIF that is only partly readable
            yield
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        if isinstance(error, OSError) and error.strerror:
            problem = f"cannot be opened ({error.strerror}). Check the path"
        else:
            problem = "is damaged, cut short or is not a picture. Save it as JPEG or PNG"
        raise InputError(f"{name} {problem}.") from error


def load_picture(path: Path) -> Pixels:
    """Read a picture upright and in 8-bit BGR, with white where it is transparent."""
    with _explaining_faults(path):
        size = path.stat().st_size
        if not size and path.is_file():
            raise InputError(f"{path} is empty. Copy or save the picture again.")
        if size > _MOST_BYTES:
            raise InputError(f"{path} is over {_MOST_BYTES // 10**6} MB. Save it as a JPEG.")
        return _decoded(path, path)


def decode_picture(content: bytes) -> Pixels:
    """As `load_picture`, for a file that was uploaded."""
    with _explaining_faults("That file"):
        return _decoded(io.BytesIO(content), "That picture")
