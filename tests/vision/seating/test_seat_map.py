"""The geometry of found seats, with no pictures."""

import cv2
import numpy as np
import pytest

from tableside.rendering.recordings.table_shape import SHAPES, table_for
from tableside.settings.values import Settings
from tableside.vision.seating import outline
from tableside.vision.seating.first_deal import in_dealing_order
from tableside.vision.seating.seat_map import SeatMap

CENTRE = np.array([1100, 1100])


def seat_map(table, seats, mirrored=False):
    """A picture with a pixel to the millimetre, and a function that gives each seat's pile."""
    flip = np.array([-1 if mirrored else 1, 1])
    edge = [table.edge(at)[0] for at in np.linspace(0, table.perimeter, 90)]
    found = SeatMap((2200, 2200, 3), outline.convex_hull(np.array(edge) * flip + CENTRE), 88)

    def pile(seat, inward=95, right=0):
        return table.before_seat(seat, inward, right) * flip + CENTRE

    deck = table.deck * flip + CENTRE
    found.seats = [pile(seat) for seat in seats]
    found.pitches.extend(np.array([deck + (at - deck) / 3, at]) for at in found.seats)
    return found, pile


def lineups(table, least):
    rng = np.random.default_rng(1)
    for _ in range(25):
        count = rng.integers(least, len(table.seats))
        yield sorted(rng.choice(table.seats, count, replace=False).tolist())


@pytest.mark.parametrize("shape", SHAPES)
def test_each_zone_holds_its_own_cards_and_leaves_the_middle_free(shape):
    table = table_for(shape, 9)
    for seats in lineups(table, 2):
        found, pile = seat_map(table, seats)
        layout = found.layout
        assert Settings(zones=found.zones).zones.keys() == set(map(str, range(1, len(seats) + 1)))
        for number, seat in enumerate(seats, 1):
            places = (pile(seat), pile(seat, 190), pile(seat, 170, 100), pile(seat, 40, -100))
            assert {layout.zone_at(place) for place in places} == {str(number)}
            assert layout.zone_at(pile(seat, 340)) is None


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_new_seat_takes_its_place_in_the_order_dealt(shape, mirrored):
    table = table_for(shape, 9)
    for seats in lineups(table, 3 if mirrored else 2):
        found, pile = seat_map(table, seats, mirrored)
        for new in set(table.seats) - set(seats):
            assert found.number_for(pile(new)) == sorted([*seats, new]).index(new) + 1, (seats, new)


@pytest.mark.parametrize(
    ("seen", "dealt"),
    [
        pytest.param([4, 6, 8, 1, 2], [4, 6, 8, 1, 2], id="from the left of a button"),
        pytest.param([1, 3, 2, 5, 7], [1, 2, 3, 5, 7], id="one card seen late"),
        pytest.param([7, 5, 3, 1], [7, 5, 3, 1], id="anticlockwise"),
        pytest.param([6, 2], [6, 2], id="heads-up"),
    ],
)
def test_the_first_seats_are_numbered_as_they_were_dealt(seen, dealt):
    found, _ = seat_map(table_for("oval", 8), seen)
    assert [seen[place] for place in in_dealing_order(found.seats, found)] == dealt


def test_the_dealer_is_found_where_the_pitches_meet():
    table = table_for("oval", 8)
    found, _ = seat_map(table, [1, 3, 4, 8])
    assert found.cards_apart(table.deck + CENTRE, found.dealer) < 0.3


def test_a_small_table_keeps_a_middle():
    square = np.array([(0, 0), (550, 0), (550, 550), (0, 550)], np.float32)
    seats = [np.array(at, float) for at in ((70, 275), (170, 70), (380, 70), (480, 275))]
    layout = SeatMap((550, 550, 3), square, 88, seats).layout
    assert [layout.zone_at(seat) for seat in seats] == ["1", "2", "3", "4"]
    assert layout.zone_at(np.array([275.0, 275]), reach=66) is None
    assert cv2.intersectConvexConvex(layout.polygons["2"], layout.polygons["3"])[0] == 0
