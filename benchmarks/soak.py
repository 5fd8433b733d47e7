"""A night of play, accelerated: memory, threads and open files must stay flat. Linux only.

python benchmarks/soak.py [--hours 12] [--hands-an-hour 20]

The demo's three hands are decoded and read over and over, at 1080p and half its frame rate, with an
idle table between. Betting is keyed on the virtual panel through its serial port, tapped on a
screen, or left out. Screens hold streams open, and come and go. Every few rounds the camera and the
panel are away for a while.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import av

from tableside.common.types import Json
from tableside.models import DEMO_SETTINGS, DEMO_VIDEO

_STUD_FRAMES = 141 * 15
_EQUIPMENT = '\n[camera]\nsource = "0"\n\n[panel]\nport = "virtual"\n'
_HANDS_A_ROUND, _ROUNDS_A_FAULT = 3, 4
_STREAMS = ("api/stream", "api/stream", "api/floor/stream")
_PAGES = ("", "floor", "panel", "setup/frame.jpg", "api/history", "api/floor/hands")
_PANEL_KEYS = {"fold": "fold", "raise": "raise"}  # the key for calling does the rest
_PATIENCE_SECONDS = 60


class Use(NamedTuple):
    """A round's peak of memory, and what is held at its end. Libraries are not counted as held."""

    peak_megabytes: float
    megabytes: float
    threads: float
    files: float


_MOST_GROWTH = Use(peak_megabytes=10, megabytes=10, threads=1, files=1)


class Room:
    """The table's process, and its pages."""

    def __init__(self, table: "subprocess.Popen[str]") -> None:
        assert table.stdin
        assert table.stdout
        self._orders, self._answers, self._proc = table.stdin, table.stdout, f"/proc/{table.pid}"
        self._url, self._web = table.stdout.readline().split()[3], build_opener(ProxyHandler({}))
        self.seconds = 0.0
        self.counts: Counter[str] = Counter()

    def camera(self, order: str) -> bool:
        """Whether the recording has more to play."""
        print(order, file=self._orders, flush=True)
        seconds, state = self._answers.readline().split()
        self.seconds = float(seconds)
        return state == "playing"

    def fetch(self, path: str, body: Json | None = None) -> bytes:
        data = json.dumps(body).encode() if body else None
        request = Request(self._url + path, data, {"Content-Type": "application/json"})
        with self._web.open(request, timeout=_PATIENCE_SECONDS) as answer:
            return bytes(answer.read())

    def state(self, ready: Callable[[Json], object] = bool) -> Json:
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while not ready(state := json.loads(self.fetch("api/state"))):
            if time.monotonic() > deadline:
                raise SystemExit(f"The table is stuck at {self.seconds:.0f} s: {state}")
            time.sleep(0.005)
        return dict(state)

    def tap(self, state: Json, **command: Any) -> Json:
        self.counts["taps"] += 1
        stamp = {"id": uuid.uuid4().hex, "turn": state["turn"]}
        return dict(json.loads(self.fetch("api/command", command | stamp)))

    def panel(self, do: str, **control: Any) -> None:
        self.fetch("api/panel", {"do": do, **control})

    def press(self, state: Json, key: str) -> Json:
        self.counts["keys on the panel"] += 1
        self.panel("press", key=key)
        return self.state(lambda now: now["turn"] != state["turn"])

    def _follow(self, path: str, leave: threading.Event) -> None:
        with self._web.open(self._url + path, timeout=_PATIENCE_SECONDS) as stream:
            while not leave.is_set():
                self.counts["updates to screens"] += stream.readline().startswith(b"data:")

    @contextmanager
    def screens(self) -> Iterator[None]:
        leave = threading.Event()
        for path in _STREAMS:
            threading.Thread(target=self._follow, args=(path, leave), daemon=True).start()
        try:
            yield
        finally:
            leave.set()

    def use(self) -> Use:
        status = Path(self._proc, "status").read_text()
        Path(self._proc, "clear_refs").write_text("5")  # starts the next round's peak afresh
        peak, held, threads = (
            int(status.split(key)[1].split()[0]) for key in ("VmHWM:", "RssAnon:", "Threads:")
        )
        files = len(list(Path(self._proc, "fd").iterdir()))
        return Use(peak * 1024 / 1e6, held * 1024 / 1e6, threads, files)


def _write_quick_copy(path: Path) -> None:
    """Every other frame of the demo's stud hands, in the H.264 that is quickest to decode."""
    with av.open(str(DEMO_VIDEO), "r") as demo, av.open(str(path), "w") as clip:
        original = demo.streams.video[0]
        copy = clip.add_stream("libx264", original.average_rate, {"preset": "ultrafast"})
        copy.width, copy.height = original.width, original.height
        for frame in islice(demo.decode(original), 0, _STUD_FRAMES, 2):
            frame.pict_type = av.video.frame.PictureType.NONE
            clip.mux(copy.encode(frame))
        clip.mux(copy.encode())


def _bet(room: Room, state: Json, staying: set[str], *, on_panel: bool) -> None:
    """One bet, which those who are seen on the next street make or call."""
    has_bet = False
    while turn := state["betting"] and state["betting"]["turn"]:
        keys = {key["says"]: key for key in reversed(turn["keys"])}
        wanted = ["call", "check"] if has_bet else ["raise", "call"]
        wanted = wanted if str(turn["seat"]) in staying else ["check", "fold"]
        says = next(says for says in ("bring-in", *wanted) if says in keys)
        has_bet |= says == "raise"
        if on_panel:
            state = room.press(state, _PANEL_KEYS.get(says, "call"))
        else:
            amount = keys[says].get("amount")
            state = room.tap(state, type="act", seat=turn["seat"], says=says, amount=amount)


def _play_round(room: Room, first_round: list[Json]) -> list[Json]:
    """The recording once through, and its prompts. The first round shows who folds when."""
    prompts: list[Json] = []
    last = None
    while room.camera("play"):
        state = room.state()
        if (prompt := state["prompt"]) and last != (prompt["hand"], prompt["street"]):
            last = prompt["hand"], prompt["street"]
            prompts.append({key: prompt[key] for key in ("street", "kind", "seat", "boards")})
            following, way = first_round[len(prompts) :][:1], prompt["hand"] % 4
            if way and following and following[0]["street"] > prompt["street"]:
                _bet(room, state, set(following[0]["boards"]), on_panel=way != 2)
    return prompts


def _rest(room: Room, until: float, *, with_faults: bool) -> None:
    for page in _PAGES:
        room.fetch(page)
    room.panel("push", seat=3, tag="5")
    if with_faults:
        room.counts["outages of camera and panel"] += 1
        room.tap(room.state(), type="call-floor")
        room.panel("unplug")
        room.camera(f"out {max(2, round(until - room.seconds) // 2)}")
        room.state(lambda now: now["camera"] == "stale" and not now["panel"]["connected"])
        room.panel("plug")
    room.camera(f"idle {max(2, round(until - room.seconds))}")
    room.panel("clear")
    room.state(lambda now: now["camera"] == "on" and now["panel"]["connected"])


def _rulings(prompts: list[Json]) -> list[object]:
    return [(prompt["street"], prompt["kind"], prompt["seat"]) for prompt in prompts]


def _soak(room: Room, hours: float, hands_an_hour: int) -> tuple[list[Use], int]:
    """What the table used after each round, and how many rounds were not ruled as the first."""
    first_round: list[Json] = []
    uses, unlike = list[Use](), 0
    while room.seconds < 3600 * hours - 1 or len(uses) < 4:
        with room.screens():
            prompts = _play_round(room, first_round)
            until = (len(uses) + 1) * _HANDS_A_ROUND * 3600 / hands_an_hour
            _rest(room, until, with_faults=len(uses) % _ROUNDS_A_FAULT == 1)
            uses.append(use := room.use())
        first_round = first_round or prompts
        if not prompts or _rulings(prompts) != _rulings(first_round):
            unlike += 1
            print(f"Ruled {_rulings(prompts)}, not {_rulings(first_round)}", file=sys.stderr)
        room.counts["prompts"] += len(prompts)
        print(
            f"{room.seconds / 3600:5.2f} h: {use.megabytes:.0f} MB, "
            f"{use.peak_megabytes:.0f} at the peak, {use.threads} threads, {use.files} files",
            file=sys.stderr,
        )
    return uses, unlike


def _is_flat(uses: list[Use]) -> bool:
    """The first quarter is for warming up. The second is compared with the last."""
    quarter, flat = len(uses) // 4, True
    for name, values, most in zip(Use._fields, zip(*uses, strict=True), _MOST_GROWTH, strict=True):
        early, late = median(values[quarter : 2 * quarter]), median(values[-quarter:])
        print(f"{name}: {early:.0f} early, {late:.0f} late, {max(values):.0f} at most")
        flat &= late - early <= most
    return flat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hours", type=float, default=12)
    parser.add_argument("--hands-an-hour", type=int, default=20)
    options, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tableside-") as folder:
        stud_alone = DEMO_SETTINGS.read_text().replace(', "holdem"', "")
        (config := Path(folder) / "table.toml").write_text(stud_alone + _EQUIPMENT)
        _write_quick_copy(clip := Path(folder) / "hands.mp4")
        script = Path(__file__).with_name("soak_table.py")
        command = [sys.executable, *map(str, (script, config, clip))]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as table:
            try:
                room = Room(table)
                uses, unlike = _soak(room, options.hours, options.hands_an_hour)
                state = room.state()
            finally:
                table.kill()
    print(f"{room.seconds / 3600:.1f} hours in {time.monotonic() - began:.0f} s")
    print(f"{state['hand'] - 1} hands, " + ", ".join(f"{n} {k}" for k, n in room.counts.items()))
    print(f"{unlike} of {len(uses)} rounds were ruled otherwise than the first")
    # Accuracy has its own benchmark, but a table that has stopped working proves nothing here.
    passed = _is_flat(uses) and unlike < len(uses) / 2 and state["recording"]
    print("Flat." if passed else "FAILED.")
    raise SystemExit(not passed)


if __name__ == "__main__":
    main()
