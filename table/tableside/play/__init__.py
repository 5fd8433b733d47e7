"""The rules of a table in play, as a pure step from a state and an event to the next state."""
