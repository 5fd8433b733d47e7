"""How a hand ends: the winner, and the cleared table."""

from dataclasses import replace

from tableside.play.hand import Hand, Presence, Result, Seat, Timer
from tableside.play.streets import common_card
from tableside.rules.cards import Card, Read, sure_card
from tableside.rules.games import HOLE_CARDS, UPCARDS
from tableside.rules.order import check_seat
from tableside.rules.showdown import announce, rank_hands

_FULL_HAND = UPCARDS + HOLE_CARDS
_BOARD_MAY_RETURN = 2.0


def _reads(hand: Hand, seat: Seat) -> tuple[Read, ...]:
    common = common_card(hand)
    return seat.upcards + seat.hole_cards + ((common,) if common else ())


def tabled_hands(hand: Hand) -> dict[int, list[Card]]:
    """The hands read in full, whether or not they have since been killed."""
    reads = {number: _reads(hand, seat) for number, seat in hand.seats.items()}
    return {
        number: [min(read) for read in cards]
        for number, cards in reads.items()
        if len(cards) == _FULL_HAND and all(map(sure_card, cards))
    }


def _unranked(hand: Hand, number: int) -> str | None:
    """Why a hand that looks tabled cannot be ranked."""
    seat = hand.seats[number]
    count = len(_reads(hand, seat))
    if seat.dealer_says_live is False or len(seat.upcards) < UPCARDS:
        return None
    if count > _FULL_HAND:
        return "it shows more than seven cards. Remove the wrong one, or call the floor"
    if count == _FULL_HAND:
        return "a card there is unclear, so the hand cannot be ranked"
    if len(seat.hole_cards) >= 2 and not seat.face_down and not hand.blind and not seat.all_in:
        return "a card is missing, so the hand cannot be ranked. Tap it in, or mark it mucked"
    return None


def find_winner(hand: Hand, timer: Timer) -> Hand:
    tabled, live = tabled_hands(hand), hand.live_seats
    if not hand.streets or hand.check:
        return replace(hand, result=None)
    if not live and not tabled:
        return hand
    unread = [number for number in hand.seats if number not in tabled]
    contested = len(live.keys() | tabled.keys()) > 1
    for number in unread:
        why = _unranked(hand, number)
        if why and (number not in live or (contested and tabled)):
            due = hand.blind or timer.elapsed(hand.deal.last_card_at, _BOARD_MAY_RETURN)
            return replace(hand, result=None, check=check_seat(number, "P4", why) if due else None)
    if contested and any(number in live for number in unread):
        return replace(hand, result=None)
    gone = [hand.seats[n] for n in unread if hand.seats[n].presence is Presence.GONE]
    unmarked = [seat.since for seat in gone if seat.dealer_says_live is None]
    if unmarked and not timer.elapsed(max(unmarked), _BOARD_MAY_RETURN):
        return replace(hand, result=None)
    if not tabled:
        (winner,) = live
        result = Result(f"Seat {winner} wins", "it is the last hand left", "B1", (winner,))
        return replace(hand, result=result)
    standings = rank_hands(hand.settings.game_rules, tabled)
    winners = tuple(sorted({seat for standing in standings for seat in standing.winners}))
    rule = standings[-1].ranking.value
    return replace(hand, result=Result(*announce(standings), rule, winners, standings))


def is_cleared(hand: Hand) -> bool:
    """Whether the camera has seen this hand's cards collected."""
    seats = [seat for seat in hand.seats.values() if seat.presence is not Presence.EMPTY]
    if not any(seat.presence is Presence.GONE for seat in seats):
        return False
    if any(s.reads for zone, s in hand.sightings.items() if zone.isdigit()) and not hand.leftovers:
        return False
    remaining = [seat for seat in seats if seat.presence is not Presence.GONE]
    if not hand.streets:
        return not remaining
    # The winner's cards may lie face down, or under an arm, as the next deal starts.
    dealt_again = sum(seat.face_down and not seat.live for seat in hand.seats.values())
    if len(remaining) == 1:
        return remaining[0].presence is Presence.TURNED_DOWN or dealt_again >= 2
    return not remaining
