"""Reading the cards in a photograph of any size."""

from dataclasses import replace

import numpy as np

from tableside.rules.cards import Card
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import Face, pair_corners
from tableside.vision.reading.networks import Detection, Index, Networks, resized

_LONGEST_SIDE = 4200
_SMALL_PICTURE = 1000
_FAINTEST = 0.4
_AROUND, _BEST_INDEX_PX, _MOST_SECOND_LOOKS = 6, 26, 3  # the first is in index heights
_STRETCHES = np.array([(1.6, 1), (1, 1.6)])
_ART = 0.9  # of a card's width and length: the part that its art fills


def pyramid(picture: Pixels) -> list[float]:
    """Scales, by halvings, at one of which any index suits the finder."""
    longest = max(picture.shape[:2])
    scales = [min(1.0, _LONGEST_SIDE / longest)]
    while longest * scales[-1] > 160:
        scales.append(scales[-1] / 2)
    return scales


def read_indices(networks: Networks, picture: Pixels, detections: list[Detection]) -> list[Index]:
    """Read detections found at several scales, and keep the most convincing at each place."""
    kept: list[Index] = []
    read = networks.read(picture, detections)
    for index in sorted(read, key=lambda index: -index.detection.score * index.legible):
        if not any(index.detection.is_at(other.detection) for other in kept):
            kept.append(index)
    return kept


def find_indices(networks: Networks, picture: Pixels) -> list[Index]:
    scales = pyramid(picture)
    if max(picture.shape[:2]) <= _SMALL_PICTURE:
        scales.insert(0, 2.0)
    detections = [detection for scale in scales for detection in networks.find(picture, scale)]
    return read_indices(networks, picture, detections)


def _unsquashed(networks: Networks, picture: Pixels, detection: Detection) -> list[Index]:
    """The indices around a doubtful one, read as if a steep view had been stretched back."""
    origin = (detection.centre - _AROUND * detection.height).clip(0).astype(int)
    right, bottom = (detection.centre + _AROUND * detection.height).astype(int)
    part, indices = picture[origin[1] : bottom, origin[0] : right], []
    for stretch in _STRETCHES:
        size = np.maximum(
            1, np.array(part.shape[1::-1]) * stretch * _BEST_INDEX_PX / detection.height
        )
        stretched = resized(part, *size.astype(int))
        back = np.array(part.shape[1::-1]) / size.astype(int)
        for index in networks.read(stretched, networks.find(stretched)):
            top, end = (
                origin + (at + 0.5) * back - 0.5
                for at in (index.detection.top, index.detection.bottom)
            )
            indices.append(replace(index, detection=Detection(top, end, index.detection.score)))
    return indices


def _clearest(indices: list[Index]) -> list[Index]:
    def clarity(index: Index) -> float:
        return float(
            index.detection.score * (index.legible * index.ranks.max() * index.suits.max()) ** 4
        )

    kept: list[Index] = []
    for index in sorted(indices, key=clarity, reverse=True):
        if not any(index.detection.is_at(other.detection) for other in kept):
            kept.append(index)
    return kept


def _with_second_looks(networks: Networks, picture: Pixels, indices: list[Index]) -> list[Face]:
    faces = pair_corners(indices)
    sure = {face.card for face in faces if len(face.read) == 1}
    doubts = [face for face in faces if face.trusted and face.card not in sure]
    if not doubts or networks.needs_context:
        return faces
    for face in sorted(doubts, key=confidence)[-_MOST_SECOND_LOOKS:]:
        indices = indices + _unsquashed(networks, picture, face.detection)
    return pair_corners(_clearest(indices))


def without_ornaments(faces: list[Face]) -> list[Face]:
    """A lone index well inside another card's face, and smaller than that card's own, is art."""

    def is_ornament(face: Face, other: Face) -> bool:
        inner = other.centre + (face.detection.centre - other.centre) / _ART
        return (
            other.is_whole
            and other.covers(inner)
            and face.detection.height < 0.8 * other.detection.height
        )

    return [f for f in faces if f.is_whole or not any(is_ornament(f, other) for other in faces)]


def read_photo(networks: Networks, picture: Pixels) -> list[Face]:
    """Every face in the picture, the surest first. A card may be among them twice."""
    faces = without_ornaments(
        _with_second_looks(networks, picture, find_indices(networks, picture))
    )
    # Cloth and small print can look faintly like an index, but never like one card, or its size.
    smallest = min((face.detection.height for face in faces if len(face.read) == 1), default=0)
    faces = [
        f for f in faces if confidence(f) >= _FAINTEST and f.detection.height >= smallest * 0.6
    ]
    return sorted(faces, key=lambda face: (len(face.read) > 1, -confidence(face)))


def confidence(face: Face) -> float:
    return float(face.chances.max()) * max(index.legible for index in face.indices)


def each_card_once(faces: list[Face]) -> list[Face]:
    """The first face for each card."""
    firsts: dict[Card, Face] = {}
    for face in faces:
        firsts.setdefault(face.card, face)
    return list(firsts.values())
