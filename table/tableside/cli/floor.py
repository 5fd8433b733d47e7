"""`tableside floor`: the hub for a room of tables. Also what joins one table to a floor."""

import os
import re
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from urllib.parse import urlsplit

import click

from tableside.cli.listen import Address, access_for, address_options, listen
from tableside.cli.logs import keep_log
from tableside.cli.options import PATH
from tableside.play.journal import JournalReader
from tableside.play.outputs import Json
from tableside.play.settings import Hub as HubSettings
from tableside.play.text import TextError, read_text
from tableside.web.access import Access
from tableside.web.floor.hub import SILENT_SECONDS, Hub
from tableside.web.floor.lone import lone_floor
from tableside.web.floor.mqtt import Broker, Connection, topic
from tableside.web.floor.outbox import Outbox, status_of
from tableside.web.floor.routes import MOST_SCREENS, create_hub_app
from tableside.web.floor.store import Store
from tableside.web.site import Site

PASSWORD_VARIABLE = "TABLESIDE_BROKER_PASSWORD"


def _table_id(hub: HubSettings, name: str) -> str:
    words = re.findall(r"[\w-]+", hub.username or name.lower())
    return hub.table or "-".join(words)[:64] or "table"


def _publish(site: Site, hub: HubSettings, data: Path, stack: ExitStack) -> None:
    folder = site.config.parent if site.config else Path()
    ca_file = folder / Path(hub.ca_file).expanduser() if hub.ca_file else None
    password = hub.password or os.environ.get(PASSWORD_VARIABLE)
    broker = Broker(hub.host, hub.port, hub.username, password, hub.tls, ca_file)
    table = _table_id(hub, site.settings.name)
    connection = Connection(broker, topic(table, "reply"), will=topic(table, "gone"))
    outbox = Outbox(
        site.table,
        JournalReader(data),
        lambda: status_of(site.state()),
        lambda report: connection.send(table, "report", report),
        site.table.delivered,
    )
    connection.on_message = lambda _, __, reply: outbox.receive(reply)
    connection.on_connect = lambda: outbox.report(asks=True)

    def health() -> Json:
        unanswered = time.monotonic() - outbox.answered > SILENT_SECONDS
        trouble = connection.trouble or ("The hub does not answer." if unanswered else None)
        return {"connected": trouble is None, "text": trouble or "The hub is answering."}

    site.reports["hub"] = health
    connection.start()
    stack.callback(connection.close)
    stack.enter_context(outbox.running())


def attach(site: Site, data: Path, stack: ExitStack) -> None:
    """Give a table its own floor's screen, and publish it if its settings name a broker.

    Call it after all else has added to `site.reports`: the state is read from here on.
    """
    site.reports["hub"] = lambda: None
    if site.settings.hub:
        _publish(site, site.settings.hub, data, stack)
    site.blueprints.append(lone_floor(site, data, stack))


def serve_hub(hub: Hub, address: Address, access: Access) -> None:
    stopping = threading.Event()
    app = create_hub_app(hub, access, stopping)
    listen(app, address, streams=MOST_SCREENS, closing=stopping, page="floor")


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
