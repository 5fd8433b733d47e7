"""Hands finished on the dealer's word, with no card known."""

import pytest

from tableside.play.taps import RefusedError
from tests.support import Dealer, table_for

STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}


def due(dealer):
    award = dealer.view["betting"]["award"]
    return award and (award["pot"], award["seats"])


def three_way_all_in(game="holdem"):
    """A main pot of 150 for seats 1 to 3, and a side pot of 140 for seats 2 and 3."""
    dealer = table_for(game, {1: 50, 2: 120, 3: 200}, "no-limit")
    dealer.key("a c c")
    return dealer


def test_each_pot_is_named_in_turn_and_the_stacks_carry_over():
    dealer = three_way_all_in()
    assert due(dealer) == ("side pot 1", [2, 3])
    dealer.tap("award", high=[2])
    assert (due(dealer), dealer.view["result"]) == (("main pot", [1, 2]), None)
    dealer.tap("award", high=[1])
    assert due(dealer) is None
    assert dealer.view["result"]["headline"] == "Seat 1 wins the main pot, seat 2 the side pot"
    assert dealer.announced("history")[-1]["phh"]["finishing_stacks"] == ["150", "140", "80"]
    dealer.tap("next-hand")
    assert {seat: p.stack for seat, p in dealer.table.hand.lineup.players.items()} == {
        1: 15000,
        2: 14000,
        3: 8000,
    }


@pytest.mark.parametrize(
    ("game", "side", "main", "stacks"),
    [
        pytest.param("holdem", {"high": [2, 3]}, {"high": [3, 2, 1]}, "50 120 200", id="all tie"),
        pytest.param("omaha8", {"high": [3]}, {"high": [3]}, "0 0 370", id="no low"),
        pytest.param(
            "omaha8",
            {"high": [3], "low": [2]},
            {"high": [3], "low": [2, 1]},
            "38 107 225",
            id="quartered, the odd chip left of the button",
        ),
    ],
)
def test_ties_and_halves(game, side, main, stacks):
    dealer = three_way_all_in(game)
    dealer.tap("award", **side)
    dealer.tap("award", **main)
    assert " ".join(dealer.stacks.values()) == stacks


@pytest.mark.parametrize(
    ("fields", "message"),
    [({"high": [1]}, "cannot win the side pot 1"), ({"high": [2], "low": [3]}, "no low half")],
)
def test_an_impossible_winner_is_refused(fields, message):
    with pytest.raises(RefusedError, match=message):
        three_way_all_in().tap("award", **fields)


def test_no_pot_is_awarded_before_the_betting_is_over():
    dealer = table_for("holdem", {1: 50, 2: 120, 3: 200})
    dealer.key("c")
    with pytest.raises(RefusedError, match="No pot"):
        dealer.tap("award", high=[3])


def test_a_muck_gives_up_the_side_pot_and_undo_takes_an_award_back():
    dealer = three_way_all_in()
    dealer.tap("fold", seat=3)
    assert due(dealer) == ("main pot", [1, 2])
    dealer.tap("award", high=[1])
    assert dealer.stacks == {1: "150", 2: "140", 3: "80"}
    dealer.tap("undo")
    assert (due(dealer), dealer.announced("history")[-1]["phh"]) == (("main pot", [1, 2]), None)


def test_a_stud_hand_with_no_card_tapped_in():
    dealer = Dealer(camera=False, players={1: 100, 3: 100, 5: 100}, stakes=STUD)
    assert dealer.view["name_opener"] == {"street": 3, "seats": [1, 3, 5]}
    for opener, actions in ((3, "b c c"), (5, "r5 f c"), (3, "x x"), (5, "x x")):
        dealer.tap("opener", seat=opener)
        assert dealer.view["betting"]["turn"]["seat"] == opener
        assert dealer.view["name_opener"] is None
        dealer.key(actions)
    assert dealer.view["betting"]["turn"]["seat"] == 5  # sixth street's order holds
    dealer.key("x x")
    dealer.tap("award", high=[5, 3])
    assert dealer.stacks == {1: "97", 3: "101", 5: "102"}
    assert dealer.prompts == [
        (3, "bring-in", 3),
        *((s, "first-to-act", n) for s, n in ((4, 5), (5, 3), (6, 5))),
    ]


def test_the_dealer_settles_a_doubtful_opener_but_not_a_sure_one():
    dealer = Dealer(stakes=STUD)
    dealer.deal("1:2c|2s, 3:2d")
    dealer.tap("opener", seat=3)
    assert dealer.prompts == [(3, "check-seat", 1), (3, "bring-in", 3)]
    dealer.show("1:2c|2s Kd, 3:2d 4h")
    with pytest.raises(RefusedError, match="No street"):
        dealer.tap("opener", seat=3)


def push(dealer, *chips):
    seat = dealer.view["betting"]["turn"]["seat"]
    dealer.tap("act", seat=seat, chips=[100 * chip for chip in chips], by="panel")


def test_undo_takes_chip_reads_back_with_the_key_that_confirmed_them():
    dealer = table_for("holdem", {1: 500, 2: 500, 3: 500}, "no-limit")
    dealer.key("c")
    called = dealer.view["betting"]
    push(dealer, 5)
    push(dealer, 5, 25)
    dealer.tap("resolve", how="as-ruled", by="panel")
    push(dealer, 100)
    dealer.tap("resolve", how="cancel", by="panel")
    dealer.tap("undo")
    assert dealer.view["betting"] == called
    push(dealer, 5)
    push(dealer, 5, 1)
    dealer.tap("undo")
    assert (dealer.view["betting"], dealer.announced("alert")) == (called, [])
