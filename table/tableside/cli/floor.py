"""`tableside floor`: the hub for a room of tables."""

import os
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import click

from tableside.app.floor_link import PASSWORD_VARIABLE
from tableside.app.logs import keep_log
from tableside.app.server import Address, access_for, serve_hub
from tableside.cli.address import address_options
from tableside.cli.options import PATH
from tableside.common.text import TextError, read_text
from tableside.floor.hub import Hub
from tableside.floor.mqtt import Broker, Connection, topic
from tableside.floor.store import Store


def _host_and_port(_: click.Context, __: click.Parameter, text: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit(f"//{text.strip().removeprefix('mqtt://')}")
        if parts.hostname and parts.port != 0 and not (parts.path.strip("/") or parts.username):
            return parts.hostname, parts.port
    except ValueError:
        pass
    raise click.BadParameter("write a host, or a host and port, such as 192.168.1.10:1883")


def _password(_: click.Context, __: click.Parameter, file: Path | None) -> str | None:
    try:
        return read_text(file).strip() if file else os.environ.get(PASSWORD_VARIABLE)
    except TextError as error:
        raise click.BadParameter(str(error)) from error


@click.command()
@click.option(
    "--broker",
    default="localhost",
    show_default=True,
    metavar="HOST[:PORT]",
    callback=_host_and_port,
    help="The MQTT broker. Its port is 1883, or 8883 with TLS, unless given.",
)
@click.option("--username", help="The hub's user name at the broker.")
@click.option(
    "--password-file",
    "password",
    type=PATH,
    callback=_password,
    help=f"A file that holds its password; or set {PASSWORD_VARIABLE}.",
)
@click.option("--tls", is_flag=True, help="Reach the broker over TLS.")
@click.option("--ca-file", type=PATH, help="Trust this authority's certificate. Implies --tls.")
@click.option(
    "--data", type=PATH, default="floor-data", show_default=True, help="The hub's folder."
)
@click.option(
    "--retention-days",
    type=click.IntRange(1, 36500),
    help="Drop hands after this many days.  [default: keep all]",
)
@address_options(port=8100)
def floor(
    broker: tuple[str, int | None],
    username: str | None,
    password: str | None,
    tls: bool,
    ca_file: Path | None,
    data: Path,
    retention_days: int | None,
    address: Address,
) -> None:
    """Run the floor's hub for the tables that publish to an MQTT broker."""
    access = access_for(address, data)
    connection = Connection(
        Broker(*broker, username, password, tls, ca_file), topic("+", "report"), topic("+", "gone")
    )
    with keep_log(data), closing(Store(data)) as store:
        hub = Hub(
            store,
            lambda table, reply: connection.send(table, "reply", reply),
            retention_days,
            lambda: connection.trouble,
        )
        connection.on_message = hub.inbox.put
        with hub.running(), closing(connection):
            connection.start()
            serve_hub(hub, address, access)
