"""Straddles (D8, D13): who may post one, for how much, and who has."""

from dataclasses import replace

from tableside.play.events import Straddle
from tableside.play.hand import Hand
from tableside.play.lineup import Seating, StraddleMade
from tableside.play.taps import RefusedError
from tableside.rules.games import clockwise_from
from tableside.rules.money import show_money


def may_straddle(hand: Hand) -> bool:
    limit, allowed = hand.variant.structure.rules.fixed_sizes, hand.house.straddle
    by_house = allowed == "always" or (allowed == "not-in-limit" and not limit)
    three_handed = bool(hand.seating and len(hand.seating.players) > 2)
    blinds = bool(hand.stakes.big_blind) and not (hand.lineup.killer or hand.lineup.bomb_pot)
    in_time = not (hand.posts_are_final or hand.chopped) and hand.round <= 0
    return by_house and three_handed and blinds and in_time


def _open_to(seating: Seating, last: int | None) -> list[int]:
    """The seats that may straddle after this one has: the next, and then the button."""
    positions = seating.positions
    blinds = {*positions.small_blinds, *positions.big_blinds}
    seats = [s for s in clockwise_from(positions.big_seat, seating.players) if s not in blinds]
    later = seats[seats.index(last) + 1 :] if last else seats
    return [seat for seat in later if seat in (later[0], positions.button)]


def straddles(hand: Hand, seating: Seating) -> dict[int, int]:
    """Each straddler's amount, in order. One that a change of seats has ruled out is left out."""
    posted: dict[int, int] = {}
    last_seat, last_amount = None, hand.stakes.big_blind
    for made in hand.lineup.straddles:
        seats = [seat for seat in _open_to(seating, last_seat) if made.seat in (None, seat)]
        if not seats or (made.amount and made.amount <= last_amount):
            break
        last_seat, last_amount = seats[0], made.amount or 2 * last_amount
        posted[last_seat] = last_amount
    return posted


def next_straddle(hand: Hand) -> tuple[list[int], int]:
    """The seats that may straddle now, and the usual amount."""
    if not (hand.seating and may_straddle(hand)):
        return [], 0
    posted = straddles(hand, hand.seating)
    seats = _open_to(hand.seating, next(reversed(posted), None))
    return seats, 2 * max([hand.stakes.big_blind, *posted.values()])


def _check_amount(hand: Hand, seat: int, amount: int, double: int) -> None:
    big_blind, bets, stack = hand.stakes.big_blind, hand.stakes.bets, hand.lineup.stack_of(seat)
    if amount < double and double > 2 * big_blind:
        raise RefusedError(f"A re-straddle is at least double: {show_money(double)} (D13).")
    if amount <= big_blind:
        raise RefusedError(f"A straddle is more than the big blind of {show_money(big_blind)}.")
    if bets and amount % bets.chip:
        raise RefusedError(f"Chips under {show_money(bets.chip)} do not play (A12).")
    if stack is not None and amount > stack:
        raise RefusedError(f"Seat {seat} has only {show_money(stack)}.")


def with_straddle(hand: Hand, tap: Straddle) -> Hand:
    """Taking a seat's straddle off also takes off those after it. With no seat, all go."""
    if not (hand.seating and may_straddle(hand)):
        raise RefusedError("There can be no straddle now (D8).")
    posted = list(straddles(hand, hand.seating))
    made = hand.lineup.straddles[: len(posted)]
    if not tap.on:
        if tap.seat and tap.seat not in posted:
            raise RefusedError(f"Seat {tap.seat} has not straddled.")
        made = made[: posted.index(tap.seat)] if tap.seat else ()
        return replace(hand, lineup=hand.lineup.but(straddles=made))
    seats, double = next_straddle(hand)
    if not seats:
        raise RefusedError("No seat is left to straddle (D13).")
    if tap.seat not in (None, *seats):
        choice = " or ".join(map(str, seats))
        raise RefusedError(f"Only seat {choice} may straddle now (D13).")
    if tap.amount:
        _check_amount(hand, tap.seat or seats[0], tap.amount, double)
    one_more = StraddleMade(seat=tap.seat, amount=tap.amount)
    return replace(hand, lineup=hand.lineup.but(straddles=(*made, one_more)))
