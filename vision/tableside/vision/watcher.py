"""The whole table: frames in, sightings out."""

from collections import deque
from statistics import median

import numpy as np

from tableside.rules.cards import sure_card
from tableside.rules.sightings import Sighting, View
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, diagonal_error, pair_corners
from tableside.vision.layout import Layout, Zones
from tableside.vision.networks import Networks, Spot, strongest_first
from tableside.vision.photos import pyramid, read_indices
from tableside.vision.sources import Frame
from tableside.vision.thumbnails import Moment, expose_like, is_blank, thumbnail
from tableside.vision.zone import Findings, Zone

_BEST_INDEX_PX = 28
_WORKABLE_INDEX_PX = (19, 40)
_FAINTEST_BACK = 0.25
_ABANDONED_SECONDS = 5.0


class Watcher:
    def __init__(self, networks: Networks, zones: Zones) -> None:
        self._networks, self._zone_polygons = networks, zones
        self._table: _Table | None = None
        self._reported: dict[str, Sighting] = {}

    @property
    def zones(self) -> list[Zone]:
        return self._table.zones if self._table else []

    def see(self, frame: Frame) -> list[Sighting]:
        """The sightings that this frame changes."""
        picture = frame.picture
        if not self._zone_polygons:
            return []
        if picture is None or is_blank(thumb := thumbnail(picture)):
            sightings = [Sighting(name, View.STALE) for name in self._zone_polygons]
        else:
            if self._table is None or self._table.layout.shape != picture.shape:
                layout = Layout(self._zone_polygons, picture)
                moment = Moment(frame.t, picture, thumb, layout.on_table)
                self._table = _Table(self._networks, layout, moment)
            sightings = self._table.see(frame.t, picture, thumb)
        news = [s for s in sightings if self._reported.get(s.zone) != s]
        self._reported.update({sighting.zone: sighting for sighting in news})
        return news


class _Table:
    """The zones under one unmoved camera."""

    def __init__(self, networks: Networks, layout: Layout, first: Moment) -> None:
        self._networks, self.layout, self._first = networks, layout, first
        self.zones = [Zone(name, window, first) for name, window in layout.windows.items()]
        self._heights: deque[float] = deque(maxlen=31)
        self._sightings = [zone.sighting for zone in self.zones]
        self._changed_at = first.t
        # What lies there at the start is print, unless it looks like a hand in play.
        found = {zone: self._find(zone, first.picture) for zone in self.zones}
        self._started_with_faces = [zone for zone in self.zones if found[zone].faces]
        with_backs = [zone for zone in self.zones if found[zone].face_down]
        if len(with_backs) >= 2:
            self._join_hand(first, [*with_backs, *self._started_with_faces])

    def _join_hand(self, moment: Moment, zones: list[Zone]) -> None:
        self._started_with_faces = []
        for zone in dict.fromkeys(zones):
            zone.forget_felt(moment)
            self._look(zone, moment)

    @property
    def _index_px(self) -> float:
        """How high an index is, learnt from the cards. Until then, as on a full-size table."""
        if self._heights:
            return median(self._heights)
        return _BEST_INDEX_PX * min(self.layout.shape[:2]) / 1080

    def _scales(self, picture: Pixels) -> list[float]:
        if len(self._heights) < 3:
            return ([2.0] if self._index_px < _WORKABLE_INDEX_PX[0] else []) + pyramid(picture)
        low, high = _WORKABLE_INDEX_PX
        return [1.0 if low <= self._index_px <= high else _BEST_INDEX_PX / self._index_px]

    def _owns(self, zone: Zone, face: Face) -> bool:
        origin = zone.window.origin
        owner = self.layout.zone_at(face.centre + origin) or self.layout.zone_at(
            face.spot.centre + origin
        )
        if owner != zone.name:
            return owner is None and face.card in zone.cards_seen
        # Seen by one corner each, a card across a border can seem to lie in both zones.
        ours = _shifted(face.spot, origin)
        return len(face.indices) > 1 or not any(
            ours.is_at(theirs) or diagonal_error(ours, theirs) < 1
            for other in self.zones
            if other is not zone
            for track in other.tracks
            if track.face.card == face.card
            for theirs in (_shifted(i.spot, other.window.origin) for i in track.face.indices)
        )

    def _find(self, zone: Zone, frame: Pixels, *, skip_print: bool = False) -> Findings:
        picture = zone.window.of_picture(frame)
        spots = [s for scale in self._scales(picture) for s in self._networks.find(picture, scale)]
        if skip_print:
            spots = [spot for spot in spots if not zone.felt.is_printed(picture, spot)]
        indices = read_indices(self._networks, picture, spots)
        faces = [face for face in pair_corners(indices) if self._owns(zone, face)]
        backs = [
            spot
            for spot in strongest_first([spot for spot in spots if spot.is_back])
            if spot.score >= _FAINTEST_BACK
            and self.layout.zone_at(spot.bottom + zone.window.origin) == zone.name
        ]
        heights = [face.spot.height for face in faces if sure_card(face.read)]
        index_px = median(heights) if heights and len(self._heights) < 3 else self._index_px
        return Findings(faces, backs, index_px)

    def _look(self, zone: Zone, moment: Moment) -> None:
        counted = zone.cards
        zone.look(moment, self._find(zone, moment.picture, skip_print=True))
        new = [track for track in zone.cards if track not in counted and sure_card(track.read)]
        self._heights.extend(track.face.spot.height for track in new)

    def _sort_print_from_cards(self, moment: Moment) -> None:
        if any(zone.backs for zone in self.zones):
            self._started_with_faces = []
            return
        showing = [zone for zone in self.zones if zone.tracks]
        if showing and len(self._started_with_faces) >= 2:
            # A card has come with no hole cards before it: those at the start were boards.
            self._join_hand(moment, self._started_with_faces)
        elif moment.t - self._changed_at > _ABANDONED_SECONDS:
            never_moved = all(k.moved_at == self._first.t for z in showing for k in z.tracks)
            if len(showing) == 1 or never_moved:
                for zone in showing:
                    zone.take_as_felt(moment)

    def see(self, t: float, picture: Pixels, thumb: Pixels) -> list[Sighting]:
        moment = Moment(t, picture, expose_like(thumb, self._first.thumb), self.layout.on_table)
        index_px = self._index_px
        for zone in self.zones:
            if zone.wants_look(moment, index_px):
                self._look(zone, moment)
        self._sort_print_from_cards(moment)
        sightings = [zone.sighting for zone in self.zones]
        if sightings != self._sightings:
            self._sightings, self._changed_at = sightings, t
        return sightings


def _shifted(spot: Spot, by: np.ndarray) -> Spot:
    return Spot(spot.top + by, spot.bottom + by, spot.score)
