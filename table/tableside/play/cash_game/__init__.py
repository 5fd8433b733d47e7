"""What a cash game adds: straddles, bomb pots, chopped blinds and running it twice."""
