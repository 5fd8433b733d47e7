"""The button and the blinds from hand to hand (D1, D3-D7, D12)."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from tableside.rules.cards import Card
from tableside.rules.games import House, clockwise_from

# What a player must post to be dealt in before the big blind reaches them.
Debt = Literal["nothing", "entry", "small-blind", "both-blinds"]


@dataclass(frozen=True, slots=True)
class Positions:
    """The button's and the small blind's seats may be empty (D3), and two may post a blind."""

    button: int
    small_seat: int
    big_seat: int
    small_blinds: tuple[int, ...]
    big_blinds: tuple[int, ...]


def lies_between(seat: int, after: int, before: int) -> bool:
    if len({seat, after, before}) < 3:
        return False
    return clockwise_from(after, (seat, before))[0] == seat


def from_button(button: int, players: Collection[int]) -> Positions:
    """The positions when the button is put at a seat."""
    left = clockwise_from(button, players)
    if len(left) == 2:  # D4
        return Positions(left[1], left[1], left[0], (left[1],), (left[0],))
    return Positions(button, left[0], left[1], (left[0],), (left[1],))


def advance(last: Positions, players: Collection[int], house: House) -> Positions:
    """The next hand's positions, among everyone who would take the big blind if it came."""
    big = clockwise_from(last.big_seat, players)[0]
    if len(players) == 2:  # D4: no one takes the big blind twice running
        return from_button(clockwise_from(big, players)[0], players)
    if house.button == "moving" and last.button != last.small_seat:
        moved = from_button(clockwise_from(last.button, players)[0], players)
        order = clockwise_from(last.big_seat, players)
        bigs = (
            [big] if moved.big_seat == last.big_seat else order[: order.index(moved.big_seat) + 1]
        )
        smalls = tuple(seat for seat in last.big_blinds if seat in players and seat not in bigs)
        return Positions(moved.button, moved.small_seat, bigs[-1], smalls, tuple(bigs))
    small, button = last.big_seat, last.small_seat
    if not lies_between(button, big, small):  # the table was heads-up, or has just filled
        button = [seat for seat in clockwise_from(small, players) if seat != small][-1]
    return Positions(button, small, big, (small,) if small in players else (), (big,))


def may_enter(seat: int, positions: Positions, house: House) -> bool:
    """D5: whether a player who was not in the last hand can be dealt in at this seat."""
    if seat in positions.big_blinds:
        return True
    if seat == positions.small_seat:
        return house.tournament
    return not lies_between(seat, positions.button, positions.small_seat)


def debt_after(seat: int, debt: Debt, last: Positions | None, now: Positions) -> Debt:
    """D6: what an absent player owes once the blinds have moved. A newcomer misses nothing."""
    if last is None or debt in ("entry", "both-blinds"):
        return debt
    if lies_between(seat, last.big_seat, now.big_seat):
        return "both-blinds"
    return "small-blind" if seat == now.small_seat else debt


def late_post(debt: Debt, small_blind: int, big_blind: int, *, lowball: bool) -> tuple[int, int]:
    """D5, D6: the live and the dead part of what clears a debt."""
    return {
        "nothing": (0, 0),
        "entry": (big_blind * (2 if lowball else 1), 0),
        "small-blind": (0, small_blind),
        "both-blinds": (big_blind, small_blind),
    }[debt]


def hands_to_wait(old: int, new: int, big_seat: int, others: Collection[int]) -> int:
    """D7: a player who moves away from the blinds sits out this many hands, or posts."""
    before, after = (clockwise_from(big_seat, [*others, seat]).index(seat) for seat in (old, new))
    return max(0, after - before)


def draw_for_button(cards: Mapping[int, Card]) -> int:
    """D12: the highest card, then the highest suit."""
    return max(cards, key=cards.__getitem__)
