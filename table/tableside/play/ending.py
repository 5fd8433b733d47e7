"""How a hand ends: the winner, and the cleared table."""

from dataclasses import replace

from tableside.play.hand import Hand, Presence, Result, Seat, Tracking
from tableside.play.stud import common_card
from tableside.play.timer import Timer
from tableside.rules.button import draw_for_button
from tableside.rules.cards import Card, Read, sure_card
from tableside.rules.games import UPCARDS
from tableside.rules.order import check_deal, check_seat
from tableside.rules.showdown import announce, rank_hands
from tableside.rules.sightings import View
from tableside.rules.wagers import Wagers

BUTTON_DRAW = "D12"
_BOARD_MAY_RETURN = 2.0
_HOLE_CARD_DUE = 2.7  # the camera takes its time over a face that could be a peek


def _reads(hand: Hand, seat: Seat) -> tuple[Read, ...]:
    common = common_card(hand)
    return seat.upcards + seat.hole_cards + ((common,) if common else ())


def tabled_hands(hand: Hand) -> dict[int, list[Card]]:
    """The hands read in full, whether or not they have since been killed."""
    folded = []
    if hand.tracking and hand.keyed:
        players = zip(hand.tracking.seats, hand.tracking.wagers.betting.players, strict=True)
        folded = [seat for seat, player in players if player.folded]
    # A hand that was shown and folded before the last street was never in the showdown.
    stayed = hand.street.seats if hand.street and not hand.game.is_draw else hand.seats
    reads = {n: _reads(hand, hand.seats[n]) for n in stayed if n not in folded}
    return {
        number: [min(read) for read in cards]
        for number, cards in reads.items()
        if len(cards) == hand.game.hand_cards and all(map(sure_card, cards))
    }


def after_mucks(hand: Hand, tracking: Tracking) -> Wagers:
    """The money, knowing who gave up at the showdown without tabling, and in what order."""
    seats, tabled = tracking.seats, tabled_hands(hand)
    gone = [place for place in tracking.wagers.live if not hand.seats[seats[place]].live]
    gone.sort(key=lambda place: hand.seats[seats[place]].since)
    return tracking.wagers._replace(mucked=tuple(p for p in gone if seats[p] not in tabled))


def known_board(hand: Hand) -> list[Card] | None:
    """The community cards, once all are out and read."""
    cards = [card for read in hand.board.upcards if (card := sure_card(read))]
    return (
        [] if not hand.game.board_cards else cards if len(cards) == hand.game.board_cards else None
    )


def _unranked(hand: Hand, number: int) -> str | None:
    """Why a hand that looks tabled cannot be ranked."""
    seat, full = hand.seats[number], hand.game.hand_cards
    count = len(_reads(hand, seat))
    if seat.dealer_says_live is False or (hand.game.is_stud and len(seat.upcards) < UPCARDS):
        return None
    if count > full:
        return f"it shows more than {full} cards. Remove the wrong one, or call the floor"
    if count == full and not all(map(sure_card, _reads(hand, seat))):
        return "a card there is unclear, so the hand cannot be ranked"
    nearly = count < full and len(seat.hole_cards) >= (2 if hand.game.is_stud else full // 2)
    if nearly and not seat.face_down and not hand.blind and not seat.all_in:
        return "a card is missing, so the hand cannot be ranked. Tap it in, or mark it mucked"
    return None


def button_draw(hand: Hand, timer: Timer) -> Result | None:
    """One card face up at every seat and none down, before a hand of a button game."""
    seats = hand.live_seats
    cards = {n: sure_card(s.hole_cards[0]) for n, s in seats.items() if len(s.hole_cards) == 1}
    drawn = {number: card for number, card in cards.items() if card}
    if len(drawn) < max(2, len(seats)) or any(seat.had_backs for seat in seats.values()):
        return None
    if hand.under_way or not (
        hand.blind or timer.elapsed(hand.deal.last_card_at, _BOARD_MAY_RETURN)
    ):
        return None
    seat = draw_for_button(drawn)
    why = f"{drawn[seat].label} is the highest card"
    return Result(f"Seat {seat} has the button", why, BUTTON_DRAW, (seat,))


def find_winner(hand: Hand, timer: Timer) -> Hand:
    tabled, live, board = tabled_hands(hand), hand.live_seats, known_board(hand)
    if not hand.streets or hand.check:
        return replace(hand, result=None)
    if not live and not tabled:
        return hand
    unread = [number for number in hand.seats if number not in tabled]
    contested = len(live.keys() | tabled.keys()) > 1
    for number in unread if board is not None else ():
        why = _unranked(hand, number)
        if why and (number not in live or (contested and tabled)):
            due = hand.blind or timer.elapsed(hand.deal.last_card_at, _HOLE_CARD_DUE)
            return replace(hand, result=None, check=check_seat(number, "P4", why) if due else None)
    if contested and any(number in live for number in unread):
        return replace(hand, result=None)
    gone = [hand.seats[n] for n in unread if hand.seats[n].presence is Presence.GONE]
    unmarked = [seat.since for seat in gone if seat.dealer_says_live is None]
    if unmarked and not timer.elapsed(max(unmarked), _BOARD_MAY_RETURN):
        return replace(hand, result=None)
    if len(live) == 1 and (not tabled or (board is None and not contested)):
        (winner,) = live
        result = Result(f"Seat {winner} wins", "it is the last hand left", "B1", (winner,))
        return replace(hand, result=result)
    if board is None:
        unclear = len(hand.board.upcards) == hand.game.board_cards
        check = check_deal("P4", "a card on the board is unclear") if unclear else None
        return replace(hand, result=None, check=check)
    standings = rank_hands(hand.game, tabled, board)
    winners = tuple(sorted({seat for standing in standings for seat in standing.winners}))
    rule = standings[-1].ranking.value
    return replace(hand, result=Result(*announce(standings), rule, winners, standings))


def is_cleared(hand: Hand) -> bool:
    """Whether the camera has seen this hand's cards collected."""
    shown = (s for zone, s in hand.sightings.items() if zone not in hand.leftovers and s.reads)
    if any(sighting.zone.isdigit() or not hand.game.is_stud for sighting in shown):
        return False
    piles = [pile for pile in hand.piles.values() if pile.slots or pile.presence is Presence.GONE]
    if not hand.game.is_stud and any(pile.slots for pile in piles):
        covered = any(
            hand.sightings[z].view is not View.CLEAR for z in hand.piles if z in hand.sightings
        )
        return not covered and any(pile.presence is Presence.GONE for pile in piles)
    seats = [seat for seat in hand.seats.values() if seat.presence is not Presence.EMPTY]
    if not any(seat.presence is Presence.GONE for seat in seats):
        return False
    remaining = [seat for seat in seats if seat.presence is not Presence.GONE]
    if hand.game.is_stud and not hand.streets and len(hand.dealt_in) >= 2:
        # What only looks like hole cards blocks its hand, but must not join it to the next.
        return not any(seat.was_dealt_in for seat in remaining)
    if hand.result and (hand.game.is_draw or hand.result.rule == BUTTON_DRAW):
        return True
    if hand.game.is_stud and hand.streets and len(remaining) == 1:
        # The winner's cards may lie face down, or under an arm, as the next deal starts.
        dealt_again = sum(seat.face_down and not seat.live for seat in hand.seats.values())
        return remaining[0].presence is Presence.TURNED_DOWN or dealt_again >= 2
    return not remaining
