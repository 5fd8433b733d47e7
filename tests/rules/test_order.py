from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.rules.cards import DECK
from tableside.rules.games import GAMES, HOUSES, STUD_GAMES
from tableside.rules.order import Kind, first_to_act
from tableside.rules.stub import cards_left, short_deck
from tests.support import boards


def rule(game, text, house="roberts", all_in=()):
    return first_to_act(GAMES[game], HOUSES[house], boards(text), all_in)


@pytest.mark.parametrize(
    ("game", "text", "seat", "rule_id"),
    [
        pytest.param("stud", "1:2d, 2:2c, 3:As", 2, "S2", id="clubs are lowest"),
        pytest.param("stud8", "1:Ac, 2:Ks", 2, "S2", id="the ace is high in stud-8"),
        pytest.param("razz", "1:Kh, 2:Ks, 5:4c", 2, "S2", id="spades are highest"),
        pytest.param("razz", "1:As, 2:2c", 2, "S2", id="the ace is low in razz"),
        pytest.param("stud", "1:As Ks, 2:2c 2d", 2, "S7", id="an open pair beats ace-king"),
        pytest.param("stud", "1:9s 9h, 2:Tc Td", 2, "S7", id="the higher open pair"),
        pytest.param("stud", "1:9s 8s 7s 6s, 2:Kc 7d 3h 2c", 2, "S7", id="no straights or flushes"),
        pytest.param("stud", "1:As Ah Ks Kh, 2:2c 2d 2h 3c", 2, "S7", id="trips beat two pair"),
        pytest.param("stud", "1:9s 9h 4c, 2:9c 9d 5c", 2, "S7", id="the kicker counts"),
        pytest.param("stud8", "1:2c 3c, 2:Ks 9d", 2, "S7", id="stud-8 goes by the high board"),
        pytest.param("razz", "1:As Ah, 2:Ks Qd", 2, "S7", id="king-queen before aces"),
        pytest.param("razz", "1:2s 2h, 2:As Ad", 2, "S7", id="aces before twos"),
        pytest.param("razz", "1:As Ah Ad 2c, 2:Ks Kh Qs Qh", 2, "S7", id="two pair before trips"),
        pytest.param("razz", "1:7s 6h As, 2:7c 5d 4c", 2, "S7", id="lows compare from the top"),
    ],
)
@pytest.mark.parametrize("house", HOUSES)
def test_written_cases(game, text, seat, rule_id, house):
    ruling = rule(game, text, house)
    assert (ruling.seat, ruling.rule) == (seat, rule_id)


@pytest.mark.parametrize(
    ("game", "text", "by_suit"),
    [
        ("stud", "2:Kc 9d, 5:Ks 9h", 5),
        ("stud", "2:Kh 9c, 5:Kd 9s", 2),
        ("stud", "2:9c 9h, 5:9d 9s", 5),
        ("stud8", "2:4s Ac, 5:4c Ad, 7:4h Ah", 7),
        ("razz", "2:As 5c, 5:Ac 5d", 5),
    ],
)
def test_tied_boards_go_by_the_house(game, text, by_suit):
    assert (rule(game, text).seat, rule(game, text).rule) == (2, "S8")
    assert (rule(game, text, "tda").seat, rule(game, text, "tda").rule) == (by_suit, "S8")


@pytest.mark.parametrize(
    ("game", "text", "reason"),
    [
        (
            "razz",
            "1:Kh, 4:Ks, 6:Kc",
            "Seat 4 brings in: K♠ is the highest card, and spades outrank hearts",
        ),
        ("stud", "1:Th, 4:Js", "Seat 1 brings in: 10♥ is the lowest card"),
        (
            "stud",
            "1:Ah Kh 2c, 3:9c 4d 9s",
            "Seat 3 acts first: 9♠ 9♣ 4♦ (a pair of nines) is the highest board",
        ),
        ("razz", "1:Ah 7h, 3:9c 4d", "Seat 1 acts first: 7♥ A♥ is the lowest board"),
    ],
)
def test_reasons(game, text, reason):
    assert rule(game, text).reason == reason


def test_an_all_in_opener_passes_left_and_not_to_the_second_best():
    ruling = rule("stud", "2:4c 3d, 4:Kc Kd, 7:As Ah", all_in=[7])
    assert (ruling.kind, ruling.seat, ruling.rule) == (Kind.FIRST_TO_ACT, 2, "S9")
    ruling = rule("stud", "2:2c, 4:Kc, 5:Ks, 7:3d", all_in=[2, 4])
    assert (ruling.kind, ruling.seat, ruling.rule) == (Kind.BRING_IN, 5, "S5")
    assert "may fold" in ruling.reason


def test_no_one_opens_when_only_one_player_has_chips():
    assert rule("stud", "2:4c 3d, 4:Kc Kd", all_in=[2]) is None


@pytest.mark.parametrize(
    ("text", "kind", "seat"),
    [
        ("1:3d, 2:3c|3s", Kind.CHECK_SEAT, 2),
        ("1:3d, 2:Kc|Ks", Kind.BRING_IN, 1),
        ("1:9d, 2:3c|3s", Kind.BRING_IN, 2),
        ("1:3d, 2:??", Kind.CHECK_SEAT, 2),
        ("1:2c, 2:??", Kind.BRING_IN, 1),
        ("1:As Ah, 2:Kc ??", Kind.FIRST_TO_ACT, 1),
        ("1:Qs Qh, 2:Kc ??", Kind.CHECK_SEAT, 2),
        ("1:As Ah Ad Ac, 2:?? ?? ?? ??", Kind.CHECK_SEAT, 2),
    ],
)
def test_doubt_matters_only_if_it_could_change_the_answer(text, kind, seat):
    ruling = rule("stud", text)
    assert (ruling.kind, ruling.seat) == (kind, seat)


@given(st.permutations(DECK[:24]), st.integers(1, 4), st.sampled_from(STUD_GAMES), st.data())
def test_a_confident_ruling_holds_for_every_candidate(deck, size, game, data):
    game, house = GAMES[game], HOUSES[data.draw(st.sampled_from(sorted(HOUSES)))]
    all_in = data.draw(st.sets(st.integers(1, 4), max_size=2))
    cards = [{card} for card in deck[: 4 * size]]
    for spare in deck[20:]:
        data.draw(st.sampled_from(cards)).add(spare)

    def ruling_on(reads):
        dealt = {s + 1: list(map(frozenset, reads[s * size : (s + 1) * size])) for s in range(4)}
        return first_to_act(game, house, dealt, all_in)

    ruling = ruling_on(cards)
    openers = {ruling_on([[card] for card in truth]).seat for truth in product(*cards)}
    assert ruling.kind is Kind.CHECK_SEAT or openers == {ruling.seat}


@pytest.mark.parametrize(
    ("players", "house", "stub", "advice"),
    [
        ([7, 7, 6, 6], "tda", 9, None),
        ([7, 7, 7, 7], "tda", 7, "three burn cards, then burn and deal"),
        ([8, 8, 8, 8], "roberts", 1, "three burn cards, then burn and turn one common card"),
        ([8, 7, 7, 7], "tda", 4, "players: burn and turn one common card"),
        ([8, 7, 7, 7], "roberts", 4, "skip the burn, and use the last card"),
    ],
)
def test_seventh_street_from_a_short_deck(players, house, stub, advice):
    assert cards_left(players) == stub
    short = short_deck(HOUSES[house], stub, players[-1])
    assert short is None if advice is None else advice in short.advice
    assert bool(short and short.common_card) == ("common" in (advice or ""))
