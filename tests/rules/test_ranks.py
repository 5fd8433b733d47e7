import random
from collections import Counter
from itertools import combinations, pairwise

import pokerkit
import pytest

from tableside.rules.cards import DECK, parse_cards
from tableside.rules.games import GAMES, Ranking
from tableside.rules.ranks import Category, best_hand, high_strength
from tableside.rules.showdown import announce, rank_hands

BEST_FIRST = {
    Ranking.HIGH: [
        ("AsKsQsJsTs", "a straight flush to the ace"),
        ("5s4s3s2sAs", "a straight flush to the five"),
        ("6s6h6d6c2s", "four sixes"),
        ("3s3h3dAcAs", "a full house, threes full of aces"),
        ("7s5s4s3s2s", "a flush to the seven"),
        ("6s5h4s3s2s", "a straight to the six"),
        ("5s4h3s2sAs", "a straight to the five"),
        ("2s2h2d4c3s", "three twos"),
        ("KsKh8d8cJs", "two pair, kings and eights"),
        ("KsKh8d8c4s", "two pair, kings and eights"),
        ("2s2hAdKcQs", "a pair of twos"),
        ("QsKhAd2c3s", "ace high"),
    ],
    Ranking.LOW: [
        ("5s4s3s2sAs", "5-4-3-2-A"),
        ("6s4h3s2sAs", "6-4-3-2-A"),
        ("6s5h3s2sAs", "6-5-3-2-A"),
        ("KsQhJsTs9s", "K-Q-J-10-9"),
        ("AsAhKsQsJs", "a pair of aces"),
        ("2s2h3s4s5s", "a pair of twos"),
        ("KsKhQsQhJs", "two pair, kings and queens"),
        ("AsAhAd2s3s", "three aces"),
        ("AsAhAd2s2h", "a full house, aces full of twos"),
        ("AsAhAdAc2h", "four aces"),
    ],
}


@pytest.mark.parametrize("ranking", BEST_FIRST)
def test_hands_rank_in_order(ranking):
    hands = [best_hand(parse_cards(cards), ranking) for cards, _ in BEST_FIRST[ranking]]
    assert [hand.name for hand in hands] == [name for _, name in BEST_FIRST[ranking]]
    assert all(better.strength > worse.strength for better, worse in pairwise(hands))


@pytest.mark.parametrize(
    ("cards", "low"),
    [("8s7h6d5c4sKsKh", "8-7-6-5-4"), ("9s4h3d2cAsKsKh", None), ("4s4h3d2cAsAh2h", None)],
)
def test_eight_or_better(cards, low):
    hand = best_hand(parse_cards(cards), Ranking.EIGHT_OR_BETTER)
    assert (hand and hand.name) == low


@pytest.mark.parametrize(
    ("ranking", "oracle"),
    [
        (Ranking.HIGH, pokerkit.StandardHighHand),
        (Ranking.LOW, pokerkit.RegularLowHand),
        (Ranking.EIGHT_OR_BETTER, pokerkit.EightOrBetterLowHand),
    ],
)
def test_seven_card_hands_compare_as_in_pokerkit(ranking, oracle):
    rng, compared = random.Random(1), 0
    for deal in range(400):
        # A short deck makes full houses, straights and lows common.
        deck = DECK if deal % 2 else [card for card in DECK if card.low_rank <= 9]
        hands = [rng.sample(deck, 7) for _ in range(2)]
        ours = [best_hand(hand, ranking) for hand in hands]
        theirs = [oracle.from_game_or_none("".join(map(str, hand))) for hand in hands]
        assert [hand is None for hand in ours] == [hand is None for hand in theirs]
        if all(ours):
            compared += 1
            a, b = (hand.strength for hand in ours)
            assert (a > b, a == b) == (theirs[0] > theirs[1], theirs[0] == theirs[1])
    assert compared > 20


@pytest.mark.parametrize(
    ("game", "one", "two", "headline"),
    [
        ("stud", "KdKs8h8cJd4c4h", "KcKh8d8sJcTc9s", "Seats 1 and 2 split"),
        ("razz", "As2s3s4s6sKdKh", "Ah2h3h5h6hQdQc", "Seat 1 wins"),
        ("stud8", "KsKhKd9c9s2s3s", "Ah2h3h5c7cQdQc", "Seat 1 wins high, seat 2 wins low"),
        ("stud8", "KsKhKd9c9s2s3s", "Ah2h3h9hTcQdQc", "Seat 1 wins"),
        ("stud8", "KsKhKd9cTs2s3s", "Ah2h3h4c5cQdQc", "Seat 2 wins high and low"),
    ],
)
def test_winners(game, one, two, headline):
    standings = rank_hands(GAMES[game], {1: parse_cards(one), 2: parse_cards(two)})
    assert announce(standings)[0] == headline


def test_each_half_uses_its_own_five_cards():
    high, low = rank_hands(GAMES["stud8"], {4: parse_cards("AsAh2s3s7h8sKs")})
    assert high.hands[0][1].cards == parse_cards("AsKs8s3s2s")
    assert low.hands[0][1].cards == parse_cards("8s7h3s2sAs")


def test_the_count_of_each_class_over_every_five_card_hand():
    counts = Counter(high_strength(five)[0] for five in combinations(DECK, 5))
    assert [counts[category] for category in Category] == [
        *(1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40)
    ]


@pytest.mark.parametrize(
    ("ranking", "best_first"),
    [
        (
            Ranking.DEUCE_TO_SEVEN,
            "7s5h4d3c2c KsQhJd9c8c As5h4d3c2c 2s2h3d4c5c 6s5h4d3c2c 7c5c4c3c2c",
        ),
        (Ranking.BADUGI, "4s3h2dAc KsQhJdTc 3s2hAdAc 4s2hAd5d 2sAh3s4s AsAhAdAc"),
    ],
)
def test_lowball_hands_rank_in_order(ranking, best_first):
    hands = [best_hand(parse_cards(cards), ranking) for cards in best_first.split()]
    assert all(better.strength > worse.strength for better, worse in pairwise(hands))
