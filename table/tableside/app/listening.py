"""Where a server listens, and the cheroot server that does it."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

import psutil
from cheroot import wsgi
from flask import Flask

from tableside.web.shell import MOST_UPLOAD_BYTES

EVERY_ADDRESS = ("0.0.0.0", "::")
_SPARE_THREADS = 8
_WAITING_CONNECTIONS = 128
_MOST_HEADER_BYTES = 32 * 1024
_MOST_SILENCE_MS = 15_000


@dataclass(frozen=True)
class Address:
    """HTTP is served at `host` and `port`. HTTPS is served at `https_host`, once it is asked for.

    `names` are host names to answer to. With no `certificate`, the server makes its own.
    """

    host: str = "127.0.0.1"
    port: int = 8000
    browser: bool = False
    names: tuple[str, ...] = ()
    https_host: str = "127.0.0.1"
    https_port: int | None = None
    certificate: Path | None = None
    key: Path | None = None


def url_of(scheme: str, host: str, port: int) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{port}"


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, with those most likely to be on the Wi-Fi first."""
    up = [name for name, link in psutil.net_if_stats().items() if link.isup]
    found = {
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    }
    usable = [str(each) for each in found if not (each.is_loopback or each.is_link_local)]
    # An address that ends in .1 is usually that of a bridge to containers or virtual machines.
    return sorted(usable, key=lambda at: (at.endswith(".1"), not at.startswith("192.168."), at))


def new_server(app: Flask, host: str, port: int, streams: int) -> wsgi.Server:
    # Each open stream holds a thread, so taps need threads of their own.
    server = wsgi.Server(
        (host, port), app, streams + _SPARE_THREADS, request_queue_size=_WAITING_CONNECTIONS
    )
    server.shutdown_timeout = 1
    server.max_request_header_size = _MOST_HEADER_BYTES
    server.max_request_body_size = MOST_UPLOAD_BYTES + 1
    return server


def bind(server: wsgi.Server) -> int:
    """Start listening, and give the port. Raises OSError if the address cannot be had."""
    server.prepare()
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # A tablet carried out of range would otherwise keep its stream for a quarter of an hour.
        server.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _MOST_SILENCE_MS)
    return int(server.bind_addr[1])
