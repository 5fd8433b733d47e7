"""Hands in which the dealer keys only the bets."""

import random
import tomllib
from decimal import Decimal

import pytest

from benchmarks.bets_only import compare, real_hands
from tableside.histories.audit import audit
from tableside.histories.phh import VARIANTS, parse_hand
from tableside.histories.writing import as_toml
from tableside.play.taps import RefusedError
from tableside.rules.cards import DECK
from tableside.rules.games import GAMES
from tableside.rules.sightings import Passage, View
from tests.histories.test_export import STAKES, exported, play_hand
from tests.panel.seated import Seated
from tests.support import Dealer, shared, table_for

FOUR = dict.fromkeys((1, 2, 3, 4), 500)  # seat 4 has the button, and seat 3 is first


def blind(betting="no-limit", game="holdem", players=FOUR, **values):
    return table_for(game, players, betting, keying="bets-only", **values)


def watched():
    board = {"board": [[0.4, 0.4], [0.6, 0.4], [0.6, 0.6]]}
    values = {"game": "holdem", "betting": "no-limit", "keying": "bets-only", "more": board}
    dealer = Dealer(players=FOUR, stakes={"small_blind": 5, "big_blind": 10}, **values)
    for seat in FOUR:
        dealer.see(seat)
    return dealer


def bet(dealer, seat, amount=None, **more):
    dealer.tap("act", seat=seat, says="raise", amount=amount and 100 * amount, **more)


def press(dealer, keys, label, **more):
    key = next(key for key in keys if key["label"] == label)
    dealer.tap(**{name: key[name] for name in key.keys() - {"label", "asks"}}, **more)


def story(dealer):
    """Inferred actions are in brackets."""
    told = (
        ("({seat} {text})" if a["inferred"] else "{seat} {text}").format_map(a)
        for a in dealer.view["actions"]
    )
    return ", ".join(told)


def test_a_seat_that_folds_after_a_raise_behind_it_had_called():
    dealer = blind()
    bet(dealer, 4, 40)
    for seat in (1, 2, 3):
        dealer.tap("fold", seat=seat)
    assert story(dealer) == "(3 calls 10), 4 raises to 40, 1 folds, 2 folds, 3 folds"
    assert dealer.stacks == {1: "495", 2: "490", 3: "490", 4: "525"}


def test_the_next_street_closes_a_round_and_a_short_call_makes_a_side_pot():
    dealer = blind(players=FOUR | {4: 25})
    bet(dealer, 3, 40)
    dealer.tap_in("0:2d 7s 9h")
    bet(dealer, 2, 50)
    dealer.tap("fold", seat=1)
    dealer.tap_in("0:Jc 3d, 4:As Ah, 2:Ks Kh, 3:Qs Qh")
    assert dealer.stacks == {1: "460", 2: "555", 3: "410", 4: "100"}
    fields = tomllib.loads(as_toml(dealer.announced("history")[-1]["phh"]), parse_float=Decimal)
    verdict = audit(parse_hand(fields))
    assert (verdict.problems, list(verdict.stacks)) == ((), fields["finishing_stacks"])
    marked = [n for n, action in enumerate(fields["actions"]) if action.endswith("# inferred")]
    assert marked == fields["_inferred"]
    assert len(marked) == 9


def test_a_bet_that_is_keyed_after_the_camera_saw_the_next_fold():
    dealer = watched()
    turn = dealer.view["turn"]
    dealer.muck(4)
    assert story(dealer) == "(3 calls 10), 4 folds"
    bet(dealer, 3, 30, turn=turn)
    assert story(dealer) == "3 raises to 30, 4 folds"
    assert dealer.announced("inferred")[-1]["withdrawn"][0]["text"] == "calls 10"


@pytest.mark.parametrize("hidden", [False, True], ids=["just after", "from under an arm"])
@pytest.mark.parametrize(("answer", "stack"), [("It called", 490), ("It folded first", 500)])
def test_a_fold_that_may_have_been_seen_late_is_asked_about(hidden, answer, stack):
    dealer = watched()
    dealer.see(3, view=View.COVERED if hidden else View.CLEAR)
    dealer.wait(2)
    bet(dealer, 4, 40)
    dealer.wait(5 * hidden)
    dealer.see(3, down=False, passage=Passage.MUCKED)
    question = dealer.view["question"]
    assert question["headline"] == "Did seat 3 call 10 in the first round before it folded?"
    dealer.muck(1, 2)
    assert (dealer.stacks[3], dealer.view["result"]["payouts"]) == ("500", [])
    press(dealer, question["keys"], answer)
    assert (dealer.stacks[3], dealer.stacks[4]) == (str(stack), str(1015 - stack))


def test_no_question_where_the_order_is_plain_or_costs_nothing():
    dealer = watched()
    bet(dealer, 4, 40)
    dealer.wait(3)
    dealer.muck(1, 3)
    dealer.see("board", "2d 7s 9h", down=False)
    dealer.wait(3)
    bet(dealer, 4, 50)
    dealer.muck(2)
    assert dealer.announced("ruling") == []
    assert dealer.stacks == {1: "495", 2: "460", 3: "490", 4: "555"}


def test_a_stud_seat_pays_for_every_street_that_it_was_dealt_into():
    dealer = blind(
        "limit", "stud", {1: 100, 2: 100, 3: 100}, stakes={"bring_in": 2, "small_bet": 10}
    )
    for cards in ("1:2c, 2:Kd, 3:9h", "1:3c, 2:4d, 3:8h", "1:7d, 2:5s, 3:Js"):
        dealer.tap_in(cards)
        bet(dealer, 2)
    dealer.tap("fold", seat=3)
    dealer.tap("fold", seat=1)
    assert dealer.stacks == {1: "80", 2: "140", 3: "80"}


def test_cards_that_come_back_were_not_folded():
    dealer = watched()
    bet(dealer, 3, 30)
    dealer.muck(4)
    dealer.see(4)
    dealer.see("board", "2d 7s 9h", down=False)
    assert dealer.view["pots"] == [{"amount": "120", "seats": [1, 2, 3, 4]}]


def test_a_bluff_that_is_called_and_mucked_goes_to_the_caller():
    dealer = watched()
    dealer.muck(3, 4)
    for board in ("2d 7s 9h", "2d 7s 9h Jc", "2d 7s 9h Jc 3d"):
        dealer.wait(3)
        dealer.see("board", board, down=False)
    bet(dealer, 1, 50)
    dealer.wait(3)
    dealer.muck(1)
    assert dealer.stacks == {1: "440", 2: "560", 3: "500", 4: "500"}


def test_an_inferred_call_is_corrected_to_a_fold_and_undone():
    dealer = blind()
    bet(dealer, 3, 30)
    dealer.tap("all-dealt")
    bet(dealer, 2, 20)
    before = dealer.stacks
    press(dealer, dealer.view["actions"][1]["keys"], "It folded")
    assert (dealer.stacks[4], dealer.view["pots"]) == (
        "500",
        [{"amount": "110", "seats": [1, 2, 3]}],
    )
    dealer.tap("undo")
    assert dealer.stacks == before
    with pytest.raises(RefusedError, match="cannot have folded"):
        dealer.tap("correct", seat=2, action=dealer.view["actions"][3]["id"], says="fold")


def test_a_missed_bet_is_put_in_afterwards():
    dealer = blind("limit")
    dealer.tap("all-dealt")
    dealer.tap("fold", seat=3)
    assert "no bet keyed" in dealer.view["keying_hint"]
    dealer.tap("all-dealt")
    press(dealer, dealer.view["actions"][5]["keys"], "It bet")
    assert story(dealer).endswith("(1 checks), 2 bets 10, 3 folds, (4 calls 10), (1 calls 10)")


def test_an_illegal_raise_waits_for_its_ruling_though_the_flop_comes():
    dealer = blind()
    bet(dealer, 1, 15)
    assert dealer.view["betting"]["dispute"]["rule"] == "N1"
    dealer.tap_in("0:2d 7s 9h")
    dealer.tap("resolve", how="as-ruled")
    assert dealer.view["pots"][0]["amount"] == "80"


def test_out_of_turn_is_keyed_as_such():
    dealer = blind(house="tda")
    bet(dealer, 4, 40, in_turn=False)
    assert dealer.view["betting"]["dispute"]["rule"] == "A9"
    dealer.tap("resolve", how="as-ruled")
    dealer.tap("fold", seat=3)
    dealer.tap("resolve", how="as-ruled")
    assert story(dealer) == "3 folds, 4 raises to 40"


def test_a_second_tap_on_the_last_bettor_is_refused():
    dealer = blind("limit")
    press(dealer, dealer.view["seat_keys"]["1"], "Raise to 20")
    assert "1" not in dealer.view["seat_keys"]
    with pytest.raises(RefusedError, match="no turn left"):
        bet(dealer, 1)


@pytest.mark.parametrize(
    ("game", "betting", "keys", "stacks"),
    [
        ("holdem", "limit", "4 raise 1 fold confirm 3 raise 4 fold 2 fold", "495 480 545 480"),
        (
            "holdem",
            "no-limit",
            "4 raise 3 5 confirm 1 all-in 2 fold 3 fold confirm 4 confirm",
            "0 490 490 1,020",
        ),
        (
            "badugi",
            "limit",
            "3 fold 4 fold confirm 2 raise confirm confirm 1 confirm",
            "520 480 500 500",
        ),
        (
            "razz",
            "limit",
            "2 confirm 4 raise 1 fold 2 fold 3 confirm 4 raise 3 fold",
            "500 498 490 512",
        ),
    ],
)
def test_on_the_panel_it_is_the_seat_and_one_key(game, betting, keys, stacks):
    table = Seated(blind(betting, game, stakes={"bring_in": 2} | {"small_bet": 10}))
    table.key(keys)
    assert (" ".join(table.dealer.stacks.values()), table.report["warnings"]) == (stacks, [])


def test_real_hands_pay_as_they_do_fully_keyed():
    outcome = compare(list(real_hands(shared("hands")))[::23])
    assert (outcome.hands, outcome.faults) == (29, [])


@pytest.mark.parametrize("code", VARIANTS)
def test_random_hands_with_short_stacks_pay_as_they_do_fully_keyed(code):
    game, structure = VARIANTS[code]
    hands = []
    for seed in range(2):
        chance = random.Random(f"{code} {seed}")
        players = {seat: chance.choice((130, 300, 2000)) for seat in range(1, chance.randint(3, 6))}
        stakes = STAKES | {"ante": 12 * GAMES[game].family.has_bring_in}
        dealer = table_for(game, players, structure, stakes=stakes)
        play_hand(dealer, chance, chance.sample(DECK, 52))
        hands.append((f"{code} {seed}", exported(dealer)[1], "roberts"))
    assert compare(hands).faults == []
