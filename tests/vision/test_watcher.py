"""The real model over rendered frames, in a deck that it never trained on."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside.rules.sightings import View
from tableside.rendering.props import CHIP_COLOURS, SKINS
from tableside.rendering.stage import SEAT_CENTRES, Pose, Thing
from tests.vision.scene import Scene


def test_cards_are_read_once_each_in_the_order_dealt(scene):
    for card, x in (("6h", 30), ("Qd", 140)):
        scene.up(card, x=x)
        scene.play()
    assert scene.zone() == (View.CLEAR, True, ["9c", "6h", "Qd"])


def test_a_still_table_costs_no_reads(scene, networks, monkeypatch):
    calls = []
    monkeypatch.setattr(networks, "find", lambda *arguments: calls.append(arguments) or [])
    scene.play(3)
    assert calls == []


def test_a_resting_hand_covers_a_board_but_does_not_remove_it(scene):
    arm = scene.arm(4, -20, 130)
    view, _, cards = scene.play(5).zone()
    assert (view, cards) == (View.COVERED, ["9c"])
    scene.remove(arm)
    assert scene.play().zone() == (View.CLEAR, True, ["9c"])


def test_so_does_a_napkin(scene):
    x, y = SEAT_CENTRES[4].astype(int)
    scene.camera = lambda p: cv2.circle(p, (x - 20, y - 20), 110, (215, 220, 225), -1)
    view, _, cards = scene.play(1.5).zone()
    assert (view, cards) == (View.COVERED, ["9c"])


def test_cards_taken_from_under_a_hand_are_gone_once_it_lifts(scene):
    arm = scene.arm(4, -20, 130)
    scene.play()
    scene.remove(arm, scene.nine, *scene.holes)
    assert scene.play(2).zone() == (View.CLEAR, False, [])


def test_a_board_turned_down(scene):
    scene.nine.move(scene.t, 0.1, replace(scene.nine.pose, shown=0))
    assert scene.play().zone() == (View.CLEAR, True, [])


@pytest.mark.parametrize(
    ("shown", "in_hand", "seconds"),
    [
        pytest.param(0.55, True, 2.5, id="lifted"),
        pytest.param(1, True, 2.5, id="held flat"),
        pytest.param(1, False, 1.2, id="flipped and flipped back"),
    ],
)
def test_a_peeked_hole_card_is_never_reported(scene, shown, in_hand, seconds):
    hole, flat = scene.holes[1], scene.holes[1].pose
    hole.move(scene.t, 0.01, replace(flat, shown=shown, layer=50))
    arms = [scene.arm(4, -105, 0)] if in_hand else []
    scene.play(seconds)
    hole.move(scene.t, 0.01, flat)
    scene.remove(*arms)
    assert scene.play().ever_read == {"9c"}


@pytest.mark.parametrize("skin", SKINS)
@pytest.mark.parametrize("shown", [0.75, 1])
def test_nor_is_one_lifted_clear_by_the_fingertips(scene, skin, shown):
    scene.up("Kh", x=130, y=30, shown=shown)
    scene.put(Thing(colour=skin, is_arm=True), 4, 165, 30, angle=0)
    assert scene.play(1.5).ever_read == {"9c"}


def test_nor_is_one_whose_hand_came_first(scene):
    scene.arm(4, -105, 0)
    scene.play(3)
    hole = scene.holes[1]
    hole.move(scene.t, 0.01, replace(hole.pose, shown=0.75, layer=50))
    assert scene.play(1.5).ever_read == {"9c"}


def test_a_back_that_the_finder_does_not_know_still_holds_the_seat(scene, networks, monkeypatch):
    scene.remove(scene.nine, *scene.holes)
    scene.play()
    monkeypatch.setattr(networks, "find", lambda *_: [])
    scene.down(5)
    for x in (0, 66):
        scene.put(Thing(colour=CHIP_COLOURS[0]), 6, x, 0)
    assert (scene.play().zone(5)[1], scene.zone(6)[1]) == (True, False)


def test_a_flashed_card_is_never_reported(scene):
    flashed = scene.up("Kh", x=120)
    scene.play(0.27)
    scene.remove(flashed)
    assert scene.play().ever_read == {"9c"}


def test_a_hole_card_left_face_up_is_marked_as_turned(scene):
    scene.holes[1].move(scene.t, 0.01, replace(scene.holes[1].pose, shown=1))
    assert scene.play(3).zone()[2] == ["9c", "As"]
    assert scene.sightings[-1].turned == (1,)


def test_hole_cards_tabled_a_moment_apart_are_reported_together(scene):
    scene.remove(*scene.holes)
    scene.up("Kh", x=100, y=50)
    scene.play(0.2)
    scene.up("5d", x=-140, y=45)
    assert {len(sighting.reads) for sighting in scene.play(3).sightings} == {0, 1, 3}


def test_riffled_chips_do_not_hold_up_a_card(scene):
    chip = scene.put(Thing(colour=CHIP_COLOURS[0]), 4, 180, 110)
    for step in range(20):
        chip.move(scene.t + step * 0.1, 0.1, chip.pose.moved_to(chip.pose.at + 14 * (-1) ** step))
    scene.up("6h", x=30)
    assert scene.play(1).zone()[2] == ["9c", "6h"]


@pytest.mark.parametrize("x", [215, 236, 257])
def test_a_card_on_a_border_is_in_one_zone(scene, x):
    scene.up("6h", x=x)
    scene.play()
    assert (scene.zone(4)[2] + scene.zone(5)[2]).count("6h") == 1


def test_the_lights_dim(scene):
    scene.camera = lambda picture: cv2.convertScaleAbs(picture, alpha=0.55)
    scene.play()
    scene.up("6h", x=30)
    assert scene.play().zone() == (View.CLEAR, True, ["9c", "6h"])
    assert scene.zone(5) == (View.CLEAR, False, [])


@pytest.mark.parametrize(
    "picture", [None, np.zeros((1080, 1920, 3), np.uint8)], ids=["out", "dark"]
)
def test_no_picture_is_stale_and_not_an_empty_table(scene, picture):
    scene.camera = lambda _: picture
    assert scene.play(0.2).zone()[0] is View.STALE
    scene.camera = lambda picture: picture
    assert scene.play().zone() == (View.CLEAR, True, ["9c"])


def test_print_on_the_felt_is_never_dealt_even_after_cards_covered_it(networks):
    scene = Scene(networks, busy=True).play(0.2)
    assert networks.find(scene.painter.frame([], 0)), "the printed aces should fool the finder"
    cards = [scene.up(f"{seat}d", seat, -85, -85) for seat in range(3, 7)]
    scene.play()
    scene.remove(*cards)
    assert scene.play(1.5).ever_read == {"3d", "4d", "5d", "6d"}


def test_nor_with_a_card_lying_right_against_it(networks):
    scene = Scene(networks, busy=True).play(0.2)
    for y in (-2, 6, 14, 22):
        cards = [scene.up(f"{seat}d", seat, -120 + y, 45 + y) for seat in range(3, 7)]
        scene.play(0.6)
        scene.remove(*cards)
    assert scene.play(0.6).ever_read == {"3d", "4d", "5d", "6d"}


def test_a_hand_in_play_at_the_start_is_not_taken_for_print(networks):
    scene = Scene(networks)
    for seat, card in ((2, "Kd"), (4, "7s")):
        scene.down(seat)
        scene.up(card, seat)
    scene.play()
    assert (scene.zone(2), scene.zone(4)) == (
        (View.CLEAR, True, ["Kd"]),
        (View.CLEAR, True, ["7s"]),
    )


def test_nor_are_hole_cards_dealt_before_it(networks):
    scene = Scene(networks)
    for seat in (2, 4):
        scene.down(seat)
    assert (scene.play().zone(2), scene.zone(4)) == ((View.CLEAR, True, []),) * 2


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_other_resolutions(networks, size):
    scene = Scene(networks, camera=lambda p: cv2.resize(p, size, interpolation=cv2.INTER_AREA))
    scene.play(0.2).down()
    for place, card in enumerate(("9c", "6h", "Kd")):
        scene.up(card, x=55 * place - 20)
        scene.play()
    assert scene.zone() == (View.CLEAR, True, ["9c", "6h", "Kd"])


def test_a_fold_does_not_turn_the_other_boards_of_a_joined_hand_into_print(networks):
    scene = Scene(networks)
    seats = {seat: [*scene.down(seat), scene.up(f"{seat}h", seat)] for seat in (2, 4, 7)}
    scene.play()
    scene.remove(*seats[2])
    scene.play()
    assert [scene.zone(seat)[2] for seat in seats] == [[], ["4h"], ["7h"]]


def test_a_card_that_an_arm_crosses_as_it_lands_is_still_read(scene):
    scene.up("6h", x=30)
    scene.play(0.27)
    arm = scene.arm(4, -400, 130)
    arm.move(scene.t, 0.7, arm.pose.moved_to(arm.pose.at + np.array([900, 0])))
    scene.play(0.7).remove(arm)
    assert scene.play(1).zone()[2] == ["9c", "6h"]


@pytest.mark.parametrize("prop", ["phone", "joker"])
def test_a_phone_or_a_joker_holds_no_seat(scene, prop):
    scene.put(Thing(prop=prop), 6, 150, -95, shown=1)
    assert scene.play(4).zone(6) == (View.CLEAR, False, [])


def test_a_card_dealt_onto_a_phone_is_no_turned_hole_card(scene):
    scene.put(Thing(prop="phone"), 4, 130, -20, shown=1)
    scene.play(1.5)
    scene.up("6h", x=130)
    assert scene.play(0.6).zone()[2] == ["9c", "6h"]
    assert scene.sightings[-1].turned == ()


def test_a_peek_stays_hidden_when_the_light_turns_dim_and_warm(scene):
    scene.camera = lambda picture: cv2.transform(picture, np.diag([0.25, 0.36, 0.45]))
    scene.play()
    scene.up("6h", x=30)
    scene.play()
    hole = scene.holes[1]
    hole.move(scene.t, 0.01, replace(hole.pose, shown=0.75, layer=50))
    scene.put(Thing(colour=SKINS[0], is_arm=True), 4, -105, 0, angle=270)
    assert scene.play(1.5).ever_read == {"9c", "6h"}


def test_cards_mucked_from_on_top_of_a_phone_are_not_taken_to_lie_under_it(scene):
    beneath = Pose(*SEAT_CENTRES[4] + (-175, 60), shown=1, layer=-1)
    scene.things.append(Thing(prop="phone", keys=[(scene.t, beneath)]))
    scene.play(1.5)
    scene.remove(scene.nine, *scene.holes)
    assert scene.play(4).zone() == (View.CLEAR, False, [])
