"""Telling a dealt card from a hole card that is being peeked at or turned over."""

import cv2
import numpy as np

from tableside.rules.cards import sure_card
from tableside.vision.crops import Pixels
from tableside.vision.gate import Gate
from tableside.vision.look import Findings, Masks, share
from tableside.vision.networks import Spot
from tableside.vision.thumbnails import differs, exposed, is_skin
from tableside.vision.tracks import Track

_LEAST_GROWTH = 2.2  # in square units: the felt that a dealt card newly covers
_RESTING_ARM_SECONDS = 2.0
_RESTING_THING_SECONDS = 1.0
_PLAIN = 0.5  # a fainter corner of a back comes and goes by itself
_TOGETHER_SECONDS = 0.6


def live_arms(arms: Pixels, masks: Masks, gate: Gate, t: float, unit: float) -> Pixels:
    """With no skin, it is a glove or a sleeve while it moves, and after that a phone or a glass."""
    if arms.any() and (arms & is_skin(masks.patch)).sum() < unit**2:
        return np.asarray(arms & gate.moved_since(t - _RESTING_THING_SECONDS))
    return arms


def is_held(track: Track, found: Findings, masks: Masks, gate: Gate) -> bool:
    if not 0.72 < track.face.spot.height / found.index_px < 1.4:
        return True  # it is not lying flat
    unit, arms = found.unit_px / masks.window.factor, masks.arms
    if track.face.is_whole:
        # A hand that was resting there long before a whole card came is not holding it.
        arms = arms & gate.moved_since(track.first_seen - _RESTING_ARM_SECONDS)
        arms = live_arms(arms, masks, gate, track.last_seen, unit)
    reach = 2 * round(1.2 * unit) + 1  # an outline is rough, and fingertips are thin
    body = masks.window.mask(track.face.outline).view(np.uint8)
    near = cv2.dilate(body, np.ones((reach, reach), np.uint8)) > 0
    return bool((arms & near).sum() > 0.3 * unit**2)


class Calm:
    """How a zone last lay with no arm at work in it and no card waiting to count."""

    def __init__(self, patch: Pixels) -> None:
        self.patch = self._with_backs = patch
        self._foreground = np.zeros(patch.shape[:2], bool)
        self._backs: list[Spot] = []
        self._had_backs = False

    def reexpose(self, gains: Pixels) -> None:
        self.patch, self._with_backs = exposed(self.patch, gains), exposed(self._with_backs, gains)

    def note(self, masks: Masks, backs: list[Spot], *, has_faces: bool) -> None:
        quiet = ~(masks.arms | masks.moving)
        self.patch = np.where(quiet[..., None], masks.patch, self.patch)
        if not ((masks.arms & masks.changed | masks.moving) & masks.window.inside).any():
            self._foreground = np.where(quiet, masks.foreground, self._foreground)
            self._backs, self._had_backs = backs, bool(backs) or (self._had_backs and has_faces)
            self._with_backs = masks.patch

    def _backs_gone(self, found: Findings, masks: Masks) -> list[Spot]:
        """The finder may drop a corner that has not stirred, so the picture must differ too."""
        changed = differs(masks.patch, self._with_backs)
        lost = (old for old in self._backs if not any(map(old.is_at, found.backs)))
        return [old for old in lost if share(changed, masks.around(old)) > 0.1]

    def _lies_on_backs(self, body: Pixels, masks: Masks) -> bool:
        ends = np.array([end for back in self._backs for end in (back.top, back.bottom)], "f4")
        return (
            bool(self._backs) and share(body, masks.window.mask(cv2.convexHull(ends)[:, 0])) > 0.3
        )

    def place(self, track: Track, tracks: list[Track], found: Findings, masks: Masks) -> None:
        """Mark a new card that has taken the place of a face-down one."""
        body = masks.window.mask(track.face.outline)
        board = np.zeros_like(body)
        for other in tracks:
            if other.counts:
                board |= masks.window.mask(other.outline)
        has_board, on_backs = bool(board.any()), self._lies_on_backs(body, masks)
        felt_taken = (masks.foreground & ~self._foreground & ~masks.arms).sum()
        least = _LEAST_GROWTH * (found.unit_px / masks.window.factor) ** 2
        no_growth = self._had_backs and bool(felt_taken < least)
        gone = self._backs_gone(found, masks)
        backs_moved = any(old.score >= _PLAIN or on_backs for old in gone)
        # Only the first upcard is ever dealt on top of the hole cards, and then it shows whole.
        on_hole_cards = self._had_backs and share(self._foreground & ~board, body) > 0.75
        on_hole_cards &= has_board or not track.face.is_whole
        # A hand that is hard to see passes for growth, but it hides the hole cards' corners too.
        lifted = on_backs and sum(old.score >= _PLAIN for old in gone) >= 2
        on_hole_cards |= lifted and not track.face.is_whole
        # With the hole cards untouched and elsewhere, it fell on the board, on chips or on a phone.
        located = len(self._backs) > (0 if share(board, body) > 0.5 else 2)
        elsewhere = has_board and located and not (backs_moved or on_backs)
        all_tabled = sum(other.turned for other in tracks if other is not track) >= 2
        track.backs_went = has_board and bool(self._backs) and not (found.backs or all_tabled)
        track.turned = (no_growth and backs_moved) or (track.backs_went and on_backs)
        track.turned |= track.paired
        track.in_place = track.turned or ((no_growth or on_hole_cards) and not elsewhere)
        # A peek stays suspect, though a change of light may make the hand hard to see.
        track.peeked |= track.held and track.turned and on_backs
        track.in_place |= track.peeked
        track.tabled = all_tabled and track.turned and not found.backs  # the last of three

    def count_waiting(self, tracks: list[Track], found: Findings) -> None:
        """Count the cards that have lain long enough, and put them after those that did already."""
        while waiting := [track for track in tracks if not track.counts]:
            since = min(track.first_seen for track in waiting)
            first = [track for track in waiting if track.first_seen - since < _TOGETHER_SECONDS]
            if len(first) == 2 and len(waiting) < len(tracks) and not found.face_down:
                let_go = any(track.face.is_whole and not track.held for track in first)
                plain = all(sure_card(track.read) for track in first)
                for track in first:
                    track.tabled = track.turned = True
                    track.paired |= plain
                    track.held &= not let_go
            # Those that came together count together: alone, a tabled card passes for an upcard.
            if not all(track.is_due for track in first):
                return
            for track in first:
                track.counts = True
            tracks.sort(key=lambda track: (not track.counts, track in waiting))
