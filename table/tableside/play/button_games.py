"""Following the deal in flop and draw games: who is in, which street it is, and who is first."""

from dataclasses import replace
from itertools import accumulate

from tableside.play.hand import Hand, Presence, Street
from tableside.play.lineup import Seating
from tableside.play.timer import Timer
from tableside.rules.games import clockwise_from
from tableside.rules.order import Kind, Ruling, check_deal, check_seat
from tableside.rules.sightings import BOARD_ZONE

_DEAL_DONE_SECONDS = 2.0  # with no word of who is playing, only a quiet table shows that
_CHECK_AFTER_SECONDS = 4.0


def straddler(hand: Hand, seating: Seating) -> int | None:
    after_blinds = clockwise_from(seating.positions.big_seat, seating.players)
    return after_blinds[0] if hand.lineup.straddle and len(after_blinds) > 2 else None


def _opener(hand: Hand, seating: Seating, number: int, seats: tuple[int, ...]) -> Ruling | None:
    positions, heads_up = seating.positions, len(seating.players) == 2
    with_chips = [seat for seat in seats if not hand.seats[seat].all_in]
    if len(with_chips) < 2:
        return None
    if number > 1:
        after, rule = positions.button, "X3" if hand.game.is_draw else "D4" if heads_up else "D1"
        name = hand.game.rounds[number - 1].name
        why = f"after {name}, the first seat in play left of the button at seat {after} opens"
    elif straddle := straddler(hand, seating):
        after, rule, why = straddle, "D8", f"it is left of the straddle at seat {straddle}"
    elif heads_up:
        after, rule = positions.big_seat, "D4"
        why = "heads-up, the button posts the small blind and opens the first round"
    else:
        after, rule = positions.big_seat, "D1"
        why = f"it is left of the big blind at seat {after}, with the button at {positions.button}"
    seat = clockwise_from(after, with_chips)[0]
    return Ruling(Kind.FIRST_TO_ACT, seat, rule, f"Seat {seat} acts first", why)


def _board_sizes(hand: Hand) -> list[int]:
    return list(accumulate(each.board for each in hand.game.rounds))


def record_next_street(hand: Hand, now: float) -> Hand:
    assert hand.seating
    number = len(hand.streets) + 1
    seats = tuple(seat for seat in hand.seating.players if number == 1 or hand.seats[seat].live)
    street = Street(number, seats, now, _opener(hand, hand.seating, number, seats))
    return replace(hand, streets=(*hand.streets, street), deal=replace(hand.deal, all_dealt=False))


def review_street(hand: Hand) -> Hand:
    """Rule again on the street, after a person's correction."""
    if not (hand.street and hand.seating):
        return hand
    street = hand.street
    ruling = _opener(hand, hand.seating, street.number, street.seats)
    return replace(hand, streets=(*hand.streets[:-1], replace(street, ruling=ruling)))


def _open_hand(hand: Hand, timer: Timer) -> Hand:
    seating, deal = hand.seating, hand.deal
    vouched = bool(hand.streets) or deal.all_dealt or not hand.seats_watched
    if seating is None:
        return replace(hand, streets=())
    with_cards = {number for number, seat in hand.live_seats.items() if seat.had_backs}
    if not vouched and not hand.lineup.ready:
        if not timer.elapsed(deal.last_card_at, _DEAL_DONE_SECONDS):
            return hand
    elif odd := sorted(
        with_cards - set(seating.players) if vouched else with_cards ^ set(seating.players)
    ):
        due = bool(with_cards) and timer.elapsed(deal.last_card_at, _CHECK_AFTER_SECONDS)
        why = "it has cards but is not in this hand" if odd[0] in with_cards else "it has no cards"
        hand = replace(hand, check=check_seat(odd[0], "M2", why) if due else None)
        if not vouched:
            return hand
    for number, seat in hand.seats.items():
        if not (seat.had_backs or seat.slots):
            presence = Presence.HOLDING if number in seating.players else Presence.EMPTY
            hand = hand.with_seat(number, replace(seat, presence=presence))
    opened = record_next_street(replace(hand, streets=()), timer.now)
    return replace(opened, deal=deal) if hand.streets else opened


def follow_deal(hand: Hand, timer: Timer) -> Hand:
    if not hand.under_way:
        hand = _open_hand(hand, timer)
    if not hand.streets or hand.check:
        return hand
    sizes, board = _board_sizes(hand), len(hand.board.upcards)
    more = hand.round + 1 < len(sizes) and len(hand.live_seats) > 1
    if more and (hand.deal.all_dealt or board == sizes[hand.round + 1] > 0):
        hand = record_next_street(hand, timer.now)
    elif more and board > sizes[hand.round]:
        too_many = board > sizes[hand.round + 1]
        if too_many and all(slot.fixed for slot in hand.board.slots):
            return follow_deal(record_next_street(hand, timer.now), timer)
        if not hand.blind and timer.elapsed(hand.deal.last_card_at, _DEAL_DONE_SECONDS):
            name = hand.game.rounds[hand.round + 1].name
            why = f"the board shows {board} for {name}, which makes {sizes[hand.round + 1]}"
            hand = replace(hand, check=check_deal("M4", why))
    return hand.with_pile(BOARD_ZONE, hand.board.keeping(sizes[hand.round]))
