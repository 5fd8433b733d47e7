"""The drop and the tips of a shift: in all, by table and by hour."""

import sqlite3
from datetime import datetime

from tableside.common.types import Json
from tableside.floor.reports.past_hands import NAME_OF_TABLE, TimeSpan
from tableside.rules.money import as_decimal

AMOUNTS = ("rake", "jackpot", "drop", "tips")
DROP_SUMS = "total(rake) AS rake, total(jackpot) AS jackpot, total(tips) AS tips"
_HOUR = 3600


def amounts_of(row: sqlite3.Row) -> Json:
    """The row's amounts as text that a spreadsheet reads as numbers. The drop leaves out tips."""
    rake, jackpot, tips = (round(row[name]) for name in ("rake", "jackpot", "tips"))
    amounts = zip(AMOUNTS, (rake, jackpot, rake + jackpot, tips), strict=True)
    return {name: str(as_decimal(chips)) for name, chips in amounts}


def by_hour(database: sqlite3.Connection, span: TimeSpan, *, each_table: bool) -> list[Json]:
    """Each hour of the hub's clock in which something was taken. `since` is when it began."""
    # Some time zones are half an hour from the next.
    offset = datetime.now().astimezone().utcoffset()
    shift = int(offset.total_seconds()) % _HOUR if offset else 0
    name, table = (f"{NAME_OF_TABLE} AS name, ", ", table_id") if each_table else ("", "")
    rows = database.execute(
        f"SELECT {name}CAST((ended + :shift) / {_HOUR} AS INTEGER) * {_HOUR} - :shift AS since, "
        f"count(*) AS hands, {DROP_SUMS} FROM hands WHERE {span.where('ended')} "
        f"GROUP BY since{table} HAVING total(rake + jackpot + tips) > 0 ORDER BY since{table}",
        span.model_dump() | {"shift": shift},
    )
    return [dict(row) | amounts_of(row) for row in rows]
