"""Ranking tabled hands and naming the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tableside.rules.cards import Card
from tableside.rules.games import Game, Ranking
from tableside.rules.ranks import RankedHand, best_hand


@dataclass(frozen=True, slots=True)
class Standing:
    """The hands that qualify for one share of the pot, best first."""

    ranking: Ranking
    hands: tuple[tuple[int, RankedHand], ...]
    board: int = 0  # which of two boards or runs they are ranked on

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(s for s, hand in self.hands if hand.strength == self.hands[0][1].strength)


def rank_hands(
    game: Game, hands: Mapping[int, Sequence[Card]], board: Sequence[Card] = ()
) -> tuple[Standing, ...]:
    standings = []
    for ranking in game.rankings:
        ranked = [
            (s, best)
            for s in sorted(hands)
            if (best := best_hand(hands[s], ranking, board, exactly_two=game.plays_exactly_two))
        ]
        ranked.sort(key=lambda entry: entry[1].strength, reverse=True)
        standings.append(Standing(ranking, tuple(ranked)))
    return tuple(standings)


def _wins(winners: Sequence[int]) -> str:
    *others, last = map(str, winners)
    return f"seats {', '.join(others)} and {last} split" if others else f"seat {last} wins"


def headline(high: Sequence[int], low: Sequence[int] = ()) -> str:
    if not low:
        return _wins(high).capitalize()
    if high == low:
        return f"{_wins(high)} high and low".capitalize()
    return f"{_wins(high)} high, {_wins(low)} low".capitalize()


def headline_for_two(
    first: Sequence[Sequence[int]], second: Sequence[Sequence[int]], noun: str
) -> str:
    """For two boards or runs, as `noun` calls them. Each has its high winners, then any low."""
    one, other = (sorted({seat for share in each for seat in share}) for each in (first, second))
    if one == other:
        return f"{_wins(one)} both {noun}s".capitalize()
    then = _wins(other).removesuffix(" wins") if len(one) == 1 else _wins(other)
    return f"{_wins(one)} the first {noun}, {then} the second".capitalize()


def announce_two(
    first: Sequence[Standing], second: Sequence[Standing], noun: str
) -> tuple[str, str]:
    """The headline and the reason, for two boards or runs."""
    best = [
        " and ".join(standing.hands[0][1].name for standing in each if standing.hands)
        for each in (first, second)
    ]
    winners = ([standing.winners for standing in each] for each in (first, second))
    why = f"each {noun} takes half. Best on the first: {best[0]}; on the second: {best[1]}"
    return headline_for_two(next(winners), next(winners), noun), why


def announce(standings: Sequence[Standing]) -> tuple[str, str]:
    """The headline and the reason."""
    first, last = standings[0], standings[-1]
    best = first.hands[0][1].name
    if first is last:
        kind = "low" if first.ranking is Ranking.LOW else "hand"
        return headline(first.winners), f"{best} is the best {kind}"
    if not last.hands:
        why = f"{best} is the best high, and no hand has an eight-or-better low"
        return headline(first.winners), why
    why = f"{best} is the best high, and {last.hands[0][1].name} the best low"
    return headline(first.winners, last.winners), why
