"""An action means the same from a seat's tile as from its key, at any moment of a hand."""

import pytest

from tableside.play.taps import RefusedError
from tests.support import Dealer, table_for

FIVE = dict.fromkeys((1, 2, 3, 5, 8), 500)
STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}


def money(dealer):
    view = dealer.view
    pots = [(pot["amount"], pot["seats"]) for pot in view["pots"]]
    return view["to_act"], view["to_call"], pots, dealer.stacks


def stud(game="stud", **values):
    return Dealer(camera=False, game=game, stakes=STUD, players={1: 100, 2: 100, 3: 100}, **values)


@pytest.mark.parametrize("before", ["", "c", "r30 c c c c"])
@pytest.mark.parametrize(("mark", "key"), [("fold", "f"), ("all-in", "a")])
def test_a_tile_is_the_seats_action(before, mark, key):
    by_tile, by_key = (table_for("holdem", FIVE, "no-limit") for _ in range(2))
    by_tile.key(before)
    by_tile.tap(mark, seat=by_tile.view["to_act"])
    by_key.key(f"{before} {key}")
    assert by_tile.view == by_key.view


def test_a_raise_after_a_tiles_fold_is_the_next_seats():
    dealer = table_for("holdem", FIVE, "no-limit")
    dealer.tap("fold", seat=3)
    dealer.key("r30 f f f")
    assert dealer.stacks == {1: "495", 2: "490", 3: "500", 5: "515", 8: "500"}


@pytest.mark.parametrize("mark", ["fold", "all-in"])
def test_the_last_mark_can_be_taken_off_again(mark):
    dealer = table_for("holdem", FIVE, "no-limit")
    before = money(dealer)
    dealer.tap(mark, seat=3)
    dealer.tap(mark, seat=3, on=False)
    assert money(dealer) == before
    dealer.tap(mark, seat=3)
    dealer.key("c")
    with pytest.raises(RefusedError, match="Use Undo"):
        dealer.tap(mark, seat=3, on=False)


@pytest.mark.parametrize(("mark", "owed"), [("fold", "30"), ("all-in", "500")])
def test_a_mark_before_anything_is_keyed_waits_for_its_turn(mark, owed):
    dealer = table_for("holdem", FIVE, "no-limit")
    dealer.tap(mark, seat=5)
    assert (dealer.view["betting"]["dispute"], dealer.view["to_act"]) == (None, 3)
    dealer.key("r30")
    assert money(dealer)[:2] == (8, owed)


def test_an_unknown_stack_that_is_marked_all_in_is_asked_for_its_total():
    dealer = table_for("holdem", FIVE | {3: "?"}, "no-limit")
    dealer.tap("all-in", seat=3)
    with pytest.raises(RefusedError, match="marked all-in"):
        dealer.key("r30")
    dealer.key("a83")
    assert money(dealer)[:2] == (5, "83")


def test_a_fold_out_of_turn_binds_though_the_dealer_keys_on():
    dealer = table_for("holdem", FIVE, "no-limit")
    dealer.key("c")
    dealer.tap("fold", seat=8)
    dealer.key("c")
    assert (dealer.view["to_act"], dealer.seat(8)["status"]) == (1, "folded")


def test_a_big_blind_that_folds_out_of_turn_is_lost_whole():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), "no-limit")
    dealer.key("f")
    dealer.tap("fold", seat=2)
    dealer.tap("resolve", how="as-ruled")
    dealer.key("f")
    assert dealer.stacks == {1: "510", 2: "490", 3: "500", 4: "500"}


@pytest.mark.parametrize("tap", [{"type": "fold"}, {"type": "act", "says": "fold"}])
def test_a_fold_in_a_draw_or_between_streets_keeps_the_pot(tap):
    draw = table_for("badugi", {1: 100, 2: 100, 3: 100})
    draw.key("c c x")
    draw.tap(**tap, seat=1)
    draw.key("d1 d0")
    assert money(draw)[:3] == (2, "0", [("30", [2, 3])])
    dealer = stud()
    dealer.tap_in("1:2c, 2:Kd, 3:9h")
    dealer.key("b c c")
    dealer.tap(**tap, seat=2)
    dealer.tap_in("1:2d, 3:4c")
    assert money(dealer)[:3] == (1, "0", [("9", [1, 3])])


def test_a_bring_in_marked_folded_with_nothing_keyed_is_never_charged():
    dealer = stud()
    dealer.tap_in("1:2c, 2:Kd, 3:9h")
    dealer.tap("fold", seat=1)
    assert (dealer.view["betting"], dealer.view["to_act"]) == (None, None)
    dealer.tap("fold", seat=1, on=False)
    assert money(dealer)[:2] == (1, "2")


def test_the_last_fold_can_be_keyed_after_the_camera_has_seen_it():
    dealer = Dealer(stakes=STUD, players={1: 100, 3: 100})
    dealer.deal("1:Kd, 3:2c")
    dealer.key("b r5")
    dealer.muck(3)
    assert dealer.view["result"]["winners"] == [1]
    dealer.key("f")
    assert dealer.stacks == {1: "103", 3: "97"}


def short_big_blind():
    stakes = {"small_blind": 200, "big_blind": 400}
    return table_for("holdem", {1: 70, 2: 5000}, "no-limit", stakes=stakes)


@pytest.mark.parametrize(
    "finish",
    [
        lambda dealer: dealer.tap("award", high=[1]),
        lambda dealer: dealer.tap("fold", seat=2),
        lambda dealer: dealer.tap_in("0:2d 7s 9h Jc 3d, 1:Ks Kh, 2:Qs Qh"),
    ],
    ids=["awarded", "mucked", "read"],
)
def test_a_hand_with_nothing_to_key_is_paid(finish):
    dealer = short_big_blind()
    assert money(dealer) == (None, None, [("140", [1, 2])], {1: "0", 2: "4,930"})
    finish(dealer)
    assert dealer.stacks == {1: "140", 2: "4,930"}
    dealer.tap("next-hand")
    assert dealer.announced("hand")[-1]["pot"] == "140"


def test_a_blind_is_not_all_in_if_it_rebuys_before_the_deal():
    dealer = short_big_blind()
    dealer.tap("seat", seat=1, do="rebuy", amount=100_000)
    assert (money(dealer)[:2], dealer.seat(1)["status"]) == ((2, "200"), "live")


def killed_all_in(before):
    stakes = {"small_blind": 100, "big_blind": 200}
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 3000), "no-limit", stakes=stakes)
    dealer.key(before)
    dealer.tap("fold", seat=3)
    return dealer


def test_a_mucked_all_in_is_dead_and_its_uncalled_bet_goes_back():
    dealer = killed_all_in("a f")
    assert dealer.stacks == {1: "2,900", 2: "3,300", 3: "2,800"}
    assert "uncalled 2,800 goes back (M8)" in dealer.view["notice"]


@pytest.mark.parametrize(
    ("before", "after"), [("a", (1, "100", "500", "2,800")), ("a c", (2, "2,800", "6,200", "0"))]
)
def test_the_others_play_on_for_what_a_dead_hand_leaves_in(before, after):
    turn, owed, [(pot, seats)], stacks = money(killed_all_in(before))
    assert ((turn, owed, pot, stacks[3]), seats) == (after, [1, 2])


def test_only_an_all_in_makes_a_side_pot_while_the_betting_goes_on():
    dealer = table_for("holdem", FIVE | {5: 50}, "no-limit")
    dealer.key("r30")
    assert money(dealer)[:3] == (5, "30", [("45", [1, 2, 3, 5, 8])])
    dealer.key("a r120 f")
    assert money(dealer)[:3] == (2, "110", [("145", [2, 3, 5, 8]), ("70", [2, 3, 8])])


def wrong_bring_in(actions):
    dealer = stud("razz")
    dealer.tap_in("1:Kd, 2:Ks, 3:4c")
    dealer.key(actions)
    dealer.tap("set-card", seat=2, place=0, card="Kc")
    return dealer


def test_a_wrong_bring_in_is_taken_back_until_the_next_player_acts():
    dealer = wrong_bring_in("b")
    assert (dealer.view["prompt"]["seat"], dealer.view["prompt"]["rule"]) == (1, "S6")
    assert money(dealer) == (1, "2", [("3", [1, 2, 3])], {1: "99", 2: "99", 3: "99"})
    dealer.tap("undo")
    assert dealer.view["betting"]["bets"] == {"2": "2"}


def test_after_that_it_stands_and_the_table_says_so():
    dealer = wrong_bring_in("b c")
    assert dealer.view["notice"].startswith("Seat 2's bring-in stands")
    assert (dealer.announced("ruling")[-1]["rule"], dealer.view["betting"]["bets"]) == (
        "S6",
        {"2": "2", "3": "2"},
    )


def test_a_later_streets_wrong_opener_is_told():
    dealer = stud()
    dealer.tap_in("1:2c, 2:Kd, 3:9h")
    dealer.key("b c c")
    dealer.tap_in("1:3c, 2:4d, 3:8h")
    dealer.key("x")
    dealer.tap("set-card", seat=3, place=1, card="9c")
    assert dealer.view["notice"].startswith("Seat 3 should have been first")


@pytest.mark.parametrize(("cards", "seats"), [("1:2c", [1]), ("1:9c, 2:5d", [2, 3])])
def test_an_opener_that_the_known_cards_rule_out_is_refused(cards, seats):
    dealer = stud()
    dealer.tap_in(cards)
    assert dealer.view["name_opener"]["seats"] == seats
    with pytest.raises(RefusedError, match="known cards rule it out"):
        dealer.tap("opener", seat=min({1, 2, 3} - {*seats}))
    dealer.tap("opener", seat=seats[-1])
    assert dealer.view["to_act"] == seats[-1]


@pytest.mark.parametrize(
    ("away", "actions", "stacks"),
    [
        (1, "r30 f f", "495 490 515 500"),
        (2, "f f", "510 490 500 500"),
        (3, "f f", "495 505 500 500"),
    ],
)
def test_a_tournament_player_who_sits_out_posts_and_folds(away, actions, stacks):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), "no-limit", house="tda")
    dealer.tap("seat", seat=away, do="sit-out")
    assert (dealer.view["begun"], dealer.view["prompt"]["seat"]) == (False, 3 + (away == 3))
    dealer.key(actions)
    assert " ".join(dealer.stacks.values()) == stacks


def test_in_stud_they_forfeit_the_ante_and_the_bring_in():
    dealer = stud(house="tda")
    dealer.tap("seat", seat=1, do="sit-out")
    dealer.tap_in("1:2c, 2:Kd, 3:9h")
    dealer.key("c c")
    dealer.tap_in("2:4d, 3:8h")
    assert money(dealer) == (2, "0", [("9", [2, 3])], {1: "97", 2: "97", 3: "97"})


def test_they_play_if_they_are_back_for_the_deal_and_stay_known_if_no_one_keys():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), house="tda")
    for seat, does in ((3, "sit-out"), (2, "sit-out"), (3, "sit-in")):
        dealer.tap("seat", seat=seat, do=does)
    assert dealer.view["to_act"] == 3
    dealer.tap("all-dealt")
    assert dealer.stacks == {1: None, 2: "490", 3: None, 4: None}
