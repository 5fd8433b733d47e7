"""The shift report: pace, corrections, doubts, alerts and the drop, over time and by table."""

import sqlite3

from tableside.common.types import Json
from tableside.floor.reports.drop import DROP_SUMS, amounts_of, by_hour
from tableside.floor.reports.past_hands import NAME_OF_TABLE, TimeSpan

MOST_DAYS = 32
_MOST_BARS = 36
_MOST_LISTED = 200
_BAR_SECONDS = (60, 300, 900, 1800, 3600, 3 * 3600, 6 * 3600, 24 * 3600)
_SUMS = (
    "count(*) AS hands, total(seconds) AS seconds, "
    "coalesce(sum(corrections), 0) AS corrections, coalesce(sum(checks), 0) AS checks, "
    f"{DROP_SUMS}"
)


def _with_rates(row: sqlite3.Row) -> Json:
    """Hands an hour is for one table, over its time in play."""
    sums = dict(row) | amounts_of(row)
    hands, seconds = sums["hands"], sums.pop("seconds")
    return sums | {
        "hands_an_hour": round(hands * 3600 / seconds, 1) if seconds >= 1 else None,
        "corrections_per_100": round(100 * sums["corrections"] / hands, 1) if hands else None,
        "checks_per_100": round(100 * sums["checks"] / hands, 1) if hands else None,
    }


def by_table(database: sqlite3.Connection, span: TimeSpan) -> list[Json]:
    """Each table that had a hand, an alert or a ruling."""
    rows = database.execute(
        f"SELECT table_id AS 'table', {NAME_OF_TABLE} AS name, sum(hands) AS hands, "
        "total(seconds) AS seconds, sum(corrections) AS corrections, sum(checks) AS checks, "
        f"{DROP_SUMS}, sum(alerts) AS alerts FROM ("
        f"SELECT table_id, {_SUMS}, 0 AS alerts FROM hands WHERE {span.where('ended')} "
        "GROUP BY +table_id UNION ALL "
        f"SELECT table_id, 0, 0, 0, 0, 0, 0, 0, 1 FROM alerts WHERE {span.where('at')} UNION ALL "
        f"SELECT table_id, 0, 0, 0, 0, 0, 0, 0, 0 FROM rulings WHERE {span.where('at')}"
        ") WHERE table_id != '' GROUP BY table_id ORDER BY length(name), name",
        span.model_dump(),
    )
    return [_with_rates(row) for row in rows]


def _over_time(database: sqlite3.Connection, span: TimeSpan, first: float, last: float) -> Json:
    # Bars are counted from the shift's start, so that they follow the room's own clock.
    width = next((s for s in _BAR_SECONDS if last - first < s * _MOST_BARS), _BAR_SECONDS[-1])
    rows = database.execute(
        f"SELECT :since + :width * CAST((ended - :since) / :width AS INTEGER) AS since, {_SUMS} "
        f"FROM hands WHERE {span.where('ended')} GROUP BY 1 ORDER BY 1",
        span.model_dump() | {"width": width},
    )
    return {"bar_seconds": width, "bars": [_with_rates(row) for row in rows]}


def shift_report(database: sqlite3.Connection, span: TimeSpan) -> Json:
    values = span.model_dump()
    query = f"SELECT {_SUMS}, min(ended) AS first, max(ended) AS last FROM hands"
    total = _with_rates(database.execute(f"{query} WHERE {span.where('ended')}", values).fetchone())
    alerts = database.execute(
        "SELECT kind, count(*) AS count, count(*) - count(acknowledged) AS open, "
        "round(avg(max(0, acknowledged - at))) AS mean_wait_seconds "
        f"FROM alerts WHERE {span.where('at')} GROUP BY kind ORDER BY count DESC",
        values,
    )
    rulings = database.execute(
        f"SELECT at, journal, hand, {NAME_OF_TABLE} AS table_name, name, reason "
        f"FROM rulings WHERE {span.where('at')} ORDER BY at DESC LIMIT {_MOST_LISTED}",
        values,
    )
    return _over_time(database, span, total.pop("first") or 0, total.pop("last") or 0) | {
        "total": total,
        "tables": by_table(database, span),
        "drop_by_hour": by_hour(database, span, each_table=False),
        "alerts": [dict(row) for row in alerts],
        "rulings": [dict(row) for row in rulings],
    }
