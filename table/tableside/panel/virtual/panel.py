"""A panel made of software: the board's side of the protocol, behind a pseudo-terminal."""

import os
import select
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

from tableside.panel.messages import Key, Lamps, Status
from tableside.panel.protocol.frames import Parser, encode
from tableside.panel.virtual.board import VirtualBoard

_POLL_MILLISECONDS = 10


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
