"""Whether the cards in each zone are large, sharp and well lit enough, and what to change."""

import math
from dataclasses import dataclass, field
from statistics import median
from typing import Literal, TypeAlias

import numpy as np

from tableside.rules.cards import read_name
from tableside.vision.capture.planes import Picture
from tableside.vision.reading.crops import CROP_HEIGHT, INDEX_HEIGHT_IN_CROP, Pixels, upright_crop
from tableside.vision.reading.faces import Face, pair_corners
from tableside.vision.reading.layout import Layout, Zones
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.photos import pyramid, read_indices

Grade: TypeAlias = Literal["good", "poor"] | None

_SMALLEST_INDEX_PX, _BEST_INDEX_PX = 20, 28
_SOFTEST_EDGE = 0.12  # the width of an edge of ink, in index heights
_DIMMEST_PAPER, _DIMMEST_FELT, _BURNT_OUT = 90, 20, 250
_OVERHANG = 0.05  # of the frame's height: enough to read a card that hangs over a zone's edge
_PALEST_INK = 0.68  # of the paper's level

_BLURRED = "The cards are blurred. Focus on the felt, turn autofocus off, and clean the lens."
_DIM = "It is too dark here. Add light over this part of the table, or raise the exposure."
_GLARE = "Glare washes the cards out. Move or diffuse the lamp, or lower the exposure."
_NO_CARD = (
    "No card is read here. Deal one face up. If one is there, it is too small, "
    "too blurred or in glare: lower the camera or zoom in, and focus."
)
_UNSURE = "A card here is in doubt. Lay it flat and uncover its corner, or teach this deck."


@dataclass
class ZoneCheck:
    """A grade is None where no card shows it."""

    zone: str
    ok: bool = False
    cards: list[str] = field(default_factory=list)
    index_px: int | None = None
    size: Grade = None
    sharpness: Grade = None
    light: Grade = None
    advice: list[str] = field(default_factory=list)

    def grade(self, faults: dict[str, bool]) -> Grade:
        self.advice += [advice for advice, found in faults.items() if found]
        return "poor" if any(faults.values()) else "good"


def _measure(picture: Pixels, face: Face) -> tuple[float, float, float]:
    """The levels of an index's paper and ink, and the width of its edges in index heights."""
    margin = round(CROP_HEIGHT - INDEX_HEIGHT_IN_CROP) // 2
    crop = upright_crop(picture, face.detection.top, face.detection.bottom)[
        margin:-margin, margin:-margin
    ]
    levels = crop[..., 1].astype(np.float32)  # red ink is dark in green
    ink, paper = np.percentile(levels, (3, 90))
    steepest = np.percentile(np.hypot(*np.gradient(levels)), 95)
    return paper, ink, (paper - ink) / max(steepest, 1) / INDEX_HEIGHT_IN_CROP


def _too_small(index_px: int) -> str:
    times = math.ceil(10 * _BEST_INDEX_PX / index_px) / 10
    return (
        f"The corner of a card is {index_px} px high, and needs {_SMALLEST_INDEX_PX}. Make it "
        f"{times} times as large: lower the camera, zoom in, use more pixels or a jumbo-index deck."
    )


def _check(name: str, picture: Pixels, faces: list[Face]) -> ZoneCheck:
    check = ZoneCheck(name, cards=[read_name(face.read) for face in faces])
    if not faces:
        felt = np.median(picture[::4, ::4].max(axis=2))
        if felt < _DIMMEST_FELT or felt > _BURNT_OUT:
            check.light = check.grade({_DIM: felt < _DIMMEST_FELT, _GLARE: felt > _BURNT_OUT})
        check.advice.append(_NO_CARD)
        return check
    papers, inks, edges = np.array([_measure(picture, face) for face in faces]).T
    check.index_px = size = round(median(face.detection.height for face in faces))
    check.size = check.grade({_too_small(size): size < _SMALLEST_INDEX_PX})
    check.sharpness = check.grade({_BLURRED: bool(np.median(edges) > _SOFTEST_EDGE)})
    pale = (inks > _PALEST_INK * papers).any() and check.sharpness == check.size == "good"
    check.light = check.grade({_DIM: bool(np.median(papers) < _DIMMEST_PAPER), _GLARE: bool(pale)})
    if not check.advice and any(len(face.read) > 1 for face in faces):
        check.advice.append(_UNSURE)
    check.ok = not check.advice
    return check


def _faces(networks: Networks, part: Pixels, frame_height: int) -> list[Face]:
    """Searched no more finely than it takes to see an index that is a little too small."""
    finest = 2 if frame_height <= 720 else 1 if frame_height <= 1440 else 0.7
    scales = [finest * scale for scale in pyramid(part)]
    detections = [detection for scale in scales for detection in networks.find(part, scale)]
    faces = [
        face for face in pair_corners(read_indices(networks, part, detections)) if face.trusted
    ]
    return sorted(faces, key=lambda face: face.centre[0])


def check_picture(networks: Networks, picture: Picture) -> ZoneCheck:
    """The same grades for a whole picture, at a table that has no zones yet."""
    whole = picture[0 : picture.shape[0], 0 : picture.shape[1]]
    faces = _faces(networks, whole, picture.shape[0])
    if not faces and picture.shape[0] <= 1440:  # enlarged, cards too small to read can be measured
        found = read_indices(networks, whole, networks.find(whole, 2))
        faces = [face for face in pair_corners(found) if face.trusted]
    return _check("table", whole, faces)


def check_zones(networks: Networks, picture: Picture, zones: Zones) -> list[ZoneCheck]:
    if not zones:
        return []
    layout, checks = Layout(zones, picture.shape), []
    for name in zones:
        origin, (right, bottom) = layout.box_around(name, _OVERHANG * min(layout.size))
        part = picture[origin[1] : bottom, origin[0] : right]
        faces = [
            face
            for face in _faces(networks, part, picture.shape[0])
            if layout.zone_at(face.detection.centre + origin) == name
        ]
        checks.append(_check(name, part, faces))
    return checks
