"""Copying a data folder while it is in use. A copy appears whole, or not at all."""

import os
import re
import shutil
import sqlite3
import tempfile
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from tableside.common.errors import JournalError
from tableside.journal.reader import connect_read_only

_STAMP, _STAMP_PATTERN = "%Y%m%dT%H%M%S.%fZ", r"\d{8}T\d{6}\.\d{6}Z"


def _copy_database(source: Path, target: Path) -> None:
    with closing(connect_read_only(source)) as live, closing(sqlite3.connect(target)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no log beside it


def _copy_file(source: str | Path, target: str | Path) -> None:
    with suppress(FileNotFoundError):  # a log may rotate meanwhile
        shutil.copyfile(source, target)


def _fill(draft: Path, database: Path, extras: Sequence[Path], left_out: Sequence[str]) -> None:
    in_use = shutil.ignore_patterns("*.lock", *(f"{name}*" for name in (database.name, *left_out)))
    for folder, _, names in os.walk(database.parent):
        inner = draft / Path(folder).relative_to(database.parent)
        inner.mkdir(exist_ok=True)
        for name in set(names) - in_use(folder, names):
            if Path(folder, name).is_file():
                _copy_file(Path(folder, name), inner / name)
    for extra in extras:
        shutil.copyfile(extra, draft / extra.name)
    _copy_database(database, draft / database.name)
    for file in filter(Path.is_file, draft.rglob("*")):
        with file.open("rb+") as written:
            os.fsync(written.fileno())


def back_up(database: Path, to: Path, extras: Sequence[Path], left_out: Sequence[str]) -> Path:
    """Copy a database with its folder to `to`, or to a dated folder in it if it exists.

    Only its owner may read the copy, as it can hold PINs' hashes and passwords.
    """
    data = database.parent
    if to.resolve().is_relative_to(data.resolve()):
        raise JournalError(
            f"{to} is inside {data}. Choose a folder elsewhere, best on another disk."
        )
    try:
        if (to / database.name).exists():  # a copy inside it would be missed at a restore
            raise JournalError(
                f"{to} is a backup or a data folder, and is untouched. "
                "Name a new folder, or one that holds backups."
            )
        if to.is_dir():
            to /= f"{data.resolve().name}-{datetime.now(UTC):{_STAMP}}"
        elif to.exists():
            raise JournalError(f"{to} is a file, and is untouched. Name a folder for the backup.")
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=to.parent) as scratch:
            draft = Path(scratch, "copy")
            draft.mkdir(0o700)
            _fill(draft, database, extras, left_out)
            return draft.rename(to)
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise JournalError(
            f"{data} cannot be copied to {to} ({cause}). Check the path, the disk's space and "
            "permissions, and the data with `tableside verify`."
        ) from error


def drop_old_backups(data: Path, within: Path, keep: int) -> None:
    """Of the dated copies of this data folder, all but the newest few."""
    name = re.compile(f"{re.escape(data.resolve().name)}-{_STAMP_PATTERN}")
    try:
        for old in sorted(each for each in within.iterdir() if name.fullmatch(each.name))[:-keep]:
            shutil.rmtree(old)
    except OSError as error:
        raise JournalError(
            f"An old backup in {within} cannot be removed ({error.strerror}). Remove it by hand."
        ) from error
