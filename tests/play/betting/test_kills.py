"""Kill pots, by Robert's Rules of Poker, section 13."""

from tests.support import table_for


def kill_game():
    return table_for("holdem", dict.fromkeys((1, 2, 3, 4), 1000), rules={"kill": "full"})


def win(dealer, *winners, showdown=True):
    """The others call it down, or fold at once. Gives who kills the next pot."""
    while seat := dealer.view["to_act"]:
        stays = showdown or seat in winners
        dealer.key("f" if not stays else "x" if dealer.view["to_call"] == "0" else "c")
    if showdown:
        dealer.tap("award", high=winners)
    dealer.tap("next-hand")
    return dealer.badged("kill")


def test_the_second_pot_needs_a_full_bet_beyond_the_blinds_and_the_first_needs_none():
    dealer = kill_game()
    assert [win(dealer, 2, showdown=False), win(dealer, 2, showdown=False)] == [[], []]
    assert win(dealer, 2) == [2]


def test_a_killer_who_wins_or_splits_kills_again():
    dealer = kill_game()
    win(dealer, 2)
    assert [win(dealer, 2), win(dealer, 2, showdown=False), win(dealer, 2, 3)] == [[2]] * 3
    assert win(dealer, 3) == []


def test_a_split_keeps_a_leg_up_and_gives_none():
    dealer = kill_game()
    assert [win(dealer, 2), win(dealer, 2, 3), win(dealer, 2)] == [[], [], [2]]
    assert [win(dealer, 3, 4), win(dealer, 3)] == [[], []]


def test_a_leg_up_waits_for_a_player_who_is_away():
    dealer = kill_game()
    win(dealer, 1)
    dealer.tap("seat", seat=1, do="sit-out")
    win(dealer, 2)
    dealer.tap("seat", seat=1, do="sit-in")
    assert win(dealer, 1) == [1]


def test_it_goes_with_a_player_who_moves_and_not_to_one_who_takes_the_seat():
    dealer = kill_game()
    win(dealer, 1)
    dealer.tap("seat", seat=1, do="leave")
    dealer.tap("seat", seat=1, do="sit-in", amount=100_000)
    assert [win(dealer, 1), win(dealer, 4), win(dealer, 4)] == [[], [], [4]]
    dealer.tap("seat", seat=4, do="move", other=5)
    assert dealer.badged("kill") == [5]


def test_a_killer_who_asks_to_be_dealt_out_posts_all_the_same():
    dealer = kill_game()
    win(dealer, 2)
    win(dealer, 2)
    dealer.tap("seat", seat=2, do="sit-out")
    assert dealer.view["betting"]["bets"]["2"] == "20"
    assert (win(dealer, 3), dealer.seat(2)["status"]) == ([], "empty")


def test_a_newcomer_who_plays_in_a_killed_pot_kills_the_next():
    dealer = kill_game()
    win(dealer, 2)
    win(dealer, 2)
    dealer.tap("seat", seat=6, do="sit-in", amount=100_000)
    dealer.tap("seat", seat=6, do="post")
    assert win(dealer, 3) == [6]


def test_the_dealer_can_post_a_kill_or_take_it_back():
    dealer = kill_game()
    for small_bet in ("20", "10"):
        dealer.tap("seat", seat=3, do="kill")
        assert dealer.view["stakes"]["small_bet"] == small_bet
