"""Time the hub's start, hand search and reports as its store grows.

python -m benchmarks.hand_search --tables 20 --days 30 300

A few simulated hands are taken in by the hub, then copied to 360 a day at each table. Only the
first table's records are copied with them, to spare the disk; searches and reports read no record.
"""

import argparse
import json
import sqlite3
import statistics
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from flask.testing import FlaskClient

from benchmarks.plays import record_play
from tableside.common.types import Json
from tableside.floor.hub import Hub
from tableside.floor.messages import Report
from tableside.floor.store import Store
from tableside.web.access import Access
from tableside.web.floor.routes import create_hub_app

_DAY = 24 * 3600
_HANDS_A_DAY = 360
_TEMPLATE_EVENTS = 200
_PASSES = 5


def _copy(database: sqlite3.Connection, tables: int, days: int, now: float) -> None:
    hands, records = database.execute("SELECT count(last), max(last) FROM hands").fetchone()
    copies = days * _HANDS_A_DAY // hands
    values = {"hands": hands, "records": records, "copies": copies, "tables": tables, "now": now}
    values["gap"] = days * _DAY / (copies * hands)
    counting = (
        "WITH RECURSIVE "
        "copy(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM copy WHERE n + 1 < :copies), "
        "room(t) AS (SELECT 1 UNION ALL SELECT t + 1 FROM room WHERE t < :tables) "
    )
    ended = ":now - :gap * ((:copies - n) * :hands - number) - t"
    for statement in (
        "CREATE TEMP TABLE template AS SELECT * FROM hands WHERE ended IS NOT NULL",
        "CREATE TEMP TABLE played AS SELECT * FROM records WHERE sequence <= :records",
        "DELETE FROM hands",
        "DELETE FROM records",
        f"{counting} INSERT INTO hands SELECT t, number + n * :hands, 'table-' || t, {ended}, "
        f"first + n * :records, 0, last + n * :records, NULL, {ended}, seconds, game, stakes, "
        "players, result, corrections, checks, (n * :hands + number) % 50 = 0, 0, phh, "
        "rake, jackpot, tips FROM copy CROSS JOIN template CROSS JOIN room",
        f"{counting} INSERT INTO records SELECT 1, sequence + n * :records, :now, stamp, body "
        "FROM copy CROSS JOIN played",
    ):
        database.execute(statement, values)
    database.commit()


def _fill(folder: Path, tables: int, days: int, now: float) -> None:
    play = record_play(folder, 1, _TEMPLATE_EVENTS)
    fields = {"journal": "a", "number": 1, "after": 0, "status": play.statuses[-1]}
    report = Report.model_validate(fields | {"records": play.records})
    with closing(Store(folder)) as store:
        hub = Hub(store, lambda table, reply: None)
        hub.inbox.put("table-1", "report", report.model_dump_json().encode())
        hub.work()
        _copy(store.database, tables, days, now)


def _milliseconds(action: Callable[[], object]) -> float:
    times = []
    for _ in range(_PASSES):
        began = time.perf_counter()
        action()
        times.append(time.perf_counter() - began)
    return round(1000 * statistics.median(times), 1)


def _start(folder: Path, days: int) -> None:
    with closing(Store(folder)) as store:
        Hub(store, lambda table, reply: None)
        store.prune(days + 1)


def _find(client: FlaskClient, path: str, key: str) -> None:
    if not client.get(f"/api/floor/{path}").get_json().get(key):
        raise SystemExit(f"{path} found nothing.")


def measure(folder: Path, tables: int, days: int) -> Json:
    now = time.time()
    _fill(folder, tables, days, now)
    middle = now - days * _DAY / 2
    questions = {
        "newest": ("hands", "hands"),
        "by_table": ("hands?table=table-1", "hands"),
        "by_number": ("hands?hand=7", "hands"),
        "by_table_and_number": ("hands?table=table-1&hand=7", "hands"),
        "by_time": (f"hands?table=table-1&until={middle}", "hands"),
        "disputed": ("hands?table=table-1&disputed=true", "hands"),
        "open_a_hand": ("hands/1/2", "steps"),  # the copies' records still bear the first numbers
        "shift_report": (f"report?since={middle}&until={middle + _DAY / 3}", "bars"),
    }
    figures = {"start_ms": _milliseconds(partial(_start, folder, days))}
    with closing(Store(folder)) as store:
        hub = Hub(store, lambda table, reply: None)
        client = create_hub_app(hub, Access(), threading.Event()).test_client()
        for name, question in questions.items():
            figures[f"{name}_ms"] = _milliseconds(partial(_find, client, *question))
        counts = {
            name: store.database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
            for name in ("hands", "records")
        }
    size = {"store_mb": store.path.stat().st_size >> 20}
    return {"days": days} | counts | size | figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=20)
    parser.add_argument("--days", type=int, nargs="+", default=[30, 300])
    arguments = parser.parse_args()
    for length in arguments.days:
        with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
            print(json.dumps(measure(Path(scratch), arguments.tables, length)), flush=True)
