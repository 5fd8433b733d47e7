"""Recording an accident, and what it does to the cards and the money."""

from dataclasses import replace

from tableside.play.accidents.early_cards import early_round, rounds_behind, without_early_cards
from tableside.play.accidents.possible import PossibleAccident, possible_accidents
from tableside.play.betting.accounts import with_chips_out_of_play
from tableside.play.betting.actions import actor, apply_betting_tap
from tableside.play.dealing import follower_of
from tableside.play.dealing.ledger import withdraw
from tableside.play.dealing.stud.order import cards_after_sixth
from tableside.play.events import (
    AccidentCommand,
    Act,
    KeysBehind,
    MarkFold,
    ReportAccident,
    Resolve,
)
from tableside.play.hand import Accident, Hand
from tableside.play.seat import Role, Seat
from tableside.play.taps import RefusedError, apply_tap

_WHY_NOT = {
    "early-cards": "Only the last street can have come early, and only while the keyed betting "
    "before it is unfinished and none is keyed after it. Use Undo to go back to that (M4).",
    "exposed-card": "No card can be recorded as exposed now. In a game with a flop, a second "
    "exposed card is a misdeal (M2).",
    "two-exposed-cards": "That kills a hand only in cash stud, before the betting, with three "
    "players or more. Otherwise call a misdeal or the floor (S12).",
    "boxed-card": "A second boxed card in the deal is a misdeal (M2).",
    "dead-hand": "No hand can be killed now (M8).",
    "declared-all-in": "Only the owner of an exposed seventh card may declare all-in, in a cash "
    "game, before the keyed betting of seventh street (S13).",
}


def _with_hand_killed(hand: Hand, seat: int, tap: ReportAccident) -> Hand:
    """M8: it is a fold that waits for no turn, and a mark where no betting is under way."""
    record, stamp = hand.record, tap.model_dump(include={"t", "id", "turn", "by"})
    if not (record and hand.posts_are_final and actor(hand)) or record.to_draw:
        return apply_tap(hand, MarkFold(seat=seat, **stamp))
    hand = replace(hand, disputed=None)
    hand = apply_betting_tap(hand, Act(seat=seat, says="fold", in_turn=False, **stamp))
    if hand.disputed and hand.disputed[0].seat == seat:
        hand = apply_betting_tap(hand, Resolve(how="as-ruled", **stamp))
    assert hand.record
    *earlier, fold = hand.record.moves
    moves = (*earlier, replace(fold, ruling=fold.ruling and "M8"))
    return replace(hand, record=replace(hand.record, moves=moves))


def _with_card_exposed(hand: Hand, number: int, rule: str) -> Hand:
    seat = hand.seats[number]
    if rule == "S12":
        if seat.upcards or len(seat.hole_cards) != 1:
            return hand
        slots = (replace(s, role=Role.UP) if s.role is Role.HOLE else s for s in seat.slots)
        return hand.with_seat(number, replace(seat, slots=tuple(slots)).keeping(1))
    if rule == "S13" and not hand.house.tournament:
        return hand
    # It is replaced. A face that only the camera knows goes when it is picked up.
    faces = cards_after_sixth(seat) if rule == "S13" else seat.slots
    return withdraw(hand, [slot for slot in faces if slot.kept])


def _remedied(hand: Hand, accident: Accident, tap: ReportAccident) -> Hand:
    match accident.kind, accident.seat:
        case "early-cards", _:
            return without_early_cards(hand, accident.round)
        case "exposed-card", int(seat):
            return _with_card_exposed(hand, seat, accident.remedy.rule)
        case "two-exposed-cards", int(seat):
            # With no cards the seat is no longer dealt in, so it has posted no ante.
            return hand.with_seat(seat, Seat(dealer_says_live=False, since=tap.t))
        case "dead-hand", int(seat):
            return _with_hand_killed(hand, seat, tap)
        case "declared-all-in", int(seat) if hand.record:
            return with_chips_out_of_play(hand, hand.record, seat)
        case _:
            return hand


def _checked(hand: Hand, tap: ReportAccident) -> PossibleAccident:
    if hand.result:
        raise RefusedError("The hand is over. Use Undo to go back to it, or call the floor.")
    possible = next((each for each in possible_accidents(hand) if each.kind == tap.kind), None)
    if possible is None:
        raise RefusedError(_WHY_NOT[tap.kind])
    if possible.seats and tap.seat not in possible.seats:
        raise RefusedError(f"Name the seat: {' or '.join(map(str, possible.seats))}.")
    return possible


def apply_accident_tap(hand: Hand, tap: AccidentCommand) -> Hand:
    if isinstance(tap, KeysBehind):
        if not rounds_behind(hand):
            raise RefusedError("The keys are not behind the cards.")
        return replace(hand, keys_behind_on=follower_of(hand.game).round_begun(hand))
    kind, remedy, seats = _checked(hand, tap)
    round_ = (kind == "early-cards" and early_round(hand)) or hand.round
    keyed = len(hand.record.keyed_moves) if hand.record else 0
    accident = Accident(kind, tap.seat if seats else None, remedy, round_, keyed)
    hand = replace(hand, accidents=(*hand.accidents, accident), known_begun=True)
    return _remedied(hand, accident, tap)
