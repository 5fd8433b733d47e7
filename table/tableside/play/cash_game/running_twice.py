"""Running it twice (P11): once the betting is over, the rest of the board is dealt twice."""

from dataclasses import replace

from tableside.play.bets_only.commands import at_showdown
from tableside.play.cash_game.bomb_pots import deck_serves
from tableside.play.events import RunTwice
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError


def _with_last_bet_called(hand: Hand, now: float) -> Hand:
    """Where only bets are keyed, agreeing to run it twice shows that the last bet was called."""
    record = hand.record
    if not (hand.bets_only and record and (record.keyed_moves or hand.lineup.bomb_pot)):
        return hand
    return hand if record.wagers.betting_over or hand.chopped else at_showdown(hand, now)


def _betting_is_over(hand: Hand) -> bool:
    """Where none of it is keyed, the table takes the dealer's word if a hand is being played."""
    record = hand.record
    if record and hand.keyed:
        wagers = record.wagers
        all_in = sum(player.can_act for player in wagers.betting.players) < 2
        return wagers.betting_over and all_in and len(wagers.live) > 1
    with_chips = sum(not seat.all_in for seat in hand.live_seats.values())
    unfollowed = record is None or not hand.blind or with_chips < 2
    return bool(hand.streets) and len(hand.live_seats) > 1 and unfollowed


def _why_not(hand: Hand) -> str | None:
    if hand.house.tournament:
        return "A tournament hand is run only once (P11)."
    if not hand.game.board_cards:
        return f"Only a board can be run twice, and {hand.game.title} has none (P11)."
    if hand.board_count > 1:
        return f"This hand already has two {hand.board_noun}s."
    if hand.chopped or not _betting_is_over(hand):
        return "It can be run twice only when an all-in has ended the betting (P11)."
    if hand.record and hand.record.awards:
        return "A pot has been awarded. Use Undo first."
    return None


def _cards_after_betting(hand: Hand) -> list[int]:
    """How many cards may be dealt twice, the fewest first. The dealer may be keying it late."""
    sizes = hand.game.board_sizes
    moves = hand.record.moves if hand.record and hand.keyed else ()
    last_bet_on = sizes[max((move.round for move in moves), default=0)]
    reached = max(last_bet_on, len(hand.board.upcards))
    cards = (sizes[-1] - size for size in reversed(sizes[:-1]) if last_bet_on <= size <= reached)
    return [count for count in cards if deck_serves(hand, sizes[-1] + count)]


def ways_to_run_twice(hand: Hand, now: float) -> list[int]:
    """The numbers of cards that could be dealt twice now."""
    hand = _with_last_bet_called(hand, now)
    return [] if _why_not(hand) else _cards_after_betting(hand)


def with_two_runs(hand: Hand, tap: RunTwice) -> Hand:
    hand = _with_last_bet_called(hand, tap.t)
    if why := _why_not(hand):
        raise RefusedError(why)
    choices, out, whole = _cards_after_betting(hand), len(hand.board.upcards), hand.game.board_cards
    if not choices:
        raise RefusedError("No cards are left to deal twice (P11).")
    cards = tap.cards or choices[0]
    if out >= whole and not tap.cards:
        if out == whole or not hand.keyed:
            raise RefusedError("The whole board is out. Say how many of its cards are run twice.")
        cards = choices[-1]  # the second run has begun, so it was agreed when the betting ended
    if cards not in choices:
        allowed = " or ".join(map(str, choices))
        raise RefusedError(f"The cards that can be dealt twice are the last {allowed} (P11).")
    return replace(hand, run_twice_after=whole - cards)
