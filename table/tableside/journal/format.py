"""The journal's tables, how each format becomes the next, and how SQLite's errors are read."""

import json
import logging
import sqlite3
import uuid
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

from tableside.common.errors import JournalError

FILE_NAME = "journal.sqlite"
_APPLICATION_ID = 0x54424C53  # "TBLS"
_REFUSE = "BEGIN SELECT RAISE(ABORT, 'the journal is append-only'); END;"

_FORMAT_1 = f"""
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
CREATE TRIGGER no_update_of_events BEFORE UPDATE ON events {_REFUSE}
CREATE TRIGGER no_update_of_outputs BEFORE UPDATE ON outputs {_REFUSE}
PRAGMA application_id = {_APPLICATION_ID};
"""
# Format 2 changes no stored record. It is a new format because it holds new kinds of event.
_FORMAT_2 = f"""
CREATE INDEX events_of_hand ON events (hand);
CREATE TABLE checksums (sequence INTEGER PRIMARY KEY, crc INTEGER NOT NULL);
CREATE TABLE floor_commands (id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE marks (pruned_through INTEGER NOT NULL, checksums_after INTEGER NOT NULL);
INSERT INTO marks SELECT 0, coalesce(max(sequence), 0) FROM events;
DROP TRIGGER IF EXISTS no_delete_of_events;
DROP TRIGGER IF EXISTS no_delete_of_outputs;
CREATE TRIGGER no_delete_of_events BEFORE DELETE ON events
    WHEN old.sequence > (SELECT pruned_through FROM marks) {_REFUSE}
CREATE TRIGGER no_delete_of_outputs BEFORE DELETE ON outputs
    WHEN old.sequence > (SELECT pruned_through FROM marks) {_REFUSE}
"""
# Nor does format 3. Its sightings say which way cards went, and `play.older_formats`
# reads the older ones.
_FORMAT_3 = ""
# Nor does format 4, in which some events mean more. It keeps the ids that answer no turn.
_FORMAT_4 = """
INSERT OR IGNORE INTO floor_commands SELECT json_extract(body, '$.id') FROM events
    WHERE source != 'camera' AND json_valid(body)
    AND json_extract(body, '$.type') IN ('pause', 'call-floor');
"""
# Nor does format 5. It adds settings, events and outputs, such as those for keying only the bets.
_FORMAT_5 = ""
_UPGRADES = (_FORMAT_1, _FORMAT_2, _FORMAT_3, _FORMAT_4, _FORMAT_5)
FORMAT = len(_UPGRADES)
_log = logging.getLogger(__name__)


class DamagedError(JournalError):
    """The file is there, but is not whole."""


class DiskError(JournalError):
    """The disk is full, read-only, busy or failing, which may pass."""


def explained(path: Path, error: Exception) -> JournalError:
    """The error of the disk, of SQLite or of a stored record, as one of ours."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
    broken = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
    if code in broken and not isinstance(error, OSError | sqlite3.ProgrammingError):
        return DamagedError(f"{path} is damaged ({error}). Use a backup of it.")
    cause = error.strerror if isinstance(error, OSError) else error
    return DiskError(f"{path} cannot be used ({cause}). Check the disk's space and permissions.")


def move_aside(path: Path) -> Path:
    """Rename a damaged SQLite file, which must be closed, to NAME-damaged-N. May raise OSError."""
    names = (path.with_stem(f"{path.stem}-damaged-{number}") for number in count(1))
    aside = next(name for name in names if not name.exists())
    # The log goes first, as it must never be applied to a new file.
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    path.rename(aside)
    _log.error("%s is damaged. It is kept as %s, and a new one begun.", path, aside)
    return aside


def format_of(database: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file. Another program's database and a newer format are refused."""
    if not database.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
        return 0
    if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
        raise JournalError(
            f"{path} is another program's database. "
            "It is untouched: move it aside, or choose another folder."
        )
    found = int(database.execute("PRAGMA user_version").fetchone()[0])
    if found > FORMAT:
        raise JournalError(
            f"{path} is in a newer format ({found}; this release reads up to {FORMAT}). "
            "Upgrade Tableside."
        )
    return found


def upgrade(database: sqlite3.Connection, path: Path) -> None:
    """Bring an empty file or an older journal to this format, in one transaction."""
    found = format_of(database, path)
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = FULL")  # a committed event outlasts a power cut
    if found < FORMAT:
        name = "" if found else f"INSERT INTO journal VALUES ('{uuid.uuid4()}');"
        steps = "".join(_UPGRADES[found:])
        database.executescript(f"BEGIN; {steps} {name} PRAGMA user_version = {FORMAT}; COMMIT;")


def checksum(event_row: Iterable[object], outputs: Iterable[tuple[str, str]]) -> int:
    """Of an event's six columns and its outputs' kinds and bodies. SQLite keeps none itself."""
    parts = (*event_row, *(part for output in outputs for part in output))
    return zlib.crc32("\n".join(map(str, parts)).encode())


class StoredRecord(NamedTuple):
    """`checked` is false for a record of format 1, which can only be seen to be well formed."""

    sequence: int
    hand: int
    source: str
    t: float
    wall_time: str
    body: str
    outputs: list[tuple[str, str]]
    checked: bool
    as_written: bool


def _are_objects(bodies: Iterable[str]) -> bool:
    try:
        return all(isinstance(json.loads(body), dict) for body in bodies)
    except (ValueError, TypeError, RecursionError):
        return False


def stored_records(
    database: sqlite3.Connection, path: Path, first: int = 0
) -> Iterator[StoredRecord]:
    """Each record as it lies in the file, compared with its checksum."""
    sums = "NULL, 0"
    if format_of(database, path) > 1:
        sums = (
            "(SELECT crc FROM checksums WHERE sequence = events.sequence), "
            "sequence > (SELECT checksums_after FROM marks)"
        )
    rows = database.execute(
        f"SELECT events.*, {sums}, kind, outputs.body FROM events "
        "LEFT JOIN outputs USING (sequence) WHERE sequence >= ? ORDER BY sequence, place",
        (first,),
    )
    for (*event, crc, checked), same in groupby(rows, lambda row: row[:8]):
        outputs = [row[8:] for row in same if row[8] is not None]
        if checked:
            whole = crc == checksum(event, outputs)
        else:
            bodies = (event[5], *(body for _, body in outputs))
            whole = isinstance(event[3], float) and _are_objects(bodies)
        yield StoredRecord._make((*event, outputs, bool(checked), whole))
