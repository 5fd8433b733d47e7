"""Deciding when a stud street has been dealt, and ruling on it once."""

from dataclasses import replace

from tableside.play.hand import Deal, Hand, Presence, Street, Tracking
from tableside.play.timer import Timer
from tableside.rules.cards import UNREAD, Read
from tableside.rules.games import MOST_STUD_PLAYERS, UPCARDS
from tableside.rules.order import (
    Kind,
    Ruling,
    check_deal,
    check_seat,
    first_to_act,
    possible_openers,
)
from tableside.rules.sightings import BOARD_ZONE, View
from tableside.rules.stub import ShortDeck, cards_left, short_deck

# Waits, in seconds.
_BOARD_MAY_RETURN = 0.7  # a board that left one zone may be sliding into the next
_LAST_CARD_DUE = 1.5  # at a seat whose board is face down, and has most likely folded
_DEALER_MAY_GO_ON = 2.0  # where nothing shows whether a seat is still owed a card
_CHECK_AFTER = 1.5
_CHECK_AFTER_PAUSE = 4.0  # the seats still short are the last, so the dealer may have paused
_BETTING_BEGINS = 3.0


def common_card(hand: Hand) -> Read | None:
    shown = hand.board.upcards
    return shown[0] if len(shown) == 1 and hand.upcards_dealt == UPCARDS else None


def boards_of(hand: Hand, street: Street) -> dict[int, tuple[Read, ...]]:
    return {number: hand.seats[number].upcards[: street.upcards] for number in street.seats}


def rule_on(hand: Hand, street: Street) -> Ruling | None:
    house, boards, common = hand.house, boards_of(hand, street), common_card(hand)
    counted = house.common_card_opener == "best-board"
    if street.number == 7 and common and counted:
        boards = {number: (*board, common) for number, board in boards.items()}
    all_in = [number for number in boards if hand.seats[number].all_in]
    folded = [number for number in boards if not hand.seats[number].live]
    ruling = first_to_act(hand.game, house, boards, all_in, folded)
    if ruling and street.number == 7 and common and ruling.rule == "S7":
        if ruling.kind is Kind.CHECK_SEAT and len(common) > 1:
            return replace(ruling, rule="S11", why="the common card is unclear")
        how = "counting the common card" if counted else "as on sixth street"
        return replace(ruling, rule="S11", why=f"{ruling.why}, {how}")
    return ruling


def seventh_street(hand: Hand) -> tuple[Ruling | None, ShortDeck | None]:
    """After sixth street: who will open seventh, and what to do if the deck runs short."""
    seats = tuple(n for n, s in hand.boards_in_play.items() if len(s.upcards) >= UPCARDS)
    if not hand.street or hand.street.number != 6 or len(seats) < 2:
        return None, None
    players = [len(street.seats) for street in hand.streets]
    short = None
    if len(players) == UPCARDS:
        short = short_deck(hand.house, cards_left(players), len(seats))
    if short and short.common_card and hand.house.common_card_opener != "as-sixth":
        return None, short
    return rule_on(hand, Street(7, seats)), short


def review_street(hand: Hand, *, corrected: bool) -> Hand:
    """Rule again only if a person changed something, a card was in doubt, or a seat was late."""
    street = hand.street
    if street is None:
        return hand
    enough = [n for n, seat in hand.seats.items() if len(seat.upcards) >= street.upcards]
    struck_short = any(n not in enough for n in street.seats if hand.seats[n].live)
    if struck_short or (street.number == 7 and not common_card(hand)):
        return review_street(replace(hand, streets=hand.streets[:-1]), corrected=True)
    saw_backs = any(seat.had_backs for seat in hand.seats.values())
    late = [
        number
        for number, seat in hand.boards_in_play.items()
        if number in enough
        and number not in street.seats
        and (seat.face_down or not saw_backs or any(slot.fixed for slot in seat.slots))
    ]
    doubt = street.ruling if street.ruling and street.ruling.kind is Kind.CHECK_SEAT else None
    if not (corrected or late or doubt):
        return hand
    seats = {*late, *(number for number in street.seats if number in enough)}
    if doubt and hand.seats[doubt.seat].dealer_says_live is False:
        seats.discard(doubt.seat)
    elif doubt and not hand.seats[doubt.seat].live:
        street = replace(street, missed=True)
    earlier = replace(hand, streets=hand.streets[:-1])
    return _record(earlier, replace(street, seats=tuple(n for n in hand.deal_order if n in seats)))


def _record(hand: Hand, street: Street) -> Hand:
    for number in street.seats:
        hand = hand.with_seat(number, hand.seats[number].keeping(street.upcards))
    if street.number == 7:
        hand = hand.with_pile(BOARD_ZONE, hand.board.keeping(1))
    ruling = None if street.missed else rule_on(hand, street)
    muddled = [number for number in street.seats if hand.seats[number].muddled]
    if ruling and muddled:
        why = "its hole cards came up together with an upcard. Tap a hole card, and say so"
        ruling = check_seat(muddled[0], "S7", why)
    with_backs = frozenset(number for number in street.seats if hand.seats[number].face_down)
    street = replace(street, ruling=ruling, with_backs=with_backs)
    return replace(hand, streets=(*hand.streets, street))


def _counts(hand: Hand) -> dict[int, int]:
    """How many upcards each seat that is owed one has."""
    counts = {number: len(seat.upcards) for number, seat in hand.boards_in_play.items()}
    # A board that was dealt to and then turned down has not been passed by.
    counts |= {n: len(hand.seats[n].upcards) for n in hand.deal.served if hand.seats[n].live}
    if not hand.streets and not hand.deal.all_dealt:
        for number in hand.seats:
            sighting = hand.sightings.get(str(number))
            may_hide_cards = sighting and sighting.view is View.COVERED
            unmarked = hand.seats[number].dealer_says_live is None
            if may_hide_cards and unmarked and number not in hand.deal.seen_empty:
                counts.setdefault(number, 0)
    return {number: counts[number] for number in hand.deal_order if number in counts}


def waiting_for(hand: Hand) -> list[int]:
    """The seats still to get the street now being dealt."""
    counts = _counts(hand) if hand.game.is_stud else {}
    return [number for number, count in counts.items() if count < max(counts.values())]


def _check_uneven(hand: Hand, timer: Timer) -> Hand:
    counts, short = _counts(hand), waiting_for(hand)
    ahead = [number for number in counts if number not in short]
    skipped = hand.deal_order.index(short[0]) < hand.deal_order.index(ahead[-1])
    wait = _CHECK_AFTER if skipped else _CHECK_AFTER_PAUSE
    if hand.blind or not timer.elapsed(hand.deal.last_card_at, wait):
        return hand
    if hand.streets and skipped and len(ahead) == 1 < len(short):
        why = "it shows a card more than the others. Is that a hole card?"
        return replace(hand, check=check_seat(ahead[0], "S1", why))
    sighting = hand.sightings.get(str(short[0]))
    if sighting and sighting.view is View.COVERED:
        why = "something is covering it. Clear it, tap its card in, or mark a fold"
    else:
        why = "it holds cards, but an upcard is missing. Tap the card in, or mark a fold"
    deal = replace(
        hand.deal,
        stalled_at=timer.now if hand.deal.stalled_at is None else hand.deal.stalled_at,
        skipped_a_seat=hand.deal.skipped_a_seat or skipped,
    )
    return replace(hand, deal=deal, check=check_seat(short[0], "S1", why))


def _could_open(hand: Hand, unpassed: list[int]) -> bool:
    """Whether it would matter if these seats had one more card, unseen."""
    seats = {
        n: seat for n, seat in hand.live_seats.items() if not seat.turned_down or n in unpassed
    }
    size = max(len(seat.upcards) for seat in seats.values())
    boards = {n: (*seat.upcards, *[UNREAD] * size)[:size] for n, seat in seats.items()}
    return not set(possible_openers(hand.game, hand.house, boards, ())).isdisjoint(unpassed)


def _holds_hole_cards_up(hand: Hand, number: int) -> bool:
    """No one folds before the bring-in, so hole cards that left in this deal are being read."""
    seat, deal_began = hand.seats[number], min(s.since for s in hand.live_seats.values())
    left = seat.presence is Presence.GONE and seat.dealer_says_live is None
    return not hand.streets and left and seat.since > deal_began


def _may_rule(hand: Hand, timer: Timer, last_seat: int) -> bool:
    """Every board in play is even, but is the dealer done?"""
    seats, deal = hand.seats.values(), hand.deal
    if hand.blind:
        regulars = hand.lineup.ready or hand.lineup.last_players
        regulars_dealt = regulars and all(
            hand.seats[number].upcards or hand.seats[number].folded for number in regulars
        )
        return bool(hand.streets or deal.all_dealt or regulars_dealt or all(s.live for s in seats))
    left_at = max(
        (s.since for s in seats if s.presence is Presence.GONE and s.dealer_says_live is None),
        default=None,
    )
    if left_at is not None and not timer.elapsed(left_at, _BOARD_MAY_RETURN):
        return False
    had_backs = hand.street.with_backs if hand.street else ()
    later = hand.deal_order[hand.deal_order.index(last_seat) :]
    lifted = any(_holds_hole_cards_up(hand, number) for number in later)
    if lifted and not timer.elapsed(deal.last_card_at, _CHECK_AFTER_PAUSE):
        return False
    unpassed = [number for number in later if hand.seats[number].turned_down]
    # A board may only have been hidden, and be showing again with its new card.
    stirred = any(
        seat.turned_down and hand.sightings[str(number)].view is View.COVERED
        for number, seat in hand.seats.items()
        if str(number) in hand.sightings
    )
    awaited = stirred or (bool(unpassed) and _could_open(hand, unpassed))
    if awaited and not timer.elapsed(deal.last_card_at, _LAST_CARD_DUE):
        return False
    unsure = (
        # A skipped seat's next card would make the boards even, a street late.
        deal.skipped_a_seat
        # Hole cards that go as the new cards come may be those very cards, turned up.
        or all(
            n in had_backs and not (seat.face_down or seat.hole_cards)
            for n, seat in hand.boards_in_play.items()
        )
        # Without hole cards first at every seat, nothing shows who is still to be dealt.
        or (not hand.streets and not all(seat.had_backs for seat in hand.live_seats.values()))
        or (not hand.streets and bool(deal.seen_empty & hand.live_seats.keys()))
    )
    return not unsure or timer.elapsed(deal.last_card_at, _DEALER_MAY_GO_ON)


def note_progress(before: Hand, hand: Hand, now: float) -> Hand:
    """Keep the facts about the deal that the seats alone do not show."""
    deal = hand.deal
    if not any(len(seat.upcards) > hand.upcards_dealt for seat in hand.live_seats.values()):
        return replace(hand, deal=Deal(deal.last_card_at))
    left = [
        number
        for number, seat in hand.seats.items()
        if before.seats[number].live and not seat.live and seat.dealer_says_live is None
    ]
    # A seat that leaves while it is being checked may have had its card, acted first and folded.
    if left and deal.stalled_at is not None:
        began = now - deal.stalled_at > _BETTING_BEGINS or _could_open(before, left)
        deal = replace(deal, betting_began=deal.betting_began or began)
    empty = {
        number
        for number in hand.seats
        if (sighting := hand.sightings.get(str(number)))
        and sighting.view is View.CLEAR
        and not sighting.holds_cards
    }
    served = {
        number for number, seat in hand.live_seats.items() if len(seat.upcards) > hand.upcards_dealt
    }
    deal = replace(deal, seen_empty=deal.seen_empty | empty, served=deal.served | served)
    if any(
        hand.seats[number].dealer_says_live is None
        for number in deal.served - hand.live_seats.keys()
    ):
        deal = replace(deal, betting_began=True)
    return replace(hand, deal=deal)


def follow_deal(hand: Hand, timer: Timer) -> Hand:
    """Record the next street if it is complete, or say which seat to check if it is stuck."""
    counts = _counts(hand)
    if sum(map(bool, counts.values())) > MOST_STUD_PLAYERS:
        return replace(hand, check=check_deal("S1", "stud takes at most eight players"))
    if waiting_for(hand):
        return _check_uneven(hand, timer)
    if len(counts) < 2:
        return hand
    if hand.street and hand.street.number == 6 and common_card(hand):
        return _record(hand, Street(7, tuple(counts)))
    upcards = max(counts.values())
    if upcards <= hand.upcards_dealt:
        return hand
    if not _may_rule(hand, timer, [*counts][-1]):
        # Only a last seat is awaited, and meanwhile the others may stack their boards.
        for number in counts if any(seat.turned_down for seat in hand.seats.values()) else ():
            hand = hand.with_seat(number, hand.seats[number].keeping(upcards))
        return hand
    for number, seat in hand.seats.items():
        if seat.turned_down:
            hand = hand.with_seat(number, replace(seat, presence=Presence.GONE, since=timer.now))
    # Boards that grew by several cards at once may hold tabled hole cards, unless those show too.
    leapt = upcards > hand.upcards_dealt + 1 and not all(
        (seat.face_down and not seat.hole_cards) or all(slot.fixed for slot in seat.slots)
        for seat in hand.boards_in_play.values()
    )
    # With a seventh card on show, this is the showdown and the street is long past.
    shown_down = any(len(seat.hole_cards) > 2 for seat in hand.boards_in_play.values())
    missed = hand.deal.betting_began or leapt or shown_down
    street = Street(upcards + 2, tuple(counts), timer.now, missed=missed)
    return _record(replace(hand, deal=Deal(hand.deal.last_card_at), interrupted=False), street)


def stud_opener(hand: Hand, tracking: Tracking) -> Ruling | None:
    """Who opens the round that the betting has reached."""
    if tracking.wagers.round > hand.round:
        return seventh_street(hand)[0]
    return hand.street.ruling if hand.street else None
