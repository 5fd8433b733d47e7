"""Small, evenly exposed copies of each frame, and the masks that are judged on them."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from tableside.vision.crops import Pixels
from tableside.vision.planes import Picture, shrunk

_HEIGHT = 180
_CHANGE = 16  # levels; above sensor noise and flicker, below a card or a hand
_ALIKE = np.array([(0,) * 3, (_CHANGE,) * 3], float)


def shrink_factor(picture: Picture) -> int:
    return max(1, round(min(picture.shape[:2]) / _HEIGHT))


def thumbnail(picture: Picture) -> Pixels:
    """Each pixel is also averaged with those above and to the left, which quiets the noise."""
    small = shrunk(picture, shrink_factor(picture))
    small[1:] = cv2.addWeighted(small[1:], 0.5, small[:-1], 0.5, 0)
    small[:, 1:] = cv2.addWeighted(small[:, 1:], 0.5, small[:, :-1], 0.5, 0)
    return small


def is_blank(thumb: Pixels) -> bool:
    """A capped lens, or the lights out."""
    return bool(thumb[::2].max() < 20)


def gains_towards(thumb: Pixels, reference: Pixels) -> Pixels:
    """What undoes a change of light or exposure that the whole table shares, for each channel."""
    then, now = (
        each[::9, ::9].transpose(2, 0, 1).astype(np.float32, order="C").reshape(3, -1) + 4
        for each in (reference, thumb)
    )
    return np.asarray(np.sort(then / now)[:, then.shape[1] // 2])


def exposed(picture: Pixels, gains: Pixels, tolerance: float = 0.01) -> Pixels:
    return (
        picture if np.abs(gains - 1).max() < tolerance else cv2.transform(picture, np.diag(gains))
    )


def across_channels(combine: np.ufunc, patch: Pixels) -> Pixels:
    """Many times quicker than reducing along the last axis."""
    return np.asarray(combine(combine(patch[..., 0], patch[..., 1]), patch[..., 2]))


def differs(one: Pixels, other: Pixels) -> Pixels:
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), _ALIKE[0], _ALIKE[1]) == 0)


def any_differs(one: Pixels, other: Pixels, levels: int = _CHANGE) -> bool:
    """Far quicker than asking where."""
    return bool(cv2.norm(one, other, cv2.NORM_INF) > levels)


def same_surface(patch: Pixels, surface: Pixels) -> Pixels:
    """Where a patch is this surface, in shadow or not."""
    seen, known = patch.astype(np.float32), surface.astype(np.float32)
    light = (across_channels(np.add, seen) + 12) / (across_channels(np.add, known) + 12)
    tint = across_channels(np.maximum, np.abs(seen - known * light[..., None]))
    allowed = 8 + 0.05 * across_channels(np.maximum, seen)
    return np.asarray((light > 0.5) & (light < 1.3) & (tint < allowed))


def is_paper(patch: Pixels, felt: Pixels) -> Pixels:
    darkest, brightest = across_channels(np.minimum, patch), across_channels(np.maximum, patch)
    return np.asarray((darkest > max(90.0, 1.3 * felt.min())) & (darkest > 0.85 * brightest))


def is_skin(patch: Pixels) -> Pixels:
    """Smooth and skin-coloured. Court cards have the colour, but are never smooth."""
    blue, green, red = patch.astype(np.float32).transpose(2, 0, 1)
    warmth = red - blue
    coloured = (warmth > 0.18 * red) & (warmth < 0.7 * red) & (red > 50)
    coloured &= (green - blue > 0.15 * warmth) & (green - blue < 0.75 * warmth)
    roughness = cv2.morphologyEx(patch[..., 1], cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(coloured & (roughness < 22))


@dataclass(frozen=True)
class Moment:
    """One frame, as the zones look at it. `on_table` masks the thumbnail's playing area.

    The thumbnail has had the `gains` applied, and the picture has not.
    """

    t: float
    picture: Picture
    thumb: Pixels
    on_table: Pixels
    gains: Pixels = field(default_factory=lambda: np.ones(3))

    @cached_property
    def felt(self) -> Pixels:
        """The colour of the felt: the usual colour of the playing area, cards aside."""
        pixels = self.thumb[::6, ::6][self.on_table[::6, ::6]]
        unlike_paper = pixels[~is_paper(pixels, np.zeros(3))]
        usual = unlike_paper if len(unlike_paper) > len(pixels) / 4 else pixels
        return np.asarray(np.median(usual, axis=0))
