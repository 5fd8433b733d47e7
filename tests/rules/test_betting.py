"""The worked examples of the betting rules, through the public `ask`."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.rules.ask import ask
from tableside.rules.money import parse_money, show_money
from tableside.rules.pots import Pot, build_pots, share_out, split
from tests.support import table_for

L, NL, PL = "limit", "no-limit", "pot-limit"


@pytest.mark.parametrize(
    ("question", "call", "least", "most"),
    [
        pytest.param((L, 15, [5], {"bring_in": 5}), 5, 15, 15, id="S4 completing"),
        pytest.param(
            (L, 15, [5, 15, 30, 45], {"bring_in": 5}), 45, 60, 60, id="S4 three raises after"
        ),
        pytest.param((L, 5, [5], {"bring_in": 5}), 5, 10, 10, id="S4 a bring-in of a whole bet"),
        pytest.param((L, 5, [5], {"open_pair": 10}), 5, 10, 15, id="S10 small or big"),
        pytest.param((L, 5, [5, 15], {"open_pair": 10}), 15, 25, 25, id="S10 big from then on"),
        pytest.param(
            (L, 5, [5], {"open_pair": 10, "house": "tda"}), 5, 10, 10, id="S10 not in tda"
        ),
        pytest.param((L, 4, [4, 8, 12], {}), 12, 16, 16, id="B2"),
        pytest.param((L, 2, [2, 4, 6, 8], {}), 8, None, None, id="B3 capped"),
        pytest.param((L, 2, [2, 4, 6, 8], {"house": "tda"}), 8, 10, 10, id="B3 four in tda"),
        pytest.param((L, 2, [2, 4, 6, 8], {"heads_up": True}), 8, 10, 10, id="B4"),
        pytest.param((L, 20, [15], {"acted": True}), 15, 35, 35, id="B5 over half is full"),
        pytest.param((L, 20, [10], {"acted": True}), 10, 30, 30, id="B5 exactly half"),
        pytest.param((L, 20, [5], {}), 5, 20, 20, id="B5 may be completed"),
        pytest.param((L, 20, [5], {"acted": True}), 5, None, None, id="B5 not by a checker"),
        pytest.param((L, 20, [20, 25], {}), 25, 40, 40, id="B5 a short raise"),
        pytest.param(
            (L, 20, [20, 25, 31], {"out": 20, "acted": True}), 11, 51, 51, id="B5 they add up"
        ),
        pytest.param((NL, 100, [100, 300], {"stack": 250}), 250, None, None, id="B6"),
        pytest.param((NL, 100, [100, 300], {"stack": 2000}), 300, 500, 2000, id="N1"),
        pytest.param((NL, 100, [100, 140], {}), 140, 240, None, id="N2"),
        pytest.param((NL, 100, [20], {}), 20, 120, None, id="N2 under the big blind"),
        pytest.param(
            (NL, 100, [100, 125, 200], {"out": 100, "acted": True}), 100, 300, None, id="N3 A"
        ),
        pytest.param(
            (NL, 100, [100, 125, 200], {"out": 125, "acted": True}), 75, None, None, id="N3 C"
        ),
        pytest.param((PL, 10, [100], {"pot": 200}), 100, 200, 400, id="N4"),
        pytest.param((PL, 10, [150], {"pot": 500}), 150, 300, 800, id="N4 after a call"),
        pytest.param((NL, 10, [], {"stack": 23, "smallest_chip": 5}), 0, 10, 20, id="A12"),
    ],
)
def test_choices(question, call, least, most):
    answer = ask(*question[:3], **question[3])
    assert (answer.call, answer.least, answer.most) == (call, least, most)


TDA = {"house": "tda"}


@pytest.mark.parametrize(
    ("question", "legal", "action", "total", "rule"),
    [
        ((NL, 100, [2000], {"says": "raise", "to": 8000}), True, "raise", 8000, "N1"),
        ((NL, 100, [2000], {"says": "call", "chips": [5000, 5000]}), True, "call", 2000, "B1"),
        ((NL, 100, [], {"says": "call"}), True, "check", 0, "A2"),
        ((NL, 100, [], {"says": "raise"}), True, "bet", 100, "A2"),
        ((NL, 100, [100], {"says": "check"}), False, None, None, "A2"),
        ((L, 6, [6], {"chips": [25]}), True, "call", 6, "A3"),
        ((L, 6, [], {"chips": [25]}), True, "bet", 6, "A3"),
        ((NL, 2, [], {"chips": [25]}), True, "bet", 25, "A3"),
        ((NL, 2, [6], {"says": "raise", "chips": [25]}), True, "raise", 25, "A3"),
        ((NL, 100, [100, 300], {"out": 100, "chips": [1000]}), True, "call", 300, "A3"),
        ((L, 15, [], {"bring_in": 5, "chips": [25]}), True, "bring-in", 5, "A3"),
        ((NL, 100, [1050], {"chips": [1000, 1000]}), True, "call", 1050, "A4"),
        ((NL, 100, [1000], {"chips": [1000, 100, 100], "stack": 1200}), True, "raise", 1200, "N1"),
        ((NL, 100, [1000], {"chips": [1000, *[100] * 4]}), False, "call", 1000, "A5"),
        ((NL, 100, [1000], {"chips": [1000, 500]}), False, "raise", 2000, "A5"),
        ((NL, 100, [1000], {"chips": [1000, 1000, 100]}), True, "raise", 2100, "N1"),
        ((NL, 5, [10], {"chips": [10], "more_chips": [20]}), False, "call", 10, "A6"),
        (
            (NL, 5, [10], {"says": "raise", "chips": [10, 10], "more_chips": [30]}),
            True,
            "raise",
            50,
            "N1",
        ),
        (
            (NL, 5, [10], {"says": "raise", "chips": [10, 10], "more_chips": [30], **TDA}),
            False,
            "raise",
            20,
            "A6",
        ),
        ((NL, 100, [8000], {"chips": [2000], **TDA}), False, "call", 8000, "A7"),
        ((NL, 100, [2000, 8000], {"chips": [2000], **TDA}), False, None, None, "A7"),
        (
            (NL, 100, [2000, 8000], {"chips": [2000], "heads_up": True, **TDA}),
            False,
            "call",
            8000,
            "A7",
        ),
        ((NL, 100, [2000, 8000], {"chips": [2000]}), False, "call", 8000, "A7"),
        ((NL, 100, [600], {"to": 1000}), False, "raise", 1200, "N1"),
        ((NL, 200, [2000], {"to": 2700, **TDA}), False, "call", 2000, "A5"),
        ((NL, 200, [2000], {"to": 2999}), False, "call", 2000, "A5"),
        ((NL, 200, [2000], {"to": 3000}), False, "raise", 4000, "N1"),
        ((NL, 200, [2000], {"to": 2000}), True, "call", 2000, "B1"),
        ((NL, 200, [2000], {"to": 1500}), False, "call", 2000, "A7"),
        ((NL, 200, [2000], {"to": 2700, "stack": 2700}), True, "raise", 2700, "N1"),
        ((NL, 200, [2000], {"to": 2700, "chips": [5000, 5000]}), False, "call", 2000, "A5"),
        ((NL, 200, [2000], {"to": 2700, "says": "raise"}), False, "raise", 4000, "N1"),
        ((L, 15, [], {"bring_in": 5, "to": 5}), True, "bring-in", 5, "B1"),
        ((NL, 5, "10,50", {"chips": "55"}), True, "call", 50, "A3"),
        ((NL, 100, [], {"says": "fold", "in_turn": False}), False, "fold", 0, "A9"),
        ((NL, 100, [], {"says": "check", "in_turn": False}), False, None, None, "A9"),
        ((NL, 10, [], {"to": 23, "smallest_chip": 5}), False, "bet", 20, "A12"),
        ((PL, 10, [100], {"pot": 200, "to": 500}), False, "raise", 400, "N4"),
        ((L, 2, [2, 4, 6, 8], {"says": "raise"}), False, "call", 8, "B3"),
        ((L, 4, [4], {"to": 12}), False, "raise", 8, "B2"),
        ((L, 15, [], {"bring_in": 5, "says": "fold"}), False, "bring-in", 5, "S3"),
        (
            (L, 15, [], {"bring_in": 5, "says": "bring-in", "in_turn": False}),
            False,
            None,
            None,
            "S6",
        ),
    ],
)
def test_rulings(question, legal, action, total, rule):
    answer = ask(*question[:3], **question[3])
    assert (answer.legal, answer.action, answer.total, answer.rule) == (legal, action, total, rule)


def test_a_ruling_says_what_the_action_becomes():
    reason = "the smallest raise is to 1,200, not 1,000; it becomes a raise to 1,200, by A8"
    assert ask("No limit", 100, [600], to=1000).reason == reason
    assert ask(L, "0.50", ["0.50", 1]).reason == "call 1, or raise to 1.50; 2 raises left"


@pytest.mark.parametrize(
    ("question", "message"),
    [
        (("spread", 5, [], {}), "not a betting structure"),
        ((NL, "five", [], {}), "not an amount"),
        ((NL, 0, [], {}), "more than 0"),
        ((NL, 5, ["2.500"], {}), "could be 2500 or 2.5;"),
        ((NL, 5, [5], {"more_chips": [25]}), "needs a first"),
        ((NL, 5, [20, 10], {}), "each above the last"),
        ((PL, 5, [], {}), "needs the pot"),
        ((NL, 5, [], {"says": "limp"}), "not an action"),
    ],
)
def test_bad_questions(question, message):
    with pytest.raises(ValueError, match=message):
        ask(*question[:3], **question[3])


@given(
    st.sampled_from([L, NL, PL]),
    st.sets(st.integers(1, 60), max_size=4).map(sorted),
    st.none() | st.integers(1, 90),
    st.booleans(),
    st.lists(st.sampled_from([1, 5, 25, 100]), min_size=1, max_size=4),
    st.sampled_from([None, "raise", "call"]),
)
def test_what_an_action_becomes_is_itself_legal(betting, bets, stack, acted, chips, says):
    situation = {"stack": stack, "acted": acted, "pot": sum(bets) + 20}
    ruled = ask(betting, 10, bets, chips=chips, says=says, **situation)
    word = {"bet": "raise"}.get(ruled.action, ruled.action)
    again = ask(betting, 10, bets, says=word, to=ruled.total or None, **situation)
    assert (again.legal, again.total) == (True, ruled.total)


@given(st.sampled_from([L, NL, PL]), st.sets(st.integers(1, 60), max_size=3), st.integers(2, 150))
def test_an_amount_named_alone_counts_as_small_chips_in_silence(betting, bets, amount):
    named, pushed = (
        ask(betting, 10, sorted(bets), pot=200, **act)
        for act in ({"to": amount}, {"chips": [1] * amount})
    )
    assert (named.legal, named.action, named.total) == (pushed.legal, pushed.action, pushed.total)


@given(st.integers(0, 10**12))
def test_money_reads_back(hundredths):
    assert (
        parse_money(show_money(hundredths)) == parse_money(Decimal(hundredths) / 100) == hundredths
    )


def test_side_pots():
    assert build_pots([50, 120, 200, 200, 20], live=[0, 1, 2, 3]) == [
        Pot(220, (0, 1, 2, 3)),
        Pot(210, (1, 2, 3)),
        Pot(160, (2, 3)),
    ]


def test_odd_chips():
    assert (split(14, 3), split(25, 2), split(35, 2, chip=5)) == ([5, 5, 4], [13, 12], [20, 15])


@pytest.mark.parametrize(
    ("pot", "high", "low", "paid"),
    [
        pytest.param(22, [0, 1], [0, 1], [11, 11], id="the same hand both ways"),
        pytest.param(23, [1, 0], [0, 1], [11, 12], id="its odd chip goes as a high's"),
        pytest.param(20, [0, 1, 2], [0, 1, 2], [7, 7, 6], id="three ways"),
        pytest.param(22, [0, 1], [0, 2], [11, 5, 6], id="one odd chip from two ties"),
        pytest.param(23, [0], [0, 1], [17, 6], id="the high has had its odd chip"),
        pytest.param(22, [0], [0, 1], [17, 5], id="quartered"),
        pytest.param(25, [1], [0], [12, 13], id="the high before the low"),
    ],
)
def test_no_one_takes_two_odd_chips_from_a_high_low_pot(pot, high, low, paid):
    assert share_out(pot, [high, low]) == dict(enumerate(paid))
    assert share_out(25 * pot, [high, low], chip=25) == dict(enumerate(25 * p for p in paid))


def test_heads_up_the_button_is_first_though_the_blinds_are_equal():
    assert table_for("holdem", {1: 50, 2: 50}, stakes={"small_blind": 10}).view["to_act"] == 2
