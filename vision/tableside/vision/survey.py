"""Running the networks over just the part of a zone that has changed."""

import cv2
import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.felt import Felt
from tableside.vision.layout import Window
from tableside.vision.networks import Index, Networks, Spot, strongest_first
from tableside.vision.photos import pyramid, read_indices
from tableside.vision.thumbnails import Moment, differs

_BEST_INDEX_PX = 28
_WORKABLE_INDEX_PX = (19, 40)
_FAINTEST_BACK = 0.2


class Survey:
    """The indices and the corners of backs in a window, print on the felt aside."""

    def __init__(self, networks: Networks, window: Window) -> None:
        self._networks, self._window = networks, window
        self._patch: Pixels | None = None
        self.indices: list[Index] = []
        self.backs: list[Spot] = []

    def forget(self) -> None:
        self._patch, self.indices, self.backs = None, [], []

    def _changed_box(self, patch: Pixels, index_px: float | None) -> Pixels | None:
        """The corners of the box in which a spot may have come or gone."""
        size = np.array(patch.shape[1::-1]) * self._window.factor
        if self._patch is None:
            self._patch = patch.copy()
            return np.array([(0, 0), size])
        speckled = differs(patch, self._patch).astype(np.uint8)
        changed = cv2.morphologyEx(speckled, cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
        x, y, width, height = cv2.boundingRect(changed)
        if not width:
            return None
        self._patch[y : y + height, x : x + width] = patch[y : y + height, x : x + width]
        if index_px is None:
            return np.array([(0, 0), size])
        box = np.array([(x, y), (x + width, y + height)]) * self._window.factor
        return np.asarray(box + np.array([[-1], [1]]) * 0.8 * index_px)

    def _find(self, picture: Pixels, box: Pixels, index_px: float | None) -> list[Spot]:
        low, high = _WORKABLE_INDEX_PX
        context = 1.1 * (index_px or 0)
        left, top = np.maximum(box[0] - context, 0).astype(int)
        right, bottom = (box[1] + context).astype(int)
        part = picture[top:bottom, left:right]
        if index_px is None:
            scales = pyramid(part)
            scales += [2.0] if self._window.factor <= 4 else []  # 720p or less
        else:
            scales = [1.0 if low <= index_px <= high else _BEST_INDEX_PX / index_px]
        found = [spot for scale in scales for spot in self._networks.find(part, scale)]
        return [spot.shifted(np.array([left, top])) for spot in found]

    def _without_print(self, indices: list[Index], felt: Felt) -> list[Index]:
        """Beside a card, print no longer looks as it did, but it still reads the same."""
        marked = [index for index in indices if felt.has_mark_at(index.spot)]
        then = self._networks.read(felt.picture, [index.spot for index in marked])
        printed = [
            now
            for now, before in zip(marked, then, strict=True)
            if before.legible > 0.3
            and min(now.ranks @ before.ranks, now.suits @ before.suits) > 0.1
        ]
        return [index for index in indices if index not in printed]

    def update(
        self, moment: Moment, felt: Felt | None, index_px: float | None, doubts: list[Spot]
    ) -> None:
        """Search what changed, at every scale until `index_px` is known; read `doubts` again."""
        picture = self._window.of_picture(moment.picture)
        box = self._changed_box(self._window.of_thumb(moment.thumb), index_px)

        def in_box(spot: Spot) -> bool:
            return box is not None and bool(
                ((box[0] <= spot.centre) & (spot.centre < box[1])).all()
            )

        found = [] if box is None else list(filter(in_box, self._find(picture, box, index_px)))
        found = [spot for spot in found if not (felt and felt.is_printed(picture, spot))]
        kept = [i for i in self.indices if not (in_box(i.spot) or any(map(i.spot.is_at, found)))]
        again = [index.spot for index in kept if index.spot in doubts]
        self.indices = [index for index in kept if index.spot not in again]
        read = read_indices(self._networks, picture, found + again)
        self.indices += self._without_print(read, felt) if felt else read
        backs = [spot for spot in found if spot.is_back and spot.score >= _FAINTEST_BACK]
        self.backs = strongest_first(backs + [spot for spot in self.backs if not in_box(spot)])
