"""The dealer names who opens a stud street when the table cannot read its upcards."""

from dataclasses import replace
from functools import lru_cache

from tableside.play.dealing.stud.order import stud_opener
from tableside.play.events import NameOpener
from tableside.play.hand import Hand
from tableside.play.seat import Presence, Slot
from tableside.play.taps import RefusedError
from tableside.rules.cards import UNREAD, Read
from tableside.rules.games import MOST_STUD_PLAYERS, UPCARDS, Game, House
from tableside.rules.order import Kind, Ruling, possible_openers

_THIRD, _SEVENTH = 3, 7


def _in_doubt(ruling: Ruling | None) -> bool:
    return ruling is None or ruling.kind.is_check


def _named(hand: Hand, street: int) -> Ruling | None:
    seat = hand.named_openers.get(street)
    if seat is None and street == _SEVENTH:  # S7: sixth street's order holds
        sixth = hand.named_openers.get(street - 1)
        seat = sixth if sixth in hand.live_seats else None
    if seat is None:
        return None
    why = "the dealer read the boards"
    if street > _THIRD:
        return Ruling(Kind.FIRST_TO_ACT, seat, "S7", f"Seat {seat} acts first", why)
    rule = "S5" if hand.seats[seat].all_in else "S2"
    return Ruling(Kind.BRING_IN, seat, rule, f"Seat {seat} brings in", why)


def opener_of_round(hand: Hand, round_: int) -> Ruling | None:
    """Who opens the round that the betting has reached, by the cards or else by the dealer."""
    ruling = stud_opener(hand, round_)
    return (_in_doubt(ruling) and _named(hand, _THIRD + round_)) or ruling


def with_named_opener(hand: Hand) -> Hand:
    street = hand.street
    if street and _in_doubt(street.ruling) and (named := _named(hand, street.number)):
        return replace(hand, streets=(*hand.streets[:-1], replace(street, ruling=named)))
    return hand


def _street_due(hand: Hand) -> tuple[int, list[int]] | None:
    """The street whose opener the dealer may name now, and the seats that are in it."""
    if not hand.game.is_stud or hand.check or hand.result:
        return None
    record, seats = hand.record, list(hand.live_seats)
    if hand.street is None:
        players = hand.seating.players if hand.seating and hand.blind else ()
        seats = sorted({*seats, *(seat for seat in players if not hand.seats[seat].folded)})
        return (_THIRD, seats) if hand.blind and 2 <= len(seats) <= MOST_STUD_PLAYERS else None
    if record is None or record.wagers.betting_over:
        return None
    street = _THIRD + record.wagers.round
    if not record.round_opened and _in_doubt(opener_of_round(hand, record.wagers.round)):
        return street, seats
    closed = bool(record.this_round) and record.wagers.betting.actor is None
    # With only the bets keyed, naming the next opener is what closes the round.
    may_close = hand.bets_only and street < _SEVENTH
    return (street + 1, seats) if hand.blind and (closed or may_close) else None


@lru_cache(maxsize=16)  # every screen asks, and trying the unread cards is slow
def _could_open(
    game: Game, house: House, boards: tuple[tuple[int, tuple[Read, ...]], ...], all_in: tuple[int]
) -> list[int]:
    return possible_openers(game, house, dict(boards), all_in)


def street_to_open(hand: Hand) -> tuple[int, list[int]] | None:
    """The street whose opener the dealer may name now, and the seats that its cards allow."""
    if (due := _street_due(hand)) is None:
        return None
    street, seats = due
    count, all_in = min(street - 2, UPCARDS), tuple(n for n in seats if hand.seats[n].all_in)
    boards = tuple(
        (number, (*hand.seats[number].upcards, *(UNREAD,) * count)[:count])
        for number in hand.deal_order
        if number in seats
    )
    if len(all_in) == len(seats) or (street == _SEVENTH and hand.board.slots):
        return due
    if all(read == UNREAD for _, board in boards for read in board):
        return street, [number for number in seats if number not in all_in or street == _THIRD]
    return street, _could_open(hand.game, hand.house, boards, all_in)


def name_opener(hand: Hand, tap: NameOpener) -> Hand:
    due, allowed = _street_due(hand), street_to_open(hand)
    if due is None or allowed is None:
        raise RefusedError("No street is waiting for its opener.")
    if tap.seat not in due[1]:
        raise RefusedError(f"Seat {tap.seat} is not in this hand.")
    if tap.seat not in allowed[1]:
        could = " or ".join(map(str, allowed[1]))
        why = "it is all-in" if hand.seats[tap.seat].all_in else "the known cards rule it out"
        raise RefusedError(
            f"Seat {tap.seat} cannot be first: {why}. Name seat {could}, or put a card right."
        )
    return with_opener_named(hand, tap.seat)


def with_opener_named(hand: Hand, opener: int) -> Hand:
    if (due := _street_due(hand)) is None:
        raise RefusedError("No street is waiting for its opener.")
    street, seats = due
    if street < _SEVENTH and (hand.street is None or street > hand.street.number):
        for number in seats:
            seat = hand.seats[number]
            unread = (Slot(UNREAD),) * (street - 2 - len(seat.upcards))
            dealt = replace(seat, slots=seat.slots + unread, presence=Presence.HOLDING)
            hand = hand.with_seat(number, dealt.keeping(street - 2))
        hand = replace(hand, deal=replace(hand.deal, all_dealt=True))
    return replace(hand, named_openers={**hand.named_openers, street: opener})
