"""The floor's commands that wait in the store until their tables have taken them."""

import sqlite3

from tableside.play.events import FloorCommand


def queue_command(
    database: sqlite3.Connection, table: str, journal: int | None, command: FloorCommand
) -> None:
    """A command about a hand or an alert is for one journal. Stakes are for the table."""
    body = command.model_dump_json(exclude_none=True, exclude={"t"})
    query = "INSERT OR IGNORE INTO commands VALUES (?, ?, ?, ?)"
    database.execute(query, (command.id, table, journal, body))


def withdraw_command(database: sqlite3.Connection, table: str, command_id: str) -> bool:
    """Stop sending a command, and say whether it was still waiting."""
    query = "DELETE FROM commands WHERE table_id = ? AND id = ?"
    return bool(database.execute(query, (table, command_id)).rowcount)
