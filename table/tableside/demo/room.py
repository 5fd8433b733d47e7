"""`tableside demo --tables N`: a hub whose tables are real, and whose dealers are simulated."""

import heapq
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from tableside.app.server import Address, access_for, serve_hub
from tableside.common.background import in_background
from tableside.demo.simulated_dealer import SimulatedDealer, simulated_settings
from tableside.floor.hub import Hub
from tableside.floor.outbox import Outbox, status_of
from tableside.floor.store import Store
from tableside.journal.writer import Entry, Journal, JournalReader, wall_time
from tableside.live.table import Table

# Played at once, so that there are hands to look back on: this much at each table, and in all.
_HEAD_START_SECONDS, _ROOMS_HEAD_START_SECONDS = 300, 3600


class _Backdated(Journal):
    """Stamps each record with the moment that it fell due, which in the head start is past."""

    due: float | None = None

    def write(self, entries: Sequence[Entry]) -> None:
        moment = wall_time(datetime.fromtimestamp(self.due, UTC) if self.due else None)
        super().write([entry._replace(wall_time=moment) for entry in entries])


def _deal(
    dealers: list[tuple[SimulatedDealer, _Backdated]], head_start: float, stop: threading.Event
) -> None:
    """At every table, in the order that their next moves fall due."""
    began, due = time.monotonic() - head_start, [(0.0, place) for place in range(len(dealers))]
    while not stop.wait(began + due[0][0] - time.monotonic()):
        t, place = due[0]
        dealer, journal = dealers[place]
        journal.due = time.time() + began + t - time.monotonic()
        heapq.heapreplace(due, (dealer.move(), place))
        journal.due = None


def _outbox(hub: Hub, name: str, table: Table, folder: Path) -> Outbox:
    return Outbox(
        table,
        JournalReader(folder),
        lambda: status_of(table.view(), table.hand, simulated=True),
        lambda report: hub.inbox.put(name, "report", report),
    )


def serve_room(count: int, data: Path | None, address: Address) -> None:
    with ExitStack() as stack:
        data = data or Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="tableside-")))
        access = access_for(address, data)
        outboxes: dict[str, Outbox] = {}

        def answer(name: str, reply: bytes) -> None:
            if name in outboxes:  # the folder may remember a larger room
                outboxes[name].receive(reply)

        hub, dealers = Hub(stack.enter_context(closing(Store(data))), answer), []
        stack.enter_context(hub.running())
        head_start = min(_HEAD_START_SECONDS, _ROOMS_HEAD_START_SECONDS / count)
        with ExitStack() as tables:
            for number in range(1, count + 1):
                name, settings = f"simulated-{number}", simulated_settings(number)
                journal = stack.enter_context(closing(_Backdated(data / name)))
                journal.due = time.time() - head_start
                table = Table(settings, journal)
                outboxes[name] = _outbox(hub, name, table, data / name)
                tables.enter_context(outboxes[name].running())
                dealers.append((SimulatedDealer(table, settings, number), journal))
            with in_background("dealers", partial(_deal, dealers, head_start)):
                serve_hub(hub, address, access)
