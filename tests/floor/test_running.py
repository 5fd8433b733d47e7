"""Logs, the service units, and a lone table's floor on a bad disk."""

import logging
import shlex
from contextlib import ExitStack, closing

import pytest

from benchmarks.hand_search import measure
from tableside.app.floor_link import attach
from tableside.app.logs import keep_log
from tableside.cli.main import main
from tableside.journal.writer import Entry, Journal, wall_time
from tableside.play.events import Tick
from tableside.web.app import create_app
from tests.floor.room import HOLDEM
from tests.support import ROOT, Dealer, until
from tests.web.hosting import site_of


def test_the_log_rotates_and_holds_no_password(tmp_path):
    log = logging.getLogger("tableside.test")
    with keep_log(tmp_path):
        for _ in range(150):
            log.info("%s", "x" * 100_000)
        log.info("No picture from rtsp://admin:p@ss@camera/1?user=a&password=secret")
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [
        "tableside.log",
        *(f"tableside.log.{n}" for n in "12345"),
    ]
    assert max(file.stat().st_size for file in files) <= 2 * 1024**2
    assert files[0].read_text().endswith("No picture from rtsp://camera/1?user=a&\n")


def test_a_log_that_cannot_be_written_still_warns_on_the_terminal(tmp_path, capsys):
    (tmp_path / "tableside.log").mkdir()
    with keep_log(tmp_path):
        logging.getLogger("tableside.test").warning("The disk is full.")
    assert capsys.readouterr().err == "The disk is full.\n"


@pytest.mark.parametrize(
    ("unit", "name"), [("table", "run"), ("floor", "floor"), ("backup@", "backup")]
)
def test_a_unit_runs_a_command_line_that_parses(unit, name):
    text = (ROOT / "deploy" / "systemd" / f"tableside-{unit}.service").read_text()
    line = text.partition(f"/bin/tableside {name} ")[2].splitlines()[0].rstrip("'")
    words = [word for word in shlex.split(line) if not word.startswith("$")]
    assert any(main.get_command(None, name).make_context(name, words).params.values())


def test_a_lone_table_alerts_the_floor_even_if_its_store_cannot_be_opened(tmp_path, caplog):
    (tmp_path / "floor.sqlite").mkdir()
    with ExitStack() as stack:
        dealer = Dealer(stack.enter_context(closing(Journal(tmp_path))), **HOLDEM)
        attach(dashboard := site_of(dealer), tmp_path, stack)
        client = create_app(dashboard).test_client()
        dealer.tap("call-floor")
        [alert] = until(lambda: client.get("/api/floor/state").json["alerts"]).values()
    assert alert["kind"] == "floor-call"
    assert "shows only the latest hands" in caplog.text


def test_a_table_stops_without_catching_its_floor_up_and_goes_on_next_time(tmp_path):
    def stored_after(wait):
        with ExitStack() as stack:
            dealer = Dealer(journal := stack.enter_context(closing(Journal(tmp_path))), **HOLDEM)
            attach(dashboard := site_of(dealer), tmp_path, stack)
            client = create_app(dashboard).test_client()

            def stored():
                return client.get("/api/floor/state").json["tables"]["table"]["sequence"]

            until(lambda: client.get("/api/floor/state").json["tables"])
            until(lambda: not wait or stored() == journal.last_sequence())
        return stored()

    with closing(Journal(tmp_path)) as journal:
        Dealer(journal, **HOLDEM)
        journal.write([Entry(1, Tick(), [], wall_time())] * 2000)
    assert stored_after(wait=False) < 2000
    assert stored_after(wait=True) > 2000


def test_the_search_benchmark_finds_what_it_asks_for(tmp_path):
    assert 700 <= measure(tmp_path, tables=2, days=1)["hands"] <= 720
