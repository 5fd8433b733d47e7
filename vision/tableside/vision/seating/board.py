"""Finding the board from the flop: three cards that come together and lie side by side."""

import math
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from tableside.vision.reading.crops import Pixels
from tableside.vision.seating import outline
from tableside.vision.tracking.face_tracker import Track

_SPACING = (0.4, 1.5)  # card lengths between neighbours
_USUAL_SPACING = 0.9  # a flop may be read before it is fully spread
_FLOP_SECONDS = 5.0  # a stud board also makes a row, but takes far longer
_HALF_WIDTH = 0.75  # of the zone, in card lengths


def board_around(cards: Sequence[Track], card_px: float) -> Pixels | None:
    """The zone of a flop among these cards, with room for two more at whichever end they come."""
    for row in combinations([track for track in cards if track.votes], 3):
        ends = max(combinations(row, 2), key=lambda pair: math.dist(*(k.face.centre for k in pair)))
        first, last = (track.face.centre for track in ends)
        middle = next(track.face.centre for track in row if track not in ends)
        spacing = math.dist(first, last) / 2
        if not _SPACING[0] < spacing / card_px < _SPACING[1]:
            continue
        along, centre = (last - first) / (2 * spacing), (first + last) / 2
        upright = all(abs(track.face.detection.down @ along) < 0.5 for track in row)
        together = np.ptp([track.first_seen for track in row]) < _FLOP_SECONDS
        if upright and together and math.dist(middle, centre) < 0.4 * card_px:
            reach = 3 * max(spacing, _USUAL_SPACING * card_px) + card_px / 2
            return outline.rectangle(centre, along, reach, reach, _HALF_WIDTH * card_px)
    return None
