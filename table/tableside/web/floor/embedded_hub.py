"""A hub that runs inside a single table, so that the table has floor pages with no broker."""

import logging
from contextlib import ExitStack, closing
from pathlib import Path

from flask import Blueprint

from tableside.common.errors import JournalError
from tableside.common.types import Json
from tableside.floor.hub import Hub
from tableside.floor.outbox import Outbox, Records, status_of
from tableside.floor.store import Store
from tableside.journal.writer import JournalReader
from tableside.web.dashboard import Dashboard
from tableside.web.floor.routes import FloorPages

_TABLE = "table"
_RECORDS_IN_MEMORY = 5000
_CACHE_KB = 500  # a larger one would take all night to fill, and look like a leak

_log = logging.getLogger(__name__)


class _LatestRecords:
    """Gives only a journal's latest records, as a store in memory cannot hold months of play."""

    def __init__(self, reader: JournalReader) -> None:
        self._reader = reader

    @property
    def id(self) -> str:
        return self._reader.id

    def last_sequence(self) -> int:
        return self._reader.last_sequence()

    def records_after(self, sequence: int, most: int) -> list[Json]:
        first = max(sequence, self.last_sequence() - _RECORDS_IN_MEMORY)
        return self._reader.records_after(first, most)


def _open_store(data: Path) -> tuple[Store, Records]:
    """The store is only made from the journal, so no fault of its own may stop the table."""
    reader = JournalReader(data)
    try:
        return Store(data, _CACHE_KB), reader
    except JournalError as error:
        _log.warning("%s The floor's page shows only the latest hands.", error)
        return Store(None), _LatestRecords(reader)


def _joined(dashboard: Dashboard, store: Store, records: Records) -> tuple[Hub, Outbox]:
    hub = Hub(store, lambda _, reply: outbox.receive(reply), dashboard.settings.retention_days)
    outbox: Outbox = Outbox(
        dashboard.table,
        records,
        lambda: status_of(dashboard.state(), dashboard.table.hand),
        lambda report: hub.inbox.put(_TABLE, "report", report),
    )
    return hub, outbox


def embedded_floor(dashboard: Dashboard, data: Path, stack: ExitStack) -> Blueprint:
    """The table's floor pages. Their hub runs until `stack` closes."""
    store, records = _open_store(data)
    hub, outbox = _joined(dashboard, stack.enter_context(closing(store)), records)
    stack.enter_context(hub.running())
    stack.enter_context(outbox.running())
    return FloorPages(hub, dashboard.closing, dashboard.streams, dashboard).blueprint()
