"""The hub: takes the tables' reports in batches, answers them, and keeps the screens up to date."""

import json
import logging
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from pydantic import ValidationError

from tableside.common.background import in_background
from tableside.common.types import Json
from tableside.floor.broadcast import Broadcast
from tableside.floor.commands import withdraw_command
from tableside.floor.hub_alerts import HubAlerts
from tableside.floor.inbox import Inbox
from tableside.floor.intake import Intake
from tableside.floor.messages import HEARTBEAT_SECONDS, Reply, Report, Status
from tableside.floor.reports.past_hands import NAME_OF_TABLE
from tableside.floor.store import Store, StoreError, is_damage
from tableside.floor.tiles import KnownTable, hands_an_hour
from tableside.floor.tournament.director import Director

MOST_TABLES = 2000
SILENT_SECONDS = 4 * HEARTBEAT_SECONDS
_BATCH_SECONDS = 0.06
_FORGOTTEN_SECONDS = 12 * 3600
_CLOCKS_APART_SECONDS = 300
_PRUNE_SECONDS = 600
_ALERTS_SHOWN = 1000
_COMMANDS_AT_ONCE = 50
_REBUILD = "Stop Tableside and move the file aside: the tables then send their hands again."

_log = logging.getLogger(__name__)


class Hub:
    """The room's server. `send` carries a reply to a table, and `trouble` gives a broker fault."""

    def __init__(
        self,
        store: Store,
        send: Callable[[str, bytes], None],
        retention_days: int | None = None,
        trouble: Callable[[], str | None] = lambda: None,
        clock: Callable[[], float] = time.monotonic,
        time_of_day: Callable[[], float] = time.time,
    ) -> None:
        self.store, self.inbox = store, Inbox()
        self.screens = Broadcast("tables", "alerts", "hub", "tournaments")
        self.recording = True
        self.trouble = trouble
        self._send, self._retention_days, self._clock = send, retention_days, clock
        self._lock = threading.Lock()
        self._tables: dict[str, KnownTable] = {}
        self._changed: set[str] = set()
        self._replies: list[tuple[str, Reply]] = []
        self._alerts = HubAlerts(store.database)
        self.director = Director(store.database, self._alerts, time_of_day)
        self._clocks_changed = True
        self._broker_alerted: bool | None = None  # unknown, as an alert outlasts a restart
        self._swept = self._prune_at = self._connected = self._listening_since = now = clock()
        query = "SELECT id, status, silent FROM tables WHERE heard > ?"
        for table, text, silent in store.database.execute(
            query, (time.time() - _FORGOTTEN_SECONDS,)
        ):
            self._tables[table] = KnownTable(
                Status.model_validate_json(text), now, now, True, silent
            )
        if store.set_aside:
            with suppress(sqlite3.Error), store.database:
                text = f"It is kept as {store.set_aside.name}, and made again from the journals"
                self._alerts.add("", "damaged-store", text)
        self._changed.update(self._tables)
        self._show()

    @contextmanager
    def running(self) -> Iterator["Hub"]:
        def run(stop: threading.Event) -> None:
            while self.inbox.waiting or not stop.is_set():
                began = time.monotonic()
                try:
                    self.work()
                except Exception:
                    _log.exception("The hub dropped a batch of reports, and will ask again.")
                stop.wait(_BATCH_SECONDS - (time.monotonic() - began))

        with in_background("hub", run):
            yield self

    def work(self) -> None:
        """Store the reports that have come, in one transaction, and only then show and answer."""
        with self._lock:
            database, changes = self.store.database, self.store.database.total_changes
            try:
                with database:
                    for table, kind, payload in self.inbox.take_for(2 * _BATCH_SECONDS):
                        self._take(table, kind, payload)
                    if self._clock() - self._swept >= 1:
                        self._sweep()
                self.recording |= database.total_changes > changes
            except sqlite3.Error as error:
                if self.recording:
                    remedy = _REBUILD if is_damage(error) else "Check the disk."
                    _log.error("%s cannot be written (%s). %s", self.store.path, error, remedy)
                self.recording, self._replies = False, []
            replies = self._show()
        self._answer(replies)

    @contextmanager
    def order_transaction(self, tables: set[str]) -> Iterator[sqlite3.Connection]:
        """A transaction for one of the floor's orders. Then `tables` are sent their commands."""
        with self._lock:
            try:
                with self.store.durable_transaction() as database:
                    yield database
                    self._send_commands(tables)
            except sqlite3.Error as error:
                self._replies = []
                raise StoreError(
                    f"That was not recorded ({error}). Check the hub's disk."
                ) from error
            self._alerts.changed = True
            replies = self._show()
        self._answer(replies)

    def _send_commands(self, tables: set[str]) -> None:
        """Reply to these tables, and to any for which a tournament has a new level."""
        self._clocks_changed = True
        for table in (tables | self.director.keep_up(self._tables)) & self._tables.keys():
            self._reply(table)

    def _answer(self, replies: list[tuple[str, Reply]]) -> None:
        for table, reply in replies:
            self._send(table, reply.model_dump_json().encode())

    def _take(self, table: str, kind: str, payload: bytes) -> None:
        if kind == "gone":
            if table in self._tables:
                self._tables[table].lost = True
                self._changed.add(table)
            return
        try:
            report = Report.model_validate_json(payload)
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"]))
            self.inbox.complain(table, f"it is not a valid report: {where} {problem['msg']}")
            return
        if table in self._tables or len(self._tables) < MOST_TABLES:
            self._take_report(table, report)
        else:
            self.inbox.complain(table, f"a hub takes at most {MOST_TABLES} tables")

    def _take_report(self, table: str, report: Report) -> None:
        now, status = self._clock(), report.status
        was_known = table in self._tables
        known = self._tables.setdefault(table, KnownTable(status, now, now))
        before, known.status = known.status, status
        if known.silent or not was_known:
            self._alerts.passed(table, "silent")
        known.heard, known.lost, known.silent = now, False, False
        self._changed.add(table)
        intake = Intake(self.store.database, table, report, time.time())
        resume = intake.take()
        self._alerts.changed |= intake.alerts_changed
        if intake.have != known.sequence:
            known.active = now
        if not status.recording and (before.recording or not was_known):
            text = (
                "Its journal is failing, so its hands and alerts cannot come here. Check its disk"
            )
            self._alerts.add(table, "not-recording", text)
        elif status.recording and not before.recording:
            self._alerts.passed(table, "not-recording")
        self._note_journal(table, report.journal)
        self._note_clock(table, report.clock)
        known.journal, known.sequence = intake.journal, intake.have
        known.number, known.behind = report.number, report.more
        for command, reason in report.refused.items():
            if command in intake.sent_again:
                continue
            if withdraw_command(self.store.database, table, command):
                self._alerts.add(
                    table, "refused", f"The table refused the floor's change. {reason}"
                )
        news = intake.worth_a_reply or report.refused or status.closed != before.closed
        if resume is not None or news or report.asks or now - known.replied >= HEARTBEAT_SECONDS:
            self._reply(table, resume)

    def _note_journal(self, table: str, journal: str) -> None:
        known, now = self._tables[table], self._clock()
        heard = {j: at for j, at in known.journals_heard.items() if now - at < SILENT_SECONDS}
        if journal != known.journal_id and journal in heard:
            text = "Two tables are using this name. Give each its own `table` under [hub]"
            self._alerts.add(table, "same-name", text)
        known.journal_id, known.journals_heard = journal, heard | {journal: now}

    def _note_clock(self, table: str, clock: float | None) -> None:
        known = self._tables[table]
        is_off = clock is not None and abs(clock - time.time()) > _CLOCKS_APART_SECONDS
        if is_off and not known.clock_is_off:
            text = "Its clock and the hub's are minutes apart, so its hands get the wrong time"
            self._alerts.add(table, "wrong-clock", text)
        elif not is_off and known.clock_is_off is not False:
            self._alerts.passed(table, "wrong-clock")
        known.clock_is_off = is_off

    def _reply(self, table: str, resume: int | None = None) -> None:
        known, database = self._tables[table], self.store.database
        rows = database.execute(
            "SELECT body FROM commands WHERE table_id = ? AND coalesce(journal = ?, true) "
            "ORDER BY rowid LIMIT ?",
            (table, known.journal, _COMMANDS_AT_ONCE),
        )
        commands = [json.loads(body) for (body,) in rows]
        known.stakes_sent = any(command["type"] == "stakes" for command in commands)
        known.hands_an_hour = hands_an_hour(database, table, time.time())
        known.replied = self._clock()
        self._remember(table)
        reply = Reply(
            journal=known.journal_id,
            number=known.number,
            have=known.sequence,
            resume=resume,
            commands=commands,
        )
        self._replies.append((table, reply))

    def _remember(self, table: str) -> None:
        known = self._tables[table]
        heard = time.time() - (self._clock() - known.heard)
        self.store.database.execute(
            "REPLACE INTO tables VALUES (?, ?, ?, ?, ?)",
            (table, known.status.name, known.status.model_dump_json(), heard, known.silent),
        )
        self._changed.add(table)

    def _sweep(self) -> None:
        self._swept = now = self._clock()
        trouble = self.trouble()
        if trouble is None:
            if self._broker_alerted is not False:
                self._alerts.passed("", "no-broker")
            self._connected, self._broker_alerted = now, False
        else:
            # With the broker down every table is silent, and one alert says so.
            self._listening_since = now
            if now - self._connected > SILENT_SECONDS and not self._broker_alerted:
                self._broker_alerted = True
                self._alerts.add("", "no-broker", trouble)
        for table, known in list(self._tables.items()):
            quiet = now - known.heard
            if not known.lost and (trouble or quiet > SILENT_SECONDS):
                known.lost = True
                self._changed.add(table)
            overdue = min(quiet, now - self._listening_since) > SILENT_SECONDS
            if overdue and not (known.silent or known.status.closed):
                known.silent = True
                self._remember(table)
                text = "The table stopped answering. Check its power and its network"
                self._alerts.add(table, "silent", text)
            if quiet > _FORGOTTEN_SECONDS:
                del self._tables[table]
                self._changed.add(table)
        self._send_commands(set())
        if self._retention_days and now >= self._prune_at:
            more = self.store.prune(self._retention_days)
            self._prune_at = now if more else now + _PRUNE_SECONDS

    def _open_alerts(self) -> dict[str, Json | None]:
        rows = self.store.database.execute(
            "SELECT id, table_id AS 'table', journal, hand, at, kind, text, "
            f"{NAME_OF_TABLE} AS name FROM alerts INDEXED BY open_alerts "
            "WHERE acknowledged IS NULL ORDER BY id DESC LIMIT ?",
            (_ALERTS_SHOWN,),
        )
        gone: dict[str, Json | None] = dict.fromkeys(self.screens.room()["alerts"])
        return gone | {str(row["id"]): dict(row) for row in rows}

    def _tournaments(self) -> dict[str, Json | None]:
        ended: dict[str, Json | None] = dict.fromkeys(self.screens.room()["tournaments"])
        return ended | self.director.views(self._tables)

    def _show(self) -> list[tuple[str, Reply]]:
        """Update the screens. Gives the replies that are due, to be sent outside the lock."""
        now, tables = self._clock(), self._tables
        self.screens.publish(
            {
                "tables": {t: tables[t].tile(now) if t in tables else None for t in self._changed},
                "alerts": self._open_alerts() if self._alerts.changed else {},
                "hub": {"health": {"trouble": self.trouble(), "recording": self.recording}},
                "tournaments": self._tournaments() if self._clocks_changed else {},
            }
        )
        replies, self._clocks_changed = self._replies, False
        self._changed, self._alerts.changed, self._replies = set(), False, []
        return replies
