"""Bomb pots (D15): all put in one amount, and the betting starts on the flop."""

from dataclasses import replace

from tableside.play.events import BombPot
from tableside.play.hand import SECOND_BOARD, Hand
from tableside.play.lineup import BombPotTerms
from tableside.play.taps import RefusedError
from tableside.rules.cards import DECK
from tableside.rules.money import show_money


def why_no_bomb_pot(hand: Hand) -> str | None:
    if hand.house.tournament:
        return "A tournament has no bomb pots (D15)."
    if not hand.game.board_cards:
        return f"A bomb pot needs a flop, and {hand.game.title} has none (D15)."
    if hand.lineup.killer:
        return "A kill pot cannot be a bomb pot. Take the kill off first."
    # The camera may see the flop before the dealer has a hand free for the key.
    if hand.posts_are_final or hand.result or hand.round > (0 if hand.blind else 1):
        return "A bomb pot is keyed before the betting. Use Undo, or go on to the next hand (D15)."
    return None


def deck_serves(hand: Hand, board_cards: int) -> bool:
    """Whether the deck has the players' cards and this many more, if need be with no burns."""
    players = len(hand.seating.players) if hand.seating else 0
    return players * hand.game.hand_cards + board_cards <= len(DECK)


def with_bomb_pot(hand: Hand, tap: BombPot) -> Hand:
    if why := why_no_bomb_pot(hand):
        raise RefusedError(why)
    terms, bets = None, hand.stakes.bets
    if tap.on and tap.amount:
        if bets and tap.amount % bets.chip:
            raise RefusedError(f"Chips under {show_money(bets.chip)} do not play (A12).")
        if not deck_serves(hand, tap.boards * hand.game.board_cards):
            raise RefusedError("The deck has too few cards for so many players and boards.")
        terms = BombPotTerms(amount=tap.amount, boards=tap.boards)
    two_boards = terms is not None and terms.boards > 1
    piles = {zone: pile for zone, pile in hand.piles.items() if two_boards or zone != SECOND_BOARD}
    lineup = hand.lineup.but(bomb_pot=terms, straddles=() if terms else hand.lineup.straddles)
    return replace(hand, lineup=lineup, piles=piles, disputed=None)
