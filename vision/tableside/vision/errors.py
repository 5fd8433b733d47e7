"""The error that bad pictures, recordings and cameras raise."""


class InputError(Exception):
    """Something the user supplied cannot be used. The message names the cause and the remedy."""
