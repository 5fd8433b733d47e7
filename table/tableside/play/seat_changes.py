"""Moved to between_hands.seat_changes."""

from tableside.play.between_hands.seat_changes import may_change_kill, may_straddle, recent_leavers

__all__ = ["may_change_kill", "may_straddle", "recent_leavers"]
