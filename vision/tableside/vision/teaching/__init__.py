"""Checking a spread deck, and adapting the reader to it."""
