"""Hands with every action keyed."""

import pytest

from tableside.play.taps import RefusedError
from tests.support import Dealer, table_for


def turn(dealer):
    now = dealer.view["betting"]["turn"]
    return now["seat"], now["call"], now["least"]


def labels(dealer):
    return [key["label"] for key in dealer.view["betting"]["turn"]["keys"]]


def paid(dealer):
    return [(p["pot"], p["seat"], p["amount"]) for p in dealer.view["result"]["payouts"]]


def test_a_short_all_in_after_a_full_one_does_not_reopen():
    dealer = table_for("holdem", {1: 95, 2: 1000, 3: 80, 4: 1000}, "no-limit")
    dealer.key("a c a")
    assert turn(dealer) == (2, "85", "165")
    dealer.key("c")
    assert (turn(dealer), labels(dealer)) == ((4, "15", None), ["Fold", "Call 15"])


def test_the_opponents_stack_does_not_lower_the_minimum_raise():
    stakes = {"small_blind": 25, "big_blind": 50}
    dealer = table_for("holdem", {1: 500, 2: 5000}, "no-limit", stakes=stakes)
    dealer.key("r250 r450")
    assert turn(dealer) == (2, "200", "650")
    dealer.key("r650 c")
    dealer.tap_in("0:Kd Ks 8h 8c Jd, 1:As Ah, 2:4c 4h")
    assert (paid(dealer), dealer.stacks) == ([("main pot", 1, "1,000")], {1: "1,000", 2: "4,500"})


def test_an_all_in_player_keeps_the_claim_through_later_streets():
    dealer = table_for("holdem", {1: 1000, 2: 1000, 3: 100}, "no-limit")
    dealer.key("a c c  x x  r200 c  r300 f")
    dealer.tap_in("0:2d 7s 9h Jc 3d, 3:Ks Kh, 1:Qs Qh")
    assert paid(dealer) == [("side pot 1", 1, "400"), ("main pot", 3, "300")]
    assert dealer.stacks == {1: "1,100", 2: "700", 3: "300"}


def test_a_third_pair_is_not_the_kicker():
    dealer = table_for("holdem", {1: 100, 2: 100})
    dealer.key("c x x x x x x x")
    assert dealer.view["betting"]["next"]["headline"] == "Seat 1 shows first"
    dealer.tap_in("0:Kd Ks 8h 8c Jd, 1:4c 4h, 2:Tc 9s")
    assert paid(dealer) == [("main pot", 1, "10"), ("main pot", 2, "10")]


def test_a_stud_hand_from_the_camera_with_its_betting_keyed():
    dealer = Dealer(
        stakes={"ante": 1, "bring_in": 2, "small_bet": 5}, players={1: 100, 3: 100, 6: "?"}
    )
    dealer.deal("1:Kd, 3:2c, 6:9h")
    assert labels(dealer) == ["Bring in 2", "Complete to 5"]
    dealer.key("b c c")
    assert dealer.view["betting"]["next"]["headline"] == "Deal fourth street"  # S3: no option
    dealer.show("1:Kd 4s, 3:2c 7d, 6:9h 9c")
    assert labels(dealer) == ["Check", "Bet 5", "Bet 10", "All-in for …"]
    dealer.key("r10 c f")
    dealer.show("1:Kd 4s Ks, 6:9h 9c 3s")
    dealer.key("r10 a20 c")
    dealer.show("1:Kd 4s Ks 5d, 6:9h 9c 3s Th")
    dealer.see(1, "Kd 4s Ks 5d 2h 3h Jc", down=False)
    dealer.see(6, "9h 9c 3s Th 9d 6h 6c", down=False)
    assert (paid(dealer), dealer.stacks) == ([("main pot", 6, "69")], {1: "67", 3: "97", 6: "69"})


def test_a_hand_whose_keys_never_catch_up_still_prompts_and_leaves_its_stacks_unknown():
    dealer = Dealer(stakes={"ante": 1, "bring_in": 2, "small_bet": 5}, players={1: 100, 3: 100})
    dealer.deal("1:Kd, 3:2c")
    dealer.key("b")
    dealer.show("1:Kd 4s, 3:2c 7d")
    assert (dealer.view["to_act"], dealer.view["betting_dropped"]) == (1, False)
    assert dealer.prompts[-1] == (4, "first-to-act", 1)
    dealer.muck(1, 3)
    dealer.tap("next-hand")
    assert dealer.stacks == {1: None, 3: None}


@pytest.mark.parametrize("short", [1, 3])
def test_a_bring_in_who_is_all_in_or_short(short):
    stakes = {"ante": 1, "bring_in": 5, "small_bet": 15}
    dealer = table_for("stud", {1: short, 2: 100, 3: 100}, stakes=stakes)
    dealer.tap_in("1:2c, 2:Kd, 3:9h")
    if short > 1:
        dealer.key("b")
    assert (turn(dealer), labels(dealer)[0]) == ((2, "5", "15"), "Fold")


def test_an_illegal_action_waits_for_the_dealer_and_the_floor_can_allow_it():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500), "no-limit")
    dealer.tap("act", seat=3, says="raise", amount=1500)
    dispute = dealer.view["betting"]["dispute"]
    assert [key["label"] for key in dispute["keys"]] == [
        "Raise to 20",
        "The floor lets it stand",
        "Cancel",
    ]
    assert (dealer.announced("ruling")[0]["rule"], turn(dealer)[0]) == ("N1", 3)
    dealer.tap("resolve", how="floor")
    assert turn(dealer) == (1, "10", "25")
    dealer.tap("undo")
    dealer.tap("resolve", how="as-ruled")
    assert turn(dealer) == (1, "15", "30")


def test_out_of_turn():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500))
    dealer.tap("act", seat=4, says="raise")
    assert dealer.view["betting"]["dispute"]["rule"] == "A9"
    dealer.tap("resolve", how="cancel")
    dealer.key("c")
    dealer.tap("fold", seat=1)
    dealer.tap("resolve", how="as-ruled")
    assert (turn(dealer)[0], dealer.seat(1)["status"]) == (4, "folded")


@pytest.mark.parametrize(
    ("stacks", "values", "first_turn"),
    [
        pytest.param(
            (999, 60), {"betting": "no-limit"}, ("100", "200", "999"), id="D2 a short blind"
        ),
        pytest.param(
            (999, 60), {"betting": "pot-limit"}, ("100", "200", "350"), id="N5 counts in full"
        ),
        pytest.param(
            (999, 999),
            {"betting": "pot-limit", "rules": {"small_blind_counts_as_big": True}},
            ("100", "200", "400"),
            id="N5 the small blind as a big one",
        ),
    ],
)
def test_blinds(stacks, values, first_turn):
    stakes = {"small_blind": 50, "big_blind": 100}
    dealer = table_for("omaha", {1: stacks[0], 2: stacks[1], 3: 999}, stakes=stakes, **values)
    now = dealer.view["betting"]["turn"]
    assert (now["call"], now["least"], now["most"]) == first_turn


def test_a_short_big_blind_pays_the_blind_before_the_tables_ante():
    stakes = {"small_blind": 50, "big_blind": 100, "big_blind_ante": 100}
    dealer = table_for("holdem", {1: 999, 2: 150, 3: 999}, "pot-limit", stakes=stakes)
    dealer.key("c")
    assert (dealer.view["betting"]["bets"]["2"], dealer.view["betting"]["pot"]) == ("100", "300")


def test_the_pot_is_shown_only_in_pot_limit_or_by_choice():
    for values, pot in (({}, None), ({"show_pot": True}, "25")):
        dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500), **values)
        dealer.key("c")
        assert dealer.view["betting"]["pot"] == pot


def test_a_straddle_is_live_last_and_no_raise():
    stakes = {"small_blind": 1, "big_blind": 2}
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 500), "no-limit", stakes=stakes)
    dealer.tap("straddle")
    assert (turn(dealer), dealer.view["prompt"]["rule"]) == ((4, "4", "8"), "D8")
    dealer.key("c c c")
    assert turn(dealer) == (3, "0", "8")
    with pytest.raises(RefusedError, match="no straddle"):
        table_for("holdem", dict.fromkeys((1, 2, 3), 500)).tap("straddle")


def test_the_cap_stays_once_reached_three_handed():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500))
    dealer.key("r20 r30 r40 f")
    assert turn(dealer) == (1, "10", None)


def test_a_draw_game():
    dealer = table_for("27-single-draw", {1: 100, 2: 100}, "no-limit")
    dealer.key("c x")
    assert labels(dealer)[:2] == ["Pat", "Draws 1"]
    dealer.key("d1 d0 x r30 c")
    assert dealer.view["betting"]["next"]["seat"] == 2
    dealer.tap_in("1:As 5h 4d 3c 2c, 2:Kd Qs Jh 9s 8s")
    assert paid(dealer) == [("main pot", 2, "80")]


@pytest.mark.parametrize(("house", "winner"), [("roberts", 2), ("tda", 1)])
def test_studs_odd_chip_goes_by_card(house, winner):
    stakes = {"ante": 1, "bring_in": 2, "small_bet": 5}
    dealer = table_for("stud", dict.fromkeys((1, 2, 3), 100), stakes=stakes, house=house)
    dealer.tap_in("1:9s, 2:9h, 3:Qd")
    dealer.key("b f c")
    for cards in ("1:8d, 2:8c", "1:7d, 2:7c", "1:6d, 2:6c"):
        dealer.tap_in(cards)
        dealer.key("x x")
    dealer.key("x x")
    dealer.tap_in("1:5h 2s 2h, 2:5s As 3h")
    assert ("main pot", winner, "4") in paid(dealer)


@pytest.mark.parametrize(("hand", "notes"), [("As Ks", 1), ("Ks Ts", 0)])
def test_checking_the_nuts_last_on_the_river_goes_to_the_floor(hand, notes):
    dealer = table_for("holdem", {1: 100, 2: 100}, house="tda")
    dealer.key("c x x x x x x x")
    dealer.tap_in(f"0:Qs 7s 2s 9d 4h, 1:4c 4d, 2:{hand}")
    assert len(dealer.announced("floor-note")) == notes


def test_in_a_tournament_an_all_in_turns_every_hand_up():
    dealer = table_for("holdem", {1: 100, 2: 50}, "no-limit", house="tda")
    dealer.key("a c")
    assert dealer.view["betting"]["next"]["rule"] == "P5"


@pytest.mark.parametrize(("house", "seconds"), [("roberts", 60), ("tda", 30)])
def test_the_clock(house, seconds):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500), house=house)
    dealer.key("c")
    dealer.tap("clock")
    assert dealer.view["clock"]["seconds"] == seconds
    dealer.wait(seconds + 1)
    assert dealer.view["clock"] == {"seconds": 0, "why": "seat 1's hand is dead", "rule": "A13"}
    dealer.key("f")
    assert dealer.view["clock"] is None


@pytest.mark.parametrize(
    ("house", "actions", "allowed"),
    [
        ("roberts", "f", True),
        ("roberts", "f f", False),
        ("tda", "f f", True),
        ("tda", "f c", False),
        ("tda", "f f f", False),
    ],
)
def test_a_misdeal_until_there_is_substantial_action(house, actions, allowed):
    dealer = table_for("holdem", dict.fromkeys(range(1, 7), 500), house=house)
    before = dealer.view
    dealer.key(actions)
    if not allowed:
        with pytest.raises(RefusedError, match="M1"):
            dealer.tap("misdeal")
    dealer.tap("misdeal", floor=not allowed)
    assert dealer.view == before | {"can_undo": True, "turn": "1.1/1"}


def test_a_side_pot_with_no_low_goes_whole_to_its_high():
    dealer = table_for("omaha8", {1: 20, 2: 20, 3: 10})
    dealer.key("c r20 c")
    dealer.tap_in("0:2c 5d 8h Ks Qd, 3:Ac 3d 9s 9h, 1:Kh Kd Jc Jd, 2:Qs Qh Tc Td")
    assert paid(dealer) == [("side pot 1", 1, "20"), ("main pot", 1, "15"), ("main pot", 3, "15")]


def test_a_ruling_is_withdrawn_when_its_player_leaves_before_the_hand():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500))
    dealer.tap("act", seat=3, says="check")
    dealer.tap("seat", seat=3, do="leave")
    assert dealer.view["betting"]["dispute"] is None


@pytest.mark.parametrize(("action", "bet"), [({"says": "check"}, None), ({"chips": [500]}, "5")])
def test_the_floor_can_let_a_player_stay_in_for_less(action, bet):
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3), 500))
    dealer.tap("act", seat=3, **action)
    dealer.tap("resolve", how="floor")
    assert dealer.view["betting"]["bets"].get("3") == bet
    dealer.key("c x")
    assert (dealer.view["street"], turn(dealer)[0]) == (2, 1)


def test_the_wrong_bring_in_stands_if_the_floor_says_so():
    dealer = table_for(
        "stud", dict.fromkeys((1, 2, 3), 100), stakes={"bring_in": 2, "small_bet": 5}
    )
    dealer.tap_in("1:2c, 2:3d, 3:9h")
    dealer.tap("act", seat=2, says="bring-in")
    assert dealer.view["betting"]["dispute"]["rule"] == "S6"
    dealer.tap("resolve", how="floor")
    assert turn(dealer) == (3, "2", "5")


def test_a_dead_small_blind_counts_in_the_pot_limit_maximum():
    stakes = {"small_blind": 100, "big_blind": 200}
    dealer = table_for("omaha", dict.fromkeys((1, 2, 3, 4, 5), "?"), "pot-limit", stakes=stakes)
    dealer.tap("next-hand", dealt=True)
    dealer.tap("seat", seat=2, do="leave")
    assert (dealer.badged("small blind"), dealer.view["betting"]["turn"]["most"]) == ([], "700")


@pytest.mark.parametrize(("players", "least"), [((1, 2), "60"), ((1, 2, 3), None)])
def test_in_a_tournament_only_the_last_two_play_uncapped(players, least):
    dealer = table_for("holdem", dict.fromkeys(players, 500), house="tda")
    dealer.key("f" * (len(players) - 2) + " r20 r30 r40 r50")
    assert turn(dealer)[2] == least


def test_two_identical_cards_void_the_hand_and_the_bets_go_back():
    dealer = table_for("holdem", {1: 100, 2: 100})
    dealer.key("r20 c r10 c")
    dealer.tap_in("0:Kd 4s 9h, 1:Kd")
    assert dealer.view["prompt"]["rule"] == "M3"
    dealer.tap("misdeal")
    assert (dealer.view["hand"], dealer.stacks) == (1, {1: "90", 2: "95"})  # blinds posted afresh


@pytest.mark.parametrize(
    ("betting", "killer"), [("c x x x x x x x", []), ("r20 c r10 c r20 c x x", [1])]
)
def test_a_scoop_of_five_big_bets_posts_a_kill(betting, killer):
    dealer = table_for("omaha8", {1: 500, 2: 500}, rules={"kill": "full"})
    dealer.key(betting)
    dealer.tap("fold", seat=2)
    dealer.tap("next-hand")
    assert dealer.badged("kill") == killer


def test_pots_that_are_awarded_before_the_draws_are_keyed_leave_the_stacks_known():
    dealer = table_for("badugi", {1: 10, 2: 5})
    dealer.tap("award", high=[2])
    assert dealer.stacks == {1: "5", 2: "10"}


def test_a_ruling_on_an_absent_players_early_action_does_not_revive_the_hand():
    dealer = table_for("holdem", dict.fromkeys((1, 2, 3, 4), 200), "no-limit", house="tda")
    dealer.tap("seat", seat=4, do="sit-out")
    dealer.tap("act", seat=4, says="raise", amount=5000)
    dealer.tap("resolve", how="as-ruled")
    dealer.tap("act", seat=3, says="call")
    assert (dealer.view["betting"]["dispute"], dealer.view["to_act"]) == (None, 1)


def test_an_absent_player_posts_a_bring_in_that_takes_the_last_chips():
    stakes = {"ante": 1, "bring_in": 4, "small_bet": 4}
    dealer = table_for("stud", {1: 100, 2: 3, 3: 100}, house="tda", stakes=stakes)
    dealer.tap("seat", seat=2, do="sit-out")
    dealer.tap_in("1:Kd, 2:2h, 3:9c")
    dealer.key("c f")
    assert dealer.stacks == {1: "99", 2: "0", 3: "104"}
