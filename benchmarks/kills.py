"""Kill a real table with SIGKILL at random moments in play, and check what comes back.

python -m benchmarks.kills --kills 200 --tables 2

A second table, in this process and never killed, takes the same taps. After each restart the tap
that was in flight is sent again, and the two must then show the same hand.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tableside.common.types import Json
from tableside.journal.verify import verify_journal
from tableside.journal.writer import JournalReader
from tableside.live.table import Table
from tableside.play.events import COMMANDS
from tableside.play.taps import RefusedError
from tableside.settings.file import load_settings

TABLESIDE = str(Path(sys.executable).with_name("tableside"))
SETTINGS = """\
game = "8-game"
hands_per_game = 1
stakes = { ante = 1, bring_in = 2, small_bet = 6, big_bet = 12 }
players = { 1 = 9000, 2 = 9000, 4 = 9000, 6 = 9000 }
"""
_COMPARED = ("hand", "game", "turn", "seats", "board", "betting", "result", "paused", "recording")
_MOST_PLAY_SECONDS, _MOST_RESTART_SECONDS = 0.3, 5


def start_table(config: Path, **options: Any) -> "subprocess.Popen[str]":
    command = [TABLESIDE, "run", "--config", str(config), "--port", "0", "--no-browser"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options)


def address_of(table: "subprocess.Popen[str]") -> str:
    assert table.stdout
    return table.stdout.readline().split()[3]


def call(address: str, tap: Json | None = None) -> Json:
    """Send a tap, or none, and give the dealer's view."""
    path, body = ("api/command", json.dumps(tap).encode()) if tap else ("api/state", None)
    request = Request(address + path, body, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as answer:
        view: Json = json.load(answer)
        return view


def next_tap(view: Json, chance: random.Random) -> Json:
    """One of the keys that the screen shows."""
    betting = view["betting"] or {}
    fields: Json = {"type": "next-hand"}
    if view["can_undo"] and betting.get("tracked") and chance.random() < 0.08:
        fields = {"type": "undo"}
    elif view["name_opener"]:
        fields = {"type": "opener", "seat": chance.choice(view["name_opener"]["seats"])}
    elif betting.get("award"):
        fields = {"type": "award", "high": [chance.choice(betting["award"]["seats"])]}
    elif turn := betting.get("turn"):
        keys = [key for key in turn["keys"] if "asks" not in key and "All-in" not in key["label"]]
        key = chance.choice(keys[:3] or turn["keys"])
        fields = {name: key[name] for name in key if name not in ("label", "asks")}
        fields |= {"seat": turn["seat"]} | ({"amount": 9900} if "asks" in key else {})
    return {"id": uuid.UUID(int=chance.getrandbits(128)).hex, "turn": view["turn"]} | fields


class Trial:
    def __init__(self, folder: Path, seed: int) -> None:
        self._config, self._chance = folder / "table.toml", random.Random(seed)
        self._config.write_text(SETTINGS)
        self._journal = JournalReader(folder / "table-data")
        self._twin = Table(load_settings(self._config))
        self._in_flight: Json | None = None
        self.acknowledged: list[str] = []
        self.restart_seconds: list[float] = []
        self.faults: list[str] = []

    def _count(self, tap: Json) -> None:
        try:
            self._twin.submit(COMMANDS.validate_python(tap))
        except RefusedError as error:
            self.faults.append(f"{tap} was taken, but the twin says: {error}")
        self.acknowledged.append(tap["id"])
        self._in_flight = None

    def _play(self, address: str, view: Json) -> None:
        """Until the table stops answering."""
        try:
            while True:
                self._in_flight = tap = next_tap(view, self._chance)
                view = call(address, tap)
                self._count(tap)
        except HTTPError as error:
            self.faults.append(f"{self._in_flight} was answered with {error.code}")
        except (OSError, HTTPException, ValueError):
            pass

    def _catch_up(self, address: str) -> Json:
        if tap := self._in_flight:
            with suppress(HTTPError):  # it was stored, and only the answer was lost
                call(address, tap)
            self._count(tap)
        view, expected = call(address), json.loads(json.dumps(self._twin.view()))
        if differing := [key for key in _COMPARED if view[key] != expected[key]]:
            self.faults.append(f"{differing} differ in hand {expected['hand']}")
        return view

    def live_once(self, *, plays: bool = True) -> None:
        began = time.monotonic()
        with start_table(self._config) as table:
            try:
                call(address := address_of(table))
                self.restart_seconds.append(time.monotonic() - began)
                view = self._catch_up(address)
                if plays:
                    threading.Timer(self._chance.uniform(0, _MOST_PLAY_SECONDS), table.kill).start()
                    self._play(address, view)
            finally:
                table.kill()

    def run(self, kills: int) -> "Trial":
        for _ in range(kills):
            self.live_once()
        self.live_once(plays=False)
        events = (record["event"] for record in self._journal.records_after(0, sys.maxsize))
        if [event["id"] for event in events if "id" in event] != self.acknowledged:
            self.faults.append("the journal does not hold each acknowledged tap once, in order")
        self.faults += [problem.message for problem in verify_journal(self._journal.path).problems]
        return self

    @property
    def hands(self) -> int:
        return self._twin.hand.number


def _trial(seed: int, kills: int) -> Trial:
    with tempfile.TemporaryDirectory(prefix="tableside-") as scratch:
        return Trial(Path(scratch), seed).run(kills)


def main(kills: int, tables: int) -> None:
    shares = [len(range(table, kills, tables)) for table in range(tables)]
    with ThreadPoolExecutor(tables) as pool:
        trials = list(pool.map(_trial, range(tables), shares))
    seconds = [each for trial in trials for each in trial.restart_seconds[1:]]
    faults = [fault for trial in trials for fault in trial.faults]
    figures = {
        "kills": len(seconds),
        "taps": sum(len(trial.acknowledged) for trial in trials),
        "hands": sum(trial.hands for trial in trials),
        "median_restart_s": round(statistics.median(seconds), 2),
        "slowest_restart_s": round(max(seconds), 2),
        "faults": faults,
    }
    print(json.dumps(figures))
    sys.exit(1 if faults or max(seconds) > _MOST_RESTART_SECONDS else 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--tables", type=int, default=1, help="how many to run at once")
    arguments = parser.parse_args()
    main(arguments.kills, arguments.tables)
