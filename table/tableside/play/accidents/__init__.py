"""Accidents of dealing: which are possible now, recording one, and its remedy."""
