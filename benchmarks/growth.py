"""Show that cost grows in step with the work: `audit` by hands, and a table's start by its journal.

python -m benchmarks.growth audit ../shared/data/hands/handhq/ps-1000nl.phhs --hands 10000 100000
python -m benchmarks.growth journal --days 30 300

The audit's hands are those of one file, repeated. The journal's are simulated hands of razz under
a camera, copied to 360 a day; ten months of them take about 2 GB of disk.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from itertools import cycle
from pathlib import Path

from benchmarks.kills import TABLESIDE, address_of, call, start_table
from tableside.common.types import Json
from tableside.demo.simulated_dealer import SimulatedDealer, simulated_settings
from tableside.journal.writer import Journal, JournalReader
from tableside.live.table import Table

_HANDS_A_DAY, _HANDS_SIMULATED = 360, 10


def measure_audit(folder: Path, source: Path, count: int) -> Json:
    hands = re.split(r"(?m)^\[\d+\]\n", source.read_text())[1:]
    with (file := folder / "hands.phhs").open("w") as text:
        text.writelines(f"[{n}]\n{hand}" for n, hand in zip(range(count), cycle(hands)))
    command = [TABLESIDE, "audit", "--json", str(file)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as audit:
        judged = sum(1 for _ in audit.stdout or ())
        usage = os.wait4(audit.pid, 0)[2]
    seconds = usage.ru_utime + usage.ru_stime
    return {
        "hands": judged,
        "file_mb": file.stat().st_size >> 20,
        "processor_s": round(seconds, 1),
        "ms_a_hand": round(1000 * seconds / judged, 3),
        "memory_mb": usage.ru_maxrss >> 10,
    }


def _fill(data: Path, days: int) -> None:
    settings = simulated_settings(1)
    with closing(Journal(data)) as journal:
        table = Table(settings, journal)
        dealer = SimulatedDealer(table, settings, seed=1)
        while table.hand.number <= _HANDS_SIMULATED:
            dealer.move()
        sizes = {"records": journal.last_sequence(), "seconds": journal.last_time()}
    sizes |= {"hands": _HANDS_SIMULATED, "copies": days * _HANDS_A_DAY // _HANDS_SIMULATED}
    copies = "WITH RECURSIVE copy(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copy "
    copies += "WHERE n + 1 < :copies)"
    with closing(sqlite3.connect(journal.path)) as database:
        database.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;")
        for statement in (
            "CREATE TEMP TABLE played AS SELECT * FROM events",
            "CREATE TEMP TABLE said AS SELECT * FROM outputs",
            f"{copies} INSERT INTO events SELECT sequence + n * :records, hand + n * :hands, "
            "source, t + n * :seconds, wall_time, body FROM copy CROSS JOIN played",
            f"{copies} INSERT INTO outputs SELECT sequence + n * :records, place, kind, "
            "json_set(body, '$.hand', json_extract(body, '$.hand') + n * :hands) "
            "FROM copy CROSS JOIN said",
            "INSERT INTO checksums SELECT sequence, 0 FROM events WHERE sequence > :records",
            "UPDATE marks SET checksums_after = :copies * :records",  # the copies' are not true
        ):
            database.execute(statement, sizes)
        database.commit()


def _milliseconds(action: Callable[[], object]) -> float:
    began = time.perf_counter()
    if not action():
        raise SystemExit("Nothing was found.")
    return round(1000 * (time.perf_counter() - began), 1)


def measure_journal(folder: Path, days: int) -> Json:
    (config := folder / "table.toml").write_text('game = "razz"')
    _fill(folder / "table-data", days)
    journal, began = JournalReader(folder / "table-data"), time.perf_counter()
    with start_table(config) as table:
        try:
            hand = call(address_of(table))["hand"]
            seconds = time.perf_counter() - began
            time.sleep(2)  # by now it is indexing the journal for its floor page
        finally:
            table.terminate()
            stopping = time.perf_counter()
    stopped = time.perf_counter()
    return {
        "days": days,
        "resumed_hand": hand,
        "events": journal.last_sequence(),
        "journal_mb": journal.path.stat().st_size >> 20,
        "start_s": round(seconds, 2),
        "stop_s": round(stopped - stopping, 2),
        "find_a_hand_ms": _milliseconds(lambda: journal.hand(hand // 2)),
        "last_rulings_ms": _milliseconds(lambda: journal.rulings_before(hand, 40)),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = parser.add_subparsers(dest="part", required=True)
    of_audit = parts.add_parser("audit")
    of_audit.add_argument("source", type=Path, help="a .phhs file with numbered sections")
    of_audit.add_argument("--hands", dest="sizes", type=int, nargs="+", default=[10_000, 100_000])
    of_journal = parts.add_parser("journal")
    of_journal.add_argument("--days", dest="sizes", type=int, nargs="+", default=[30, 300])
    arguments = parser.parse_args()
    for size in arguments.sizes:
        with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
            if arguments.part == "audit":
                figures = measure_audit(Path(scratch), arguments.source, size)
            else:
                figures = measure_journal(Path(scratch), size)
            print(json.dumps(figures), flush=True)
