"""Reading a journal of any format, without disturbing the table that writes it."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.journal.format import FILE_NAME, DamagedError, explained, format_of, stored_records

_COLUMNS = ("sequence", "hand", "source", "t", "wall_time")


def connect_read_only(path: Path) -> sqlite3.Connection:
    address = f"{path.resolve().as_uri()}?mode=ro"
    database = sqlite3.connect(address, uri=True)
    try:
        database.execute("PRAGMA schema_version")
    except sqlite3.Error:
        database.close()
        # A full or read-only disk has no room for SQLite's index of its log. That can be built in
        # memory instead, and with no log none is needed.
        log = path.with_name(f"{path.name}-wal")
        option = "readonly_shm" if log.exists() and log.stat().st_size else "immutable"
        return sqlite3.connect(f"{address}&{option}=1", uri=True)
    return database


class JournalReader:
    """Safe in any thread, as each call has its own connection. Faults raise JournalError.

    A record has `sequence`, `hand`, `source`, `t`, `wall_time`, the `event`, and its `outputs`,
    each a `kind` and a `body`.
    """

    def __init__(self, folder: Path, name: str = FILE_NAME) -> None:
        self.path = folder / name

    @contextmanager
    def connected(self) -> Iterator[sqlite3.Connection]:
        """One unchanging view of the journal."""
        try:
            if not self.path.is_file():
                raise JournalError(f"There is no {self.path}. Name a table's data folder.")
            with closing(connect_read_only(self.path)) as database:
                database.execute("BEGIN")
                if not format_of(database, self.path):
                    raise JournalError(f"{self.path} is empty. Name a table's data folder.")
                yield database
        except (OSError, sqlite3.Error, json.JSONDecodeError, UnicodeError) as error:
            raise explained(self.path, error) from error

    @property
    def id(self) -> str:
        """It changes if a damaged journal is set aside, and sequence numbers then start again."""
        with self.connected() as database:
            return str(database.execute("SELECT max(id) FROM journal").fetchone()[0])

    def last_sequence(self) -> int:
        with self.connected() as database:
            return int(database.execute("SELECT max(sequence) FROM events").fetchone()[0] or 0)

    def _records(self, choice: str, *values: int) -> list[Json]:
        chosen = f"FROM events WHERE {choice}"
        with self.connected() as database:
            rows = database.execute(f"SELECT {', '.join(_COLUMNS)}, body {chosen}", values)
            records: dict[int, Json] = {
                row[0]: dict(
                    zip(_COLUMNS, row, strict=False), event=json.loads(row[-1]), outputs=[]
                )
                for row in rows
            }
            for sequence, kind, body in database.execute(
                "SELECT sequence, kind, body FROM outputs "
                f"WHERE sequence IN (SELECT sequence {chosen}) ORDER BY sequence, place",
                values,
            ):
                records[sequence]["outputs"].append({"kind": kind, "body": json.loads(body)})
        return list(records.values())

    def records_after(self, sequence: int, most: int = 500) -> list[Json]:
        """Oldest first. The first may be later than `sequence + 1`, if older ones were pruned."""
        return self._records("sequence > ? ORDER BY sequence LIMIT ?", sequence, most)

    def hand(self, number: int) -> list[Json]:
        """A hand's records, with the floor's later rulings on it."""
        if not 0 < number < 2**63:
            return []
        return self._records("hand = ? ORDER BY sequence", number)

    def since_last_checkpoint(self) -> tuple[Json, list[Json]] | None:
        with self.connected() as database:
            row = database.execute(
                "SELECT sequence, body FROM outputs WHERE kind = 'checkpoint' "
                "ORDER BY sequence DESC, place DESC LIMIT 1"
            ).fetchone()
            if row is None:
                return None
            records = list(stored_records(database, self.path, first=row[0]))
            if not all(record.as_written for record in records):
                raise DamagedError(f"{self.path} is damaged in its last hand. Use a backup of it.")
            later = (record for record in records if record.sequence > row[0])
            return json.loads(row[1]), [json.loads(record.body) for record in later]

    def last_time(self) -> float:
        query = "SELECT t FROM events ORDER BY sequence DESC LIMIT 1"
        with self.connected() as database:
            return float((database.execute(query).fetchone() or (0,))[0])

    def rulings_before(self, hand: int, most: int) -> list[Json]:
        """Newest first, as shown: rulings and notes, and earlier hands' prompts and results."""
        with self.connected() as database:
            rows = database.execute(
                "SELECT wall_time, kind, outputs.body, (SELECT min(json_extract(body, '$.hand')) "
                "FROM outputs AS later WHERE outputs.kind = 'floor-ruling' "
                "AND later.sequence > outputs.sequence AND later.kind = 'checkpoint') "
                "FROM outputs JOIN events USING (sequence) "
                "WHERE kind IN ('ruling', 'floor-note', 'floor-ruling') "
                "OR (kind IN ('prompt', 'result') AND json_extract(outputs.body, '$.hand') < ?) "
                "ORDER BY sequence DESC, place DESC LIMIT ?",
                (hand, most),
            )
            rulings = []
            for at, kind, body, went_back_to in rows:
                ruling = {"at": at, "type": kind} | json.loads(body)
                # The floor's ruling goes back with a Next hand that was undone.
                rulings.append(ruling | {"hand": min(ruling["hand"], went_back_to or hand)})
            return rulings

    def timed_histories(self) -> Iterator[tuple[datetime, Json]]:
        """The PHH fields of each hand that was tracked to its end, as last announced, and when."""
        with self.connected() as database:
            for _, at, body in database.execute(
                "SELECT max(sequence), wall_time, outputs.body FROM outputs "
                "JOIN events USING (sequence) WHERE kind = 'history' "
                "GROUP BY json_extract(outputs.body, '$.hand') ORDER BY 1"
            ):
                if history := json.loads(body)["phh"]:
                    yield datetime.fromisoformat(at), history

    def histories(self) -> Iterator[Json]:
        return (history for _, history in self.timed_histories())
