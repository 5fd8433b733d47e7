"""A running table: takes events one at a time, records them, then shows the result."""

import logging
import threading
import uuid
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.journal.writer import Journal
from tableside.live.recorder import Recorder
from tableside.play.dealing.privacy import made_public
from tableside.play.dealing.reasons import reasons
from tableside.play.events import (
    Acknowledge,
    AnyTimeCommand,
    Event,
    FromFloor,
    Reported,
    Seen,
    SetGame,
    Started,
    Tick,
)
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.play.state import Checkpoint, State
from tableside.play.step import IDS_REMEMBERED, open_hand, restore, snapshot, step
from tableside.play.taps import RefusedError, RepeatedError
from tableside.play.views.dealer import dealer_view
from tableside.play.views.outputs import Output
from tableside.rules.sightings import Sighting
from tableside.settings.values import Settings

_FLOOR_IDS_REMEMBERED = 1000  # in memory; the journal keeps them all
_log = logging.getLogger(__name__)

Explain = Callable[[Event, list[str]], None]


def _for_play(settings: Settings) -> Settings:
    # Addresses and passwords have no place in the journal.
    private = dict.fromkeys(("camera", "panel", "hub"))
    return settings.model_copy(
        update=private | {"zones": settings.zones if settings.camera else {}}
    )


def _first_hand(settings: Settings, number: int) -> State:
    lineup = Lineup.starting(settings)
    return open_hand(Checkpoint(settings=_for_play(settings), lineup=lineup, hand=number))


def _resume(settings: Settings, checkpoint: Json, events: list[Json]) -> State:
    try:
        return restore(checkpoint, events)
    except (RefusedError, ValueError, LookupError) as error:
        _log.warning("The last hand cannot be resumed (%s); starting the next.", error)
    number = checkpoint.get("hand", 0) + 1
    with suppress(ValueError):  # the stacks and the button, at least, as the hand began
        return open_hand(Checkpoint.model_validate(checkpoint | {"hand": number}))
    return _first_hand(settings, number)


class Table:
    """Safe to call from any thread. With a journal, it resumes the hand that was in play.

    `explain` is given each event, with the reasons for what it changed.
    """

    def __init__(
        self, settings: Settings, journal: Journal | None = None, explain: Explain | None = None
    ) -> None:
        self._explain = explain
        self._recorder = Recorder(journal, lambda: snapshot(self._state)) if journal else None
        self._changed = threading.Condition()
        self._version = 0
        self._floor_ids: deque[str] = deque(maxlen=_FLOOR_IDS_REMEMBERED)
        self._hub_has = 0
        self._sightings: dict[str, Sighting] = {}  # as they came, with their private faces
        self._set_aside: Path | None = None
        self._started_at, recorded = self._recorder.last_hand() if self._recorder else (0.0, None)
        self._now = self._started_at
        self._state = _resume(settings, *recorded) if recorded else _first_hand(settings, 1)
        if self._recorder:
            ids = self._recorder.last_command_ids(IDS_REMEMBERED)
            self._state = replace(self._state, command_ids=tuple(ids))
        self._journal_missing = bool(journal and journal.was_missing)
        self.configure(settings)
        if self._journal_missing:
            text = "The journal was missing, and a new one has been begun"
            self.submit(Reported(kind="journal-damaged", text=text, source="table"))

    def configure(self, settings: Settings) -> None:
        with self._changed:
            self._settings, self._sightings = settings, {}
            self.submit(Started(settings=_for_play(settings)))

    def choose_game(self, game: str) -> None:
        """For the floor, whose choice answers no turn."""
        with self._changed:
            turn = self._state.hand.turn
            self.submit(SetGame(id=uuid.uuid4().hex, turn=turn, by="floor", game=game))

    def submit(self, event: Event) -> list[Output]:
        """Apply an event at the table's present time. A bad command raises RefusedError."""
        with self._changed:
            if isinstance(event, FromFloor | AnyTimeCommand) and self._has_applied(event.id):
                raise RepeatedError("That command was already carried out.")
            event = event.model_copy(update={"t": self._now})
            if isinstance(event, Acknowledge):
                event = event.model_copy(update={"was_call": self._was_floor_call(event.alert)})
            before = self._state.hand
            self._state, outputs = step(self._state, event)
            if self._explain:
                self._explain(event, reasons(before, self._state.hand))
            if isinstance(event, FromFloor):
                self._floor_ids.append(event.id)
            if self._recorder:
                self._recorder.record(before.number, event, outputs)
                self._report_damage(self._recorder.journal)
            self.touch()
            return outputs

    def _has_applied(self, command_id: str) -> bool:
        recorder = self._recorder
        return command_id in self._floor_ids or bool(
            recorder and recorder.has_floor_command(command_id)
        )

    def _was_floor_call(self, sequence: int) -> bool:
        if self._recorder:
            with suppress(JournalError):
                records = self._recorder.journal.records_after(sequence - 1, 1)
                return any(record["event"]["type"] == "call-floor" for record in records)
        return True

    def _report_damage(self, journal: Journal) -> None:
        if journal.set_aside and journal.set_aside != self._set_aside:
            self._set_aside, self._hub_has = journal.set_aside, 0
            text = f"The journal was damaged. It is kept as {journal.set_aside.name}"
            self.submit(Reported(kind="journal-damaged", text=text, source="table"))

    def check_records(self, after: int, most: int) -> None:
        """For a reader that could not get past these: if they are damaged, begin a new journal."""
        with self._changed:
            if self._recorder:
                self._recorder.check_records(after, most)
                self._report_damage(self._recorder.journal)

    def touch(self) -> None:
        """Wake whoever waits for a change, as when equipment's health has changed."""
        with self._changed:
            self._version += 1
            self._changed.notify_all()

    def delivered(self, sequence: int) -> None:
        """The hub has this journal up to here. With a hub set, no later record is pruned."""
        with self._changed:
            self._hub_has = sequence

    def advance(self, seconds: float, sightings: Iterable[Sighting] = ()) -> list[Output]:
        """Move the clock to `seconds` since this table was opened, with what was seen then."""
        with self._changed:
            self._now = max(self._now, self._started_at + seconds)
            outputs = self._see({sighting.zone: sighting for sighting in sightings})
            wake_at = self._state.wake_at
            if wake_at is not None and wake_at <= self._now:
                outputs += self.submit(Tick())
            if self._recorder:
                self._tend(self._recorder)
            return outputs

    def _see(self, news: dict[str, Sighting]) -> list[Output]:
        if not news:
            return []
        known = {
            zone: replace(sighting, passage=None) for zone, sighting in self._sightings.items()
        }
        self._sightings = news | {zone: known[zone] for zone in known if zone not in news}
        outputs = []
        for zone, sighting in made_public(self._state.hand, self._sightings).items():
            last = self._state.hand.sightings.get(zone)
            if last is None or sighting != replace(last, passage=None):
                outputs += self.submit(Seen.of(sighting))
        return outputs

    def _tend(self, recorder: Recorder) -> None:
        fault = recorder.fault
        recorder.retry(self._now)
        if recorder.fault != fault:
            self.touch()
        if days := self._settings.retention_days:
            recorder.prune(self._now, days, self._hub_has if self._settings.hub else None)

    @property
    def hand(self) -> Hand:
        with self._changed:
            return self._state.hand

    def view(self) -> Json:
        with self._changed:
            fault = self._recorder.fault if self._recorder else None
            return dealer_view(self._state, self._now) | {
                "floor_called": self._state.memory.floor_called_at is not None,
                "recording": fault is None,
                "recording_fault": fault,
                "journal_missing": self._journal_missing,
                "journal_set_aside": self._set_aside and self._set_aside.name,
            }

    def wait_for_change(self, seen_version: int | None, timeout: float) -> int:
        with self._changed:
            self._changed.wait_for(lambda: self._version != seen_version, timeout)
            return self._version

    def past_rulings(self, most: int = 40) -> list[Json]:
        """From finished hands only: this hand's would show folded cards."""
        if self._recorder:
            with suppress(JournalError):
                return self._recorder.journal.rulings_before(self._state.hand.number, most)
        return []
