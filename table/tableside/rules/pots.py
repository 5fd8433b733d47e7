"""Side pots, splits and odd chips (P1, P2)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from tableside.rules.cards import Card
from tableside.rules.games import Game, House, Ranking
from tableside.rules.showdown import Standing, rank_hands


@dataclass(frozen=True, slots=True)
class Pot:
    amount: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Prize:
    """What one board decides: a whole pot, or with two boards half of one. Both count from 0."""

    pot: int
    board: int
    amount: int
    players: tuple[int, ...]


# For each share of a pot, high first, who takes it, in the order that odd chips go.
Winners = Sequence[Sequence[int]]


def build_pots(put_in: Sequence[int], live: Collection[int], dead: int = 0) -> list[Pot]:
    """The main pot, then each side pot. Uncalled chips make a last pot with one player in it."""
    pots: list[Pot] = []
    below = 0
    levels = sorted({put_in[place] for place in live})
    for level in levels:
        ceiling = max(put_in) if level == levels[-1] else level
        amount = sum(min(chips, ceiling) - min(chips, below) for chips in put_in)
        players = tuple(place for place in sorted(live) if put_in[place] >= level)
        pots.append(Pot(amount + (0 if pots else dead), players))
        below = level
    return pots


def split(amount: int, ways: int, chip: int = 1) -> list[int]:
    """Even shares in whole chips, with at most one odd chip each, to the first."""
    chips, change = divmod(amount, chip)
    shares = [(chips // ways + (place < chips % ways)) * chip for place in range(ways)]
    shares[chips % ways] += change
    return shares


def _odd_chip_order(
    game: Game, house: House, standing: Standing, hands: Mapping[int, Sequence[Card]]
) -> list[int]:
    winners = sorted(standing.winners)
    if not game.family.has_upcards:
        return winners
    if house.odd_chip_by == "five-played":
        played = {place: sorted(hand.cards, reverse=True) for place, hand in standing.hands}
        return sorted(winners, key=played.__getitem__, reverse=True)
    if standing.ranking is Ranking.HIGH:
        return sorted(winners, key=lambda place: max(hands[place]), reverse=True)
    return sorted(winners, key=lambda place: min((c.low_rank, c.suit) for c in hands[place]))


def share_out(amount: int, winners: Winners, chip: int = 1) -> dict[int, int]:
    """No one takes a second odd chip while another winner of that half has had none."""
    if set(winners[0]) == set(winners[-1]):
        winners = winners[:1]
    won: dict[int, int] = {}
    had_odd_chip: set[int] = set()
    for places, share in zip(winners, split(amount, len(winners), chip), strict=True):
        in_order = sorted(places, key=had_odd_chip.__contains__)
        for place, chips in zip(in_order, split(share, len(places), chip), strict=True):
            won[place] = won.get(place, 0) + chips
            if chips * len(places) * len(winners) > amount:
                had_odd_chip.add(place)
    return won


def award(
    game: Game,
    house: House,
    amount: int,
    hands: Mapping[int, Sequence[Card]],
    board: Sequence[Card] = (),
    chip: int = 1,
) -> dict[int, int]:
    """What each of these hands takes from one pot. They are keyed clockwise from the button."""
    standings = [standing for standing in rank_hands(game, hands, board) if standing.hands]
    winners = [_odd_chip_order(game, house, standing, hands) for standing in standings]
    return dict.fromkeys(hands, 0) | share_out(amount, winners, chip)


def by_pot(prizes: Sequence[Prize], takers: Sequence[Mapping[int, int]]) -> list[dict[int, int]]:
    """What each player takes from each pot, given what they take from each prize."""
    paid: list[dict[int, int]] = [{} for _ in range(prizes[-1].pot + 1)]
    for prize, won in zip(prizes, takers, strict=True):
        for place in filter(won.get, won):
            paid[prize.pot][place] = paid[prize.pot].get(place, 0) + won[place]
    return paid
