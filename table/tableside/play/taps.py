"""The dealer's corrections and marks. They outrank the camera until the hand ends."""

from dataclasses import replace

from tableside.play.events import (
    BOARD,
    AllDealt,
    CardCommand,
    CardTap,
    MarkAllIn,
    MarkFold,
    MarkHoleCard,
    SetCard,
)
from tableside.play.hand import SECOND_BOARD, Hand
from tableside.play.seat import Presence, Role, Seat, Slot
from tableside.rules.games import UPCARDS
from tableside.rules.open_face import ROWS
from tableside.rules.sightings import BOARD_ZONE
from tableside.settings.values import row_zone


class RefusedError(Exception):
    """A command that was not carried out. The message says why, in the dealer's words."""


class RepeatedError(RefusedError):
    """A command that was carried out when it first came."""


def _pile_zone(tap: CardTap) -> str | None:
    if tap.seat == BOARD:
        return BOARD_ZONE if tap.run == 1 else SECOND_BOARD
    return tap.row and row_zone(tap.seat, tap.row)


def _cards_at(hand: Hand, tap: CardTap) -> Seat:
    if bool(tap.row and tap.seat != BOARD) != hand.game.family.has_rows:
        raise RefusedError("Rows are for Open-Face, and there every card needs one.")
    if tap.run > (hand.board_count if tap.seat == BOARD else 1):
        raise RefusedError("Only a hand that is run twice, or has two boards, has a second board.")
    zone = _pile_zone(tap)
    return hand.piles.get(zone, Seat()) if zone else hand.seats[tap.seat]


def _with_cards(hand: Hand, tap: CardTap, cards: Seat) -> Hand:
    zone = _pile_zone(tap)
    return hand.with_pile(zone, cards) if zone else hand.with_seat(tap.seat, cards)


def _slot_at(seat: Seat, tap: CardTap) -> Slot:
    if tap.place >= len(seat.slots):
        raise RefusedError("There is no card there now. Look again, then tap.")
    return seat.slots[tap.place]


def _with_slot(seat: Seat, place: int, slot: Slot) -> Seat:
    earlier = (replace(other, kept=True) for other in seat.slots[:place])
    return replace(seat, slots=(*earlier, replace(slot, kept=True), *seat.slots[place + 1 :]))


def room_for(hand: Hand, seat: int, row: str | None = None, run: int = 1) -> int:
    """How many cards of its own a seat, a row or a board can hold."""
    if run > 1:
        return hand.game.board_cards - (hand.run_twice_after or 0)
    if seat != BOARD:
        return ROWS[row] if row else hand.game.hand_cards
    return hand.game.board_cards or int(hand.upcards_dealt == UPCARDS)


def _add_card(hand: Hand, tap: SetCard, seat: Seat) -> Seat:
    if len(seat.upcards) + len(seat.hole_cards) >= room_for(hand, tap.seat, tap.row, tap.run):
        raise RefusedError("There is no room for another card there. Tap one to change it.")
    at_seat = _pile_zone(tap) is None
    if at_seat and (not seat.live or seat.doubtful):
        # The camera sees no board here, so only the dealer can say when it folds.
        watched = str(tap.seat) in hand.sightings and not hand.blind
        seat = replace(seat, presence=Presence.HOLDING, dealer_says_live=watched or None)
    hole = at_seat and (len(seat.upcards) >= UPCARDS or not hand.game.family.has_upcards)
    return _with_slot(seat, tap.place, Slot(fixed=tap.card, role=Role.HOLE if hole else Role.UP))


def _set_card(hand: Hand, tap: SetCard, seat: Seat) -> Seat:
    others = [s for p, s in enumerate(seat.slots) if p != tap.place and s.role is not Role.STRUCK]
    if tap.card and any(slot.read == {tap.card} for slot in others):
        raise RefusedError(f"{tap.card.label} is there already.")
    if tap.card and tap.place == len(seat.slots):
        return _add_card(hand, tap, seat)
    slot = _slot_at(seat, tap)
    if tap.card:
        return _with_slot(seat, tap.place, replace(slot, fixed=tap.card))
    seat = _with_slot(seat, tap.place, replace(slot, fixed=None, role=Role.STRUCK))
    return (
        seat if others or seat.face_down or not hand.game.family.has_upcards else Seat(seat.slots)
    )


def _set_second_run_card(hand: Hand, tap: SetCard, shared: int) -> Hand:
    """Its places go on from the shared cards. Counting from 0 can only mean its own cards too."""
    pile = _cards_at(hand, tap)
    if tap.place >= shared:
        tap = tap.model_copy(update={"place": tap.place - shared})
    elif hand.board.upcards[tap.place : tap.place + 1] == (frozenset({tap.card}),):
        return hand
    return _with_cards(hand, tap, _set_card(hand, tap, pile))


def _mark_hole_card(hand: Hand, tap: MarkHoleCard, seat: Seat) -> Seat:
    if _pile_zone(tap) or not hand.game.family.has_upcards:
        raise RefusedError("Only a stud seat has both upcards and hole cards.")
    if not tap.on and len(seat.upcards) >= UPCARDS:
        raise RefusedError(f"Seat {tap.seat} has four upcards. Mark one as a hole card first.")
    slot = replace(_slot_at(seat, tap), role=Role.HOLE if tap.on else Role.UP)
    return _with_slot(seat, tap.place, slot)


def apply_tap(hand: Hand, tap: CardCommand) -> Hand:
    # The dealer has looked at the table, so there is no more reason to hold the prompt back.
    hand = replace(hand, deal=replace(hand.deal, late=False))
    match tap:
        case SetCard(run=2) if hand.run_twice_after:
            return _set_second_run_card(hand, tap, hand.run_twice_after)
        case SetCard():
            return _with_cards(hand, tap, _set_card(hand, tap, _cards_at(hand, tap)))
        case MarkHoleCard():
            return _with_cards(hand, tap, _mark_hole_card(hand, tap, _cards_at(hand, tap)))
        case MarkAllIn():
            seat = replace(hand.seats[tap.seat], all_in=tap.on, marked_all_in=tap.on)
            return hand.with_seat(tap.seat, seat)
        case MarkFold():
            seat = hand.seats[tap.seat]
            camera_agrees = seat.presence in (Presence.HOLDING, Presence.LIFTED, Presence.EMPTY)
            says = False if tap.on else None if camera_agrees else True
            return hand.with_seat(tap.seat, replace(seat, dealer_says_live=says, since=tap.t))
        case AllDealt():
            upcards = sum(bool(seat.upcards) for seat in hand.live_seats.values())
            if hand.game.family.has_upcards and upcards < 2:
                raise RefusedError("Tap in at least two seats' upcards first.")
            if not hand.game.family.has_upcards and hand.seating is None:
                raise RefusedError("Sit at least two players in first.")
            return replace(hand, deal=replace(hand.deal, all_dealt=True))
