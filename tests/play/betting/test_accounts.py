"""Stacks as running accounts, and changes that wait for the next hand dealt."""

from contextlib import closing

import pytest

from tableside.journal.writer import Journal
from tableside.play.events import SetStakes
from tableside.play.taps import RefusedError
from tableside.settings.values import Settings
from tests.support import Dealer, table_for

FOUR = {1: 500, 2: 500, 3: 90, 4: 500}
STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
HIGHER = {"small_blind": 10, "big_blind": 20}


def no_limit(actions="", players=FOUR, **values):
    dealer = table_for("holdem", players, "no-limit", **values)
    dealer.key(actions)
    return dealer


def seat(dealer, number, does, chips=None, **fields):
    dealer.tap("seat", seat=number, do=does, amount=chips and 100 * chips, **fields)


def carried(dealer):
    """The stacks that the next hand is dealt with."""
    dealer.tap("next-hand")
    stacks = {number: dealer.table.hand.lineup.stack_of(number) for number in dealer.stacks}
    return {number: stack and stack // 100 for number, stack in stacks.items()}


def configure(dealer, **changes):
    hand = dealer.table.hand
    values = (hand.lineup.next_settings or hand.settings).model_dump()
    dealer.table.configure(Settings(**values | changes))


@pytest.mark.parametrize(("total", "difference"), [(83, "-7"), (120, "30")])
def test_an_all_in_for_a_counted_total_outranks_the_record(total, difference):
    dealer = no_limit(f"a{total}")
    assert (dealer.view["to_call"], dealer.stacks[3]) == (str(total), "0")
    (count,) = dealer.announced("count")
    assert (count["seat"], count["recorded"], count["difference"]) == (3, "90", difference)


def test_chips_beyond_the_record_are_ruled_as_they_lie():
    dealer = no_limit()
    dealer.tap("act", seat=3, chips=[10_000])
    dealer.tap("resolve", how="as-ruled")
    assert (dealer.view["to_call"], dealer.stacks[3]) == ("10", None)


def test_a_count_in_a_hand_is_of_the_chips_behind_and_they_play():
    dealer = no_limit("r30")
    seat(dealer, 3, "stack", 53)
    dealer.key("r200 f f c")
    dealer.tap("award", high=[3])
    assert carried(dealer) == {1: 495, 2: 490, 3: 181, 4: 417}
    assert dealer.announced("history")[-1]["phh"]["starting_stacks"][2] == "83"


def test_a_count_answers_the_ruling_that_asked_for_it():
    dealer = no_limit(players=FOUR | {3: "?"})
    dealer.tap("act", seat=3, says="all-in")
    seat(dealer, 3, "stack", 83)
    assert dealer.view["to_call"] == "83"


def test_after_the_pot_is_paid_players_are_counted_leave_move_and_sit_in():
    dealer = no_limit("r30 f f f")
    seat(dealer, 3, "stack", 104)
    seat(dealer, 1, "leave")
    seat(dealer, 1, "sit-in", 200)
    seat(dealer, 2, "move", other=6)
    assert dealer.view["leavers"] == {"1": "495"}
    assert carried(dealer) == {1: 200, 3: 104, 4: 500, 6: 490}


def test_a_player_may_leave_once_folded_and_not_before():
    dealer = no_limit("c f")
    with pytest.raises(RefusedError, match="still in this hand"):
        seat(dealer, 3, "leave")
    seat(dealer, 4, "leave")
    dealer.key("f x x f")
    assert carried(dealer) == {1: 495, 2: 515, 3: 80}


def test_an_abandoned_hand_leaves_known_all_who_could_put_in_or_win_no_more():
    dealer = no_limit("a f c f")
    assert "seats 1 and 3 will have to be counted" in dealer.view["next_hand_costs"]
    assert carried(dealer) == {1: None, 2: 490, 3: None, 4: 500}


def test_a_side_pot_that_was_awarded_settles_its_loser():
    dealer = no_limit("a a f c")
    dealer.tap("award", high=[2])
    assert carried(dealer) == {1: 495, 2: None, 3: None, 4: 0}


def test_a_keyed_fold_stays_known_when_the_cards_outrun_the_keys():
    dealer = no_limit("c f f")
    dealer.tap_in("0:2d 7s 9h")
    assert carried(dealer) == {1: 495, 2: None, 3: None, 4: 500}


def test_a_void_gives_the_bets_back_and_keeps_rebuys_and_counts():
    dealer = no_limit("r30 c")
    seat(dealer, 3, "stack", 50)
    seat(dealer, 4, "rebuy", 100)
    dealer.tap("misdeal", floor=True)
    assert carried(dealer) == {1: 500, 2: 500, 3: 80, 4: 600}


def cards_only():
    dealer = Dealer(stakes=STUD, players={1: 100, 3: 100, 5: 100})
    dealer.deal("1:Kd, 3:2c, 5:9h")
    dealer.show("1:Kd 4s, 3:2c 7d, 5:9h 3s")
    return dealer


def test_a_count_holds_once_its_player_is_out_or_the_hand_is_won():
    dealer = cards_only()
    dealer.muck(5)
    seat(dealer, 5, "stack", 97)
    dealer.muck(3)
    seat(dealer, 1, "stack", 111)
    seat(dealer, 1, "rebuy", 50)
    seat(dealer, 3, "rebuy", 50)
    assert carried(dealer) == {1: 161, 3: None, 5: 97}


def test_a_count_is_out_of_date_once_unkeyed_betting_has_followed_it():
    dealer = cards_only()
    seat(dealer, 1, "stack", 90)
    assert dealer.stacks[1] == "90"
    dealer.show("1:Kd 4s 5s, 3:2c 7d 8d, 5:9h 3s 6c")
    assert dealer.stacks[1] is None


def test_a_rebuy_after_the_cards_are_dealt_does_not_play():
    dealer = Dealer(stakes=STUD, players={1: 100, 3: 4})
    dealer.deal("1:Kd, 3:2c")
    seat(dealer, 3, "rebuy", 100)
    assert (dealer.stacks[3], dealer.view["betting"]["turn"]["most"]) == ("103", "3")


@pytest.mark.parametrize("players", [{}, {1: "?", 3: "?"}])
def test_a_stack_made_known_by_an_all_in_is_carried_on(players):
    dealer = Dealer(stakes=STUD, players=players)
    dealer.deal("1:Kd, 3:2c")
    dealer.key("a4 f")
    dealer.tap("next-hand")
    assert (dealer.seat(1)["stack"], dealer.seat(3)["stack"]) == (None, "6")


def test_so_is_that_of_a_player_who_was_all_in_for_the_ante():
    dealer = Dealer(stakes=STUD)
    dealer.deal("1:Kd, 3:2c, 5:9h")
    dealer.tap("all-in", seat=1)
    dealer.key("b c")
    assert dealer.seat(1)["stack"] == "0"
    for number in (3, 5):
        dealer.tap("fold", seat=number)
    dealer.tap("next-hand")
    assert dealer.seat(1)["stack"] == "3"


def test_a_pot_waits_for_its_winner_though_the_cards_have_been_collected():
    dealer = Dealer(game="holdem", betting="no-limit", stakes=HIGHER, players={1: 100, 2: 100})
    dealer.show("1:, 2:")
    dealer.key("a c")
    for number in (1, 2):
        dealer.see(number, down=False)
    dealer.wait(1)
    dealer.tap("award", high=[2])
    assert dealer.stacks == {1: "0", 2: "200"}


def test_next_hand_with_nothing_dealt_is_no_hand():
    dealer = no_limit("f f f")
    dealer.tap("next-hand")
    before = dealer.view
    dealer.tap("next-hand")
    assert (dealer.view, len(dealer.announced("hand"))) == (before, 1)
    dealer.tap("undo")
    assert dealer.view["hand"] == 1


@pytest.mark.parametrize("slip", [{"type": "next-hand"}, {"type": "misdeal", "floor": True}])
def test_undo_reaches_back_over_restarts(tmp_path, slip):
    with closing(Journal(tmp_path)) as journal:
        dealer = no_limit("a f c f", journal=journal)
        pots = dealer.view["pots"]
        dealer.tap(**slip)
        dealer.tap("misdeal")
        no_limit(journal=journal)
        dealer = no_limit(journal=journal)
        dealer.tap("undo")
        dealer.tap("undo")
        assert dealer.view["pots"] == pots
        dealer.tap("award", high=[3])
        assert no_limit(journal=journal).stacks == {1: "410", 2: "490", 3: "190", 4: "500"}


@pytest.mark.parametrize("hands", [0, 1])
def test_a_level_sent_in_a_break_is_the_next_hands(hands):
    dealer = no_limit("f f f" * hands)
    dealer.tap("next-hand")
    dealer.tap("pause")
    dealer.table.submit(SetStakes(id="level", stakes=HIGHER))
    dealer.tap("pause", on=False)
    assert (dealer.view["to_call"], dealer.view["next_stakes"]) == ("20", None)


def test_a_misdeal_is_dealt_again_at_the_same_stakes():
    dealer = no_limit("c")
    dealer.table.submit(SetStakes(id="level", stakes=HIGHER))
    dealer.tap("misdeal")
    assert (dealer.view["to_call"], dealer.view["next_stakes"]) == (
        "10",
        {"label": None, "stakes": {"small_blind": "10", "big_blind": "20"}},
    )


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"stakes": HIGHER}, "to_call", "20"),
        ({"game": "omaha"}, "game", "omaha"),
        ({"house": "tda"}, "house", "tda"),
        ({"players": FOUR | {4: 7}}, "to_call", "7"),
    ],
)
def test_settings_saved_in_a_hand_wait_for_the_next(changes, key, value):
    dealer = no_limit("r30")
    before = dealer.view
    configure(dealer, **changes)
    assert all(dealer.view[part] == before[part] for part in ("stakes", "seats", "pots", key))
    dealer.key("f f f")
    assert carried(dealer)[3] == 105
    assert dealer.view[key] == value


@pytest.mark.parametrize("actions", ["", "r30"])
@pytest.mark.parametrize(("seats", "kept"), [(9, 9), (4, 7)])
def test_players_and_stacks_outlast_a_change_of_seats(actions, seats, kept):
    dealer = no_limit()
    seat(dealer, 7, "sit-in", 300)
    dealer.key(actions)
    stacks = dealer.stacks
    configure(dealer, seats=seats)
    assert dealer.stacks == stacks
    dealer.tap("next-hand")
    assert len(dealer.view["seats"]) == kept


@pytest.mark.parametrize(("game", "first"), [("stud", 2), ("razz", 1)])
def test_choosing_a_game_keeps_the_cards_that_were_tapped_in(game, first):
    dealer = Dealer(camera=False, players={1: 100, 2: 100})
    dealer.tap_in("1:Kd, 2:4c")
    dealer.tap("game", game=game)
    assert (dealer.cards(1), dealer.view["prompt"]["seat"]) == (["Kd"], first)
