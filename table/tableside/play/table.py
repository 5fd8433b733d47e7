"""A running table: takes events one at a time, records them, then shows the result."""

import logging
import threading
from collections.abc import Iterable

from tableside.play.events import Event, Seen, Started, Tick
from tableside.play.journal import Journal, JournalError
from tableside.play.lineup import Lineup
from tableside.play.outputs import Json, Output
from tableside.play.settings import Settings
from tableside.play.step import Checkpoint, State, open_hand, restore, snapshot, step
from tableside.play.taps import RefusedError
from tableside.play.view import dealer_view
from tableside.rules.sightings import Sighting

_log = logging.getLogger(__name__)


def _for_play(settings: Settings) -> Settings:
    # A stream's address can hold a password, which has no place in the journal.
    zones = settings.zones if settings.camera else {}
    return settings.model_copy(update={"camera": None, "zones": zones})


def _first_hand(settings: Settings, number: int) -> State:
    lineup = Lineup.starting(settings)
    return open_hand(Checkpoint(settings=_for_play(settings), lineup=lineup, hand=number))


class Table:
    """Safe to call from any thread. With a journal, it resumes the hand that was in play."""

    def __init__(self, settings: Settings, journal: Journal | None = None) -> None:
        self._journal = journal
        self._changed = threading.Condition()
        self._version = 0
        self._recording = True
        self._needs_checkpoint = True
        self._state = _first_hand(settings, 1)
        self._now = self._started_at = journal.last_time() if journal else 0.0
        if journal and (recorded := journal.since_last_checkpoint()):
            try:
                self._state = restore(*recorded)
            except (RefusedError, ValueError) as error:
                _log.warning("The last hand cannot be resumed (%s); starting the next.", error)
                number = recorded[0]["hand"] + 1
                self._state = _first_hand(settings, number)
        self.configure(settings)

    def configure(self, settings: Settings) -> None:
        self.submit(Started(settings=_for_play(settings)))

    def submit(self, event: Event) -> list[Output]:
        """Apply an event at the table's present time. A bad command raises RefusedError."""
        with self._changed:
            event = event.model_copy(update={"t": self._now})
            hand = self._state.hand.number
            self._state, outputs = step(self._state, event)
            self._record(hand, event, outputs)
            self._version += 1
            self._changed.notify_all()
            return outputs

    def _record(self, hand: int, event: Event, outputs: list[Output]) -> None:
        if self._journal is None:
            return
        # After a gap in the record, a restart could not replay from the hand's own checkpoint.
        extra = [snapshot(self._state)] if self._needs_checkpoint else []
        try:
            self._journal.append(hand, event, outputs + extra)
        except JournalError as error:
            if self._recording:
                _log.warning("%s Play goes on unrecorded; check the disk.", error)
            self._recording, self._needs_checkpoint = False, True
        else:
            self._recording, self._needs_checkpoint = True, False

    def advance(self, seconds: float, sightings: Iterable[Sighting] = ()) -> list[Output]:
        """Move the clock to `seconds` since this table was opened, with what was seen then."""
        with self._changed:
            self._now = max(self._now, self._started_at + seconds)
            outputs = [out for sighting in sightings for out in self.submit(Seen.of(sighting))]
            wake_at = self._state.hand.wake_at
            if wake_at is not None and wake_at <= self._now:
                outputs += self.submit(Tick())
            return outputs

    def view(self) -> Json:
        with self._changed:
            return dealer_view(self._state, self._now) | {"recording": self._recording}

    def wait_for_change(self, seen_version: int | None, timeout: float) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._version != seen_version, timeout)
            return self._version

    def past_rulings(self, most: int = 40) -> list[Json]:
        """From finished hands only: this hand's would show folded cards."""
        with self._changed:
            hand = self._state.hand.number
            return self._journal.rulings_before(hand, most) if self._journal else []
