"""`tableside order` on photographs, through the real model."""

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from benchmarks import photo_groups
from tableside.app.photo_ruling import rule_on_photo
from tableside.cli.main import main
from tableside.rendering.recordings.conditions import Conditions
from tableside.rendering.recordings.painter import Painter
from tableside.rendering.recordings.stage import Pose, Thing
from tableside.rules.cards import parse_cards
from tableside.vision.capture.pictures import load_picture
from tests.support import json_lines, shared

LEFT, TOP, RIGHT, MIDDLE = (-330, 60), (-40, -150), (240, 60), (-150, 130)


@pytest.fixture(scope="module")
def photograph():
    painter = Painter(np.random.default_rng(5), "tigullio", Conditions(jumbo=True))

    def of(*groups):
        """Each group is its place in millimetres, its cards, and the step from one to the next."""
        things = [
            Thing("card", card, keys=[(0, Pose(x + step * n, y, 2, "up", n))])
            for (x, y), cards, step in groups
            for n, card in enumerate(parse_cards(cards))
        ]
        return painter.picture(things, 0)[240:720, 560:1360]

    return of


def order(*arguments):
    return CliRunner().invoke(main, ["order", *map(str, arguments)])


def test_who_is_first_with_the_grouping_printed_and_drawn(photograph, tmp_path):
    photo, marked = tmp_path / "my table.png", tmp_path / "marked.png"
    cv2.imwrite(photo, photograph((LEFT, "Kd9c", 30), (TOP, "6h2s", 30), (RIGHT, "Qd3c", 30)))
    assert order("--game", "Razz", photo, "--annotate", marked).stdout.splitlines() == [
        "Seat 1: K♦ 9♣",
        "Seat 2: 6♥ 2♠",
        "Seat 3: Q♦ 3♣",
        "Seat 2 acts first: 6♥ 2♠ is the lowest board (S7)",
    ]
    assert not np.array_equal(cv2.imread(photo), cv2.imread(marked))
    (line,) = json_lines(order("--game", "stud", "--json", photo).stdout)
    assert (line["kind"], line["seat"], line["sure"]) == ("first-to-act", 1, True)


def test_an_omaha_board_is_told_from_the_hands(networks, photograph):
    hands = ((-330, -90), "KdKc3c2s", 28), ((200, -90), "9c9h6h4d", 28)
    ruling = rule_on_photo(networks, photograph(*hands, (MIDDLE, "9sQd5c7h2h", 72)), "omaha")
    winner = [ruling.as_json()["hands"][str(seat)] for seat in ruling.seats]
    assert (winner, ruling.sure) == ([["9c", "9h", "6h", "4d"]], True)


@pytest.mark.parametrize(
    ("groups", "answered", "doubt"),
    [
        ([(LEFT, "Kd9c6h", 75)], True, "grouped another way"),
        ([(LEFT, "Kd9c", 30), (RIGHT, "Kc9h", 30)], True, "goes by position"),
        ([(LEFT, "Kd9c", 30), (RIGHT, "6h", 30)], False, "same number of upcards"),
        ([(LEFT, "Kd", 30), (RIGHT, "Kd", 30)], False, "K♦ is read twice"),
        ([], False, "No hand can be read"),
    ],
)
def test_a_doubt_is_said(networks, photograph, groups, answered, doubt):
    ruling = rule_on_photo(networks, photograph(*groups), "stud")
    assert (ruling.sure, bool(ruling.answer)) == (False, answered)
    assert doubt in " ".join(ruling.doubts)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--game razz missing.jpg", "missing.jpg"),
        ("--game razz a.jpg b.jpg", "one photograph"),
        ("--game ofc a.jpg", "is not a game here"),
        ("--game razz a.jpg --annotate a.jpg", "the photograph itself"),
    ],
)
def test_bad_input(line, message):
    result = order(*line.split())
    assert (result.exit_code, message in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["train_01", "train_21", "deck3_hand3_end"])
def test_real_tables_are_grouped_right(networks, name):
    tables = {path.stem: (path, *rest) for path, *rest in photo_groups.tables(shared("photos"))}
    path, game, groups = tables[name]
    marks = photo_groups.judge(rule_on_photo(networks, load_picture(path), game), game, groups)
    assert marks["grouped right"]
    assert marks["right and sure" if name == "train_01" else "right, with a doubt"]
