"""Moved to dealing.stud.order."""

from tableside.play.dealing.stud.order import seventh_dealt, seventh_street

__all__ = ["seventh_dealt", "seventh_street"]
