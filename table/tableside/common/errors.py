"""What the command line reports as bad input. It is apart so that a command can start quickly."""


class InputError(Exception):
    """Something the user supplied cannot be used. The message names the cause and the remedy."""


class SettingsError(Exception):
    """Settings that cannot be used. The message names the file, the cause and the remedy."""


class JournalError(Exception):
    """The journal cannot be used. The message names the file, the cause and the remedy."""
