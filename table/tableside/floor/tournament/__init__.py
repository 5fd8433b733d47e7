"""The tournament clock: its structure, the levels that it sends, and table balancing."""
