"""The bets that a simulated dealer keys on the virtual panel while the bundled recording plays.

They are key presses and nothing more. The cards and the folds come from the video, and the table
works out the checks and the calls.
"""

from typing import NamedTuple

from tableside.panel.virtual.panel import VirtualPanel
from tableside.play.hand import Hand

CAPTION = "A simulated dealer keys only the bets. Folds are seen, and calls are inferred."


class Bet(NamedTuple):
    """It is keyed in this round of betting, from 0, once the seats in `after` have folded."""

    round: int
    seat: int
    after: tuple[int, ...] = ()


# By the seats that are dealt in. The first hand has none, as a table needs no key to help.
BETS = {
    (2, 3, 6, 8): (Bet(0, 6), Bet(1, 2), Bet(2, 6)),
    (1, 3, 4, 6, 7, 8): (Bet(0, 8), Bet(1, 3), Bet(2, 3), Bet(3, 6, after=(3,))),
    (1, 2, 4, 5, 7, 8): (Bet(0, 5, after=(4,)), Bet(1, 2), Bet(2, 5), Bet(3, 2)),
}


class BetKeyer:
    def __init__(self, panel: VirtualPanel) -> None:
        self._panel = panel
        self._last_keyed: tuple[int, int] | None = None  # the hand and the round

    def key_bet_due(self, hand: Hand) -> bool:
        """Key the bet that this moment of the hand calls for, if any, and say if there was one."""
        bets = BETS.get(tuple(sorted(hand.dealt_in)), ())
        bet = next((each for each in bets if each.round == hand.round), None)
        if bet is None or hand.result or self._last_keyed == (hand.number, hand.round):
            return False
        if any(seat in hand.live_seats for seat in bet.after):
            return False
        self._last_keyed = hand.number, hand.round
        for key in (str(bet.seat), "raise"):
            self._panel.press(key)
        return True
