"""What the evidence says of one stud seat, and how it can stand while a street is dealt."""

from dataclasses import replace
from enum import Enum
from itertools import pairwise
from statistics import mean, median

from tableside.play.dealing.ledger import Evidence, passed_over, strays, with_evidence
from tableside.play.hand import Hand
from tableside.play.seat import Presence, Role, Seat, Slot
from tableside.rules.games import UPCARDS
from tableside.rules.sightings import View

_READING_SECONDS = 0.1  # an upcard is reported this much later than a back
_ONE_CARD, _TWO_CARDS = 1.05, 1.45  # gaps, in cards, that are surely one and likely two


class DealStatus(Enum):
    """How a seat stands while a street is dealt. Each value is worded for the log."""

    SERVED = "has its card"
    OUT = "is not in the hand"
    OWED = "is still to get its card"
    OUT_OR_OWED = "may be out, or still to get its card"
    MISSED = "was passed, but its card is not seen"


def _with_roles(seat: Seat, found: Evidence, past_third: bool) -> list[Slot]:
    """Tell hole cards turned face up from the next street's upcard."""
    fresh, up = found.fresh, sum(slot.role is Role.UP for slot in found.kept)
    still_down = 2 - sum(slot.role is Role.HOLE for slot in found.kept)
    no_backs = not found.face_down and seat.presence is not Presence.LIFTED
    undealt = [slot for slot in fresh if slot.seen not in found.dealt]
    earlier = {slot.seen for slot in seat.slots}
    came_together = sum(slot.seen not in earlier for slot in undealt)
    marked = sum(slot.role is Role.HOLE for slot in fresh)
    # If an upcard came with them, nothing shows which is which, and the seat is checked.
    separable = (came_together or len(undealt)) <= still_down or marked >= still_down
    backs_became_faces = no_backs and (seat.had_backs or came_together >= 2) and separable
    if past_third and up < UPCARDS and backs_became_faces and 0 < still_down <= len(undealt):
        holes = sorted(undealt, key=lambda slot: slot.role is Role.HOLE)[-still_down:]
        fresh = [replace(s, role=Role.HOLE, kept=True) if s in holes else s for s in fresh]
    slots = list(found.kept)
    for slot in fresh:
        board_full = sum(other.role is Role.UP for other in slots) >= UPCARDS
        hole = replace(slot, role=Role.HOLE, kept=slot.kept or not found.face_down)
        slots.append(hole if board_full else slot)
    return slots


def _presence(hand: Hand, number: int, seat: Seat, found: Evidence) -> Presence:
    lifted = seat.presence is Presence.LIFTED and not found.face_down
    if found.showing or (found.face_down and not hand.streets and not seat.gone):
        return Presence.LIFTED if lifted else Presence.HOLDING
    if seat.presence is Presence.EMPTY or seat.gone:
        return seat.presence
    if hand.street and number not in hand.street.seats and seat.dealer_says_live is None:
        return Presence.PASSED if seat.slots else Presence.EMPTY  # a card strayed there
    if seat.mucked_at is not None and not found.face_down:
        return Presence.MUCKED
    # A board that the camera never saw cannot be seen to have been turned down.
    board_seen = any(slot.seen and slot.role is Role.UP for slot in found.kept)
    if found.view is not View.CLEAR or (not board_seen and (found.face_down or lifted)):
        return seat.presence
    if not (seat.slots or seat.had_backs or hand.streets):
        return Presence.EMPTY  # a card strayed there
    return Presence.DOUBTFUL if board_seen or seat.had_backs else seat.presence


def updated_seat(hand: Hand, number: int, found: Evidence, now: float) -> Seat:
    seat = hand.seats[number]
    if seat.dealer_says_live is False:
        found.fresh.clear()
    if hand.street and len(hand.deal.served) > max(1, len(hand.street.seats) / 2):
        found.dealt |= {slot.seen for slot in seat.slots if slot.role is Role.UP}  # with the others
    seat = with_evidence(seat, found, _with_roles(seat, found, bool(hand.streets)), now)
    return seat.now(_presence(hand, number, seat, found), now)


def _gap(hand: Hand) -> float | None:
    """How long each round of hole cards took to come back to the first seat, in cards."""
    came = [(t, number) for number, seat in hand.seats.items() for t in seat.dealt_at]
    came = sorted(came + [(t, number) for number, t in hand.deal.served.items()])
    steps = [(then, after - before) for (before, then), (after, _) in pairwise(came)]
    last = next(reversed(hand.live_seats), None)
    gaps, others = ([s for n, s in steps if (n == last) is wanted] for wanted in (True, False))
    if not (gaps and others):
        return None
    # One long gap is the dealer's pause.
    return (min(mean(gaps), 1.25 * min(gaps)) - _READING_SECONDS) / max(median(others), 0.1)


def expects_unseen_seat(hand: Hand, statuses: dict[int, DealStatus]) -> bool:
    """Whether a player from the last hand, whose backs were not seen, seems to be dealt in."""
    regulars = hand.lineup.ready or hand.lineup.last_players
    unseen = any(statuses.get(number) is DealStatus.OUT_OR_OWED for number in regulars)
    return unseen and (_gap(hand) or 0) > _TWO_CARDS


def _without_cards(hand: Hand, number: int, gap: float | None) -> DealStatus:
    """Before the bring-in, a seat where no hole cards were seen may have them all the same."""
    sighting = hand.sightings.get(str(number))
    if sighting is None or hand.seats[number].folded:
        return DealStatus.OUT
    regular = number in (hand.lineup.ready or hand.lineup.last_players)
    backs_seen = [seat.had_backs for seat in hand.live_seats.values() if seat.upcards]
    if regular and not any(backs_seen) and not (hand.blind or hand.deal.all_dealt):
        return DealStatus.OWED
    room_for_it = regular if gap is None else gap > (_ONE_CARD if regular else _TWO_CARDS)
    possible = room_for_it or sighting.view is View.COVERED or not all(backs_seen)
    return DealStatus.OUT_OR_OWED if possible else DealStatus.OUT


def deal_statuses(hand: Hand) -> dict[int, DealStatus]:
    """From the dealer's left. Cards come in that order, so a served seat dates those before it."""
    order, third = hand.deal_order, not hand.streets
    served = [n for n in hand.boards_in_play if len(hand.seats[n].upcards) > hand.upcards_dealt]
    if not served:
        return {}
    reached, left_over = order.index(served[-1]), strays(hand) if third else set()
    never_dealt, gap = (passed_over(hand), _gap(hand)) if third else (set(), None)
    gone_on = len(served) > 1 and all(len(hand.seats[number].upcards) > 1 for number in served)

    def status(number: int) -> DealStatus:
        seat, passed = hand.seats[number], order.index(number) < reached
        if number in served:
            return DealStatus.SERVED
        if hand.street and number not in hand.street.seats and not seat.face_down:
            return DealStatus.OWED if seat.dealer_says_live else DealStatus.OUT
        if third and gone_on and not (seat.slots or seat.dealt_at or seat.dealer_says_live):
            return (
                DealStatus.OUT
            )  # two rounds of upcards have passed it, so those are no hole cards
        if passed and number in never_dealt:
            return DealStatus.OUT  # whatever lies there, the dealer gave it none of three cards
        # No one folds before the bring-in, so hole cards that are out of sight are in a hand.
        if seat.live and number not in left_over and (third or not seat.doubtful):
            return DealStatus.MISSED if passed else DealStatus.OWED
        stirs = seat.doubtful and (sighting := hand.seen(number)) and sighting.view is View.COVERED
        if (passed and not stirs) or not (seat.live or third):
            return DealStatus.OUT
        return DealStatus.OUT_OR_OWED if seat.live else _without_cards(hand, number, gap)

    return {number: status(number) for number in order}
