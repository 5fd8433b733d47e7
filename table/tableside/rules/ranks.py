"""Ranking hands and boards (H1-H6). A greater strength is always the better hand."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import TypeAlias

from tableside.rules.cards import ACE, RANKS, Card
from tableside.rules.games import Ranking

Strength: TypeAlias = tuple[int, ...]

_WHEEL = (ACE, 5, 4, 3, 2)
_NAMES = "ace two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8


_BY_REPEATS = {
    (): Category.HIGH_CARD,
    (2,): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3,): Category.TRIPS,
    (3, 2): Category.FULL_HOUSE,
    (4,): Category.QUADS,
}
_WORDING = {
    Category.HIGH_CARD: "{one} high",
    Category.PAIR: "a pair of {many}",
    Category.TWO_PAIR: "two pair, {many} and {second}",
    Category.TRIPS: "three {many}",
    Category.STRAIGHT: "a straight to the {one}",
    Category.FLUSH: "a flush to the {one}",
    Category.FULL_HOUSE: "a full house, {many} full of {second}",
    Category.QUADS: "four {many}",
    Category.STRAIGHT_FLUSH: "a straight flush to the {one}",
}


@dataclass(frozen=True, slots=True)
class RankedHand:
    """The best five cards, in the order in which they are compared."""

    strength: Strength
    cards: tuple[Card, ...]
    name: str


@cache
def _grouped(*ranks: int) -> Strength:
    """The category that repeats make, then each rank in the order it is compared."""
    groups = sorted(((count, rank) for rank, count in Counter(ranks).items()), reverse=True)
    # A misread can show five of a kind.
    repeats = tuple(min(count, 4) for count, _ in groups if count > 1)
    return (_BY_REPEATS[repeats], *(rank for _, rank in groups))


def board_strength(cards: Sequence[Card], *, low: bool) -> Strength:
    """Up to five cards with straights and flushes ignored: a board (S7), or a low hand (H2)."""
    if low:
        return tuple(-part for part in _grouped(*sorted(card.low_rank for card in cards)))
    return _grouped(*sorted(card.rank for card in cards))


def high_strength(five: Sequence[Card], *, wheel: bool = True) -> Strength:
    """Five cards by H1. With no `wheel`, A-5-4-3-2 is only ace high."""
    strength = board_strength(five, low=False)
    if strength[0] != Category.HIGH_CARD:
        return strength
    ranks, flush = strength[1:], len({card.suit for card in five}) == 1
    if (wheel and ranks == _WHEEL) or ranks[0] - ranks[4] == 4:
        top = 5 if ranks == _WHEEL else ranks[0]
        return (Category.STRAIGHT_FLUSH if flush else Category.STRAIGHT, top)
    return (Category.FLUSH, *ranks) if flush else strength


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else _NAMES[rank - 1] + "s"


def describe(strength: Strength, *, low: bool) -> str:
    """A strength in a dealer's words: "a pair of nines", or for an unpaired low "7-5-4-2-A"."""
    category, *ranks = (abs(part) for part in strength)
    if low and category == Category.HIGH_CARD:
        return "-".join(RANKS[rank - 2].replace("T", "10") for rank in ranks)
    second = _plural(ranks[1]) if len(ranks) > 1 else ""
    wording = _WORDING[Category(category)]
    return wording.format(one=_NAMES[ranks[0] - 1], many=_plural(ranks[0]), second=second)


def in_ranking_order(cards: Sequence[Card], *, ace_low: bool) -> tuple[Card, ...]:
    """Repeated ranks first, then from the top."""
    counts = Counter(card.rank for card in cards)

    def weight(card: Card) -> tuple[int, int, str]:
        return counts[card.rank], card.low_rank if ace_low else card.rank, card.suit

    return tuple(sorted(cards, key=weight, reverse=True))


def _best_badugi(cards: Sequence[Card]) -> RankedHand:
    strength, played = max(
        ((size, *sorted(-card.low_rank for card in some)), some)
        for size in range(1, len(cards) + 1)
        for some in combinations(cards, size)
        if len({card.rank for card in some}) == len({card.suit for card in some}) == size
    )
    name = describe((Category.HIGH_CARD, *strength[1:]), low=True)
    return RankedHand(strength, in_ranking_order(played, ace_low=True), name)


def _strength(five: Sequence[Card], ranking: Ranking) -> Strength:
    if ranking is Ranking.HIGH:
        return high_strength(five)
    if ranking is Ranking.DEUCE_TO_SEVEN:
        return tuple(-part for part in high_strength(five, wheel=False))
    return board_strength(five, low=True)


def best_hand(
    cards: Sequence[Card],
    ranking: Ranking,
    board: Sequence[Card] = (),
    *,
    exactly_two: bool = False,
) -> RankedHand | None:
    """The best hand from these cards and the board (H6), or None with no eight-or-better low."""
    if ranking is Ranking.BADUGI:
        return _best_badugi(cards)
    fives: Iterable[tuple[Card, ...]] = combinations(sorted([*cards, *board]), 5)
    if exactly_two:
        fives = (two + three for two in combinations(cards, 2) for three in combinations(board, 3))
    strength, five = max((_strength(five, ranking), five) for five in fives)
    if ranking is Ranking.EIGHT_OR_BETTER and strength[:2] < (Category.HIGH_CARD, -8):
        return None
    ace_low = ranking in (Ranking.LOW, Ranking.EIGHT_OR_BETTER) or strength[1:] == (5,)
    name = describe(strength, low=ranking is not Ranking.HIGH)
    return RankedHand(strength, in_ranking_order(five, ace_low=ace_low), name)
