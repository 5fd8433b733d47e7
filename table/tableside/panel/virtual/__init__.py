"""A panel made of software, with chips of its own, for trying a table with no hardware."""
