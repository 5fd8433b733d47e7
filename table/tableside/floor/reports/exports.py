"""Writes hands and the shift report as CSV, and hands with keyed betting as PHH."""

import csv
import io
import json
import sqlite3
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime

from tableside.common.text import spreadsheet_cell
from tableside.floor.reports.drop import AMOUNTS, amounts_of, by_hour
from tableside.floor.reports.past_hands import NAME_OF_TABLE, TimeSpan, every_hand
from tableside.floor.reports.shift import by_table
from tableside.histories.writing import as_toml

_HAND = (
    "hand",
    "game",
    "stakes",
    "players",
    "result",
    "corrections",
    "checks",
    "alerts",
    "rulings",
)
_RATES = ("hands_an_hour", "corrections_per_100", "checks_per_100")
_TABLE = ("hands", "corrections", "checks", "alerts", *_RATES, *AMOUNTS)
_PIECE_CHARACTERS = 64 * 1024


def _time(seconds: float | None) -> str | None:
    """The time in the hub's own time zone, with its offset from UTC."""
    if seconds is None:
        return None
    return datetime.fromtimestamp(seconds).astimezone().isoformat(" ", "seconds")


def _csv(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    text = io.StringIO()
    text.write("\ufeff")  # without the mark, Excel misreads all but ASCII
    writer = csv.writer(text)
    writer.writerow(heads)
    for row in rows:
        writer.writerow(map(spreadsheet_cell, row))
        if text.tell() > _PIECE_CHARACTERS:
            yield text.getvalue()
            text.seek(0)
            text.truncate()
    yield text.getvalue()


def hands_csv(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    hands = every_hand(database, span)
    rows = (
        (
            _time(hand["ended"]),
            hand["name"],
            *(hand[key] for key in _HAND),
            *amounts_of(hand).values(),
        )
        for hand in hands
    )
    return _csv(("ended", "table", *_HAND, *AMOUNTS), rows)


def tables_csv(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    rows = ((table["name"], *(table[key] for key in _TABLE)) for table in by_table(database, span))
    return _csv(("table", *_TABLE), rows)


def drop_csv(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    """One row for each table in each hour."""
    columns, hours = ("hands", *AMOUNTS), by_hour(database, span, each_table=True)
    rows = ((_time(row["since"]), row["name"], *(row[key] for key in columns)) for row in hours)
    return _csv(("hour", "table", *columns), rows)


def alerts_csv(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    found = database.execute(
        f"SELECT at, {NAME_OF_TABLE}, hand, kind, text, name, acknowledged FROM alerts "
        f"WHERE {span.where('at')} ORDER BY at",
        span.model_dump(),
    )
    rows = ((_time(at), *rest, _time(acknowledged)) for at, *rest, acknowledged in found)
    return _csv(("at", "table", "hand", "kind", "text", "acknowledged_by", "acknowledged"), rows)


def rulings_csv(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    found = database.execute(
        f"SELECT at, {NAME_OF_TABLE}, hand, name, reason FROM rulings "
        f"WHERE {span.where('at')} ORDER BY at",
        span.model_dump(),
    )
    rows = ((_time(at), *rest) for at, *rest in found)
    return _csv(("at", "table", "hand", "name", "reason"), rows)


def hands_phh(database: sqlite3.Connection, span: TimeSpan) -> Iterator[str]:
    """Sections are counted from 1, since every table has a hand 1."""
    tracked = (hand for hand in every_hand(database, span) if hand["phh"])
    for section, hand in enumerate(tracked, 1):
        when = datetime.fromtimestamp(hand["decided"] or hand["ended"], UTC)
        yield f"[{section}]\n{as_toml(json.loads(hand['phh']), when)}\n"


EXPORTS = {
    "hands.csv": hands_csv,
    "tables.csv": tables_csv,
    "drop.csv": drop_csv,
    "alerts.csv": alerts_csv,
    "rulings.csv": rulings_csv,
    "hands.phhs": hands_phh,
}
