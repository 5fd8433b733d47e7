"""Between the camera and the watcher: it holds back frames that would be misread, and says why."""

import cv2
import numpy as np

from tableside.rules.sightings import Sighting
from tableside.vision.bumps import LEAST_MOVE, Aim, carried
from tableside.vision.frames import Frame
from tableside.vision.layout import Zones
from tableside.vision.networks import Networks
from tableside.vision.thumbnails import is_blank
from tableside.vision.watcher import Watcher

_FARTHEST_FOLLOWED = 0.2  # of the frame's height; beyond it, perspective would bend the zones
_LEAST_OF_A_ZONE = 0.75
_DIM = 32  # levels; under it, white paper cannot be read

DARK = "The picture is dark. Turn the table's light on, or uncover the lens."
FOLLOWED = (
    "The camera has been moved, and the zones have moved with it. "
    "Check them on the set-up page, and save."
)
LOST = (
    "The camera has been moved or is blocked, so cards are not being read. "
    "Put it back, or draw the zones again on the set-up page."
)


def _share_in_frame(polygon: np.ndarray) -> float:
    whole, inside = (cv2.contourArea(p.astype(np.float32)) for p in (polygon, polygon.clip(0, 1)))
    return inside / whole


class Lookout:
    """`zones` are those in use: the ones given, carried along by any bump of the camera."""

    def __init__(self, networks: Networks, zones: Zones) -> None:
        # On pictures as small as thumbnails, OpenCV's pool of threads costs more than it saves.
        cv2.setNumThreads(0)
        self._networks, self._drawn = networks, zones
        self.zones, self.watcher = zones, Watcher(networks, zones)
        self._aim: Aim | None = None
        self._too_far = self.dark = False
        self._usual_light = 0.0

    @property
    def bumped(self) -> str | None:
        if self._aim and (self._aim.lost or self._too_far):
            return LOST
        return FOLLOWED if self._aim and self._aim.moved >= LEAST_MOVE else None

    def look_afresh(self) -> None:
        self.watcher = Watcher(self._networks, self.zones)

    def _is_dark(self, frame: Frame) -> bool:
        """With the lights out, a screen or a lamp may still glow in the picture."""
        light = cv2.mean(frame.thumb[::4])[1]
        self._usual_light = self._usual_light or light
        fell = light < self._usual_light / 3 and np.percentile(frame.thumb[::4, ::4], 95) < _DIM
        return bool(fell or is_blank(frame.thumb))

    def _follow(self, aim: Aim) -> None:
        moved = {name: carried(np.array(zone), aim.move) for name, zone in self._drawn.items()}
        self._too_far = aim.moved > _FARTHEST_FOLLOWED or any(
            _share_in_frame(zone) < _LEAST_OF_A_ZONE for zone in moved.values()
        )
        if not self._too_far:
            self.zones = {
                name: tuple((x, y) for x, y in zone.clip(0, 1).round(4).tolist())
                for name, zone in moved.items()
            }
            self.look_afresh()

    def _is_usable(self, frame: Frame) -> bool:
        self.dark = frame.raw is not None and self._is_dark(frame)
        if frame.raw is None or self.dark or not self._drawn:
            return False
        self._aim = self._aim or Aim(frame)
        if self._aim.watch(frame):
            self._follow(self._aim)
        return not (self._aim.moving or self._aim.lost or self._too_far)

    def see(self, frame: Frame) -> list[Sighting]:
        usable = self._is_usable(frame)
        return self.watcher.see(frame if usable else Frame(frame.t, None))
