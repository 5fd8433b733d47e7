"""Sends the state of the room to every floor screen. Each change is made into JSON only once."""

import json
import threading
from collections import deque
from collections.abc import Iterator
from itertools import islice

from tableside.common.types import Json

_FRAMES_KEPT = 200
_ABSENT = object()

# Entries by section and key. In a change, an entry holds only its new fields, or None if it went.
Changes = dict[str, dict[str, Json | None]]


def _frame(message: object) -> str:
    return json.dumps(message, separators=(",", ":"))


class Broadcast:
    def __init__(self, *sections: str) -> None:
        self._room: dict[str, dict[str, Json]] = {section: {} for section in sections}
        self._frames: deque[str] = deque(maxlen=_FRAMES_KEPT)
        self._count = 0
        self._changed = threading.Condition()

    def publish(self, entries: Changes) -> None:
        """Set these whole entries, and send the screens whatever differs."""
        with self._changed:
            changes: Changes = {}
            for name, section in entries.items():
                for key, entry in section.items():
                    if (difference := self._set(self._room[name], key, entry)) != {}:
                        changes.setdefault(name, {})[key] = difference
            if changes:
                self._frames.append(_frame(changes))
                self._count += 1
                self._changed.notify_all()

    @staticmethod
    def _set(section: dict[str, Json], key: str, entry: Json | None) -> Json | None:
        if entry is None:
            return None if section.pop(key, None) else {}
        old, section[key] = section.get(key, {}), entry
        return {name: value for name, value in entry.items() if old.get(name, _ABSENT) != value}

    def room(self) -> dict[str, dict[str, Json]]:
        with self._changed:
            return {name: dict(section) for name, section in self._room.items()}

    def follow(self, closing: threading.Event, heartbeat_seconds: float) -> Iterator[str]:
        """The whole room, then its changes. A screen that is left behind starts afresh."""
        seen, frames = -_FRAMES_KEPT - 1, [""]
        while not closing.is_set():
            with self._changed:
                if seen == self._count:
                    self._changed.wait(heartbeat_seconds)
                behind, seen = self._count - seen, self._count
                whole = self.room() if behind > len(self._frames) else None
                newest = list(islice(reversed(self._frames), behind))
            # With no news the last frame is repeated, which goes out as a heartbeat.
            frames = [_frame({"whole": True} | whole)] if whole else newest[::-1] or frames[-1:]
            yield from frames
