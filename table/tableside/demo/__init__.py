"""The simulated parts of the demo: a room of tables, and a hand on the virtual panel."""
