"""Following draw games, which open as flop games do."""

from tableside.play.dealing.flop import FlopFollower
from tableside.play.dealing.ledger import Evidence
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Hand
from tableside.play.seat import Presence, Seat
from tableside.rules.sightings import View


class DrawFollower(FlopFollower):
    """Players hold their cards, and a discard looks like a fold, so folds and draws are tapped."""

    def presence(self, hand: Hand, seat: Seat, found: Evidence) -> Presence:
        if not hand.streets:
            return super().presence(hand, seat, found)
        if found.view is View.CLEAR and any(slot.seen for slot in found.kept):
            return Presence.MUCKED
        joins = found.face_down and not hand.under_way
        return Presence.HOLDING if joins or seat.presence is Presence.DOUBTFUL else seat.presence

    def expects_back(self, hand: Hand, number: int) -> bool:
        return not hand.result

    def may_show_down(self, hand: Hand) -> bool:
        """Players hold their cards up all the time, so only a hand that lies open shows that."""
        return any(len(seat.hole_cards) == hand.game.hand_cards for seat in hand.seats.values())

    def is_cleared(self, hand: Hand, timer: Timer) -> bool:
        seats = hand.seats.values()
        return (
            bool(hand.result) and any(s.gone for s in seats) and not any(s.showing for s in seats)
        )
