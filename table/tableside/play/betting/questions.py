"""What the screen asks before a command that would discard something a person has entered."""

from collections.abc import Sequence

from tableside.play.betting.accounts import stack_at_end, stack_now
from tableside.play.betting.pots import pots_now
from tableside.play.between_hands.pending_changes import may_change_game_now
from tableside.play.hand import Hand


def _stacks_of(seats: Sequence[int]) -> str:
    *others, last = map(str, seats)
    return f"stacks of seats {', '.join(others)} and {last}" if others else f"stack of seat {last}"


def cost_of_next_hand(hand: Hand) -> str | None:
    """What would be lost by leaving this hand as it stands, if anything."""
    known = (seat for seat in hand.seats if stack_now(hand, seat) is not None)
    lost = [seat for seat in known if stack_at_end(hand, seat) is None]
    unpaid = "The pot has not been paid." if hand.keyed and pots_now(hand) else ""
    if hand.record and hand.record.doubts:
        unpaid = "The question about a fold has not been answered."
    if not (lost and hand.begun):
        return unpaid or None
    cause = unpaid or "This hand's bets were not all keyed."
    return f"{cause} The {_stacks_of(lost)} will have to be counted again."


def cost_of_misdeal(hand: Hand) -> str | None:
    if hand.keyed or hand.betting_dropped:
        return "Every bet goes back, and what has been keyed for this hand is dropped."
    return None


def cost_of_new_game(hand: Hand) -> str | None:
    if not may_change_game_now(hand):
        return None
    tapped_in = any(slot.fixed for s in (*hand.seats.values(), hand.board) for slot in s.slots)
    cards = "This hand starts again. Cards that you tapped in stay only if that game has them."
    return cost_of_misdeal(hand) or (cards if tapped_in else None)
