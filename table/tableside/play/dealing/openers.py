"""Moved to dealing.stud.named_opener."""

from tableside.play.dealing.stud.named_opener import street_to_open

__all__ = ["street_to_open"]
