from dataclasses import replace

import pytest

from tableside.rules.cards import parse_cards
from tableside.rules.games import GAMES, HOUSES
from tableside.rules.open_face import ROWS, Setting, fantasyland_cards, points

ACES_FULL, QUADS = "AsAhAdKsKh", "AsAhAdAcKh"


def rows(front, middle, back):
    return Setting.of(dict(zip(ROWS, map(parse_cards, (front, middle, back)), strict=True)))


@pytest.mark.parametrize(
    ("front", "middle", "fouled"),
    [
        ("QsQh5c", "QdQc4h3h2c", True),
        ("QsQh4c", "QdQc4h3h2c", False),
        ("4s3s2s", "7h5c4c3d2d", False),
    ],
)
def test_fouls_count_kickers_and_the_front_makes_no_straight(front, middle, fouled):
    assert rows(front, middle, ACES_FULL).fouled == fouled


@pytest.mark.parametrize(
    ("five", "back", "middle"),
    [
        ("9s9h9d3c2c", 0, 2),
        ("9s8h7d6c5c", 2, 4),
        ("9c7c5c3c2c", 4, 8),
        ("9s9h9d2s2c", 6, 12),
        ("9s9h9d9c2c", 10, 20),
        ("9c8c7c6c5c", 15, 30),
        ("AcKcQcJcTc", 25, 50),
    ],
)
def test_royalties(five, back, middle):
    assert rows("4s3s2h", "8s7s4d3d2d", five).royalties == back
    assert rows("4s3s2h", five, "AsKsQsJsTs").royalties == middle + 25


@pytest.mark.parametrize(
    ("front", "due"), [("5s5h2c", 0), ("6s6h2c", 1), ("AsAh2c", 9), ("2s2h2c", 10), ("AsAhAc", 22)]
)
def test_front_royalties(front, due):
    assert rows(front, "9s8h7d6c5c", "Ts9h8d7c6d").royalties == due + 4 + 2


def test_points():
    flush = rows("Ks3s2h", "JsJh4d3d2d", "9c7c5c3c2c")
    sixes = rows("6s6h2s", "8s8h5d4c3h", "QsQhTd9d7d")
    weak, foul = (
        rows("Qd3s2h", "7s7h4d3d2d", "9s9h5c3c2c"),
        rows("KdKc2h", "7s7h4d3d2d", "9c7c5c3c2c"),
    )
    assert (points(flush, sixes), points(sixes, flush)) == (4, -4)  # two rows to one, and 4 to 1
    assert points(sixes, weak) == 6 + 1
    assert (points(flush, foul), points(foul, foul)) == (6 + 4, 0)


@pytest.mark.parametrize(
    ("game", "progressive", "staying", "setting", "cards"),
    [
        ("ofc", False, False, ("QsQh2c", "KdKc4h3h2d", ACES_FULL), 13),
        ("ofc", False, False, ("JsJh2c", "KdKc4h3h2d", ACES_FULL), 0),
        ("ofc", False, False, ("QsQh2c", "9d9c4h3h2d", ACES_FULL), 0),
        ("ofc", False, True, ("QsQh2c", "KdKc4h3h2d", ACES_FULL), 0),
        ("ofc", False, True, ("4s3s2c", "KdKc4h3h2d", QUADS), 13),
        ("ofc", False, True, ("4s3s2c", "9s9h9d2s2d", ACES_FULL), 13),
        ("pineapple", False, False, ("KdKc2c", "9s9h9d3s2d", ACES_FULL), 14),
        ("pineapple", True, False, ("KdKc2c", "9s9h9d3s2d", ACES_FULL), 15),
        ("pineapple", True, False, ("2s2h2c", "9s9h9d3s2d", ACES_FULL), 17),
    ],
)
def test_fantasyland(game, progressive, staying, setting, cards):
    house = replace(HOUSES["roberts"], progressive_fantasyland=progressive)
    assert fantasyland_cards(GAMES[game], house, rows(*setting), staying=staying) == cards
