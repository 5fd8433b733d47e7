"""What a zone looks like with nothing on it, and so what is print, a card or an arm."""

import cv2
import numpy as np

from tableside.vision.crops import Pixels, Point
from tableside.vision.networks import Spot
from tableside.vision.thumbnails import is_paper, is_skin, same_surface

_PRINT_LIKENESS = 0.8
_CAMERA_SHAKE_PX = 6
_MORE_THAN_CARDS = 32  # in square index heights
_PLAIN = 8  # the spread, in levels, of felt with no print on it


class Felt:
    """`picture` is the zone at full size and `patch` its thumbnail, both as last seen empty."""

    def __init__(self, picture: Pixels, patch: Pixels) -> None:
        self.picture, self.patch = np.ascontiguousarray(picture), patch.copy()

    def has_mark_at(self, spot: Spot) -> bool:
        side = round(spot.height)
        square = cv2.getRectSubPix(self.picture, (side, side), spot.centre.tolist())
        return bool(square[..., 1].std() > _PLAIN)

    def is_printed(self, picture: Pixels, spot: Spot) -> bool:
        """Whether this mark was there when the zone was empty."""
        reach = round(spot.height * 0.6)

        def around(image: Pixels, radius: int) -> Pixels:
            square = cv2.getRectSubPix(image, (2 * radius + 1,) * 2, spot.centre.tolist())
            return cv2.cvtColor(square, cv2.COLOR_BGR2GRAY)

        then, now = around(self.picture, reach + _CAMERA_SHAKE_PX), around(picture, reach)
        if then.std() < 0.2 * now.std():
            return False
        return bool(cv2.matchTemplate(then, now, cv2.TM_CCOEFF_NORMED).max() > _PRINT_LIKENESS)

    def foreground(self, patch: Pixels, colour: Pixels) -> Pixels:
        """Where something lies on the felt. Bare felt also heals what was there at the start."""
        bare = same_surface(patch, colour)
        healed = bare & ~same_surface(self.patch, colour)
        self.patch[healed] = patch[healed]
        return np.asarray(~(bare | same_surface(patch, self.patch)))


def _thick(mask: Pixels, width: float) -> Pixels:
    # An even kernel would shift the mask.
    kernel = np.ones((max(3, int(width) | 1),) * 2, np.uint8)
    return cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_OPEN, kernel) > 0


def _blobs_with(mask: Pixels, seeds: Pixels) -> Pixels:
    _, labels = cv2.connectedComponents(mask.astype(np.uint8))
    return np.asarray(mask & np.isin(labels, labels[seeds & mask]))


def find_arms(patch: Pixels, newcomers: Pixels, felt: Pixels, index_size: float) -> Pixels:
    """Among things new to a zone, those that reach in from outside it or look like skin."""
    rim = np.ones(newcomers.shape, bool)
    rim[1:-1, 1:-1] = False
    skin = _thick(is_skin(patch) & newcomers, index_size * 0.8)
    if skin.sum() < 2 * index_size**2:
        skin[:] = False
    reaching = _blobs_with(_thick(newcomers, index_size * 0.4), rim | skin)
    if reaching.sum() < _MORE_THAN_CARDS * index_size**2:  # else a pale hand, or a white sleeve
        reaching = _thick(reaching & ~is_paper(patch, felt), index_size * 0.4)
    return np.asarray(reaching | skin)


def find_card_shapes(mask: Pixels, paper: Pixels, index_size: float) -> list[Point]:
    """The centres of possible backs. Chips are too round, phones too long, jokers too white."""
    outlines, _ = cv2.findContours(
        _thick(mask, index_size).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    centres = []
    for outline in outlines:
        centre, sides, _ = cv2.minAreaRect(outline)
        short, long = sorted(side / index_size for side in sides)
        filled = cv2.contourArea(outline) >= 0.86 * sides[0] * sides[1]
        shape = cv2.fillPoly(np.zeros(mask.shape, np.uint8), [outline], 1) > 0
        cut_off = shape[[0, -1]].any() or shape[:, [0, -1]].any()  # so it may be any length
        if (
            filled
            and not cut_off
            and 2.6 < short < 6
            and 4 < long < min(7, 1.8 * short)
            and paper[shape].mean() < 0.4
        ):
            centres.append(np.array(centre))
    return centres
