"""Telling the first deal from a shuffle, a phone or the deck, and putting its seats in order."""

from collections.abc import Sequence
from statistics import median

import numpy as np

from tableside.vision.reading.crops import Point
from tableside.vision.reading.faces import Face
from tableside.vision.seating import outline
from tableside.vision.seating.landings import SAME_PILE, Landing
from tableside.vision.seating.seat_map import MOST_SEATS, SeatMap
from tableside.vision.tracking.face_tracker import Track

_SAME_DEAL_SECONDS = 4.0  # a card that was not seen to fly must land this near in time to another
_QUIET_SECONDS, _QUIET_CARDS = 2.0, 2.5  # with no second round in sight, a deal ends after both
_AT_ONCE_SECONDS = 0.05  # cards that came this close together show nothing of their order
_UPCARDS_DEEP = 3.5  # card lengths from the table's edge, at most


def seconds_a_card(dealt: Sequence[Landing]) -> float:
    """The dealer's pace. With only two cards, one long pause cannot be told from a slow dealer."""
    return float(np.median(np.diff(sorted(k.began for k in dealt)))) if len(dealt) > 2 else 0


def _in_step(landing: Landing, others: Sequence[Landing]) -> bool:
    gaps = (abs(other.rested_at - landing.rested_at) for other in others if other is not landing)
    return any(gap < _SAME_DEAL_SECONDS for gap in gaps)


def _hole_cards(landings: list[Landing], seat_map: SeatMap) -> list[Landing]:
    believed = [landing for landing in landings if landing.may_be_dealt]
    if not (dealt := [k for k in believed if k.paths or _in_step(k, believed)]):
        return []
    size = median(landing.card_px for landing in dealt)
    depth = median(seat_map.cards_deep(landing.place) for landing in dealt)
    return [landing for landing in dealt if landing.is_like(size, depth, seat_map)]


def lone_faces(tracks: Sequence[Track], seat_map: SeatMap) -> list[Track]:
    """The sure cards that lie well apart from any other, in the order that they came."""

    def has_neighbour(track: Track) -> bool:
        return any(
            seat_map.cards_apart(track.face.centre, other.face.centre) < SAME_PILE
            for other in tracks
            if other.read != track.read and len(other.read) == 1
        )

    lone = {k.read: k for k in tracks if len(k.read) == 1 and not has_neighbour(k)}
    return sorted(lone.values(), key=lambda track: track.first_seen)


def _upcards(tracks: Sequence[Track], seat_map: SeatMap) -> list[Landing]:
    """A seat for each single card that lies face up near the edge."""

    def landing(face: Face, t: float) -> Landing:
        return Landing(seat_map.hole_place(face.centre), face.card_px, t, t, t, t)

    cards = [
        landing(k.face, k.first_seen)
        for k in lone_faces(tracks, seat_map)
        if not k.printed and seat_map.cards_deep(k.face.centre) < _UPCARDS_DEEP
    ]
    return [card for card in cards if _in_step(card, cards)]


def in_dealing_order(places: list[Point], seat_map: SeatMap) -> list[int]:
    """Places come in the order seen, which a long flight or a hidden card can upset a little."""
    dealer = seat_map.dealer
    centre = np.mean([*places, outline.centre_of(seat_map.table) if dealer is None else dealer], 0)
    return outline.nearest_rotation(outline.clockwise(places, centre))


def first_deal(
    landings: list[Landing], tracks: Sequence[Track], seat_map: SeatMap, t: float
) -> list[Landing]:
    """The seats' landings in order, once the deal has been right round. Until then, none.

    Upcards stand in for hole cards that were not seen. By themselves it takes three, as in a draw
    for the button, since one or two may be only there to test the camera.
    """
    piles, upcards = _hole_cards(landings, seat_map), _upcards(tracks, seat_map)
    alone = [
        card
        for card in upcards
        if all(seat_map.cards_apart(card.place, pile.place) > SAME_PILE for pile in piles)
    ]
    dealt = sorted(piles + alone, key=lambda landing: landing.began)
    if len(piles) < 2 and len(dealt) < 3:
        return []
    gone_round = len(piles) > 1 and (any(k.dealt_again for k in piles) or len(alone) < len(upcards))
    quiet = t - max(landing.last_card_at for landing in dealt)
    ended = quiet > max(_QUIET_SECONDS, _QUIET_CARDS * seconds_a_card(dealt))
    if not (gone_round or (ended and (len(dealt) > 2 or all(k.grown for k in dealt)))):
        return []
    places = [landing.place for landing in dealt]
    if len(dealt) > 2 and seconds_a_card(dealt) < _AT_ONCE_SECONDS:
        order = outline.after_widest_gap(places, outline.centre_of(seat_map.table))
    else:
        order = in_dealing_order(places, seat_map)
    return [dealt[place] for place in order[:MOST_SEATS]]
