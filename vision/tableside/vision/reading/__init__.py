"""Reading the cards in one picture."""
