"""The dealer's corrections and marks. They outrank the camera until the hand ends."""

from dataclasses import replace

from tableside.play.events import (
    COMMON,
    AllDealt,
    CardTap,
    MarkAllIn,
    MarkFold,
    MarkHoleCard,
    SetCard,
)
from tableside.play.hand import Hand, Presence, Role, Seat, Slot
from tableside.rules.games import HOLE_CARDS, UPCARDS


class RefusedError(Exception):
    """A command that was not carried out. The message says why, in the dealer's words."""


def _slot_at(seat: Seat, tap: CardTap) -> Slot:
    if tap.place >= len(seat.slots):
        raise RefusedError(f"Seat {tap.seat} has no card there now. Look again, then tap.")
    return seat.slots[tap.place]


def _with_slot(hand: Hand, tap: CardTap, slot: Slot) -> Hand:
    seat = hand.seats[tap.seat]
    earlier = (replace(other, kept=True) for other in seat.slots[: tap.place])
    slots = (*earlier, replace(slot, kept=True), *seat.slots[tap.place + 1 :])
    return hand.with_seat(tap.seat, replace(seat, slots=slots))


def _set_common_card(hand: Hand, tap: SetCard) -> Hand:
    if hand.upcards_dealt < UPCARDS:
        raise RefusedError("A common card comes only after sixth street (S11).")
    return replace(hand, common=Slot(fixed=tap.card, role=Role.UP if tap.card else Role.STRUCK))


def _add_card(hand: Hand, tap: SetCard) -> Hand:
    seat = hand.seats[tap.seat]
    if len(seat.upcards) + len(seat.hole_cards) >= UPCARDS + HOLE_CARDS:
        raise RefusedError(f"Seat {tap.seat} has seven cards. Tap one of them to change it.")
    if not seat.live or seat.turned_down:
        # The camera sees no board here, so only the dealer can say when it folds.
        watched = str(tap.seat) in hand.sightings and not hand.blind
        seat = replace(seat, presence=Presence.HOLDING, dealer_says_live=watched or None)
    role = Role.UP if len(seat.upcards) < UPCARDS else Role.HOLE
    return _with_slot(hand.with_seat(tap.seat, seat), tap, Slot(fixed=tap.card, role=role))


def _set_card(hand: Hand, tap: SetCard) -> Hand:
    if tap.seat == COMMON:
        return _set_common_card(hand, tap)
    seat = hand.seats[tap.seat]
    others = [s for p, s in enumerate(seat.slots) if p != tap.place and s.role is not Role.STRUCK]
    if tap.card and any(slot.read == {tap.card} for slot in others):
        raise RefusedError(f"Seat {tap.seat} already has {tap.card.label}.")
    if tap.card and tap.place == len(seat.slots):
        return _add_card(hand, tap)
    slot = _slot_at(seat, tap)
    if tap.card:
        return _with_slot(hand, tap, replace(slot, fixed=tap.card))
    hand = _with_slot(hand, tap, replace(slot, fixed=None, role=Role.STRUCK))
    if others or seat.face_down:
        return hand
    return hand.with_seat(tap.seat, Seat(slots=hand.seats[tap.seat].slots))


def _mark_hole_card(hand: Hand, tap: MarkHoleCard) -> Hand:
    if tap.seat == COMMON:
        raise RefusedError("The common card is no one's hole card.")
    seat = hand.seats[tap.seat]
    if not tap.on and len(seat.upcards) >= UPCARDS:
        raise RefusedError(f"Seat {tap.seat} has four upcards. Mark one as a hole card first.")
    return _with_slot(
        hand, tap, replace(_slot_at(seat, tap), role=Role.HOLE if tap.on else Role.UP)
    )


def apply_tap(hand: Hand, tap: SetCard | MarkHoleCard | MarkFold | MarkAllIn | AllDealt) -> Hand:
    # The dealer has looked at the table, so there is no more reason to hold the prompt back.
    hand = replace(hand, deal=replace(hand.deal, skipped_a_seat=False))
    match tap:
        case SetCard():
            return _set_card(hand, tap)
        case MarkHoleCard():
            return _mark_hole_card(hand, tap)
        case MarkAllIn():
            return hand.with_seat(tap.seat, replace(hand.seats[tap.seat], all_in=tap.on))
        case MarkFold():
            seat = hand.seats[tap.seat]
            camera_agrees = seat.presence in (Presence.HOLDING, Presence.EMPTY)
            says = False if tap.on else None if camera_agrees else True
            return hand.with_seat(tap.seat, replace(seat, dealer_says_live=says))
        case AllDealt():
            if sum(bool(seat.upcards) for seat in hand.live_seats.values()) < 2:
                raise RefusedError("Tap in at least two seats' upcards first.")
            return replace(hand, deal=replace(hand.deal, all_dealt=True))
