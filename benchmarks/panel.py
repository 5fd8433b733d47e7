"""The firmware's size, and its speed in emulated time, which the machine's load does not change.

python -m benchmarks.panel --presses 100

A key is timed from the first touch of its contacts, which bounce for 5 ms, until the last bit of
its frame has left the UART. Every reader holds the same number of tags, and is being swept.
"""

import argparse
import random
import subprocess
import time
from collections.abc import Callable

from firmware.emulator.driver import BUILD, EmulatedPanel, build
from tableside.common.types import Json
from tableside.panel.messages import KEYS, Key, Lamps
from tableside.panel.protocol.bridge import Bridge, PanelEvent
from tableside.rules.games import SEATS

_FLASH_BYTES, _RAM_BYTES = 256 * 1024, 8 * 1024
_REST_US = 60_000  # between presses, for the acknowledgement
_PATIENCE_SECONDS = 120


class _KeyCounter:
    keys = 0

    def hear(self, news: PanelEvent) -> None:
        self.keys += isinstance(news, Key)

    def lamps(self) -> Lamps:
        return Lamps()


def _wait_for(panel: EmulatedPanel, ready: Callable[[Json], object]) -> Json:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not ready(status := panel.command()):
        if time.monotonic() > deadline:
            raise SystemExit("The emulated panel has stopped.")
        time.sleep(0.01)
    return status


def _press(panel: EmulatedPanel, host: _KeyCounter, key: str) -> None:
    before = host.keys
    panel.press(key)
    heard_at = _wait_for(panel, lambda _: host.keys > before)["us"]
    _wait_for(panel, lambda status: status["us"] > heard_at + _REST_US)


def measure(tags: int, presses: int) -> Json:
    chance, host = random.Random(tags), _KeyCounter()
    with EmulatedPanel() as panel:
        for seat in SEATS:
            panel.place(seat, (f"E00401{n:010X}" for n in chance.sample(range(16**10), tags)))
        with Bridge(panel.ports, host):
            _wait_for(panel, lambda status: status["readers"][0]["scans"])
            for key in chance.choices(KEYS, k=presses):
                _press(panel, host, key)
            return _wait_for(panel, lambda status: status["readers"][-1]["scans"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--presses", type=int, default=100, help="for each number of tags")
    presses = parser.parse_args().presses
    build("emulator")
    print("| Tags a seat | Ten scans, ms | Key to frame, mean ms | Worst ms | Keys timed |")
    print("|---|---|---|---|---|")
    most_ram = 0
    for tags in (0, 1, 5, 10, 30):
        status = measure(tags, presses)
        sweep = sum(reader["scan_us"] for reader in status["readers"]) / 1000
        timed, most_ram = status["keys_timed"], max(most_ram, status["ram"])
        mean, worst = status["key_total_us"] / timed / 1000, status["key_worst_us"] / 1000
        print(f"| {tags} | {sweep:.0f} | {mean:.1f} | {worst:.1f} | {timed} |", flush=True)
    sizes = subprocess.check_output(["avr-size", BUILD / "panel.elf"], text=True)
    code, data, zeroed = map(int, sizes.splitlines()[1].split()[:3])
    print(f"\nFlash: {code + data:,} of {_FLASH_BYTES:,} bytes.")
    print(f"RAM: {data + zeroed:,} static, {most_ram:,} with the stack, of {_RAM_BYTES:,} bytes.")


if __name__ == "__main__":
    main()
