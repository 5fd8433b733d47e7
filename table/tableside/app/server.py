"""Serving the pages of a table or of the hub until it is stopped."""

import shlex
import signal
import threading
import webbrowser
from contextlib import ExitStack, suppress
from pathlib import Path

import click
from flask import Flask

from tableside.app.certificates import names_in
from tableside.app.https import HttpsServer
from tableside.app.listening import Address, bind, new_server, url_of
from tableside.common.errors import InputError
from tableside.floor.hub import Hub
from tableside.web.access import Access, is_loopback
from tableside.web.floor.routes import MOST_SCREENS, create_hub_app
from tableside.web.pins import Pins

__all__ = ["Address", "access_for", "listen", "serve_hub"]


def access_for(address: Address, data: Path) -> Access:
    """The PINs are in the folder `data`. Listening on a network is refused without them."""
    pins, local_only = Pins(data), is_loopback(address.host)
    if not (pins.roles or local_only):
        raise InputError(
            f"Listening on {address.host} needs PINs, and {data} has none. "
            f"Set them with: tableside pin --data {shlex.quote(str(data))}"
        )
    certified = names_in(address.certificate) if address.certificate else []
    return Access(pins, local_only, (*address.names, *certified))


def listen(
    app: Flask,
    address: Address,
    *,
    streams: int,
    closing: threading.Event,
    page: str = "",
    https: HttpsServer | None = None,
) -> None:
    """Serve until Ctrl-C or SIGTERM, then set `closing`. The browser is opened at `page`."""
    server = new_server(app, address.host, address.port, streams)
    try:
        port = bind(server)
    except OSError as error:
        raise InputError(
            f"Cannot listen on {address.host}, port {address.port}: it is in use, or not an "
            "address of this computer. Choose another with --port or --host."
        ) from error
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address.host, address.host)
    url = f"{url_of('http', host, port)}/{page}"
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        stack.callback(server.stop)
        if https:
            stack.callback(https.stop)
            https.start_if_wanted()
        stack.callback(closing.set)  # it ends the streams, which the servers wait for
        click.echo(f"Tableside is at {url}  (Ctrl-C stops it)")
        if https and https.urls:
            click.echo(f"Phones and tablets reach it at {https.urls[0]}", err=True)
        if address.browser:
            threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
        server.serve()


def serve_hub(hub: Hub, address: Address, access: Access) -> None:
    stopping = threading.Event()
    app = create_hub_app(hub, access, stopping)
    https = (
        HttpsServer(app, address, access.pins.path.parent, MOST_SCREENS) if access.pins else None
    )
    listen(app, address, streams=MOST_SCREENS, closing=stopping, page="floor", https=https)
