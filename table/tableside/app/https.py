"""The HTTPS server for phones and tablets, which runs beside the plain one once it is opened."""

import json
import logging
import socket
import ssl
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any
from weakref import WeakSet

from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from tableside.app.certificates import fingerprint, names_in, own_certificate
from tableside.app.listening import (
    EVERY_ADDRESS,
    Address,
    bind,
    network_addresses,
    new_server,
    url_of,
)
from tableside.common.errors import InputError
from tableside.common.saving import save

_PORT_OFFSET = 443  # so that 8000 goes with 8443

_log = logging.getLogger(__name__)


class _Adapter(BuiltinSSLAdapter):
    """Leaves the handshake to `_Connection`.

    cheroot would shake hands on its one accepting thread, where a phone that went out of range
    would hold up every other device.
    """

    def __init__(self, certificate: Path, key: Path) -> None:
        # With no password given, OpenSSL would ask for one on the terminal.
        super().__init__(str(certificate), str(key), private_key_password="")
        self._sockets: WeakSet[ssl.SSLSocket] = WeakSet()
        self._lock = threading.Lock()

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        with self._lock:
            self._sockets.add(wrapped)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}

    def hang_up(self) -> None:
        """End every connection. cheroot would wait for ever for a tablet's open stream."""
        with self._lock:
            for each in self._sockets:
                with suppress(OSError):  # SSLSocket's own method would drop the encryption first
                    socket.socket.shutdown(each, socket.SHUT_RDWR)


class _Connection(HTTPConnection):
    def communicate(self) -> bool:
        try:
            self.socket.do_handshake()  # it does nothing once it has been done
        except OSError:  # as whenever a browser warns of the certificate
            return False
        return bool(super().communicate())  # type: ignore[no-untyped-call]


def _log_quietly(message: str = "", *_: Any, **__: Any) -> None:
    """A device that drops its connection is nothing to print."""
    _log.debug("%s", message)


class HttpsServer:
    """Once opened, it opens again at each start, on the same port, until it is closed.

    `https.json` in the data folder holds that port.
    """

    def __init__(self, app: Flask, address: Address, data: Path, streams: int) -> None:
        self._app, self._address, self._data, self._streams = app, address, data, streams
        self._memory = data / "https.json"
        self._server: wsgi.Server | None = None
        self._lock = threading.Lock()
        self.fingerprint: str | None = None

    def _ip_addresses(self) -> list[str]:
        host = self._address.https_host
        return network_addresses() if host in EVERY_ADDRESS else [host]

    @property
    def urls(self) -> list[str]:
        """Where devices can reach it, the likeliest first. There are none while it is closed."""
        if (server := self._server) is None:
            return []
        names: list[str] = []
        if certificate := self._address.certificate:  # it is good only under its own names
            names = names_in(certificate) or list(self._address.names[1:])
        hosts = dict.fromkeys([*names, *self._ip_addresses()])
        return [url_of("https", host, int(server.bind_addr[1])) for host in hosts]

    def _remembered_port(self) -> int | None:
        with suppress(OSError, ValueError, TypeError, KeyError):
            return int(json.loads(self._memory.read_bytes())["port"]) % 2**16
        return None

    def _port(self) -> int:
        if self._address.https_port is not None:
            return self._address.https_port
        plain = self._address.port
        return self._remembered_port() or (plain and min(plain + _PORT_OFFSET, 2**16 - 1))

    def _adapter(self, certificate: Path) -> _Adapter:
        key = self._address.key or certificate
        try:
            return _Adapter(certificate, key)
        except OSError as error:
            raise InputError(
                f"{key} cannot be read as the private key of {certificate}. "
                "Name a PEM file with no password, with --key."
            ) from error

    def _start(self) -> int:
        self._data.mkdir(parents=True, exist_ok=True)
        host, port = self._address.https_host, self._port()
        certificate = self._address.certificate or own_certificate(self._data, self._ip_addresses())
        server = new_server(self._app, host, port, self._streams)
        printed = fingerprint(certificate)
        server.ssl_adapter, server.ConnectionClass = self._adapter(certificate), _Connection
        server.error_log = _log_quietly  # type: ignore[method-assign, assignment]
        try:
            port = bind(server)
        except OSError as error:
            raise InputError(
                f"Cannot listen for HTTPS on {host}, port {port}: it is in use, or not an address "
                "of this computer. Choose another with --https-port or --host."
            ) from error
        threading.Thread(target=server.serve, name="https", daemon=True).start()
        self._server, self.fingerprint = server, printed
        return port

    def start_if_wanted(self) -> None:
        """At a start. A flag that asks for HTTPS must be met, but a table plays on without it."""
        if self._address.https_port is not None or self._address.certificate:
            self._start()
        elif self._remembered_port():
            try:
                self._start()
            except InputError as error:
                _log.warning("%s Phones and tablets cannot connect.", error)

    def open(self) -> None:
        with self._lock:
            if self._server is None:
                port = self._start()
                try:
                    save(self._memory, json.dumps({"format": 1, "port": port}).encode())
                except OSError as error:
                    _log.warning("%s cannot be saved (%s).", self._memory, error.strerror)
        if not self.urls:
            raise InputError("This computer is on no network. Join the Wi-Fi that the device uses.")

    def stop(self) -> None:
        with self._lock:
            server, self._server, self.fingerprint = self._server, None, None
        if server:
            assert isinstance(server.ssl_adapter, _Adapter)
            server.ssl_adapter.hang_up()
            server.stop()

    def close(self) -> None:
        """Stop, and stay closed at later starts."""
        self.stop()
        try:
            self._memory.unlink(missing_ok=True)
        except OSError as error:
            raise InputError(f"{self._memory} cannot be removed ({error.strerror}).") from error
