"""One frame of video."""

from copy import copy
from functools import cached_property

from tableside.vision.capture.planes import Picture, Planes
from tableside.vision.capture.thumbnails import thumbnail
from tableside.vision.reading.crops import Pixels


class Frame:
    """A picture and its time. `t` is in seconds since the source began.

    `raw` is the picture as it was decoded, or None if a live source has gone silent.
    """

    def __init__(self, t: float, picture: Picture | None) -> None:
        self.t, self.raw = t, picture

    def later(self, seconds: float) -> "Frame":
        frame = copy(self)
        frame.t += seconds
        return frame

    @property
    def picture(self) -> Pixels | None:
        """The whole picture in BGR. Converting it is slow, so prefer a slice of `raw`."""
        return self.raw.whole() if isinstance(self.raw, Planes) else self.raw

    @cached_property
    def thumb(self) -> Pixels:
        assert self.raw is not None
        return thumbnail(self.raw)
