"""Joining one table to its own floor's screen, and to the room's hub."""

import os
import re
import time
from contextlib import ExitStack
from pathlib import Path

from tableside.common.types import Json
from tableside.floor.hub import SILENT_SECONDS
from tableside.floor.mqtt import Broker, Connection, topic
from tableside.floor.outbox import Outbox, status_of
from tableside.journal.writer import JournalReader
from tableside.settings.values import Hub as HubSettings
from tableside.web.dashboard import Dashboard
from tableside.web.floor.embedded_hub import embedded_floor

PASSWORD_VARIABLE = "TABLESIDE_BROKER_PASSWORD"


def _table_id(hub: HubSettings, name: str) -> str:
    words = re.findall(r"[\w-]+", hub.username or name.lower())
    return hub.table or "-".join(words)[:64] or "table"


def _publish(dashboard: Dashboard, hub: HubSettings, data: Path, stack: ExitStack) -> None:
    folder = dashboard.config.parent if dashboard.config else Path()
    ca_file = folder / Path(hub.ca_file).expanduser() if hub.ca_file else None
    password = hub.password or os.environ.get(PASSWORD_VARIABLE)
    broker = Broker(hub.host, hub.port, hub.username, password, hub.tls, ca_file)
    table = _table_id(hub, dashboard.settings.name)
    connection = Connection(broker, topic(table, "reply"), will=topic(table, "gone"))
    outbox = Outbox(
        dashboard.table,
        JournalReader(data),
        lambda: status_of(dashboard.state(), dashboard.table.hand),
        lambda report: connection.send(table, "report", report),
        dashboard.table.delivered,
    )
    connection.on_message = lambda _, __, reply: outbox.receive(reply)
    connection.on_connect = lambda: outbox.report(asks=True)

    def health() -> Json:
        unanswered = time.monotonic() - outbox.answered > SILENT_SECONDS
        trouble = connection.trouble or ("The hub does not answer." if unanswered else None)
        return {"connected": trouble is None, "text": trouble or "The hub is answering."}

    dashboard.reports["hub"] = health
    connection.start()
    stack.callback(connection.close)
    stack.enter_context(outbox.running())


def attach(dashboard: Dashboard, data: Path, stack: ExitStack) -> None:
    """Give a table its own floor's screen, and publish it if its settings name a broker.

    Call it after all else has added to `dashboard.reports`: the state is read from here on.
    """
    dashboard.reports["hub"] = lambda: None
    if dashboard.settings.hub:
        _publish(dashboard, dashboard.settings.hub, data, stack)
    dashboard.blueprints.append(embedded_floor(dashboard, data, stack))
