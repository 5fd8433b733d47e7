"""Paying a tracked hand on the dealer's word, pot by pot, where the cards are not known."""

from dataclasses import replace
from typing import NamedTuple

from tableside.play.betting_record import BettingRecord
from tableside.play.dealing.showdown import after_mucks
from tableside.play.events import Award
from tableside.play.hand import Hand, Result
from tableside.play.taps import RefusedError
from tableside.rules.pots import Prize, Winners, by_pot, share_out
from tableside.rules.showdown import headline, headline_for_two
from tableside.rules.wagers import Wagers


def pot_name(number: int) -> str:
    return f"side pot {number}" if number else "main pot"


class OpenPot(NamedTuple):
    """A pot, or one board's half of it, with the `seats` that can still win it."""

    number: int  # its place among the hand's prizes
    name: str
    amount: int
    seats: list[int]


def _prize_name(hand: Hand, prize: Prize) -> str:
    board = f", {'second' if prize.board else 'first'} {hand.board_noun}"
    return pot_name(prize.pot) + board * (hand.board_count > 1)


def _in_order_of_paying(hand: Hand, wagers: Wagers) -> list[tuple[int, Prize]]:
    """The prizes with their numbers. The last pot made comes first (P1)."""
    return sorted(enumerate(wagers.prizes(hand.board_count)), key=lambda each: -each[1].pot)


def _go_through_pots(
    hand: Hand, record: BettingRecord
) -> tuple[dict[int, Winners], OpenPot | None]:
    """The prizes that are decided, and the next that is not."""
    wagers = after_mucks(hand, record)
    decided: dict[int, Winners] = {}
    beaten: list[set[int]] = [set() for _ in range(hand.board_count)]
    for number, prize in _in_order_of_paying(hand, wagers):
        claims = [place for place in wagers.claims(prize) if place not in beaten[prize.board]]
        if number not in record.awards and len(claims) > 1:
            seats = sorted(record.seats[place] for place in claims)
            return decided, OpenPot(number, _prize_name(hand, prize), prize.amount, seats)
        decided[number] = record.awards.get(number, (claims or wagers.claims(prize)[:1],))
        beaten[prize.board] |= set(prize.players).difference(*decided[number])
    return decided, None


def pot_to_award(hand: Hand) -> OpenPot | None:
    """The pot whose winners the dealer may name now."""
    record = hand.record
    if not (record and record.wagers.betting_over) or record.to_draw or record.doubts:
        return None
    return _go_through_pots(hand, record)[1] if record.payouts is None else None


def won_for_certain(hand: Hand, record: BettingRecord, place: int) -> int | None:
    """What a player takes once the betting is over; None while a pot may or may not be theirs."""
    if record.payouts is not None:
        return sum(pot.get(place, 0) for pot in record.payouts)
    wagers, won = after_mucks(hand, record), 0
    # The camera may have seen a winner's cards collected, so only the dealer's muck counts.
    mucked = hand.seats[record.seats[place]].dealer_says_live is False
    beaten = [False] * hand.board_count
    for number, prize in _in_order_of_paying(hand, wagers):
        if place not in prize.players:
            continue
        if number in record.awards or len(prize.players) == 1:
            winners = record.awards.get(number, (prize.players,))
            won += share_out(prize.amount, winners, wagers.stakes.chip).get(place, 0)
            beaten[prize.board] = not any(place in share for share in winners)
        elif not (beaten[prize.board] or (mucked and place not in wagers.claims(prize))):
            return None
    return won


def award_pot(hand: Hand, tap: Award) -> Hand:
    record, pot = hand.record, pot_to_award(hand)
    if record is None or pot is None:
        raise RefusedError("No pot is waiting for a winner.")
    if tap.low and len(hand.game.rankings) == 1:
        raise RefusedError(f"{hand.game.title} has no low half. Name only the winners.")
    for seat in sorted({*tap.high, *tap.low}.difference(pot.seats)):
        choice = ", ".join(map(str, pot.seats))
        raise RefusedError(f"Seat {seat} cannot win the {pot.name}. Choose from {choice}.")
    shares = [[*map(record.seats.index, dict.fromkeys(s))] for s in (tap.high, tap.low) if s]
    # P2: stud's odd chip goes by cards that only the dealer can see.
    named = [share if hand.game.family.has_upcards else sorted(share) for share in shares]
    awards = _go_through_pots(hand, record)[0] | {pot.number: named}
    return replace(hand, record=replace(record, awards=awards))


def pay_as_awarded(hand: Hand, record: BettingRecord) -> Hand:
    """Once one pot has been named, the dealer's word settles them all."""
    awards, still_open = _go_through_pots(hand, record)
    if still_open or record.doubts:
        return replace(hand, check=None, result=None, record=replace(record, payouts=None))
    prizes, chip = record.wagers.prizes(hand.board_count), record.wagers.stakes.chip
    takers = [share_out(prize.amount, awards[n], chip) for n, prize in enumerate(prizes)]
    main = [
        [sorted(record.seats[place] for place in share) for share in awards[board]]
        for board in range(hand.board_count)
    ]
    winners = tuple(sorted({seat for shares in main for share in shares for seat in share}))
    said = headline_for_two(main[0], main[1], hand.board_noun) if main[1:] else headline(*main[0])
    result = Result(said, "the dealer read the hands", "P4", winners)
    record = replace(record, awards=awards, payouts=tuple(by_pot(prizes, takers)))
    return replace(hand, check=None, result=result, record=record)
