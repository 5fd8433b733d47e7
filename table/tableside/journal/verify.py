"""Checking that stored data is whole: SQLite's pages, each record's checksum, and the gaps."""

import json
import sqlite3
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tableside.journal.format import DamagedError, explained, format_of, stored_records
from tableside.journal.reader import JournalReader, connect_read_only

MOST_PROBLEMS = 100

Kind = Literal["damaged", "missing", "altered", "unrecorded", "time"]


@dataclass(frozen=True, slots=True)
class Problem:
    """`sequence` is the first record concerned, where that is known."""

    kind: Kind
    sequence: int | None
    message: str


@dataclass(slots=True)
class Report:
    """`unchecked` records were written in format 1, which kept no checksums."""

    file: Path
    format: int | None = None
    events: int = 0
    hands: int = 0
    unchecked: int = 0
    pruned: int = 0
    problems: list[Problem] = field(default_factory=list)

    def add(self, kind: Kind, sequence: int | None, message: str) -> None:
        if len(self.problems) < MOST_PROBLEMS:
            self.problems.append(Problem(kind, sequence, message))

    def add_missing(self, first: int, last: int, where: str) -> None:
        which = f"Record {first} is" if first == last else f"Records {first} to {last} are"
        self.add("missing", first, f"{which} missing {where}.")


def _check_pages(database: sqlite3.Connection, report: Report) -> None:
    faults = [fault for (fault,) in database.execute("PRAGMA integrity_check(3)")]
    if faults != ["ok"]:
        report.add("damaged", None, f"The file is damaged ({' '.join(faults[0].split()):.200}).")


def _check_records(database: sqlite3.Connection, report: Report) -> None:
    checksums = report.format != 1
    if checksums:
        report.pruned = database.execute("SELECT max(pruned_through) FROM marks").fetchone()[0] or 0
    last, last_time, hands = report.pruned, 0.0, set()
    for record in stored_records(database, report.file):
        sequence, where = record.sequence, f"hand {record.hand}, {record.wall_time}"
        report.events += 1
        report.unchecked += not record.checked
        hands.add(record.hand)
        if sequence > last + 1:
            report.add_missing(last + 1, sequence - 1, f"before {where}")
        last = sequence
        if not record.as_written:
            report.add("altered", sequence, f"Record {sequence} ({where}) is not as written.")
            continue
        if record.t < last_time:
            report.add("time", sequence, f"Table time runs backwards at record {sequence}.")
        last_time = record.t
        for gap in (json.loads(body) for kind, body in record.outputs if kind == "gap"):
            message = f"{gap['events']} events before {where} were lost while the disk failed."
            report.add("unrecorded", sequence, message)
    report.hands = len(hands)
    traces = ("outputs", "checksums") if checksums else ("outputs",)
    end = max(database.execute(f"SELECT max(sequence) FROM {t}").fetchone()[0] or 0 for t in traces)
    if end > last:
        report.add_missing(last + 1, end, "from the end")


def _as_text(raw: bytes) -> str:
    return raw.decode(errors="replace")  # so that one damaged record does not hide the rest


def verify_journal(path: Path) -> Report:
    """A journal that is absent or too new raises JournalError."""
    journal = JournalReader(path.parent, path.name)
    report = Report(journal.path)
    try:
        with journal.connected() as database:
            database.text_factory = _as_text
            report.format = format_of(database, journal.path)
            _check_pages(database, report)
            _check_records(database, report)
    except DamagedError as error:
        if not any(problem.kind == "damaged" for problem in report.problems):
            report.add("damaged", None, f"The file is damaged ({error.__cause__}).")
    return report


def verify_database(path: Path) -> Report:
    """Only the pages of any other SQLite file, such as the hub's."""
    report = Report(path)
    try:
        with closing(connect_read_only(path)) as database:
            _check_pages(database, report)
    except (OSError, sqlite3.Error) as error:
        if not isinstance(fault := explained(path, error), DamagedError):
            raise fault from error
        report.add("damaged", None, f"The file is damaged ({error}).")
    return report
