"""The whole table: frames in, sightings out."""

from collections import deque
from statistics import median

from tableside.rules.cards import sure_card
from tableside.rules.sightings import Sighting, View
from tableside.vision.crops import Pixels
from tableside.vision.faces import Face, diagonal_error, pair_corners
from tableside.vision.felt import Felt
from tableside.vision.layout import Layout, Zones
from tableside.vision.networks import Networks
from tableside.vision.sources import Frame
from tableside.vision.thumbnails import Moment, expose_like, is_blank, thumbnail
from tableside.vision.zone import Findings, Zone

_USUAL_INDEX_SHARE = 28 / 1080  # of the frame's height, with a whole table in view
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
        self.layout, self._first = layout, first
        self.zones = [Zone(name, w, networks, first) for name, w in layout.windows.items()]
        self._heights: deque[float] = deque(maxlen=31)
        self._sightings = [zone.sighting for zone in self.zones]
        self._changed_at, self._in_play = first.t, 0
        # What lies there at the start is print, unless it looks like a hand in play.
        found = {zone: self._find(zone, first, None) for zone in self.zones}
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

    def _join_hand(self, moment: Moment, zones: list[Zone]) -> None:
        self._started_with_faces = []
        for zone in dict.fromkeys(zones):
            zone.forget_felt(moment)
            self._look(zone, moment)

    @property
    def _index_px(self) -> float | None:
        """How high an index is, once a few cards have shown it."""
        return median(self._heights) if len(self._heights) >= 2 else None

    @property
    def _usual_index_px(self) -> float:
        return self._index_px or _USUAL_INDEX_SHARE * min(self.layout.shape[:2])

    def _owns(self, zone: Zone, face: Face) -> bool:
        """A card across a border shows in two windows, and stays with the zone that had it."""
        origin = zone.window.origin
        ours = face.spot.shifted(origin)
        if any(
            ours.is_at(theirs) or diagonal_error(ours, theirs) < 1
            for other in self.zones
            if other is not zone
            for track in other.tracks
            if track.face.card == face.card
            for theirs in (i.spot.shifted(other.window.origin) for i in track.face.indices)
        ):
            return False
        owner = self.layout.zone_at(face.centre + origin) or self.layout.zone_at(ours.centre)
        return owner == zone.name or any(track.is_same_card(face) for track in zone.cards)

    def _find(self, zone: Zone, moment: Moment, felt: Felt | None) -> Findings:
        survey, doubtful = zone.survey, [k for k in zone.tracks if not k.counts or len(k.read) > 1]
        doubts = [index.spot for track in doubtful for index in track.face.indices]
        survey.update(moment, felt, self._index_px, doubts)
        faces = [face for face in pair_corners(survey.indices) if self._owns(zone, face)]
        origin = zone.window.origin
        backs = [b for b in survey.backs if self.layout.zone_at(b.bottom + origin) == zone.name]
        heights = [face.spot.height for face in faces if sure_card(face.read)]
        seen_px = median(heights) if heights else self._usual_index_px
        return Findings(faces, backs, self._index_px or seen_px)

    def _look(self, zone: Zone, moment: Moment) -> None:
        counted = zone.cards
        zone.look(moment, self._find(zone, moment, zone.felt))
        new = [track for track in zone.cards if track not in counted and sure_card(track.read)]
        self._heights.extend(track.face.spot.height for track in new)

    def _only_first_frame_cards_remain(self, moment: Moment) -> bool:
        return all(
            self._at_start[zone].is_printed(zone.window.of_picture(moment.picture), spot)
            for zone in self.zones
            for spot in (*zone.backs, *(track.face.spot for track in zone.tracks))
        )

    def _sort_print_from_cards(self, moment: Moment) -> None:
        """Put right a wrong guess about the first frame, once the play shows it up."""
        showing = [zone for zone in self.zones if zone.tracks]
        in_play = sum(len(zone.cards) + bool(zone.backs) for zone in self.zones)
        cards_left, self._in_play = in_play < self._in_play, in_play
        abandoned = moment.t - self._changed_at > _ABANDONED_SECONDS
        if cards_left and self._only_first_frame_cards_remain(moment):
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
                zone.awaits_deal = True

    def see(self, t: float, picture: Pixels, thumb: Pixels) -> list[Sighting]:
        moment = Moment(t, picture, expose_like(thumb, self._first.thumb), self.layout.on_table)
        index_px = self._usual_index_px
        for zone in self.zones:
            if zone.wants_look(moment, index_px):
                self._look(zone, moment)
        self._sort_print_from_cards(moment)
        sightings = [zone.sighting for zone in self.zones]
        if sightings != self._sightings:
            self._sightings, self._changed_at = sightings, t
        return sightings
