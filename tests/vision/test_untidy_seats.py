"""Cards that overlap each other, a border or a phone, and marks that the networks get wrong."""

from dataclasses import replace

import numpy as np

from tableside.rules.cards import read_name
from tableside.rules.sightings import View
from tableside.rendering.stage import Thing
from tableside.vision.networks import Spot
from tests.vision.scene import Scene


def tabled(scene):
    last = [sighting for sighting in scene.sightings if sighting.zone == "4"][-1]
    return {read_name(last.reads[place]) for place in last.turned}


def test_a_four_corner_card_is_not_given_to_the_neighbour_who_sees_one_index(networks):
    scene = Scene(networks, four_corners=True).play(0.2)
    scene.down(5)
    scene.up("9c", 5)
    scene.play().up("6h", 5, x=-195, y=-90)
    assert (scene.play().zone(4)[2], scene.zone(5)[2]) == ([], ["9c", "6h"])


def test_a_card_that_buries_the_last_is_not_reported_as_its_going_and_then_a_coming(scene):
    scene.up("6h")
    scene.play()
    boards = [list(map(read_name, each.reads)) for each in scene.sightings if each.zone == "4"]
    assert boards[boards.index(["9c"]) :][-2:] == [["9c"], ["6h"]]


def test_a_board_turned_down_beside_a_phone_is_not_covered(scene):
    scene.put(Thing(prop="phone"), 4, 170, -95, shown=1)
    scene.play(1.5).nine.move(scene.t, 0.1, replace(scene.nine.pose, shown=0))
    assert scene.play(1.5).zone() == (View.CLEAR, True, [])


def test_a_tabled_card_stays_one_when_its_partner_is_hidden(scene):
    scene.remove(*scene.holes)
    hidden = scene.up("Kh", x=150, y=70)
    scene.up("5d", x=100, y=70)
    scene.play(0.45).remove(hidden)
    assert (scene.play(2.5).zone()[2], tabled(scene)) == (["9c", "5d"], {"5d"})


def test_two_faces_at_once_are_hole_cards_though_no_back_was_seen(networks):
    scene = Scene(networks).play(0.2)
    scene.down(2)
    scene.up("9c")
    scene.play()
    scene.up("Kh", x=-160, y=70)
    scene.up("5d", x=-115, y=70)
    assert tabled(scene.play(1.2)) == {"Kh", "5d"}


def test_an_index_that_cannot_be_read_at_first_is_searched_for_again(scene, networks, monkeypatch):
    scene.up("6h", x=20)
    scene.play()  # from here on, the size of an index is known
    find, scales = networks.find, []

    def upside_down_at_first(picture, scale):
        scales.append(scale)
        spots = find(picture, scale)
        return [Spot(s.bottom, s.top, s.score) for s in spots] if scale == scales[0] else spots

    monkeypatch.setattr(networks, "find", upside_down_at_first)
    scene.up("Jh", x=130)
    assert scene.play().zone()[2] == ["9c", "6h", "Jh"]


def test_lettering_that_waits_to_count_gives_way_to_a_card(networks, monkeypatch):
    scene, find = Scene(networks).play(0.2), networks.find
    with monkeypatch.context() as faintly:
        faintly.setattr(
            networks, "find", lambda *on: [replace(s, score=0.35) for s in find(*on)][:1]
        )
        scene.up("Kh", x=140, shown=0.6)
        [zone] = (zone for zone in scene.play(0.4).watcher.zones if zone.name == "4")
    assert [(read_name(track.read), track.counts) for track in zone.tracks] == [("??", False)]
    scene.up("6h", x=-100)
    assert scene.play().zone()[2] == ["6h"]


def test_a_faint_back_on_bare_felt_does_not_outlast_the_hand(scene):
    [zone] = (zone for zone in scene.watcher.zones if zone.name == "4")
    phantom = Spot(np.array([450.0, 350]), np.array([430.0, 330]), 0.3, is_back=True)
    zone.survey.backs.append(phantom)
    scene.up("6h", x=30)
    scene.play().remove(*scene.things)
    assert scene.play().zone() == (View.CLEAR, False, [])
