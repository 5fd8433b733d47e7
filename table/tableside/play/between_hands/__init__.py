"""From one hand to the next: what carries over, and changes of seats, stakes and game."""
