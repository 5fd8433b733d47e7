"""Rendered scenes and recordings, training, export and scoring."""
