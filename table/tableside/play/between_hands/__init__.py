"""From one hand to the next: what carries over, and changes of seats, stakes and game."""

from tableside.play.between_hands.carry_over import hands_left

__all__ = ["hands_left"]
