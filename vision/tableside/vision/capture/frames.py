"""One frame of video."""

from copy import copy
from functools import cached_property

from tableside.vision.capture.planes import Picture, Planes
from tableside.vision.capture.thumbnails import thumbnail
from tableside.vision.reading.crops import Pixels


class Frame:
    """`t` is seconds since the source began. A live source that has gone silent has no picture."""

    def __init__(self, t: float, picture: Picture | None) -> None:
        self.t, self.raw = t, picture

    def later(self, seconds: float) -> "Frame":
        frame = copy(self)
        frame.t += seconds
        return frame

    @property
    def picture(self) -> Pixels | None:
        """All of it in BGR. That costs as much as decoding did, so prefer a slice of `raw`."""
        return self.raw.whole() if isinstance(self.raw, Planes) else self.raw

    @cached_property
    def thumb(self) -> Pixels:
        assert self.raw is not None
        return thumbnail(self.raw)
