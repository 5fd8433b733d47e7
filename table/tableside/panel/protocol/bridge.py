"""Keeping a connection to the panel, on a thread of its own, whatever happens to the port."""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol, Self

import serial

from tableside.panel.messages import Key, Lamps, Scan
from tableside.panel.ports import BAUD_RATES, PORT_ERRORS, open_port, set_baud_rate
from tableside.panel.protocol.frames import Frame, Parser, encode
from tableside.panel.protocol.link import BOOTLOADER_SECONDS, Connected, HostLink, PanelError

SILENT_SECONDS = 3.0
_RETRY_SECONDS = 0.5
_SECONDS_AT_A_RATE = 0.7  # long enough for two of a board's greetings
_MOST_READ = 4096
_NO_PORT = "No panel found. Check its USB cable, or name its port in the settings."

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Lost:
    """There is no panel for now. The bridge goes on looking."""

    why: str


PanelEvent = Connected | Lost | Key | Scan


class Listener(Protocol):
    """Called only on the bridge's thread. `lamps` is asked many times a second."""

    def hear(self, news: PanelEvent) -> None: ...
    def lamps(self) -> Lamps: ...


def _read(port: serial.Serial) -> bytes:
    """Wait briefly for a byte, then take all that has come. A socket only says if there is any."""
    data = port.read(1)
    while len(data) < _MOST_READ and (waiting := port.in_waiting):
        data += port.read(waiting)
    return data


def _try_next_rate(port: serial.Serial, seconds_open: float) -> None:
    """Until a sound frame is heard, the rates take turns. Changing one does not reset a board."""
    rate = BAUD_RATES[int(seconds_open / _SECONDS_AT_A_RATE) % len(BAUD_RATES)]
    if rate != port.baudrate:
        set_baud_rate(port, rate)


class Bridge:
    """Connects within its `with` block. `trace` gets each frame, and whether the host sent it."""

    def __init__(
        self,
        find_ports: Callable[[], list[str]],
        listener: Listener,
        trace: Callable[[Frame, bool], None] = lambda frame, sent: None,
    ) -> None:
        self._find_ports, self._listener, self._trace = find_ports, listener, trace
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="panel", daemon=True)
        self.port: str | None = None
        self.damaged_frames = 0

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._try_each_port()
            except Exception:  # the keypad must outlive any one fault of ours
                _log.exception("The panel's bridge failed; starting it again.")
            self._stopping.wait(_RETRY_SECONDS)

    def _try_each_port(self) -> None:
        reasons = []
        for name in self._find_ports():
            self.port = None
            try:
                # Closed before the next try: a port still held comes back under another name.
                with open_port(name) as port:
                    self._exchange_frames(name, port)
                return
            except PanelError as error:
                reasons.append(str(error))
            except PORT_ERRORS:
                reasons.append(
                    f"The panel on {name} was unplugged, or another program is reading it."
                )
            if self.port:
                reasons = reasons[-1:]
                break
        self.port = None
        self._listener.hear(Lost(reasons[0] if reasons else _NO_PORT))

    def _exchange_frames(self, name: str, port: serial.Serial) -> None:
        opened_at, rate_found = time.monotonic(), False
        link, parser = HostLink(opened_at), Parser()
        while not self._stopping.is_set():
            data, damaged = _read(port), parser.damaged
            now, news = time.monotonic(), []
            frames = parser.feed(data)
            for frame in frames:
                self._trace(frame, False)
                news += link.receive(frame, now)
            self.damaged_frames += (parser.damaged - damaged) * rate_found
            rate_found |= bool(frames)
            if not rate_found:
                _try_next_rate(port, now - opened_at)
            for each in news:
                self.port = name
                self._listener.hear(each)
            for frame in link.to_send(self._listener.lamps(), now):
                self._trace(frame, True)
                port.write(encode(frame))
            patience = SILENT_SECONDS + (0 if link.connected else BOOTLOADER_SECONDS)
            if now > link.heard_at + patience and not port.in_waiting:
                raise PanelError(
                    f"The panel on {name} has stopped answering. Check its cable and power."
                    if self.port
                    else f"No panel answers on {name}. Flash it with `make -C firmware flash`, "
                    "or name the right port."
                )
