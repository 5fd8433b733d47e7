"""The real model over a rendered table with no zones."""

import numpy as np
import pytest

from tableside.rendering.recordings.stage import Pose, Thing
from tableside.rendering.recordings.table_shape import CARD_ROOM
from tableside.rules.cards import parse_cards, read_name
from tableside.rules.sightings import Passage, View
from tableside.vision.capture.frames import Frame
from tableside.vision.reading.layout import Layout
from tableside.vision.seating.face_up_seats import FaceUpSeatFinder
from tableside.vision.seating.seat_finder import WAITING
from tableside.vision.tracking.frame_guard import FrameGuard
from tests.vision.footage import EMPTY, THIRD_STREET, moved, still
from tests.vision.tracking.scene import Scene


def unzoned(networks, **options):
    scene = Scene(networks, **options)
    scene.guard.redraw({})
    return scene.play(0.2)


def deal(scene, seats, by_hand=False, pace=0.35):
    for right in (-8, 8):
        for seat in seats:
            (scene.lay if by_hand else scene.pitch)("As", seat, 90, right, "down")
            scene.play(pace)
    return scene.play(0.6)


def numbers(scene, zones, chairs=CARD_ROOM.seats):
    """The found zone at each chair that has one."""
    layout, place = Layout(zones, scene.painter.size[::-1]), scene.painter.viewpoint.place
    at = {chair: layout.zone_at(place(CARD_ROOM.before_seat(chair, 95))) for chair in chairs}
    return {chair: zone for chair, zone in at.items() if zone}


def test_seats_are_numbered_as_dealt_and_a_player_who_joins_moves_the_later_ones_up(networks):
    scene = unzoned(networks)
    assert (scene.guard.notice, scene.sightings) == (WAITING, [])
    deal(scene, (2, 5, 7))
    assert numbers(scene, scene.guard.zones) == {2: "1", 5: "2", 7: "3"}
    assert [scene.passages(seat) for seat in (1, 2, 3)] == [[Passage.DEALT] * 2] * 3
    scene.remove(*scene.things)
    scene.play(10).sightings.clear()
    deal(scene, (2, 3, 5, 7)).pitch("9c", 7)
    assert numbers(scene, scene.play().guard.zones) == {2: "1", 3: "2", 5: "3", 7: "4"}
    assert scene.guard.notice == "A player has joined at seat 2. Seats 2 to 3 are now 3 to 4."
    assert (scene.passages(2)[0], scene.zone(4)) == (Passage.JOINED, (View.CLEAR, True, ["9c"]))


def test_a_flop_shows_where_the_board_is_and_a_fold_where_the_muck_is(networks):
    scene = deal(unzoned(networks), (1, 4, 6))
    scene.slide(scene.things[::3], CARD_ROOM.muck, 0.4)
    scene.play(1)
    for place, card in enumerate(parse_cards("9c6hQd2sKd")):
        scene.put(Thing("card", card), Pose(150 - 76 * place, 30, 0, "up"))
        scene.play(0.2 if place < 2 else 1)
    assert scene.zone("board")[2] == ["9c", "6h", "Qd", "2s", "Kd"]
    muck = scene.painter.viewpoint.place(CARD_ROOM.muck)
    assert np.hypot(*(scene.guard.tracker.layout.muck - muck)) < 40
    assert scene.guard.zones.keys() == {"1", "2", "3", "board"}


def test_a_slow_dealer_who_lays_each_card_down_by_hand(networks):
    scene = deal(unzoned(networks), (8, 1, 3, 4), by_hand=True, pace=2.2)
    assert numbers(scene, scene.guard.zones) == {8: "1", 1: "2", 3: "3", 4: "4"}
    scene.remove(*scene.things)
    deal(scene.play(), (8, 1, 3, 4, 6), by_hand=True)
    assert numbers(scene, scene.guard.zones) == {8: "1", 1: "2", 3: "3", 4: "4", 6: "5"}


def test_a_deal_that_the_camera_missed_gives_every_seat_its_own_card(networks):
    guard = FrameGuard(networks, {})
    for number in range(45):
        guard.see(Frame(number / 8, still(EMPTY if number < 8 else THIRD_STREET)))
    boards = ["".join(map(read_name, sighting.reads)) for sighting in guard.told.values()]
    assert boards == ["Jh", "Ad", "3h", "3c", "Ks"]


def test_a_phone_test_cards_and_printed_aces_make_no_seat(networks):
    scene = unzoned(networks, printed_aces=True)
    scene.put(Thing("phone"), scene.pose(8, 90))
    cards = [scene.lay("9c", 1), scene.lay("6h", 7)]
    assert scene.play(3).guard.zones == {}
    scene.remove(*cards)
    deal(scene.play(), (3, 4, 5, 6))
    assert (len(scene.guard.zones), scene.ever_read) == (4, set())


def test_a_card_that_is_peeked_at_before_the_seats_are_found_is_not_reported(networks):
    scene = unzoned(networks)
    scene.pitch("As", 4, 90, look="down")
    scene.play(0.6).lay("Kd", 4, 65, look="peeked")
    scene.arm(80, 38)
    deal(scene.play(0.6), (5, 6, 7)).play(2.5)
    assert (len(scene.guard.zones), scene.ever_read) == (4, set())


def test_found_seats_follow_a_bump_and_are_forgotten_when_the_camera_is_taken_away(networks):
    scene = deal(unzoned(networks), (2, 5, 7))
    before = np.mean(scene.guard.zones["2"], axis=0)
    scene.camera = lambda picture: moved(picture, right=48)
    after = np.mean(scene.play(2.5).guard.zones["2"], axis=0)
    assert (after - before, scene.guard.bumped) == (pytest.approx((0.025, 0), abs=0.004), None)
    scene.camera = lambda picture: moved(picture, right=400)
    assert scene.play(2.5).guard.zones == {}
    assert {sighting.view for sighting in scene.sightings[-3:]} == {View.STALE}


@pytest.mark.parametrize("dealt_first", [False, True])
def test_one_card_face_up_to_each_seat_draws_the_zones(networks, dealt_first):
    scene, finder = Scene(networks, printed_aces=True), FaceUpSeatFinder(networks)

    def watch(frames):
        for _ in range(frames):
            finder.see(Frame(scene.t, scene.painter.picture(scene.things, scene.t)))
            scene.frames += 3  # a phone may send only five frames a second

    watch(0 if dealt_first else 1)
    for seat, card in zip((1, 2, 7, 8), parse_cards("9c6hQd2s"), strict=True):
        scene.lay(read_name(frozenset({card})), seat, 170)
        watch(0 if dealt_first else 2)
    watch(5)
    ring = [numbers(scene, finder.zones)[chair] for chair in (1, 2, 7, 8)]
    # Without the order of dealing, the widest gap is taken for the dealer's place.
    assert ring == (["3", "4", "1", "2"] if dealt_first else ["1", "2", "3", "4"])
    assert finder.zones.keys() == {"1", "2", "3", "4", "board"}
