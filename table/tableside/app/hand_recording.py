"""Recording a number of hands as evidence and decisions, so that a fault can be replayed elsewhere.

The file is cut from the journal, so it holds no picture, no address and no peeked card.
Its first line is the table as the first hand began. Each later line is one event, as in the log
of `replay --log`, with the prompts and results that the table `decided` on it.
"""

import json
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tableside.app.evidence_log import not_evidence
from tableside.common.errors import InputError
from tableside.common.types import Json
from tableside.journal.reader import JournalReader
from tableside.live.table import Explain
from tableside.play.dealing.reasons import reasons
from tableside.play.events import EVENTS, Event, Tick
from tableside.play.state import State
from tableside.play.step import replay, restore
from tableside.play.taps import RefusedError
from tableside.play.views.outputs import Output

MOST_HANDS = 200
_HEADER, _FORMAT = "recording", 1
_DECISIONS = ("prompt", "result")
_LEFT_OUT = ("floor-ruling",)  # it changes nothing in play, and its note may name people
_TICK_SECONDS = 0.5  # a live table notices within this long that a wait has run out


class HandRecording:
    """It is off until `start`, and it only reads the journal. Safe to call from any thread."""

    def __init__(self, journal: JournalReader) -> None:
        self._journal, self._lock = journal, threading.Lock()
        self._lines: list[Json] = []
        self._on, self._wanted, self._recorded, self._sequence = False, 0, 0, 0

    def start(self, hands: int) -> None:
        """Record this many hands, from the one in play. An earlier recording is dropped."""
        if not 1 <= hands <= MOST_HANDS:
            raise InputError(f"A recording holds 1 to {MOST_HANDS} hands. Choose such a number.")
        with self._lock:
            before, begun = -1, None
            while before != (sequence := self._journal.last_sequence()):  # the table plays on
                before, begun = sequence, self._journal.since_last_checkpoint()
            if begun is None:
                raise InputError("The journal is not being written, so nothing can be recorded.")
            checkpoint, events = begun
            self._lines = [{"type": _HEADER, "format": _FORMAT, "table": checkpoint}]
            self._on, self._wanted, self._recorded = True, hands, 0
            self._sequence = sequence - len(events)

    def _catch_up(self) -> None:
        while self._on and (records := self._journal.records_after(self._sequence)):
            for record in records:
                self._sequence, outputs = record["sequence"], record["outputs"]
                decided = [output for output in outputs if output["kind"] in _DECISIONS]
                if record["event"]["type"] not in _LEFT_OUT:
                    self._lines.append(record["event"] | ({"decided": decided} if decided else {}))
                self._recorded += any(output["kind"] == "hand" for output in outputs)
                if self._recorded == self._wanted:
                    self._on = False
                    break

    def stop(self) -> None:
        with self._lock:
            self._catch_up()
            self._on = False

    def status(self) -> Json:
        with self._lock:
            self._catch_up()
            return {"on": self._on, "hands": self._wanted, "recorded": self._recorded}

    def text(self) -> str:
        """The file, as far as it has got."""
        with self._lock:
            self._catch_up()
            if not self._lines:
                raise InputError("No hands have been recorded. Start a recording first.")
            return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in self._lines)


@dataclass(frozen=True)
class RecordedHands:
    """A recording as read. `decided` is what the table that made it said at the time."""

    start: State
    events: list[Event]
    decided: list[Output]

    def replay(self, explain: Explain | None = None) -> Iterator[Output]:
        """What this release makes of the same evidence and taps."""
        state = self.start
        for recorded in self.events:
            waits = state.wake_at is not None and state.wake_at + _TICK_SECONDS < recorded.t
            for event in [*([Tick(t=state.wake_at or 0)] if waits else []), recorded]:
                try:
                    before, (state, outputs) = state.hand, replay(state, event)
                except RefusedError:  # this release ruled otherwise, and the tap no longer fits
                    continue
                if explain:
                    explain(event, reasons(before, state.hand))
                yield from outputs

    def agrees_with(self, outputs: list[Output]) -> bool:
        def gist(these: list[Output]) -> list[object]:
            bodies = (output.body for output in these if output.kind in _DECISIONS)
            return [[b.get(key) for key in ("hand", "street", "seat", "winners")] for b in bodies]

        return json.dumps(gist(outputs)) == json.dumps(gist(self.decided))


def recorded_hands(path: Path, lines: list[tuple[int, Json]]) -> RecordedHands | None:
    """None if these numbered lines are a plain log, which has no header."""
    if not lines or lines[0][1].get("type") != _HEADER:
        return None
    (number, header), events, decided = lines[0], [], []
    if header.get("format") != _FORMAT:
        raise InputError(f"{path} is from a newer Tableside. Upgrade to replay it.")
    try:
        start = restore(header["table"], [])
        for number, line in lines[1:]:  # noqa: B007  (the number is for the error below)
            events.append(EVENTS.validate_python({k: line[k] for k in line if k != "decided"}))
            decided += [
                Output(each["kind"], dict(each["body"])) for each in line.get("decided", ())
            ]
    except (ValueError, LookupError, TypeError, RefusedError) as error:
        raise not_evidence(path, number) from error
    return RecordedHands(start, events, decided)
