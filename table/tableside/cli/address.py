"""The options that say where a server listens."""

import functools
from collections.abc import Callable
from typing import Any

import click

from tableside.app.server import Address

Command = Callable[..., None]


def address_options(port: int = 8000) -> Callable[[Command], Command]:
    """--host, --port, --allow-host and --no-browser, handed to the command as `address`."""

    def decorate(command: Command) -> Command:
        @click.option("--host", default="127.0.0.1", show_default=True, help="Where to listen.")
        @click.option("--port", type=click.IntRange(0, 65535), default=port, show_default=True)
        @click.option(
            "--allow-host", multiple=True, metavar="NAME", help="Answer to this name too."
        )
        @click.option("--no-browser", is_flag=True, help="Do not open the page.")
        @functools.wraps(command)
        def with_address(
            host: str, port: int, allow_host: tuple[str, ...], no_browser: bool, **others: Any
        ) -> None:
            names = tuple(name.strip().lower() for name in (host, *allow_host))
            command(address=Address(names[0], port, not no_browser, names), **others)

        return with_address

    return decorate
