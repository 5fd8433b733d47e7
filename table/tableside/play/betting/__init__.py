"""Following the money."""
