"""How a hand ends: the hands that are tabled, and the winner."""

from dataclasses import replace

from tableside.play.dealing import waits
from tableside.play.hand import Hand, Result, Seat, Tracking
from tableside.play.timer import Timer
from tableside.rules.cards import Card, Read, sure_card
from tableside.rules.games import UPCARDS
from tableside.rules.order import check_deal, check_seat
from tableside.rules.showdown import announce, rank_hands
from tableside.rules.wagers import Wagers

BUTTON_DRAW = "D12"


def common_card(hand: Hand) -> Read | None:
    shown = hand.board.upcards
    return shown[0] if len(shown) == 1 and hand.upcards_dealt == UPCARDS else None


def cards_of(hand: Hand, seat: Seat) -> tuple[Read, ...]:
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
    reads = {n: cards_of(hand, hand.seats[n]) for n in stayed if n not in folded}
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
    count = len(cards_of(hand, seat))
    if seat.dealer_says_live is False or (hand.game.is_stud and len(seat.upcards) < UPCARDS):
        return None
    if count > full:
        return f"it shows more than {full} cards. Remove the wrong one, or call the floor"
    if count == full and not all(map(sure_card, cards_of(hand, seat))):
        return "a card there is unclear, so the hand cannot be ranked"
    nearly = count < full and len(seat.hole_cards) >= (2 if hand.game.is_stud else full // 2)
    if nearly and not seat.face_down and not hand.blind and not seat.all_in:
        return "a card is missing, so the hand cannot be ranked. Tap it in, or mark it mucked"
    return None


def _last_hand_left(hand: Hand) -> int | None:
    """Everyone else has been seen to fold, and this seat has been seen to hold its cards longer."""
    assert hand.street
    if not (live := hand.live_seats):
        last, *others = sorted(hand.street.seats, key=lambda n: -hand.seats[n].since)
        alone = all(hand.seats[n].since < hand.seats[last].since - waits.NEXT_CARD for n in others)
        return last if alone and hand.seats[last].dealer_says_live is None else None
    (number, seat), *_ = live.items()
    by_taps = all(hand.seats[n].dealer_says_live is False for n in hand.street.seats if n != number)
    in_sight = not seat.doubtful and (seat.showing or seat.face_down or not seat.had_backs)
    return number if by_taps or in_sight else None


def find_winner(hand: Hand, timer: Timer) -> Hand:
    tabled, live, board = tabled_hands(hand), hand.live_seats, known_board(hand)
    if not hand.streets or hand.check:
        return replace(hand, result=None)
    if not live and not tabled and hand.result:
        return hand
    unread = [number for number in hand.seats if number not in tabled]
    contested = len(live.keys() | tabled.keys()) > 1
    for number in unread if board is not None else ():
        why = _unranked(hand, number)
        if why and (number not in live or (contested and tabled)):
            due = hand.blind or timer.elapsed(hand.deal.last_card_at, waits.SAME_MOMENT)
            return replace(hand, result=None, check=check_seat(number, "P4", why) if due else None)
    if contested and any(number in live for number in unread):
        return replace(hand, result=None)
    if not tabled or (board is None and len(live) == 1 and not contested):
        if hand.result and hand.result.winners == tuple(live):
            return hand
        if (winner := _last_hand_left(hand)) is None:
            return replace(hand, result=None)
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
