"""The accidents that could have happened at this moment of a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from tableside.play.accidents.early_cards import early_round
from tableside.play.between_hands.next_hand import may_be_misdeal
from tableside.play.dealing.showdown import common_card
from tableside.play.dealing.stud.order import exposed_sevenths
from tableside.play.hand import Hand
from tableside.rules import accidents
from tableside.rules.accidents import AccidentKind, Remedy
from tableside.rules.games import UPCARDS


class PossibleAccident(NamedTuple):
    """`seats` are those that it could have happened to, or None if it is about no one seat."""

    kind: AccidentKind
    remedy: Remedy
    seats: list[int] | None = None


def _seats_being_dealt(hand: Hand) -> list[int]:
    expected = hand.seating.players if hand.seating and not hand.streets else ()
    seats = {*hand.live_seats, *expected} or hand.seats.keys()
    return sorted(seat for seat in seats if not hand.seats[seat].folded)


def _may_declare_all_in(hand: Hand) -> list[int]:
    """S13: before the betting of seventh street. With none keyed, the all-in mark does this."""
    record = hand.record
    if not (record and hand.posts_are_final) or record.wagers.betting_over:
        return []
    if record.wagers.round != UPCARDS or record.round_opened:
        return []
    return sorted(seat for seat in exposed_sevenths(hand) if not hand.seats[seat].all_in)


def _in_stud(hand: Hand) -> Iterator[PossibleAccident]:
    house = hand.house
    if hand.round <= 0 and not hand.posts_are_final:
        seats = _seats_being_dealt(hand)
        others = [seat for seat in seats if seat not in hand.seats_exposed("S12")]
        yield PossibleAccident("exposed-card", accidents.exposed_stud_hole_card(house), others)
        if not house.tournament and len(seats) > 2:
            yield PossibleAccident("two-exposed-cards", accidents.TWO_EXPOSED_HOLE_CARDS, seats)
    keyed = hand.record.keyed_moves if hand.record else []
    bet_on_seventh = any(move.round == UPCARDS for move in keyed)
    if hand.upcards_dealt == UPCARDS and not (common_card(hand) or bet_on_seventh):
        others = sorted(hand.live_seats.keys() - hand.seats_exposed("S13"))
        yield PossibleAccident("exposed-card", accidents.exposed_seventh_card(house), others)
        if not house.tournament:
            seats = _may_declare_all_in(hand)
            yield PossibleAccident("declared-all-in", accidents.DECLARED_ALL_IN, seats)


def _candidates(hand: Hand) -> Iterator[PossibleAccident]:
    game, reported = hand.game, {each.kind for each in hand.accidents}
    if round_ := early_round(hand):
        yield PossibleAccident("early-cards", accidents.early_cards(game, hand.house, round_))
    if game.family.has_upcards:
        yield from _in_stud(hand)
    # A second exposed or boxed card is a misdeal (M2).
    elif game.board_cards and may_be_misdeal(hand) and "exposed-card" not in reported:
        seats = _seats_being_dealt(hand)
        yield PossibleAccident("exposed-card", accidents.EXPOSED_HOLE_CARD, seats)
    if not ("boxed-card" in reported and may_be_misdeal(hand)):
        yield PossibleAccident("boxed-card", accidents.BOXED_CARD)
    awarded = hand.record and hand.record.awards
    if hand.streets and len(hand.live_seats) > 1 and not (game.family.has_rows or awarded):
        yield PossibleAccident("dead-hand", accidents.DEAD_HAND, sorted(hand.live_seats))


def possible_accidents(hand: Hand) -> list[PossibleAccident]:
    return [] if hand.result else [each for each in _candidates(hand) if each.seats != []]
