"""The floor's orders: to acknowledge alerts, record a ruling or change stakes.

Each is stored at once, and sent to its table until the table has taken it.
"""

import hashlib
import sqlite3
import time
import uuid
from typing import Annotated, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from tableside.floor.commands import queue_command
from tableside.floor.hub import MOST_TABLES, Hub
from tableside.floor.intake import add_ruling
from tableside.floor.messages import Number
from tableside.play.events import Acknowledge, FloorCommand, FloorRuling, Id, Label, Note, SetStakes
from tableside.play.taps import RefusedError
from tableside.settings.stakes import TableAmounts, stakes_faults


def _new_id() -> str:
    return uuid.uuid4().hex


class _Order(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Label


def _queue_for_journal(database: sqlite3.Connection, journal: int, command: FloorCommand) -> str:
    """Gives the table that has that journal now."""
    query = "SELECT table_id FROM journals WHERE key = ?"
    table = str(database.execute(query, (journal,)).fetchone()[0])
    queue_command(database, table, journal, command)
    return table


def _is_open(database: sqlite3.Connection, journal: int, sequence: int) -> bool:
    query = "SELECT 1 FROM alerts WHERE journal = ? AND sequence = ? AND acknowledged IS NULL"
    return bool(database.execute(query, (journal, sequence)).fetchone())


class Acknowledgement(_Order):
    alerts: Annotated[list[Number], Field(min_length=1, max_length=MOST_TABLES)]

    def carry_out(self, hub: Hub) -> None:
        """An alert that someone else has just acknowledged keeps their name."""
        tables: set[str] = set()
        with hub.order_transaction(tables) as database:
            for alert in self.alerts:
                for journal, sequence in database.execute(
                    "UPDATE alerts SET acknowledged = ?, name = ? "
                    "WHERE id = ? AND acknowledged IS NULL RETURNING journal, sequence",
                    (time.time(), self.name, alert),
                ).fetchall():
                    # The table knows an alert by its record, which may have raised several.
                    if sequence and not _is_open(database, journal, sequence):
                        command = Acknowledge(id=_new_id(), alert=sequence, name=self.name)
                        tables.add(_queue_for_journal(database, journal, command))


class Ruling(_Order):
    id: Id = Field(default_factory=_new_id)
    journal: Number
    hand: Annotated[Number, Field(ge=1)]
    reason: Note

    def _own_id(self, database: sqlite3.Connection) -> str:
        """An id that comes again with other words is another ruling, which also counts once."""
        query = "SELECT journal, hand, name, reason FROM rulings WHERE id = ?"
        stored = database.execute(query, (self.id,)).fetchone()
        if stored is None or tuple(stored) == (self.journal, self.hand, self.name, self.reason):
            return self.id
        return hashlib.sha256(self.model_dump_json().encode()).hexdigest()

    def carry_out(self, hub: Hub) -> None:
        tables: set[str] = set()
        with hub.order_transaction(tables) as database:
            query = "SELECT 1 FROM hands WHERE journal = ? AND number = ?"
            if not database.execute(query, (self.journal, self.hand)).fetchone():
                raise RefusedError(f"The hub has no hand {self.hand} from that table.")
            command = FloorRuling(
                id=self._own_id(database), hand=self.hand, name=self.name, reason=self.reason
            )
            now = time.time()
            if add_ruling(database, command.model_dump(), self.journal, now, now):
                tables.add(_queue_for_journal(database, self.journal, command))


class StakesChange(_Order):
    tables: Annotated[list[str], Field(min_length=1, max_length=MOST_TABLES)]
    stakes: TableAmounts | None = None
    level: Label | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.stakes == TableAmounts() or not (self.stakes or self.level):
            raise ValueError("give the new amounts, or the level's name")
        if faults := stakes_faults(self.stakes or TableAmounts()):
            raise ValueError(" ".join(faults))
        return self

    def carry_out(self, hub: Hub) -> None:
        command = SetStakes(id=_new_id(), stakes=self.stakes, level=self.level, name=self.name)
        with hub.order_transaction(set(self.tables)) as database:
            known = {table for (table,) in database.execute("SELECT id FROM tables")}
            for table in self.tables:
                if table not in known:
                    raise RefusedError(f"There is no table {table!r}. Nothing was changed.")
                queue_command(database, table, None, command)
