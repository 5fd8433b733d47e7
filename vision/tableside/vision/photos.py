"""Reading the cards in a photograph of any size."""

from tableside.rules.cards import Card
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, pair_corners
from tableside.vision.networks import Index, Networks, Spot

_LONGEST_SIDE = 4200
_SMALL_PICTURE = 1000
_FAINTEST = 0.4
_ART = 0.9  # of a card's width and length: the part that its art fills


def pyramid(picture: Pixels) -> list[float]:
    """Scales, by halvings, at one of which any index suits the finder."""
    longest = max(picture.shape[:2])
    scales = [min(1.0, _LONGEST_SIDE / longest)]
    while longest * scales[-1] > 160:
        scales.append(scales[-1] / 2)
    return scales


def read_indices(networks: Networks, picture: Pixels, spots: list[Spot]) -> list[Index]:
    """Read spots found at several scales, and keep the most convincing at each place."""
    kept: list[Index] = []
    read = networks.read(picture, spots)
    for index in sorted(read, key=lambda index: -index.spot.score * index.legible):
        if not any(index.spot.is_at(other.spot) for other in kept):
            kept.append(index)
    return kept


def find_indices(networks: Networks, picture: Pixels) -> list[Index]:
    scales = pyramid(picture)
    if max(picture.shape[:2]) <= _SMALL_PICTURE:
        scales.insert(0, 2.0)
    spots = [spot for scale in scales for spot in networks.find(picture, scale)]
    return read_indices(networks, picture, spots)


def without_ornaments(faces: list[Face]) -> list[Face]:
    """A lone index well inside another card's face, and smaller than that card's own, is art."""

    def is_ornament(face: Face, other: Face) -> bool:
        inner = other.centre + (face.spot.centre - other.centre) / _ART
        return other.is_whole and other.covers(inner) and face.spot.height < 0.8 * other.spot.height

    return [f for f in faces if f.is_whole or not any(is_ornament(f, other) for other in faces)]


def read_photo(networks: Networks, picture: Pixels) -> list[Face]:
    """Every face in the picture, the surest first. A card may be among them twice."""
    faces = without_ornaments(pair_corners(find_indices(networks, picture)))
    # Cloth and small print can look faintly like an index, but never like one card, or its size.
    smallest = min((face.spot.height for face in faces if len(face.read) == 1), default=0)
    faces = [f for f in faces if confidence(f) >= _FAINTEST and f.spot.height >= smallest * 0.6]
    return sorted(faces, key=lambda face: (len(face.read) > 1, -confidence(face)))


def confidence(face: Face) -> float:
    return float(face.chances.max()) * max(index.legible for index in face.indices)


def each_card_once(faces: list[Face]) -> list[Face]:
    """The first face for each card."""
    firsts: dict[Card, Face] = {}
    for face in faces:
        firsts.setdefault(face.card, face)
    return list(firsts.values())
