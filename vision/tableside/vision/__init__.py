"""Frames in, sightings out. Nothing here knows the rules of poker."""
