"""Through a real Mosquitto on loopback, with `tableside floor` as a process of its own."""

import json
import shlex
import subprocess
from contextlib import ExitStack, closing
from urllib.request import Request, urlopen

import pytest

from benchmarks.room import measure
from benchmarks.servers import MOSQUITTO, HubProcess, Mosquitto
from tableside.app.floor_link import attach
from tableside.demo.simulated_dealer import SimulatedDealer, simulated_settings
from tableside.floor.mqtt import Broker, Connection, topic
from tableside.journal.writer import Journal
from tableside.live.table import Table
from tableside.play.events import CallFloor
from tableside.settings.values import Hub
from tableside.web.dashboard import Dashboard
from tests.floor.room import as_journalled, as_stored
from tests.support import ROOT, run, serving, until

needs_mosquitto = pytest.mark.skipif(MOSQUITTO is None, reason="Mosquitto is not installed")
SAMPLE = ROOT / "deploy" / "mosquitto"


def ask(url, body=None):
    data = body and json.dumps(body).encode()
    with urlopen(Request(url, data, {"Content-Type": "application/json"})) as answer:
        return json.load(answer)


def room_at(hub):
    return ask(f"{hub.url}/api/floor/state")


def join(stack, folder, number, broker):
    settings = simulated_settings(number)
    settings = settings.model_copy(update={"hub": Hub(host="127.0.0.1", port=broker.port)})
    data = folder / f"table-{number}"
    dashboard = Dashboard(Table(settings, stack.enter_context(closing(Journal(data)))), settings)
    attach(dashboard, data, stack)
    return dashboard, SimulatedDealer(dashboard.table, settings, number)


@needs_mosquitto
def test_the_broker_and_the_hub_are_killed_in_mid_play(tmp_path):
    with ExitStack() as stack:
        broker = stack.enter_context(Mosquitto(tmp_path))
        hub = stack.enter_context(HubProcess(tmp_path / "hub", broker))
        tables = {f"table-{number}": join(stack, tmp_path, number, broker) for number in (1, 2)}

        def play(moves, then=lambda: None):
            """`then` strikes halfway, just as each dealer calls the floor."""
            for move in range(moves):
                for dashboard, dealer in tables.values():
                    dealer.move()
                    if move == moves // 2:
                        dashboard.table.submit(
                            CallFloor(id=str(dashboard.table.view()["hand"]) + str(moves))
                        )
                if move == moves // 2:
                    then()

        def linked(expected):
            until(lambda: {s.state()["hub"]["connected"] for s, _ in tables.values()} == {expected})

        def caught_up():
            return all(
                as_stored(tmp_path / "hub", t) == as_journalled(tmp_path / t) for t in tables
            )

        until(lambda: len(room_at(hub)["tables"]) == 2)
        play(40, then=broker.kill)
        linked(False)
        assert "The broker at 127.0.0.1" in until(lambda: room_at(hub)["hub"]["health"]["trouble"])
        play(42)
        broker.start()
        linked(True)
        until(lambda: room_at(hub)["tables"]["table-1"]["state"] == "playing")
        play(44, then=hub.kill)
        hub.start()
        play(46)
        until(caught_up)
        journals = [as_journalled(tmp_path / table) for table in tables]
        assert min(len(journal["hands"]) for journal in journals) >= 2
        raised = [kind for journal in journals for _, kind in journal["alerts"]]
        assert raised.count("floor-call") >= 8

        def calls():
            return [a["id"] for a in room_at(hub)["alerts"].values() if a["kind"] == "floor-call"]

        until(lambda: len(calls()) == raised.count("floor-call"))
        ask(f"{hub.url}/api/floor/acknowledge", {"alerts": calls(), "name": "Ana"})
        until(
            lambda: not any(dashboard.state()["floor_called"] for dashboard, _ in tables.values())
        )


@pytest.fixture(scope="module")
def sample_broker(tmp_path_factory):
    """The sample configuration, with the certificate that the manual's own command makes."""
    folder = tmp_path_factory.mktemp("mosquitto")
    (folder / "certs").mkdir()
    manual = (ROOT / "docs" / "installers" / "room.md").read_text().replace("\\\n", "")
    command = next(line for line in manual.splitlines() if "openssl req" in line)
    words = shlex.split(command.replace("192.168.1.10", "127.0.0.1"))
    subprocess.run(words[words.index("openssl") :], cwd=folder, check=True, capture_output=True)
    (passwords := folder / "tableside.passwords").touch(0o600)
    for user in ("hub", "table-7"):
        subprocess.run(["mosquitto_passwd", "-b", passwords, user, f"{user} secret"], check=True)
    (folder / "tableside.acl").write_bytes((SAMPLE / "tableside.acl").read_bytes())
    settings = (SAMPLE / "tableside.conf").read_text().replace("listener 8883\n", "")
    with Mosquitto(folder, settings.replace("/etc/mosquitto", str(folder))) as broker:
        yield broker, folder / "certs" / "broker.crt"


@needs_mosquitto
def test_a_room_runs_on_the_sample_configuration(sample_broker, tmp_path):
    broker, certificate = sample_broker
    (tmp_path / "password").write_bytes("\ufeffhub secret\r\n".encode())
    (config := tmp_path / "table.toml").write_text(
        f'name = "Table 7"\n[hub]\nhost = "127.0.0.1"\nport = {broker.port}\n'
        f'username = "table-7"\npassword = "table-7 secret"\nca_file = "{certificate}"\n'
    )
    options = ("--username", "hub", "--password-file", tmp_path / "password")
    with HubProcess(tmp_path / "hub", broker, *options, "--ca-file", certificate) as hub:
        with serving("run", "--config", config) as table:
            ask(f"{table}/api/command", {"type": "call-floor", "id": "a"})
            until(lambda: room_at(hub)["alerts"])
            order = {"tables": ["table-7"], "level": "Level 2", "name": "Ana"}
            ask(f"{hub.url}/api/floor/stakes", order)
            until(lambda: ask(f"{table}/api/state")["level"] == "Level 2")
        until(lambda: room_at(hub)["tables"]["table-7"]["state"] == "closed")
    for folder in ("hub", "table-data"):
        assert "Connected to the broker" in (tmp_path / folder / "tableside.log").read_text()
        assert not [
            file for file in (tmp_path / folder).iterdir() if b"secret" in file.read_bytes()
        ]


@needs_mosquitto
@pytest.mark.parametrize(
    ("password", "trusted", "cause"),
    [("wrong", True, "Check the user name and password"), ("hub secret", False, "is not trusted")],
)
def test_a_broker_that_will_not_have_us_is_explained(sample_broker, password, trusted, cause):
    broker, certificate = sample_broker
    address = Broker(
        "127.0.0.1", broker.port, "hub", password, True, certificate if trusted else None
    )
    with closing(Connection(address, topic("+", "report"))) as connection:
        connection.start()
        assert until(lambda: cause in connection.trouble)


@needs_mosquitto
def test_the_rooms_benchmark_misses_no_event(tmp_path):
    figures = measure(tmp_path, tables=2, screens=2, seconds=2)
    assert (figures["records_not_stored"], figures["to_screens"]["missed"]) == (0, 0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--broker", "127.0.0.1:none"], "a host and port"),
        (["--ca-file", "missing.crt"], "missing.crt cannot be read as a certificate"),
    ],
)
def test_bad_options_are_explained(tmp_path, options, cause):
    result = run("floor", "--no-browser", *options, cwd=tmp_path)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
