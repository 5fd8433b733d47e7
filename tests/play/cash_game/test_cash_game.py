"""A 1/3 game with the button at seat 4, in both ways of keying."""

import tomllib
from decimal import Decimal

import pytest

from tableside.histories.audit import audit
from tableside.histories.phh import parse_hand
from tableside.histories.writing import as_toml
from tableside.journal.writer import Journal
from tableside.play.lineup import Lineup
from tableside.play.taps import RefusedError
from tableside.rules.open_face import ROWS
from tableside.rules.sightings import Passage
from tableside.settings.file import SettingsError, check_settings
from tests.support import Dealer

RAKE = {"percent": 10, "cap": 5, "jackpot": 1, "jackpot_from": 20}
OPTIONS = dict.fromkeys(("tips", "chop", "more_straddles", "bomb_pots", "run_twice"), True)
BOARD_ZONE = {"board": [(0.4, 0.4), (0.6, 0.4), (0.6, 0.6)]}
both_ways = pytest.mark.parametrize("keying", ["every-action", "bets-only"])


def cash_table(keying="every-action", **values):
    usual = {"game": "holdem", "betting": "no-limit", "keying": keying, "camera": False}
    usual |= {"players": dict.fromkeys((1, 2, 3, 4), 100), "rake": RAKE}
    return Dealer(**usual | {"stakes": {"small_blind": 1, "big_blind": 3}} | values)


def watched_table(keying="every-action"):
    dealer = cash_table(keying, camera=True, more=BOARD_ZONE)
    for seat in (1, 2, 3, 4):
        dealer.see(seat)
    dealer.wait(3)
    return dealer


def stacks(dealer):
    return [int(stack) for stack in dealer.stacks.values()]


def exported(dealer):
    return tomllib.loads(as_toml(dealer.announced("history")[-1]["phh"]), parse_float=Decimal)


def audits_as_paid(dealer):
    history = parse_hand(exported(dealer))
    verdict = audit(history)
    by_seat = sorted(zip(exported(dealer)["seats"], verdict.stacks or (), strict=False))
    paid = [history.money(stack) for _, stack in by_seat]
    return (verdict.problems, paid) == ((), stacks(dealer))


def fold(dealer, *seats):
    for seat in seats:
        dealer.tap("fold", seat=seat)


def bet(dealer, seat, total, says="raise"):
    dealer.tap("act", seat=seat, says=says, amount=total and 100 * total)


def call(dealer, *seats):
    for seat in seats if dealer.view["keying"] == "every-action" else ():
        dealer.tap("act", seat=seat, says="call")


def all_in_on_the_flop(dealer, flop=lambda dealer: dealer.tap_in("0:Kd 8s 2c")):
    """Seats 2 and 3 put in 100 each, and seat 1 its small blind."""
    call(dealer, 3)
    fold(dealer, 4, 1)
    call(dealer, 2)
    flop(dealer)
    bet(dealer, 2, None, "all-in")
    call(dealer, 3)


@both_ways
def test_a_pot_of_45_pays_40_and_an_uncalled_bet_is_not_raked(keying):
    dealer = cash_table(keying)
    bet(dealer, 3, 22)
    fold(dealer, 4, 1)
    call(dealer, 2)
    dealer.tap_in("0:Kd 8s 2c")
    assert (dealer.view["pots"][0]["amount"], dealer.view["drop"]["rake"]) == ("45", "4")
    bet(dealer, 2, 70)
    fold(dealer, 3)
    result = dealer.view["result"]
    assert (result["won"], result["drop"]) == ({"2": "40"}, {"rake": "4", "jackpot": "1"})
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 118, 78, 100], True)
    problems = audit(parse_hand(exported(dealer) | {"_drop": {"rake": 5, "jackpot": 1}})).problems
    assert [problem.rule for problem in problems] == ["P10"]
    dealer.tap("undo")
    assert [each["rake"] for each in dealer.announced("drop")] == ["4", "0"]


@pytest.mark.parametrize(
    ("values", "won"),
    [
        pytest.param({}, "41", id="no flop, no drop"),
        pytest.param({"rake": RAKE | {"no_flop_no_drop": False}}, "36", id="every hand"),
        pytest.param({"rake": RAKE | {"no_flop_no_drop": False}, "house": "tda"}, "41", id="tda"),
    ],
)
def test_a_hand_that_ends_before_the_flop(values, won):
    dealer = cash_table(**values)
    dealer.key("r20 f f r60 f")
    assert (dealer.view["result"]["won"], audits_as_paid(dealer)) == ({"2": won}, True)


@pytest.mark.parametrize(
    ("rake", "message"),
    [({"percent": 110}, "0 to 100"), ({"cap": 5}, "needs the percent"), ({"capp": 5}, "mean cap")],
)
def test_a_wrong_rake_is_explained(rake, message):
    with pytest.raises(SettingsError, match=message):
        check_settings({"rake": rake}, "table.toml")


@both_ways
def test_a_tip_leaves_the_stack_whenever_it_is_keyed(keying):
    dealer = cash_table(keying)
    dealer.tap("tip", seat=4, amount=100)
    bet(dealer, 3, 10)
    dealer.tap("tip", seat=3, amount=200)
    fold(dealer, 4, 1, 2)
    assert audits_as_paid(dealer)
    dealer.tap("tip", seat=3, amount=300)
    for seat, amount, why in ((3, 50_000, "has only 99"), (7, 100, "No one is in")):
        with pytest.raises(RefusedError, match=why):
            dealer.tap("tip", seat=seat, amount=amount)
    assert stacks(dealer) == [99, 97, 99, 99]
    dealer.tap("next-hand")
    assert (dealer.announced("hand")[-1]["tips"], stacks(dealer)) == ("6", [99, 96, 96, 99])


@both_ways
def test_the_blinds_chop_with_no_rake_and_the_button_moves(keying):
    dealer = cash_table(keying, rake=RAKE | {"no_flop_no_drop": False, "jackpot_from": 0})
    with pytest.raises(RefusedError, match="Seat 3 is still in"):
        dealer.tap("chop")
    fold(dealer, 3, 4)
    dealer.tap("chop")
    assert (dealer.view["result"]["won"], dealer.view["to_act"]) == ({"1": "1", "2": "3"}, None)
    assert dealer.view["prompt"] is None
    assert (stacks(dealer), audits_as_paid(dealer)) == ([100] * 4, True)
    with pytest.raises(RefusedError, match="have chopped"):
        bet(dealer, 1, 10)
    dealer.tap("undo")
    bet(dealer, 1, 10)
    with pytest.raises(RefusedError, match="before anyone has called or raised"):
        dealer.tap("chop")
    dealer.tap("undo")
    dealer.tap("chop")
    dealer.tap("next-hand")
    assert (dealer.badged("button"), stacks(dealer)) == ([1], [100, 99, 97, 100])


@both_ways
def test_a_chop_needs_no_fold_keyed_if_the_camera_saw_them(keying):
    dealer = watched_table(keying)
    dealer.muck(3, 4, 1)
    dealer.tap("chop")
    assert (stacks(dealer), audits_as_paid(dealer)) == ([100] * 4, True)
    dealer.muck(2)
    dealer.wait(5)
    assert (dealer.view["hand"], dealer.badged("button")) == (2, [1])


@pytest.mark.parametrize("command", [{"type": "chop"}, {"type": "bomb-pot", "amount": 500}])
def test_a_tournament_refuses(command):
    with pytest.raises(RefusedError, match="tournament"):
        cash_table(house="tda", players={1: 100, 2: 100}).tap(**command)


@pytest.mark.parametrize(
    ("taps", "turn"),
    [
        pytest.param([{"seat": 5}], (1, "5", "12"), id="the button"),
        pytest.param([{"amount": 1000}], (4, "10", "20"), id="another size"),
        pytest.param([{}, {}], (5, "12", "24"), id="a re-straddle"),
        pytest.param([{}, {"seat": 5, "amount": 1500}], (1, "14", "30"), id="then the button"),
        pytest.param([{}, {}, {"seat": 4, "on": False}], (4, "6", "12"), id="one taken off"),
        pytest.param([{}, {}, {"on": False}], (3, "3", "6"), id="all taken off"),
    ],
)
def test_left_of_the_last_straddle_opens(taps, turn):
    dealer = cash_table(players=dict.fromkeys(range(1, 6), 100))
    for tap in taps:
        dealer.tap("straddle", **tap)
    view = dealer.view
    assert (view["to_act"], view["to_call"], view["betting"]["turn"]["least"]) == turn
    assert view["prompt"]["seat"] == turn[0]


@pytest.mark.parametrize(
    ("taps", "why"),
    [
        ([{"seat": 4}], "Only seat 3 or 5"),
        ([{"amount": 300}], "more than the big blind"),
        ([{"amount": 650}], "do not play"),
        ([{"amount": 20_000}], "has only 100"),
        ([{}, {"amount": 1100}], "at least double: 12"),
        ([{"seat": 5}, {}], "No seat is left"),
    ],
)
def test_a_straddle_is_refused(taps, why):
    dealer = cash_table(players=dict.fromkeys(range(1, 6), 100))
    for tap in taps[:-1]:
        dealer.tap("straddle", **tap)
    with pytest.raises(RefusedError, match=why):
        dealer.tap("straddle", **taps[-1])


def test_each_straddler_keeps_the_option_and_an_older_checkpoint_keeps_its_straddle():
    dealer = cash_table()
    dealer.tap("straddle")
    dealer.tap("straddle")
    dealer.key("c c c")
    assert (dealer.view["to_act"], dealer.view["to_call"]) == (4, "0")
    assert len(Lineup.model_validate({"variant": "limit holdem", "straddle": True}).straddles) == 1


@both_ways
def test_a_bomb_pot_with_two_boards_and_a_short_stack(keying):
    dealer = cash_table(keying, players={1: 5, 2: 100, 3: 100, 4: 100})
    dealer.tap("bomb-pot", amount=1000, boards=2)
    assert [pot["amount"] for pot in dealer.view["pots"]] == ["20", "15"]
    dealer.tap_in("0:Kd 8s 2c")
    dealer.tap_in_second_board("Qd Jd 3h")
    assert dealer.view["to_act"] == 2
    bet(dealer, 2, 20)
    call(dealer, 3)
    fold(dealer, 4)
    for first, second in (("4h", "9c"), ("Td", "3s")):
        dealer.tap_in(f"0:{first}")
        dealer.tap_in_second_board(second)
        call(dealer, 2, 3)
    dealer.tap_in("1:Ks Kh, 2:Qs Qh, 3:8h 8d")
    assert dealer.view["result"]["won"] == {"1": "7", "2": "34", "3": "28"}
    assert (stacks(dealer), audits_as_paid(dealer)) == ([7, 104, 98, 90], True)
    dealer.tap("next-hand")
    assert (dealer.view["bomb_pot"], dealer.badged("big blind")) == (None, [3])


@both_ways
@pytest.mark.parametrize("places", [(3, 4), (0, 1)])
def test_each_run_wins_half_and_the_first_the_odd_chip(keying, places):
    dealer = cash_table(keying)
    with pytest.raises(RefusedError, match="only when an all-in"):
        dealer.tap("run-twice")
    all_in_on_the_flop(dealer)
    dealer.tap("run-twice")
    dealer.tap_in("2:As Ah, 3:Qs Qh, 0:4h 9d")
    assert dealer.view["betting"]["next"]["headline"] == "Deal the second run"
    for place, card in zip(places, ("Qd", "3c"), strict=True):
        dealer.tap("set-card", seat=0, run=2, place=place, card=card)
    result = dealer.view["result"]
    assert result["headline"] == "Seat 2 wins the first run, seat 3 the second"
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 98, 97, 100], True)
    problems = audit(parse_hand(exported(dealer) | {"_second_board": "5c6c7cQd3c"})).problems
    assert [problem.rule for problem in problems] == ["P11"]


@both_ways
def test_the_dealer_awards_each_run_through_a_restart(keying, tmp_path):
    dealer = cash_table(keying, journal=(journal := Journal(tmp_path)))
    all_in_on_the_flop(dealer)
    dealer.tap("run-twice")
    dealer.tap("award", high=[3])
    journal.close()
    dealer = cash_table(keying, journal=(journal := Journal(tmp_path)))
    award = dealer.view["betting"]["award"]
    assert (award["pot"], award["amount"]) == ("main pot, second run", "97")
    dealer.tap("award", high=[2, 3])
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 49, 146, 100], True)
    journal.close()


@both_ways
@pytest.mark.parametrize("keyed_late", [False, True])
def test_the_camera_follows_a_second_run(keying, keyed_late):
    dealer = watched_table(keying)
    all_in_on_the_flop(dealer, lambda dealer: dealer.see("board", "Kd 8s 2c", down=False))
    dealer.see(2, "As Ah", down=False)
    dealer.see(3, "Qs Qh", down=False)
    if not keyed_late:
        dealer.tap("run-twice")
    for more in ("4h", "4h 9d", "4h 9d Qd", "4h 9d Qd 3c"):
        dealer.see("board", f"Kd 8s 2c {more}", down=False)
    if keyed_late:
        dealer.tap("run-twice")
    dealer.wait(1)
    assert (stacks(dealer), audits_as_paid(dealer)) == ([99, 98, 97, 100], True)


@pytest.mark.parametrize(
    ("turns", "second_row"), [("4h 9c", ()), ("9c 4h", (3, 4, 5, 6))], ids=["order", "rows"]
)
def test_the_camera_follows_two_boards_with_nothing_else_keyed(turns, second_row):
    dealer = cash_table(camera=True, more=BOARD_ZONE)
    dealer.tap("bomb-pot", amount=1000, boards=2)
    for seat in (1, 2, 3, 4):
        dealer.see(seat)
    dealer.wait(3)
    assert (dealer.prompts, dealer.view["status"]) == ([], "Bomb pot: deal both flops")
    flops = "Kd 8s 2c Qd Jd 3h"
    dealer.see("board", flops[:8], down=False)
    dealer.see("board", flops, down=False)
    dealer.see("board", f"{flops} {turns}", down=False, second_row=second_row)
    dealer.see("board", f"{flops} {turns} Td 3s", down=False)
    dealer.muck(3, 4)
    dealer.see(1, "Ks Kh", down=False)
    dealer.see(2, "Qs Qh", down=False)
    assert dealer.cards(0) == ["Kd", "8s", "2c", "4h", "Td"]
    assert dealer.prompts == [(street, "first-to-act", 1) for street in (2, 3, 4)]
    assert dealer.view["result"]["headline"] == "Seat 1 wins the first board, seat 2 the second"


@pytest.mark.parametrize(("game", "won"), [("omaha5", {"2": "6"}), ("big-o", {"1": "3", "2": "3"})])
def test_five_card_omaha_plays_exactly_two(game, won):
    dealer = cash_table(game=game, betting="pot-limit", players={1: 100, 2: 100})
    dealer.key("c x x x x x x x")
    dealer.tap_in("0:Kd 8d 2d 4d 9s, 1:Ad 3s Qc Jc Tc, 2:5d 6d Qh Jh Th")
    assert (dealer.view["result"]["won"], audits_as_paid(dealer)) == (won, True)


@both_ways
def test_pot_is_an_action_and_may_be_rounded_up(keying):
    stakes = {"small_blind": 1, "big_blind": 2, "round_pot_to": 5}
    dealer = cash_table(keying, game="omaha", betting="pot-limit", stakes=stakes)
    bet(dealer, 3, None, "pot")
    bet(dealer, 4, None, "pot")
    assert [action["total"] for action in dealer.view["actions"]] == ["10", "35"]
    fold(dealer, 1, 2, 3)
    assert audits_as_paid(dealer)


@pytest.mark.parametrize("ante", [0, 1])
def test_spread_limit_stud(ante):
    stakes = {"least_bet": 1, "most_bet": 5, "ante": ante}
    dealer = cash_table(game="stud", betting="spread-limit", stakes=stakes, players={1: 50, 2: 50})
    dealer.tap_in("1:Kd, 2:4c")
    dealer.key("r3")
    turn = dealer.view["betting"]["turn"]
    assert (turn["least"], turn["most"], turn["rule"]) == ("6", "8", "N7")
    dealer.key("r8 f")
    assert (stacks(dealer), audits_as_paid(dealer)) == ([53 + ante, 47 - ante], True)
    dealer.tap("next-hand")
    dealer.tap_in("1:Kd, 2:4c")
    dealer.key("b f")
    assert (stacks(dealer), exported(dealer)["hand"], audits_as_paid(dealer)) == ([53, 47], 2, True)


def test_changing_the_game_keeps_the_structure_where_the_game_allows_it():
    dealer, titles = cash_table(), []
    for game in ("omaha", "razz", "Big O", "pot-limit holdem", "omaha5"):
        dealer.tap("game", game=game)
        titles.append(dealer.view["title"])
    assert titles == [
        *("Omaha, no-limit", "Razz", "Big O, no-limit"),
        *("Hold'em, pot-limit", "Five-card Omaha, pot-limit"),
    ]


def test_a_house_sees_only_the_keys_that_it_has_turned_on():
    for options in ({}, OPTIONS):
        dealer = cash_table(options=options)
        assert any(dealer.view["offers"].values()) == bool(options)
        fold(dealer, 3, 4)
        assert dealer.view["offers"]["chop"] == bool(options)


def test_open_face_keeps_score_and_moves_the_stacks():
    def play(winner, loser):
        hands = {
            winner: "2s 3s 4d,5s 5h 7s 8s Td,9s 9h Js Qs Kd",
            loser: "As Ah Ac,2h 3h 4h 6c 7c,8c 9c Jc Qc 2d",
        }
        for seat, rows in hands.items():
            for row, cards in zip(ROWS, rows.split(","), strict=True):
                for place, card in enumerate(cards.split()):
                    dealer.tap("set-card", seat=seat, row=row, place=place, card=card)

    def scores():
        return [seat["score"] for seat in dealer.view["seats"] if seat["seated"]]

    dealer = cash_table(game="ofc", stakes={"point": 5}, players={1: 100, 2: 50})
    play(1, 2)
    assert (scores(), stacks(dealer)) == ([6, -6], [130, 20])
    dealer.tap("next-hand")
    play(1, 2)
    assert (scores(), stacks(dealer)) == ([12, -12], [150, 0])
    dealer.tap("seat", seat=2, do="leave")
    dealer.tap("seat", seat=2, do="sit-in", amount=8000)
    dealer.tap("next-hand")
    assert (scores(), stacks(dealer)) == ([12, 0], [150, 80])


def test_running_it_twice_shows_that_a_short_stack_called_all_in():
    dealer = cash_table("bets-only", players={1: 100, 2: 20, 3: 100})
    bet(dealer, 3, 30)
    fold(dealer, 1)
    dealer.tap("run-twice")
    assert (stacks(dealer), dealer.view["second_board"]["shared"]) == ([99, 0, 80], 0)


@both_ways
def test_a_bomb_pots_second_hole_cards_do_not_start_another_hand(keying):
    dealer = cash_table(keying, camera=True, more=BOARD_ZONE)
    dealer.tap("bomb-pot", amount=1000)
    for seat in (1, 2, 3, 4) * 2:
        dealer.see(seat, passage=Passage.DEALT)
    dealer.see("board", "Kd 8s 2c", down=False)
    bet(dealer, 1, 20)
    fold(dealer, 2, 3, 4)
    assert (dealer.view["hand"], stacks(dealer)) == (1, [125, 90, 90, 90])
