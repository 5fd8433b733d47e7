"""A coarse map of the table, that says for each cell what it shows: face, back, hand or cloth."""

import cv2
import numpy as np

from tableside.vision.capture.frames import Frame
from tableside.vision.capture.planes import scaled
from tableside.vision.capture.thumbnails import (
    across_channels,
    differs,
    exposed,
    gains_towards,
    same_surface,
)
from tableside.vision.reading.crops import Pixels
from tableside.vision.reading.layout import Layout
from tableside.vision.reading.networks import Networks
from tableside.vision.reading.segmenter import STRIDE, Surface
from tableside.vision.tracking.back_colours import BackColours
from tableside.vision.tracking.grid import (
    CARD,
    CARD_AREA,
    Grid,
    Patch,
    Region,
    connected_parts,
    dilated,
    regions_of,
    without_specks,
)

_CHANGE = 10  # levels: above the noise of a thumbnail, below a dark back on dark cloth
_LEARN_SECONDS = 2.0  # what lies still this long, and is no card, is part of the table
_NOT_THE_CLOTH = 2.0  # the log of the odds against the table, where it has come to look different
_CONTEXT = 8  # cells that the segmenter is shown around a change
_PAPER = 220  # the level that the segmenter is shown a card's white at
_UNKNOWN = 255


class _AppearanceCache:
    """Each cell's colour when its label was last known. With that colour it needs no segmenting."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.colours = np.zeros((*shape, 3), np.uint8)
        self.labels = np.full(shape, _UNKNOWN, np.uint8)

    def learn(self, colours: Pixels, labels: Pixels, where: Pixels) -> None:
        cv2.copyTo(colours, where.view(np.uint8), self.colours)
        cv2.copyTo(labels, where.view(np.uint8), self.labels)

    def recognise(self, colours: Pixels, labels: Pixels, wanted: Pixels) -> Pixels:
        """Label the wanted cells that look as they did, and return the others."""
        known = wanted & (self.labels != _UNKNOWN) & ~differs(colours, self.colours, _CHANGE)
        cv2.copyTo(self.labels, known.view(np.uint8), labels)
        return np.asarray(wanted & ~known)


class SurfaceMap(Grid):
    """Runs the segmenter on what has changed, and learns how the empty table looks."""

    def __init__(self, networks: Networks, layout: Layout, card_px: float, first: Frame) -> None:
        super().__init__(layout, card_px)
        self._networks = networks
        self.labels = np.zeros(self.shape, np.uint8)
        self.hand_came, self.hand_left = np.full((2, *self.shape), -np.inf)
        self.changed = self.moving = self.faces = self.backs = self.hands = self.labels > 0
        self._exposure, self._balance = first.thumb, np.ones(3)
        self._segmented: Pixels | None = None  # the thumbnail, as each part was last segmented
        self._colours = np.zeros((*self.shape, 3), np.uint8)
        self._background, self._read = _AppearanceCache(self.shape), _AppearanceCache(self.shape)
        self._changed_lately, self._learnt_at = self.labels > 0, -np.inf
        self._arms: Pixels | None = None
        self._back = BackColours()

    def _in_cells(self, picture: Pixels) -> Pixels:
        coarser = len(picture) > 1.5 * self.shape[0]
        method = cv2.INTER_AREA if coarser else cv2.INTER_LINEAR
        return cv2.resize(picture, self.shape[::-1], interpolation=method)

    def inherit(self, earlier: "SurfaceMap") -> None:
        """Keep what a map at another scale has learnt of the table and its light."""
        self._exposure, self._balance = earlier._exposure, earlier._balance
        self._back = earlier._back
        self._background.colours = self._in_cells(earlier._background.colours)
        self._background.labels = self.fitted(earlier._background.labels)

    def take_as_table(self, where: Pixels) -> None:
        self.labels[where] = Surface.TABLE
        self._background.learn(self._colours, self.labels, where)
        self._update_masks()

    def take_as_clutter(self, patch: Patch) -> None:
        """Treat something that was mistaken for a back, such as a phone, as part of the table."""
        shape = np.zeros(self.shape, bool)
        shape[patch.cells] = True
        self.take_as_table(dilated(shape, 1) & ~(self.hands | self.faces))

    def take_as_face(self, patch: Patch) -> None:
        """A card that has been read whole is a face, whatever the segmenter made of it."""
        if len(patch := patch.where(~self.hands)) > CARD:
            self.labels[patch.cells] = self._read.labels[patch.cells] = Surface.FACE
            self._read.colours[patch.cells] = colours = self._colours[patch.cells]
            self._back.learn_face(colours)
            paper = colours[
                across_channels(np.add, colours.astype(int)).argsort()[-len(patch) // 4 :]
            ]
            self._balance = np.clip(_PAPER / (paper.mean(axis=0) + 1), 0.9, 2.5)
            self._update_masks()

    def take_as_dealt(self, patch: Patch) -> None:
        self._back.learn_dealt(self._colours[patch.where(~self.faces).cells])

    def is_unlike_dealt_cards(self, patch: Patch) -> bool:
        return self._back.is_unlike_dealt_cards(self._colours[patch.cells])

    def pale_things(self) -> Pixels:
        """Cells that could show paper, though the segmenter does not say so."""
        now, empty = (
            across_channels(np.maximum, each) for each in (self._colours, self._background.colours)
        )
        new = differs(self._colours, self._background.colours, 3 * _CHANGE) & (now > 0.9 * empty)
        return np.asarray(new & ~self.hands & (now > 0.6 * _PAPER / self._balance.min()))

    def _cloth_near(self, patch: Patch) -> Pixels:
        nearby = self.around(patch.centre, 2 * CARD).where(self.labels == Surface.TABLE)
        return np.asarray(np.median(self._colours[nearby.cells][::5], axis=0) if len(nearby) else 0)

    def bare_share(self, patch: Patch) -> float:
        """How much of a patch is the cloth itself. A napkin is no card, but it may hide one."""
        if not len(open_table := patch.where(self.labels == Surface.TABLE)):
            return 0
        bare = same_surface(self._colours[open_table.cells], self._cloth_near(patch))
        return int(bare.sum()) / len(patch)

    def _ignore_plain_cloth(self) -> None:
        """In the first frame there is no background yet, and grain can be mistaken for a back."""
        for patch in connected_parts(self.backs, CARD):
            if same_surface(self._colours[patch.cells], self._cloth_near(patch)).mean() > 0.95:
                self.take_as_clutter(patch)

    def reaching_from_middle(self, patch: Patch) -> Patch:
        """Those of these cells that show a hand whose arm lies across the middle."""
        if not len(hand := patch.where(self.hands)):
            return hand
        if self._arms is None:
            on_table = dilated(self.hands, 1) & self.inside
            count, arms = cv2.connectedComponents(on_table.view(np.uint8))
            across = np.bincount(arms[self.middle], minlength=count) > CARD_AREA
            self._arms = np.take(across, np.asarray(arms, int)) & (arms > 0)
        return hand.where(self._arms)

    def _with_context(self, region: Region) -> Region:
        """Grown to a size that the segmenter takes whole, without leaving the map."""
        sides = []
        for side, most in zip(region, self.labels.shape, strict=True):
            step, length = STRIDE // 2, side.stop - side.start
            wanted = min(most, max(3, -(-(length + _CONTEXT) // step)) * step)
            start = min(max(0, side.start - (wanted - length) // 2), most - wanted)
            sides.append(slice(start, start + wanted))
        return sides[0], sides[1]

    def _segment(self, frame: Frame, region: Region, wanted: Pixels) -> None:
        assert frame.raw is not None
        rows, columns = shown = self._with_context(region)
        size = (2 * (columns.stop - columns.start), 2 * (rows.stop - rows.start))
        picture = exposed(scaled(frame.raw, self.box_of(shown), size), self._balance, 0.12)
        y, x = np.nonzero(wanted[region])
        y, x = y + region[0].start, x + region[1].start
        scores = self._networks.segment(picture)[:, y - rows.start, x - columns.start]
        scores[Surface.TABLE] -= _NOT_THE_CLOTH * (self._background.labels[y, x] == Surface.TABLE)
        self.labels[y, x] = scores.argmax(axis=0)

    def _update_masks(self) -> None:
        self.hands, self.faces = self.labels == Surface.HAND, self.labels == Surface.FACE
        backs, unread = self.labels == Surface.BACK, self.faces & (self._read.labels == _UNKNOWN)
        for region in regions_of(unread, CARD):
            pale = unread[region] & self._back.is_no_face(self._colours[region])
            mostly = cv2.medianBlur((pale | backs[region]).view(np.uint8), 5).view(bool)
            backs[region] |= unread[region] & mostly
        # A rim alone is as likely the edge of a face.
        cores = without_specks(backs)
        self.backs, self._arms = cores | (dilated(cores, 1) & (self.labels == Surface.RIM)), None

    def _relabel(self, frame: Frame) -> None:
        wanted, hands = dilated(self.changed, 2), self.hands
        unlike = self._background.recognise(self._colours, self.labels, wanted)
        self._read.labels[wanted & ~unlike] = _UNKNOWN
        wanted = self._read.recognise(self._colours, self.labels, unlike)
        for region in regions_of(dilated(wanted, 3)):
            if np.count_nonzero(wanted[region] & self.changed[region]) > CARD:
                self._segment(frame, region, wanted)
                wanted[region] = False
        self._back.learn_back(self._colours[self.changed & (self.labels == Surface.BACK)])
        self._update_masks()
        self.hand_came[self.hands & ~hands] = self.hand_left[hands & ~self.hands] = frame.t

    def _update_background(self, t: float) -> None:
        if not self._learnt_at <= t < self._learnt_at + _LEARN_SECONDS:
            # The rail can pass for a sleeve, so outside the zones those are learnt too.
            table = (self.labels == Surface.TABLE) | (self.hands & ~self.in_play)
            self._background.learn(self._colours, self.labels, table & ~self._changed_lately)
            self._changed_lately, self._learnt_at = np.zeros_like(table), t

    def update(self, frame: Frame, before: Frame) -> None:
        """`before` is the frame just before this one."""
        thumb = exposed(frame.thumb, gains_towards(frame.thumb, self._exposure))
        first = self._segmented is None
        if self._segmented is None:
            self._segmented, self.changed = thumb.copy(), self.watched
        else:
            changed = dilated(without_specks(differs(thumb, self._segmented, _CHANGE)), 1)
            cv2.copyTo(thumb, changed.view(np.uint8), self._segmented)
            self.changed = self.fitted(changed) & self.watched
            self._changed_lately |= self.changed
        self.moving = self.fitted(differs(frame.thumb, before.thumb, 2 * _CHANGE))
        if self.changed.any():
            self._colours = self._in_cells(thumb)
            self._relabel(frame)
            self._update_background(frame.t)
        if first:
            self._ignore_plain_cloth()
