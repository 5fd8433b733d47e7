"""Serving an application on cheroot, for a table or the hub."""

import shlex
import signal
import socket
import threading
import webbrowser
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import click
from cheroot import wsgi
from flask import Flask

from tableside.common.errors import InputError
from tableside.floor.hub import Hub
from tableside.web.access import Access, is_loopback
from tableside.web.floor.routes import MOST_SCREENS, create_hub_app
from tableside.web.pins import Pins
from tableside.web.shell import MOST_REQUEST_BYTES

_SPARE_THREADS = 8
_WAITING_CONNECTIONS = 128
_MOST_HEADER_BYTES = 32 * 1024
_MOST_BYTES_READ = 16 * MOST_REQUEST_BYTES
_MOST_SILENCE_MS = 15_000


@dataclass(frozen=True)
class Address:
    host: str = "127.0.0.1"
    port: int = 8000
    browser: bool = False
    names: tuple[str, ...] = ()


def access_for(address: Address, data: Path) -> Access:
    """The PINs are in the folder `data`. Listening on a network is refused without them."""
    pins, local_only = Pins(data), is_loopback(address.host)
    if not (pins.roles or local_only):
        raise InputError(
            f"Listening on {address.host} needs PINs, and {data} has none. "
            f"Set them with: tableside pin --data {shlex.quote(str(data))}"
        )
    return Access(pins, local_only, address.names)


def listen(
    app: Flask, address: Address, *, streams: int, closing: threading.Event, page: str = ""
) -> None:
    """Serve until Ctrl-C or SIGTERM, then set `closing`. The browser is opened at `page`."""
    # Each open stream holds a thread, so taps need threads of their own.
    server = wsgi.Server(
        (address.host, address.port),
        app,
        streams + _SPARE_THREADS,
        request_queue_size=_WAITING_CONNECTIONS,
    )
    server.shutdown_timeout = 1
    server.max_request_header_size = _MOST_HEADER_BYTES
    # Before any answer, even a refusal, cheroot would read the whole request into memory.
    server.max_request_body_size = _MOST_BYTES_READ
    try:
        server.prepare()
    except OSError as error:
        raise InputError(
            f"Cannot listen on {address.host}, port {address.port}: it is in use, or not an "
            "address of this computer. Choose another with --port or --host."
        ) from error
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A tablet carried out of range would otherwise keep its stream for a quarter of an hour.
        server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _MOST_SILENCE_MS)
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
    url = f"http://{f'[{host}]' if ':' in host else host}:{server.bind_addr[1]}/{page}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            click.echo(f"Tableside is at {url}  (Ctrl-C stops it)")
            if address.browser:
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            server.serve()
    finally:
        closing.set()
        server.stop()


def serve_hub(hub: Hub, address: Address, access: Access) -> None:
    stopping = threading.Event()
    app = create_hub_app(hub, access, stopping)
    listen(app, address, streams=MOST_SCREENS, closing=stopping, page="floor")
