"""A table's side of the link: its journal goes to the hub, and the floor's commands come back."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import inf
from typing import Protocol

from pydantic import ValidationError

from tableside.common.background import in_background
from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.floor.messages import HEARTBEAT_SECONDS, Reply, Report, Status
from tableside.floor.tournament.seating import players_at
from tableside.journal.format import DamagedError
from tableside.play.events import FLOOR_COMMANDS, Event
from tableside.play.hand import Hand
from tableside.play.taps import RefusedError, RepeatedError
from tableside.play.views.outputs import Output

PAUSE_SECONDS = 0.03  # after a change, so that the dealer's screen has it first
_RECORDS_AT_ONCE = 100
_USUAL_BYTES = 256 * 1024
_LOOK_SECONDS = 0.5

_log = logging.getLogger(__name__)


class Records(Protocol):
    """What is needed of a JournalReader."""

    @property
    def id(self) -> str: ...
    def last_sequence(self) -> int: ...
    def records_after(self, sequence: int, most: int) -> list[Json]: ...


class CommandedTable(Protocol):
    """What is needed of a Table."""

    def submit(self, event: Event) -> list[Output]: ...
    def check_records(self, after: int, most: int) -> None: ...
    def wait_for_change(self, seen_version: int | None, timeout: float) -> int: ...


def _panel_state(panel: Json) -> str:
    """A stack too tall to read is no fault of the panel's."""
    if not panel["connected"]:
        return "off"
    return (
        "on" if panel["ok"] or not {"absent", "fault"} & {*panel["readers"].values()} else "fault"
    )


def status_of(state: Json, hand: Hand | None = None, *, simulated: bool = False) -> Status:
    """A table's status for the hub, taken from the state that the dealer's screen is given."""
    panel = state.get("panel")
    return Status(
        name=state["name"][:200],
        game=state["title"],
        stakes=state["stakes"],
        level=state["level"],
        stakes_waiting=state["next_stakes"] is not None,
        hand=state["hand"],
        street=state["street_name"],
        decided=state["result"] is not None,
        players=state["dealt_in"],
        corrections=state["corrections"],
        seats=len(state["seats"]),
        seats_filled=state["seats_filled"],
        seating=players_at(hand) if hand else None,
        camera=state["camera"],
        panel=panel and _panel_state(panel),
        recording=state["recording"],
        floor_called=state["floor_called"],
        paused=state["paused"],
        simulated=simulated,
    )


class Outbox:
    """Sends a table's reports. It stores nothing: after a fault, the hub says where to resume."""

    def __init__(
        self,
        table: CommandedTable,
        records: Records,
        status: Callable[[], Status],
        send: Callable[[bytes], None],
        delivered: Callable[[int], None] = lambda sequence: None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.answered = clock()
        self._table, self._records, self._status = table, records, status
        self._send, self._delivered, self._clock = send, delivered, clock
        self._lock = threading.Lock()
        self._journal, self._after = "", 0
        self._stamp: str | None = None
        self._number = self._resumed_at = 0
        self._awaiting = self._closed = False
        self._refused: dict[str, str] = {}
        self._sent_at = -inf
        self._sent_status: Status | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        """Report each change. The last report says that the table has closed."""

        def run(stop: threading.Event) -> None:
            version = None
            while not stop.is_set():
                version = self._table.wait_for_change(version, _LOOK_SECONDS)
                stop.wait(PAUSE_SECONDS)
                try:
                    self.report()
                except Exception:
                    _log.exception("A report to the floor could not be made.")
                    stop.wait(HEARTBEAT_SECONDS)

        with in_background("outbox", run):
            yield
        self._closed = True
        # A table that crashed says no goodbye, so that the floor is alerted.
        closed = self._status().model_copy(update={"closed": True})
        self._status = lambda: closed
        self.report(asks=True)

    def _read(self, after: int, most: int) -> list[Json]:
        try:
            return self._records.records_after(after, most)
        except DamagedError:
            self._table.check_records(after, most)  # it reads no old record by itself
            raise

    def _move_to(self, sequence: int) -> None:
        found = self._read(sequence - 1, 1)
        self._stamp = found[0]["wall_time"] if found and found[0]["sequence"] == sequence else None
        self._after, self._awaiting, self._resumed_at = sequence, False, self._number + 1

    def _unsent(self, resume: int | None) -> list[Json] | None:
        """The next records that the hub lacks, or None if the journal cannot be read."""
        try:
            if resume is not None:
                self._move_to(resume)
            records = self._read(self._after, _RECORDS_AT_ONCE + 1)
            # Asked after the read, so that no record goes out under another journal's id.
            if (journal := self._records.id) == self._journal:
                return records
            self._move_to(self._records.last_sequence())
            self._journal = journal
        except JournalError as error:
            if self._sent_status is None or self._sent_status.recording:
                _log.warning("%s The floor is getting no hands or alerts.", error)
            return None
        return []

    def _report_of(self, records: list[Json], count: int, status: Status, asks: bool) -> bytes:
        report = {
            "journal": self._journal,
            "number": self._number,
            "status": status,
            "after": self._after,
            "stamp": self._stamp,
            "records": records[:count],
            "more": len(records) > count,
            "asks": asks,
            "clock": time.time(),
            "refused": self._refused,
        }
        return Report.model_validate(report).model_dump_json().encode()

    def report(self, *, asks: bool = False, resume: int | None = None) -> None:
        """Send what is new, or a heartbeat. While catching up, each batch waits for its reply."""
        with self._lock:
            due = asks or self._clock() - self._sent_at >= HEARTBEAT_SECONDS
            if self._awaiting and not due and resume is None:
                return
            records, status = self._unsent(resume), self._status()
            if records is None:
                records, status = [], status.model_copy(update={"recording": False})
            if not (records or due or self._refused or status != self._sent_status):
                return
            self._number += 1
            count = 0 if self._awaiting else min(len(records), _RECORDS_AT_ONCE)
            payload = self._report_of(records, count, status, asks)
            while len(payload) > _USUAL_BYTES and count > 1:
                count //= 2
                payload = self._report_of(records, count, status, asks)
            if count:
                last = records[count - 1]
                self._after, self._stamp = last["sequence"], last["wall_time"]
            self._awaiting, self._refused = len(records) > count, {}
            self._sent_at, self._sent_status = self._clock(), status
            self._send(payload)

    def receive(self, payload: bytes) -> None:
        try:
            reply = Reply.model_validate_json(payload)
        except ValidationError:
            _log.warning("A message from the hub was not understood. Is its Tableside newer?")
            return
        if reply.journal != self._journal:
            return
        self.answered = self._clock()
        self._delivered(min(reply.have, self._after))
        for command in reply.commands:
            self._obey(command)
        if self._closed:  # catching up may take minutes, and goes on at the next start
            return
        # Reports that were already on their way each bring the same answer; one is enough.
        if reply.resume is not None and reply.number >= self._resumed_at:
            self.report(resume=reply.resume)

    def _obey(self, command: Json) -> None:
        try:
            self._table.submit(FLOOR_COMMANDS.validate_python(command))
        except RepeatedError:
            pass
        except (RefusedError, ValidationError) as error:
            cause = str(error) if isinstance(error, RefusedError) else "It was not understood."
            with self._lock:
                self._refused[str(command.get("id"))[:200]] = cause
