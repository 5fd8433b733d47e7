"""The real model over rendered frames, in a deck that it never trained on."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tableside.rendering.recordings.stage import Thing
from tableside.rendering.recordings.table_shape import CARD_ROOM
from tableside.rules.sightings import Passage, View
from tests.vision.tracking.scene import Scene

MUCK, before_seat = CARD_ROOM.muck, CARD_ROOM.before_seat


def test_cards_are_read_once_each_in_the_order_dealt(scene):
    for card, right in (("6h", 28), ("Qd", 56)):
        scene.pitch(card, right=right)
        scene.play()
    assert scene.zone() == (View.CLEAR, True, ["9c", "6h", "Qd"])


def test_a_still_table_costs_no_work_of_the_networks(scene, networks, monkeypatch):
    calls = []
    for method in ("find", "segment"):
        monkeypatch.setattr(networks, method, lambda *arguments: calls.append(arguments))
    scene.play(3)
    assert calls == []


def test_a_card_dealt_under_a_guarding_hands_fingertips_counts_at_once(scene):
    scene.arm(150, 30)
    scene.pitch("6h", right=28)
    assert scene.play().zone()[2] == ["9c", "6h"]


def test_a_resting_hand_covers_a_board_but_does_not_remove_it(scene):
    arm = scene.arm(290)
    view, _, cards = scene.play(4).zone()
    assert (view, cards) == (View.COVERED, ["9c"])
    scene.remove(arm)
    assert scene.play().zone() == (View.CLEAR, True, ["9c"])


def test_so_does_a_napkin(scene):
    at = scene.painter.viewpoint.place(before_seat(4, 175)).astype(int).tolist()
    scene.camera = lambda picture: cv2.circle(picture, at, 70, (215, 220, 225), -1)
    assert scene.play(1.5).zone()[2] == ["9c"]


def test_a_board_turned_down(scene):
    scene.nine.move(scene.t, 0.1, replace(scene.nine.pose, look="down"))
    assert scene.play().zone() == (View.CLEAR, True, [])


def test_a_fold_that_is_pushed_out_end_to_end_is_not_taken_for_a_phone(networks):
    scene = Scene(networks).play(0.2)
    holes = scene.down(5)
    arm = scene.play(2).arm(190, seat=5)
    scene.play(0.5).remove(arm, *holes)
    pushed = [scene.lay("As", 5, inward, look="down") for inward in (200, 260)]
    scene.play(0.1).slide(pushed, before_seat(5, 260), 0.3)
    assert scene.play(1).passages(5)[-1] is Passage.MUCKED


def test_backs_are_seen_to_be_dealt_and_tossed_in(scene):
    holes = []
    for right in (-8, 8):
        holes.append(scene.pitch("As", 2, 90, right, "down"))
        scene.play()
    scene.slide(holes, MUCK, 0.4)
    assert scene.play(1).passages(2) == [Passage.DEALT, Passage.DEALT, Passage.MUCKED]
    assert scene.passages(4) == []


def dealt_two(scene, *seats):
    holes = {seat: [] for seat in seats}
    for right in (-8, 8):
        for seat in seats:
            holes[seat].append(scene.pitch("As", seat, 90, right, "down"))
            scene.play(0.6)
    return holes


def test_a_pale_back_is_still_one_under_a_chip_and_as_it_is_tossed(networks):
    scene = Scene(networks, back=(150, 175, 205)).play(0.2)
    holes = dealt_two(scene, 2, 4)[4]
    chip = scene.put(Thing("chips", style=1), scene.pose(4, 90))
    assert scene.play(1).zone() == (View.CLEAR, True, [])
    scene.remove(chip)
    scene.slide(holes, MUCK, 0.3)
    assert scene.play(1).passages(4) == [Passage.DEALT, Passage.DEALT, Passage.MUCKED]


def test_something_that_is_unlike_the_cards_being_dealt_is_no_pile(networks):
    scene = Scene(networks, back=(40, 40, 170)).play(0.2)
    holes = dealt_two(scene, 2, 4)[4]
    scene.painter._back = np.full((264, 189, 3), (110, 50, 20), np.uint8)
    scene.put(Thing("card", style=1), scene.pose(4, 80, 150))
    scene.play(1).slide(holes, MUCK, 0.4)
    assert scene.play(1).passages(4)[-1] is Passage.MUCKED
    assert scene.zone() == (View.CLEAR, False, [])


def test_a_board_that_is_tossed_from_under_a_hand_that_stays_has_gone(scene):
    scene.arm(240)
    scene.play(0.5).remove(scene.nine)
    scene.slide(scene.holes, MUCK, 0.5)
    assert (scene.play(1).passages()[-1], scene.zone()[2]) == (Passage.MUCKED, [])


def test_a_card_not_seen_to_come_counts_if_it_is_fanned_onto_a_guarded_board(networks):
    scene = Scene(networks).play(0.2)
    scene.down()
    scene.play(2).pitch("9c", inward=125)
    scene.play().lay("6h", inward=125, right=28)
    scene.arm(95, 10)
    assert (scene.play(1).zone()[2], scene.guard.told["4"].turned) == (["9c", "6h"], ())


@pytest.mark.parametrize(("fingertips", "offered"), [(45, 2), (100, 0)], ids=["tabled", "held up"])
def test_a_hand_is_offered_for_a_showdown_only_if_it_is_not_held(scene, fingertips, offered):
    scene.remove(*scene.holes)
    scene.lay("Kh", inward=80, right=-15)
    scene.lay("4s", inward=80, right=15)
    scene.arm(fingertips, 15)
    assert len(scene.play(1).guard.told["4"].private) == offered


def test_a_card_that_is_dealt_is_marked_so(scene):
    scene.lay("6h", right=28)
    assert (scene.play(1).zone()[2], scene.guard.told["4"].dealt) == (["9c", "6h"], (0,))


def test_cards_taken_off_the_table_are_not_mucked(scene):
    holes = scene.down(5)
    scene.play()
    arm = scene.arm(120, seat=5)
    scene.play(0.3).slide([*holes, arm], before_seat(5, -200))
    assert (scene.play(1.2).passages(5), scene.zone(5)) == (
        [Passage.LIFTED],
        (View.CLEAR, False, []),
    )


def test_cards_drawn_in_under_the_dealers_hand_are(scene):
    holes = scene.down(5)
    scene.play()
    arm = scene.put(Thing("arm"), scene.pose(5, -20, turn=0))
    scene.play(0.3).remove(*holes)
    scene.slide([arm], MUCK)
    assert scene.play(1).passages(5) == [Passage.MUCKED]


@pytest.mark.parametrize(
    ("look", "in_hand", "seconds"),
    [
        pytest.param("peeked", True, 5, id="bent up"),
        pytest.param("held", True, 5, id="held to the camera"),
        pytest.param("up", False, 1.2, id="flipped and flipped back"),
    ],
)
def test_a_peeked_hole_card_is_never_reported(scene, look, in_hand, seconds):
    hole, flat = scene.holes[1], scene.holes[1].pose
    hole.move(scene.t, 0.01, replace(flat, look=look, layer=50))
    arms = [scene.arm(90, 25)] if in_hand else []
    scene.play(seconds)
    hole.move(scene.t, 0.01, flat)
    scene.remove(*arms)
    assert scene.play().ever_read == {"9c"}


@pytest.mark.parametrize("person", [1, 2, 3, 5])
def test_nor_is_one_lifted_clear_by_anyones_fingertips(scene, person):
    scene.lay("Kh", inward=80, right=130, look="held")
    scene.arm(75, 140, person=person)
    assert scene.play(2.5).ever_read == {"9c"}


def test_nor_is_one_whose_hand_came_first(scene):
    scene.arm(90, 25)
    scene.play(2)
    scene.holes[1].move(scene.t, 0.01, replace(scene.holes[1].pose, look="held", layer=50))
    assert scene.play(2.5).ever_read == {"9c"}


def test_nor_when_the_light_turns_dim_and_warm(scene):
    scene.camera = lambda picture: cv2.transform(picture, np.diag([0.25, 0.36, 0.45]))
    scene.play().pitch("6h", right=28)
    scene.play().holes[1].move(scene.t, 0.01, replace(scene.holes[1].pose, look="held", layer=50))
    scene.arm(90, 25)
    assert scene.play(2.5).ever_read == {"9c", "6h"}


def test_a_flashed_card_is_never_reported(scene):
    flashed = scene.lay("Kh", right=130)
    scene.play(0.27).remove(flashed)
    assert scene.play().ever_read == {"9c"}


def test_a_hole_card_left_face_up_is_marked_as_turned(scene):
    scene.holes[1].move(scene.t, 0.01, replace(scene.holes[1].pose, look="up"))
    assert scene.play(3).zone()[2] == ["9c", "As"]
    assert scene.guard.told["4"].turned == (1,)


def test_riffled_chips_hold_up_no_card_and_pass_for_no_back(scene):
    for seat in (4, 6):
        chips = scene.put(Thing("chips", count=12), scene.pose(seat, 150, 95))
        for step in range(20):
            chips.move(
                scene.t + step / 10, 0.1, chips.pose.moved_to(chips.pose.at + 8 * (-1) ** step)
            )
    scene.pitch("6h", right=28)
    assert (scene.play(1).zone()[2], scene.zone(6)) == (["9c", "6h"], (View.CLEAR, False, []))


@pytest.mark.parametrize("right", [-225, -245, -265])
def test_a_card_on_a_border_is_in_one_zone(scene, right):
    scene.pitch("6h", right=right)
    assert (scene.play().zone(4)[2] + scene.zone(5)[2]).count("6h") == 1


def test_a_stacked_board_keeps_its_cards(scene):
    scene.pitch("6h", right=2)
    assert scene.play().zone()[2] == ["9c", "6h"]


def test_a_card_that_an_arm_crosses_as_it_lands_is_still_read(scene):
    scene.pitch("6h", right=28)
    arm = scene.play(0.4).arm(290, -250)
    scene.slide([arm], before_seat(4, 290, 300), 0.7)
    scene.play(0.7).remove(arm)
    assert scene.play(1).zone()[2] == ["9c", "6h"]


def test_the_lights_dim(scene):
    scene.camera = lambda picture: cv2.convertScaleAbs(picture, alpha=0.55)
    scene.play().pitch("6h", right=28)
    assert scene.play().zone() == (View.CLEAR, True, ["9c", "6h"])
    assert scene.zone(5) == (View.CLEAR, False, [])


@pytest.mark.parametrize(
    "picture", [None, np.zeros((1080, 1920, 3), np.uint8)], ids=["out", "dark"]
)
def test_no_picture_is_stale_and_not_an_empty_table(scene, picture):
    scene.camera = lambda _: picture
    assert scene.play(0.2).zone()[0] is View.STALE
    scene.camera = lambda picture: picture
    assert scene.play(1).zone() == (View.CLEAR, True, ["9c"])


def test_print_on_the_felt_is_never_dealt_even_after_cards_covered_it(networks):
    scene = Scene(networks, printed_aces=True).play(0.2)
    assert scene.guard.tracker.printed, "the printed aces should fool the finder"
    for right in (-110, -60, -30):
        cards = [scene.lay(f"{seat}d", seat, 190, right) for seat in range(3, 7)]
        scene.play().remove(*cards)
    assert scene.play(1.5).ever_read == {"3d", "4d", "5d", "6d"}


def test_a_hand_in_play_at_the_start_is_not_taken_for_print(networks):
    scene = Scene(networks)
    seats = {seat: [*scene.down(seat), scene.lay(f"{seat}h", seat)] for seat in (2, 4, 7)}
    assert scene.play().zone(2) == (View.CLEAR, True, ["2h"])
    scene.remove(*seats[2])
    assert [scene.play(0.3).zone(seat)[2] for seat in seats] == [[], ["4h"], ["7h"]]


def test_but_it_is_if_it_still_lies_there_when_a_deal_begins(networks):
    scene = Scene(networks)
    for seat in (2, 4):
        scene.lay(f"{seat}h", seat, right=120)
    scene.play(3.5)
    for seat in (6, 7):
        scene.pitch("As", seat, 90, look="down")
        scene.play(0.7)
    assert (scene.zone(2)[2], scene.zone(4)[2]) == ([], [])


@pytest.mark.parametrize(
    "conditions",
    [{"frame": (1600, 900)}, {"frame": (3840, 2160), "jumbo": False, "four_corners": True}],
    ids=["few pixels", "four indices in 4K"],
)
def test_other_cameras_and_decks(networks, conditions):
    scene = Scene(networks, **conditions)
    scene.play(0.2).down()
    for place, card in enumerate(("9c", "6h", "Kd")):
        scene.play(0.2).pitch(card, right=28 * place)
        scene.play()
    assert scene.zone() == (View.CLEAR, True, ["9c", "6h", "Kd"])


@pytest.mark.parametrize("prop", ["phone", "joker"])
def test_a_phone_or_a_joker_holds_no_seat(scene, prop):
    scene.put(Thing(prop), scene.pose(6, 100, 100, "up"))
    assert scene.play(3).zone(6) == (View.CLEAR, False, [])


def test_cards_mucked_from_on_top_of_a_phone_are_not_taken_to_lie_under_it(scene):
    scene.put(Thing("phone"), replace(scene.pose(4, 120, 55, "up"), layer=-1))
    scene.play(1.5).slide([scene.nine, *scene.holes], MUCK)
    assert scene.play(2).zone() == (View.CLEAR, False, [])
