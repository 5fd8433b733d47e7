"""Plumbing that every part shares: errors, text files, saving and threads."""
