"""What a table tells the hub about its players, so that a tournament can be balanced."""

from tableside.floor.messages import Players
from tableside.play.betting.accounts import stack_at_end, stack_if_void
from tableside.play.hand import Hand
from tableside.rules.games import clockwise_from


def _stacks(hand: Hand) -> dict[int, int | None]:
    """The stack of each player who is still in. Where no one was sat in, the camera says who."""
    lineup = hand.lineup
    seats = lineup.players or (hand.streets[0].seats if hand.streets else lineup.last_players)
    stack_of = stack_at_end if hand.result else stack_if_void
    return {seat: stack for seat in seats if (stack := stack_of(hand, seat)) != 0}


def _before_next_big_blind(hand: Hand) -> int | None:
    """The seat after which the next big blind falls, or None if the button is not yet placed."""
    if hand.seating is None:
        return hand.lineup.last.big_seat if hand.lineup.last else None
    positions = hand.seating.positions
    # In a stud round the button is frozen, and the positions are those of the next button game.
    return positions.big_seat if hand.begun and hand.seating.dealer else positions.small_seat


def players_at(hand: Hand) -> Players:
    stacks, after = _stacks(hand), _before_next_big_blind(hand)
    known = [stack for stack in stacks.values() if stack is not None]
    has_blinds = any(
        variant.game.family.has_blinds for variant in (hand.variant, *hand.settings.variants)
    )
    return Players(
        seats=tuple(clockwise_from(after or 0, stacks)),
        empty_seats=tuple(clockwise_from(after or 0, hand.seats.keys() - stacks.keys())),
        order="stud" if not has_blinds else "unknown" if after is None else "big-blind",
        chips=sum(known) if len(known) == len(stacks) else None,
    )
