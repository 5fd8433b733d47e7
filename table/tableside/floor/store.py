"""The hub's SQLite file: the tables' records, what was found in them, and the tournaments."""

import sqlite3
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tableside.common.errors import JournalError
from tableside.journal.format import move_aside
from tableside.journal.retention import DAY, cutoff
from tableside.journal.writer import lock_folder

FILE_NAME = "floor.sqlite"
_APPLICATION_ID = 0x54424C46  # "TBLF"
_PRUNED_AT_ONCE = 2000
_ROOMS_CACHE_KB = 8000  # a few pages for each table of a festival

# Times are seconds since 1970. `heard` and `received` are by the hub's clock, others by a table's.
_FIRST_FORMAT = """
CREATE TABLE tables (
    id TEXT PRIMARY KEY, name TEXT NOT NULL, status TEXT NOT NULL,
    heard REAL NOT NULL, silent INTEGER NOT NULL
);
CREATE TABLE journals (
    key INTEGER PRIMARY KEY, table_id TEXT NOT NULL, id TEXT NOT NULL,
    have INTEGER NOT NULL DEFAULT 0, in_play INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX journals_by_id ON journals (id, table_id);
CREATE TABLE records (
    journal INTEGER NOT NULL, sequence INTEGER NOT NULL,
    received REAL NOT NULL, stamp REAL NOT NULL, body TEXT NOT NULL,
    UNIQUE (journal, sequence)
);
CREATE TABLE hands (
    journal INTEGER NOT NULL, number INTEGER NOT NULL, table_id TEXT NOT NULL,
    received REAL NOT NULL, first INTEGER NOT NULL, began_t REAL NOT NULL,
    last INTEGER, decided REAL, ended REAL, seconds REAL,
    game TEXT NOT NULL, stakes TEXT NOT NULL DEFAULT '', players INTEGER, result TEXT,
    corrections INTEGER NOT NULL DEFAULT 0, checks INTEGER NOT NULL DEFAULT 0,
    alerts INTEGER NOT NULL DEFAULT 0, rulings INTEGER NOT NULL DEFAULT 0, phh TEXT,
    UNIQUE (journal, number)
);
CREATE INDEX hands_by_time ON hands (ended);
CREATE INDEX hands_by_table ON hands (table_id, ended);
CREATE INDEX hands_by_number ON hands (number, ended);
CREATE INDEX disputed_hands ON hands (ended) WHERE alerts + rulings > 0;
CREATE INDEX disputed_hands_by_table ON hands (table_id, ended) WHERE alerts + rulings > 0;
CREATE TABLE alerts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, table_id TEXT NOT NULL,
    journal INTEGER, sequence INTEGER, hand INTEGER, received REAL NOT NULL, at REAL NOT NULL,
    kind TEXT NOT NULL, text TEXT NOT NULL, acknowledged REAL, name TEXT
);
CREATE INDEX open_alerts ON alerts (id) WHERE acknowledged IS NULL;
CREATE INDEX alerts_by_record ON alerts (journal, sequence);
CREATE INDEX alerts_by_time ON alerts (at);
CREATE TABLE rulings (
    id TEXT NOT NULL UNIQUE, table_id TEXT NOT NULL, journal INTEGER NOT NULL,
    hand INTEGER NOT NULL, received REAL NOT NULL, at REAL NOT NULL,
    name TEXT NOT NULL, reason TEXT NOT NULL
);
CREATE INDEX rulings_by_hand ON rulings (journal, hand);
CREATE INDEX rulings_by_time ON rulings (at);
CREATE TABLE commands (
    id TEXT NOT NULL, table_id TEXT NOT NULL, journal INTEGER, body TEXT NOT NULL,
    UNIQUE (table_id, id)
);
"""
_TOURNAMENTS = """
CREATE TABLE tournaments (id TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE levels_sent (
    table_id TEXT PRIMARY KEY, journal INTEGER, level TEXT NOT NULL, command TEXT NOT NULL
);
"""
_DROP = """
ALTER TABLE hands ADD COLUMN rake INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN jackpot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE hands ADD COLUMN tips INTEGER NOT NULL DEFAULT 0;
"""
# Each script turns one format into the next, and a new store runs them all. Only add to the end.
_MIGRATIONS = (_FIRST_FORMAT, _TOURNAMENTS, _DROP)
FORMAT = len(_MIGRATIONS)

# What a start reads, and the ends that are written to. A whole check would take minutes.
_PROBES = (
    *(
        f"SELECT * FROM {table}"
        for table in ("tables", "journals", "commands", "tournaments", "levels_sent")
    ),
    "SELECT * FROM alerts INDEXED BY open_alerts WHERE acknowledged IS NULL",
    *(f"SELECT max(rowid) FROM {table}" for table in ("records", "hands", "alerts", "rulings")),
)


class StoreError(JournalError):
    """The hub's file cannot be used. The message names it, the cause and the remedy."""


def is_damage(error: sqlite3.Error) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Store:
    """One thread writes at a time. Any number read, each on a connection of its own.

    With no folder it is kept in memory. A damaged file is renamed, as `set_aside` then says, and a
    new one is begun, which the tables fill again.
    """

    def __init__(self, folder: Path | None, cache_kb: int = _ROOMS_CACHE_KB) -> None:
        self._cache_kb = cache_kb
        self.path = (folder or Path()) / FILE_NAME
        self.set_aside: Path | None = None
        self._address = f"file:/{uuid.uuid4()}?vfs=memdb"
        self._clock_offset = time.time() - time.monotonic()
        self._connections: list[sqlite3.Connection] = []
        if folder:
            if not (lock := lock_folder(folder, "floor.lock")):
                raise StoreError(f"Another hub is using {folder}. Stop it, or change --data.")
            self._connections.append(lock)
            self._address = f"{self.path.resolve().as_uri()}?mode=rwc"
        try:
            self._open_or_begin_again()
        except StoreError:
            self.close()
            raise
        except (sqlite3.Error, OSError) as error:
            self.close()
            raise StoreError(
                f"{self.path} cannot be used ({error}). Check the disk's space and permissions."
            ) from error

    def _open_or_begin_again(self) -> None:
        try:
            self._open()
        except sqlite3.Error as error:
            if not is_damage(error):
                raise
            self._connections.pop().close()
            self.set_aside = move_aside(self.path)
            self._open()

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._address, timeout=2, uri=True, check_same_thread=False)
        connection.row_factory = sqlite3.Row
        return connection

    def _open(self) -> None:
        self.database = database = self._connect()
        self._connections.append(database)
        if not database.execute("SELECT count(*) FROM sqlite_schema").fetchone()[0]:
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise StoreError(
                f"{self.path} is another program's database. Move it aside, or change --data."
            )
        found = database.execute("PRAGMA user_version").fetchone()[0]
        if found > FORMAT:
            raise StoreError(f"{self.path} is in a newer format. Upgrade Tableside.")
        if scripts := "".join(_MIGRATIONS[found:]):
            database.executescript(f"BEGIN; {scripts} PRAGMA user_version = {FORMAT}; COMMIT;")
        for query in _PROBES:
            database.execute(query).fetchall()
        # Records lost to a power cut are sent again, so they need not wait for the disk.
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;")
        database.execute(f"PRAGMA cache_size = -{self._cache_kb}")

    @contextmanager
    def durable_transaction(self) -> Iterator[sqlite3.Connection]:
        """A transaction that waits for the disk. It is for data that no table could resend."""
        self.database.execute("PRAGMA synchronous = FULL")
        try:
            with self.database:
                yield self.database
        finally:
            self.database.execute("PRAGMA synchronous = NORMAL")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with closing(self._connect()) as database:
            yield database

    def _record_at(self, row: int) -> tuple[int, float] | None:
        query = "SELECT rowid, received FROM records WHERE rowid <= ? ORDER BY rowid DESC LIMIT 1"
        found = self.database.execute(query, (row,)).fetchone()
        return (found[0], found[1]) if found else None

    def prune(self, days: int) -> bool:
        """Drop a little of what came in over `days` ago, and say whether there was any.

        An open alert or hand is never dropped.
        """
        # A clock that has jumped ahead must not make every record look old.
        now = min(time.time(), self._clock_offset + time.monotonic())
        due, changes = cutoff(now, days, self._record_at), self.database.total_changes
        for table, done, before in (
            ("hands", "ended IS NOT NULL", due),
            # A day's grace keeps the start of each hand that is still listed.
            ("records", "true", due - DAY),
            ("alerts", "acknowledged IS NOT NULL", due),
            ("rulings", "true", due),
        ):
            oldest = f"SELECT rowid FROM {table} NOT INDEXED WHERE {done} ORDER BY rowid LIMIT ?"
            self.database.execute(
                f"DELETE FROM {table} WHERE rowid IN ({oldest}) AND received < ?",
                (_PRUNED_AT_ONCE, before),
            )
        return self.database.total_changes > changes

    def close(self) -> None:
        for connection in reversed(self._connections):
            connection.close()
