"""The two ways for a host to reach a virtual panel. pyserial opens either by its `port`."""

import os
import socket
from contextlib import suppress
from typing import Protocol

_MOST_READ = 4096


class Cable(Protocol):
    """The board's end. No call waits, and what a host is too slow to take is lost."""

    port: str

    def to_watch(self) -> list[int]:
        """The descriptors that become readable when there is something to read."""

    def read(self) -> bytes | None:
        """What the host has sent, or None while no host has the port open."""

    def write(self, data: bytes) -> None: ...
    def close(self) -> None: ...


class LoopbackSocket:
    """A TCP port on this computer, which every system has. It takes one host at a time."""

    def __init__(self) -> None:
        self._server = socket.create_server(("127.0.0.1", 0))
        self._server.setblocking(False)
        self._host: socket.socket | None = None
        self.port = f"socket://127.0.0.1:{self._server.getsockname()[1]}"

    def to_watch(self) -> list[int]:
        return [each.fileno() for each in (self._server, self._host) if each]

    def _accept(self) -> None:
        with suppress(OSError):
            caller, _ = self._server.accept()
            if self._host:
                caller.close()
                return
            caller.setblocking(False)
            caller.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._host = caller

    def read(self) -> bytes | None:
        self._accept()
        if self._host is None:
            return None
        try:
            if data := self._host.recv(_MOST_READ):
                return data
        except BlockingIOError:
            return b""
        except OSError:
            pass
        self._host.close()
        self._host = None
        return None

    def write(self, data: bytes) -> None:
        if self._host:
            with suppress(OSError):
                self._host.send(data)

    def close(self) -> None:
        self._server.close()
        if self._host:
            self._host.close()


class PseudoTerminal:
    """A device file that any serial program can open. Only Linux's take the panel's baud rate."""

    def __init__(self) -> None:
        import tty  # Windows has no such module

        self._master, slave = os.openpty()
        os.set_blocking(self._master, False)
        tty.setraw(slave)
        self.port, self._open_at_host = os.ttyname(slave), False
        os.close(slave)

    def to_watch(self) -> list[int]:
        # With no host, the descriptor is always readable.
        return [self._master] * self._open_at_host

    def read(self) -> bytes | None:
        self._open_at_host = True
        try:
            return os.read(self._master, _MOST_READ)
        except BlockingIOError:
            return b""
        except OSError:
            self._open_at_host = False
            return None

    def write(self, data: bytes) -> None:
        with suppress(OSError):
            os.write(self._master, data)

    def close(self) -> None:
        os.close(self._master)
