"""Finding the seats, the board and the muck at a table that has no zones drawn."""
