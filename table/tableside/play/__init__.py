"""A table in play: events in, prompts out, and the journal of both."""
