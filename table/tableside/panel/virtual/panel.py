"""A virtual board on a thread of its own, with a cable that can be pulled."""

import selectors
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self

from tableside.panel.messages import Key, Lamps, Status
from tableside.panel.protocol.frames import Parser, encode
from tableside.panel.virtual.board import VirtualBoard
from tableside.panel.virtual.cables import Cable, LoopbackSocket

_POLL_SECONDS = 0.01


class VirtualPanel:
    """A context manager, safe to call from any thread. Like a Mega, it resets when opened."""

    def __init__(self, new_cable: Callable[[], Cable] = LoopbackSocket) -> None:
        self._board, self._parser = VirtualBoard(), Parser()
        self._lock, self._stopping = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run, name="virtual panel", daemon=True)
        self._new_cable = new_cable
        self._cable: Cable | None = None

    def __enter__(self) -> Self:
        self.plug()
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        self._thread.join()
        self.unplug()

    @property
    def port(self) -> str | None:
        cable = self._cable
        return cable.port if cable else None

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
            if self._cable:
                self._cable.close()
            self._cable = None
            self._board.reset()

    def plug(self) -> None:
        with self._lock:
            self._cable = self._cable or self._new_cable()

    def _wait_for_input(self) -> None:
        with self._lock:
            descriptors = self._cable.to_watch() if self._cable else []
        if not descriptors:
            self._stopping.wait(_POLL_SECONDS)
            return
        # The cable may be pulled meanwhile, which closes its descriptors.
        with selectors.DefaultSelector() as selector, suppress(OSError):
            for descriptor in descriptors:
                selector.register(descriptor, selectors.EVENT_READ)
            selector.select(_POLL_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._wait_for_input()
            with self._lock:
                if self._cable:
                    self._serve(self._cable)

    def _serve(self, cable: Cable) -> None:
        data, now = cable.read(), time.monotonic()
        if data is None:
            self._board.reset()
            return
        for frame in self._parser.feed(data):
            self._board.receive(frame, now)
        cable.write(b"".join(map(encode, self._board.to_send(now))))
