"""Telling the first deal from a shuffle, a phone or the deck, and putting its seats in order."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import median

import numpy as np

from tableside.vision.reading.crops import Point
from tableside.vision.seating import outline
from tableside.vision.seating.landings import SAME_PILE, Landing
from tableside.vision.seating.seat_map import MOST_SEATS, SeatMap
from tableside.vision.tracking.face_tracker import Track

_SAME_DEAL_SECONDS = 3.0  # a card that was not seen to fly must land this near in time to another
_QUIET_SECONDS = 2.0  # with no second round in sight, a deal is over after this long
_UPCARDS_DEEP = 3.5  # card lengths from the table's edge, at most


def _in_the_deal(landings: list[Landing], seat_map: SeatMap) -> list[Landing]:
    believed = [landing for landing in landings if landing.may_be_dealt]

    def is_dealt(landing: Landing) -> bool:
        others = (other for other in believed if other is not landing)
        in_step = any(abs(o.rested_at - landing.rested_at) < _SAME_DEAL_SECONDS for o in others)
        return bool(landing.paths) or in_step

    if not (dealt := list(filter(is_dealt, believed))):
        return []
    size = median(landing.card_px for landing in dealt)
    depth = median(seat_map.cards_deep(landing.place) for landing in dealt)
    return [landing for landing in dealt if landing.is_like(size, depth, seat_map)]


def lone_faces(tracks: Sequence[Track], seat_map: SeatMap) -> list[Track]:
    """The sure cards that lie well apart from any other, in the order that they came."""

    def neighbours(track: Track) -> int:
        return sum(
            seat_map.cards_apart(track.face.centre, other.face.centre) < SAME_PILE
            for other in tracks
            if other.read != track.read and len(other.read) == 1
        )

    lone = {k.read: k for k in tracks if len(k.read) == 1 and not neighbours(k)}
    return sorted(lone.values(), key=lambda track: track.first_seen)


def _upcards_alone(tracks: Sequence[Track], seat_map: SeatMap) -> list[Landing]:
    """A draw for the button, or a trial with no hole cards. One or two are only test cards."""
    cards = [track for track in lone_faces(tracks, seat_map) if not track.printed]
    cards = [track for track in cards if seat_map.cards_deep(track.face.centre) < _UPCARDS_DEEP]
    in_turn = all(b.first_seen - a.first_seen < _SAME_DEAL_SECONDS for a, b in pairwise(cards))
    if len(cards) < 3 or not in_turn:
        return []
    return [
        Landing(k.face.centre, k.face.card_px, k.first_seen, k.placed_at, k.placed_at, k.last_read)
        for k in cards
    ]


def in_dealing_order(places: list[Point], seat_map: SeatMap) -> list[int]:
    """Places come in the order seen, which a long flight or a hidden card can upset a little."""
    dealer = seat_map.dealer
    centre = np.mean([*places, outline.centre_of(seat_map.table) if dealer is None else dealer], 0)
    return outline.nearest_rotation(outline.clockwise(places, centre))[:MOST_SEATS]


def first_deal(
    landings: list[Landing], tracks: Sequence[Track], seat_map: SeatMap, t: float
) -> list[Landing]:
    """The seats' landings in order, once the deal has been right round. Until then, none."""
    dealt = sorted(_in_the_deal(landings, seat_map), key=lambda landing: landing.began)
    faces = [track for track in tracks if len(track.read) == 1 and not track.printed]
    gone_round = any(landing.dealt_again for landing in dealt) or any(
        seat_map.cards_apart(track.face.centre, landing.place) < SAME_PILE
        for track in faces
        for landing in dealt
    )
    if len(dealt) < 2:
        dealt, gone_round = _upcards_alone(tracks, seat_map), False
    if len(dealt) < 2:
        return []
    quiet = t - max(landing.last_card_at for landing in dealt) > _QUIET_SECONDS
    if not (gone_round or (quiet and (len(dealt) > 2 or all(k.grown for k in dealt)))):
        return []
    return [dealt[n] for n in in_dealing_order([landing.place for landing in dealt], seat_map)]
