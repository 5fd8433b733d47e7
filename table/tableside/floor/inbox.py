"""The queue of the tables' messages that wait for the hub. A table resends any that is dropped."""

import logging
import threading
import time
from collections import deque
from collections.abc import Iterator
from math import inf

from tableside.floor.messages import MOST_BYTES

_MOST_WAITING_BYTES = 64 * 1024 * 1024
_BYTES_OF_AN_ENTRY = 300
_COMPLAINT_SECONDS = 10

_log = logging.getLogger(__name__)


class Inbox:
    def __init__(self) -> None:
        self.waiting: deque[tuple[str, str, bytes]] = deque()
        self._bytes = 0
        self._lock = threading.Lock()
        self._complained = -inf

    def put(self, table: str, kind: str, payload: bytes) -> None:
        if len(payload) > MOST_BYTES:
            self.complain(table, f"it is over {MOST_BYTES // 1024**2} MB")
        elif self._bytes > _MOST_WAITING_BYTES:
            self.complain(table, "the hub is too far behind")
        else:
            with self._lock:
                self._bytes += len(payload) + _BYTES_OF_AN_ENTRY
                self.waiting.append((table, kind, payload))

    def take_for(self, seconds: float) -> Iterator[tuple[str, str, bytes]]:
        """Yield the messages in order for at most `seconds`, so that screens are not held up."""
        deadline = time.monotonic() + seconds
        while self.waiting and time.monotonic() < deadline:
            with self._lock:
                message = self.waiting.popleft()
                self._bytes -= len(message[2]) + _BYTES_OF_AN_ENTRY
            yield message

    def complain(self, table: str, cause: str) -> None:
        """Log a dropped message, but not so often that a flood fills the log."""
        if time.monotonic() - self._complained > _COMPLAINT_SECONDS:
            self._complained = time.monotonic()
            _log.warning("A message from table %r was dropped: %.200s.", table, cause)
