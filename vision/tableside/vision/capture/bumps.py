"""Noticing that the camera has moved, and by how much.

Arms, cards and shadows change parts of the picture. Only a bump moves keypoints all over the table
by the same transform, and leaves almost none where it was.
"""

from functools import cached_property

import cv2
import numpy as np

from tableside.vision.capture.frames import Frame
from tableside.vision.capture.planes import grey
from tableside.vision.capture.thumbnails import differs, exposed, gains_towards
from tableside.vision.reading.crops import Pixels

LEAST_MOVE = 0.008  # of the frame's height; about a centimetre of table

_ROWS, _CELL, _TOLERANCE = 360, 45, 1.5  # in pixels of the copies that are matched
_MOST_CORNERS, _FEWEST_CORNERS, _FEWEST_CELLS = 60, 10, 5
_PATCH = np.mgrid[-3:4, -3:4].reshape(2, 1, -1)
_CHECK_SECONDS, _CONFIRM_SECONDS, _UNKNOWN_SECONDS = 0.5, 0.4, 5.0
_TABLE_CORNERS = np.array([(0.1, 0.1), (0.9, 0.1), (0.9, 0.9), (0.1, 0.9)])


def transform_points(points: Pixels, move: Pixels) -> Pixels:
    """Apply a move, which is a 3 x 3 matrix, to points. Both are in fractions of the frame."""
    return np.asarray(points @ move[:2, :2].T + move[:2, 2])


def distance(move: Pixels, aspect: float) -> float:
    """The farthest that a move shifts a corner of the table, in heights of the frame."""
    return float(
        np.hypot(*((transform_points(_TABLE_CORNERS, move) - _TABLE_CORNERS) * (aspect, 1)).T).max()
    )


def _cells_covered(points: Pixels) -> int:
    return len(np.unique(points // _CELL, axis=0))


def _patches(thumb: Pixels, corners: Pixels) -> Pixels:
    """The patch around each corner, normalised so that its brightness does not matter."""
    rows, columns = corners.T[::-1, :, None] + _PATCH
    patches = thumb[rows, columns, 1].astype(np.float32)
    patches -= patches.mean(axis=1, keepdims=True)
    return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-3))


class _Snapshot:
    """The corners and ORB features of one frame, for comparing it with later frames."""

    def __init__(self, frame: Frame) -> None:
        assert frame.raw is not None
        self.thumb, self._grey = frame.thumb, grey(frame.raw, _ROWS)
        self.aspect = self._grey.shape[1] / _ROWS

    @cached_property
    def corners(self) -> Pixels:
        inner = np.ascontiguousarray(self.thumb[3:-3, 3:-3, 1])
        found = cv2.goodFeaturesToTrack(inner, _MOST_CORNERS, 0.01, 10) if inner.size else None
        if found is None:
            return np.empty((0, 2), int)
        corners = found.reshape(-1, 2).astype(int) + 3
        rows, columns = corners.T[::-1, :, None] + _PATCH
        return np.asarray(corners[self.thumb[rows, columns, 1].std(axis=1) > 4])  # above the noise

    @cached_property
    def _patterns(self) -> Pixels:
        return _patches(self.thumb, self.corners)

    @cached_property
    def _features(self) -> tuple[Pixels, Pixels | None]:
        even = cv2.divide(self._grey, cv2.blur(self._grey, (31, 31)), scale=110)
        finder = cv2.ORB.create(900, nlevels=3, edgeThreshold=16, patchSize=21, fastThreshold=14)
        points, descriptors = finder.detectAndCompute(even, None)
        return np.array([point.pt for point in points], np.float32), descriptors

    def is_in_place(self, thumb: Pixels) -> bool:
        if thumb.shape != self.thumb.shape or len(self.corners) < _FEWEST_CORNERS:
            return False
        likeness = (_patches(thumb, self.corners) * self._patterns).sum(axis=1)
        return bool(np.count_nonzero(likeness > 0.9) > len(likeness) / 2)

    def is_unlike(self, thumb: Pixels) -> bool:
        thumb = cv2.resize(thumb, self.thumb.shape[1::-1])
        thumb = exposed(thumb, gains_towards(thumb, self.thumb))
        return bool(differs(thumb, self.thumb).mean() > 0.5)

    def move_to(self, other: "_Snapshot") -> Pixels | None:
        """How the whole picture moved, or None if too few features agree on one move."""
        (ours, our_descriptors), (theirs, their_descriptors) = self._features, other._features
        if our_descriptors is None or their_descriptors is None:
            return None
        matches = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(
            our_descriptors, their_descriptors
        )
        if len(matches) < _FEWEST_CORNERS:
            return None
        then, now = ours[[m.queryIdx for m in matches]], theirs[[m.trainIdx for m in matches]]
        fit, mask = cv2.estimateAffinePartial2D(then, now, ransacReprojThreshold=_TOLERANCE)
        stayed = np.hypot(*(now - then).T) < _TOLERANCE
        agree = mask.ravel() > 0
        if fit is None or _cells_covered(then[agree]) < max(
            _FEWEST_CELLS, 2 * _cells_covered(then[stayed & ~agree])
        ):
            return np.eye(3) if _cells_covered(then[stayed]) >= _FEWEST_CELLS else None
        if np.ptp(then[agree], axis=0).max() < _ROWS / 2:  # a board, slid across the felt
            return None
        to_pixels = np.diag([*self._grey.shape[::-1], 1.0])
        to_fractions = np.diag(1 / np.array([*other._grey.shape[::-1], 1]))
        return np.asarray(to_fractions @ np.vstack([fit, (0, 0, 1)]) @ to_pixels)


class BumpDetector:
    """Follows where the camera points. `move` is its whole move since the first frame."""

    def __init__(self, first: Frame) -> None:
        self._view, self._due = _Snapshot(first), first.t + _CHECK_SECONDS
        self._suspected: Pixels | None = None
        self._unknown_since: float | None = None
        self.move: Pixels = np.eye(3)
        self.moved = 0.0  # the size of that move, in heights of the frame
        self.lost = False  # the picture is nothing like the table any more

    @property
    def moving(self) -> bool:
        return self._suspected is not None

    def _wait_for_the_table(self, t: float, view: _Snapshot) -> None:
        """Give an unrecognised picture time to clear, as someone may be leaning in the way."""
        if self._unknown_since is None:
            self._unknown_since = t
        if len(self._view.corners) < _FEWEST_CORNERS:
            self._view = view
        elif t - self._unknown_since >= _UNKNOWN_SECONDS:
            self.lost = self._view.is_unlike(view.thumb)
            if not self.lost:
                self._view, self._unknown_since = view, None

    def watch(self, frame: Frame) -> bool:
        """Whether the camera has just come to rest in a new place."""
        if frame.t < self._due:
            return False
        self._due = frame.t + _CHECK_SECONDS
        suspected, self._suspected = self._suspected, None
        if self._view.is_in_place(frame.thumb):
            self._unknown_since, self.lost = None, False
            return False
        view = _Snapshot(frame)
        if (move := self._view.move_to(view) if self._view.corners.size else None) is None:
            self._wait_for_the_table(frame.t, view)
            return False
        self._unknown_since, self.lost = None, False
        if distance(move, view.aspect) < LEAST_MOVE:
            if distance(move, view.aspect) < LEAST_MOVE / 4:  # or a slow sag would never add up
                self._view = view
            return False
        if suspected is None or distance(move @ np.linalg.inv(suspected), view.aspect) > LEAST_MOVE:
            self._suspected, self._due = move, frame.t + _CONFIRM_SECONDS
            return False
        self._view, self.move = view, move @ self.move
        self.moved = distance(self.move, view.aspect)
        return True
