"""A panel made of software: the board's side of the protocol, behind a pseudo-terminal."""

import os
import select
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from tableside.panel.channel import Receiver, Sender, acknowledgement
from tableside.panel.frames import NO_SESSION, VERSION, Frame, Kind, Parser, encode
from tableside.panel.messages import MOST_TAGS, Key, Lamps, Scan, Status
from tableside.rules.games import SEATS

_HELLO_SECONDS = 0.25
_HOST_SILENT_SECONDS = 5.0
_SWEEP_SECONDS = 0.05
_REPEATS = 3
_POLL_MILLISECONDS = 10
_MOST_KEYS_WAITING = 64


class VirtualBoard:
    """What the firmware does, with no port or clock of its own."""

    def __init__(self) -> None:
        self.tags: dict[int, frozenset[str]] = dict.fromkeys(SEATS, frozenset())
        self.faults: dict[int, Status] = {}
        self.reset()

    def reset(self, session: int = NO_SESSION) -> None:
        self.session, self.lamps = session, Lamps()
        self._keys, self._scans = Sender(session, Kind.KEY), Sender(session, Kind.SCAN)
        self._lamps = Receiver()
        self._reported: dict[int, tuple[Scan, int]] = {}
        self._replies: list[Frame] = []
        self._heard_at = self._next_hello = self._next_sweep = 0.0

    @property
    def keys_waiting(self) -> int:
        return len(self._keys.waiting)

    def press(self, key: Key) -> None:
        self._keys.waiting.append(key.pack())
        if self.keys_waiting > _MOST_KEYS_WAITING:
            self.reset()

    def receive(self, frame: Frame, now: float) -> None:
        if frame.version != VERSION or frame.session == NO_SESSION:
            return
        if frame.kind == Kind.CONNECT and frame.session != self.session:
            self.reset(frame.session)
        if frame.session != self.session:
            return
        self._heard_at = now
        if frame.kind == Kind.CONNECT:
            self._replies.append(acknowledgement(frame))
        elif frame.kind == Kind.ACK:
            self._keys.take_ack(frame)
            self._scans.take_ack(frame)
        elif frame.kind == Kind.LAMPS and (lamps := Lamps.unpack(frame.payload)):
            new, replies = self._lamps.take(frame)
            self._replies += replies
            self.lamps = lamps if new else self.lamps

    def _scan(self, seat: int) -> Scan:
        tags = self.tags[seat]
        status = self.faults.get(seat, Status(len(tags) > MOST_TAGS))
        readable = status in (Status.COMPLETE, Status.INCOMPLETE)
        return Scan(seat, status, frozenset(sorted(tags)[: MOST_TAGS * readable]))

    def _sweep(self) -> None:
        for scan in map(self._scan, SEATS):
            last, times = self._reported.get(scan.seat, (None, 0))
            times = times + 1 if scan == last else 1
            self._reported[scan.seat] = scan, times
            self._scans.waiting.extend(scan.pack() if times <= _REPEATS else ())

    def to_send(self, now: float) -> list[Frame]:
        if self.session and now > self._heard_at + _HOST_SILENT_SECONDS:
            self.reset()
        if not self.session:
            if now < self._next_hello:
                return []
            self._next_hello = now + _HELLO_SECONDS
            return [Frame(NO_SESSION, Kind.HELLO, payload=b"\0")]
        if now >= self._next_sweep and not self._scans.waiting:
            self._next_sweep = now + _SWEEP_SECONDS
            self._sweep()
        replies, self._replies = self._replies, []
        return replies + self._keys.due(now) + self._scans.due(now)


class VirtualPanel:
    """A context manager, safe to call from any thread. Like a Mega, it resets when opened."""

    def __init__(self) -> None:
        self._board, self._parser = VirtualBoard(), Parser()
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="virtual panel", daemon=True)
        self._master: int | None = None
        self._open_at_host = False
        self.port: str | None = None

    def __enter__(self) -> Self:
        self.plug()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.unplug()

    def ports(self) -> list[str]:
        port = self.port
        return [port] if port else []

    @property
    def lamps(self) -> Lamps:
        return self._board.lamps

    @property
    def faults(self) -> dict[int, Status]:
        with self._lock:
            return dict(self._board.faults)

    def tags_at(self, seat: int) -> frozenset[str]:
        return self._board.tags[seat]

    def press(self, name: str, *, hold: bool = False) -> None:
        with self._lock:
            self._board.press(Key(name))
            if hold:
                self._board.press(Key(name, held=True))

    def place(self, seat: int, tags: Iterable[str]) -> None:
        """These tags, and no others, now lie on the seat's reader."""
        with self._lock:
            self._board.tags[seat] = frozenset(tags)

    def break_reader(self, seat: int, status: Status | None) -> None:
        """The reader reports this status until it is mended with None."""
        with self._lock:
            self._board.faults.pop(seat, None)
            self._board.faults |= {seat: status} if status else {}

    def reset(self) -> None:
        with self._lock:
            self._board.reset()

    def unplug(self) -> None:
        with self._lock:
            if self._master is not None:
                os.close(self._master)
            self._master, self.port, self._open_at_host = None, None, False
            self._board.reset()

    def plug(self) -> None:
        import tty  # Windows has none, and must still be able to run a real panel

        with self._lock:
            if self._master is None:
                self._master, slave = os.openpty()
                os.set_blocking(self._master, False)
                tty.setraw(slave)
                self.port = os.ttyname(slave)
                os.close(slave)

    def _run(self) -> None:
        while not self._stopping.is_set():
            master, waiter = self._master, select.poll()
            if master is not None and self._open_at_host:
                waiter.register(master, select.POLLIN)
            waiter.poll(_POLL_MILLISECONDS)
            with self._lock:
                if self._master is not None:
                    self._serve(self._master)

    def _serve(self, master: int) -> None:
        try:
            data = os.read(master, 4096)
        except BlockingIOError:
            data = b""
        except OSError:  # no one has the other end open
            self._open_at_host = False
            self._board.reset()
            return
        self._open_at_host, now = True, time.monotonic()
        for frame in self._parser.feed(data):
            self._board.receive(frame, now)
        # What a host is too slow to take is lost, as on the real board.
        with suppress(OSError):
            os.write(master, b"".join(map(encode, self._board.to_send(now))))
