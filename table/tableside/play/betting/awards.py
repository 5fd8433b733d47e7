"""Paying a tracked hand on the dealer's word, pot by pot, where the cards are not known."""

from dataclasses import replace
from typing import NamedTuple

from tableside.play.dealing.showdown import after_mucks
from tableside.play.events import Award
from tableside.play.hand import BettingRecord, Hand, Result
from tableside.play.taps import RefusedError
from tableside.rules.pots import Winners, share_out
from tableside.rules.showdown import headline


def pot_name(number: int) -> str:
    return f"side pot {number}" if number else "main pot"


class OpenPot(NamedTuple):
    """`seats` are those that can still win it."""

    number: int
    amount: int
    seats: list[int]

    @property
    def name(self) -> str:
        return pot_name(self.number)


def _go_through_pots(
    hand: Hand, record: BettingRecord
) -> tuple[dict[int, Winners], OpenPot | None]:
    """The pots that are decided, and the next that is not. The last pot made comes first (P1)."""
    wagers = after_mucks(hand, record)
    decided: dict[int, Winners] = {}
    beaten: set[int] = set()
    for number, pot in reversed(list(enumerate(wagers.pots()))):
        claims = [place for place in wagers.claims(pot) if place not in beaten]
        if number not in record.awards and len(claims) > 1:
            return decided, OpenPot(number, pot.amount, sorted(record.seats[p] for p in claims))
        decided[number] = record.awards.get(number, (claims or wagers.claims(pot)[:1],))
        beaten |= set(pot.players).difference(*decided[number])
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
    beaten = False
    for number, pot in reversed(list(enumerate(wagers.pots()))):
        if place not in pot.players:
            continue
        if number in record.awards or len(pot.players) == 1:
            winners = record.awards.get(number, (pot.players,))
            won += share_out(pot.amount, winners, wagers.stakes.chip).get(place, 0)
            beaten = not any(place in share for share in winners)
        elif not (beaten or (mucked and place not in wagers.claims(pot))):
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
    shares = (
        share_out(pot.amount, awards[number], record.wagers.stakes.chip)
        for number, pot in enumerate(record.wagers.pots())
    )
    payouts = tuple({place: chips for place, chips in each.items() if chips} for each in shares)
    main = [sorted(record.seats[place] for place in share) for share in awards[0]]
    winners = tuple(sorted({seat for share in main for seat in share}))
    result = Result(headline(*main), "the dealer read the hands", "P4", winners)
    record = replace(record, awards=awards, payouts=payouts)
    return replace(hand, check=None, result=result, record=record)
