"""Rendered frames of a bomb pot, through the real model to the table's two boards."""

from tableside.rendering.recordings.stage import Pose, Thing
from tableside.rules.cards import parse_card
from tests.support import Dealer
from tests.vision.tracking.scene import Scene


def test_cards_that_show_at_once_go_to_the_board_of_their_row(networks):
    scene = Scene(networks).play(0.2)
    zones = scene.painter.viewpoint.zones
    dealer = Dealer(game="holdem", more=zones, players={1: 100, 2: 100})
    dealer.tap("bomb-pot", amount=500, boards=2)

    def deal(*cards):
        for card, row, place in cards:
            x, y = 76 * (place - 2), 96 * row - 48
            scene.put(Thing("card", parse_card(card)), Pose(x, y, 0, "up", layer=scene.t))
        scene.play(1.2)
        dealer.table.advance(scene.t, [scene.guard.told["board"]])

    deal(("Kd", 0, 0), ("8s", 0, 1), ("2c", 0, 2))
    deal(("Qd", 1, 0), ("Jd", 1, 1), ("3h", 1, 2))
    deal(("4h", 0, 3), ("9c", 1, 3))
    deal(("3s", 1, 4))
    deal(("Td", 0, 4))
    boards = [dealer.view[name]["cards"] for name in ("board", "second_board")]
    assert [{card["card"] for card in cards} for cards in boards] == [
        {"Kd", "8s", "2c", "4h", "Td"},
        {"Qd", "Jd", "3h", "9c", "3s"},
    ]
