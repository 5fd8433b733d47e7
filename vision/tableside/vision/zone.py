"""Watching one zone: which cards lie in it, flat and still, and whether anything hides them."""

from dataclasses import replace
from itertools import chain

import numpy as np

from tableside.rules.cards import UNREAD, Read
from tableside.rules.sightings import Sighting, View
from tableside.vision.arrivals import Calm, is_held, live_arms
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, diagonal_error, is_other_corner
from tableside.vision.felt import Felt, find_arms, find_card_shapes
from tableside.vision.gate import Gate
from tableside.vision.layout import Window
from tableside.vision.look import Findings, Masks, share
from tableside.vision.networks import Networks, Spot
from tableside.vision.survey import Survey
from tableside.vision.thumbnails import Moment, differs, exposed, is_paper
from tableside.vision.tracks import Track

CARD_AREA = 16  # in square units
_A_CORNER = 0.6  # of a back, as the finder scores it
_PLAIN_INDEX = 0.6
_BARE = 0.2  # the share of a place that may differ from the felt, with nothing lying there
_RECHECK_SECONDS = 0.5
_IDLE_ARM_SECONDS = 3.0
_GLIMPSE_SECONDS = 0.12
_PASSING_SECONDS = 1.0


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
        self._calm = Calm(patch)
        self._watched = window.inside  # and any index of its cards that hangs over the edge
        self._backs_beside_faces = 0.0  # how much of a back showed when a face last did
        self._taken = False  # felt shows where a card lay, so the rest are not just under something
        self._glimpsed = False  # the last look saw a new card, but something moved across it
        self._dealt: set[Read] = set()  # these are no secret, so count at once if lost and found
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
        return self.gate.wants_look(patch, self._watched, CARD_AREA * self._unit**2)

    def await_deal(self) -> None:
        self.awaits_deal, self._dealt = True, set()

    def reexpose(self, gains: Pixels) -> None:
        """Thumbnails are brighter by these gains from now on, so the remembered ones must be."""
        self.felt.patch = exposed(self.felt.patch, gains)
        self._calm.reexpose(gains)
        for track in self.tracks:
            track.patch = exposed(track.patch, gains)
        self.gate.reexpose(gains)
        self.survey.reexpose(gains)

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

    def _masks(self, moment: Moment, found: Findings) -> Masks:
        patch = self.window.of_thumb(moment.thumb)
        foreground = self.felt.foreground(patch, moment.felt)
        newcomers = foreground & differs(patch, self._calm.patch)
        for face in found.faces:
            if face.is_whole:
                newcomers &= ~self.window.mask(face.outline)
        return Masks(
            self.window,
            patch,
            foreground,
            find_arms(patch, newcomers, moment.felt, self._unit),
            differs(patch, self.gate.at_last_look),
            self.gate.moving,
        )

    def _is_untouched(self, track: Track, masks: Masks) -> bool:
        return share(differs(masks.patch, track.patch), masks.at_indices(track.face)) < 0.06

    def _track_of(self, face: Face, unmatched: list[Track], masks: Masks) -> Track | None:
        same_card = (track for track in self.tracks if track.is_same_card(face))
        same_place = (
            track
            for track in unmatched
            if track.lies_at(face) and (track.read & face.read or self._is_untouched(track, masks))
        )
        return next(same_card, None) or next(same_place, None)

    def _follow_faces(self, found: Findings, masks: Masks, t: float) -> list[Track]:
        """Update the tracks, and return those of counted cards that are out of sight."""
        unmatched, self._glimpsed = list(self.tracks), False

        def precedence(face: Face) -> tuple[int, int, bool]:
            """Of a card's several lone corners, the one already followed speaks for it."""
            return len(face.read), -len(face.indices), not any(k.lies_at(face) for k in self.tracks)

        for face in sorted(found.faces, key=precedence):
            if share(masks.moving, masks.at_indices(face)) > 0.3:
                self._glimpsed |= face.trusted and not any(k.is_same_card(face) for k in self.cards)
                continue
            track = self._track_of(face, unmatched, masks)
            outshone = not face.trusted and any(other.is_whole for other in found.faces)
            if outshone and track and not track.counts and track.read == UNREAD:
                continue  # lettering, which was followed only for want of a card
            if track is None:
                # Beside other cards, a faint index is a pip; if not, the seat comes up short.
                faint = not face.trusted and bool(self.cards or len(found.faces) > 1)
                if faint or any(_is_part_of(face, other) for other in self.tracks):
                    continue
                self.tracks.append(track := Track(face, t, masks.patch))
                track.counts = face.read in self._dealt
            elif track in unmatched:
                unmatched.remove(track)
                track.vote(face, t, masks.patch)
            if not track.counts:
                track.held = is_held(track, found, masks, self.gate)
                self._calm.place(track, self.tracks, found, masks)
        for track in (track for track in unmatched if not track.counts):
            passing = masks.hide(masks.at_indices(track.face)) and not track.held
            if track.paired and self._is_untouched(track, masks):
                track.last_seen = t
            elif not (passing and t - track.last_seen < _PASSING_SECONDS):
                self.tracks.remove(track)
        self._calm.count_waiting(self.tracks, found)
        self._dealt |= {k.read for k in self.cards if len(k.read) == 1 and not k.turned}
        return [track for track in unmatched if track.counts]

    def _unknown_backs(self, moment: Moment, found: Findings, masks: Masks) -> list[Spot]:
        """A deck's back may be new to the finder, so before the upcards any card's shape counts."""
        if not self.awaits_deal or self.tracks or found.knows_backs:
            return []
        lying = masks.foreground & ~(masks.arms | masks.moving)
        shapes = find_card_shapes(lying, is_paper(masks.patch, moment.felt), self._unit)
        centres = [at for at in shapes if self.window.inside[int(at[1]), int(at[0])]]
        half = np.array([0, found.index_px / 2])
        places = (centre * self.window.factor for centre in centres)
        return [Spot(place - half, place + half, 0, is_back=True) for place in places]

    def _is_art(self, back: Spot, found: Findings) -> bool:
        """A court's robe can pass for a back, and from one index its card's extent is a guess."""
        is_new = not any(map(back.is_at, self.backs))
        return is_new and any(face.trusted and face.covers(back.centre) for face in found.faces)

    def look(self, moment: Moment, found: Findings) -> None:
        self._unit = found.unit_px / self.window.factor
        masks, t = self._masks(moment, found), moment.t
        found = replace(found, backs=[b for b in found.backs if not self._is_art(b, found)])
        # Backs on their way to the muck would be looked for ever after, under whatever lies there.
        lying = [back for back in found.backs if share(masks.moving, masks.around(back)) <= 0.3]
        missing = self._follow_faces(found, masks, t)
        found = replace(found, backs=lying)
        self.awaits_deal = self.awaits_deal and not self.cards
        on_things = (b for b in found.backs if share(masks.foreground, masks.around(b)) > _BARE)
        stayed = any(back.is_at(old) for back in on_things for old in self.backs)
        plain = found.face_down or stayed
        backs = found.backs if plain else self._unknown_backs(moment, found, masks)
        new_backs = any(not any(back.is_at(old) for old in self.backs) for back in backs)
        showing = sum(back.score for back in backs)
        if len(missing) < len(self.cards):
            self._backs_beside_faces = showing
        turned_down = new_backs or showing > self._backs_beside_faces + _A_CORNER
        places = chain(map(masks.around, self.backs), (masks.at_indices(k.face) for k in missing))
        bare = (share(masks.foreground, place) < _BARE for place in places)
        out_of_sight = len(missing) == len(self.cards)
        self._taken = out_of_sight and not backs and (self._taken or any(bare))
        # With every card out of sight, anything that is not felt may be lying on them.
        smothered = out_of_sight and not (turned_down or self._taken)

        def is_covered(place: Pixels) -> bool:
            under_something = smothered and share(masks.foreground, place) > 0.7
            return under_something or masks.hide(place)

        covered = [track for track in missing if is_covered(masks.at_indices(track.face))]
        # An index that the finder drops while nothing about it has changed is still there.
        overlooked = [track for track in missing if self._is_untouched(track, masks)]
        # One that a new card is landing on goes only when that counts, or it seems taken back.
        landing = [track for track in self.tracks if not track.counts]
        buried = [k for k in missing if any(new.could_show(k.face.spot, 1) for new in landing)]
        kept = covered + overlooked + buried
        self.tracks = [track for track in self.tracks if track not in missing or track in kept]
        # What only had a card's shape is no card, if this deck's backs have proved plain to see.
        known = [back for back in self.backs if back.score or not found.knows_backs]
        backs_covered = [] if backs else [b for b in known if is_covered(masks.around(b))]
        self.backs = backs or (backs_covered if not self.cards or covered else [])
        self._update_view(masks, t, hidden=bool(covered or (self.backs and not backs)))
        self._remember(moment, found, masks)

    def _update_view(self, masks: Masks, t: float, *, hidden: bool) -> None:
        card_area = CARD_AREA * self._unit**2
        turned_down = bool(self.backs) and not self.awaits_deal
        arms = live_arms(masks.arms, masks, self.gate, t, self._unit) if turned_down else masks.arms
        busy = ((arms | masks.moving) & self.window.inside).sum() > card_area / 2
        if not busy:
            self._arm_since = None
        elif self._arm_since is None or self.tracks or self.backs:
            self._arm_since = t
        # An arm that has shown no card for a while is only resting there.
        may_hide = self._arm_since is not None and t - self._arm_since < _IDLE_ARM_SECONDS
        self.view = View.COVERED if hidden or (may_hide and not self.cards) else View.CLEAR

    def _remember(self, moment: Moment, found: Findings, masks: Masks) -> None:
        places = [masks.at_indices(track.face) for track in self.tracks]
        self._watched = np.any([self.window.inside, *places], axis=0)
        self.gate.note_look(masks.patch, self._watched)
        landing = any(share(masks.moving, self.window.mask(f.outline)) > 0 for f in found.faces)
        if landing or len(self.cards) < len(self.tracks):
            return
        self._calm.note(masks, self.backs, has_faces=bool(self.cards))
        if not (self.tracks or self.backs or (masks.foreground & self.window.inside).any()):
            self.felt.picture = np.ascontiguousarray(self.window.of_picture(moment.picture))
        if not (self.tracks or self.backs) and self.view is View.CLEAR:
            self._dealt.clear()


def _is_part_of(face: Face, track: Track) -> bool:
    """Whether an index is just another corner of a card that is followed, or part of its art."""
    other = track.face
    may_be_its_corner = track.measured or face.spot.down @ other.spot.down < -0.9
    doubtful = face.spot.score < _PLAIN_INDEX or (may_be_its_corner and len(face.read) > 1)
    if doubtful and not face.is_whole and track.could_show(face.spot):
        return True
    return is_other_corner(face, other) or (
        len(face.read) > 1
        and len(face.indices) == len(other.indices) == 1
        and diagonal_error(face.spot, other.spot) < 0.8
    )
