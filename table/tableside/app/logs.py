"""The rotating log that a table or a hub keeps in its data folder."""

import logging
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

_MOST_BYTES = 2 * 1024 * 1024
_OLD_FILES = 5
_SECRETS = re.compile(r"(?<=://)\S*@|(?<=[?&])(?:password|passwd|pwd|pass|token)=[^&\s]*", re.I)

_log = logging.getLogger(__name__)


class _WithoutPasswords(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRETS.sub("", super().format(record))


class _LogFile(RotatingFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        try:
            if self.stream is None:
                Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
        except OSError:
            self.handleError(record)

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        """A full disk is reported on the screens; a traceback for each line would bury that."""


def _log_crash(crash: threading.ExceptHookArgs) -> None:
    _log.error("A thread stopped.", exc_info=crash.exc_value)


@contextmanager
def keep_log(folder: Path) -> Iterator[None]:
    """Write Tableside's messages to `tableside.log`, and its warnings to standard error too."""
    file = _LogFile(folder / "tableside.log", "a", _MOST_BYTES, _OLD_FILES, "utf-8", delay=True)
    file.setFormatter(_WithoutPasswords("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    terminal = logging.StreamHandler()
    terminal.setFormatter(_WithoutPasswords())
    terminal.setLevel(logging.WARNING)
    logger, hook = logging.getLogger("tableside"), threading.excepthook
    logger.setLevel(logging.INFO)
    logger.addHandler(file)
    logger.addHandler(terminal)
    threading.excepthook = _log_crash
    try:
        yield
    finally:
        threading.excepthook = hook
        logger.removeHandler(terminal)
        logger.removeHandler(file)
        with suppress(OSError):
            file.close()
