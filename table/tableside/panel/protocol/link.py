"""The host's side of docs/programmers/serial.md, with no port or clock of its own."""

import secrets
from dataclasses import dataclass

from tableside.panel.messages import Key, Lamps, Scan, ScanJoiner
from tableside.panel.protocol.channel import Receiver, Sender
from tableside.panel.protocol.frames import NO_SESSION, VERSION, Frame, Kind

BOOTLOADER_SECONDS = 2.0
_HEARTBEAT_SECONDS = 0.5
_WATCHDOG_RESET = 0x08
_SESSIONS = 0xFFFF


class PanelError(Exception):
    """The panel or its chip list cannot be used. The message gives the cause and the remedy."""


@dataclass(frozen=True, slots=True)
class Connected:
    """A session has begun. All that was known of the readers is out of date."""

    after_watchdog: bool = False


class HostLink:
    """The protocol's state while a port is open. It is silent until the bootloader has run."""

    def __init__(self, now: float) -> None:
        self.connected = False
        self.heard_at = now
        self._opened_at = now
        self._session = NO_SESSION
        self._replies: list[Frame] = []

    def _begin_session(self, *, after_watchdog: bool) -> None:
        # Never zero, and never the last one's, whose frames may still be on their way.
        self._session = (self._session + secrets.randbelow(_SESSIONS - 1)) % _SESSIONS + 1
        self.connected, self._greeting = False, Connected(after_watchdog)
        self._connect = Sender(self._session, Kind.CONNECT)
        self._connect.waiting.append(b"")
        self._lamps = Sender(self._session, Kind.LAMPS)
        self._lamps_sent: tuple[Lamps, float] | None = None
        self._keys, self._scans, self._joiner = Receiver(), Receiver(), ScanJoiner()

    def receive(self, frame: Frame, now: float) -> list[Connected | Key | Scan]:
        if frame.version != VERSION:
            if frame.kind == Kind.HELLO:
                raise PanelError(
                    f"The panel speaks protocol {frame.version}, and this Tableside {VERSION}. "
                    "Flash this version's firmware with `make -C firmware flash`."
                )
            return []
        if frame.kind == Kind.HELLO and (self.connected or self._session == NO_SESSION):
            self._begin_session(after_watchdog=any(b & _WATCHDOG_RESET for b in frame.payload[:1]))
            self.heard_at = now
        if frame.session != self._session or self._session == NO_SESSION:
            return []
        news: list[Connected | Key | Scan] = [] if self.connected else [self._greeting]
        self.connected, self.heard_at = True, now
        message = self._take(frame)
        return [*news, message] if message else news

    def _take(self, frame: Frame) -> Key | Scan | None:
        if frame.kind == Kind.ACK:
            self._lamps.take_ack(frame)
        if frame.kind not in (Kind.KEY, Kind.SCAN):
            return None
        is_key = frame.kind == Kind.KEY
        new, replies = (self._keys if is_key else self._scans).take(frame)
        self._replies += replies
        if not new:
            return None
        return Key.unpack(frame.payload) if is_key else self._joiner.add(frame.payload)

    def to_send(self, lamps: Lamps, now: float) -> list[Frame]:
        if self._session == NO_SESSION:
            if now < self._opened_at + BOOTLOADER_SECONDS:
                return []
            self._begin_session(after_watchdog=False)
        if not self.connected:
            return self._connect.due(now)
        # The lamps are sent even unchanged, so that each side knows the other is there.
        last = self._lamps_sent
        if not self._lamps.waiting and (
            last is None or last[0] != lamps or now >= last[1] + _HEARTBEAT_SECONDS
        ):
            self._lamps.waiting.append(lamps.pack())
            self._lamps_sent = lamps, now
        replies, self._replies = self._replies, []
        return replies + self._lamps.due(now)
