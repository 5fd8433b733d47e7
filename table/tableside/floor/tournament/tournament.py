"""A tournament as the hub stores it."""

import sqlite3
from functools import lru_cache

from tableside.floor.tournament.clock import Clock
from tableside.floor.tournament.structure import Stored, Structure

MOST_TOURNAMENTS = 20


class Tournament(Stored):
    """`sheet` is the text that `structure` was read from, kept so that it can be edited.

    `players_left` is the floor's own count, which outranks the tables'. `announced` is the place
    in the structure up to which colour-ups have been announced. Amounts are in hundredths.
    """

    id: str
    title: str
    sheet: str
    structure: Structure
    tables: tuple[str, ...] = ()
    clock: Clock = Clock()
    announced: int = -1
    starting_stack: int | None = None
    entries: int | None = None
    extra_chips: int | None = None
    players_left: int | None = None

    def but(self, **changes: object) -> "Tournament":
        return self.model_copy(update=changes)

    def at(self, now: float) -> "Tournament":
        return self.but(clock=self.clock.at(self.structure.levels, now))

    def save(self, database: sqlite3.Connection) -> None:
        database.execute(
            "INSERT INTO tournaments VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
            (self.id, self.model_dump_json()),
        )


@lru_cache(maxsize=MOST_TOURNAMENTS)
def _parsed(body: str) -> Tournament:
    return Tournament.model_validate_json(body)


def stored_tournaments(database: sqlite3.Connection) -> dict[str, Tournament]:
    """By id, oldest first."""
    rows = database.execute("SELECT id, body FROM tournaments ORDER BY rowid")
    return {key: _parsed(body) for key, body in rows}
