"""Hand histories: reading them, and judging them by the rules."""
