"""A9. Seat 4 has the button, so the order is 3, 4, 1, 2 before the flop and 1, 2, 3, 4 after."""

import pytest

from tests.support import table_for


def on_the_flop(house, **early):
    """Seat 3 has acted before seats 1 and 2."""
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), "no-limit", house=house)
    dealer.key("c c c x")
    dealer.tap("act", seat=3, **early)
    assert dispute(dealer)["keys"][0]["label"] == "Hold it for its turn"
    dealer.tap("resolve", how="as-ruled")
    return dealer


def dispute(dealer):
    return dealer.view["betting"]["dispute"]


def words(dealer):
    return {key["says"] for key in dealer.view["betting"]["turn"]["keys"]}


def play(dealer, first, second):
    dealer.key(first)
    dealer.tap("act", seat=2, **second)
    assert dealer.view["betting"]["turn"]["seat"] == 3


@pytest.mark.parametrize("house", ["roberts", "tda"])
def test_a_bet_binds_if_it_is_checked_to(house):
    dealer = on_the_flop(house, says="bet", amount=4000)
    play(dealer, "x", {"says": "check"})
    assert (dispute(dealer)["rule"], dispute(dealer)["keys"][0]["label"]) == ("A9", "Bet 40")
    dealer.tap("act", seat=3, says="check")
    assert (dispute(dealer)["legal"], dispute(dealer)["keys"][0]["label"]) == (False, "Bet 40")
    dealer.tap("resolve", how="as-ruled")
    assert dealer.view["betting"]["bets"] == {"3": "40"}


@pytest.mark.parametrize("house", ["roberts", "tda"])
def test_a_bet_in_between_frees_the_player(house):
    dealer = on_the_flop(house, says="bet", amount=4000)
    play(dealer, "r20", {"says": "fold"})
    assert (dispute(dealer), words(dealer)) == (None, {"fold", "call", "raise"})


@pytest.mark.parametrize(("house", "binds"), [("roberts", False), ("tda", True)])
def test_a_call_in_between_frees_the_player_only_in_a_cash_game(house, binds):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), house=house)
    dealer.tap("act", seat=4, says="raise")
    dealer.tap("resolve", how="as-ruled")
    dealer.tap("act", seat=3, says="call")
    assert bool(dispute(dealer)) == binds


def test_a_cash_games_early_check_bars_raising_for_one_turn():
    dealer = on_the_flop("roberts", says="check")
    play(dealer, "r20", {"says": "call"})
    assert words(dealer) == {"fold", "call"}
    dealer.tap("act", seat=3, says="raise", amount=6000)
    assert (dispute(dealer)["rule"], dispute(dealer)["keys"][0]["label"]) == ("A9", "Call 20")
    dealer.key("c r60 c c")
    assert words(dealer) == {"fold", "call", "raise"}


def test_a_tournaments_early_check_leaves_every_choice_after_a_bet():
    dealer = on_the_flop("tda", says="check")
    play(dealer, "r20", {"says": "call"})
    assert words(dealer) == {"fold", "call", "raise"}


def test_the_dealer_may_let_the_player_off():
    dealer = on_the_flop("roberts", says="bet", amount=4000)
    play(dealer, "x", {"says": "check"})
    dealer.tap("resolve", how="cancel")
    dealer.key("x")
    assert dealer.view["betting"]["turn"]["seat"] == 4
