"""A table in play: it takes events one at a time, records them, and publishes the result."""
