import pytest

from tableside.rules.ask import ask
from tableside.rules.open_face import payments
from tableside.rules.pots import Pot
from tableside.rules.rake import Rake, after_drop


@pytest.mark.parametrize(
    ("pot", "saw_flop", "drop"),
    [
        pytest.param(45, True, (4, 1), id="rounded down"),
        pytest.param(19, True, (1, 0), id="under the jackpot's threshold"),
        pytest.param(20, True, (2, 1), id="at the threshold"),
        pytest.param(9, True, (0, 0), id="under one step"),
        pytest.param(600, True, (5, 1), id="capped"),
        pytest.param(600, False, (0, 0), id="no flop"),
    ],
)
def test_the_drop(pot, saw_flop, drop):
    rake = Rake(percent=1000, step=1, cap=5, jackpot=1, jackpot_from=20)
    assert rake.drop_from(pot, saw_flop=saw_flop) == drop


def test_the_drop_comes_from_the_main_pot_first():
    pots = [Pot(4, (0, 1, 2)), Pot(100, (1, 2))]
    assert [pot.amount for pot in after_drop(pots, 3)] == [1, 100]
    assert [pot.amount for pot in after_drop(pots, 6)] == [0, 98]


@pytest.mark.parametrize(
    ("question", "sizes"),
    [
        pytest.param({}, (2, 10), id="a bet"),
        pytest.param({"bets": [7]}, (14, 17), id="a raise"),
        pytest.param({"bets": [3, 13]}, (23, 23), id="after the most"),
        pytest.param({"bets": [7, 10]}, (14, 17), id="an all-in of under half is completed"),
        pytest.param({"bets": [7, 11]}, (18, 21), id="an all-in of half is a raise"),
        pytest.param({"bets": [7, 10], "out": 7, "acted": True}, (None, None), id="not reopened"),
        pytest.param({"bets": [2, 4, 6, 8]}, (None, None), id="capped"),
        pytest.param({"bets": [2, 4, 6], "heads_up": True}, (8, 16), id="heads-up"),
        pytest.param({"bring_in": 1, "bets": [1]}, (2, 10), id="completing a bring-in"),
        pytest.param({"bring_in": 2}, (2, 10), id="a bring-in may open for any bet"),
        pytest.param({"bring_in": 2, "bets": [2]}, (4, 12), id="a bring-in of the least is a bet"),
    ],
)
def test_spread_limit_sizes(question, sizes):
    answer = ask("spread-limit", 2, most=10, **question)
    assert (answer.least, answer.most) == sizes


@pytest.mark.parametrize(
    ("to", "legal", "total"), [(13, False, 14), (14, True, 14), (17, True, 17), (18, False, 17)]
)
def test_a_spread_limit_raise_is_brought_within_the_spread(to, legal, total):
    answer = ask("spread-limit", 2, [7], most=10, says="raise", to=to)
    assert (answer.legal, answer.total, answer.rule) == (legal, total, "N7")


def test_spread_limit_needs_its_most():
    with pytest.raises(ValueError, match="needs the most"):
        ask("spread-limit", 2)


@pytest.mark.parametrize(
    ("betting", "question", "ruling"),
    [
        pytest.param("pot-limit", {"pot": 37}, (True, "bet", 37), id="the pot"),
        pytest.param("pot-limit", {"pot": 37, "round_pot_to": 5}, (True, "bet", 40), id="rounded"),
        pytest.param("pot-limit", {"pot": 35, "round_pot_to": 5}, (True, "bet", 35), id="round"),
        pytest.param("pot-limit", {"pot": 37, "smallest_chip": 5}, (True, "bet", 35), id="chips"),
        pytest.param("pot-limit", {"pot": 200, "bets": [100]}, (True, "raise", 400), id="a raise"),
        pytest.param("pot-limit", {"pot": 37, "stack": 20}, (True, "bet", 20), id="all-in"),
        pytest.param(
            "pot-limit", {"pot": 99, "bets": [30], "stack": 9}, (True, "call", 9), id="a call"
        ),
        pytest.param("spread-limit", {"most": 20}, (True, "bet", 20), id="spread-limit"),
        pytest.param("no-limit", {"stack": 500}, (False, "bet", 5), id="no-limit"),
    ],
)
def test_saying_pot(betting, question, ruling):
    answer = ask(betting, 5, says="pot", **question)
    assert (answer.legal, answer.action, answer.total) == ruling


def test_an_open_face_player_pays_in_turn_and_no_more_than_the_stack():
    owed = [(1, 2, 6), (1, 3, 6), (4, 1, 1)]
    assert payments(owed, 10, {1: 500, 2: 9, 3: 9, 4: None}) == [60, 60, 10]
    assert payments(owed, 10, {1: 70, 2: 9, 3: 9, 4: 5}) == [60, 15, 5]
