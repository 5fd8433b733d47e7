"""The append-only SQLite record of every event and what it announced."""

import json
import sqlite3
import uuid
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from tableside.play.events import Event, source_of
from tableside.play.outputs import Json, Output

FORMAT = 1
_APPLICATION_ID = 0x54424C53  # "TBLS"

_SCHEMA = """
CREATE TABLE journal (id TEXT NOT NULL);
CREATE TABLE events (
    sequence INTEGER PRIMARY KEY,
    hand INTEGER NOT NULL,
    source TEXT NOT NULL,
    t REAL NOT NULL,
    wall_time TEXT NOT NULL,
    body TEXT NOT NULL
);
CREATE TABLE outputs (
    sequence INTEGER NOT NULL REFERENCES events,
    place INTEGER NOT NULL,
    kind TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (sequence, place)
);
"""
_APPEND_ONLY = "".join(
    f"CREATE TRIGGER no_{change.lower()}_of_{table} BEFORE {change} ON {table} "
    "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;"
    for table in ("events", "outputs")
    for change in ("UPDATE", "DELETE")
)


class JournalError(Exception):
    """The journal cannot be used. The message names the file, the cause and the remedy."""


class Journal:
    """`journal.sqlite` in a data folder. Other programs may read it; one table writes it."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "journal.sqlite"
        self._connections: list[sqlite3.Connection] = []
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._lock(folder)
            self._database = self._connect(self.path)
            self._prepare()
        except (OSError, sqlite3.Error, JournalError) as error:
            self.close()
            if isinstance(error, JournalError):
                raise
            raise JournalError(
                f"{self.path} cannot be used as a journal ({error}). "
                "It is untouched: move it aside, or choose another folder with --data."
            ) from error

    def _connect(self, path: Path) -> sqlite3.Connection:
        # A short timeout: play must go on even if another program holds the file.
        self._connections.append(sqlite3.connect(path, timeout=0.2, check_same_thread=False))
        return self._connections[-1]

    def _lock(self, folder: Path) -> None:
        # SQLite's own lock works on every system, and is released if the program dies.
        lock = self._connect(folder / "journal.lock")
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise JournalError(
                f"Another table is recording in {folder}. Stop it, or choose another with --data."
            ) from error

    def _prepare(self) -> None:
        database = self._database
        if not database.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            database.executescript(
                f"PRAGMA journal_mode = WAL; BEGIN; {_SCHEMA} {_APPEND_ONLY}"
                f"INSERT INTO journal VALUES ('{uuid.uuid4()}');"
                f"PRAGMA user_version = {FORMAT};"
                f"PRAGMA application_id = {_APPLICATION_ID}; COMMIT;"
            )
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise sqlite3.DatabaseError("it is another program's database")
        if database.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise JournalError(f"{self.path} is in a newer format. Upgrade Tableside.")

    def append(self, hand: int, event: Event, outputs: Sequence[Output]) -> None:
        """Store an event and its outputs in one transaction, or raise JournalError."""
        wall_time = datetime.now(UTC).isoformat(timespec="milliseconds")
        try:
            with self._database as database:
                sequence = database.execute(
                    "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)",
                    (hand, source_of(event), event.t, wall_time, event.model_dump_json()),
                ).lastrowid
                database.executemany(
                    "INSERT INTO outputs VALUES (?, ?, ?, ?)",
                    [(sequence, p, o.kind, json.dumps(o.body)) for p, o in enumerate(outputs)],
                )
        except sqlite3.Error as error:
            raise JournalError(f"{self.path} cannot be written ({error}).") from error

    def since_last_checkpoint(self) -> tuple[Json, list[Json]] | None:
        row = self._database.execute(
            "SELECT sequence, body FROM outputs WHERE kind = 'checkpoint' "
            "ORDER BY sequence DESC LIMIT 1"
        ).fetchone()
        if row is None:
            return None
        query = "SELECT body FROM events WHERE sequence > ? ORDER BY sequence"
        events = [json.loads(body) for (body,) in self._database.execute(query, (row[0],))]
        return json.loads(row[1]), events

    def last_time(self) -> float:
        query = "SELECT t FROM events ORDER BY sequence DESC LIMIT 1"
        return float((self._database.execute(query).fetchone() or (0,))[0])

    def rulings_before(self, hand: int, most: int) -> list[Json]:
        """Newest first, as shown: rulings and notes, and earlier hands' prompts and results."""
        rows = self._database.execute(
            "SELECT wall_time, kind, outputs.body FROM outputs JOIN events USING (sequence) "
            "WHERE kind NOT IN ('checkpoint', 'history') "
            "AND (json_extract(outputs.body, '$.hand') < ? OR kind IN ('ruling', 'floor-note')) "
            "ORDER BY sequence DESC, place DESC LIMIT ?",
            (hand, most),
        )
        return [{"at": at, "type": kind} | json.loads(body) for at, kind, body in rows]

    def close(self) -> None:
        for connection in self._connections:
            connection.close()


def stored_histories(folder: Path) -> list[Json]:
    """The PHH fields of each hand that was tracked to its end. A running table is not disturbed."""
    path = folder / "journal.sqlite"
    query = "SELECT body FROM outputs WHERE kind = 'history' ORDER BY sequence"
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as database:
            bodies = [json.loads(body) for (body,) in database.execute(query)]
    except sqlite3.Error as error:
        raise JournalError(
            f"{path} cannot be read ({error}). Name a table's data folder."
        ) from error
    latest = {body["hand"]: body["phh"] for body in bodies}
    return [history for history in latest.values() if history]
