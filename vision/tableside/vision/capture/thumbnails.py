"""Small copies of frames, and comparing them whatever the exposure."""

import cv2
import numpy as np

from tableside.vision.capture.planes import Picture, shrunk
from tableside.vision.reading.crops import Pixels

_HEIGHT = 180
_CHANGE = 16  # levels; above sensor noise and flicker, below a card or a hand


def shrink_factor(picture: Picture) -> int:
    return max(1, round(min(picture.shape[:2]) / _HEIGHT))


def thumbnail(picture: Picture) -> Pixels:
    """A copy about 180 rows high, slightly blurred to quiet the sensor's noise."""
    small = shrunk(picture, shrink_factor(picture))
    small[1:] = cv2.addWeighted(small[1:], 0.5, small[:-1], 0.5, 0)
    small[:, 1:] = cv2.addWeighted(small[:, 1:], 0.5, small[:, :-1], 0.5, 0)
    return small


def is_blank(thumb: Pixels) -> bool:
    """Whether the picture is black, as with a capped lens or the lights out."""
    return bool(thumb[::2].max() < 20)


def gains_towards(thumb: Pixels, reference: Pixels) -> Pixels:
    """The gain for each channel that undoes a change of light over the whole picture."""
    then, now = (
        each[::9, ::9].transpose(2, 0, 1).astype(np.float32, order="C").reshape(3, -1) + 4
        for each in (reference, thumb)
    )
    return np.asarray(np.sort(then / now)[:, then.shape[1] // 2])


def exposed(picture: Pixels, gains: Pixels, tolerance: float = 0.01) -> Pixels:
    """The picture with each channel multiplied by its gain."""
    return (
        picture if np.abs(gains - 1).max() < tolerance else cv2.transform(picture, np.diag(gains))
    )


def across_channels(combine: np.ufunc, patch: Pixels) -> Pixels:
    """Combine the three channels. This is many times quicker than `combine.reduce`."""
    return np.asarray(combine(combine(patch[..., 0], patch[..., 1]), patch[..., 2]))


def differs(one: Pixels, other: Pixels, levels: float = _CHANGE) -> Pixels:
    """A mask of the pixels that differ by more than `levels` in any channel."""
    alike = np.array([(0,) * 3, (levels,) * 3], float)
    return np.asarray(cv2.inRange(cv2.absdiff(one, other), alike[0], alike[1]) == 0)


def same_surface(patch: Pixels, surface: Pixels) -> Pixels:
    """A mask of where a patch has the colour of this surface, in shadow or not."""
    seen, known = patch.astype(np.float32), surface.astype(np.float32)
    light = (across_channels(np.add, seen) + 12) / (across_channels(np.add, known) + 12)
    tint = across_channels(np.maximum, np.abs(seen - known * light[..., None]))
    allowed = 8 + 0.05 * across_channels(np.maximum, seen)
    return np.asarray((light > 0.5) & (light < 1.3) & (tint < allowed))
