"""Chopping (D14): when everyone else has folded, the blinds may agree to take their blinds back."""

from dataclasses import replace

from tableside.play.betting_record import BettingRecord, Move, Source
from tableside.play.hand import CHOP, Hand, Result
from tableside.play.taps import RefusedError


def _blinds(hand: Hand) -> tuple[int, ...]:
    positions = hand.seating and hand.seating.positions
    return (*positions.small_blinds, *positions.big_blinds) if positions else ()


def why_no_chop(hand: Hand) -> str | None:
    blinds, record, lineup = _blinds(hand), hand.record, hand.lineup
    if hand.house.tournament:
        return "The blinds cannot be chopped in a tournament (D14)."
    if not hand.game.family.has_blinds or lineup.bomb_pot or len(blinds) != 2:
        return "Only a small blind and a big blind can chop, and this hand lacks them (D14)."
    if lineup.straddles or lineup.killer not in (None, *blinds):
        return "With a straddle or a kill in the pot, the blinds cannot chop (D14)."
    keyed = record.keyed_moves if record else []
    betting_on = any(move.verb != "fold" for move in keyed) or hand.betting_dropped
    if hand.round != 0 or betting_on or hand.chopped or (record and record.awards):
        return "The blinds can chop only before anyone has called or raised (D14)."
    for seat in hand.dealt_in:
        if seat not in blinds and seat in hand.boards_in_play:
            return f"Seat {seat} is still in the hand. Fold it first (D14)."
        # The camera may see the blinds throw their cards in before the key is pressed.
        if seat in blinds and hand.seats[seat].dealer_says_live is False:
            return f"Seat {seat} has folded, so there is nothing to chop (D14)."
    return None


def _folded_to_the_blinds(record: BettingRecord, blinds: tuple[int, ...]) -> BettingRecord:
    """The record with every other seat's fold in its turn, whether it was keyed or only seen."""
    wagers, moves = record.as_dealt(), []
    sources = {move.place: move.source for move in record.moves if move.verb == "fold"}
    while (place := wagers.betting.actor) is not None and record.seats[place] not in blinds:
        betting, source = wagers.betting, sources.get(place, Source.CAMERA)
        bet = betting.players[place].bet
        moves.append(Move(0, place, "fold", bet, source, facing=betting.to_call, turn_of=place))
        wagers = wagers._replace(betting=betting.fold(place))
    if len(wagers.live) != len(blinds):
        raise RefusedError("Another player is all-in, so the blinds cannot chop (D14).")
    wagers = wagers.chop()
    payouts = tuple(wagers.payouts({}, None) or ())
    return replace(record, wagers=wagers, moves=tuple(moves), payouts=payouts, early={}, doubts=())


def with_blinds_chopped(hand: Hand, now: float) -> Hand:
    if why := why_no_chop(hand):
        raise RefusedError(why)
    blinds = _blinds(hand)
    for number, seat in hand.live_seats.items():
        if number not in blinds:
            hand = hand.with_seat(number, replace(seat, dealer_says_live=False, since=now))
    small, big = blinds
    why = f"seats {small} and {big} take their blinds back, and nothing is raked"
    return replace(
        hand,
        record=hand.record and _folded_to_the_blinds(hand.record, blinds),
        result=Result("The blinds chop", why, CHOP, tuple(sorted(blinds))),
        known_begun=True,
        disputed=None,
        clock=None,
    )
