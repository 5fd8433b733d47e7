"""The real .hex under simavr, worked from Python in the same way as the virtual panel."""

import json
import subprocess
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Self

from tableside.common.types import Json
from tableside.panel.messages import KEYS
from tableside.rules.games import SEATS

FIRMWARE = Path(__file__).parents[1]
BUILD = FIRMWARE / "build"

_TAP_MS, _HOLD_MS = 30, 800


def build(*targets: str) -> None:
    subprocess.run(["make", "--silent", "-C", FIRMWARE, *targets], check=True)


class EmulatedPanel:
    """A context manager. It raises RuntimeError if the firmware breaks a rule of the hardware."""

    def __init__(self, firmware: Path = BUILD / "panel.hex") -> None:
        self._firmware = firmware
        self._lock = threading.Lock()
        self._tags: dict[int, frozenset[str]] = dict.fromkeys(SEATS, frozenset())

    def __enter__(self) -> Self:
        self._process = subprocess.Popen(
            [BUILD / "emulator", self._firmware],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.returncode is None:
            self._end()

    def _end(self) -> None:
        _, complaint = self._process.communicate()
        if self._process.returncode:
            raise RuntimeError(f"The emulator stopped. {complaint}")

    def command(self, line: str = "status") -> Json:
        """One of firmware/README.md's commands. Each gives the status."""
        assert self._process.stdin
        assert self._process.stdout
        with self._lock:
            if self._process.poll() is None:
                print(line, file=self._process.stdin, flush=True)
            if not (reply := self._process.stdout.readline()):
                self._end()
        status: Json = json.loads(reply)
        if "error" in status:
            raise ValueError(f"{line!r} is {status['error']}")
        return status

    def ports(self) -> list[str]:
        port = self.command()["port"]
        return [port] if port else []

    @property
    def lit(self) -> set[int]:
        """The lamps that are on at this instant."""
        lamps = self.command()["lamps"]
        return {seat for seat in SEATS if lamps >> (seat - 1) & 1}

    def hold_down(self, names: Iterable[str], milliseconds: int) -> None:
        self.command(f"press {sum(1 << KEYS.index(name) for name in names):x} {milliseconds}")

    def press(self, name: str, *, hold: bool = False) -> None:
        self.hold_down([name], _HOLD_MS if hold else _TAP_MS)

    def tags_at(self, seat: int) -> frozenset[str]:
        return self._tags[seat]

    def place(self, seat: int, tags: Iterable[str]) -> None:
        self._tags[seat] = frozenset(tags)
        self.command(f"tags {seat} {' '.join(sorted(self._tags[seat]))}")

    def fault(self, seat: int, name: str) -> None:
        self.command(f"fault {seat} {name}")

    def set_radio(self, seat: int, *, gap: int = 0, ghosts: int = 0, blanks: int = 0) -> None:
        """Make the seat's radio imperfect, as firmware/README.md describes under `radio`."""
        self.command(f"radio {seat} {gap} {ghosts} {blanks}")

    def reader(self, seat: int) -> Json:
        status: Json = self.command()["readers"][seat - 1]
        return status

    def reset(self) -> None:
        self.command("reset")

    def unplug(self) -> None:
        self.command("unplug")

    def plug(self) -> None:
        self.command("plug")
