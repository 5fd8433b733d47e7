"""Running the finder and the reader over the face-up cards that have changed."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tableside.vision.capture.planes import Picture
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import Face, pair_corners
from tableside.vision.reading.networks import Detection, Index, Networks
from tableside.vision.reading.photos import pyramid, read_indices, without_ornaments
from tableside.vision.tracking.grid import CARD_AREA, Region, dilated, regions_of
from tableside.vision.tracking.scale import ScaleEstimator
from tableside.vision.tracking.surfaces import SurfaceMap

# The finder's cost goes with the area, so the other sizes are tried only while a card is unread.
SEARCHED_INDEX_PX = (18, 26, 21, 32, 15, 23, 38)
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
    detections = [
        detection for scale in scales or pyramid(part) for detection in networks.find(part, scale)
    ]
    known = known or []
    new = [
        s
        for s in detections
        if not any(s.shifted(origin).is_at(index.detection) for index in known)
    ]
    read = read_indices(networks, part, new)
    return known + [replace(index, detection=index.detection.shifted(origin)) for index in read]


class FaceSearch:
    """Reads only the groups of faces that have changed since they were last read."""

    def __init__(self, networks: Networks, surfaces: SurfaceMap, scale: ScaleEstimator) -> None:
        self._networks, self._map, self._scale = networks, surfaces, scale
        self._unread = np.zeros_like(surfaces.changed)  # cells changed since they were searched
        self._tries = np.zeros_like(surfaces.labels)  # searches that have left them unexplained

    def is_unchanged(self, detection: Detection) -> bool:
        cell = self._map.cell
        return (
            self._map.around(detection.centre / cell, detection.height / cell / 2).share(
                self._unread
            )
            == 0
        )

    def read_again(self, face: Face) -> None:
        """Search this face again at another scale, which may also find a missed corner."""
        cells = self._map.under(face.outline).cells
        self._unread[cells], self._tries[cells] = True, np.maximum(self._tries[cells], 1)

    def _on_its_card(self, face: Face) -> Face:
        """With an index in all four corners, a lone one may have its card on either side."""
        if face.is_whole:
            return face
        mirrored = replace(face, usual_span=face.usual_span * (-1, 1))
        usual, other = (self._map.under(f.outline).share(self._map.faces) for f in (face, mirrored))
        return mirrored if other > usual + 0.35 else face

    def _faces_in(
        self, picture: Picture, region: Region, known: list[Index], tries: int
    ) -> list[Face]:
        scale, card_px = self._scale, self._map.card_px
        margin = (
            1.5 * card_px
            if self._networks.needs_context
            else (scale.index_px or card_px) - card_px / 4
        )
        box = (self._map.box_of(region) + np.array([[-1], [1]]) * max(0, round(margin))).clip(0)
        known = [
            i
            for i in known
            if ((box[0] < i.detection.centre) & (i.detection.centre < box[1])).all()
        ]
        known = [index for index in known if self.is_unchanged(index.detection)]
        scales = [SEARCHED_INDEX_PX[tries] / scale.index_px] if scale.index_px else None
        indices = read_part(self._networks, picture, box, scales, known)
        faces = [self._on_its_card(face) for face in pair_corners(indices, scale.span)]
        return without_ornaments([face for face in faces if scale.fits(face)])

    def _search(
        self, picture: Picture, region: Region, known: list[Index], due: Pixels
    ) -> list[Face]:
        """What this leaves unexplained is searched again at the next look, at another size."""
        tries = int(np.median(self._tries[region][due[region]]))
        faces, left = self._faces_in(picture, region, known, tries), due.copy()
        for face in faces:
            left[self._map.under(face.outline).cells] &= len(face.read) > 1
        if not tries and np.count_nonzero(due[region]) > 1.15 * CARD_AREA:
            left = due  # several came at once, and one may show only a corner
        again = np.count_nonzero(left[region]) > 2 * _LEAST_CHANGE
        again &= tries + 1 < len(SEARCHED_INDEX_PX) and self._scale.index_px is not None
        self._unread[region] = self._map.moving[region] | (left[region] & again)
        self._tries[region] = (tries + 1) * again
        return faces

    def update(self, picture: Picture, known: list[Index]) -> Iterator[list[Face]]:
        """The faces in each group of cards that has changed and come to rest."""
        surfaces = self._map
        self._unread |= surfaces.changed
        self._unread &= surfaces.searched
        # A strange deck may not look like cards to the segmenter, so anything pale is tried once.
        pale = surfaces.pale_things() if self._scale.is_unsure else surfaces.faces
        due, doubtful = self._unread & surfaces.faces, self._unread & pale & ~surfaces.changed
        if np.count_nonzero(due | doubtful) < _LEAST_CHANGE:
            return
        for region in regions_of(dilated(surfaces.faces | pale, 3), _LEAST_CHANGE):
            changed = np.count_nonzero(due[region])
            still = np.count_nonzero(due[region] & surfaces.moving[region]) < changed / 4
            if (changed >= _LEAST_CHANGE and still) or doubtful[region].sum() > CARD_AREA / 2:
                yield self._search(picture, region, known, due | doubtful)
