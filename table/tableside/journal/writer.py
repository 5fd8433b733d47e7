"""The append-only SQLite record of every event and what it announced."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial
from itertools import islice, takewhile
from pathlib import Path
from typing import NamedTuple

from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.journal.format import (
    FORMAT,
    DamagedError,
    DiskError,
    checksum,
    explained,
    move_aside,
    upgrade,
)
from tableside.journal.reader import JournalReader
from tableside.journal.retention import cutoff
from tableside.play.events import AnyTimeCommand, Event, FromFloor, source_of
from tableside.play.views.outputs import Output

__all__ = ["FORMAT", "Entry", "Journal", "JournalError", "JournalReader", "stored_histories"]

_HEADER_BYTES, _MOST_RECORDS_LOOKED_AT = 100, 10_000
_HANDS_PRUNED_AT_ONCE, _MOST_HANDS_LOOKED_AT = 25, 2000


def wall_time(moment: datetime | None = None) -> str:
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds")


class Entry(NamedTuple):
    hand: int
    event: Event
    outputs: Sequence[Output]
    wall_time: str


def _connect(path: Path) -> sqlite3.Connection:
    # A short timeout: play must go on even if another program holds the file.
    return sqlite3.connect(path, timeout=0.2, check_same_thread=False)


def lock_folder(folder: Path, name: str) -> sqlite3.Connection | None:
    """Make the folder, and hold a lock in it until that is closed; None if another program does."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, FileNotFoundError) as error:
        raise JournalError(
            f"{folder} cannot be a data folder. Choose another folder with --data."
        ) from error
    # SQLite's own lock works on every system, and is released if the program dies.
    lock = _connect(folder / name)
    try:
        lock.execute("PRAGMA journal_mode = OFF")  # so that it needs no room on the disk
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            return None
        raise DiskError(f"{folder / name} cannot be used ({error}). Check the disk.") from error
    return lock


def _insert(database: sqlite3.Connection, entry: Entry) -> None:
    event = entry.event
    row = (entry.hand, source_of(event), float(event.t), entry.wall_time, event.model_dump_json())
    sequence = database.execute("INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid
    outputs = [(output.kind, json.dumps(output.body)) for output in entry.outputs]
    database.executemany(
        "INSERT INTO outputs VALUES (?, ?, ?, ?)",
        [(sequence, place, *output) for place, output in enumerate(outputs)],
    )
    crc = checksum((sequence, *row), outputs)
    database.execute("INSERT INTO checksums VALUES (?, ?)", (sequence, crc))
    if isinstance(event, FromFloor | AnyTimeCommand):
        database.execute("INSERT OR IGNORE INTO floor_commands VALUES (?)", (event.id,))


def _record_at(database: sqlite3.Connection, sequence: int) -> tuple[int, float] | None:
    query = (
        "SELECT sequence, (julianday(wall_time) - julianday('1970-01-01')) * 86400 AS at "
        "FROM events WHERE sequence <= ? AND at IS NOT NULL ORDER BY sequence DESC LIMIT 1"
    )
    row: tuple[int, float] | None = database.execute(query, (sequence,)).fetchone()
    return row


class Journal(JournalReader):
    """`journal.sqlite` in a data folder. Other programs may read it; one table writes it.

    A disk that cannot be written does not stop it opening: each write tries again. A damaged file
    is renamed, as `set_aside` then says, and a new one is begun.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.set_aside: Path | None = None
        self._lock: sqlite3.Connection | None = None
        self._database: sqlite3.Connection | None = None
        self._inode = 0
        self._closed = False
        # A table leaves its lock file behind, so one has recorded here before.
        self.was_missing = (folder / "journal.lock").exists() and not self.path.exists()
        self._was_there = self.path.is_file()
        try:
            with suppress(DiskError), self._writing():
                pass
        except DamagedError:
            self.start_afresh()
        except JournalError:
            self.close()
            raise

    def _open(self) -> sqlite3.Connection:
        if self._closed:
            raise JournalError(f"{self.path} has been closed.")
        if self._database is None:
            self._lock = self._lock or lock_folder(self.path.parent, "journal.lock")
            if self._lock is None:
                raise JournalError(
                    f"Another table is recording in {self.path.parent}. "
                    "Stop it, or choose another with --data."
                )
            self._refuse_if_cut()
            self._database = _connect(self.path)
            upgrade(self._database, self.path)
            self._inode, self._was_there = self.path.stat().st_ino, True
        elif not self.path.exists() or self.path.stat().st_ino != self._inode:
            # SQLite would go on writing to a file that no one can read.
            self._release()
            raise DiskError(f"{self.path} was moved or deleted while in use.")
        self._refuse_if_cut()
        return self._database

    def _refuse_if_cut(self) -> None:
        """SQLite takes a file that is cut to nothing for a new one, and drops its log."""
        if self._was_there and self.path.is_file() and self.path.stat().st_size < _HEADER_BYTES:
            raise DamagedError(f"{self.path} has been cut short. Use a backup of it.")

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        """One transaction. After a fault, the next starts from a new connection."""
        try:
            with self._open() as database:
                yield database
        except (OSError, sqlite3.Error, JournalError) as error:
            self._disconnect()
            if isinstance(error, JournalError):
                raise
            raise explained(self.path, error) from error

    def start_afresh(self) -> None:
        """Rename a damaged journal, with its log, if the disk allows."""
        self._disconnect()
        with suppress(OSError):
            self.set_aside, self._was_there = move_aside(self.path), False

    def write(self, entries: Sequence[Entry]) -> None:
        """Store events and their outputs in one transaction, or raise JournalError."""
        with self._writing() as database:
            for entry in entries:
                _insert(database, entry)

    def append(self, hand: int, event: Event, outputs: Sequence[Output]) -> None:
        self.write([Entry(hand, event, outputs, wall_time())])

    def has_floor_command(self, command_id: str) -> bool:
        with self.connected() as database:
            query = "SELECT 1 FROM floor_commands WHERE id = ?"
            return database.execute(query, (command_id,)).fetchone() is not None

    def last_command_ids(self, most: int) -> list[str]:
        """Oldest first. A start must not slow as the journal grows, so few records are searched."""
        with self.connected() as database:
            rows = database.execute(
                "SELECT json_extract(body, '$.id') AS id FROM events "
                "WHERE sequence > (SELECT max(sequence) FROM events) - ? AND json_valid(body) "
                "AND id IS NOT NULL ORDER BY sequence DESC LIMIT ?",
                (_MOST_RECORDS_LOOKED_AT, most),
            )
            return [str(command_id) for (command_id,) in rows][::-1]

    def prune(self, days: int, today: datetime, through: int | None = None) -> bool:
        """Drop a few of the oldest hands, if they have been kept so long and end by that record.

        Says whether any were dropped. What remains always starts with a checkpoint.
        """
        with self._writing() as database:
            due = cutoff(today.timestamp(), days, partial(_record_at, database))
            before = datetime.fromtimestamp(max(0, due), UTC)
            starts = database.execute(
                "SELECT DISTINCT sequence, wall_time FROM outputs JOIN events USING (sequence) "
                "WHERE kind = 'checkpoint' ORDER BY sequence LIMIT ?",
                (_MOST_HANDS_LOOKED_AT,),
            )
            # A date still to come is a wrong clock's, and must not hold the older hands back.
            dated = (row for row in starts if row[1] <= wall_time(today))
            expired = takewhile(lambda row: row[1] < wall_time(before), dated)
            old = [
                sequence
                for sequence, _ in islice(expired, 1 + _HANDS_PRUNED_AT_ONCE)
                if through is None or sequence <= through
            ]
            starts.close()
            if len(old) < 2:
                return False
            database.execute("UPDATE marks SET pruned_through = ?", (old[-1] - 1,))
            for table in ("outputs", "checksums", "events"):
                database.execute(f"DELETE FROM {table} WHERE sequence < ?", (old[-1],))
            return True

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _release(self) -> None:
        self._disconnect()
        if self._lock:
            self._lock.close()
        self._lock = None

    def close(self) -> None:
        self._closed = True
        self._release()


def stored_histories(folder: Path) -> list[Json]:
    return list(JournalReader(folder).histories())
