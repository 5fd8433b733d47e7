"""How a hand ends: the hands that are tabled, and the winner."""

from dataclasses import replace
from itertools import product
from math import prod

from tableside.play.betting_record import BettingRecord
from tableside.play.dealing import waits
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Hand, Result
from tableside.play.seat import Presence, Seat
from tableside.rules.cards import Card, Read, sure_card
from tableside.rules.games import UPCARDS
from tableside.rules.order import check_deal, check_seat
from tableside.rules.showdown import announce, announce_two, headline, rank_hands
from tableside.rules.wagers import Wagers

BUTTON_DRAW = "D12"
_MOST_TRIED = 16  # readings of the unclear cards at a showdown


def common_card(hand: Hand) -> Read | None:
    shown = hand.board.upcards
    return shown[0] if len(shown) == 1 and hand.upcards_dealt == UPCARDS else None


def cards_of(hand: Hand, seat: Seat) -> tuple[Read, ...]:
    common = common_card(hand)
    return seat.upcards + seat.hole_cards + ((common,) if common else ())


def tabled_hands(hand: Hand) -> dict[int, list[Card]]:
    """The hands read in full, whether or not they have since been killed."""
    folded = []
    if hand.record and hand.keyed:
        players = zip(hand.record.seats, hand.record.wagers.betting.players, strict=True)
        folded = [seat for seat, player in players if player.folded]
    # A hand that was shown and folded before the last street was never in the showdown.
    stayed = hand.street.seats if hand.street and not hand.game.family.has_draws else hand.seats
    reads = {n: cards_of(hand, hand.seats[n]) for n in stayed if n not in folded}
    return {
        number: [min(read) for read in cards]
        for number, cards in reads.items()
        if len(cards) == hand.game.hand_cards and all(map(sure_card, cards))
    }


def after_mucks(hand: Hand, record: BettingRecord) -> Wagers:
    """The money, knowing who gave up at the showdown without tabling, and in what order."""
    seats, tabled = record.seats, tabled_hands(hand)
    gone = [place for place in record.wagers.live if not hand.seats[seats[place]].live]
    gone.sort(key=lambda place: hand.seats[seats[place]].since)
    return record.wagers._replace(mucked=tuple(p for p in gone if seats[p] not in tabled))


def known_boards(hand: Hand) -> list[list[Card]] | None:
    """The community cards of each board or run, once all are out and read."""
    if not hand.game.board_cards:
        return [[]]
    boards = [[card for read in board if (card := sure_card(read))] for board in hand.boards]
    return boards if all(len(cards) == hand.game.board_cards for cards in boards) else None


def _best_hands(hand: Hand, tabled: dict[int, list[Card]], boards: list[list[Card]]) -> Result:
    first, *others = (rank_hands(hand.game, tabled, board) for board in boards)
    words, rule, standings = announce(first), first[-1].ranking.value, first
    for second in others:
        words = announce_two(first, second, hand.board_noun)
        rule = "D15" if hand.run_twice_after is None else "P11"
        standings += tuple(replace(standing, board=1) for standing in second)
    winners = tuple(sorted({seat for standing in standings for seat in standing.winners}))
    return Result(*words, rule, winners, standings)


def _unranked(hand: Hand, number: int) -> str | None:
    """Why a hand that looks tabled cannot be ranked."""
    seat, full = hand.seats[number], hand.game.hand_cards
    count, has_upcards = len(cards_of(hand, seat)), hand.game.family.has_upcards
    if seat.dealer_says_live is False or (has_upcards and len(seat.upcards) < UPCARDS):
        return None
    if count > full:
        return f"it shows more than {full} cards. Remove the wrong one, or call the floor"
    if count == full and not all(map(sure_card, cards_of(hand, seat))):
        return "a card there is unclear, so the hand cannot be ranked"
    nearly = count < full and len(seat.hole_cards) >= (2 if has_upcards else full // 2)
    if nearly and not seat.face_down and not hand.blind and not seat.all_in:
        return "a card is missing, so the hand cannot be ranked. Tap it in, or mark it mucked"
    return None


def _last_hand_left(hand: Hand, timer: Timer) -> int | None:
    """Everyone else has been seen to fold, and this seat has been seen to hold its cards longer."""
    assert hand.street
    # Where hands were shown but not ranked, the order in which they are collected says nothing.
    most = hand.upcards_dealt
    shown = [n for n in hand.street.seats if len(hand.seats[n].slots) > most + 1]
    if len(shown) > 1 and all(hand.seats[n].dealer_says_live is None for n in shown):
        return None
    if not hand.boards_in_play:
        last, *others = sorted(hand.street.seats, key=lambda n: -hand.seats[n].since)
        left_at = hand.seats[last].since
        gap = waits.NEXT_CARD / (2 if all(hand.seats[n].gone for n in others) else 1)
        alone = all(hand.seats[n].since < left_at - gap for n in others)
        # Cards that went unseen are surely gone once the whole table has stayed empty.
        sure = not hand.live_seats or timer.elapsed(left_at, waits.QUIET)
        return last if alone and sure and hand.seats[last].dealer_says_live is None else None
    if len(hand.live_seats) > 1:
        return None
    ((number, seat),) = hand.live_seats.items()
    by_taps = all(hand.seats[n].dealer_says_live is False for n in hand.street.seats if n != number)
    in_sight = seat.presence is Presence.HOLDING or seat.showing
    # Cards that only seemed to go are back within a moment.
    mucked = [at for each in hand.seats.values() if (at := each.mucked_at) and each.gone]
    settled = not mucked or timer.elapsed(max(mucked), waits.NEXT_CARD)
    return number if by_taps or (in_sight and settled) else None


def _despite_unclear_cards(hand: Hand) -> Result | None:
    """The winners, if every hand is on show and they win whatever the unclear cards are."""
    if hand.board_count > 1:
        return None
    seats = [n for n in hand.dealt_in if hand.seats[n].live or hand.seats[n].hole_cards]
    reads = [*hand.board.upcards[: hand.game.board_cards]]
    reads += [read for number in seats for read in cards_of(hand, hand.seats[number])]
    size, board = hand.game.hand_cards, hand.game.board_cards
    whole = all(len(cards_of(hand, hand.seats[number])) == size for number in seats)
    if hand.keyed or not whole or len(seats) < 2 or len(reads) != board + size * len(seats):
        return None
    seen = {card for read in reads if (card := sure_card(read))}
    choices = [read if len(read) == 1 else read - seen for read in reads]
    if not 0 < prod(map(len, choices)) <= _MOST_TRIED or all(map(sure_card, reads)):
        return None
    outcomes = set()
    for cards in product(*choices):
        hands = {n: cards[board + size * at :][:size] for at, n in enumerate(seats)}
        outcomes.add(tuple(each.winners for each in rank_hands(hand.game, hands, cards[:board])))
    if len(outcomes) > 1:
        return None
    shares = outcomes.pop()
    winners = tuple(sorted({seat for share in shares for seat in share}))
    return Result(
        headline(*map(list, shares)), "it is so whatever the unclear card is", "P4", winners
    )


def find_winner(hand: Hand, timer: Timer) -> Hand:
    tabled, live, boards = tabled_hands(hand), hand.live_seats, known_boards(hand)
    if not hand.streets or hand.check:
        return replace(hand, result=None)
    if not hand.boards_in_play and not tabled and hand.result:
        return hand
    if result := _despite_unclear_cards(hand):
        return replace(hand, result=result)
    unread = [number for number in hand.seats if number not in tabled]
    contested = len(live.keys() | tabled.keys()) > 1
    for number in unread if boards else ():
        why = _unranked(hand, number)
        if why and (number not in live or (contested and tabled)):
            due = hand.blind or timer.elapsed(hand.deal.last_card_at, waits.SAME_MOMENT)
            return replace(hand, result=None, check=check_seat(number, "P4", why) if due else None)
    # Once two tabled hands have been collected, whoever has not shown by then never will.
    over = sum(hand.seats[n].gone or hand.seats[n].doubtful for n in tabled) == len(tabled) > 1
    if (
        contested
        and hand.boards_in_play
        and any(n in live and (hand.seats[n].hole_cards or not over) for n in unread)
    ):
        return replace(hand, result=None)
    if not tabled or (boards is None and len(live) == 1 and not contested):
        if hand.result and hand.result.winners == tuple(live):
            return hand
        if (winner := _last_hand_left(hand, timer)) is None:
            return replace(hand, result=None)
        result = Result(f"Seat {winner} wins", "it is the last hand left", "B1", (winner,))
        return replace(hand, result=result)
    if boards is None:
        unclear = all(len(board) == hand.game.board_cards for board in hand.boards)
        check = check_deal("P4", "a card on the board is unclear") if unclear else None
        return replace(hand, result=None, check=check)
    for number in tabled:  # so that the result stands while the hands are collected
        slots = tuple(replace(slot, kept=True) for slot in hand.seats[number].slots)
        hand = hand.with_seat(number, replace(hand.seats[number], slots=slots))
    return replace(hand, result=_best_hands(hand, tabled, boards))
