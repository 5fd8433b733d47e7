"""Cards that cannot be right: two of a card, or a deal that is not this game's."""

from tableside.play.hand import SECOND_BOARD, Hand
from tableside.play.seat import Role
from tableside.rules.cards import Card, sure_card
from tableside.rules.order import Ruling, check_deal, check_seat
from tableside.rules.sightings import BOARD_ZONE


def _where(seat: int) -> str:
    return f"at seat {seat}" if seat else "on the board"


def _seat_of(zone: str) -> int:
    return 0 if zone in (BOARD_ZONE, SECOND_BOARD) else int(zone.partition(".")[0])


def duplicate(hand: Hand) -> Ruling | None:
    """M3: a check if one card is in two places. Seats that the dealer has folded are left out."""
    holders = [(n, s, s.live) for n, s in hand.seats.items() if s.dealer_says_live is not False]
    holders += [(_seat_of(zone), pile, True) for zone, pile in hand.piles.items()]
    held = [
        (not slot.kept, number, live, card)
        for number, seat, live in holders
        for slot in seat.slots
        if slot.role is not Role.STRUCK and (card := sure_card(slot.read))
    ]
    first_copies: dict[Card, tuple[int, bool]] = {}
    for _, number, live, card in sorted(held, key=lambda entry: entry[0]):
        if card in first_copies and (live or first_copies[card][1]):
            other = first_copies[card][0]
            # The newer copy is the one to check, if it is still at a seat.
            first, second = (number, other) if live and number else (other, number)
            if hand.game.family.has_rows and first == second:
                continue  # a card that has moved between rows
            why = f"{card.label} is read both there and {_where(second)}; check the cards"
            return check_seat(first, "M3", why) if first else check_deal("M3", why)
        first_copies[card] = number, live
    return None


def another_game(hand: Hand) -> str:
    return f"but the game is {hand.game.title}. Change the game, or call a misdeal"


def overfull_board(hand: Hand, most: int) -> Ruling | None:
    board = max(map(len, hand.boards))
    if board <= most:
        return None
    if hand.board_count > 1:
        why = f"one {hand.board_noun} shows {board} cards. Strike out the one that does not belong"
    elif hand.game.board_cards and hand.settings.options.run_twice:
        why = f"the board shows {board} cards. If it is being run twice, key that"
    else:
        why = f"the board shows {board} cards, {another_game(hand)}"
    return check_deal("M2", why)
