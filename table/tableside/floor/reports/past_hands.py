"""Finding hands in the store. A hand is listed once it is decided."""

import json
import sqlite3
from collections.abc import Iterator
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from tableside.common.types import Json
from tableside.floor.messages import Number

PAGE = 50
_MOST_RECORDS_IN_PLAY = 5000
NAME_OF_TABLE = "coalesce((SELECT name FROM tables WHERE id = table_id), table_id)"
_COLUMNS = (
    f"journal, number AS hand, table_id AS 'table', {NAME_OF_TABLE} AS name, ended, game, stakes, "
    "players, result, corrections, checks, alerts, rulings"
)

Time = Annotated[float, Field(ge=0, le=4e9)]


class TimeSpan(BaseModel):
    """The time from `since` up to `until`, in seconds since 1970, at one table or at all."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    table: str | None = None
    since: Time = 0
    until: Time = 4e9

    def where(self, time: str) -> str:
        """The SQL condition on the column `time`. Its parameters are this model's fields."""
        at_table = " AND table_id = :table" if self.table else ""
        return f"{time} >= :since AND {time} < :until{at_table}"


class Search(TimeSpan):
    """A search for hands. A `disputed` hand is one that had an alert or a floor's ruling."""

    hand: Number | None = None
    disputed: bool = False

    def where(self, time: str) -> str:
        numbered = " AND number = :hand" if self.hand is not None else ""
        return super().where(time) + numbered + " AND alerts + rulings > 0" * self.disputed


def table_names(database: sqlite3.Connection) -> list[Json]:
    rows = database.execute("SELECT id, name FROM tables")
    return sorted(map(dict, rows), key=lambda table: (len(table["name"]), table["name"]))


def find_hands(database: sqlite3.Connection, search: Search) -> list[Json]:
    """One page of hands, newest first. For the next, set `until` to the last one's `ended`."""
    # The planner cannot tell that a number narrows a search more than a table does.
    index = "" if search.hand is None else "INDEXED BY hands_by_number"
    values, matching = search.model_dump(), f"FROM hands {index} WHERE {search.where('ended')}"
    query = f"SELECT ended {matching} ORDER BY ended DESC LIMIT 1 OFFSET {PAGE - 1}"
    # Hands that ended together stay on one page, or the next would miss some.
    if last := database.execute(query, values).fetchone():
        values["since"] = last[0]
    rows = database.execute(f"SELECT {_COLUMNS} {matching} ORDER BY ended DESC", values)
    return [dict(row) for row in rows]


def every_hand(database: sqlite3.Connection, span: TimeSpan) -> Iterator[sqlite3.Row]:
    columns = f"{_COLUMNS}, decided, phh, rake, jackpot, tips"
    query = f"SELECT {columns} FROM hands WHERE {span.where('ended')} ORDER BY ended"
    return database.execute(query, span.model_dump())


def hand_summary(database: sqlite3.Connection, journal: int, number: int) -> Json | None:
    """The hand with the floor's rulings. While it is in play, its `ended` and `result` are null."""
    place = (journal, number)
    latest = "number = (SELECT in_play FROM journals WHERE key = journal) AS latest"
    query = f"SELECT {_COLUMNS}, {latest} FROM hands"
    row = database.execute(f"{query} WHERE journal = ? AND number = ?", place).fetchone()
    if row is None:
        return None
    query = "SELECT at, name, reason FROM rulings WHERE journal = ? AND hand = ? ORDER BY rowid"
    rulings = [dict(ruling) for ruling in database.execute(query, place)]
    return dict(row) | {"floor_rulings": rulings} | ({} if row["ended"] else {"result": None})


def hand_records(database: sqlite3.Connection, journal: int, number: int) -> list[Json]:
    """A hand's records, from the one that opened it to the one that closed it."""
    rows = database.execute(
        "SELECT body FROM hands JOIN records USING (journal) "
        "WHERE journal = ? AND number = ? AND sequence BETWEEN first AND coalesce(last, first + ?) "
        "ORDER BY sequence",
        (journal, number, _MOST_RECORDS_IN_PLAY),
    )
    return [json.loads(body) for (body,) in rows]
