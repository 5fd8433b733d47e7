"""`tableside panel`, and a panel at a running table."""

import json
import subprocess
from urllib.error import HTTPError
from urllib.request import Request, urlopen

import pytest
from click.testing import CliRunner

from tableside.cli.main import main
from tableside.panel import check
from tableside.panel.chip_list import read_chip_list
from tableside.panel.messages import Status
from tests.panel.rig import lit, uids
from tests.support import TABLESIDE, run, serving, until

TABLE = """
game = "holdem"
betting = "no-limit"
[stakes]
small_blind = 5
big_blind = 10
[players]
1 = 500
2 = 500
3 = 500
[panel]
port = "{port}"
"""


@pytest.fixture
def enrol(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(check, "_SETTLE_SECONDS", 0.2)
    return lambda *words: CliRunner().invoke(
        main, ["panel", "enrol", *words], catch_exceptions=False
    )


def fetch(url, body=None):
    request = Request(url, body and json.dumps(body).encode(), {"Content-Type": "application/json"})
    with urlopen(request, timeout=60) as reply:
        return json.load(reply)


def test_enrolling_a_stack_at_a_time_on_the_real_firmware(emulated, tmp_path):
    stack, button = uids(5, seed=1), uids(1, seed=2)
    command = [TABLESIDE, "panel", "enrol", "--port", emulated.ports()[0]]
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with subprocess.Popen(command, cwd=tmp_path, text=True, **pipes) as program:
        assert program.stdout.readline() == "Panel connected.\n"
        for tags, value, said in [
            (stack, "$25", "5 (5 new) as 25"),
            (button, "Button", "1 (1 new)"),
        ]:
            emulated.place(4, ())
            until(lambda: not emulated.lit)
            emulated.place(4, tags)
            until(lambda: emulated.lit == {4})
            print(value, file=program.stdin, flush=True)
            assert f"Read {said}" in program.stdout.readline()
        assert "chips.csv has 1 of the button, 5 of 25." in program.communicate("\n")[0]
    worth = read_chip_list(tmp_path / "chips.csv").worth
    assert worth == dict.fromkeys(stack, 2500) | dict.fromkeys(button, "button")


@pytest.mark.parametrize(
    ("stacks", "value", "message"),
    [
        ({}, "5", "No tag is read"),
        ({1: 2, 2: 2}, "5", "tags at seats 1 and 2. Choose one with --seat"),
        ({1: 31}, "5", "Not every tag could be read"),
        ({1: 2}, "button", "Leave only the button"),
        ({1: 2}, "five", "not a chip's value"),
    ],
)
def test_a_doubtful_stack_is_not_enrolled(enrol, virtual, tmp_path, stacks, value, message):
    for seat, count in stacks.items():
        virtual.place(seat, uids(count, seed=seat))
    result = enrol("--port", virtual.port, "--value", value)
    assert (result.exit_code, message in result.stderr) == (2, True), result.output
    assert list(tmp_path.iterdir()) == []


def test_import_and_export_need_no_panel_and_overwrite_no_value_unasked(enrol, tmp_path):
    first, second = sorted(uids(2, seed=3))
    (tmp_path / "old.csv").write_text(f"uid,value\n{first},5\n")
    (tmp_path / "new.csv").write_text(f"uid;value\n{first};25\n{second};0,5\n")
    assert enrol("--import", "old.csv").output == "chips.csv has 1 of 5.\n"
    refused = enrol("--import", "new.csv")
    assert (refused.exit_code, "--replace" in refused.stderr) == (2, True)
    assert read_chip_list(tmp_path / "chips.csv").worth == {first: 500}
    enrol("--import", "new.csv", "--replace", "--export", "out.csv")
    assert read_chip_list(tmp_path / "out.csv").worth == {first: 2500, second: 50}


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--import none.csv", "none.csv cannot be opened"),
        ("--export out.csv", "chips.csv cannot be opened"),
        ("--port ttyNone", "there is no ttyNone"),
        ("--port virtual", "tableside panel virtual"),
    ],
)
def test_enrol_names_what_is_missing(enrol, words, message):
    result = enrol(*words.split())
    assert (result.exit_code, message in result.stderr) == (2, True), result.output


def test_the_monitor_shows_the_traffic_of_a_virtual_panel_run_by_itself(tmp_path):
    with serving("panel", "virtual") as page:
        api = page.replace("/panel", "/api/panel")
        command = [TABLESIDE, "panel", "monitor", "--json", "--all", "--port", fetch(api)["port"]]
        with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as monitor:
            lines = map(json.loads, monitor.stdout)
            try:
                next(line for line in lines if line["kind"] == "connected")
                fetch(api, {"do": "press", "key": "0", "hold": True})
                keys = (line["text"] for line in lines if line["kind"] == "key")
                assert [next(keys), next(keys)] == ["0", "0 held (floor)"]
                fetch(api, {"do": "push", "seat": 3, "tag": "unknown"})
                scans = (line["text"] for line in lines if line["kind"] == "scan")
                assert next(s for s in scans if "empty" not in s).startswith("seat 3: E00401")
                assert next(line for line in lines if line["kind"] == "frame")["t"] > 0
                until(lambda: fetch(api)["seats"][2]["lamp"] == "on")
            finally:
                monitor.terminate()
                monitor.communicate()
        assert monitor.returncode == 0
        for bad in ({"do": "press", "key": "x"}, {"do": "push", "seat": 11, "tag": "5"}, [1]):
            with pytest.raises(HTTPError, match="400"):
                fetch(api, bad)


def test_a_table_with_a_panel_on_a_serial_port(virtual, tmp_path):
    config, chips, port = tmp_path / "table.toml", tmp_path / "chips.csv", tmp_path / "ttyACM0"
    config.write_text(TABLE.format(port=port))
    chips.write_text("uid,value\nE004,100\n")
    (chip,) = uids(1, seed=4)
    with serving("run", "--config", config) as url:

        def shown():
            return fetch(f"{url}/api/state")["panel"]

        until(lambda: "not plugged in" in shown()["text"])
        assert "chips.csv, line 2" in shown()["warnings"][0]
        port.symlink_to(virtual.port)
        until(lambda: lit(virtual) == {3})
        virtual.press("call")
        until(lambda: lit(virtual) == {1})

        chips.write_text(f"uid,value\n{chip},100\n")
        until(lambda: shown()["connected"] and not shown()["warnings"])
        virtual.place(1, [chip])
        virtual.break_reader(2, Status.FAULT)
        until(lambda: shown()["readers"]["2"] == "fault")
        assert not shown()["ok"]

        second = run("panel", "monitor", "--config", config, "--seconds", "1")
        assert (second.returncode, "Another program" in second.stderr) == (2, True)
        with pytest.raises(HTTPError, match="404"):
            fetch(f"{url}/api/panel")
