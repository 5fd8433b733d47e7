"""Rulings around the betting: substantial action, the order of showing, the nuts, the kill."""

from collections.abc import Sequence
from itertools import combinations

from tableside.rules.actions import Verb
from tableside.rules.cards import DECK, Card
from tableside.rules.games import Game, House, Ranking
from tableside.rules.ranks import best_hand

RATHOLE_SECONDS = 3600  # D9
_KILL_SCOOP_BIG_BETS = 5


def is_substantial(actions: Sequence[Verb], house: House) -> bool:
    """M1: whether these actions end the right to a misdeal. A bring-in is a forced bet."""
    chosen = [action for action in actions if action != "bring-in"]
    if not house.tournament:
        return len(chosen) >= 2
    with_chips = any(action in ("call", "bet", "raise") for action in chosen)
    return len(chosen) >= (2 if with_chips else 3)


def order_of_showing(last_round: Sequence[tuple[int, Verb]], live: Sequence[int]) -> list[int]:
    """P3: from the last to bet or raise, or else the first to act, clockwise."""
    aggressors = [place for place, action in last_round if action in ("bet", "raise")]
    first = aggressors[-1] if aggressors else last_round[0][0] if last_round else live[0]
    return sorted(live, key=lambda place: (place < first, place))


def is_sole_nuts(game: Game, hand: Sequence[Card], board: Sequence[Card]) -> bool:
    """P7: whether no two unseen cards could beat or tie this hand."""
    if game.rankings != (Ranking.HIGH,) or len(board) != game.board_cards or not board:
        return False

    def strength(cards: Sequence[Card]) -> tuple[int, ...]:
        best = best_hand(cards, Ranking.HIGH, board, exactly_two=game.plays_exactly_two)
        return best.strength if best else ()

    own, unseen = strength(hand), [card for card in DECK if card not in (*hand, *board)]
    return all(strength(two) < own for two in combinations(unseen, 2))


def is_killing_scoop(pot: int, big_bet: int) -> bool:
    """D10: whether a player who took both halves of this pot posts a kill next hand."""
    return pot >= _KILL_SCOOP_BIG_BETS * big_bet
