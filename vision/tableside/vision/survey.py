"""Running the networks over just the part of a zone that has changed."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import cv2
import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.felt import Felt
from tableside.vision.layout import Window
from tableside.vision.networks import Index, Networks, Spot, strongest_first
from tableside.vision.photos import pyramid, read_indices
from tableside.vision.thumbnails import Moment, differs, exposed

_SEARCHED_INDEX_PX = 17  # the finder's cost goes with the area, and it needs no more than this
_SECOND_SEARCH = 1.4  # times as fine
_FAINTEST_BACK, _LIKELY_INDEX, _LEGIBLE = 0.2, 0.35, 0.8
_OUTWARDS = np.array([[-1], [1]])
_WORKERS = ThreadPoolExecutor(min(4, os.cpu_count() or 1), "survey")

T = TypeVar("T")


def for_each_zone(networks: Networks, search: Callable[[T], object], zones: Sequence[T]) -> None:
    """A zone is too small to keep two cores busy, so several are searched at once."""
    at_once = len(zones) > 1 and not networks.needs_whole_zone
    list((_WORKERS.map if at_once else map)(search, zones))


def _is_in(box: Pixels | None, spot: Spot) -> bool:
    return box is not None and bool(((box[0] <= spot.centre) & (spot.centre < box[1])).all())


class Survey:
    """The indices and the corners of backs in a window, print on the felt aside."""

    def __init__(self, networks: Networks, window: Window) -> None:
        self._networks, self._window = networks, window
        self._patch: Pixels | None = None
        self._unseen = np.zeros_like(window.inside)
        self.indices: list[Index] = []
        self.backs: list[Spot] = []

    def forget(self) -> None:
        self._patch, self.indices, self.backs = None, [], []

    def reexpose(self, gains: Pixels) -> None:
        if self._patch is not None:
            self._patch = exposed(self._patch, gains)

    def _changes(self, patch: Pixels, moving: Pixels | None) -> Pixels:
        """The thumbnail pixels that have come to rest looking different since the last search."""
        if self._patch is None:
            self._patch = patch.copy()
            return np.ones(patch.shape[:2], bool)
        still = True if moving is None else ~moving
        speckled = (differs(patch, self._patch) | self._unseen) & still
        self._unseen &= ~np.asarray(still)
        changed = cv2.morphologyEx(speckled.view(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), "u1"))
        cv2.copyTo(patch, cv2.dilate(changed, np.ones((3, 3), "u1")), self._patch)
        return np.asarray(changed > 0)

    def _search_again(self, box: Pixels, moving: Pixels) -> None:
        """What a passing arm hid from a search must count as a change when it shows again."""
        (left, top), (right, bottom) = (box.clip(0) // self._window.factor).astype(int)
        self._unseen[top:bottom, left:right] |= moving[top:bottom, left:right]

    def _box_around(self, news: Pixels, index_px: float | None) -> Pixels | None:
        """The corners of the box in which a spot may have come."""
        x, y, width, height = cv2.boundingRect(news.view(np.uint8))
        if not width:
            return None
        if self._networks.needs_whole_zone:
            x, y, (height, width) = 0, 0, news.shape
        box = np.array([(x, y), (x + width, y + height)]) * self._window.factor
        # Until it is known, an index may be as large as what changed.
        return np.asarray(box + _OUTWARDS * 0.7 * (index_px or np.ptp(box, axis=0).min()))

    def _find(self, moment: Moment, box: Pixels, index_px: float | None) -> list[Spot]:
        context = 1.1 * (index_px or 0)
        left, top = np.maximum(box[0] - context, 0).astype(int)
        right, bottom = (box[1] + context).astype(int)
        part = self._window.of_picture(moment.picture)[top:bottom, left:right]
        part = exposed(part, moment.gains, tolerance=0.3)  # in the dark, backs are found faintly
        if index_px is None:
            scales = pyramid(part)
            scales = scales[self._window.factor >= 12 :] or scales  # at 4K no index is that small
            scales += [2.0] if self._window.factor <= 4 else []  # 720p or less
        else:
            scales = [_SEARCHED_INDEX_PX / index_px]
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

    def _is_a_near_miss(self, read: list[Index]) -> bool:
        """Whether something new looks like an index, but nothing new could be read."""
        new = [i for i in read if not any(i.spot.is_at(old.spot) for old in self.indices)]
        likely = [index for index in new if index.spot.score >= _LIKELY_INDEX]
        return bool(likely) and all(index.legible < _LEGIBLE for index in likely)

    def update(
        self,
        moment: Moment,
        felt: Felt | None,
        index_px: float | None,
        doubts: list[Spot],
        moving: Pixels | None = None,
    ) -> None:
        """Search what changed, at every scale until `index_px` is known; read `doubts` again."""
        patch = self._window.of_thumb(moment.thumb)
        changed = self._changes(patch, moving)
        if not (doubts or changed.any()):
            return
        picture = self._window.of_picture(moment.picture)
        # Where there is only felt now, there is nothing to look for.
        bare = ~felt.foreground(patch, moment.felt) if felt and changed.any() else False
        box = self._box_around(changed & ~np.asarray(bare), index_px)

        def changed_near(spot: Spot, reach: int) -> bool:
            column, row = (spot.centre // self._window.factor).astype(int).tolist()
            rows, columns = (slice(max(0, at - reach), at + reach + 1) for at in (row, column))
            return bool(changed[rows, columns].any())

        def is_gone(spot: Spot) -> bool:
            return _is_in(box, spot) or changed_near(spot, 1)

        def in_doubt(spot: Spot) -> bool:
            """A card may leave pale print behind, which at first glance is no change."""
            return spot in doubts or changed_near(spot, round(spot.height / self._window.factor))

        def search(box: Pixels, index_px: float | None) -> list[Spot]:
            spots = (spot for spot in self._find(moment, box, index_px) if _is_in(box, spot))
            return [spot for spot in spots if not (felt and felt.is_printed(picture, spot))]

        found = [] if box is None else search(box, index_px)
        if box is not None and moving is not None:
            self._search_again(box, moving)
        kept = [i for i in self.indices if not (is_gone(i.spot) or any(map(i.spot.is_at, found)))]
        again = [index.spot for index in kept if in_doubt(index.spot)]
        read = read_indices(self._networks, picture, found + again)
        if index_px and box is not None and self._is_a_near_miss(read):
            # Wider too: a card's white corner, on something white, is no change.
            closer = search(box + _OUTWARDS * index_px, index_px / _SECOND_SEARCH)
            read = read_indices(self._networks, picture, found + again + closer)
        self.indices = [i for i in kept if not any(i.spot.is_at(new.spot) for new in read)]
        self.indices += self._without_print(read, felt) if felt else read
        backs = [spot for spot in found if spot.is_back and spot.score >= _FAINTEST_BACK]
        self.backs = strongest_first(backs + [spot for spot in self.backs if not is_gone(spot)])
