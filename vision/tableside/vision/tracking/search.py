"""Running the finder and the reader over the face-up cards that have changed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, pair_corners
from tableside.vision.networks import Index, Networks, Spot
from tableside.vision.photos import pyramid, read_indices, without_ornaments
from tableside.vision.planes import Picture
from tableside.vision.tracking.scale import CardScale
from tableside.vision.tracking.surfaces import CARD_AREA, Region, SurfaceMap, grown, regions_of

SEARCHED_INDEX_PX = (18, 26)  # the finder's cost goes with the area, so the finer is a second try
_LEAST_CHANGE = 0.1 * CARD_AREA  # less is a finger stirring at a card's edge


def read_part(
    networks: Networks,
    picture: Picture,
    box: Pixels,
    scales: list[float] | None = None,
    known: list[Index] | None = None,
) -> list[Index]:
    """The indices in a box, in the frame's pixels. Those already `known` are not read again."""
    (left, top), (right, bottom) = box
    part, origin = picture[top:bottom, left:right], box[0]
    spots = [spot for scale in scales or pyramid(part) for spot in networks.find(part, scale)]
    known = known or []
    new = [s for s in spots if not any(s.shifted(origin).is_at(index.spot) for index in known)]
    read = read_indices(networks, part, new)
    return known + [replace(index, spot=index.spot.shifted(origin)) for index in read]


class FaceSearch:
    def __init__(self, networks: Networks, surfaces: SurfaceMap, scale: CardScale) -> None:
        self._networks, self._map, self._scale = networks, surfaces, scale
        self._unread = np.zeros_like(surfaces.changed)  # cells changed since they were searched

    def is_unchanged(self, spot: Spot) -> bool:
        cell = self._map.cell
        return self._map.around(spot.centre / cell, spot.height / cell / 2).share(self._unread) == 0

    def read_again(self, face: Face) -> None:
        self._unread[self._map.under(face.outline).cells] = True

    def _on_its_card(self, face: Face) -> Face:
        """With an index in all four corners, a lone one may have its card on either side."""
        if face.is_whole:
            return face
        mirrored = replace(face, usual_span=face.usual_span * (-1, 1))
        usual, other = (self._map.under(f.outline).share(self._map.faces) for f in (face, mirrored))
        return mirrored if other > usual + 0.35 else face

    def _faces_in(self, picture: Picture, region: Region, known: list[Index]) -> list[Face]:
        box, scale = self._map.box_of(region), self._scale
        known = [i for i in known if ((box[0] < i.spot.centre) & (i.spot.centre < box[1])).all()]
        indices, faces = [index for index in known if self.is_unchanged(index.spot)], []
        for index_px in SEARCHED_INDEX_PX:
            scales = [index_px / scale.index_px] if scale.index_px else None
            indices = read_part(self._networks, picture, box, scales, indices)
            faces = [self._on_its_card(face) for face in pair_corners(indices, scale.span)]
            faces = without_ornaments([face for face in faces if scale.fits(face)])
            unexplained = self._map.faces & self._unread
            for face in faces:
                unexplained[self._map.under(face.outline).cells] &= len(face.read) > 1
            if not scales or np.count_nonzero(unexplained[region]) < 2 * _LEAST_CHANGE:
                break
            indices = [index for face in faces if len(face.read) == 1 for index in face.indices]
        return faces

    def update(self, picture: Picture, known: list[Index]) -> Iterator[list[Face]]:
        """The faces in each group of cards that has changed and come to rest."""
        surfaces = self._map
        self._unread |= surfaces.changed
        due = self._unread & surfaces.faces & surfaces.near_a_zone
        if np.count_nonzero(due) < _LEAST_CHANGE:
            return
        for region in regions_of(grown(surfaces.faces, 3)):
            changed = np.count_nonzero(due[region])
            moving = np.count_nonzero(due[region] & surfaces.moving[region])
            if changed >= _LEAST_CHANGE and moving < changed / 4:
                yield self._faces_in(picture, region, known)
                self._unread[region] = surfaces.moving[region]
