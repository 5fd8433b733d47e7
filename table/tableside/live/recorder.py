"""Keeping a table's record through faults of the disk, and for no longer than it is wanted."""

import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import islice

from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.journal.format import DamagedError
from tableside.journal.writer import Entry, Journal, wall_time
from tableside.play.events import Event, FloorRuling
from tableside.play.views.outputs import Output

MOST_WAITING = 20_000  # events held in memory while the disk fails: about a day of play
_BATCH = 500
_RETRY_SECONDS, _PRUNE_AGAIN_SECONDS, _PRUNE_SECONDS = 2.0, 1.0, 600.0
_log = logging.getLogger(__name__)


class Recorder:
    """What cannot be written waits, and is written in order once the disk allows.

    `fault` says why nothing is being recorded. `snapshot` gives a checkpoint of the present state.
    """

    def __init__(self, journal: Journal, snapshot: Callable[[], Output]) -> None:
        self.journal, self._snapshot = journal, snapshot
        self.fault: str | None = None
        self._waiting: deque[Entry] = deque(maxlen=MOST_WAITING)
        self._lost = 0
        self._needs_checkpoint = True
        self._retry_at = self._prune_at = 0.0
        self._opened = datetime.now(UTC), time.monotonic()

    def last_hand(self) -> tuple[float, tuple[Json, list[Json]] | None]:
        """The time that the record has reached, and what is needed to resume there."""
        try:
            return self.journal.last_time(), self.journal.since_last_checkpoint()
        except DamagedError:
            self.journal.start_afresh()
        except JournalError as error:
            _log.info("There is no hand to resume: %s", error)
        return 0.0, None

    def check_records(self, after: int, most: int) -> None:
        with suppress(JournalError):
            try:
                self.journal.records_after(after, most)
            except DamagedError:
                self.journal.start_afresh()
                self._needs_checkpoint = True

    def has_floor_command(self, command_id: str) -> bool:
        with suppress(JournalError):
            return self.journal.has_floor_command(command_id)
        return False

    def last_command_ids(self, most: int) -> list[str]:
        with suppress(JournalError):
            return self.journal.last_command_ids(most)
        return []

    def record(self, hand: int, event: Event, outputs: Sequence[Output]) -> None:
        self._lost += len(self._waiting) == self._waiting.maxlen
        about = event.hand if isinstance(event, FloorRuling) else hand
        self._waiting.append(Entry(about, event, outputs, wall_time()))
        self._flush(event.t)

    def _write(self, most: int) -> None:
        batch = list(islice(self._waiting, most))
        if self._lost:
            gap = Output("gap", {"events": self._lost})
            batch[0] = batch[0]._replace(outputs=[*batch[0].outputs, gap])
        last = len(batch) == len(self._waiting)
        if last and self._needs_checkpoint:
            # After a fault, a restart may be unable to replay from the hand's own checkpoint.
            batch[-1] = batch[-1]._replace(outputs=[*batch[-1].outputs, self._snapshot()])
        self.journal.write(batch)
        self._lost, self._needs_checkpoint = 0, self._needs_checkpoint and not last
        for _ in batch:
            self._waiting.popleft()

    def _flush(self, now: float) -> None:
        try:
            self._write(1)  # alone, so that a disk that is still failing costs little
            while self._waiting:
                self._write(_BATCH)
        except JournalError as error:
            if self.fault is None:
                _log.error("%s Play goes on, but is not being recorded.", error)
            if isinstance(error, DamagedError):
                self.journal.start_afresh()
            self.fault, self._needs_checkpoint = str(error), True
            self._retry_at = now + _RETRY_SECONDS
        else:
            if self.fault:
                _log.warning("Recording again in %s.", self.journal.path)
            self.fault = None

    def retry(self, now: float) -> None:
        if self._waiting and now >= self._retry_at:
            self._flush(now)

    def prune(self, now: float, days: int, through: int | None) -> None:
        if self.fault or now < self._prune_at:
            return
        # A clock that has jumped ahead must not make every record look old.
        opened, since = self._opened
        today = min(datetime.now(UTC), opened + timedelta(seconds=time.monotonic() - since))
        more = False
        with suppress(JournalError):  # the next event will meet the fault, and report it
            more = self.journal.prune(days, today, through)
        self._prune_at = now + (_PRUNE_AGAIN_SECONDS if more else _PRUNE_SECONDS)
