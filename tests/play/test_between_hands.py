"""The button, the blinds, the line-up and the rotation."""

import pytest

from tableside.play.taps import RefusedError
from tests.support import table_for


def seated(*seats, game="holdem", button=None, **values):
    dealer = table_for(game, dict.fromkeys(seats, "?"), **values)
    if button:
        dealer.tap("seat", seat=button, do="button")
    return dealer


def positions(dealer):
    return (*dealer.badged("button"), dealer.badged("small blind"), dealer.badged("big blind"))


def next_hand(dealer, *changes):
    """Finish the hand, then make these (seat, what) changes before the next is dealt."""
    dealer.tap("next-hand", dealt=True)
    for seat, what in changes:
        dealer.tap("seat", seat=seat, do=what)
    return positions(dealer)


def dealt_in(dealer):
    return [seat["seat"] for seat in dealer.view["seats"] if seat["status"] == "live"]


def test_the_button_moves_and_the_order_follows_it():
    dealer = seated(1, 2, 3, 5, button=1, stakes={"small_bet": 5, "small_blind": 2, "big_blind": 5})
    assert (positions(dealer), dealer.view["betting"]["bets"]) == (
        (1, [2], [3]),
        {"2": "2", "3": "5"},
    )
    dealer.tap("fold", seat=2)
    dealer.tap("all-dealt")
    assert dealer.prompts[-2:] == [(1, "first-to-act", 5), (2, "first-to-act", 3)]
    assert next_hand(dealer) == (2, [3], [5])


def test_three_players_become_two():
    dealer = seated(2, 5, 7, button=2)
    assert next_hand(dealer, (2, "leave")) == (7, [7], [5])
    dealer.tap("all-dealt")
    assert dealer.prompts[-2:] == [(1, "first-to-act", 7), (2, "first-to-act", 5)]


def test_the_big_blind_goes_broke():
    dealer = seated(2, 4, 5, 7, 9, button=4)
    assert next_hand(dealer, (7, "leave")) == (5, [], [9])
    assert [next_hand(dealer), next_hand(dealer)] == [(7, [9], [2]), (9, [2], [4])]


def test_a_moving_button_makes_skipped_blinds_up():
    dealer = seated(1, 2, 3, 4, 5, 6, button=1, rules={"button": "moving"})
    assert next_hand(dealer, (3, "leave")) == (2, [], [4, 5])
    assert [next_hand(dealer), next_hand(dealer)] == [(4, [4, 5], [6]), (5, [6], [1])]


@pytest.mark.parametrize(("game", "post"), [("holdem", "10"), ("27-triple-draw", "20")])
def test_a_newcomer_waits_for_the_big_blind_or_posts(game, post):
    dealer = seated(1, 2, 3, 4, game=game, button=1)
    next_hand(dealer, (6, "sit-in"))
    assert dealt_in(dealer) == [1, 2, 3, 4]
    dealer.tap("seat", seat=6, do="post")
    assert (dealer.view["betting"]["bets"]["6"], dealer.view["prompt"]["seat"]) == (post, 6)
    dealer.tap("undo")
    assert next_hand(dealer) == (3, [4], [6])


def test_in_a_tournament_no_one_posts_but_no_one_enters_behind_the_button():
    dealer = seated(1, 2, 4, 5, button=1, house="tda")
    assert next_hand(dealer, (3, "sit-in"), (7, "sit-in")) == (2, [4], [5])
    assert dealt_in(dealer) == [1, 2, 4, 5, 7]


def test_missed_blinds_are_posted_one_live_and_one_dead():
    dealer = seated(1, 2, 3, 4, 5, button=1, show_pot=True)
    next_hand(dealer, (4, "sit-out"))
    for _ in range(2):
        next_hand(dealer)
    next_hand(dealer, (4, "sit-in"))
    assert dealer.badged("owes the blinds") == [4]
    dealer.tap("seat", seat=4, do="post")
    assert dealer.view["betting"]["bets"]["4"] == "10"
    dealer.key("x")
    assert dealer.view["betting"]["pot"] == "30"


@pytest.mark.parametrize(("old", "new", "plays"), [(7, 5, True), (6, 8, False)])
def test_a_seat_change_is_free_only_towards_the_blinds(old, new, plays):
    dealer = seated(1, 2, 3, 4, 6, 7, button=1)
    next_hand(dealer)
    dealer.tap("seat", seat=old, do="move", other=new)
    assert (new in dealt_in(dealer)) == plays
    next_hand(dealer)
    assert new in dealt_in(dealer)


def test_back_within_the_hour_a_player_brings_the_same_stack():
    dealer = table_for("holdem", {1: 900, 2: 500, 3: 500}, "no-limit")
    dealer.tap("seat", seat=1, do="leave")
    with pytest.raises(RefusedError, match="900"):
        dealer.tap("seat", seat=5, do="sit-in", other=1, amount=20_000)
    dealer.t += 3600
    dealer.wait(0.1)
    dealer.tap("seat", seat=5, do="sit-in", other=1, amount=20_000)
    assert dealer.stacks[5] == "200"


def test_a_rebuy_in_mid_hand_plays_from_the_next():
    dealer = table_for("holdem", {1: 100, 2: 100}, "no-limit")
    dealer.key("r30")
    dealer.tap("seat", seat=1, do="rebuy", amount=50_000)
    assert dealer.view["betting"]["turn"]["most"] == "100"
    dealer.key("f")
    assert dealer.stacks == {1: "590", 2: "110"}


@pytest.mark.parametrize(("kill", "stakes"), [("full", ("8", "16")), ("half", ("6", "12"))])
def test_two_wins_running_post_a_kill(kill, stakes):
    blinds = {"small_blind": 2, "big_blind": 4}
    dealer = seated(1, 2, 3, 4, 5, button=1, rules={"kill": kill}, stakes=blinds)
    for _ in range(2):
        assert dealer.badged("kill") == []
        dealer.key("c c c c x")
        while len(dealt_in(dealer)) > 1:
            dealer.key("x" if dealer.view["to_act"] == 2 else "f")
        dealer.tap("next-hand")
    view = dealer.view
    assert (view["stakes"]["small_bet"], view["stakes"]["big_bet"]) == stakes
    assert (view["betting"]["bets"]["2"], view["betting"]["turn"]["seat"]) == (stakes[0], 1)


def test_a_new_game_draws_for_the_button():
    dealer = seated(1, 2, 3)
    dealer.tap_in("1:Kh, 2:Ks, 3:4c")
    assert dealer.view["result"]["headline"] == "Seat 2 has the button"
    assert (next_hand(dealer), dealer.view["hand"]) == ((2, [3], [1]), 1)


def play_out(dealer):
    if dealer.view["game"] in ("razz", "stud", "stud8"):
        dealer.tap_in("2:Kh, 3:9s, 4:4c")
    dealer.tap("next-hand", dealt=True)


def test_horse_changes_each_orbit_and_freezes_the_button_for_stud():
    dealer, hands = seated(2, 3, 4, game="H.O.R.S.E.", button=4), []
    for _ in range(16):
        hands.append(
            (dealer.view["game"], *dealer.badged("button"), *dealer.badged("frozen button"))
        )
        play_out(dealer)
    assert [game for game, _ in hands[::3]] == [
        "holdem",
        "omaha8",
        "razz",
        "stud",
        "stud8",
        "holdem",
    ]
    assert [button for _, button in hands] == [4, 2, 3, 4, 2, 3, *[4] * 10]


def test_the_dealer_sets_the_game_and_the_hands_left():
    dealer = seated(2, 3, 4, game="8-game", hands_per_game=6)
    assert (dealer.view["game"], dealer.view["hands_left"]) == ("27-triple-draw", 6)
    dealer.tap("game", game="no-limit holdem")
    dealer.tap("hands-left", hands=1)
    play_out(dealer)
    assert (dealer.view["title"], dealer.view["hands_left"]) == ("Omaha, pot-limit", 6)


def test_a_houses_own_rotation():
    dealer = seated(2, 3, 4, game="mixed", rotation=["Badugi", "razz"], hands_per_game=1)
    play_out(dealer)
    assert dealer.view["game"] == "razz"
    play_out(dealer)
    assert dealer.view["game"] == "badugi"


def test_in_a_home_game_tied_boards_go_to_the_left_of_whoever_deals():
    dealer = seated(2, 3, 4, game="stud", rotating_deal=True, button=2)
    dealer.tap_in("3:9s, 4:4c, 2:9h, 3:Kd, 4:5c, 2:Kc")
    assert (dealer.prompts[-1], dealer.view["prompt"]["rule"]) == ((4, "first-to-act", 3), "S8")
    dealer.tap("next-hand")
    assert dealer.badged("dealer") == [3]
