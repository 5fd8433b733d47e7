"""A user's own 52-class detector, in the place of the shipped networks.

It alone says which cards there are. Its boxes show neither which way up a card lies nor where
cards lie face down, so the shipped networks still supply those two things.
"""

from dataclasses import replace

import numpy as np

from tableside.rules.cards import DECK, RANKS, SUITS
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.faces import SURE, diagonal_error
from tableside.vision.reading.networks import Detection, Index, Networks
from tableside.vision.reading.yolo import Box, Yolo

_SEARCHED_INDEX_PX = 26
_LARGEST_INDEX_PX = 44  # the finder places a larger one only roughly
_BOX_SIDES = (1.2, 4.5)  # a box's longer side in index heights: around an index, around a card
_DOUBT = 0.9 * (1 - SURE)  # odds left for other cards, so that an unrivalled score of 0.6 is sure


def _index(detection: Detection, box: Box, *, shared: bool) -> Index:
    odds = box.scores / (1.001 - box.scores.clip(0, 1)) + _DOUBT / len(DECK)
    chances = (odds / odds.sum()).reshape(len(RANKS), len(SUITS))
    ranks, suits = chances.sum(axis=1), chances.sum(axis=0)
    if shared and ranks.max() * suits.max() < SURE:
        # Two corners in one box are one witness, and must not settle a doubt by agreeing.
        ranks, suits = np.sqrt(ranks), np.sqrt(suits)
    return Index(replace(detection, score=box.score), 1.0, ranks / ranks.sum(), suits / suits.sum())


def _upright_in(box: Box) -> Detection:
    (left, top), (right, bottom) = box.corners
    middle = (left + right) / 2
    return Detection(np.array([middle, top]), np.array([middle, bottom]), box.score)


class Detector(Networks):
    needs_context = True

    def __init__(self, yolo: Yolo) -> None:
        super().__init__()
        self._yolo = yolo
        self._last: tuple[Pixels, list[Index]] = (np.empty(0), [])

    def _corners_in(self, picture: Pixels, box: Box) -> list[tuple[float, Detection]]:
        """The indices that a box holds, each with how like the box's card it looks."""
        side = float((box.corners[1] - box.corners[0]).max())
        detections: list[Detection] = []
        for sides in _BOX_SIDES:
            reach = box.corners + np.array([[-1], [1]]) * side / sides
            (left, top), (right, bottom) = reach.clip(0).astype(int)
            scale = min(2.0, _SEARCHED_INDEX_PX * sides / side)
            found = super().find(picture[top:bottom, left:right], scale)
            detections += [
                detection.shifted(np.array([left, top]))
                for detection in found
                if detection.height * scale < _LARGEST_INDEX_PX
            ]
        low, high = box.corners
        inside = [
            detection
            for detection in detections
            if ((low < detection.centre) & (detection.centre < high)).all()
        ]
        rank, suit = divmod(box.card, len(SUITS))
        return [
            (
                index.detection.score * (index.ranks[rank] + 0.1) * (index.suits[suit] + 0.1),
                index.detection,
            )
            for index in super().read(picture, inside)
            if index.legible >= 0.5
        ]

    def _detect(self, picture: Pixels) -> list[Index]:
        """For each card one index, and its opposite corner if that is plainly so."""
        boxes = self._yolo.boxes(picture)
        best = {box.card: box for box in reversed(boxes)}
        corners = [(*found, box.card) for box in boxes for found in self._corners_in(picture, box)]
        placed: dict[int, list[Detection]] = {card: [] for card in best}
        for _, detection, card in sorted(corners, key=lambda corner: -corner[0]):
            own = placed[card]
            free = not any(
                detection.is_at(other) for detections in placed.values() for other in detections
            )
            if free and (not own or (len(own) == 1 and diagonal_error(own[0], detection) < 1)):
                own.append(detection)
        indices = []
        for card, own in placed.items():
            its_boxes = [box for box in boxes if box.card == card]
            # The same one of its boxes each time, or the card would seem to jump about.
            own = own or [_upright_in(min(its_boxes, key=lambda box: box.corners.sum()))]
            shared = len(own) > len(its_boxes)
            indices += [_index(detection, best[card], shared=shared) for detection in own]
        return indices

    def _indices(self, picture: Pixels) -> list[Index]:
        """One picture is asked about at several scales and then read; the detector runs once."""
        seen, indices = self._last
        if not np.array_equal(seen, picture):
            indices = self._detect(picture)
            self._last = (picture.copy(), indices)
        return indices

    def find(self, picture: Pixels, scale: float = 1.0) -> list[Detection]:
        return [index.detection for index in self._indices(picture)]

    def read(self, picture: Pixels, detections: list[Detection]) -> list[Index]:
        known = self._indices(picture) if detections else []
        read = []
        for detection in detections:
            near = [index for index in known if detection.is_at(index.detection)]
            near.sort(key=lambda index: np.hypot(*(index.detection.centre - detection.centre)))
            ranks, suits = (np.full(len(each), 1 / len(each)) for each in (RANKS, SUITS))
            read.append(
                replace(near[0], detection=detection)
                if near
                else Index(detection, 0.0, ranks, suits)
            )
        return read
