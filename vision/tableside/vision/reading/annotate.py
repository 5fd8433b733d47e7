"""Drawing what was read onto a picture."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from tableside.common.errors import InputError
from tableside.rules.cards import Read, sure_card
from tableside.vision.capture.planes import Picture, shrunk
from tableside.vision.reading.crops import Pixels, Point
from tableside.vision.reading.faces import Face
from tableside.vision.tracking.tracker import TableTracker

if TYPE_CHECKING:  # it loads SciPy, which a table has no need of
    from tableside.vision.reading.groups import Group

_SURE, _UNSURE, _QUIET = (110, 235, 90), (40, 190, 255), (225, 225, 225)
_ZONE, _GROUP = (150, 160, 150), (255, 190, 70)


def _tag(picture: Pixels, text: str, at: Point, height: float, colour: tuple[int, ...]) -> None:
    scale, weight = height / 24, max(1, round(height / 12))
    (width, rise), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
    left, base = round(at[0] - width / 2), round(at[1] + rise / 2)
    cv2.rectangle(picture, (left - 2, base - rise), (left + width + 2, base + 4), (20, 20, 20), -1)
    cv2.putText(picture, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, weight, 16)


def _mark(picture: Pixels, face: Face, read: Read, scale: float) -> None:
    card = sure_card(read)
    colour, detection = _SURE if card else _UNSURE, face.detection
    box = np.array([(-0.36, -0.1), (0.36, -0.1), (0.36, 1.1), (-0.36, 1.1)]) * detection.height
    corners = (detection.top + box @ np.array([detection.right, detection.down])) * scale
    size = max(21.0, detection.height * scale * 0.55)
    cv2.polylines(picture, [corners.astype(np.int32)], True, colour, round(size / 9), cv2.LINE_AA)
    at = detection.top * scale - detection.down * size
    _tag(picture, str(card) if card else f"{face.card}?", at, size, colour)


def annotate_photo(picture: Pixels, faces: Iterable[Face], piles: Iterable[Point] = ()) -> Pixels:
    marked = picture.copy()
    for face in faces:
        _mark(marked, face, face.read, 1)
    for pile in piles:
        _tag(marked, "face down", pile, max(16.0, max(picture.shape) / 70), _SURE)
    return marked


def annotate_groups(
    picture: Pixels, groups: Mapping[str, "Group"], piles: Iterable[Point]
) -> Pixels:
    """A copy of a photograph, with each group of cards ringed and named."""
    marked = annotate_photo(picture, (f for group in groups.values() for f in group.faces), piles)
    size = max(18.0, max(picture.shape) / 50)
    for name, group in groups.items():
        ring = group.outline + (group.outline - group.centre) * 0.15
        cv2.polylines(marked, [ring.astype(np.int32)], True, _GROUP, round(size / 8), cv2.LINE_AA)
        above = ring[:, 1].min() - 1.5 * size  # clear of the cards and of their own names
        height = above if above > size else ring[:, 1].max() + size
        _tag(marked, name, np.array([group.centre[0], height]), size, _GROUP)
    return marked


def annotate_table(picture: Picture, tracker: TableTracker | None, width: int) -> Pixels:
    """A smaller copy of a frame, with the zones and the cards that lie open."""
    scale = min(1.0, width / picture.shape[1])
    size = [round(side * scale) for side in picture.shape[1::-1]]
    marked = cv2.resize(shrunk(picture, int(1 / scale)), size, interpolation=cv2.INTER_LINEAR)
    if tracker is None:
        return marked
    for zone, polygon in tracker.layout.polygons.items():
        outline = polygon * scale
        cv2.polylines(marked, [outline.astype(np.int32)], True, _ZONE, 1, cv2.LINE_AA)
        _tag(marked, zone, outline[0] + (outline.mean(axis=0) - outline[0]) / 8, 20, _QUIET)
    if tracker.layout.muck is not None:
        _tag(marked, "muck", tracker.layout.muck * scale, 20, _QUIET)
    for track in tracker.tracks:
        if track.public and not track.printed:
            _mark(marked, track.face, track.read, scale)
    return marked


def to_jpeg(picture: Pixels) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 82])[1].tobytes()


def save_picture(path: Path, picture: Pixels) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(cv2.imencode(path.suffix, picture)[1].tobytes())
    except cv2.error as error:
        raise InputError(f"{path} is no kind of picture file. End it in .jpg or .png.") from error
    except OSError as error:
        raise InputError(f"{path} cannot be saved ({error.strerror}). Choose another.") from error
