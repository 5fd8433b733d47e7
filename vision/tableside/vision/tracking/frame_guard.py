"""Keeping dark frames and those of a bumped camera away from the tracker, and saying why."""

import math

import cv2
import numpy as np

from tableside.rules.sightings import Sighting, View
from tableside.vision.capture.bumps import LEAST_MOVE, BumpDetector, transform_points
from tableside.vision.capture.frames import Frame
from tableside.vision.capture.thumbnails import differs, exposed, gains_towards, is_blank
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.layout import Layout, Zones
from tableside.vision.reading.networks import Networks
from tableside.vision.seating.seat_finder import SeatFinder
from tableside.vision.tracking.tracker import TableTracker

_FARTHEST_FOLLOWED = 0.2  # of the frame's height; beyond it, perspective would bend the zones
_LEAST_OF_A_ZONE = 0.75
# Until it has looked again, the tracker describes the table as it was before the picture failed.
_CATCH_UP_SECONDS = 0.7
_ANOTHER_VIEW = 0.3  # of the picture: more than arms and cards ever change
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


class FrameGuard:
    """Feeds a tracker with usable frames. `zones` are those in use, which follow a bump.

    With no zones given, it finds them from the deal, and `notice` says how that is going.
    """

    def __init__(self, networks: Networks, zones: Zones) -> None:
        # On pictures as small as thumbnails, OpenCV's pool of threads costs more than it saves.
        cv2.setNumThreads(0)
        self._networks, self._drawn = networks, zones
        self.zones = zones
        self.tracker: TableTracker | None = None
        self._finder: SeatFinder | None = None
        self._bumps: BumpDetector | None = None
        self._view_since: tuple[Pixels, float] | None = None  # a thumbnail, until there are zones
        self._seen: dict[str, Sighting] = {}
        self._outdated = self._too_far = self.dark = False
        self._usual_light = 0.0
        self._trusted_from: float | None = 0.0  # None while there is no usable picture
        self.told: dict[str, Sighting] = {}
        self.bumped: str | None = None

    @property
    def notice(self) -> str | None:
        return self._finder.notice if self._finder else None

    def redraw(self, zones: Zones) -> None:
        """Use these zones, drawn for where the camera points now. With none, found seats stay."""
        if not (zones or self._drawn):
            return
        if self.bumped == LOST:
            self.tracker = None
        self._outdated |= zones != self.zones or self.bumped == LOST or not self._drawn
        self._drawn = self.zones = zones
        self._finder, self._bumps, self._too_far, self.bumped = None, None, False, None
        self.told = {name: self.told[name] for name in zones if name in self.told}

    def look_afresh(self) -> None:
        """From the next frame on, forget the cards that were read."""
        self._outdated = True

    def _is_dark(self, frame: Frame) -> bool:
        """With the lights out, a screen or a lamp may still glow in the picture."""
        light = cv2.mean(frame.thumb[::4])[1]
        self._usual_light = self._usual_light or light
        fell = light < self._usual_light / 3 and np.percentile(frame.thumb[::4, ::4], 95) < _DIM
        return bool(fell or (light < _DIM and is_blank(frame.thumb)))

    def _follow(self, bumps: BumpDetector) -> None:
        if self._finder:
            self._finder.follow_camera(bumps.move)
            self._too_far, self._outdated = bumps.moved > _FARTHEST_FOLLOWED, True
            return
        moved = {
            name: transform_points(np.array(zone), bumps.move) for name, zone in self._drawn.items()
        }
        self._too_far = bumps.moved > _FARTHEST_FOLLOWED or any(
            _share_in_frame(zone) < _LEAST_OF_A_ZONE for zone in moved.values()
        )
        if not self._too_far:
            self.zones = {
                name: tuple((x, y) for x, y in zone.clip(0, 1).round(4).tolist())
                for name, zone in moved.items()
            }
            self._outdated = True

    def _forget_the_table(self) -> None:
        self._finder = self._bumps = self.tracker = None
        self._too_far, self._usual_light = False, 0.0

    def _is_being_aimed(self, frame: Frame) -> bool:
        """A phone is waved about before it is fixed in place, and nothing is learnt from that."""
        then, since = self._view_since or (frame.thumb, -math.inf)
        now = frame.thumb
        if (
            now.shape != then.shape
            or differs(exposed(now, gains_towards(now, then)), then).mean() > _ANOTHER_VIEW
        ):
            then, since = now, frame.t
            self._forget_the_table()
        self._view_since = then, since
        return frame.t - since < _CATCH_UP_SECONDS

    def _is_usable(self, frame: Frame) -> bool:
        self.dark = frame.raw is not None and self._is_dark(frame)
        if frame.raw is None or self.dark or (not self.zones and self._is_being_aimed(frame)):
            return False
        bumps = self._bumps = self._bumps or BumpDetector(frame)
        if bumps.watch(frame):
            self._follow(bumps)
        lost, moved = bumps.lost or self._too_far, bumps.moved >= LEAST_MOVE
        if self._drawn:
            self.bumped = LOST if lost else FOLLOWED if moved else None
        elif lost:
            self._forget_the_table()  # the next deal will show where the seats are now
        return not (bumps.moving or lost)

    def _layout(self, frame: Frame, shape: tuple[int, ...]) -> Layout:
        if self._drawn:
            return Layout(self.zones, shape)
        old = self._finder.seat_map.shape if self._finder else shape
        turned = not math.isclose(old[0] / old[1], shape[0] / shape[1], rel_tol=0.02)
        if self._finder is None or turned:
            self._finder, self._bumps = SeatFinder(frame), BumpDetector(frame)
        self._finder.seat_map.follow_camera(np.eye(3), shape)
        return self._finder.seat_map.layout

    def _new_tracker(self, frame: Frame, shape: tuple[int, ...]) -> TableTracker:
        """In mid-hand a new tracker cannot tell printed cards from dealt ones, so it is told."""
        in_play = any(sighting.holds_cards for sighting in self._seen.values())
        printed = self.tracker.printed if self.tracker and in_play else None
        if self.tracker:
            self._trusted_from = None
        self._outdated = False
        return TableTracker(self._networks, self._layout(frame, shape), frame, printed)

    def _sightings(self, frame: Frame) -> dict[str, Sighting] | None:
        """None while they cannot be trusted."""
        if not self._is_usable(frame):
            self._trusted_from = None
            return None
        assert frame.raw is not None
        if self._outdated or not self.tracker or self.tracker.layout.shape != frame.raw.shape:
            self.tracker = self._new_tracker(frame, frame.raw.shape)
        if self._finder:
            self._seen = self._finder.see(self.tracker, frame)
            self.zones = self.tracker.layout.zones
        else:
            self._seen = self.tracker.see(frame)
        if self._trusted_from is None:
            self._trusted_from = frame.t + _CATCH_UP_SECONDS
        return self._seen if frame.t >= self._trusted_from else None

    def see(self, frame: Frame) -> list[Sighting]:
        """The sightings that this frame changes. `told` has every zone's last."""
        zones = self.zones  # found ones may be forgotten at this frame, and must then go stale
        now = self._sightings(frame) or {name: Sighting(name, View.STALE) for name in zones}
        if now == self.told:
            return []
        news = [sighting for name, sighting in now.items() if sighting != self.told.get(name)]
        self.told = dict(now)
        return news
