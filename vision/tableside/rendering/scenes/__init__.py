"""Labelled still scenes, for training and for tests."""
