"""Time events from many tables to many floor screens, through Mosquitto and `tableside floor`.

python -m benchmarks.room --tables 700 --screens 40 --seconds 60 [--browser]

Each table replays simulated play through the real outbox, on an MQTT connection of its own. Each
screen is a signed-in stream. An event is timed from when it fell due until a screen has it, so any
lateness of this program counts against the hub. --browser adds the page itself, in Chromium.
"""

import argparse
import json
import os
import random
import selectors
import shutil
import socket
import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion
from playwright.sync_api import Page, sync_playwright

from benchmarks.plays import Play, record_play
from benchmarks.servers import HubProcess, Mosquitto
from tableside.common.types import Json
from tableside.floor.mqtt import topic
from tableside.floor.outbox import PAUSE_SECONDS, Outbox
from tableside.live.table import Table
from tableside.settings.values import Settings
from tableside.web.pins import Pins

_PIN = "246810"
_GAMES = 6
_MOST_BACKLOG = 60  # tables start at different points, so that their hands end at different times
_PATIENCE_SECONDS = 120
# Notes each message once the frame that shows it has been painted.
_WATCH_PAGE = """
window.painted = [];
window.EventSource = class extends EventSource {
  constructor(path) {
    super(path);
    const note = (data) => setTimeout(() => painted.push([Date.now() / 1000, data]));
    this.addEventListener("message", ({ data }) => requestAnimationFrame(() => note(data)));
  }
};
"""

Messages = list[tuple[float, str]]  # with the time that each came


class _Replaying:
    """Stands in for a table's journal: `played` of its records exist so far."""

    def __init__(self, number: int, play: Play, broker: Mosquitto, table: Table) -> None:
        self.id, self.played, self.held = f"table-{number}", 1 + number % _MOST_BACKLOG, 0
        self.due: dict[int, float] = {}
        self._play, name = play, {"name": f"Table {number + 1}"}
        self.client = Client(CallbackAPIVersion.VERSION2)
        self.outbox = Outbox(
            table,
            self,
            lambda: play.statuses[self.played - 1].model_copy(update=name),
            self._send,
            partial(setattr, self, "held"),
        )
        self.client.on_message = lambda _, __, message: self.outbox.receive(bytes(message.payload))
        self.client.connect("127.0.0.1", broker.port, keepalive=0)
        self.client.subscribe(topic(self.id, "reply"))

    def _send(self, report: bytes) -> None:
        self.client.publish(topic(self.id, "report"), report)

    def last_sequence(self) -> int:
        return self.played

    def records_after(self, sequence: int, most: int) -> list[Json]:
        return self._play.records[sequence : min(self.played, sequence + most)]


class _Screen:
    def __init__(self, url: str, cookie: str) -> None:
        address = urlsplit(url)
        self.socket = socket.create_connection((address.hostname, address.port))
        headers = f"Host: {address.netloc}\r\nCookie: {cookie}"
        self.socket.sendall(f"GET /api/floor/stream HTTP/1.0\r\n{headers}\r\n\r\n".encode())
        self._pieces: list[tuple[float, bytes]] = []

    def read(self) -> None:
        piece = self.socket.recv(1 << 20)
        if not piece:
            raise SystemExit("The hub closed a screen's stream.")
        self._pieces.append((time.time(), piece))

    def messages(self) -> Messages:
        found, rest = [], b""
        for at, piece in self._pieces:
            *lines, rest = (rest + piece).split(b"\n")
            found += [(at, line[6:].decode()) for line in lines if line.startswith(b"data: {")]
        return found


def _delays(messages: Messages, tables: list[_Replaying]) -> Iterator[float]:
    by_id, shown = {table.id: table for table in tables}, dict[str, int]()
    for at, text in messages:
        for name, tile in json.loads(text).get("tables", {}).items():
            before, due = shown.get(name, 0), by_id[name].due
            shown[name] = tile.get("sequence", before)
            yield from (at - due[s] for s in range(before + 1, shown[name] + 1) if s in due)


def _spread(delays: list[float], expected: int) -> Json:
    delays.sort()
    ranks = {"p50_ms": 0.5, "p95_ms": 0.95, "p99_ms": 0.99, "max_ms": 1}
    figures = {k: round(1000 * delays[round(r * (len(delays) - 1))]) for k, r in ranks.items()}
    return figures | {"missed": expected - len(delays)}


def _usage(hub: HubProcess) -> tuple[float, float]:
    """Its CPU seconds so far, and its peak memory in MB."""
    assert hub.process
    folder = Path(f"/proc/{hub.process.pid}")
    ticks = sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:13]))
    peak = (folder / "status").read_text().partition("VmHWM:")[2].split()[0]
    return ticks / os.sysconf("SC_CLK_TCK"), int(peak) / 1024


def _idle_seconds() -> float:
    """Of all this machine's cores. If there are none in a run, something else was running."""
    return int(Path("/proc/stat").read_text().split()[4]) / os.sysconf("SC_CLK_TCK")


def _sign_in(url: str) -> str:
    body = json.dumps({"pin": _PIN}).encode()
    with urlopen(Request(f"{url}/sign-in", body, {"Content-Type": "application/json"})) as answer:
        return str(answer.headers["Set-Cookie"]).partition(";")[0]


def _open_page(stack: ExitStack, url: str) -> Page:
    chromium = stack.enter_context(sync_playwright()).chromium
    page = chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.add_init_script(_WATCH_PAGE)
    page.request.post(f"{url}/sign-in", data={"pin": _PIN})
    page.goto(f"{url}/floor")
    page.wait_for_selector("#tiles li")
    return page


class _Room:
    def __init__(self, tables: list[_Replaying], selector: selectors.BaseSelector) -> None:
        self._tables, self._selector = tables, selector
        for table in tables:
            self.watch(table.client.socket(), table.client.loop_read)

    def watch(self, connection: object, read: Callable[[], object]) -> None:
        assert isinstance(connection, socket.socket)
        self._selector.register(connection, selectors.EVENT_READ, read)

    def listen_until(self, moment: float) -> None:
        while True:
            for key, _ in self._selector.select(max(0, moment - time.time())):
                key.data()
            if time.time() >= moment:
                return

    def catch_up(self) -> None:
        deadline = time.time() + _PATIENCE_SECONDS
        while behind := [table for table in self._tables if table.held < table.played]:
            if time.time() > deadline:
                raise SystemExit(f"The hub has not caught up with {len(behind)} tables.")
            for table in behind:
                table.outbox.report(asks=True)
                table.client.loop_write()
            self.listen_until(time.time() + 1)

    def play(self, seconds: int) -> list[float]:
        """Gives how late each event was sent."""
        chance, began, lateness = random.Random(1), time.time(), []
        phases = sorted(chance.random() for _ in self._tables)
        for second in range(seconds):
            for table, phase in zip(self._tables, phases, strict=True):
                due = began + second + phase
                self.listen_until(due + PAUSE_SECONDS)  # as a running outbox does
                table.played += 1
                table.due[table.played] = due
                table.outbox.report()
                lateness.append(time.time() - due)
        return lateness


def measure(folder: Path, tables: int, screens: int, seconds: int, browser: bool = False) -> Json:
    events = min(tables, _MOST_BACKLOG) + seconds
    plays = [record_play(folder, game + 1, events) for game in range(min(tables, _GAMES))]
    Pins(folder / "hub").set("floor", _PIN)
    with ExitStack() as stack:
        broker = stack.enter_context(
            Mosquitto(folder, "allow_anonymous true\nset_tcp_nodelay true")
        )
        hub, idle = stack.enter_context(HubProcess(folder / "hub", broker)), Table(Settings())
        replaying = [_Replaying(n, plays[n % _GAMES], broker, idle) for n in range(tables)]
        room = _Room(replaying, stack.enter_context(selectors.DefaultSelector()))
        room.catch_up()
        page, cookie = _open_page(stack, hub.url) if browser else None, _sign_in(hub.url)
        streams = [_Screen(hub.url, cookie) for _ in range(screens)]
        for screen in streams:
            room.watch(stack.enter_context(screen.socket), screen.read)
        room.listen_until(time.time() + 1)
        cpu_before, idle_before = _usage(hub)[0], _idle_seconds()
        lateness = room.play(seconds)
        (cpu, memory), spare = _usage(hub), _idle_seconds() - idle_before
        room.catch_up()
        room.listen_until(time.time() + 1)
        painted = page.evaluate("painted") if page else None
        database = stack.enter_context(closing(sqlite3.connect(folder / "hub" / "floor.sqlite")))
        stored = database.execute("SELECT count(*) FROM records").fetchone()[0]
    delays = [delay for screen in streams for delay in _delays(screen.messages(), replaying)]
    return {
        "events": tables * seconds,
        "records_not_stored": sum(table.played for table in replaying) - stored,
        "to_screens": _spread(delays, tables * seconds * screens),
        "to_paint": painted and _spread(list(_delays(painted, replaying)), tables * seconds),
        "of_which_sending": _spread(lateness, tables * seconds),
        "hub_peak_mb": round(memory),
        "hub_cores": round((cpu - cpu_before) / seconds, 2),
        "idle_cores": round(spare / seconds, 2),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("--tables", 700), ("--screens", 40), ("--seconds", 60)):
        parser.add_argument(option, type=int, default=default)
    parser.add_argument("--browser", action="store_true")
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        print(json.dumps(measure(Path(scratch), **vars(parser.parse_args())), indent=2))
