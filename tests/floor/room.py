"""A hub and real tables with no thread between them, so that a test moves each message."""

import json
import sqlite3
import threading
from contextlib import closing

from tableside.floor.hub import Hub
from tableside.floor.messages import HEARTBEAT_SECONDS
from tableside.floor.outbox import Outbox, status_of
from tableside.floor.store import Store
from tableside.journal.writer import Journal, JournalReader
from tableside.web.access import Access
from tableside.web.floor.routes import create_hub_app
from tests.support import Dealer

HOLDEM = {
    "camera": False,
    "game": "holdem",
    "betting": "no-limit",
    "players": {1: 1000, 2: 1000, 3: 1000},
    "stakes": {"small_blind": 5, "big_blind": 10},
}
RAZZ = {"game": "razz", "stakes": {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}}
EVENING = 1_800_000_000  # the time of day at which the room's clock begins


class Room:
    """`carries` says how many times each message arrives: 0 loses it, and 2 repeats it."""

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.now, self.trouble, self.carries = 0.0, None, lambda: 1
        self.outboxes, self.journals, self.store = {}, {}, None
        self.start_hub()

    def start_hub(self, retention_days=None, access=None):
        if self.store:
            self.store.close()
        self.store = self.stack.enter_context(closing(Store(self.folder / "hub")))
        clock, trouble = lambda: self.now, lambda: self.trouble
        self.hub = Hub(
            self.store, self._to_table, retention_days, trouble, clock, lambda: EVENING + self.now
        )
        self.closing = threading.Event()
        self.app = create_hub_app(self.hub, access or Access(), self.closing)
        self.client = self.app.test_client()

    def _to_table(self, table, reply):
        for _ in range(self.carries() * (table in self.outboxes)):
            self.outboxes[table].receive(reply)

    def _to_hub(self, table, report):
        for _ in range(self.carries()):
            self.hub.inbox.put(table, "report", report)

    def journal(self, folder):
        if folder in self.journals:
            self.journals[folder].close()
        self.journals[folder] = self.stack.enter_context(closing(Journal(self.folder / folder)))
        return self.journals[folder]

    def join(self, name, table, folder=None):
        self.outboxes[name] = Outbox(
            table,
            JournalReader(self.folder / (folder or name)),
            lambda: status_of(table.view(), table.hand),
            lambda report: self._to_hub(name, report),
            table.delivered,
            lambda: self.now,
        )

    def open_table(self, name, /, settings=HOLDEM, **more):
        """Or start it again, on the same journal."""
        dealer = Dealer(self.journal(name), **{"name": f"Table {name}"} | settings | more)
        self.join(name, dealer.table)
        return dealer

    def settle(self):
        """Pass messages until none is left. Time stands still."""
        while True:
            for outbox in self.outboxes.values():
                outbox.report()
            if not self.hub.inbox.waiting:
                return self.hub.work()
            self.hub.work()

    def wait(self, seconds=HEARTBEAT_SECONDS):
        for _ in range(round(seconds)):
            self.now += 1
            self.settle()

    def get(self, path):
        self.settle()
        response = self.client.get(f"/api/floor/{path}")
        assert response.status_code == 200, response.text
        return response.json or response.text

    def order(self, kind, **fields):
        self.settle()
        response = self.client.post(f"/api/floor/{kind}", json={"name": "Ana"} | fields)
        self.settle()
        return response

    def tile(self, table):
        return self.get("state")["tables"][table]

    @property
    def alerts(self):
        return sorted(self.get("state")["alerts"].values(), key=lambda alert: alert["id"])

    @property
    def alert_kinds(self):
        return [(alert["table"], alert["kind"]) for alert in self.alerts]


def fold_around(dealer, hands=1):
    for _ in range(hands):
        dealer.key("f f")
        dealer.wait(0.2)
        dealer.tap("next-hand")


def misread_razz_hand(dealer):
    """Seat 2's queen is unread and then keyed. The floor is called, and seat 3 is left to win."""
    dealer.deal("1:9s, 2:??, 3:4c")
    dealer.wait(3)
    dealer.tap("set-card", seat=2, place=0, card="Qd")
    dealer.tap("call-floor")
    dealer.muck(1, 2)
    dealer.wait(3)


def as_journalled(folder):
    """A table's records, finished hands and alerts, read with none of the hub's code."""
    records = JournalReader(folder).records_after(0, 10**6)
    outputs = [(r["sequence"], o["kind"], o["body"]) for r in records for o in r["outputs"]]
    return {
        "records": [(r["sequence"], r["event"], r["outputs"]) for r in records],
        "hands": [(b["hand"], b["headline"]) for _, kind, b in outputs if kind == "hand"],
        "alerts": [(sequence, b["kind"]) for sequence, kind, b in outputs if kind == "alert"],
    }


def as_stored(folder, table):
    """The same, from the hub's file."""
    with closing(sqlite3.connect(folder / "floor.sqlite")) as database:

        def rows(columns, source, rest):
            own = "JOIN journals ON key = journal WHERE journals.table_id = ?"
            return database.execute(f"SELECT {columns} FROM {source} {own} {rest}", (table,))

        records = [json.loads(body) for (body,) in rows("body", "records", "ORDER BY sequence")]
        return {
            "records": [(r["sequence"], r["event"], r["outputs"]) for r in records],
            "hands": list(rows("number, result", "hands", "AND number < in_play ORDER BY number")),
            "alerts": list(rows("sequence, kind", "alerts", "ORDER BY alerts.id")),
        }
