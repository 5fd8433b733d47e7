"""The options that say where a server listens."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from tableside.app.listening import Address
from tableside.cli.options import PATH

Command = Callable[..., None]
_PORT = click.IntRange(0, 65535)


def address_options(port: int = 8000) -> Callable[[Command], Command]:
    """--host, --port and the options that go with them, handed to the command as `address`."""

    def decorate(command: Command) -> Command:
        @click.option(
            "--host", help="Where to listen.  [default: 127.0.0.1, and every address for HTTPS]"
        )
        @click.option("--port", type=_PORT, default=port, show_default=True)
        @click.option("--https-port", type=_PORT, help="Serve HTTPS on this port from the start.")
        @click.option("--certificate", type=PATH, help="Serve HTTPS with this PEM certificate.")
        @click.option("--key", type=PATH, help="Its private key, if that is in another file.")
        @click.option(
            "--allow-host", multiple=True, metavar="NAME", help="Answer to this name too."
        )
        @click.option("--no-browser", is_flag=True, help="Do not open the page.")
        @functools.wraps(command)
        def with_address(
            host: str | None,
            port: int,
            https_port: int | None,
            certificate: Path | None,
            key: Path | None,
            allow_host: tuple[str, ...],
            no_browser: bool,
            **others: Any,
        ) -> None:
            if key and not certificate:
                raise click.UsageError("--key needs the certificate too. Add --certificate FILE.")
            names = tuple(name.strip().lower() for name in (host or "127.0.0.1", *allow_host))
            address = Address(
                host=names[0],
                port=port,
                browser=not no_browser,
                names=names,
                https_host=names[0] if host else "0.0.0.0",
                https_port=https_port,
                certificate=certificate,
                key=key,
            )
            command(address=address, **others)

        return with_address

    return decorate
