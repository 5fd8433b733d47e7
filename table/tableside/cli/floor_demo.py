"""`tableside demo --tables N`: a hub whose tables are real, and whose dealers are simulated."""

import heapq
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from tableside.cli.floor import serve_hub
from tableside.cli.floor_simulation import SimulatedDealer, simulated_settings
from tableside.cli.listen import Address, access_for
from tableside.play.journal import Journal, JournalReader
from tableside.play.table import Table
from tableside.web.floor.hub import Hub
from tableside.web.floor.outbox import Outbox, status_of
from tableside.web.floor.store import Store

_HEAD_START_SECONDS = 180  # played at once, so that there are hands to look back on


@contextmanager
def _dealing(dealers: list[SimulatedDealer]) -> Iterator[None]:
    """One thread deals at every table, in the order that their next moves fall due."""
    stop, began = threading.Event(), time.monotonic() - _HEAD_START_SECONDS

    def deal() -> None:
        due = [(0.0, place) for place in range(len(dealers))]
        while not stop.wait(began + due[0][0] - time.monotonic()):
            place = due[0][1]
            heapq.heapreplace(due, (dealers[place].move(), place))

    thread = threading.Thread(target=deal, name="dealers", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()


def _outbox(hub: Hub, name: str, table: Table, folder: Path) -> Outbox:
    return Outbox(
        table,
        JournalReader(folder),
        lambda: status_of(table.view(), simulated=True),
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
        with ExitStack() as tables:
            for number in range(1, count + 1):
                name, settings = f"simulated-{number}", simulated_settings(number)
                table = Table(settings, stack.enter_context(closing(Journal(data / name))))
                outboxes[name] = _outbox(hub, name, table, data / name)
                tables.enter_context(outboxes[name].running())
                dealers.append(SimulatedDealer(table, settings, number))
            with _dealing(dealers):
                serve_hub(hub, address, access)
