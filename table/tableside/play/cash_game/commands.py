"""Carrying out the commands of a cash game."""

from tableside.play import events
from tableside.play.betting.accounts import with_tip
from tableside.play.betting.actions import ruled_afresh
from tableside.play.cash_game.bomb_pots import with_bomb_pot
from tableside.play.cash_game.chop import with_blinds_chopped
from tableside.play.cash_game.running_twice import with_two_runs
from tableside.play.cash_game.straddles import with_straddle
from tableside.play.hand import Hand


def apply_cash_game_tap(hand: Hand, tap: events.CashGameCommand) -> Hand:
    match tap:
        case events.Straddle():
            return with_straddle(hand, tap)
        case events.BombPot():
            return with_bomb_pot(hand, tap)
        case events.Chop():
            return with_blinds_chopped(hand, tap.t)
        case events.RunTwice():
            return with_two_runs(hand, tap)
        case events.Tip():
            return ruled_afresh(with_tip(hand, tap.seat, tap.amount), tap.seat)
