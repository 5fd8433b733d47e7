"""What the hub knows of each table now, and its tile on the floor's screen."""

import sqlite3
from dataclasses import dataclass, field
from math import inf

from tableside.common.types import Json
from tableside.floor.messages import Status
from tableside.floor.wording import stakes_text

_HOUR = 3600
_NOT_ON_A_TILE = {"closed", "paused", "stakes_waiting", "players", "corrections", "seating"}


@dataclass
class KnownTable:
    """A table's last status, and how the hub stands with it. Times are by the monotonic clock.

    A table is `lost` while it is out of touch, and `silent` once that has raised its alert.
    """

    status: Status
    heard: float
    active: float
    lost: bool = False
    silent: bool = False
    replied: float = -inf
    journal: int | None = None
    journal_id: str = ""
    journals_heard: dict[str, float] = field(default_factory=dict)
    number: int = 0
    sequence: int = 0
    hands_an_hour: int | None = None
    behind: bool = False
    stakes_sent: bool = False
    clock_is_off: bool | None = None

    def tile(self, now: float) -> Json:
        status = self.status
        state = "closed" if status.closed else "silent" if self.lost else "playing"
        waiting = "next-hand" if status.stakes_waiting else None
        return status.model_dump(exclude=_NOT_ON_A_TILE) | {
            "state": "paused" if status.paused and state == "playing" else state,
            "stakes": stakes_text(status.stakes, status.level),
            "change": "sent" if self.stakes_sent else waiting,
            "behind": self.behind,
            "hands_an_hour": self.hands_an_hour,
            "idle_minutes": int(now - self.active) // 60,
            "journal": self.journal,
            "sequence": self.sequence,
        }


def hands_an_hour(database: sqlite3.Connection, table: str, now: float) -> int | None:
    """The pace of the hands that ended in the last hour."""
    hands, seconds = database.execute(
        "SELECT count(*), total(seconds) FROM hands WHERE table_id = ? AND ended > ?",
        (table, now - _HOUR),
    ).fetchone()
    return round(hands * _HOUR / seconds) if seconds >= 1 else None
