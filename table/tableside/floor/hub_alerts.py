"""The alerts that the hub raises itself. One about the whole room has "" for its table."""

import sqlite3
import time

# Faults that pass, and what their alerts say once they have. They still wait to be acknowledged.
_PASSED = {
    "no-broker": "The broker was out of reach for a time. It is back",
    "silent": "The table stopped answering for a time. It is back",
    "not-recording": "Its journal was failing for a time. It is recording again",
    "wrong-clock": "Its clock and the hub's were minutes apart. They agree again",
    "unbalanced": "The tables were out of balance for a time. No one has to move from this one now",
}
_OPEN = "acknowledged IS NULL AND table_id = :table AND kind = :kind"


class HubAlerts:
    """`changed` is set whenever the screens have something new to show."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database, self.changed = database, True

    def reword(self, table: str, kind: str, text: str) -> None:
        """Change the words of an alert that is still open."""
        self.changed |= bool(
            self._database.execute(
                f"UPDATE alerts INDEXED BY open_alerts SET text = :text WHERE {_OPEN} "
                "AND text != :text",
                {"table": table, "kind": kind, "text": text},
            ).rowcount
        )

    def add(self, table: str, kind: str, text: str) -> None:
        """Raise an alert, unless the same one is still waiting to be acknowledged."""
        if kind in _PASSED:
            self.reword(table, kind, text)
        self._database.execute(
            "INSERT INTO alerts (table_id, received, at, kind, text) "
            "SELECT :table, :now, :now, :kind, :text WHERE NOT EXISTS ("
            f"SELECT 1 FROM alerts INDEXED BY open_alerts WHERE {_OPEN} AND text = :text)",
            {"table": table, "now": time.time(), "kind": kind, "text": text},
        )
        self.changed = True

    def tables_with(self, kind: str) -> list[str]:
        """The tables that have an open alert of this kind."""
        query = "SELECT table_id FROM alerts WHERE acknowledged IS NULL AND kind = ?"
        return [table for (table,) in self._database.execute(query, (kind,))]

    def passed(self, table: str, kind: str) -> None:
        self.reword(table, kind, _PASSED[kind])
