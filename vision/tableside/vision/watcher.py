"""The whole table: frames in, sightings out."""

from dataclasses import replace
from statistics import median

import numpy as np
import numpy.ma  # or NumPy loads it at its first median, and holds up the first card

from tableside.rules.cards import sure_card
from tableside.rules.sightings import Sighting, View
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, pair_corners
from tableside.vision.felt import Felt
from tableside.vision.frames import Frame
from tableside.vision.gauge import Gauge
from tableside.vision.layout import Layout, Zones
from tableside.vision.look import Findings
from tableside.vision.networks import Networks
from tableside.vision.planes import Picture
from tableside.vision.survey import for_each_zone
from tableside.vision.thumbnails import (
    Moment,
    any_differs,
    exposed,
    gains_towards,
    is_blank,
    same_surface,
)
from tableside.vision.zone import Zone

_PAPER = 228  # the level that thumbnails are brought to, which the masks' thresholds suit
_ABANDONED_SECONDS = 5.0
_PLAIN_BACK = 0.6
_FLICKER = 10  # levels
_REVIEW_SECONDS = 1.0


def _unit_px(index_px: float, span: float) -> float:
    """A fifth of a card's height, from the span between its indices."""
    return index_px * (span + 0.4) / 5


def _on_its_card(face: Face, zone: Zone, moment: Moment) -> Face:
    """With an index in all four corners, a lone one may have its card on either side."""
    if face.is_whole:
        return face
    mirrored = replace(face, usual_span=face.usual_span * (-1, 1))
    centres = (np.array([face.centre, mirrored.centre]) + zone.window.origin) // zone.window.factor
    columns, rows = centres.clip(0, np.array(moment.thumb.shape[1::-1]) - 1).astype(int).T
    usual_is_bare, other_is_bare = same_surface(moment.thumb[rows, columns], moment.felt)
    return mirrored if usual_is_bare and not other_is_bare else face


class Watcher:
    def __init__(self, networks: Networks, zones: Zones) -> None:
        self._networks, self._zone_polygons = networks, zones
        self._table: _Table | None = None
        self._reported: list[Sighting] = []

    @property
    def zones(self) -> list[Zone]:
        return self._table.zones if self._table else []

    def see(self, frame: Frame) -> list[Sighting]:
        """The sightings that this frame changes."""
        picture = frame.raw
        if not self._zone_polygons:
            return []
        if picture is None or is_blank(thumb := frame.thumb):
            sightings = [Sighting(name, View.STALE) for name in self._zone_polygons]
        else:
            if self._table is None or self._table.layout.shape != picture.shape:
                layout = Layout(self._zone_polygons, picture)
                moment = Moment(frame.t, picture, thumb, layout.on_table)
                self._table = _Table(self._networks, layout, moment)
            sightings = self._table.see(frame.t, picture, thumb)
        news = [s for s in sightings if s not in self._reported]
        self._reported = sightings
        return news


class _Table:
    """The zones under one unmoved camera."""

    def __init__(self, networks: Networks, layout: Layout, first: Moment) -> None:
        self._networks, self.layout, self._exposure = networks, layout, first.thumb
        self.zones = [Zone(name, w, networks, first) for name, w in layout.windows.items()]
        self._gauge = Gauge(min(layout.shape[:2]))
        self._balanced = False
        self._sightings = [zone.sighting for zone in self.zones]
        self._changed_at, self._reviewed_at, self._seen = first.t, -np.inf, first.thumb
        # What lies there at the start is print, unless it looks like a hand in play.
        for_each_zone(networks, lambda zone: self._search(zone, first, None), self.zones)
        found = {zone: self._findings(zone, first) for zone in self.zones}
        self._at_start = {zone: zone.felt for zone in self.zones}
        for zone in self.zones:
            zone.take_as_felt(first)
        self._started_with_faces = [zone for zone in self.zones if found[zone].faces]
        with_backs = [zone for zone in self.zones if found[zone].face_down]
        if len(set(with_backs) & set(self._started_with_faces)) >= 2:
            self._join_hand(first, [*with_backs, *self._started_with_faces])
        elif (
            len(dealt := [z for z in with_backs if len(found[z].backs) > 1 and not found[z].faces])
            >= 2
        ):
            self._join_hand(first, dealt)
        self._in_play = self._count_cards()
        self._dealt_to: set[Zone] = set()

    def _join_hand(self, moment: Moment, zones: list[Zone]) -> None:
        self._started_with_faces = []
        for zone in zones:
            zone.forget_felt(moment)
        self._look(moment, list(dict.fromkeys(zones)))

    def _owns(self, zone: Zone, face: Face) -> bool:
        """A card across a border shows in two windows, and stays with the zone that had it."""
        origin = zone.window.origin
        ours = face.spot.shifted(origin)
        if any(
            track.could_show(ours.shifted(-other.window.origin), slack=1)
            for other in self.zones
            if other is not zone
            for track in other.tracks
            if track.face.card == face.card and (track.counts or track.measured >= face.is_whole)
        ):
            return False
        if any(track.is_same_card(face) for track in zone.cards):
            return True
        # Two windows place a card a little differently, so with no slack each could disown it.
        depths = self.layout.depths(face.centre + origin)
        nearest = depths[zone.name] >= max(depths.values()) - ours.height / 4
        corners = (index.spot.centre + origin for index in face.indices)
        overhang = 1.5 * ours.height * bool(zone.cards)  # a spread of cards may run over the edge
        return nearest and (
            depths[zone.name] >= -overhang or any(map(self.layout.zone_at, corners))
        )

    def _search(self, zone: Zone, moment: Moment, felt: Felt | None) -> None:
        survey, doubtful = zone.survey, [k for k in zone.tracks if not k.counts or len(k.read) > 1]
        doubts = [index.spot for track in doubtful for index in track.face.indices]
        gauge, index_px = self._gauge, self._gauge.index_px(zone.name)
        # On a jumbo deck the corner of a back is the smaller thing to find.
        smallest = min(index_px, max(index_px / 2, 1.15 * _unit_px(index_px, gauge.span[1])))
        survey.update(moment, felt, smallest if gauge.is_set else None, doubts, zone.gate.moving)

    def _findings(self, zone: Zone, moment: Moment) -> Findings:
        survey, gauge, index_px = zone.survey, self._gauge, self._gauge.index_px(zone.name)
        faces = [_on_its_card(f, zone, moment) for f in pair_corners(survey.indices, gauge.span)]
        faces = [face for face in faces if self._owns(zone, face)]
        origin = zone.window.origin
        backs = [b for b in survey.backs if self.layout.zone_at(b.bottom + origin) == zone.name]
        length = gauge.span[1]
        sure = [f for f in faces if sure_card(f.read) and (f.is_whole or not gauge.is_set)]
        if sure and not gauge.knows(zone.name):
            index_px = median(face.spot.height for face in sure)
            length = median(abs(face.span[1]) for face in sure)
        unit_px = _unit_px(index_px, length)
        if sure or gauge.is_set:  # a search at every scale also takes small patterns for backs
            backs = [back for back in backs if 0.5 < back.height / unit_px < 2]
        backs = [b for b in backs if not any(f.is_whole and f.covers(b.centre) for f in faces)]
        plain = sum(sum(b.score >= _PLAIN_BACK for b in z.backs) >= 2 for z in self.zones)
        return Findings(faces, backs, index_px, unit_px, plain >= 2)

    def _look(self, moment: Moment, zones: list[Zone]) -> None:
        for_each_zone(self._networks, lambda zone: self._search(zone, moment, zone.felt), zones)
        for zone in zones:
            counted = zone.cards
            zone.look(moment, self._findings(zone, moment))
            for track in zone.cards:
                if track not in counted and sure_card(track.read):
                    self._gauge.note(zone.name, track.face)

    def _balance(self, moment: Moment, zone: Zone, face: Face) -> Moment:
        """Keep the paper white, going by a new card: in warm light it looks like skin."""
        card = zone.window.of_thumb(moment.thumb)[zone.window.mask(face.outline)]
        if not card.size:
            return moment
        paper = np.median(card[card.min(axis=1) >= np.percentile(card.min(axis=1), 70)], axis=0) + 1
        # Brightness varies over a table, so after the first card only the colour is corrected.
        gains = np.clip((paper.mean() if self._balanced else _PAPER) / paper, 0.85, 4)
        first, self._balanced = not self._balanced, True
        if np.abs(np.log(gains)).max() < 0.04:
            return moment
        self._exposure = exposed(self._exposure, gains)
        moment = replace(moment, thumb=exposed(moment.thumb, gains), gains=moment.gains * gains)
        for each in self.zones:
            each.reexpose(gains)
        if first:
            self._look(moment, self.zones)
        return moment

    def _count_cards(self) -> dict[Zone, int]:
        return {zone: len(zone.cards) + bool(zone.backs) for zone in self.zones}

    def _has_outlasted_a_hand(self, moment: Moment) -> bool:
        """Whether a deal has come and gone, and left only what lay there in the first frame."""
        before, self._in_play = self._in_play, self._count_cards()
        self._dealt_to |= {zone for zone in self.zones if self._in_play[zone] > before[zone]}
        cards_left = sum(self._in_play.values()) < sum(before.values())
        still_playing = sum(bool(zone.cards and zone.backs) for zone in self.zones) >= 2
        return (cards_left and len(self._dealt_to) >= 2 and not still_playing) and all(
            self._at_start[zone].is_printed(zone.window.of_picture(moment.picture), spot)
            for zone in self.zones
            for spot in (*zone.backs, *(track.face.spot for track in zone.tracks))
        )

    def _sort_print_from_cards(self, moment: Moment) -> None:
        """Put right a wrong guess about the first frame, once the play shows it up."""
        showing = [zone for zone in self.zones if zone.tracks]
        abandoned = moment.t - self._changed_at > _ABANDONED_SECONDS
        if self._has_outlasted_a_hand(moment):
            for zone in self.zones:
                if zone.tracks or zone.backs:
                    zone.take_as_felt(moment)
        elif any(zone.backs for zone in self.zones):
            self._started_with_faces = []
        elif showing and len(self._started_with_faces) >= 2:
            # A card has come with no hole cards before it: those at the start were boards.
            self._join_hand(moment, self._started_with_faces)
        elif len(showing) == 1 and showing[0].name.isdigit() and abandoned:
            showing[0].take_as_felt(moment)
        if not showing:
            for zone in self.zones:
                zone.await_deal()

    def see(self, t: float, picture: Picture, thumb: Pixels) -> list[Sighting]:
        review_due = not 0 <= t - self._reviewed_at < _REVIEW_SECONDS
        idle = not review_due and all(zone.is_idle for zone in self.zones)
        if idle and not any_differs(thumb, self._seen, _FLICKER):
            return self._sightings
        self._seen = thumb
        gains = gains_towards(thumb, self._exposure)
        moment = Moment(t, picture, exposed(thumb, gains), self.layout.on_table, gains)
        changed = [zone for zone in self.zones if zone.wants_look(moment)]
        self._look(moment, changed)
        if not (changed or review_due):
            return self._sightings
        self._reviewed_at = t
        new = (
            (zone, track.face)
            for zone in changed
            for track in zone.tracks
            if track.face.is_whole and (track.first_seen == t or not self._balanced)
        )
        if sample := next(new, None):
            moment = self._balance(moment, *sample)
        self._sort_print_from_cards(moment)
        sightings = [zone.sighting for zone in self.zones]
        if sightings != self._sightings:
            self._sightings, self._changed_at = sightings, t
        return sightings
