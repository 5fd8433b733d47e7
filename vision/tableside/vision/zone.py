"""Watching one zone: which cards lie in it, flat and still, and whether anything hides them."""

from dataclasses import dataclass

import cv2
import numpy as np

from tableside.rules.cards import Read
from tableside.rules.sightings import Sighting, View
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, diagonal_error, is_other_corner
from tableside.vision.felt import Felt, find_arms, find_card_shapes
from tableside.vision.gate import Gate
from tableside.vision.layout import Window
from tableside.vision.networks import Networks, Spot
from tableside.vision.survey import Survey
from tableside.vision.thumbnails import Moment, differs, exposed, is_paper, is_skin
from tableside.vision.tracks import Track

# Areas are in squares of a unit: a fifth of a card's height, or about a standard index's.
CARD_AREA = 16
_LEAST_GROWTH = 2.2  # the felt that a dealt card newly covers
_RECHECK_SECONDS = 0.5
_IDLE_ARM_SECONDS = 3.0
_RESTING_ARM_SECONDS = 2.0
_TOGETHER_SECONDS = 0.6
_GLIMPSE_SECONDS = 0.12
_PASSING_SECONDS = 1.0
_MISLAID_SECONDS = 2.0  # a card back this soon was only lost while its board was being moved


@dataclass(frozen=True)
class Findings:
    """What the networks found in a zone, in its window's pixels."""

    faces: list[Face]
    backs: list[Spot]
    index_px: float
    unit_px: float
    knows_backs: bool = False  # the finder has plainly seen this deck's, at other seats

    @property
    def face_down(self) -> bool:
        """One plain corner of a back, or several fainter ones."""
        scores = [back.score for back in self.backs]
        return max(scores, default=0) >= 0.55 or sum(scores) >= 0.8


@dataclass(frozen=True)
class _Masks:
    patch: Pixels
    foreground: Pixels
    paper: Pixels
    arms: Pixels
    changed: Pixels
    moving: Pixels


def _share(mask: Pixels, region: Pixels) -> float:
    return float(mask[region].mean()) if region.any() else 0.0


class Zone:
    def __init__(self, name: str, window: Window, networks: Networks, moment: Moment) -> None:
        self.name, self.window = name, window
        patch = window.of_thumb(moment.thumb)
        self.felt = Felt(window.of_picture(moment.picture), patch)
        self.survey = Survey(networks, window)
        self.gate = Gate(patch, moment.t)
        self.tracks: list[Track] = []
        self.backs: list[Spot] = []
        self.view = View.CLEAR
        self.awaits_deal = True  # no face has lain here since the table was last clear of them
        # How the zone last lay with no arm at work in it and no card waiting to count.
        self._calm_patch, self._calm_backs = patch, self.backs
        self._calm_foreground = np.zeros(window.inside.shape, bool)
        self._had_backs = False
        self._glimpsed = False  # the last look saw a new card, but something moved across it
        self._counted_at: dict[Read, float] = {}
        self._arm_since: float | None = None
        self._unit = min(moment.thumb.shape[:2]) / 40  # in thumbnail pixels; a guess, until a look

    @property
    def cards(self) -> list[Track]:
        return [track for track in self.tracks if track.counts]

    @property
    def sighting(self) -> Sighting:
        reads = tuple(track.read for track in self.cards)
        turned = tuple(place for place, track in enumerate(self.cards) if track.turned)
        # A card that does not count yet must not let its zone pass for empty or turned down.
        view = View.COVERED if self.tracks and not reads else self.view
        return Sighting(self.name, view, bool(self.backs), reads, turned)

    @property
    def is_idle(self) -> bool:
        """Whether only a change in the picture could call for a look."""
        settled = not self._glimpsed and all(track.counts for track in self.tracks)
        return self.gate.at_rest and self.view is View.CLEAR and settled

    def wants_look(self, moment: Moment) -> bool:
        patch, t = self.window.of_thumb(moment.thumb), moment.t
        self.gate.watch(patch, t)
        if self.is_idle:
            return False
        since_look = t - self.gate.looked_at
        waits = [track.wait for track in self.tracks if not track.counts]
        waits += [_GLIMPSE_SECONDS] * self._glimpsed
        if waits and since_look >= min(*waits, _RECHECK_SECONDS):
            return True
        if self.view is View.COVERED and since_look >= _IDLE_ARM_SECONDS:
            return True
        return self.gate.wants_look(patch, self.window.inside, CARD_AREA * self._unit**2)

    def reexpose(self, gains: Pixels, moment: Moment) -> None:
        """Thumbnails are brighter by these gains from now on, so the remembered ones must be."""
        self.felt.patch, self._calm_patch = (
            exposed(patch, gains) for patch in (self.felt.patch, self._calm_patch)
        )
        for track in self.tracks:
            track.patch = exposed(track.patch, gains)
        self.gate = Gate(self.window.of_thumb(moment.thumb), moment.t)

    def forget_felt(self, moment: Moment) -> None:
        """What lay here at the start was cards after all."""
        self.survey.forget()
        self.felt.picture = np.full_like(self.felt.picture, moment.felt)
        self.felt.patch[self.window.inside] = moment.felt

    def take_as_felt(self, moment: Moment) -> None:
        """What lies here now is print, or was left behind."""
        self.felt = Felt(self.window.of_picture(moment.picture), self.window.of_thumb(moment.thumb))
        self.survey.indices, self.survey.backs = [], []
        self.tracks, self.backs, self.view = [], [], View.CLEAR

    def _around(self, spot: Spot) -> Pixels:
        reach = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * spot.height * 0.4
        return self.window.mask(spot.centre + reach)

    def _place(self, face: Face) -> Pixels:
        return np.asarray(np.any([self._around(index.spot) for index in face.indices], axis=0))

    def _masks(self, moment: Moment, found: Findings) -> _Masks:
        patch = self.window.of_thumb(moment.thumb)
        foreground = self.felt.foreground(patch, moment.felt)
        newcomers = foreground & differs(patch, self._calm_patch)
        for face in found.faces:
            if face.is_whole:
                newcomers &= ~self.window.mask(face.outline)
        return _Masks(
            patch,
            foreground,
            is_paper(patch, moment.felt),
            find_arms(patch, newcomers, moment.felt, self._unit),
            differs(patch, self.gate.at_last_look),
            self.gate.moving,
        )

    def _is_untouched(self, track: Track, masks: _Masks) -> bool:
        return _share(differs(masks.patch, track.patch), self._place(track.face)) < 0.06

    def _track_of(self, face: Face, unmatched: list[Track], masks: _Masks) -> Track | None:
        same_card = (track for track in self.tracks if track.is_same_card(face))
        same_place = (
            track
            for track in unmatched
            if track.lies_at(face) and (track.read & face.read or self._is_untouched(track, masks))
        )
        return next(same_card, None) or next(same_place, None)

    def _is_hidden(self, place: Pixels, masks: _Masks) -> bool:
        return _share(masks.arms | masks.moving, place) > 0.25

    def _under_calm_backs(self) -> Pixels:
        ends = [end for back in self._calm_backs for end in (back.top, back.bottom)]
        if not ends:
            return np.zeros_like(self.window.inside)
        return self.window.mask(cv2.convexHull(np.array(ends, np.float32))[:, 0])

    def _judge(self, track: Track, found: Findings, masks: _Masks) -> None:
        """Tell a dealt card from a hole card that is being peeked at or turned over."""
        size = self._unit
        body, track.tabled = self.window.mask(track.face.outline), False
        reach = 2 * round(1.2 * size) + 1  # an outline is rough, and fingertips are thin
        near = cv2.dilate(body.astype(np.uint8), np.ones((reach, reach), np.uint8)) > 0
        # A hand that was resting there long before a whole card came is not holding it.
        arms = masks.arms
        if track.face.is_whole:
            arms = arms & self.gate.moved_since(track.first_seen - _RESTING_ARM_SECONDS)
            if arms.any() and (arms & is_skin(masks.patch)).sum() < size**2:  # a glove, or a phone
                arms = arms & self.gate.moved_since(track.last_seen - _PASSING_SECONDS)
        in_hand = (arms & near).sum() > 0.3 * size**2
        flat = 0.72 < track.face.spot.height / found.index_px < 1.4
        track.held = bool(in_hand or not flat)
        felt_taken = (masks.foreground & ~self._calm_foreground & ~masks.arms).sum()
        backs_gone = any(not any(old.is_at(b) for b in found.backs) for old in self._calm_backs)
        no_growth = bool(self._had_backs and felt_taken < _LEAST_GROWTH * size**2)
        # With the hole cards untouched and elsewhere, it fell on the board, on chips or on a phone.
        on_backs = _share(body, self._under_calm_backs()) > 0.3
        elsewhere = bool(self.cards and len(self._calm_backs) > 2 and not (backs_gone or on_backs))
        hole_cards = self._calm_foreground.copy()
        for other in self.cards:
            hole_cards &= ~self.window.mask(other.face.outline)
        # Only the first upcard is ever dealt on top of the hole cards.
        on_hole_cards = bool(self._had_backs and self.cards and _share(hole_cards, body) > 0.75)
        track.in_place, track.turned = no_growth or on_hole_cards, no_growth and backs_gone
        track.in_place &= not elsewhere
        track.backs_went = bool(self.cards and self._calm_backs and not found.backs)
        if track.backs_went and on_backs:
            track.in_place = track.turned = True

    def _follow_faces(self, found: Findings, masks: _Masks, t: float) -> list[Track]:
        """Update the tracks, and return those of counted cards that are out of sight."""
        unmatched, self._glimpsed = list(self.tracks), False
        for face in sorted(found.faces, key=lambda face: (len(face.read), -len(face.indices))):
            if _share(masks.moving, self._place(face)) > 0.3:
                self._glimpsed |= face.trusted and not any(k.is_same_card(face) for k in self.cards)
                continue
            track = self._track_of(face, unmatched, masks)
            if track is None:
                # Beside other cards, a faint index is a pip; if not, the seat comes up short.
                faint = not face.trusted and bool(self.cards or len(found.faces) > 1)
                if faint or any(_is_stray_corner(face, other.face) for other in self.tracks):
                    continue
                self.tracks.append(track := Track(face, t, masks.patch))
                track.counts = t - self._counted_at.get(face.read, -np.inf) < _MISLAID_SECONDS
            elif track in unmatched:
                unmatched.remove(track)
                track.vote(face, t, masks.patch)
            if not track.counts:
                self._judge(track, found, masks)
        for track in unmatched:
            passing = self._is_hidden(self._place(track.face), masks) and not track.held
            if not (track.counts or (passing and t - track.last_seen < _PASSING_SECONDS)):
                self.tracks.remove(track)
        self._count_waiting(found)
        self._counted_at |= {track.read: t for track in self.cards if len(track.read) == 1}
        return [track for track in unmatched if track.counts]

    def _count_waiting(self, found: Findings) -> None:
        waiting = [track for track in self.tracks if not track.counts]
        if not waiting:
            return
        since = min(track.first_seen for track in waiting)
        first = [track for track in waiting if track.first_seen - since < _TOGETHER_SECONDS]
        if len(first) == 2 and self.cards and self._calm_backs and not found.face_down:
            for track in first:
                track.tabled = track.turned = True
        # Cards that came together count together: alone, a tabled hole card passes for an upcard.
        if all(track.is_due for track in first):
            for track in first:
                track.counts = True
            # Cards are reported in the order that they came to count.
            self.tracks.sort(key=lambda track: (not track.counts, track in waiting))
            self._count_waiting(found)

    def _unknown_backs(self, found: Findings, masks: _Masks) -> list[Spot]:
        """A deck's back may be new to the finder, so before the upcards any card's shape counts."""
        if not self.awaits_deal or self.tracks or found.knows_backs:
            return []
        lying = masks.foreground & ~(masks.arms | masks.moving)
        centres = find_card_shapes(lying, masks.paper, self._unit)
        centres = [
            centre for centre in centres if self.window.inside[tuple(centre[::-1].astype(int))]
        ]
        half = np.array([0, found.index_px / 2])
        places = (centre * self.window.factor for centre in centres)
        return [Spot(place - half, place + half, 0, is_back=True) for place in places]

    def look(self, moment: Moment, found: Findings) -> None:
        self._unit = found.unit_px / self.window.factor
        masks, t = self._masks(moment, found), moment.t
        missing = self._follow_faces(found, masks, t)
        self.awaits_deal = self.awaits_deal and not self.cards
        stayed = any(back.is_at(old) for back in found.backs for old in self.backs)
        backs = found.backs if found.face_down or stayed else self._unknown_backs(found, masks)
        new_backs = any(not any(back.is_at(old) for old in self.backs) for back in backs)
        # With every card out of sight, anything that is not felt may be lying on them.
        smothered = len(missing) == len(self.cards) and not new_backs

        def is_covered(place: Pixels) -> bool:
            under_something = smothered and _share(masks.foreground, place) > 0.7
            return under_something or self._is_hidden(place, masks)

        covered = [track for track in missing if is_covered(self._place(track.face))]
        # An index that the finder drops while nothing about it has changed is still there.
        overlooked = [track for track in missing if self._is_untouched(track, masks)]
        self.tracks = [k for k in self.tracks if k not in missing or k in covered + overlooked]
        backs_covered = [] if backs else [b for b in self.backs if is_covered(self._around(b))]
        self.backs = backs or (backs_covered if not self.cards or covered else [])
        self._update_view(masks, t, hidden=bool(covered or (self.backs and not backs)))
        self._remember(moment, found, masks)

    def _update_view(self, masks: _Masks, t: float, *, hidden: bool) -> None:
        card_area = CARD_AREA * self._unit**2
        busy = ((masks.arms | masks.moving) & self.window.inside).sum() > card_area / 2
        if not busy:
            self._arm_since = None
        elif self._arm_since is None or self.tracks or self.backs:
            self._arm_since = t
        # An arm that has shown no card for a while is only resting there.
        may_hide = self._arm_since is not None and t - self._arm_since < _IDLE_ARM_SECONDS
        self.view = View.COVERED if hidden or (may_hide and not self.cards) else View.CLEAR

    def _remember(self, moment: Moment, found: Findings, masks: _Masks) -> None:
        self.gate.note_look(masks.patch, self.window.inside)
        landing = any(_share(masks.moving, self.window.mask(f.outline)) > 0 for f in found.faces)
        if landing or len(self.cards) < len(self.tracks):
            return
        calm = ~(masks.arms | masks.moving)
        self._calm_patch = np.where(calm[..., None], masks.patch, self._calm_patch)
        if not ((masks.arms & masks.changed | masks.moving) & self.window.inside).any():
            self._calm_foreground = np.where(calm, masks.foreground, self._calm_foreground)
            self._calm_backs = self.backs
            self._had_backs = bool(self.backs or (self._had_backs and self.cards))
        if not (self.tracks or self.backs or (masks.foreground & self.window.inside).any()):
            self.felt.picture = np.ascontiguousarray(self.window.of_picture(moment.picture))


def _is_stray_corner(face: Face, other: Face) -> bool:
    """Whether an index is just another corner of a card that is already followed."""
    return is_other_corner(face, other) or (
        len(face.read) > 1
        and len(face.indices) == len(other.indices) == 1
        and diagonal_error(face.spot, other.spot) < 0.8
    )
